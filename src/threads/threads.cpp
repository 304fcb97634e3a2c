#include "wits/threads.hpp"

#include "core/exceptions.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace wits {
namespace {

/// Workers that help with parallel loops. Any thread may start a loop, even from inside a job, because a caller works
/// on its own loop and never waits for a job that has not started.
class ThreadPool {
public:
    using Job = std::function<void(std::size_t)>;

    ThreadPool() = default;
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool() {
        {
            const std::scoped_lock lock(mutex_);
            closing_ = true;
        }
        loopStarted_.notify_all();
        for (std::thread& worker : workers_) worker.join();
    }

    void addWorker() {
        workers_.emplace_back([this] { help(); });
    }

    void run(std::size_t count, const Job& job) {
        if (count == 0) return;
        Loop loop{job, count};
        std::unique_lock lock(mutex_);
        open_.push_back(&loop);
        loopStarted_.notify_all();
        while (loop.started < count) runNextJob(loop, lock);
        loopFinished_.wait(lock, [&] { return loop.finished == count; });
        if (loop.thrown) std::rethrow_exception(loop.thrown);
    }

private:
    struct Loop {
        const Job& job;
        std::size_t count;
        std::size_t started = 0;
        std::size_t finished = 0;
        std::exception_ptr thrown{};
    };

    void help() {
        std::unique_lock lock(mutex_);
        while (true) {
            loopStarted_.wait(lock, [&] { return closing_ || !open_.empty(); });
            if (closing_) return;
            runNextJob(*open_.back(), lock);
        }
    }

    void runNextJob(Loop& loop, std::unique_lock<std::mutex>& lock) {
        const std::size_t index = loop.started++;
        if (loop.started == loop.count) std::erase(open_, &loop);
        std::exception_ptr thrown;
        lock.unlock();
        tryCatch([&] { loop.job(index); }, [&] { thrown = std::current_exception(); });
        lock.lock();
        if (thrown) loop.thrown = std::move(thrown);
        if (++loop.finished == loop.count) loopFinished_.notify_all();
    }

    std::mutex mutex_;
    std::condition_variable loopStarted_;
    std::condition_variable loopFinished_;
    /// The loops that have jobs which no thread has started.
    std::vector<Loop*> open_;
    bool closing_ = false;
    std::vector<std::thread> workers_;
};

} // namespace

JobRunner threads(unsigned count) {
    auto pool = std::make_shared<ThreadPool>();
    for (unsigned thread = 1; thread < std::min(count, std::thread::hardware_concurrency()); ++thread)
        pool->addWorker();
    return [pool = std::move(pool)](std::size_t jobs, const ThreadPool::Job& job) { pool->run(jobs, job); };
}

} // namespace wits
