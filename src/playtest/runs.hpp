// What tests and audits share in running one scene many times.
#pragma once

#include "wits/playtest.hpp"
#include "wits/replay.hpp"

namespace wits::playtest {

/// A recording goes on for this long after its bookmark.
inline constexpr Duration aftermath = Duration::seconds(5);

/// Makes a world of `scene`, and stores its navmesh in the scene so that later worlds need not bake it.
Result<World> makeFirstWorld(Scene& scene, const WorldOptions& options);

/// Makes another world of a scene for which `makeFirstWorld` has succeeded. It can still fail for some seeds, as when a
/// spawner's components are rejected.
Result<World> makeWorldWithSeed(const Scene& scene, WorldOptions options, std::uint64_t seed);

/// Steps a world. Throws `std::bad_alloc` if that damages it.
void stepOrThrow(World& world, Duration dt);

/// Returns the contents of a recording file. Throws `std::bad_alloc` if there is no memory for it.
std::vector<std::byte> saveWithBookmark(Recorder& recorder, Bookmark bookmark);

/// Calls `job` for each index below `count`, in parallel if the options allow it. Meanwhile the reported progress goes
/// from `from` to `to`. Throws `std::bad_alloc` if a job has thrown.
void runJobs(const PlaytestOptions& options, std::size_t count, const std::function<void(std::size_t)>& job,
             double from, double to);

} // namespace wits::playtest
