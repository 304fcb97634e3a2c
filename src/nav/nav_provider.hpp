#pragma once

#include "core/random.hpp"
#include "level/level.hpp"
#include "nav/path_search.hpp"

namespace wits::nav {

/// How far beyond its own radius a start or goal may lie off walkable ground, in metres.
inline constexpr float snapDistance = 1.5F;

/// Where bodies can walk. Everything above this room asks through here, and so works on any kind of level. Jobs may
/// call all but `update`, `find` and the searches.
class NavProvider {
public:
    NavProvider() = default;
    NavProvider(const NavProvider&) = delete;
    NavProvider& operator=(const NavProvider&) = delete;
    virtual ~NavProvider() = default;

    /// Takes in the changes that the level has just settled.
    virtual void update(std::span<const level::Aabb> changed) = 0;

    /// The nearest place where a body fits, if `point` is on walkable ground or just off it.
    virtual std::optional<Vec3> snap(Vec3 point, float radius) = 0;
    /// Whether there is any route, which is known without a search.
    virtual bool isReachable(Vec3 from, Vec3 to, float radius) = 0;
    /// Whether a body can walk the straight line.
    virtual bool canWalkStraight(Vec3 from, Vec3 to, float radius) = 0;
    /// Returns a search that can be suspended. It must not outlive this object.
    virtual std::unique_ptr<PathSearch> makeSearch() = 0;
    /// Where a body on walkable ground ends up if it is pushed toward `to`: it glides along walls, stays on its storey
    /// and follows the ground's height. Every moving body calls this or `underfoot` on every step.
    virtual Vec3 moveAlongSurface(Vec3 from, Vec3 to, float radius) = 0;
    /// A point that is known to be walkable, at the height of the ground that is nearest to its own.
    virtual Vec3 projectToGround(Vec3 point, float radius) = 0;
    /// Evenly over all the ground where a body fits.
    virtual std::optional<Vec3> randomPoint(Random& random, float radius) = 0;

    /// A random place within `distance` of `centre` that can be reached from `from`.
    std::optional<Vec3> randomPointNear(Vec3 from, Vec3 centre, float distance, float radius, Random& random);
    /// Searches in one call. If the search needs more work than `budget`, the goal is reported as unreachable.
    void findPath(const PathQuery& query, PathResult& route, std::int64_t budget = INT64_MAX);

private:
    std::unique_ptr<PathSearch> immediateSearch_;
};

/// Null for a level with no ground. The level must outlive it.
std::unique_ptr<NavProvider> makeNavProvider(const level::Level& level);

} // namespace wits::nav
