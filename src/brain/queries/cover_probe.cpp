#include "brain/queries/cover_probe.hpp"

#include "brain/nodes/fire_lines.hpp"
#include "core/sort.hpp"
#include "senses/sight_rules.hpp"

namespace wits::brain {

CoverProbe::CoverProbe(const MindImpl& npc, Vec3 threat)
    : npc_(npc), level_(npc.services.combat.level()), threat_(threat), eye_(npc.eyeOf(threat)),
      body_(npc.services.motion.paramsOf(npc.slot)), standingHead_(senses::headHeightRatio * body_.height),
      crouchedHead_(crouchRatio * standingHead_) {}

bool CoverProbe::isBlocked(Vec3 point, float height, float aside) {
    const Vec3 from = raised(aside != 0 ? point + sidewaysAt(point) * aside : point, height);
    ++rays;
    return !level_.isClear(from, from + clampLength(eye_ - from, reach()), Passage::shot);
}

std::optional<std::vector<level::Aabb>> CoverProbe::shieldedRegions(Vec3 centre, float radius) const {
    const float margin = reach() + 0.01F;
    const level::Aabb area = level::Aabb{centre, centre}.grown({radius + margin, 2 * worldExtent, radius + margin});
    const level::LevelGeometry& ground = level_.geometry();
    if (level_.hostCastsRays() || level_.grounds().hasChunks() || !ground.hasGrid() || ground.hasHeightfield() ||
        !ground.thinWalls().empty())
        return std::nullopt;
    const level::CellRect cells = ground.layout().cellsOver(area.low, area.high);
    if (cells.empty() || !ground.openCells().allSet(cells)) return std::nullopt;

    std::vector<level::Aabb> regions;
    regions.reserve(32);
    level_.obstaclesIn(area, [&](const level::Obstacle& obstacle) {
        if (!obstacle.blocksPassage(Passage::shot)) return;
        level::Aabb region = obstacle.box.bounds();
        // A ray leads toward the threat, so a box shields nothing on the threat's side of it.
        for (float Vec3::* axis : {&Vec3::x, &Vec3::z}) {
            region.low.*axis -= eye_.*axis < region.low.*axis ? 0.01F : margin;
            region.high.*axis += eye_.*axis > region.high.*axis ? 0.01F : margin;
        }
        regions.push_back(region);
    });
    sortBy(regions, [](const level::Aabb& region) { return region.low.x; });
    return regions;
}

bool CoverProbe::mayShield(Vec3 sample) {
    return level_.grounds().hasMesh() ||
           isBlocked(npc_.services.motion.nav().projectToGround(sample, body_), crouchedHead_, 0);
}

std::optional<Vec3> CoverProbe::shieldedPlaceNear(Vec3 point) {
    if (!isBlocked(point, crouchedHead_, 0)) return std::nullopt;
    const float shoulder = 0.9F * body_.radius;
    const bool left = isBlocked(point, crouchedHead_, shoulder);
    const bool right = isBlocked(point, crouchedHead_, -shoulder);
    if (!left && !right) return std::nullopt;
    if (left != right) {
        const Vec3 beside = point + sidewaysAt(point) * (left ? maxSlide : -maxSlide);
        point = npc_.services.motion.nav().moveAlongSurface(point, beside, body_);
        if (!isBlocked(point, crouchedHead_, shoulder) || !isBlocked(point, crouchedHead_, -shoulder))
            return std::nullopt;
    }
    return stillShields(point) ? std::optional(point) : std::nullopt;
}

bool CoverProbe::stillShields(Vec3 point) {
    const float shoulder = 0.4F * body_.radius;
    return isBlocked(point, crouchedHead_, shoulder) && isBlocked(point, crouchedHead_, -shoulder) &&
           isBlocked(point, crouchedHead_ / 2, 0);
}

std::optional<Vec3> CoverProbe::peekFrom(Vec3 point) {
    constexpr float margin = 0.2F;
    const Vec3 sideways = sidewaysAt(point);
    const float muzzle = npc_.ownShape().chest();
    const Vec3 aim = raised(justShortOf(threat_, point), combat::BodyShape{}.chest());
    for (const float aside : {0.F, 0.7F, -0.7F, 1.1F, -1.1F, 1.6F, -1.6F, 2.2F, -2.2F}) {
        ++rays;
        if (!level_.isClear(raised(point + sideways * aside, muzzle), aim, Passage::shot)) continue;
        if (aside == 0) return point;
        // The NPC slides along its cover, and a little further than it must, so that its shots clear the edge.
        const Vec3 wanted = point + sideways * (aside + std::copysign(margin, aside));
        const Vec3 place = npc_.services.motion.nav().moveAlongSurface(point, wanted, body_);
        rays += 3;
        if (flat(place) == flat(wanted) || level_.isClear(raised(lerp(place, point, 0.1F), muzzle), aim, Passage::shot))
            return place;
    }
    return std::nullopt;
}

} // namespace wits::brain
