#pragma once

#include "core/random.hpp"
#include "level/level.hpp"

namespace wits {

enum class RouteStatus : std::uint8_t { found = 0, partial = 1, unreachable = 2 };

struct RouteQuery {
    Vec3 from;
    Vec3 to;
    float radius = 0.4F;
    /// Searches even where the straight line is clear, so as to measure `gridLength`.
    bool measure = false;
    /// Where these differ from 1, the search weighs the level's areas by them.
    std::span<const AreaCost> costs{};
};

/// Reused from one search to the next, so that a search allocates nothing.
struct FoundRoute {
    RouteStatus status = RouteStatus::unreachable;
    /// From the start to the goal, both as snapped to walkable ground.
    std::vector<Vec3> points;
    /// The indices of the points that are reached over a link, such as a jump or a ladder, and not by walking.
    std::vector<std::size_t> leaps;
    /// On a grid, the length of the best 8-way route before it was pulled straight.
    std::optional<double> gridLength;
    /// What the search cost, in the units of `routeBudget`.
    std::int64_t work = 0;
};

/// How far beyond its own radius a start or goal may lie off walkable ground, in metres.
inline constexpr float snapDistance = 1.5F;

/// Where bodies can walk. Everything above this room asks through here, and so works on any kind of level. Jobs may
/// call all but `update` and `find`.
class Ways {
public:
    Ways() = default;
    Ways(const Ways&) = delete;
    Ways& operator=(const Ways&) = delete;
    virtual ~Ways() = default;

    /// Takes in the changes that the level has just settled.
    virtual void update(std::span<const Extent> changed) = 0;

    /// The nearest place where a body fits, if `point` is on walkable ground or just off it.
    virtual std::optional<Vec3> snap(Vec3 point, float radius) = 0;
    /// Whether there is any route, which is known without a search.
    virtual bool connected(Vec3 from, Vec3 to, float radius) = 0;
    /// Whether a body can walk the straight line.
    virtual bool straight(Vec3 from, Vec3 to, float radius) = 0;
    virtual void find(const RouteQuery& query, FoundRoute& route) = 0;
    /// Where a body on walkable ground ends up if it is pushed toward `to`: it glides along walls, stays on its storey
    /// and follows the ground's height. Every moving body calls this or `underfoot` on every step.
    virtual Vec3 slide(Vec3 from, Vec3 to, float radius) = 0;
    /// A point that is known to be walkable, at the height of the ground that is nearest to its own.
    virtual Vec3 underfoot(Vec3 point, float radius) = 0;
    /// Evenly over all the ground where a body fits.
    virtual std::optional<Vec3> anywhere(Random& random, float radius) = 0;

    /// A random place within `distance` of `centre` that can be reached from `from`.
    std::optional<Vec3> somewhereNear(Vec3 from, Vec3 centre, float distance, float radius, Random& random);
};

/// Null for a level with no ground. The level must outlive it.
std::unique_ptr<Ways> makeWays(const Level& level);

} // namespace wits
