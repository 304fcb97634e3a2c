// Classifies an obstacle for drawing, by what it blocks and by its height above the ground.
#pragma once

#include "level/level.hpp"

namespace wits::inspect {

enum class ObstacleStyle : std::uint8_t { floor, door, openDoor, roof, glass, hedge, low, wall };

inline ObstacleStyle obstacleStyleOf(const level::Obstacle& obstacle, const level::Level& level) {
    const level::LevelGeometry& ground = level.grounds().under(obstacle.box.centre).geometry;
    const level::Aabb extent = obstacle.box.bounds();
    // A mesh has no single ground height, so each obstacle on one is assumed to stand on a storey.
    const float floor = ground.mesh() != nullptr ? extent.low.y : ground.heightAt(obstacle.box.centre);
    if (ground.mesh() == nullptr && extent.high.y <= floor + 0.2F && extent.low.y <= floor) return ObstacleStyle::floor;
    if (obstacle.isDoor) return obstacle.open ? ObstacleStyle::openDoor : ObstacleStyle::door;
    if (extent.low.y > floor + 1.8F) return ObstacleStyle::roof;
    if (!obstacle.blocksPassage(Passage::sight)) return ObstacleStyle::glass;
    if (!obstacle.blocksPassage(Passage::walk) || !obstacle.blocksPassage(Passage::sound)) return ObstacleStyle::hedge;
    return extent.high.y < floor + 1.4F ? ObstacleStyle::low : ObstacleStyle::wall;
}

} // namespace wits::inspect
