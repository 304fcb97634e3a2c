#include "level/level.hpp"

namespace wits {
namespace {

/// An obstacle stops walking if it reaches into this band above the ground: a floor slab or a lintel does not.
constexpr float stepHeight = 0.2F;
constexpr float headHeight = 1.8F;

} // namespace

Level::Level(std::shared_ptr<const Ground> ground) : ground_(std::move(ground)), walkable_(ground_->open()) {}

void Level::touch(Slot slot) {
    const Obstacle* obstacle = obstacles_.find(slot);
    if (obstacle == nullptr) return;
    moved_ = true;
    if (obstacle->stops(Passage::walk)) touched_.push_back(obstacle->box.extent());
}

void Level::place(Slot slot, const Box& box, Passages blocks) {
    touch(slot);
    obstacles_.ensure(slot) = {slot, box, blocks};
    touch(slot);
}

bool Level::remove(Slot slot) {
    touch(slot);
    return obstacles_.remove(slot);
}

void Level::move(Slot slot, Vec3 offset, float turn) {
    const Obstacle* obstacle = obstacles_.find(slot);
    if (obstacle == nullptr) return;
    Box box = obstacle->box;
    box.centre += offset;
    for (Vec3& axis : box.axes) axis = Frame::of({}, {0, turn, 0}, {1, 1, 1}).direction(axis);
    place(slot, box, obstacle->blocks);
}

std::span<const Extent> Level::settle() {
    if (std::exchange(moved_, false)) {
        std::vector<Extent> extents;
        extents.reserve(obstacles_.size());
        for (const Obstacle& obstacle : obstacles_) extents.push_back(obstacle.box.extent());
        hierarchy_.build(extents);
    }
    settled_.clear();
    std::swap(settled_, touched_);
    if (ground_->hasGrid()) {
        for (const Extent& extent : settled_) redraw(extent);
    }
    return settled_;
}

void Level::redraw(const Extent& extent) {
    const GridLayout& layout = ground_->layout();
    const CellRect cells = layout.cellsOver(extent.low, extent.high);
    for (int z = cells.low.z; z <= cells.high.z; ++z) {
        for (int x = cells.low.x; x <= cells.high.x; ++x) {
            const Vec3 centre = layout.centreOf({x, z});
            const Extent column = Extent{raised(centre, stepHeight), raised(centre, headHeight)}.grown(
                {layout.cellSize / 2, 0, layout.cellSize / 2});
            bool open = ground_->open().get(x, z);
            obstaclesIn(column, [&](const Obstacle& obstacle) {
                open = open && !(obstacle.stops(Passage::walk) && obstacle.box.overlaps(column));
            });
            walkable_.set(x, z, open);
        }
    }
}

bool Level::clear(Vec3 from, Vec3 to, Passage passage) const {
    const auto blocked = [&](std::uint32_t leaf) {
        return std::ranges::any_of(hierarchy_.leaves()[leaf], [&](std::uint32_t item) {
            return item < obstacles_.size() && obstacles_.row(item).stops(passage) &&
                   obstacles_.row(item).box.hit(from, to);
        });
    };
    return ground_->clear(from, to) && (obstacles_.empty() || !hierarchy_.along(from, to, 1, blocked));
}

void Level::visit(Archive& archive, Scope scope) {
    if (archive.loading() && !scope.whole()) touch(scope.only);
    obstacles_.archive(archive, "obstacles", scope, [&](Columns<Obstacle>& columns) {
        columns.add("box", &Obstacle::box);
        columns.add("blocks", &Obstacle::blocks);
        for (const Obstacle* obstacle : columns.loaded()) touch(obstacle->slot);
    });
}

} // namespace wits
