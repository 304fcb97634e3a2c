#pragma once

#include "core/random.hpp"

#include <DetourCrowd.h>

#include <memory>

namespace wits::bench {

/// The baseline for the horde: DetourCrowd moves agents between seeded goals on open ground, and does nothing else.
class DetourBaseline {
public:
    DetourBaseline(int agents, float side);

    /// Gives a new goal to each agent that has reached its own. This is not timed.
    void retarget();
    void step() { crowd_->update(1.F / 30, nullptr); }
    [[nodiscard]] double walkingShare();

private:
    void buildFloor();
    void sendSomewhere(int agent, Vec3 from);

    float side_;
    Random random_{3};
    std::unique_ptr<dtNavMesh, decltype(&dtFreeNavMesh)> mesh_{dtAllocNavMesh(), dtFreeNavMesh};
    std::unique_ptr<dtCrowd, decltype(&dtFreeCrowd)> crowd_{dtAllocCrowd(), dtFreeCrowd};
};

} // namespace wits::bench
