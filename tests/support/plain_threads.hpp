#pragma once

#include "wits/host.hpp"
#include "wits/world.hpp"

#include <atomic>
#include <thread>

namespace wits {

/// Runs each parallel loop on `count` new threads, whatever the number of cores.
inline WorldOptions onPlainThreads(unsigned count, WorldOptions options = {}) {
    const auto run = [count](std::size_t jobs, const std::function<void(std::size_t)>& job) {
        std::atomic<std::size_t> taken = 0;
        const auto work = [&] {
            for (std::size_t next = taken++; next < jobs; next = taken++)
                job(jobs - 1 - next); // In reverse, to expose any dependence on order.
        };
        std::vector<std::jthread> others;
        for (unsigned thread = 1; thread < count; ++thread) others.emplace_back(work);
        work();
    };
    options.host = std::make_shared<const Host>(Host{.jobs = run});
    return options;
}

} // namespace wits
