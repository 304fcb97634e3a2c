// Tagged areas, such as mud, roads and fire, and what they cost an agent to cross.
#pragma once

#include "level/ground_set.hpp"
#include "model/component_pool.hpp"
#include "wits/preset.hpp"

#include <unordered_set>

namespace wits::level {

/// The cost multiplier of an area that an NPC fears. A path crosses such an area only if there is no other way.
inline constexpr float fearedCost = 50;

/// The cost multiplier of forbidden ground for an agent that already stands on it, so that it leaves by the shortest
/// way.
inline constexpr float trespassCost = 1'000;

/// How far above and below its box an area applies, in metres.
inline constexpr float areaVerticalReach = 1.8F;

/// A box or a disc on the ground. A preset's `move.costs` gives each tag a cost multiplier.
struct Area {
    Slot slot = noSlot;
    std::vector<Symbol> tags;
    Obb box;
    /// Whether the area is a disc, with the radius `box.half.x`.
    bool round = false;

    /// Returns the highest multiplier in `costs` for one of the area's tags, or nothing if `costs` names none of them.
    [[nodiscard]] std::optional<float> costIn(std::span<const AreaCost> costs) const;
    /// Returns whether `point` is inside the area after it is grown by `margin` metres. A negative margin shrinks it.
    [[nodiscard]] bool covers(Vec3 point, float margin) const;
    [[nodiscard]] Aabb bounds() const;
};

void serialize(Columns<Area>& columns);

/// The outline of an area, without its tags.
struct AreaShape {
    Obb box;
    bool round = false;
};

/// All the areas of a level, with a bounding volume hierarchy for finding those near a point.
class AreaMap {
public:
    /// `grounds` must outlive the map.
    AreaMap(System& owner, const GroundSet& grounds) : grounds_(grounds), areas_(owner, {"areas"}) {}

    [[nodiscard]] const SparseSet<Area>& all() const { return areas_; }
    /// Returns the areas for editing. Queries see the changes after the next `reindex`.
    SparseSet<Area>& edit() {
        edited_ = true;
        return areas_;
    }
    void reindex();
    /// Returns the areas that overlap `region` as seen from above, as of the last `reindex`.
    [[nodiscard]] std::vector<AreaShape> shapesIn(const Aabb& region) const;

    /// Returns whether `costs` gives any area in the level a multiplier other than 1.
    [[nodiscard]] bool affects(std::span<const AreaCost> costs) const;
    /// Returns the lowest multiplier that `costs` gives any ground in the level, which is at most 1.
    [[nodiscard]] float lowestCost(std::span<const AreaCost> costs) const;
    /// Returns `goal`, moved to just outside any round area there that `costs` fears.
    [[nodiscard]] Vec3 outsideFearedAreas(Vec3 goal, float radius, std::span<const AreaCost> costs) const;
    /// Returns whether every agent of up to `radius` finds one cost throughout a square, which extends `halfSide`
    /// metres from `centre`. It may return false for a square that only passes close to an area's edge.
    [[nodiscard]] bool isUniform(Vec3 centre, float halfSide, float radius) const;

private:
    friend class CostSampler;

    /// Calls `visit(area, row)` for each area whose bounds are within `reach` metres of `point` along X and Z.
    template <class Visit>
    void forEachNear(Vec3 point, float reach, Visit visit) const;
    [[nodiscard]] bool covers(const Area& area, Vec3 point, float margin) const;
    [[nodiscard]] bool hasTag(Symbol tag) const { return tags_.contains(tag.text()) || grounds_.hasTag(tag); }

    const GroundSet& grounds_;
    bool edited_ = false;
    ComponentPool<Area> areas_;
    /// The bounds of each row of `areas_` at the last `reindex`, flattened to height 0.
    std::vector<Aabb> bounds_;
    std::vector<AreaShape> shapes_;
    Bvh hierarchy_;
    std::unordered_set<std::string_view> tags_;
};

/// Looks up cost multipliers for one agent, and counts the work that this takes.
class CostSampler {
public:
    /// An agent that flies at `altitude` metres passes over the areas that are lower than that.
    CostSampler(const AreaMap& areas, float radius, std::span<const AreaCost> costs, float altitude = 0)
        : areas_(areas), radius_(radius), altitude_(altitude), costs_(costs) {}

    /// Returns the highest multiplier of the areas under the agent at `point`: 1 on plain ground, and infinity where
    /// the agent may not go.
    float at(Vec3 point) { return highestWithin(point, 0); }
    /// Returns whether the multiplier is at most `limit` along a line, to within `precision` metres.
    bool isAtMost(float limit, Vec3 from, Vec3 to, float precision);

    /// Returns the work since the last call, in the units of `routeBudget`.
    std::int64_t takeWork() { return std::exchange(work_, 0); }

private:
    /// Returns an upper bound of the multiplier within `spread` metres of `point`.
    float highestWithin(Vec3 point, float spread);

    const AreaMap& areas_;
    float radius_;
    float altitude_;
    std::span<const AreaCost> costs_;
    std::int64_t work_ = 0;
};

} // namespace wits::level
