#include "wits/threads.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace wits {

JobRunner threads(unsigned count) {
    // oneTBB would print a warning if it were asked for more than the machine has.
    const auto maxThreads = static_cast<unsigned>(tbb::info::default_concurrency());
    auto arena = std::make_shared<tbb::task_arena>(static_cast<int>(std::clamp(count, 1U, maxThreads)));
    return [arena = std::move(arena)](std::size_t jobs, const std::function<void(std::size_t)>& job) {
        arena->execute([&] {
            tbb::parallel_for(std::size_t{0}, jobs, [&](std::size_t index) { job(index); }, tbb::simple_partitioner());
        });
    };
}

} // namespace wits
