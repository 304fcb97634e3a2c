#pragma once

#include "level/area_map.hpp"
#include "level/bvh.hpp"
#include "level/level_geometry.hpp"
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

/// The level's collision world: the static geometry, and the obstacles and areas that are placed on it.
class Level final : public System {
public:
    Level(SimContext& sim, std::shared_ptr<const LevelGeometry> staticGeometry);

    [[nodiscard]] const LevelGeometry& geometry() const { return *geometry_; }
    [[nodiscard]] const std::shared_ptr<const LevelGeometry>& sharedGeometry() const { return geometry_; }
    [[nodiscard]] const SparseSet<Obstacle>& obstacles() const { return obstacles_; }
    [[nodiscard]] const SparseSet<Area>& areas() const { return areas_.all(); }
    [[nodiscard]] const AreaMap& areaMap() const { return areas_; }

    // Queries see these changes after the next `applyChanges`.

    void place(const Obstacle& obstacle);
    void place(const Area& area);
    bool removeArea(Slot slot);
    bool remove(Slot slot);
    /// Moves an entity's obstacle and area by `offset`, and rotates them by `turn` radians of yaw.
    void move(Slot slot, Vec3 offset, float turn);

    /// Updates the hierarchies and the walkable cells. Returns the regions in which navigation may have changed, which
    /// stay valid until the next call.
    std::span<const Aabb> applyChanges();

    /// Returns the open cells of the geometry, without those that obstacles block.
    [[nodiscard]] const BitGrid& walkable() const { return walkable_; }

    /// Returns whether nothing blocks `passage` on the segment. A host's ray callback replaces the built-in test.
    [[nodiscard]] bool isClear(Vec3 from, Vec3 to, Passage passage, Slot ignored = noSlot) const {
        if (hostCastsRays()) return !hostBridge_.blocked({from, to, passage});
        return geometry_->isClear(from, to) && isClearOfObstacles(from, to, passage, ignored);
    }
    /// Returns false if only the walls of a flat grid can block a ray, so that a ray's height makes no difference.
    [[nodiscard]] bool heightMatters() const {
        return geometry_->mesh() != nullptr || geometry_->heightfield() != nullptr || !obstacles_.empty() ||
               hostCastsRays();
    }
    [[nodiscard]] bool hostCastsRays() const { return hostBridge_.has(HostBridge::Callback::rays); }
    [[nodiscard]] bool isClearOfObstacles(Vec3 from, Vec3 to, Passage passage, Slot ignored = noSlot) const;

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

    void apply(CommandCall& call) override;
    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;
    void rebuild(EntitySpec& spec) override;
    void beforeRowsRemoved(Slot slot) override { invalidate(slot); }
    void serialize(Archive& archive, SerializeScope scope) override;

private:
    /// Marks the regions under the entity's obstacle and area as changed for navigation.
    void markRegionsDirty(Slot slot);
    /// Like `markRegionsDirty`, and also schedules a rebuild of the hierarchies that hold the entity.
    void invalidate(Slot slot);
    /// Recomputes the walkable cells under `bounds`.
    void updateWalkable(const Aabb& bounds);

    std::shared_ptr<const LevelGeometry> geometry_;
    HostBridge& hostBridge_;
    ComponentPool<Obstacle> obstacles_{*this, {"obstacles"}};
    AreaMap areas_;
    Bvh hierarchy_;
    BitGrid walkable_;
    bool hierarchyDirty_ = false;
    std::vector<Aabb> dirtyRegions_;
    /// The regions that the last `applyChanges` returned.
    std::vector<Aabb> appliedRegions_;
};

} // namespace wits::level
