#pragma once

#include "core/archive.hpp"
#include "logic/program.hpp"

namespace wits {

/// Lets a world save its runners, whose behaviors it finds again by name.
struct RunnerMemory {
    static constexpr auto behavior = &Runner::behavior_;
    static constexpr auto memory = &Runner::memory_;

    /// Whether loaded memory is of the right size for the runner's behavior.
    static bool fits(const Runner& runner) {
        return runner.memory_.size() == (runner.behavior_ ? runner.behavior_->firstMemory.size() : 0);
    }
};

} // namespace wits
