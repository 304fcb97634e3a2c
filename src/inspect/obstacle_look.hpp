// What an obstacle is drawn as, going by what it stops and where it stands.
#pragma once

#include "level/level.hpp"

namespace wits {

enum class ObstacleLook : std::uint8_t { floor, door, openDoor, roof, glass, hedge, low, wall };

inline ObstacleLook lookOf(const level::Obstacle& obstacle, const level::LevelGeometry& ground) {
    const level::Aabb extent = obstacle.box.bounds();
    // A mesh has storeys, so there each is taken to stand on one.
    const float floor = ground.mesh() != nullptr ? extent.low.y : ground.heightAt(obstacle.box.centre);
    if (ground.mesh() == nullptr && extent.high.y <= floor + 0.2F && extent.low.y <= floor) return ObstacleLook::floor;
    if (obstacle.isDoor) return obstacle.open ? ObstacleLook::openDoor : ObstacleLook::door;
    if (extent.low.y > floor + 1.8F) return ObstacleLook::roof;
    if (!obstacle.stops(Passage::sight)) return ObstacleLook::glass;
    if (!obstacle.stops(Passage::walk) || !obstacle.stops(Passage::sound)) return ObstacleLook::hedge;
    return extent.high.y < floor + 1.4F ? ObstacleLook::low : ObstacleLook::wall;
}

} // namespace wits
