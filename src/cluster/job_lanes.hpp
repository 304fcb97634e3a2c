#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace wits::cluster {

/// Runs the work that must not hold up a server's steps. Each lane runs its jobs in order, on a thread of its own.
class JobLanes {
public:
    enum class Lane : std::uint8_t { heartbeats, transfers, checkpoints, loading };
    /// What a job leaves for the server's thread to do.
    using Completion = std::function<void()>;
    /// A job that throws `Unavailable` is run again from its start. `poll` rethrows any other exception.
    using Job = std::function<Completion()>;

    /// Without `threads`, `poll` runs the jobs. `onUnavailable` is called from `poll` for each failed attempt.
    JobLanes(bool threads, std::function<void(const std::string&)> onUnavailable);
    JobLanes(const JobLanes&) = delete;
    JobLanes& operator=(const JobLanes&) = delete;
    /// Waits for the jobs that are running, and drops the rest.
    ~JobLanes();

    void add(Lane lane, Job job);
    /// Runs the completions of the jobs that have finished.
    void poll();

private:
    struct Queue {
        std::deque<Job> jobs;
        std::condition_variable changed;
        std::thread thread;
    };

    /// Runs the first job of a queue, and returns whether it has finished.
    bool runFirst(Queue& queue, std::unique_lock<std::mutex>& lock);
    void serve(Queue& queue);

    std::function<void(const std::string&)> onUnavailable_;
    std::mutex mutex_;
    std::vector<Completion> completions_;
    bool closing_ = false;
    std::array<Queue, 4> queues_;
};

} // namespace wits::cluster
