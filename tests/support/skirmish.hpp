// A field of scattered cover, on which two squads meet. The tests and the benchmarks share it.
#pragma once

#include "core/random.hpp"
#include "wits/world.hpp"

namespace wits {

/// Spawns a low wall or a pillar in each square of 6 x 6 m of a field that is 30 m across.
inline void addScatteredCover(World& world, Vec3 centre, std::uint64_t seed) {
    Random random(seed);
    for (int row = -2; row <= 2; ++row) {
        for (int column = -2; column <= 2; ++column) {
            const Vec3 half = random.below(3) == 0 ? Vec3{0.7F, 1.5F, 0.7F} : Vec3{1.2F, 0.55F, 0.3F};
            const Vec3 offset = Vec3{static_cast<float>(column), 0, static_cast<float>(row)} * 6 + random.inDisc(1.2F);
            world.send(Spawn{{.transform = {raised(centre + offset, half.y)},
                              .components = {component::PhysicsBody{.shape = {.halfExtents = half}}}}});
        }
    }
}

/// Spawns a fireteam of four, called `name`, in a row that is 9 m from `centre` and faces it. `side` is 1 or -1.
inline std::vector<Entity> addFireteam(World& world, const std::string& name, component::Brain brain, Vec3 centre,
                                       float side) {
    world.send(Spawn{{.name = name, .components = {component::Squad{.tactic = "fireteam"}}}});
    brain.squad = name;
    std::vector<Entity> members;
    for (const float x : {-4.5F, -1.5F, 1.5F, 4.5F}) {
        const Vec3 position = centre + Vec3{x, 0, 9 * side};
        members.push_back(
            world.send(Spawn{{.transform = {position, {0, side > 0 ? pi : 0, 0}}, .components = {brain}}}).entity);
    }
    return members;
}

} // namespace wits
