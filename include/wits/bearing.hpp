#pragma once

#include "wits/types.hpp"

#include <optional>

namespace wits {

/// An agent's status, for animation and display, as returned by `World::bearing`. A member that does not apply to the
/// entity keeps its default.
struct Bearing {
    // BEGIN GENERATED status, from api/status.js. Do not edit.
    /// Its team (faction).
    Symbol team;
    /// Whether it has a `player` component.
    bool player = false;
    /// The name of its brain's preset.
    Symbol preset;
    /// The current state of its brain, or else of its state machine or behaviour tree.
    Symbol state;
    /// The display text of that state. It is valid until the world's next step or restore.
    std::string_view label;
    /// How alert it is, from 0 (calm) to 1 (it sees or touches an enemy).
    float alert = 0;
    /// Its current health in points, if it has health.
    std::optional<float> health;
    /// Its maximum health.
    float maxHealth = 0;
    /// Whether it is dead.
    bool dead = false;
    /// The number that `showPhase` has set, such as the phase of a boss fight.
    int phase = 0;
    /// A hint for animation, such as `windUp`.
    Symbol pose;
    /// The point that it is aiming at, while it aims.
    std::optional<Vec3> aimPoint;
    /// The name of its squad.
    Symbol squad;
    /// Its role in a squad.
    Symbol role;
    /// The position that its squad has assigned to it.
    std::optional<Vec3> squadPosition;
    /// The id of its Lua brain.
    Symbol script;
    /// Whether it is dormant, because no player is near or the chunk under it has gone.
    bool asleep = false;
    /// The peer that has authority over it. This is 0 in a world that is not shared.
    int runner = 0;
    /// Its name, if it has one. It is valid until the world's next step or restore.
    std::string_view name;
    /// How much the clues that it has found still sharpen its senses, from 0 to 1.
    float wariness = 0;
    /// The ability, or the stock attack, that it is winding up.
    Symbol ability;
    /// The progress of that wind-up, from 0 to 1.
    float windUpProgress = 0;
    /// The shape of the area that it will affect: `circle`, `cone` or `line`.
    Symbol areaShape;
    /// The centre of that circle, or the start of that cone or line.
    Vec3 areaOrigin;
    /// The direction of that cone or line.
    float areaYaw = 0;
    /// The radius of that circle, or the length of that cone or line.
    float areaLength = 0;
    /// The width of that line.
    float areaWidth = 0;
    /// The full angle of that cone, in degrees.
    float areaAngle = 0;
    /// Whether it is stunned.
    bool stunned = false;
    /// The fraction of its speed that a slow, a stun or a wind-up takes away.
    float slowed = 0;
    /// The velocity at which it is being knocked back. A game applies it to a body that it moves.
    Vec3 knockback;
    /// Whether it crouches.
    bool crouched = false;
    // END GENERATED status
};

} // namespace wits
