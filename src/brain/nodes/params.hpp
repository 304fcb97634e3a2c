// Parameters and helpers that several node types share.
#pragma once

#include "core/column_types.hpp"
#include "core/geometry.hpp"
#include "core/random.hpp"
#include "logic/target_ref.hpp"
#include "model/field_tables.hpp"
#include "wits/mind.hpp"

namespace wits::brain {

/// Returns the perception record that a target such as `enemy` or `lead` stands for, or null.
const Spot* knownSpot(const Mind& mind, const logic::TargetRef& target);
/// Returns what any other target stands for: an entity, a position, or an empty value if it is missing.
Value valueOf(const Mind& mind, const logic::TargetRef& target);

/// Returns the target's position, or nothing if the target is missing.
inline std::optional<Vec3> locateTarget(const Mind& mind, const logic::TargetRef& target) {
    const Spot* record = knownSpot(mind, target);
    return record != nullptr ? record->position : mind.locate(valueOf(mind, target));
}

/// A node's target, which an NPC can resolve.
struct Target : logic::TargetRef {
    [[nodiscard]] std::optional<Vec3> locate(const Mind& mind) const { return locateTarget(mind, *this); }
    /// Returns the target as a perception record, or nothing if the target is missing.
    [[nodiscard]] std::optional<Spot> spot(const Mind& mind) const;
};

/// Returns a query that a node has made up for its present situation. It is empty if `json` is not valid.
PositionQuery queryOf(std::string_view json);
/// Returns the JSON of a target that is a fixed point.
std::string targetAt(Vec3 point);

/// The base of nodes that act on the NPC's own target, unless their `target` parameter names another.
struct Targeting {
    std::optional<Target> target;

    /// Returns the living entity or the point to act on. The NPC's own target must not have been out of view for the
    /// preset's `chase.giveUp`.
    [[nodiscard]] std::optional<Spot> subject(const Mind& mind) const;
    /// Returns `subject` if the NPC currently sees or touches it.
    [[nodiscard]] std::optional<Spot> presentSubject(const Mind& mind) const {
        const std::optional<Spot> spot = subject(mind);
        return spot && spot->present() ? spot : std::nullopt;
    }
};

/// A speed in metres per second, or `"walk"` or `"run"` for the preset's speed.
struct Speed {
    enum class Named : std::uint8_t { walk, run };

    float metres = 0;
    std::optional<Named> named{};

    [[nodiscard]] float of(const Mind& mind) const {
        if (!named) return metres;
        return named == Named::walk ? mind.preset().move.walk : mind.preset().move.run;
    }
};

inline constexpr Speed walkingSpeed{.named = Speed::Named::walk};
inline constexpr Speed runningSpeed{.named = Speed::Named::run};

/// A `Gait` whose speed may come from the preset.
struct MoveSpec {
    Speed speed;
    Gait gait{};

    [[nodiscard]] Gait of(const Mind& mind) const {
        Gait own = gait;
        own.speed = speed.of(mind);
        return own;
    }
};

void describe(Fields& fields, Speed& speed);
/// Adds the field `target`.
void addTarget(Fields& fields, Targeting& node,
               std::string_view help = "The target to act on; by default the NPC's own");
/// Adds the field `speed`.
void addWalkSpeed(Fields& fields, Speed& speed);
/// Adds the fields `speed` and `waypointRadius`.
void addSpeed(Fields& fields, MoveSpec& movement);
void addRepathInterval(Fields& fields, MoveSpec& movement);
void addArriveRadius(Fields& fields, MoveSpec& movement);

/// Returns the NPC's target, or null if it has not been perceived for the preset's `chase.giveUp`.
const Spot* freshTarget(const Mind& mind);

/// Returns how far from `spot` to stand for a melee attack: `fraction` of the preset's reach, but clear of its body.
float standOffDistance(const Mind& mind, const Spot& spot, float fraction);

/// Returns where the entity of `spot` will be in `seconds`, by dead reckoning.
inline Vec3 predictPosition(const Mind& mind, const Spot& spot, float seconds = 0) {
    return spot.position + flat(spot.velocity) * (toSeconds(mind.now() - spot.time) + seconds);
}

/// Returns whether the NPC has taken damage within the last `seconds`.
inline bool wasHurtWithin(const Mind& mind, double seconds) {
    return mind.sinceDamage().value_or(never) < Duration::seconds(seconds);
}

/// Returns cover, even at a long run's distance, if the NPC has just been hit from afar. Running away would not help.
std::optional<Vec3> coverFromFire(const Mind& mind, Vec3 threat);

/// Returns a place for a cornered NPC to run to, past `threat` if need be. An NPC that is being hit takes any place
/// that is a few metres away.
std::optional<Vec3> breakOutPoint(const Tick& tick, Vec3 threat, float distance);

inline void bark(Mind& mind, Symbol situation) {
    if (!mind.preset().barks.empty()) mind.send(Bark{mind.self(), situation});
}

constexpr Status statusOf(Progress progress) {
    if (progress == Progress::walking) return Status::running;
    return progress == Progress::arrived ? Status::success : Status::failure;
}

/// Runs to a position that the node has picked.
inline Status runTo(Mind& mind, Vec3 place, float arriveRadius = 0.2F) {
    return statusOf(
        mind.moveTo(place, {.speed = mind.preset().move.run, .arriveRadius = arriveRadius, .reportsArrival = false}));
}

/// A base for actions that have nothing to set up. Having a `start` makes the runner abort the action that they
/// interrupt before their first tick.
struct InterruptingTask {
    template <class... State>
    static void start(Tick& /*tick*/, State&... /*state*/) {}
};

/// The base of a guard's tasks, whose usual parameters are those of movement.
struct GuardTask : InterruptingTask {
    MoveSpec movement;
};

inline void describe(Fields& f, GuardTask& task) {
    addSpeed(f, task.movement);
}

} // namespace wits::brain
