#pragma once

#include "wits/world.hpp"

namespace wits::cli {

/// Accumulates the timings and work counts of a run's steps.
class RunStats {
public:
    void add(const StepStats& step);

    [[nodiscard]] double meanMicros() const;
    [[nodiscard]] Json json(std::size_t characters) const;

private:
    std::uint64_t steps_ = 0;
    double totalMicros_ = 0;
    double maxMicros_ = 0;
    /// The duration of every `stride_`-th step, for percentiles. The stride doubles as needed to bound the memory.
    std::vector<double> samples_;
    std::uint64_t stride_ = 1;
    std::vector<StepStats::Phase> phases_;
    StepStats counts_;
};

} // namespace wits::cli
