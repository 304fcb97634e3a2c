#pragma once

#include "wits/world.hpp"

#include <deque>

namespace wits::viewer {

/// What the last few seconds of steps cost.
class StepProfile {
public:
    void note(const StepStats& stats);
    /// Each step's time, and the means of the phases and the counts. Times are in microseconds.
    [[nodiscard]] Json report() const;

private:
    struct Sample {
        std::vector<StepStats::Phase> phases;
        std::array<std::size_t, 3> counts;
    };
    std::deque<Sample> samples_;
};

} // namespace wits::viewer
