#include "brain/target_selection.hpp"

#include "brain/fighting/threat_system.hpp"
#include "core/catch_all.hpp"

namespace wits::brain {
namespace {

/// Another enemy must score this many times as high as the current target to replace it.
constexpr float switchRatio = 1.4F;
/// How long an NPC keeps a new target that it can engage, whatever the others score.
constexpr Duration minCommitment = Duration::seconds(0.5);
/// How long a target that has gone out of view stays a candidate.
constexpr Duration occlusionGrace = Duration::seconds(1);
/// How often an NPC tests again whether it can engage its target.
constexpr Duration engagementInterval = Duration::seconds(0.5);
/// How much further into reach, in metres, a target must come before it counts as engageable again.
constexpr float engagementHysteresis = 0.3F;

bool isEnemy(const Spot& spot) {
    return allOf(spot.stance == Stance::attack, spot.seenAt > distantPast);
}

// These tests run for every record on every tick, and their results are unpredictable, so they have no branches.

bool isPresent(const Spot& spot) {
    return anyOf(allOf(spot.sighting, spot.inView), spot.touching);
}

/// `freshAfter` is the present time less the preset's `chase.giveUp`.
bool isFresh(const Spot& spot, Duration freshAfter) {
    return anyOf(isPresent(spot), spot.seenAt > freshAfter);
}

bool isCandidate(const Spot& spot, Duration freshAfter) {
    return anyOf(isPresent(spot), allOf(spot.attacker, spot.seenAt > freshAfter));
}

/// The built-in scorer. The score falls with distance. An attacker counts as nearer, and more so with each hit.
float scoreByDistance(const Mind& mind, const Spot& spot) {
    float distance = length(spot.position - mind.position()) * (spot.present() ? 1 : 1.5F);
    if (!spot.attacker) return 1 / (1 + distance);
    const float vengefulness = mind.preset().character.vengefulness;
    distance *= 1 - 0.9F * vengefulness;
    return (1 + 0.5F * vengefulness * static_cast<float>(spot.damagePercent)) / (1 + distance);
}

float scoreOf(MindImpl& context, const Spot& spot) {
    const auto& scorer = context.services.registry.targetScorer;
    if (!scorer) return scoreByDistance(context.mind, spot);
    return tryCatch([&] { return scorer(context.mind, spot); },
                    [&] {
                        context.threw(caughtMessage());
                        return 0.F;
                    });
}

/// Returns true on one tick in each `engagementInterval`. The phase differs between NPCs, which spreads the work.
bool isEngagementTestDue(const MindImpl& context) {
    const std::int64_t interval = engagementInterval.flicks;
    const auto phase = static_cast<std::int64_t>(context.tick.seed % static_cast<std::uint64_t>(interval));
    return (context.mind.now().flicks + phase) % interval < context.tick.dt.flicks;
}

/// Tests again whether the NPC can engage its target. The test is skipped where the NPC's own move shows the result.
inline void updateEngagement(MindImpl& context, const Spot& target, Duration freshAfter) {
    const motion::NavAgent* agent = context.services.motion.agents.find(context.slot);
    bool& outOfReach = context.character.targetOutOfReach;
    const auto headsForTarget = [&] { return lengthSquared(agent->goal - target.position) < squared(0.5F); };
    // Pathfinding ignores bodies. An NPC that they have stopped tries again after it has arrived somewhere else.
    if (agent != nullptr && agent->reportedStuck &&
        (outOfReach || (agent->progress == Progress::stuck && headsForTarget()))) {
        outOfReach = true;
        return;
    }
    if (!allOf(isEngagementTestDue(context), anyOf(outOfReach, isFresh(target, freshAfter)))) return;
    const bool hasPath = agent != nullptr && headsForTarget() && agent->pathComplete && agent->goalOffset == 0 &&
                         (agent->progress == Progress::walking || agent->progress == Progress::arrived) &&
                         std::abs(target.position.y - context.mind.position().y) < 0.5F;
    if (outOfReach || !hasPath) outOfReach = !context.testEngagement(target, outOfReach ? engagementHysteresis : 0);
}

struct Choice {
    const Spot* spot = nullptr;
    bool engageable = false;
    float score = 0;
};

/// Returns the best candidate, if there is one. `current` is the current target's record, or null.
Choice bestCandidate(MindImpl& context, const Spot* current, Duration freshAfter) {
    const Mind& mind = context.mind;
    const auto isRival = [&](const Spot& spot) {
        return allOf(&spot != current, isEnemy(spot), isCandidate(spot, freshAfter));
    };
    const bool hasRivals = std::ranges::count_if(context.sensor->spots, isRival) > 0;
    Choice best;
    if (current != nullptr && anyOf(isCandidate(*current, freshAfter), mind.now() < current->seenAt + occlusionGrace)) {
        const bool engageable = !context.character.targetOutOfReach;
        const bool isCommitted = engageable && mind.now() < context.character.targetAt + minCommitment;
        if ((!hasRivals || isCommitted) && !context.services.registry.targetScorer) return {current, engageable};
        if (const float score = scoreOf(context, *current); score > 0)
            best = {current, engageable, switchRatio * score};
    }
    if (!hasRivals) return best;
    const bool testDue = isEngagementTestDue(context);
    for (const Spot& spot : mind.spots()) {
        if (!isRival(spot)) continue;
        const float score = scoreOf(context, spot);
        // The engagement test is the costly part, so it is skipped if it cannot change the choice.
        const bool mayWin = score > best.score || (score > 0 && !best.engageable && testDue);
        if (!mayWin) continue;
        const bool engageable = context.testEngagement(spot);
        if (std::pair(engageable, score) > std::pair(best.engageable, best.score)) best = {&spot, engageable, score};
    }
    return best;
}

/// Returns the target that the NPC's threat table has chosen, if it has a table with anyone on it.
Choice choiceByThreat(MindImpl& context, const Spot* current) {
    const Entity chosen = context.services.threat->victimOf(context.slot);
    const Spot* victim = chosen ? context.sensor->spotOf(chosen) : nullptr;
    if (victim == nullptr || !isEnemy(*victim)) return {};
    return {victim, victim == current ? !context.character.targetOutOfReach : context.testEngagement(*victim)};
}

bool isAcceptable(MindImpl& context, const Spot& spot) {
    return !context.services.registry.targetScorer || scoreOf(context, spot) > 0;
}

/// Returns the acceptable enemy with the latest contact, or null.
const Spot* latestEnemy(MindImpl& context) {
    const Spot* latest = nullptr;
    for (const Spot& spot : context.mind.spots()) {
        if (isEnemy(spot) && (latest == nullptr || spot.seenAt > latest->seenAt) && isAcceptable(context, spot))
            latest = &spot;
    }
    return latest;
}

const Spot* currentTarget(const MindImpl& context) {
    const Spot* spot = context.sensor->spotOf(context.character.target);
    return spot != nullptr && isEnemy(*spot) ? spot : nullptr;
}

/// Returns the record of the current target if the NPC knows no other enemy, or else null.
const Spot* unrivalledTarget(const MindImpl& context) {
    const Spot* enemy = nullptr;
    std::size_t enemies = 0;
    for (const Spot& spot : context.sensor->spots) {
        enemies += static_cast<std::size_t>(isEnemy(spot));
        enemy = isEnemy(spot) ? &spot : enemy;
    }
    return enemies == 1 && enemy->who && enemy->who == context.character.target ? enemy : nullptr;
}

/// `previous` is the record of the target so far, or null.
void changeTarget(MindImpl& context, const Choice& choice, const Spot* previous) {
    Character& character = context.character;
    // Between visible enemies, the reaction time restarts only during the cooldown, so that
    // switching cannot delay an attack for ever.
    const bool hasAttacked = context.mind.onCooldown();
    if (previous == nullptr || !previous->present() || hasAttacked) character.targetAt = context.mind.now();
    character.target = choice.spot != nullptr ? choice.spot->who : Entity{};
    character.targetOutOfReach = choice.spot != nullptr && !choice.engageable;
    context.services.sim.report(EventType::targetChanged, context.slot, {.other = character.target});
}

/// Weighs all the NPC's enemies, and returns the record of the one that is now its target, or null.
[[gnu::noinline]] const Spot* chooseTarget(MindImpl& context, Duration freshAfter) {
    const Spot* current = currentTarget(context);
    if (current != nullptr) updateEngagement(context, *current, freshAfter);
    Choice choice = choiceByThreat(context, current);
    if (choice.spot == nullptr) choice = bestCandidate(context, current, freshAfter);
    if (choice.spot == nullptr) {
        choice.spot = latestEnemy(context);
        choice.engageable = choice.spot != nullptr && choice.spot != current && context.testEngagement(*choice.spot);
    }
    if ((choice.spot != nullptr ? choice.spot->who : Entity{}) != context.character.target)
        changeTarget(context, choice, current);
    return choice.spot;
}

/// Marks the target and the place that the NPC walks to, and keeps that place from being forgotten on the way.
void markAttended(MindImpl& context, Duration freshAfter) {
    const motion::NavAgent* agent = context.services.motion.agents.find(context.slot);
    const bool walks = agent != nullptr && allOf(agent->progress == Progress::walking, !agent->steering);
    const Vec3 goal = agent != nullptr ? agent->goal : Vec3{};
    const Spot* target = context.pickedTarget;
    const Spot* pursued = target != nullptr && isFresh(*target, freshAfter) ? target : nullptr;
    const Duration keepUntil = context.services.sim.now() + context.tick.dt + Duration::seconds(1);
    for (Spot& spot : context.sensor->spots) {
        const bool isGoal =
            allOf(walks, !spot.inView, !spot.dealtWith, spot.position.x == goal.x, spot.position.z == goal.z);
        spot.until.flicks = std::max(spot.until.flicks, select(isGoal, keepUntil.flicks, spot.until.flicks));
        spot.attended = anyOf(isGoal, &spot == pursued);
    }
}

} // namespace

void recallTarget(MindImpl& context) {
    if (context.sensor == nullptr || context.sensor->spots.empty()) return;
    context.picked = true; // A scorer may ask for the target itself.
    const Spot* target = currentTarget(context);
    if (target == nullptr || !target->attended) {
        const Spot* nearest = context.sensor->nearestEnemy(context.mind.position());
        if (nearest != nullptr && isAcceptable(context, *nearest)) target = nearest;
    }
    context.pickedTarget = target != nullptr ? target : latestEnemy(context);
}

void selectTarget(MindImpl& context) {
    if (context.sensor == nullptr || context.sensor->spots.empty()) {
        if (context.character.target) changeTarget(context, {}, nullptr);
        return;
    }
    const Duration freshAfter = context.mind.now() - context.mind.preset().chase.giveUp;
    // Most NPCs of a crowd have nothing to choose. A game's scorer may still reject their one enemy.
    const Spot* kept = context.services.registry.targetScorer ? nullptr : unrivalledTarget(context);
    if (kept != nullptr) updateEngagement(context, *kept, freshAfter);
    context.pickedTarget = kept != nullptr ? kept : chooseTarget(context, freshAfter);
    context.picked = true;
    markAttended(context, freshAfter);
}

} // namespace wits::brain
