#pragma once

#include "wits/world.hpp"

#include <deque>

namespace wits::viewer {

/// Keeps the timings and work counts of the last few seconds of steps.
class StepProfile {
public:
    void record(const StepStats& stats);
    /// Returns each step's duration, and the mean of each phase and each count. Times are in microseconds.
    [[nodiscard]] Json report() const;

private:
    struct Sample {
        std::vector<StepStats::Phase> phases;
        std::array<std::size_t, 3> counts;
    };
    std::deque<Sample> samples_;
};

} // namespace wits::viewer
