#include "playtest/runs.hpp"

#include "core/out_of_memory.hpp"
#include "nav/surface.hpp"
#include "world/world_access.hpp"

#include <atomic>
#include <mutex>

namespace wits::playtest {

Result<World> makeFirstWorld(Scene& scene, const WorldOptions& options) {
    Result<World> world = makeWorld(scene, options);
    if (const level::Mesh* mesh = world ? world::levelGeometryOf(*world).mesh() : nullptr) {
        nav::bakeAll(*mesh);
        scene.navigation.baked = mesh->tiles.bytes();
    }
    return world;
}

Result<World> makeWorldWithSeed(const Scene& scene, WorldOptions options, std::uint64_t seed) {
    options.seed = seed;
    return makeWorld(scene, std::move(options));
}

void stepOrThrow(World& world, Duration dt) {
    if (!world.step(dt)) throwOutOfMemory();
}

std::vector<std::byte> saveWithBookmark(Recorder& recorder, Bookmark bookmark) {
    recorder.setBookmark(std::move(bookmark));
    std::vector<std::byte> file = recorder.save();
    if (file.empty()) throwOutOfMemory();
    return file;
}

void runJobs(const PlaytestOptions& options, std::size_t count, const std::function<void(std::size_t)>& job,
             double from, double to) {
    std::mutex mutex;
    std::size_t done = 0;
    std::atomic<bool> failed = false;
    // No exception may enter the game's job system.
    const auto guarded = [&](std::size_t index) {
        const auto work = [&] {
            job(index);
            const std::scoped_lock lock(mutex);
            if (options.progress)
                options.progress(from + (to - from) * static_cast<double>(++done) / static_cast<double>(count));
        };
        if (!failed) orElse(work, [&] { failed = true; });
    };
    if (options.jobs) {
        options.jobs(count, guarded);
    } else {
        for (std::size_t index = 0; index < count; ++index) guarded(index);
    }
    if (failed) throwOutOfMemory();
}

} // namespace wits::playtest
