#include "level/level.hpp"

namespace wits::level {
namespace {

/// An obstacle blocks walking if it reaches into this band above the ground, in metres. A floor slab or a lintel does
/// not.
constexpr float stepHeight = 0.2F;
constexpr float headHeight = 1.8F;

} // namespace

Level::Level(SimContext& sim, std::shared_ptr<const LevelGeometry> staticGeometry)
    : System(sim, Subsystem::level), geometry_(std::move(staticGeometry)), hostBridge_(sim.hostBridge),
      areas_(*this, *geometry_), walkable_(geometry_->openCells()) {}

void Level::invalidate(Slot slot) {
    markRegionsDirty(slot);
    hierarchyDirty_ |= obstacles_.has(slot);
    if (areas().has(slot)) areas_.edit();
}

void Level::markRegionsDirty(Slot slot) {
    const Obstacle* obstacle = obstacles_.find(slot);
    if (obstacle != nullptr && obstacle->blocksPassage(Passage::walk)) dirtyRegions_.push_back(obstacle->box.bounds());
    if (const Area* area = areas().find(slot)) dirtyRegions_.push_back(area->bounds());
}

void Level::place(const Obstacle& obstacle) {
    const Obstacle* old = obstacles_.find(obstacle.slot);
    hierarchyDirty_ |= old == nullptr || old->box != obstacle.box; // Opening a door does not change the hierarchy.
    markRegionsDirty(obstacle.slot);
    obstacles_.ensure(obstacle.slot) = obstacle;
    markRegionsDirty(obstacle.slot);
}

void Level::place(const Area& area) {
    markRegionsDirty(area.slot);
    areas_.edit().ensure(area.slot) = area;
    markRegionsDirty(area.slot);
}

bool Level::remove(Slot slot) {
    if (!obstacles_.has(slot)) return false;
    markRegionsDirty(slot);
    hierarchyDirty_ = true;
    return obstacles_.remove(slot);
}

bool Level::removeArea(Slot slot) {
    if (!areas().has(slot)) return false;
    markRegionsDirty(slot);
    return areas_.edit().remove(slot);
}

void Level::move(Slot slot, Vec3 offset, float turn) {
    const auto transformed = [&](auto object) {
        object.box.centre += offset;
        for (Vec3& axis : object.box.axes) axis = AffineTransform::of({}, {0, turn, 0}, {1, 1, 1}).direction(axis);
        return object;
    };
    if (const Obstacle* obstacle = obstacles_.find(slot)) place(transformed(*obstacle));
    if (const Area* area = areas().find(slot)) place(transformed(*area));
}

std::span<const Aabb> Level::applyChanges() {
    if (std::exchange(hierarchyDirty_, false)) {
        std::vector<Aabb> allBounds;
        allBounds.reserve(obstacles_.size());
        for (const Obstacle& obstacle : obstacles_) allBounds.push_back(obstacle.box.bounds());
        hierarchy_.build(allBounds);
    }
    areas_.reindex();
    appliedRegions_.clear();
    std::swap(appliedRegions_, dirtyRegions_);
    if (geometry_->hasGrid()) {
        for (const Aabb& bounds : appliedRegions_) updateWalkable(bounds);
    }
    return appliedRegions_;
}

void Level::updateWalkable(const Aabb& bounds) {
    const GridLayout& layout = geometry_->layout();
    const CellRect cells = layout.cellsOver(bounds.low, bounds.high);
    for (int z = cells.low.z; z <= cells.high.z; ++z) {
        for (int x = cells.low.x; x <= cells.high.x; ++x) {
            const Vec3 centre = raised(layout.centreOf({x, z}), geometry_->heightAt(layout.centreOf({x, z})));
            const Aabb column = Aabb{raised(centre, stepHeight), raised(centre, headHeight)}.grown(
                {layout.cellSize / 2, 0, layout.cellSize / 2});
            bool open = geometry_->openCells().get(x, z);
            obstaclesIn(column, [&](const Obstacle& obstacle) {
                open = open && !(obstacle.blocksPassage(Passage::walk) && obstacle.box.overlaps(column));
            });
            walkable_.set(x, z, open);
        }
    }
}

bool Level::encloses(Vec3 feet, float height) const {
    const auto [x, z] = geometry_->layout().cellAt(feet);
    if (geometry_->isTiled() && geometry_->openCells().contains(x, z) && !geometry_->openCells().get(x, z)) return true;
    const Vec3 middle = raised(feet, height / 2);
    bool inside = false;
    obstaclesIn({middle, middle}, [&](const Obstacle& obstacle) {
        inside = inside || (obstacle.blocksPassage(Passage::walk) && obstacle.box.contains(middle));
    });
    return inside;
}

bool Level::isClearOfObstacles(Vec3 from, Vec3 to, Passage passage, Slot ignored) const {
    const auto blocked = [&](std::uint32_t leaf) {
        return std::ranges::any_of(hierarchy_.leaves()[leaf], [&](std::uint32_t item) {
            return item < obstacles_.size() && obstacles_.row(item).slot != ignored &&
                   obstacles_.row(item).blocksPassage(passage) && obstacles_.row(item).box.hit(from, to);
        });
    };
    return obstacles_.empty() || !hierarchy_.along(from, to, 1, blocked);
}

void serialize(Columns<Obstacle>& columns) {
    columns.add("box", &Obstacle::box);
    columns.add("blocks", &Obstacle::blocks);
    columns.add("isDoor", &Obstacle::isDoor);
    columns.add("open", &Obstacle::open);
}

void Level::serialize(Archive& archive, SerializeScope scope) {
    if (!archive.loading()) return;
    if (!scope.whole()) {
        invalidate(scope.only);
        return;
    }
    for (const Obstacle& obstacle : obstacles_) invalidate(obstacle.slot);
    for (const Area& area : areas()) invalidate(area.slot);
}

} // namespace wits::level
