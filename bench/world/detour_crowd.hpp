#pragma once

#include "core/random.hpp"

#include <DetourCrowd.h>

#include <array>
#include <memory>
#include <span>

namespace wits::bench {

/// DetourCrowd on a flat navmesh, with agents of a guard's size and walking speed.
class DetourMover {
public:
    /// A convex polygon with no negative coordinate, in the order of (0, 0), (0, 1), (1, 1), (1, 0) on the XZ plane.
    using Quad = std::array<Vec3, 4>;

    /// Quads that share two corners are joined.
    DetourMover(std::span<const Quad> floor, int maxAgents);

    /// Returns the agent's index. The first is 0.
    int add(Vec3 position);
    void send(int agent, Vec3 goal);
    void step() { crowd_->update(1.F / 30, nullptr); }

    [[nodiscard]] Vec3 position(int agent) { return vectorAt(crowd_->getAgent(agent)->npos); }
    [[nodiscard]] Vec3 velocity(int agent) { return vectorAt(crowd_->getAgent(agent)->vel); }
    [[nodiscard]] Vec3 goal(int agent) { return vectorAt(crowd_->getAgent(agent)->targetPos); }

private:
    static Vec3 vectorAt(const float* values) { return {values[0], 0, values[2]}; }
    void buildMesh(std::span<const Quad> floor);

    std::unique_ptr<dtNavMesh, decltype(&dtFreeNavMesh)> mesh_{dtAllocNavMesh(), dtFreeNavMesh};
    std::unique_ptr<dtCrowd, decltype(&dtFreeCrowd)> crowd_{dtAllocCrowd(), dtFreeCrowd};
};

/// The baseline for the horde: DetourCrowd moves agents between seeded goals on open ground, and does nothing else.
class DetourBaseline {
public:
    DetourBaseline(int agents, float side);

    /// Gives a new goal to each agent that has reached its own. This is not timed.
    void retarget();
    void step() { mover_.step(); }
    [[nodiscard]] double walkingShare();

private:
    void sendSomewhere(int agent);

    int agents_;
    float side_;
    Random random_{3};
    DetourMover mover_;
};

} // namespace wits::bench
