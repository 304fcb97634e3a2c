#include "cluster/job_lanes.hpp"

#include "cluster/broker.hpp"

#include <utility>

namespace wits::cluster {

JobLanes::JobLanes(bool threads, std::function<void(const std::string&)> onUnavailable)
    : onUnavailable_(std::move(onUnavailable)) {
    if (!threads) return;
    for (Queue& queue : queues_) queue.thread = std::thread([this, &queue] { serve(queue); });
}

JobLanes::~JobLanes() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    for (Queue& queue : queues_) {
        queue.changed.notify_one();
        if (queue.thread.joinable()) queue.thread.join();
    }
}

void JobLanes::add(Lane lane, Job job) {
    const std::scoped_lock lock(mutex_);
    Queue& queue = queues_.at(static_cast<std::size_t>(lane));
    queue.jobs.push_back(std::move(job));
    queue.changed.notify_one();
}

bool JobLanes::runFirst(Queue& queue, std::unique_lock<std::mutex>& lock) {
    const Job& job = queue.jobs.front(); // Adding to a deque does not move its elements.
    lock.unlock();
    Completion completion;
    bool finished = true;
    try {
        completion = job();
    } catch (const Unavailable& failure) {
        finished = false;
        completion = [this, text = std::string(failure.what())] { onUnavailable_(text); };
    } catch (...) {
        completion = [thrown = std::current_exception()] { std::rethrow_exception(thrown); };
    }
    lock.lock();
    if (completion) completions_.push_back(std::move(completion));
    if (finished) queue.jobs.pop_front();
    return finished;
}

void JobLanes::serve(Queue& queue) {
    constexpr std::chrono::milliseconds retryDelay{200};
    std::unique_lock lock(mutex_);
    while (!closing_) {
        if (queue.jobs.empty()) {
            queue.changed.wait(lock);
        } else if (!runFirst(queue, lock)) {
            queue.changed.wait_for(lock, retryDelay, [&] { return closing_; });
        }
    }
}

void JobLanes::poll() {
    std::unique_lock lock(mutex_);
    for (Queue& queue : queues_) {
        for (bool more = !queue.thread.joinable(); more && !queue.jobs.empty();) more = runFirst(queue, lock);
    }
    const std::vector<Completion> finished = std::exchange(completions_, {});
    lock.unlock();
    for (const Completion& completion : finished) completion();
}

} // namespace wits::cluster
