#pragma once

#include "level/area_map.hpp"
#include "level/box_grid.hpp"
#include "level/bvh.hpp"
#include "level/ground_set.hpp"
#include "model/sim_context.hpp"

#include <memory>

namespace wits::level {

/// A bit set of `Passage` values, which are the collision channels.
using Passages = std::uint8_t;

/// Returns the set that holds only `passage`.
constexpr Passages passageBit(Passage passage) {
    return static_cast<Passages>(1U << static_cast<unsigned>(passage));
}

/// A box that blocks some collision channels, such as a crate or a door.
struct Obstacle {
    Slot slot = noSlot;
    Obb box;
    Passages blocks = 0;
    bool isDoor = false;
    /// An open door blocks nothing.
    bool open = false;

    [[nodiscard]] bool blocksPassage(Passage passage) const { return !open && (blocks & passageBit(passage)) != 0; }
};

void serialize(Columns<Obstacle>& columns);

/// How characters work a door. Only a door that opens for someone, or has been locked, has these.
struct DoorRules {
    Slot slot = noSlot;
    std::vector<Symbol> opensFor;
    Duration openTime;
    bool closeBehind = false;
    bool locked = false;
};

void serialize(Columns<DoorRules>& columns);

/// Returns the horizontal unit vector that leads through a door, along the thinner of its sides.
inline Vec3 passageAxisOf(const Obb& door) {
    return normalized(flat(door.half.x < door.half.z ? door.axes[0] : door.axes[2]));
}

/// A `link` component, or the way through a closed door that opens for someone, in world space.
struct Link {
    Slot slot = noSlot;
    Vec3 from;
    Vec3 to;
    bool twoWay = false;
    Symbol tag;
    /// The duration of a crossing, or a negative number if a body crosses at its own speed.
    float seconds = -1;
    float maxRadius = 1'000;
    /// Such a link is never crossed. A body opens the door from its start, which removes it.
    bool isDoor = false;
};
void serialize(Columns<Link>& columns);

/// A box that has been moved lately, on a level with a navmesh.
struct BoxMotion {
    Slot slot = noSlot;
    Duration movedAt;
    /// In how many steps the box has been moved since it last rested, up to the number that makes it a moving box.
    std::uint8_t moves = 0;

    static constexpr std::uint8_t movesWhenMoving = 3;
    /// Returns whether bodies steer around the box, in which case it does not cut the navmesh.
    [[nodiscard]] bool isMoving() const { return moves >= movesWhenMoving; }
};
void serialize(Columns<BoxMotion>& columns);

/// The level's collision world: the ground, and the obstacles, areas and links that are placed on it.
class Level final : public System {
public:
    Level(SimContext& sim, const std::shared_ptr<const LevelGeometry>& staticGeometry);

    /// Returns the geometry of the scene's own ground, without its chunks.
    [[nodiscard]] const LevelGeometry& geometry() const { return grounds_.scene().geometry; }
    [[nodiscard]] const std::shared_ptr<const LevelGeometry>& sharedGeometry() const { return grounds_.scene().source; }
    [[nodiscard]] const GroundSet& grounds() const { return grounds_; }
    /// Navigation reads the ground directly, so `applyChanges` must follow a change before any other query.
    GroundSet& editGrounds() { return grounds_; }
    [[nodiscard]] const SparseSet<Link>& links() const { return links_; }
    /// Returns the links of the meshes and of the `link` components, in world space.
    [[nodiscard]] std::vector<MeshLink> allLinks() const;
    [[nodiscard]] const SparseSet<BoxMotion>& boxMotions() const { return boxMotions_; }
    [[nodiscard]] const SparseSet<Obstacle>& obstacles() const { return obstacles_; }
    [[nodiscard]] const SparseSet<DoorRules>& doorRules() const { return doorRules_; }
    [[nodiscard]] const SparseSet<Area>& areas() const { return areas_.all(); }
    [[nodiscard]] const AreaMap& areaMap() const { return areas_; }

    // Queries see these changes after the next `applyChanges`.

    void place(const Obstacle& obstacle);
    void place(const Area& area);
    bool removeArea(Slot slot);
    bool remove(Slot slot);
    /// Moves an entity's obstacle and area by `offset`, and rotates them by `turn` radians of yaw.
    void move(Slot slot, Vec3 offset, float turn);

    /// Updates the hierarchies. Returns the regions in which navigation may have changed, which stay valid until the
    /// next call.
    std::span<const Aabb> applyChanges();
    /// Of those regions, these are the ones where an obstacle, area, link or cell has changed.
    [[nodiscard]] std::span<const Aabb> changedFixtures() const {
        return std::span(appliedRegions_).first(fixtureRegions_);
    }
    /// The others are the bounds of chunks that have been added or removed.
    [[nodiscard]] std::span<const Aabb> changedChunks() const {
        return std::span(appliedRegions_).subspan(fixtureRegions_);
    }

