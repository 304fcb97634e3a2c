// Steering behaviours. Each gives a wanted velocity along the ground; blend them, and hand the result to `Mind::steer`
// or to a game's own movement.
#pragma once

#include "wits/types.hpp"

#include <initializer_list>
#include <span>

namespace wits::steering {

struct Mover {
    Vec3 position;
    Vec3 velocity;
    float maxSpeed = 1.8F;
};

Vec3 seek(const Mover& self, Vec3 target);
Vec3 flee(const Mover& self, Vec3 threat);
/// Seeks, slowing to a stop over the last `slowingRadius` metres.
Vec3 arrive(const Mover& self, Vec3 target, float slowingRadius = 2);
/// Heads for where the quarry will be when it could get there, looking at most `foresight` seconds ahead.
Vec3 pursue(const Mover& self, const Mover& quarry, float foresight = 2);
Vec3 evade(const Mover& self, const Mover& pursuer, float foresight = 2);
/// Full speed on a heading that drifts smoothly with time. The same seed and time give the same heading.
Vec3 wander(const Mover& self, std::uint64_t seed, Duration now);

/// Away from the others that are within `radius`, and harder from the nearer.
Vec3 separate(const Mover& self, std::span<const Mover> others, float radius);
/// The others' mean velocity.
Vec3 align(const Mover& self, std::span<const Mover> others);
/// Toward the others' middle.
Vec3 cohere(const Mover& self, std::span<const Mover> others);

struct Weighted {
    Vec3 velocity;
    float weight = 1;
};
/// The weighted sum, at no more than full speed.
Vec3 blend(const Mover& self, std::initializer_list<Weighted> parts);

} // namespace wits::steering
