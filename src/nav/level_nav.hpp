#pragma once

#include "core/fixed_vector.hpp"
#include "level/spatial_grid.hpp"
#include "nav/joint.hpp"

#include <map>

namespace wits::nav {

/// Navigation on the whole of a level. Each piece of ground has its own data, so adding or removing a chunk leaves the
/// others as they are. Joints connect the pieces, and the ends of links. A level of one piece with no links passes
/// every query straight on.
class LevelNav final : public NavProvider {
public:
    struct Piece {
        std::unique_ptr<GroundNav> nav;
        /// Each joint that touches the piece, with the piece's side of it. Their order does not depend on history.
        std::vector<std::pair<Joint*, std::size_t>> exits{};

        [[nodiscard]] Entity id() const { return nav->ground->chunk; }
        /// Returns a distance that the gate of a link on this piece is never beyond, from the link's own end.
        [[nodiscard]] float linkReach(const AgentProfile& agent) const {
            return 2 * (nav->classOf(agent).radius + std::max(snapDistance, nav->ground->geometry.layout().cellSize));
        }
    };

    /// A walkable point, and its piece.
    struct Location {
        Piece* piece;
        Vec3 point;
    };

    /// The arguments must outlive this object.
    LevelNav(const level::Level& level, const Entities& entities);

    void update(std::span<const level::Aabb> changed) override;
    [[nodiscard]] bool hasGround() const override { return !pieces_.empty(); }
    [[nodiscard]] bool hasLinks() const override { return hasLinks_; }

    std::optional<Vec3> snap(Vec3 point, const AgentProfile& agent) override;
    bool isReachable(Vec3 from, Vec3 to, const AgentProfile& agent) override;
    bool canWalkStraight(Vec3 from, Vec3 to, const AgentProfile& agent) override {
        return only_ != nullptr ? only_->canWalkStraight(from, to, agent) : canWalkAcrossSeams(from, to, agent);
    }
    std::unique_ptr<PathSearch> makeSearch() override;
    const GridLayer* isolatedGrid(const AgentProfile& agent) override;
    const WalkableGrid* flatGrid() override;
    std::optional<LinkTraits> linkBetween(Vec3 start, Vec3 end, const AgentProfile& agent) override;
    Vec3 moveAlongSurface(Vec3 from, Vec3 to, const AgentProfile& agent) override {
        return only_ != nullptr ? only_->moveAlongSurface(from, to, agent) : moveAcrossSeams(from, to, agent);
    }
    Vec3 projectToGround(Vec3 point, const AgentProfile& agent) override {
        return only_ != nullptr ? only_->projectToGround(point, agent) : projectToNearestPiece(point, agent);
    }
    std::optional<Vec3> randomPoint(Random& random, const AgentProfile& agent) override;
    std::vector<Triangle> walkableSurface() override;

    [[nodiscard]] const level::Level& level() const { return level_; }
    /// Returns the pieces in order of `Piece::id`. They stay valid until the next `update`.
    [[nodiscard]] std::span<Piece> pieces() { return pieces_; }
    /// Returns the piece of a chunk, or that of the scene for a null entity. Returns null if there is none.
    [[nodiscard]] Piece* findPiece(Entity id);
    /// Returns a counter that increases whenever a piece is added or removed.
    [[nodiscard]] std::uint64_t piecesVersion() const { return piecesVersion_; }
    /// Returns the ground that all paths stay within, or null if there are several pieces or any links.
    [[nodiscard]] GroundNav* isolatedGround() const { return joints_.empty() ? only_ : nullptr; }
    [[nodiscard]] std::span<Joint* const> links() const { return links_; }

    /// Returns the nearest point where an agent fits on any piece. A point in a gate is moved out of it.
    std::optional<Location> locate(Vec3 point, const AgentProfile& agent);
    /// Returns whether a path leads from one location to another, on the navmeshes as far as they are baked.
    bool connects(const Location& from, const Location& to, const AgentProfile& agent);
    /// Returns whether an agent waits for a bake, so that a goal that is unreachable now may not stay so.
    [[nodiscard]] bool isBaking(const AgentProfile& agent) const;
    /// Brings a piece's bake up to `progress`, and returns whether it has finished.
    static bool advanceBake(Piece& piece, const BakeProgress& progress, JobScheduler& jobs);

private:
    /// The ids of a joint's two pieces, and of its link.
    using JointKey = std::array<Entity, 3>;
    /// Indices into `pieces_`, in order.
    using PieceList = FixedVector<std::uint32_t, 16>;

    // The structure: level_nav.cpp

    /// Matches the pieces to the level's ground. Returns the ids of those that it added.
    std::vector<Entity> syncPieces();
    void findReplacedGround();
    bool syncLinks();
    void indexJoints();

    // The queries: level_nav_queries.cpp

    /// Returns the pieces that an agent near a segment may stand on or snap to.
    [[nodiscard]] PieceList piecesNear(Vec3 from, Vec3 to, const AgentProfile& agent) const;
    /// Calls `visit(gate)` for each gate of the seams between `near` that the segment may touch.
    void forEachGate(const PieceList& near, Vec3 from, Vec3 to, const AgentProfile& agent,
                     FunctionRef<void(const Gate&)> visit);
    std::optional<Location> locateAmong(const PieceList& near, Vec3 point, const AgentProfile& agent);
    bool canWalkWithinPiece(const PieceList& near, Vec3 from, Vec3 to, const AgentProfile& agent);
    bool canWalkAcrossSeams(Vec3 from, Vec3 to, const AgentProfile& agent);
    Vec3 moveAcrossSeams(Vec3 from, Vec3 to, const AgentProfile& agent);
    Vec3 projectToNearestPiece(Vec3 point, const AgentProfile& agent);

    const level::Level& level_;
    const Entities& entities_;
    std::vector<Piece> pieces_;
    std::map<JointKey, Joint> joints_;
    std::uint64_t piecesVersion_ = 0;

    // Derived from the pieces and joints.
    /// The ground of the only piece, or null.
    GroundNav* only_ = nullptr;
    level::Bvh hierarchy_;
    std::vector<level::Aabb> outlines_;
    std::vector<Joint*> links_;
    bool hasLinks_ = false;
    /// Both ends of each of `links_`, with its index.
    level::SpatialGrid linkEnds_;

    /// Scratch space of `connects`.
    PerJob<std::vector<std::pair<Piece*, GroundNav::Region>>> reached_;
};

} // namespace wits::nav
