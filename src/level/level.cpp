#include "level/level.hpp"

namespace wits::level {
namespace {

/// A box rests when it has not been moved for this long.
constexpr Duration restDelay = Duration::seconds(0.3);
/// A box that is moved this many metres at once has been put somewhere else, and is not travelling.
constexpr float relocationDistance = 2;

/// Grows a box's bounds by more than rounding can move its sides, so that no index decides what a grazing ray hits.
Aabb withRoundingMargin(const Aabb& bounds) {
    const float margin = 1e-4F + 1e-6F * (length(bounds.low) + length(bounds.high));
    return bounds.grown({margin, margin, margin});
}

} // namespace

Level::Level(SimContext& sim, const std::shared_ptr<const LevelGeometry>& staticGeometry)
    : System(sim, Subsystem::level), sim_(sim), hostBridge_(sim.hostBridge), grounds_(staticGeometry),
      areas_(*this, grounds_) {}

void Level::invalidate(Slot slot) {
    markRegionsDirty(slot);
    hierarchyDirty_ |= obstacles_.has(slot);
    if (areas().has(slot)) areas_.edit();
}

void Level::markRegionsDirty(Slot slot) {
    const Obstacle* obstacle = obstacles_.find(slot);
    if (obstacle != nullptr && blocksPaths(*obstacle)) dirtyRegions_.push_back(obstacle->box.bounds());
    if (const Area* area = areas().find(slot)) dirtyRegions_.push_back(area->bounds());
    if (const Link* link = links_.find(slot))
        dirtyRegions_.insert(dirtyRegions_.end(), {{link->from, link->from}, {link->to, link->to}});
}

void Level::place(const Obstacle& obstacle) {
    hierarchyDirty_ |= !obstacles_.has(obstacle.slot);
    changedObstacles_.push_back(obstacle.slot);
    markRegionsDirty(obstacle.slot);
    obstacles_.ensure(obstacle.slot) = obstacle;
    updateDoorLink(obstacle.slot);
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
    boxMotions_.remove(slot);
    doorRules_.remove(slot);
    obstacles_.remove(slot);
    updateDoorLink(slot);
    return true;
}

bool Level::removeArea(Slot slot) {
    if (!areas().has(slot)) return false;
    markRegionsDirty(slot);
    return areas_.edit().remove(slot);
}

void Level::noteMove(Slot slot, Vec3 offset) {
    if (!grounds_.hasMesh() || !obstacles_.find(slot)->blocksPassage(Passage::walk)) return;
    markRegionsDirty(slot);
    BoxMotion& motion = boxMotions_.ensure(slot);
    if (length(offset) > relocationDistance) motion.moves = 0;
    if (!motion.isMoving() && (motion.moves == 0 || motion.movedAt != sim_.now())) ++motion.moves;
    motion.movedAt = sim_.now();
}

void Level::run(Phase phase) {
    if (phase != Phase::act) return;
    for (std::size_t row = boxMotions_.size(); row-- > 0;) {
        const BoxMotion motion = boxMotions_.row(row);
        if (sim_.now() < motion.movedAt + restDelay) continue;
        boxMotions_.remove(motion.slot);
        if (!motion.isMoving()) continue;
        changedObstacles_.push_back(motion.slot);
        markRegionsDirty(motion.slot);
    }
}

void Level::move(Slot slot, Vec3 offset, float turn) {
    if (offset == Vec3{} && turn == 0) return;
    if (obstacles_.has(slot)) noteMove(slot, offset);
    if (Link* link = links_.find(slot)) {
        markRegionsDirty(slot);
        link->from += offset;
        markRegionsDirty(slot);
    }
    const auto transformed = [&](auto object) {
        object.box.centre += offset;
        for (Vec3& axis : object.box.axes) axis = AffineTransform::of({}, {0, turn, 0}, {1, 1, 1}).direction(axis);
        return object;
    };
    if (const Obstacle* obstacle = obstacles_.find(slot)) place(transformed(*obstacle));
    if (const Area* area = areas().find(slot)) place(transformed(*area));
}

void Level::updateHierarchy() {
    for (const Slot slot : changedObstacles_) {
        const Obstacle* obstacle = obstacles_.find(slot);
        if (hierarchyDirty_ || obstacle == nullptr) continue;
        Indexed& indexed = indexed_[static_cast<std::size_t>(obstacle - &obstacles_.row(0))];
        indexed = {obstacle->box, blocksPaths(*obstacle), indexed.bounds};
        const Aabb bounds = obstacle->box.bounds();
        hierarchyDirty_ = !indexed.bounds.contains(bounds.low) || !indexed.bounds.contains(bounds.high);
    }
    changedObstacles_.clear();
    if (!std::exchange(hierarchyDirty_, false)) return;
    constexpr Vec3 movingMargin{3, 1, 3};
    std::vector<Aabb> allBounds;
    allBounds.reserve(obstacles_.size());
    indexed_.clear();
    for (const Obstacle& obstacle : obstacles_) {
        const Aabb bounds = obstacle.box.bounds().grown(isMoving(obstacle.slot) ? movingMargin : Vec3{});
        indexed_.push_back({obstacle.box, blocksPaths(obstacle), bounds});
        allBounds.push_back(withRoundingMargin(bounds));
    }
    hierarchy_.build(allBounds, 1);
    grid_.build(allBounds);
}

std::span<const Aabb> Level::applyChanges() {
    updateHierarchy();
    areas_.reindex();
    for (const Aabb& region : grounds_.takeEditedRegions()) dirtyRegions_.push_back(region);
    fixtureRegions_ = dirtyRegions_.size();
    for (const Aabb& region : grounds_.takeStreamedRegions()) dirtyRegions_.push_back(region);
    appliedRegions_.clear();
    std::swap(appliedRegions_, dirtyRegions_);
    return appliedRegions_;
}

std::vector<MeshLink> Level::allLinks() const {
    std::vector<MeshLink> all;
    for (const std::shared_ptr<Ground>& ground : grounds_.all()) {
        if (ground->geometry.mesh() == nullptr) continue;
        const Vec3 origin = ground->geometry.origin();
        for (const MeshLink& link : ground->geometry.mesh()->links)
            all.push_back({link.from + origin, link.to + origin, link.twoWay, link.tag});
    }
    for (const Link& link : links_) {
        if (!link.isDoor) all.push_back({link.from, link.to, link.twoWay, link.tag});
    }
    return all;
}

bool Level::encloses(Vec3 feet, float height) const {
    const LevelGeometry& ground = grounds_.under(feet).geometry;
    const auto [x, z] = ground.layout().cellAt(feet);
    if (!ground.hasHeightfield() && ground.openCells().contains(x, z) && !ground.openCells().get(x, z)) return true;
    const Vec3 middle = raised(feet, height / 2);
    bool inside = false;
    obstaclesIn({middle, middle}, [&](const Obstacle& obstacle) {
        inside = inside || (obstacle.blocksPassage(Passage::walk) && obstacle.box.contains(middle));
    });
    return inside;
}

bool Level::isClearOfObstacles(Vec3 from, Vec3 to, Passage passage, Slot ignored) const {
    if (obstacles_.empty()) return true;
    const auto blocks = [&](std::uint32_t item) {
        return item < obstacles_.size() && obstacles_.row(item).slot != ignored &&
               obstacles_.row(item).blocksPassage(passage) && obstacles_.row(item).box.hit(from, to);
    };
    const BoxGrid::Outcome outcome = grid_.along(from, to, blocks);
    if (outcome != BoxGrid::Outcome::gaveUp) return outcome == BoxGrid::Outcome::finished;
    return !hierarchy_.along(from, to, 1, [&](std::uint32_t leaf) { return blocks(hierarchy_.leaves()[leaf][0]); });
}

void serialize(Columns<Obstacle>& columns) {
    columns.add("box", &Obstacle::box);
    columns.add("blocks", &Obstacle::blocks);
    columns.add("isDoor", &Obstacle::isDoor);
    columns.add("open", &Obstacle::open);
}

void serialize(Columns<Link>& columns) {
    columns.add("from", &Link::from, valid::position);
    columns.add("to", &Link::to, valid::position);
    columns.add("twoWay", &Link::twoWay);
    columns.add("tag", &Link::tag);
    columns.add("seconds", &Link::seconds, ValidRange{-1, 3'600});
    columns.add("maxRadius", &Link::maxRadius, valid::distance);
    columns.add("isDoor", &Link::isDoor);
}

void serialize(Columns<BoxMotion>& columns) {
    columns.addTimestamp("movedAt", &BoxMotion::movedAt);
    columns.add("moves", &BoxMotion::moves);
}

void Level::serialize(Archive& archive, SerializeScope scope) {
    if (scope.whole()) grounds_.serializeEdits(archive);
    if (!archive.loading()) return;
    if (!scope.whole()) {
        invalidate(scope.only);
        return;
    }
    for (const Obstacle& obstacle : obstacles_) invalidate(obstacle.slot);
    for (const Area& area : areas()) invalidate(area.slot);
    for (const Link& link : links_) invalidate(link.slot);
}

} // namespace wits::level
