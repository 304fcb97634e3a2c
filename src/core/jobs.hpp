// Running a loop on the threads that the host lends, with the same result as on one.
#pragma once

#include <algorithm>
#include <array>
#include <exception>
#include <functional>
#include <iterator>
#include <utility>
#include <vector>

#include "core/catch_all.hpp"

namespace wits::inline core {

/// Splits a loop into stretches. Each may change its own rows and read what no other changes; all else that it has to
/// say goes into an `Inlet`.
class JobScheduler {
public:
    using Executor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

    static constexpr std::size_t most = 32;

    /// The stretch that this thread is working on, from 1 to `most`; or 0, when nothing runs beside it.
    static std::size_t current() { return currentJob; }

    /// With none, a loop runs whole on the stepping thread.
    const Executor* executor = nullptr;
    /// For the world to log.
    std::optional<std::string> executorError;

    /// Calls `work(first, end)` for stretches that make up 0 to `count`, none shorter than `fewest`. An exception
    /// from `work` never reaches the host's threads: it is thrown again here, once every job has ended.
    template <class Work>
    void forEach(std::size_t count, std::size_t fewest, Work work) {
        const std::size_t stretches = std::min(most, count / fewest);
        if (executor == nullptr || stretches < 2) return work(std::size_t{0}, count);
        std::array<bool, most> done{};
        std::array<std::exception_ptr, most> thrown;
        const auto job = [&](std::size_t index) {
            if (index >= stretches || std::exchange(done[index], true)) return;
            currentJob = index + 1;
            try {
                work(count * index / stretches, count * (index + 1) / stretches);
            } catch (...) {
                thrown[index] = std::current_exception();
            }
            currentJob = 0;
        };
        if (std::optional<std::string> why = catchAll([&] { (*executor)(stretches, std::cref(job)); }))
            executorError = std::move(why);
        for (std::size_t index = 0; index < stretches; ++index) job(index); // Whatever the lender left undone.
        for (const std::exception_ptr& each : thrown) {
            if (each) std::rethrow_exception(each);
        }
        for (const std::function<void()>& merge : merges_) merge();
    }

private:
    template <class T>
    friend class JobOutput;

    static inline thread_local std::size_t currentJob = 0;

    std::vector<std::function<void()>> merges_;
};

/// Scratch, by `Jobs::current`.
template <class T>
using PerJob = std::array<T, JobScheduler::most + 1>;

/// The way for jobs to add to a list. What they add comes in the order of their stretches, as it would from one loop.
template <class T>
class JobOutput {
public:
    JobOutput(JobScheduler& jobs, std::vector<T>& list) : list_(list) {
        jobs.merges_.emplace_back([this] { merge(); });
    }
    JobOutput(const JobOutput&) = delete;
    JobOutput& operator=(const JobOutput&) = delete;
    ~JobOutput() = default;

    void push(T item) {
        (JobScheduler::current() == 0 ? list_ : parts_[JobScheduler::current() - 1].items).push_back(std::move(item));
    }

private:
    /// Each has a cache line to itself.
    struct alignas(64) Part {
        std::vector<T> items;
    };

    void merge() {
        for (Part& part : parts_) {
            std::ranges::move(part.items, std::back_inserter(list_));
            part.items.clear();
        }
    }

    std::vector<T>& list_;
    std::array<Part, JobScheduler::most> parts_;
};

} // namespace wits::inline core
