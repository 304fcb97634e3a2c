#pragma once

#include "core/function_ref.hpp"
#include "nav/nav_provider.hpp"

namespace wits::nav {

class GroundNav;

/// A search within one piece of ground. One object serves every piece of the kind that made it.
class GroundSearch : public PathSearch {
public:
    /// Call it before `advance` and `serialize`.
    virtual void use(GroundNav& nav) = 0;
};

/// A side of the area in which an agent's centre can be. `outward` is a horizontal unit vector.
struct BoundaryEdge {
    Vec3 from;
    Vec3 to;
    Vec3 outward;
};

/// Returns whether the end of a link is a path's corner, whose height has been adjusted to the floor.
inline bool isSameCorner(Vec3 a, Vec3 b) {
    return lengthSquared(flat(a - b)) < squared(0.05F) && std::abs(a.y - b.y) < 1;
}

/// The number of steps that the bake of one tile is spread over.
inline constexpr int bakeStages = 5;

/// The state of a navmesh that is baked over several steps.
struct BakeProgress {
    /// The size that it is baked for, from `GroundNav::classOf`.
    AgentProfile size;
    /// The tiles are baked in order of their distance from this point.
    Vec3 focus;
    /// How many tiles have been started, and how many finished. Neither ever decreases. A fraction counts as a tile.
    float tiles = 0;
    float finishedTiles = 0;
};

/// Navigation on one piece of ground: a grid or a mesh. `LevelNav` joins the pieces. The functions that `NavProvider`
/// has too mean the same here.
class GroundNav {
public:
    /// Numbers a connected part of the ground, until the next `update`.
    using Region = std::uint32_t;
    enum class Kind : std::uint8_t { grid = 0, mesh = 1 };

    GroundNav(Kind groundKind, const level::Level& owner, std::shared_ptr<const level::Ground> piece)
        : kind(groundKind), level(owner), ground(std::move(piece)) {}
    GroundNav(const GroundNav&) = delete;
    GroundNav& operator=(const GroundNav&) = delete;
    virtual ~GroundNav() = default;

    /// Returns whether anything may have changed.
    virtual bool update(std::span<const level::Aabb> changed) = 0;
    /// Returns the largest agent that has the same navigation data as `agent`.
    [[nodiscard]] virtual AgentProfile classOf(const AgentProfile& agent) const = 0;

    virtual std::optional<Vec3> snap(Vec3 point, const AgentProfile& agent) = 0;
    virtual bool canWalkStraight(Vec3 from, Vec3 to, const AgentProfile& agent) = 0;
    virtual Vec3 moveAlongSurface(Vec3 from, Vec3 to, const AgentProfile& agent) = 0;
    virtual Vec3 projectToGround(Vec3 point, const AgentProfile& agent) = 0;
    virtual std::optional<Vec3> randomPoint(Random& random, const AgentProfile& agent) = 0;
    virtual std::vector<Triangle> walkableSurface() { return {}; }
    virtual std::unique_ptr<GroundSearch> makeSearch() = 0;
    /// Returns the tag of the mesh's own link between two points, if it has one.
    virtual std::optional<Symbol> linkTagBetween(Vec3 /*start*/, Vec3 /*end*/, const AgentProfile& /*agent*/) {
        return std::nullopt;
    }

    /// Returns the region of the point that `snap` returns.
    virtual std::optional<Region> regionAt(Vec3 point, const AgentProfile& agent) = 0;
    /// Returns whether a path within this ground leads from one region to another.
    virtual bool leadsTo(Region from, Region to, const AgentProfile& /*agent*/) { return from == to; }

    // For joining pieces.

    /// Returns the ground's point under or over `point`, if the agent can stand exactly there.
    virtual std::optional<Vec3> standAt(Vec3 point, const AgentProfile& agent) = 0;
    /// Visits the edges within `region`, as seen from above, that may face other ground.
    virtual void forEachBoundaryEdge(const level::Aabb& region, const AgentProfile& agent,
                                     FunctionRef<void(const BoundaryEdge&)> visit) = 0;
    /// Returns the furthest that a boundary edge lies from where the floor ends, in metres.
    virtual float edgeInset(const AgentProfile& agent) = 0;

    // For baking over several steps. A grid needs no bake.

    /// Returns whether the data for an agent must be baked, as opposed to loaded.
    [[nodiscard]] virtual bool needsBake(const AgentProfile& /*agent*/) const { return false; }
    /// Builds the data for an agent now, so that no query has to.
    virtual void prepare(const AgentProfile& /*agent*/) {}
    /// Starts a bake, or brings it up to `progress`.
    enum class BakeResult : std::uint8_t { unchanged, tilesAdded, finished };
    virtual BakeResult advanceBake(const BakeProgress& /*progress*/, JobScheduler& /*jobs*/) {
        return BakeResult::finished;
    }

    /// Calls `visit(box)` for each box in `region` that paths on this ground must avoid.
    template <class Visit>
    void forEachBlocker(const level::Aabb& region, Visit visit) const {
        level.blockersIn(region, visit);
        for (const level::Aabb& box : replaced) {
            if (box.overlaps(region)) visit(level::Obb{box.centre(), box.size() / 2});
        }
    }

    const Kind kind;
    const level::Level& level;
    const std::shared_ptr<const level::Ground> ground;
    /// The parts of the scene's ground that chunks stand on, which count as obstacles.
    std::vector<level::Aabb> replaced;
};

} // namespace wits::nav
