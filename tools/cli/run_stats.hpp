#pragma once

#include "wits/world.hpp"

namespace wits::cli {

/// What the steps of a run cost.
class RunStats {
public:
    void add(const StepStats& step);

    [[nodiscard]] double meanMicros() const;
    [[nodiscard]] Json json(std::size_t characters) const;

private:
    std::uint64_t steps_ = 0;
    double totalMicros_ = 0;
    double mostMicros_ = 0;
    /// One step in every `stride_`, so that memory stays bounded.
    std::vector<double> samples_;
    std::uint64_t stride_ = 1;
    std::vector<StepStats::Phase> phases_;
    StepStats counts_;
};

} // namespace wits::cli
