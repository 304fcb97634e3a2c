// Deterministic parallel loops on the host's threads: the result is the same as on a single thread.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>
#include <functional>
#include <iterator>
#include <utility>
#include <vector>

#include "core/catch_all.hpp"
#include "core/memory_scope.hpp"

namespace wits::inline core {

/// Splits a loop into contiguous ranges, one for each job. A job may write its own rows, and read data that no other
/// job writes. Any other output must go through a `JobOutput`.
class JobScheduler {
public:
    using Executor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
    static constexpr std::size_t maxJobs = 0; // There are no threads, so the download needs no code for them.
#else
    static constexpr std::size_t maxJobs = 32;
#endif

    /// Returns the job that this thread is running, from 1 to `maxJobs`, or 0 outside a parallel loop.
    static std::size_t current() { return maxJobs > 0 ? currentJob : 0; }

    /// The host's job runner. If it is null, loops run serially on the stepping thread.
    const Executor* executor = nullptr;
    /// The message of an exception that the executor threw, for the world to log.
    std::optional<std::string> executorError;

    /// Calls `work(first, end)` for ranges that cover [0, count). A loop is split only into ranges of at least
    /// `minBatch` items, and not at all inside another loop's job. An exception from `work` never reaches the host's
    /// threads: it is rethrown here after every job has ended.
    template <class Work>
    void forEach(std::size_t count, std::size_t minBatch, Work work) {
        const std::size_t jobCount = std::min(maxJobs, count / minBatch);
        if (maxJobs == 0 || executor == nullptr || jobCount < 2 || currentJob != 0) return work(std::size_t{0}, count);
        std::array<bool, maxJobs> done{};
        std::array<std::exception_ptr, maxJobs> thrown;
        const Subsystem subsystem = currentSubsystem();
        const auto job = [&](std::size_t index) {
            if (index >= jobCount || std::exchange(done[index], true)) return;
            currentJob = index + 1;
            const MemoryScope scope(subsystem);
            tryCatch([&] { work(count * index / jobCount, count * (index + 1) / jobCount); },
                     [&] { thrown[index] = std::current_exception(); });
            currentJob = 0;
        };
        if (std::optional<std::string> error = catchAll([&] { (*executor)(jobCount, std::cref(job)); }))
            executorError = std::move(error);
        for (std::size_t index = 0; index < jobCount; ++index) job(index); // Runs any job that the executor skipped.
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

/// Scratch storage for each job, indexed by `JobScheduler::current`.
template <class T>
using PerJob = std::array<T, JobScheduler::maxJobs + 1>;

/// Lets jobs append to a shared list. Items are buffered per job and merged in job order, which is the order that a
/// serial loop would give.
template <class T>
class JobOutput {
public:
    JobOutput([[maybe_unused]] JobScheduler& jobs, std::vector<T>& list) : list_(list) {
        if constexpr (JobScheduler::maxJobs > 0) jobs.merges_.emplace_back([this] { merge(); });
    }
    JobOutput(const JobOutput&) = delete;
    JobOutput& operator=(const JobOutput&) = delete;
    ~JobOutput() = default;

    void push(T item) {
        std::vector<T>& items = JobScheduler::current() == 0 ? list_ : buffers_[JobScheduler::current() - 1].items;
        if (JobScheduler::maxJobs > 0 && items.empty()) mayHaveItems_.store(true, std::memory_order_relaxed);
        items.push_back(std::move(item));
    }

private:
    /// One job's items, aligned to a cache line to avoid false sharing.
    struct alignas(64) Buffer {
        std::vector<T> items;
    };

    void merge() {
        if (!mayHaveItems_.load(std::memory_order_relaxed)) return;
        mayHaveItems_.store(false, std::memory_order_relaxed);
        for (Buffer& buffer : buffers_) {
            std::ranges::move(buffer.items, std::back_inserter(list_));
            buffer.items.clear();
        }
    }

    std::vector<T>& list_;
    /// Every list is merged after every loop, and most loops add to none.
    std::atomic<bool> mayHaveItems_ = false;
    std::array<Buffer, JobScheduler::maxJobs> buffers_;
};

} // namespace wits::inline core