    /// Calls `visit(box)` for each box that may overlap `region` and that paths must avoid, as of the last
    /// `applyChanges`. Navigation builds its data lazily, so it must not see later changes.
    template <class Visit>
    void blockersIn(const Aabb& region, Visit visit) const {
        hierarchy_.within(region, [&](std::uint32_t item) {
            const Indexed& indexed = indexed_[item];
            if (indexed.blocksPaths && indexed.box.bounds().overlaps(region)) visit(indexed.box);
        });
    }

    /// Returns whether nothing blocks `passage` on the segment. A host's ray callback replaces the built-in test.
    [[nodiscard]] bool isClear(Vec3 from, Vec3 to, Passage passage, Slot ignored = noSlot) const {
        if (hostCastsRays()) return !hostBridge_.blocked({from, to, passage});
        return grounds_.isClear(from, to) && isClearOfObstacles(from, to, passage, ignored);
    }
    /// Returns false if only the walls of a flat grid can block a ray, so that a ray's height makes no difference.
    [[nodiscard]] bool heightMatters() const {
        return grounds_.hasMesh() || grounds_.hasTerrain() || !obstacles_.empty() || hostCastsRays();
    }
    [[nodiscard]] bool hostCastsRays() const { return hostBridge_.has(HostBridge::Callback::rays); }
    [[nodiscard]] bool isClearOfObstacles(Vec3 from, Vec3 to, Passage passage, Slot ignored = noSlot) const;

    /// Returns whether a floor of a mesh lies between two bodies that stand at these points.
    [[nodiscard]] bool isOnOtherStorey(Vec3 feet, Vec3 otherFeet) const {
        constexpr float minStoreyHeight = 2;
        return grounds_.hasMesh() && std::abs(feet.y - otherFeet.y) > minStoreyHeight &&
               !grounds_.isClear(raised(feet, 1), raised(otherFeet, 1));
    }
    /// Returns whether the middle of a body that stands at `feet` is inside a wall cell, or inside an obstacle that
    /// blocks walking.
    [[nodiscard]] bool encloses(Vec3 feet, float height) const;

    /// Calls `visit(obstacle)` for each obstacle whose bounds overlap `bounds`.
    template <class Visit>
    void obstaclesIn(const Aabb& bounds, Visit visit) const {
        hierarchy_.within(bounds, [&](std::uint32_t item) {
            if (item < obstacles_.size() && obstacles_.row(item).box.bounds().overlaps(bounds))
                visit(obstacles_.row(item));
        });
    }

    /// Returns whether a body's paths may lead through a closed door. Jobs may call it.
    std::function<bool(Slot body, Entity door)> expectsToOpen;

    void run(Phase phase) override;
    void apply(CommandCall& call) override;
    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;
    void rebuild(EntitySpec& spec) override;
    void beforeRowsRemoved(Slot slot) override { invalidate(slot); }
    void serialize(Archive& archive, SerializeScope scope) override;

private:
    /// A row of `obstacles_` as of the last `applyChanges`.
    struct Indexed {
        Obb box;
        bool blocksPaths = false;
        /// The bounds in the hierarchy. Those of a moving box are enlarged, so that it seldom forces a rebuild.
        Aabb bounds;
    };

    [[nodiscard]] bool isMoving(Slot slot) const { return boxMotions_.has(slot) && boxMotions_.find(slot)->isMoving(); }
    [[nodiscard]] bool blocksPaths(const Obstacle& obstacle) const {
        return obstacle.blocksPassage(Passage::walk) && !isMoving(obstacle.slot);
    }
    /// Marks the regions under the entity's obstacle, area and link as changed for navigation.
    void markRegionsDirty(Slot slot);
    /// Like `markRegionsDirty`, and also schedules a rebuild of the hierarchies that hold the entity.
    void invalidate(Slot slot);
    /// Counts a move of a box toward its becoming a moving one.
    void noteMove(Slot slot, Vec3 offset);
    void updateHierarchy();
    Rejection setDoor(const SetDoor& command, const CommandCall& call);
    /// Adds, moves or removes the link through an entity's door, to match that door.
    void updateDoorLink(Slot slot);

    SimContext& sim_;
    HostBridge& hostBridge_;
    GroundSet grounds_;
    ComponentPool<Obstacle> obstacles_{*this, {"obstacles"}};
    AreaMap areas_;
    ComponentPool<Link> links_{*this, {"links"}};
    ComponentPool<DoorRules> doorRules_{*this, {"doorRules"}};
    ComponentPool<BoxMotion> boxMotions_{*this, {"boxMotions"}};

    std::vector<Indexed> indexed_;
    Bvh hierarchy_;
    /// It has the same boxes as `hierarchy_`, and answers most rays sooner.
    BoxGrid grid_;
    /// The obstacles that have been changed in place since the last `applyChanges`.
    std::vector<Slot> changedObstacles_;
    /// Whether obstacles have been added or removed.
    bool hierarchyDirty_ = false;
    std::vector<Aabb> dirtyRegions_;
    /// The regions that the last `applyChanges` returned.
    std::vector<Aabb> appliedRegions_;
    std::size_t fixtureRegions_ = 0;
};

} // namespace wits::level
