// Steering behaviours. Each function returns a desired horizontal velocity in metres per second, no faster than
// `self.maxSpeed`. Combine them with `blend`, and pass the result to `Mind::steer` or to the game's own movement code.
// The functions have no state, and are safe to call from any thread.
#pragma once

#include "wits/types.hpp"

#include <initializer_list>
#include <span>

namespace wits::steering {

/// A moving agent: its position in metres, and its velocity and maximum speed in metres per second.
struct Mover {
    Vec3 position;
    Vec3 velocity;
    float maxSpeed = 1.8F;
};

/// Returns full speed toward `target`.
Vec3 seek(const Mover& self, Vec3 target);
/// Returns full speed directly away from `threat`.
Vec3 flee(const Mover& self, Vec3 threat);
/// Like `seek`, but slows linearly to a stop over the last `slowingRadius` metres.
Vec3 arrive(const Mover& self, Vec3 target, float slowingRadius = 2);
/// Seeks the predicted position of `quarry`, looking at most `foresight` seconds ahead.
Vec3 pursue(const Mover& self, const Mover& quarry, float foresight = 2);
/// Flees from the predicted position of `pursuer`, looking at most `foresight` seconds ahead.
Vec3 evade(const Mover& self, const Mover& pursuer, float foresight = 2);
/// Returns full speed on a heading that drifts smoothly over time. The same `seed` and `now` give the same heading.
Vec3 wander(const Mover& self, std::uint64_t seed, Duration now);

/// Separation: steers away from those of `others` that are within `radius`, more strongly from the nearer ones.
Vec3 separate(const Mover& self, std::span<const Mover> others, float radius);
/// Alignment: returns the mean velocity of `others`, or zero if there are none.
Vec3 align(const Mover& self, std::span<const Mover> others);
/// Cohesion: arrives at the mean position of `others`, or returns zero if there are none.
Vec3 cohere(const Mover& self, std::span<const Mover> others);

/// One input to `blend`.
struct Weighted {
    Vec3 velocity;
    float weight = 1;
};
/// Returns the weighted sum of `parts`, clamped to `self.maxSpeed`. The weights are not normalised.
Vec3 blend(const Mover& self, std::initializer_list<Weighted> parts);

} // namespace wits::steering
