#include "playtest/detectors/decisions.hpp"

#include <fmt/format.h>

namespace wits::playtest {
namespace {

constexpr int attacksToReport = 3;

/// Returns the enemy that the NPC is walking toward, unless several stand near its goal.
Entity pursuedEnemy(const Npc& npc) {
    Entity enemy;
    for (const Spot& spot : npc.world->spots(npc.entity)) {
        // The goal of a chase lags behind a running enemy, or leads it, by up to a second.
        const float radius = 1.5F + length(spot.velocity);
        if (!spot.who || spot.stance != Stance::attack || !npc.headsFor(spot.position, radius)) continue;
        if (std::exchange(enemy, spot.who)) return {};
    }
    return enemy;
}

/// Returns whether the NPC's engagement rules tell it to attack `other`.
bool isMeantToAttack(const Npc& npc, Slot other) {
    const world::WorldInspector inspector = npc.inspector();
    const senses::Sensor* sensor = inspector.sensor(npc.slot);
    const senses::StimulusSource* source = inspector.stimulusSource(other);
    return sensor != nullptr && source != nullptr &&
           sensor->profile->stanceToward(inspector.entities().team(other), Relation::friendly, source->tags, true) ==
               Stance::attack;
}

} // namespace

void StateFlickerDetector::observe(const Npc& npc, Observations& found) {
    constexpr std::size_t maxChanges = 8;
    constexpr double seconds = 4;
    for (const Event* event : npc.events) {
        // A fast fighter changes state with each blow.
        if (event->type == EventType::acted && event->action().text() != "shout") changes_.clear();
        if (event->type != EventType::stateChanged || changes_.add(npc.now(), seconds) <= maxChanges) continue;
        found.push_back({BlunderKind::stateFlicker,
                         fmt::format("changes state {} times within {:g} s, last from {} to {}", maxChanges + 1,
                                     seconds, inQuotes(event->from().text()), inQuotes(event->to().text()))});
    }
}

void TargetThrashDetector::Focus::observe(const Npc& npc, Entity target, Observations& found) {
    constexpr std::size_t maxReturns = 4;
    constexpr double seconds = 8;
    if (!target || target == targets_[0]) return;
    const Entity previous = targets_[0];
    const bool returns = std::ranges::count(targets_, target) > 0;
    targets_ = {target, previous, targets_[1] == target ? targets_[2] : targets_[1]};
    if (!returns || returns_.add(npc.now(), seconds) <= maxReturns) return;
    found.push_back(
        {BlunderKind::targetThrash,
         fmt::format("goes back to a target that it has just left {} times within {:g} s, last from {} to {}",
                     maxReturns + 1, seconds, npc.nameOf(previous), npc.nameOf(target))});
}

void TargetThrashDetector::observe(const Npc& npc, Observations& found) {
    const Entity pursued = pursuedEnemy(npc);
    const Event* action = npc.find(EventType::acted);
    const bool attacks =
        action != nullptr && (action->action().text() == "attack" || action->action().text() == "shoot");
    // An NPC that only watches or flees may select whom it likes, since nobody sees that.
    const brain::Character* character = npc.inspector().character(npc.slot);
    if (character != nullptr && (pursued || character->aiming || character->pose))
        selected_.observe(npc, character->target, found);
    pursued_.observe(npc, pursued, found);
    if (attacks) attacked_.observe(npc, action->target(), found);
}

void FutileAttackDetector::observeSlam(const Npc& npc, Observations& found) {
    const std::span<const Spot> spots = npc.world->spots(npc.entity);
    const bool wasDodged = std::ranges::any_of(
        spots, [&](const Spot& each) { return each.stance == Stance::attack && length(each.velocity) > 0.3F; });
    emptySlams_ = npc.hitsDealt.empty() && !wasDodged ? emptySlams_ + 1 : 0;
    if (emptySlams_ >= attacksToReport)
        found.push_back(
            {BlunderKind::futileAttack, fmt::format("slams {} times in a row, and hits nobody", emptySlams_)});
}

void FutileAttackDetector::observe(const Npc& npc, Observations& found) {
    constexpr float longestDodge = 5;
    for (const Event* event : npc.events) {
        if (event->type == EventType::acted && event->action().text() == "slam") observeSlam(npc, found);
        if (event->type != EventType::acted || !event->target()) continue;
        const std::string_view obstacle = obstacleToAttack(npc, *event);
        if (obstacle.empty()) {
            count_ = 0;
            continue;
        }
        // A target that has moved since the last attack may have dodged this one.
        const Vec3 targetAt = npc.world->body(event->target()).value_or(Body{}).position;
        const bool hasMoved = length(std::exchange(targetAt_, targetAt) - targetAt) > 0.5F;
        const bool isFarOff = obstacle == "out of reach" &&
                              groundDistance(npc.position, targetAt) > npc.preset().combat.reach + longestDodge;
        count_ = std::exchange(target_, event->target()) == event->target() && (!hasMoved || isFarOff) ? count_ + 1 : 1;
        if (count_ < attacksToReport) continue;
        found.push_back(
            {BlunderKind::futileAttack, fmt::format("attacks {} {} times in a row, although that target is {}",
                                                    npc.nameOf(target_), count_, obstacle)});
    }
}

void FriendlyFireDetector::observe(const Npc& npc, Observations& found) {
    constexpr double seconds = 20;
    const world::WorldInspector inspector = npc.inspector();
    for (const Event* hit : npc.hitsDealt) {
        const Slot victim = inspector.entities().find(hit->entity);
        if (npc.slot == noSlot || victim == noSlot || inspector.relation(npc.slot, victim) != Relation::friendly ||
            isMeantToAttack(npc, victim))
            continue;
        // One stray shot is an accident.
        const bool kills = npc.world->bearing(hit->entity).dead;
        if (hits_.add(npc.now(), seconds) < 2 && !kills) continue;
        found.push_back({BlunderKind::friendlyFire, kills ? "kills its ally " + npc.nameOf(hit->entity)
                                                          : fmt::format("hits an ally twice within {:g} s, last {}",
                                                                        seconds, npc.nameOf(hit->entity))});
    }
}

} // namespace wits::playtest
