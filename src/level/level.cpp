#include "level/level.hpp"

namespace wits::level {
namespace {

/// An obstacle stops walking if it reaches into this band above the ground: a floor slab or a lintel does not.
constexpr float stepHeight = 0.2F;
constexpr float headHeight = 1.8F;

} // namespace

Level::Level(SimContext& sim, std::shared_ptr<const LevelGeometry> ground)
    : System(sim), geometry_(std::move(ground)), hostBridge_(sim.hostBridge),
      areas_(*this, geometry_->hasHeightfield()), walkable_(geometry_->open()) {}

void Level::invalidate(Slot slot) {
    touch(slot);
    moved_ |= obstacles_.has(slot);
    if (areas().has(slot)) areas_.edit();
}

void Level::touch(Slot slot) {
    const Obstacle* obstacle = obstacles_.find(slot);
    if (obstacle != nullptr && obstacle->stops(Passage::walk)) touched_.push_back(obstacle->box.bounds());
    if (const Area* area = areas().find(slot)) touched_.push_back(area->bounds());
}

void Level::place(const Obstacle& obstacle) {
    const Obstacle* old = obstacles_.find(obstacle.slot);
    moved_ |= old == nullptr || old->box != obstacle.box; // A door that swings stays where it is in the hierarchy.
    touch(obstacle.slot);
    obstacles_.ensure(obstacle.slot) = obstacle;
    touch(obstacle.slot);
}

void Level::place(const Area& area) {
    touch(area.slot);
    areas_.edit().ensure(area.slot) = area;
    touch(area.slot);
}

bool Level::remove(Slot slot) {
    if (!obstacles_.has(slot)) return false;
    touch(slot);
    moved_ = true;
    return obstacles_.remove(slot);
}

bool Level::removeArea(Slot slot) {
    if (!areas().has(slot)) return false;
    touch(slot);
    return areas_.edit().remove(slot);
}

void Level::move(Slot slot, Vec3 offset, float turn) {
    const auto carried = [&](auto thing) {
        thing.box.centre += offset;
        for (Vec3& axis : thing.box.axes) axis = AffineTransform::of({}, {0, turn, 0}, {1, 1, 1}).direction(axis);
        return thing;
    };
    if (const Obstacle* obstacle = obstacles_.find(slot)) place(carried(*obstacle));
    if (const Area* area = areas().find(slot)) place(carried(*area));
}

std::span<const Aabb> Level::applyChanges() {
    if (std::exchange(moved_, false)) {
        std::vector<Aabb> extents;
        extents.reserve(obstacles_.size());
        for (const Obstacle& obstacle : obstacles_) extents.push_back(obstacle.box.bounds());
        hierarchy_.build(extents);
    }
    areas_.reindex();
    settled_.clear();
    std::swap(settled_, touched_);
    if (geometry_->hasGrid()) {
        for (const Aabb& extent : settled_) redraw(extent);
    }
    return settled_;
}

void Level::redraw(const Aabb& extent) {
    const GridLayout& layout = geometry_->layout();
    const CellRect cells = layout.cellsOver(extent.low, extent.high);
    for (int z = cells.low.z; z <= cells.high.z; ++z) {
        for (int x = cells.low.x; x <= cells.high.x; ++x) {
            const Vec3 centre = raised(layout.centreOf({x, z}), geometry_->heightAt(layout.centreOf({x, z})));
            const Aabb column = Aabb{raised(centre, stepHeight), raised(centre, headHeight)}.grown(
                {layout.cellSize / 2, 0, layout.cellSize / 2});
            bool open = geometry_->open().get(x, z);
            obstaclesIn(column, [&](const Obstacle& obstacle) {
                open = open && !(obstacle.stops(Passage::walk) && obstacle.box.overlaps(column));
            });
            walkable_.set(x, z, open);
        }
    }
}

bool Level::isClearOfObstacles(Vec3 from, Vec3 to, Passage passage, Slot ignored) const {
    const auto blocked = [&](std::uint32_t leaf) {
        return std::ranges::any_of(hierarchy_.leaves()[leaf], [&](std::uint32_t item) {
            return item < obstacles_.size() && obstacles_.row(item).slot != ignored &&
                   obstacles_.row(item).stops(passage) && obstacles_.row(item).box.hit(from, to);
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
