#pragma once

#include "level/area_map.hpp"
#include "level/bvh.hpp"
#include "level/level_geometry.hpp"
#include "model/sim_context.hpp"

#include <memory>

namespace wits::level {

/// A set of the things that an obstacle stops.
using Passages = std::uint8_t;

constexpr Passages only(Passage passage) {
    return static_cast<Passages>(1U << static_cast<unsigned>(passage));
}

struct Obstacle {
    Slot slot = noSlot;
    Obb box;
    Passages blocks = 0;
    bool isDoor = false;
    /// An open door stops nothing.
    bool open = false;

    [[nodiscard]] bool stops(Passage passage) const { return !open && (blocks & only(passage)) != 0; }
};

void serialize(Columns<Obstacle>& columns);

/// What blocks: the ground, and the obstacles that stand on it.
class Level final : public System {
public:
    Level(SimContext& sim, std::shared_ptr<const LevelGeometry> ground);

    [[nodiscard]] const LevelGeometry& geometry() const { return *geometry_; }
    [[nodiscard]] const std::shared_ptr<const LevelGeometry>& sharedGeometry() const { return geometry_; }
    [[nodiscard]] const SparseSet<Obstacle>& obstacles() const { return obstacles_; }
    [[nodiscard]] const SparseSet<Area>& areas() const { return areas_.all(); }
    [[nodiscard]] const AreaMap& areaMap() const { return areas_; }

    // Changes take effect at the next `settle`.

    void place(const Obstacle& obstacle);
    void place(const Area& area);
    bool removeArea(Slot slot);
    bool remove(Slot slot);
    /// Carries an entity's obstacle and area along with it.
    void move(Slot slot, Vec3 offset, float turn);

    /// Brings rays and walkable cells up to date, and answers with where walking may have changed. That list lasts
    /// until the next call.
    std::span<const Aabb> applyChanges();

    /// The ground's open cells, less those under obstacles.
    [[nodiscard]] const BitGrid& walkable() const { return walkable_; }

    /// Whether `passage` can go straight from one point to the other.
    [[nodiscard]] bool isClear(Vec3 from, Vec3 to, Passage passage, Slot ignored = noSlot) const {
        if (hostBridge_.has(HostBridge::Callback::rays)) return !hostBridge_.blocked({from, to, passage});
        return geometry_->isClear(from, to) && isClearOfObstacles(from, to, passage, ignored);
    }
    /// False where nothing but the walls of a flat grid can stop a line, so that any line above another fares the same.
    [[nodiscard]] bool heightMatters() const {
        return geometry_->mesh() != nullptr || geometry_->heightfield() != nullptr || !obstacles_.empty() ||
               hostBridge_.has(HostBridge::Callback::rays);
    }
    [[nodiscard]] bool isClearOfObstacles(Vec3 from, Vec3 to, Passage passage, Slot ignored = noSlot) const;

    /// Calls `visit(obstacle)` for each whose extent overlaps `extent`.
    template <class Visit>
    void obstaclesIn(const Aabb& extent, Visit visit) const {
        hierarchy_.within(extent, [&](std::uint32_t item) {
            if (item < obstacles_.size() && obstacles_.row(item).box.bounds().overlaps(extent))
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
    void touch(Slot slot);
    /// Like `touch`, and also has the hierarchies that hold the entity rebuilt.
    void invalidate(Slot slot);
    void redraw(const Aabb& extent);

    std::shared_ptr<const LevelGeometry> geometry_;
    HostBridge& hostBridge_;
    ComponentPool<Obstacle> obstacles_{*this, {"obstacles"}};
    AreaMap areas_;
    Bvh hierarchy_;
    BitGrid walkable_;
    bool moved_ = false;
    std::vector<Aabb> touched_;
    std::vector<Aabb> settled_;
};

} // namespace wits::level
