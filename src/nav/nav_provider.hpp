#pragma once

#include "core/random.hpp"
#include "level/level.hpp"
#include "nav/path_search.hpp"

#include <mutex>

namespace wits::nav {

class GridLayer;
class WalkableGrid;

/// How far beyond its own radius a start or goal may lie off walkable ground, in metres.
inline constexpr float snapDistance = 1.5F;

/// How an off-mesh link is crossed.
struct LinkTraits {
    /// The entity of a `link` component, or null for a link that is part of a mesh.
    Entity entity;
    Symbol tag;
    /// The duration of a crossing, or a negative number if a body crosses at its own speed.
    float seconds = -1;
    bool isDoor = false;

    [[nodiscard]] bool teleports() const { return tag.text() == "teleport"; }
};

/// The interface to pathfinding and walkable ground, which hides whether the ground is the level's or the host's own.
/// A point on the ground is where the agent's feet are, so for a flyer it is in the air. Jobs may call everything
/// except `update`, and a search that is unbudgeted or has area costs.
class NavProvider {
public:
    NavProvider() = default;
    NavProvider(const NavProvider&) = delete;
    NavProvider& operator=(const NavProvider&) = delete;
    virtual ~NavProvider() = default;

    /// Applies the changes that the level has just committed.
    virtual void update(std::span<const level::Aabb> changed) = 0;
    [[nodiscard]] virtual bool hasGround() const = 0;
    [[nodiscard]] virtual bool hasLinks() const { return false; }

    /// Returns the nearest point where an agent fits, if `point` is on walkable ground or just off it.
    virtual std::optional<Vec3> snap(Vec3 point, const AgentProfile& agent) = 0;
    /// Returns whether any path exists. This needs no search.
    virtual bool isReachable(Vec3 from, Vec3 to, const AgentProfile& agent) = 0;
    /// Returns whether an agent can walk the straight line between two points.
    virtual bool canWalkStraight(Vec3 from, Vec3 to, const AgentProfile& agent) = 0;
    /// Returns a search that can be suspended. It must not outlive this object.
    virtual std::unique_ptr<PathSearch> makeSearch() = 0;
    /// Returns an agent's layer of the grid that all paths stay within, or null if the level is not just one grid.
    virtual const GridLayer* isolatedGrid(const AgentProfile& /*agent*/) { return nullptr; }
    /// Returns the cells that agents of usual height walk on, if the level is just one flat grid with no thin walls.
    [[nodiscard]] virtual const WalkableGrid* flatGrid() { return nullptr; }
    /// Returns the link that a path takes from one of its corners to the next, if the agent can still use it.
    virtual std::optional<LinkTraits> linkBetween(Vec3 /*start*/, Vec3 /*end*/, const AgentProfile& /*agent*/) {
        return std::nullopt;
    }

    /// Returns where an agent on walkable ground ends up if it moves toward `to`. It slides along walls, stays on its
    /// storey and follows the ground's height. Every moving agent calls this or `projectToGround` on every step.
    virtual Vec3 moveAlongSurface(Vec3 from, Vec3 to, const AgentProfile& agent) = 0;
    /// Moves a walkable point up or down to the nearest ground.
    virtual Vec3 projectToGround(Vec3 point, const AgentProfile& agent) = 0;
    /// Returns a point that is uniformly distributed over the ground where an agent fits.
    virtual std::optional<Vec3> randomPoint(Random& random, const AgentProfile& agent) = 0;
    /// Returns the navmeshes where the narrowest agent can stand now. Grids add nothing.
    virtual std::vector<Triangle> walkableSurface() { return {}; }

    /// Returns a random point within `distance` of `centre` that can be reached from `from`.
    std::optional<Vec3> randomPointNear(Vec3 from, Vec3 centre, float distance, const AgentProfile& agent,
                                        Random& random);
    /// Searches in one call. If the search needs more work than `budget`, the goal is reported as unreachable.
    void findPath(const PathQuery& query, PathResult& path, std::int64_t budget = INT64_MAX);

private:
    std::unique_ptr<PathSearch> takeIdleSearch();

    /// A search holds about 100 kB, so `findPath` keeps only as many as have ever run at once.
    std::vector<std::unique_ptr<PathSearch>> idleSearches_;
    std::mutex idleMutex_;
};

} // namespace wits::nav
