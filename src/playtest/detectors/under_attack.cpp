#include "playtest/detectors/under_attack.hpp"

#include "brain/fighting/ability_system.hpp"
#include "brain/hazard_escape_system.hpp"

#include <fmt/format.h>

namespace wits::playtest {
namespace {

/// An encounter ends after this long without a hit.
constexpr Duration encounterPause = Duration::seconds(10);
/// The distance in metres that counts as progress toward an attacker, or away from one.
constexpr float stride = 1.5F;

bool isMobile(const Npc& npc) {
    return npc.preset().move.walk > 0 || npc.preset().move.run > 0;
}

/// Returns whether the NPC's settings say that it takes this hit without answering.
bool isMeantToEndure(const Npc& npc, const Event& hit) {
    const world::WorldInspector inspector = npc.inspector();
    const Slot attacker = inspector.entities().find(hit.by());
    const Preset& preset = npc.preset();
    if (attacker == noSlot || hit.by() == npc.entity || preset.engagement.whenAttacked == Engagement::Answer::ignore)
        return true;
    if (inspector.agentParams(attacker).dead) return true;
    // An ally's stray shot is that ally's blunder.
    if (npc.slot != noSlot && inspector.relation(npc.slot, attacker) == Relation::friendly) return true;
    if (const level::Area* area = inspector.level().areas().find(attacker);
        area != nullptr && inspector.hazards().has(attacker))
        return !isMobile(npc) || brain::toleratesHazard(preset.engagement, area->tags);
    // A turret has no answer to an attacker that is beyond its range.
    const float range =
        npc.resolved && npc.resolved->role.text() == "melee" ? preset.combat.reach : preset.combat.range;
    return !isMobile(npc) && length(inspector.entities().position(attacker) - npc.position) > range;
}

bool isPreparingAttack(const Npc& npc) {
    const brain::Character* character = npc.inspector().character(npc.slot);
    const brain::AbilitySystem::Cast* cast = npc.inspector().abilities().casts().find(npc.slot);
    return (cast != nullptr && cast->isActive() && !cast->timedByNode) ||
           (character != nullptr && (character->aiming || character->pose.text() == "windUp"));
}

/// Returns whether the NPC does something in this step that can hurt an enemy or help its side.
bool fightsBack(const Npc& npc) {
    const auto isUseful = [&](const Event* event) {
        if (event->type != EventType::acted) return event->type == EventType::actionRequested;
        // A slam counts through the hits that it deals.
        const std::string_view action = event->action().text();
        return action != "shout" && action != "slam" && obstacleToAttack(npc, *event).empty();
    };
    return !npc.hitsDealt.empty() || isPreparingAttack(npc) || std::ranges::any_of(npc.events, isUseful);
}

/// Returns whether the NPC holds the place that its squad has given it, while others have the attack tokens.
bool waitsForItsTurn(const Npc& npc) {
    const std::optional<Vec3> place = npc.world->bearing(npc.entity).squadPosition;
    return place && groundDistance(*place, npc.position) < 1;
}

/// Returns whether the NPC presses toward a target that is close, and is kept from it by a ring of its allies.
bool isCrowdedOut(const Npc& npc) {
    constexpr float ringWidth = 1.5F;
    constexpr int alliesInTheWay = 3;
    const world::WorldInspector inspector = npc.inspector();
    const brain::Character* character = inspector.character(npc.slot);
    const std::optional<Body> target = character != nullptr ? npc.world->body(character->target) : std::nullopt;
    const float distance = target ? groundDistance(npc.position, target->position) : INFINITY;
    if (distance > npc.preset().combat.reach + ringWidth) return false;
    if (npc.agent() == nullptr || groundDistance(npc.agent()->goal, target->position) > ringWidth) return false;
    const auto isInTheWay = [&](const Body& other) {
        return groundDistance(other.position, target->position) < distance &&
               inspector.relation(npc.slot, inspector.entities().find(other.entity)) == Relation::friendly;
    };
    return std::ranges::count_if(npc.world->bodies(), isInTheWay) >= alliesInTheWay;
}

/// Returns whether the NPC runs at the enemy that its threat table has chosen, as its rules demand whoever hits it.
bool pursuesByThreat(const Npc& npc) {
    const brain::Character* character = npc.preset().threat ? npc.inspector().character(npc.slot) : nullptr;
    const std::optional<Body> victim = character != nullptr ? npc.world->body(character->target) : std::nullopt;
    return victim && npc.speed() > 0.5F && npc.headsFor(victim->position, 3);
}

} // namespace

void UnderAttackDetector::Unanswered::add(float amount, Duration now) {
    if (hits++ == 0) since = now;
    damage += amount;
}

void UnderAttackDetector::observe(const Npc& npc, Observations& found) {
    // An NPC that has responded, and has then not been hit for a while, has got away.
    if (encounter_ && encounter_->hasResponded && npc.now() > encounter_->hitAt + Duration::seconds(3))
        withoutResponse_ = {};
    if (encounter_ && npc.now() > encounter_->hitAt + encounterPause) encounter_.reset();
    const brain::Character* character = npc.inspector().character(npc.slot);
    if (fightsBack(npc))
        fightsUntil_ =
            std::max(npc.now(), character != nullptr ? character->nextAttack - character->clockLead : Duration{});
    if (encounter_) noteAnswers(npc);
    const combat::HealthState* health = npc.inspector().health(npc.slot);
    float regained = health != nullptr ? health->regen * toSeconds(npc.inspector().clock().dt) : 0;
    bool wasHit = false;
    for (const Event* event : npc.events) {
        if (event->type == EventType::healed) regained += event->amount();
        if (event->type != EventType::damaged || isMeantToEndure(npc, *event)) continue;
        noteHit(npc, *event);
        wasHit = true;
    }
    withoutResponse_.damage = std::max(0.F, withoutResponse_.damage - regained);
    if (encounter_) judge(npc, wasHit, found);

    const brain::Brain* brain = npc.inspector().brain(npc.slot);
    state_ = brain != nullptr ? brain->state : npc.world->bearing(npc.entity).state;
    // An NPC that is hit before its first AI tick has no state yet.
    if (encounter_ && !encounter_->stateBefore) encounter_->stateBefore = state_;
    if (npc.agent() != nullptr) goal_ = npc.agent()->goal;
}

void UnderAttackDetector::noteAnswers(const Npc& npc) {
    const bool fights = npc.now() <= fightsUntil_;
    // Progress is measured from where the NPC last fought.
    if (fights) encounter_->approach = encounter_->nearest = encounter_->furthest = 0;
    const bool responds =
        fights || trackProgress(npc) || waitsForItsTurn(npc) || isCrowdedOut(npc) || pursuesByThreat(npc);
    if (responds) withoutResponse_ = {};
    if (hasTurnedToAttacker(npc) || responds || reacts(npc)) withoutReaction_ = {};
    encounter_->hasResponded = encounter_->hasResponded || responds;
    encounter_->hasReacted = encounter_->hasReacted || withoutReaction_.hits == 0;
}

void UnderAttackDetector::noteHit(const Npc& npc, const Event& hit) {
    if (!encounter_) encounter_ = Encounter{.stateBefore = state_, .goalBefore = goal_};
    encounter_->attacker = hit.by();
    encounter_->attackerAt = npc.world->body(hit.by()).value_or(Body{}).position;
    encounter_->hitPosition = npc.position;
    encounter_->hitAt = npc.now();
    withoutReaction_.add(hit.amount(), npc.now());
    withoutResponse_.add(hit.amount(), npc.now());
}

bool UnderAttackDetector::movesWithPurpose(const Npc& npc) const {
    const motion::NavAgent* agent = npc.agent();
    if (agent == nullptr || npc.speed() < 0.2F) return false;
    if (npc.speed() > 1.15F * npc.preset().move.walk || agent->inReflex() || npc.headsFor(encounter_->attackerAt, 3))
        return true;
    // A Lua brain need not report a state, so its choice of a new goal is the only sign.
    const brain::Brain* brain = npc.inspector().brain(npc.slot);
    if (brain == nullptr || !brain->script()) return state_ != encounter_->stateBefore;
    return agent->goal != encounter_->goalBefore &&
           std::ranges::count(brain->patrol.waypoints, agent->goal, &brain::PatrolState::Waypoint::position) == 0;
}

bool UnderAttackDetector::trackProgress(const Npc& npc) {
    if (!movesWithPurpose(npc)) return false;
    Encounter& encounter = *encounter_;
    const world::WorldInspector inspector = npc.inspector();
    const Slot attacker = inspector.entities().find(encounter.attacker);
    const Vec3 attackerNow = attacker != noSlot ? inspector.entities().position(attacker) : encounter.attackerAt;
    const Vec3 before = npc.position - npc.moved;
    // An NPC that flees can only run from where it last knew the attacker to be.
    const std::span<const Spot> spots = npc.world->spots(npc.entity);
    const auto known = std::ranges::find(spots, encounter.attacker, &Spot::who);
    const Vec3 reference = known != spots.end() && known->stance == Stance::flee ? known->position : attackerNow;
    encounter.approach += groundDistance(before, reference) - groundDistance(npc.position, reference);
    const auto isCover = [&](Vec3 place) {
        return !hasLineOfFire(inspector, attacker, encounter.attackerAt, npc.slot, place);
    };
    const motion::NavAgent& agent = *npc.agent();
    if (agent.followsPath() && agent.goalOffset == 0 && (npc.headsFor(attackerNow, 3) || isCover(agent.goal)))
        encounter.pursuit += length(npc.moved);
    if (encounter.pursuit > stride) {
        encounter.pursuit = encounter.approach = encounter.nearest = encounter.furthest = 0;
        return true;
    }
    // Only a new extreme counts, so that pacing up and down does not.
    if (encounter.approach > encounter.nearest + stride || encounter.approach < encounter.furthest - stride) {
        encounter.nearest = std::max(encounter.nearest, encounter.approach);
        encounter.furthest = std::min(encounter.furthest, encounter.approach);
        return true;
    }
    if (withoutResponse_.hits == 0 || groundDistance(npc.position, encounter.hitPosition) < 0.3F) return false;
    return inspector.hazards().has(attacker) || isCover(npc.position);
}

bool UnderAttackDetector::reacts(const Npc& npc) const {
    const auto shows = [](const Event* event) {
        return event->type == EventType::stateChanged || event->type == EventType::acted ||
               event->type == EventType::said || event->type == EventType::emitted;
    };
    return std::ranges::any_of(npc.events, shows) || movesWithPurpose(npc);
}

bool UnderAttackDetector::hasTurnedToAttacker(const Npc& npc) {
    std::optional<Duration>& since = encounter_->facesAttackerSince;
    const float offAttacker = wrapAngle(yawOf(encounter_->attackerAt - npc.position) - npc.yaw);
    if (npc.speed() >= 0.2F || std::abs(offAttacker) >= radians(20)) {
        since.reset();
    } else if (!since && npc.turned != 0) {
        since = npc.now();
    }
    // A gaze that only sweeps past the attacker is no reaction.
    if (!since || npc.now() < *since + Duration::seconds(1)) return false;
    since.reset();
    return true;
}

void UnderAttackDetector::judge(const Npc& npc, bool wasHit, Observations& found) {
    const Duration reactionTime = npc.preset().character.reactionTime;
    // An NPC that has reacted to this attacker before need not flinch at one more hit.
    if (withoutReaction_.hits >= (encounter_->hasReacted ? 2 : 1) &&
        npc.now() >= withoutReaction_.since + Duration::seconds(2.5) + reactionTime) {
        found.push_back(
            {BlunderKind::ignoredDamage,
             fmt::format("takes {:.3g} damage from {}, and shows no reaction for {:.1f} s", withoutReaction_.damage,
                         npc.nameOf(encounter_->attacker), (npc.now() - withoutReaction_.since).inSeconds()),
             std::nullopt, encounter_->attackerAt});
        withoutReaction_ = {};
    }
    const bool dies = npc.find(EventType::died) != nullptr;
    const Duration elapsed = npc.now() - withoutResponse_.since;
    if (!wasHit || elapsed < Duration::seconds(1) + reactionTime) return;
    if (withoutResponse_.damage < 0.499F * npc.maxHealth && !(dies && !encounter_->hasResponded)) return;
    found.push_back(
        {BlunderKind::freeKill,
         fmt::format("{} to {} at {} with no useful response for {:.1f} s", dies ? "falls" : "loses half its health",
                     npc.nameOf(encounter_->attacker), formatPoint(encounter_->attackerAt), elapsed.inSeconds()),
         std::nullopt, encounter_->attackerAt});
    withoutResponse_ = {};
}

} // namespace wits::playtest
