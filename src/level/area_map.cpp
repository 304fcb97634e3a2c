#include "level/area_map.hpp"

namespace wits::level {
namespace {

/// Growing a rotated box by one metre moves its corners by less than this.
constexpr float cornerGrowth = 1.5F;

} // namespace

std::optional<float> Area::costIn(std::span<const AreaCost> costs) const {
    std::optional<float> highest;
    for (const AreaCost& cost : costs) {
        if (std::ranges::count(tags, cost.tag) > 0) highest = std::max(highest.value_or(0), cost.multiplier);
    }
    return highest;
}

bool Area::covers(Vec3 point, float margin) const {
    const Vec3 apart = point - box.centre;
    if (std::abs(apart.y) > box.half.y + areaVerticalReach) return false;
    if (round) return lengthSquared(flat(apart)) < squared(std::max(0.F, box.half.x + margin));
    return std::abs(dot(flat(apart), box.axes[0])) < box.half.x + margin &&
           std::abs(dot(flat(apart), box.axes[2])) < box.half.z + margin;
}

Aabb Area::bounds() const {
    Aabb bounds = box.bounds();
    if (round) bounds.include(Aabb{box.centre, box.centre}.grown({box.half.x, 0, box.half.x}));
    return bounds;
}

void AreaMap::reindex() {
    if (!std::exchange(edited_, false)) return;
    bounds_.clear();
    shapes_.clear();
    tags_.clear();
    for (const Area& area : areas_) {
        const Aabb bounds = area.bounds();
        bounds_.push_back(bounds.flattened());
        shapes_.push_back({area.box, area.round});
        for (const Symbol tag : area.tags) tags_.insert(tag.text());
    }
    hierarchy_.build(bounds_);
}

std::vector<AreaShape> AreaMap::shapesIn(const Aabb& region) const {
    std::vector<AreaShape> shapes;
    hierarchy_.within(region.flattened(), [&](std::uint32_t row) {
        if (bounds_[row].overlaps(region.flattened())) shapes.push_back(shapes_[row]);
    });
    return shapes;
}

template <class Visit>
void AreaMap::forEachNear(Vec3 point, float reach, Visit visit) const {
    const Aabb near = Aabb{flat(point), flat(point)}.grown({reach, 0, reach});
    hierarchy_.within(near, [&](std::uint32_t row) {
        if (row < areas_.size() && bounds_[row].overlaps(near)) visit(areas_.row(row), row);
    });
}

bool AreaMap::covers(const Area& area, Vec3 point, float margin) const {
    // On terrain an area applies at every height, since terrain has only one storey.
    return area.covers(grounds_.hasTerrain() ? raised(flat(point), area.box.centre.y) : point, margin);
}

bool AreaMap::affects(std::span<const AreaCost> costs) const {
    return std::ranges::any_of(costs, [&](const AreaCost& cost) { return cost.multiplier != 1 && hasTag(cost.tag); });
}

float AreaMap::lowestCost(std::span<const AreaCost> costs) const {
    float lowest = 1;
    for (const AreaCost& cost : costs) {
        if (hasTag(cost.tag)) lowest = std::min(lowest, cost.multiplier);
    }
    return lowest;
}

Vec3 AreaMap::outsideFearedAreas(Vec3 goal, float radius, std::span<const AreaCost> costs) const {
    const float clearance = radius + 1;
    // Each area moves the goal at most once, in the order of the rows, so overlapping areas cannot cause a loop.
    for (std::uint32_t firstRow = 0;;) {
        std::uint32_t feared = UINT32_MAX;
        forEachNear(goal, radius, [&](const Area& area, std::uint32_t row) {
            const float cost = area.round && row >= firstRow ? area.costIn(costs).value_or(1) : 1;
            if (cost >= fearedCost && !std::isinf(cost) && covers(area, goal, radius)) feared = std::min(feared, row);
        });
        if (feared == UINT32_MAX) return goal;
        const Obb& disc = areas_.row(feared).box;
        const Vec3 outward = flat(goal - disc.centre);
        goal += (outward == Vec3{} ? Vec3{0, 0, 1} : normalized(outward)) * (disc.half.x + clearance - length(outward));
        firstRow = feared + 1;
    }
}

bool AreaMap::isUniform(Vec3 centre, float halfSide, float radius) const {
    const float toCorner = halfSide * std::numbers::sqrt2_v<float>;
    bool uniform = true;
    forEachNear(centre, halfSide + cornerGrowth * radius, [&](const Area& area, std::uint32_t /*row*/) {
        uniform = uniform && covers(area, centre, toCorner + radius) == covers(area, centre, -toCorner);
    });
    return uniform;
}

void serialize(Columns<Area>& columns) {
    columns.add("tags", &Area::tags);
    columns.add("box", &Area::box);
    columns.add("round", &Area::round);
}

float CostSampler::highestWithin(Vec3 point, float spread) {
    float highest = 0;
    bool coveredWhole = false;
    work_ += 2;
    areas_.forEachNear(point, spread + cornerGrowth * radius_, [&](const Area& area, std::uint32_t /*row*/) {
        ++work_;
        const std::optional<float> cost = area.costIn(costs_);
        if (!cost || altitude_ > area.box.half.y) return;
        // An agent keeps its whole body out of costly ground, but gains from a road only once its centre is on it.
        const float margin = *cost > 1 ? radius_ : 0;
        if (areas_.covers(area, point, margin + spread)) highest = std::max(highest, *cost);
        coveredWhole = coveredWhole || areas_.covers(area, point, margin - spread);
    });
    if (altitude_ == 0) {
        areas_.grounds_.forEachTagNear(point, spread + radius_, [&](Symbol tag, float distance) {
            ++work_;
            const auto cost = std::ranges::find(costs_, tag, &AreaCost::tag);
            if (cost == costs_.end()) return;
            const float margin = cost->multiplier > 1 ? radius_ : 0;
            if (distance <= margin + spread) highest = std::max(highest, cost->multiplier);
            coveredWhole = coveredWhole || distance <= margin - spread;
        });
    }
    return coveredWhole ? highest : std::max(highest, 1.F);
}

bool CostSampler::isAtMost(float limit, Vec3 from, Vec3 to, float precision) {
    // A longer line is halved before any look-up, so that no look-up visits many areas.
    const float longestLookUp = 32 * precision;
    const Vec3 middle = lerp(from, to, 0.5F);
    const float distance = groundDistance(from, to);
    if (distance <= precision) return at(middle) <= limit;
    if (distance <= longestLookUp) {
        if (highestWithin(middle, distance / 2) <= limit) return true;
        if (at(middle) > limit) return false;
    }
    return isAtMost(limit, from, middle, precision) && isAtMost(limit, middle, to, precision);
}

} // namespace wits::level
