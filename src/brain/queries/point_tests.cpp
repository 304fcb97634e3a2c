// What each test of a position query measures.
#include "brain/nodes/fire_lines.hpp"
#include "brain/queries/query_system.hpp"
#include "core/catch_all.hpp"
#include "core/text.hpp"
#include "senses/sight_rules.hpp"

namespace wits::brain {
namespace {

float angleAt(Vec3 apex, Vec3 first, Vec3 second) {
    if (flat(first) == flat(apex) || flat(second) == flat(apex)) return 0;
    return std::min(180.F, std::abs(wrapAngle(yawOf(first - apex) - yawOf(second - apex))) * (180 / pi));
}

float lengthOfPath(std::span<const Vec3> path) {
    float metres = 0;
    for (std::size_t end = 1; end < path.size(); ++end) metres += length(path[end] - path[end - 1]);
    return metres;
}

} // namespace

std::optional<float> PointJudge::measure(const PointTest& test, Vec3 point) {
    using Kind = PointTest::Kind;
    const auto valueOf = [](bool truth) { return truth ? 1.F : 0.F; };
    switch (test.kind) {
    case Kind::distance: return groundDistance(point, test.of);
    case Kind::angle: return angleAt(test.of, point, test.from);
    case Kind::height: return point.y - test.of.y;
    case Kind::hazard: return valueOf(isInKnownHazard(point));
    case Kind::allySpacing: return allySpacingAt(point);
    case Kind::inLineOfFire: return valueOf(isInLineOfFire(test, point));
    case Kind::visibleFrom: probes_ += 2; return valueOf(!npc_.isHidden(point, test.of, test.crouched));
    case Kind::canShoot: return valueOf(canShoot(test, point));
    case Kind::light:
        probes_ += 2;
        return std::clamp(
            services_.lights.brightnessAt(raised(point, senses::chestHeightRatio * npc_.ownShape().height)), 0.F, 1.F);
    case Kind::custom: probes_ += 4; return measureCustom(test, point);
    case Kind::pathLength:
    case Kind::pathExposure: break;
    }
    const std::span<const Vec3> path = pathTo(point);
    if (path.empty()) return std::nullopt;
    if (test.kind == Kind::pathExposure) return exposureOf(path, test.of);
    return std::max(lengthOfPath(path), groundDistance(point, origin_));
}

std::span<const Ally> PointJudge::allies() {
    if (allies_) return *allies_;
    std::vector<Ally>& allies = allies_.emplace();
    const Entities& entities = services_.sim.entities;
    const auto note = [&](const combat::HealthState& each, Vec3 feet) {
        ++otherWork_;
        if (each.slot == npc_.slot || services_.sim.relation(npc_.slot, each.slot) != Relation::friendly) return;
        const Pose& pose = entities.pose(each.slot);
        allies.push_back(
            {.entity = entities.id(each.slot), .position = feet, .velocity = pose.velocity, .yaw = pose.yaw});
    };
    services_.combat.forEachLivingNear(source_.centre, source_.radius + allyFireRange, note);
    return allies;
}

/// An ally that has claimed a point counts as being there.
float PointJudge::allySpacingAt(Vec3 point) {
    float nearest = maxAllySpacing;
    for (const Ally& ally : allies()) {
        const std::optional<Vec3> claimed =
            services_.queries->claims().pointOf(services_.sim.entities.find(ally.entity));
        nearest = std::min(nearest, length(claimed.value_or(ally.position) - point));
        ++otherWork_;
    }
    return nearest;
}

bool PointJudge::isInLineOfFire(const PointTest& test, Vec3 point) {
    // An ally that `of` names may have moved a little since the query was asked.
    constexpr float subjectSlack = 1.5F;
    const combat::BodyShape own = npc_.ownShape();
    const float clearance = own.radius + 0.15F;
    return std::ranges::any_of(allies(), [&](const Ally& ally) {
        ++otherWork_;
        if ((test.hasSubject && groundDistance(ally.position, test.of) > subjectSlack) ||
            (!isInAimOf(ally, point, clearance) && !isInWayOf(ally, point, clearance, 4)))
            return false;
        ++probes_;
        return services_.combat.level().isClear(raised(ally.position, combat::BodyShape{}.chest()),
                                                raised(point, own.chest()), Passage::shot);
    });
}

bool PointJudge::isInKnownHazard(Vec3 point) const {
    return std::ranges::any_of(npc_.mind.spots(), [&](const Spot& spot) {
        const combat::Hazard* hazard =
            spot.hazard ? services_.combat.hazards.find(services_.sim.entities.find(spot.who)) : nullptr;
        return hazard != nullptr && services_.combat.isInHazard(*hazard, point, npc_.ownShape().radius);
    });
}

bool PointJudge::canShoot(const PointTest& test, Vec3 point) {
    if (length(test.of - point) > npc_.mind.preset().combat.range) return false;
    if (test.peeking) {
        CoverProbe probe(npc_, test.of);
        const bool canPeek = probe.peekFrom(point).has_value();
        probes_ += probe.rays;
        return canPeek;
    }
    probes_ += 3;
    combat::BodyShape target = npc_.shapeOf(test.who);
    if (test.crouched) target.height *= crouchRatio;
    return combat::exposedHeight(services_.combat.level(), raised(point, npc_.ownShape().chest()), test.of, target) &&
           (!services_.sim.settings.friendlyFire || npc_.lineOfFire(point, {test.who, test.of}) == LineOfFire::clear);
}

std::optional<float> PointJudge::measureCustom(const PointTest& test, Vec3 point) const {
    const auto found = services_.registry.queryTests.find(test.name.text());
    if (found == services_.registry.queryTests.end()) return std::nullopt;
    float value = NAN;
    if (const auto error = catchAllButOutOfMemory([&] { value = found->second(npc_.mind, {point}); })) {
        services_.sim.hostBridge.log({.level = LogLine::Level::error,
                                      .text = "the query test " + inQuotes(test.name.text()) + " threw: " + *error});
    }
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

std::span<const Vec3> PointJudge::pathTo(Vec3 point) {
    constexpr std::int64_t workPerPath = 50;
    if (std::exchange(pathGoal_, point) == point) return path_.points;
    const motion::AgentParams params = services_.motion.paramsOf(npc_.slot);
    if (HostBridge& host = services_.sim.hostBridge; host.has(HostBridge::Callback::routes)) {
        RouteRequest request{npc_.mind.self(), origin_, point, params.radius};
        host.query(std::span(&request, 1));
        path_.status = request.partial || request.corners.empty() ? nav::PathStatus::partial : nav::PathStatus::found;
        path_.points = std::move(request.corners);
        path_.points.insert(path_.points.begin(), origin_);
        path_.work = 20 * workPerPath;
    } else {
        services_.motion.nav().findPath({origin_, point, params}, path_, services_.sim.settings.routeBudget / 2);
    }
    otherWork_ += workPerPath + path_.work;
    if (path_.status != nav::PathStatus::found) path_.points.clear();
    return path_.points;
}

/// Returns the metres of a path along which the NPC can be seen.
float PointJudge::exposureOf(std::span<const Vec3> path, Vec3 watcher) {
    const float stride = std::max(1.5F, lengthOfPath(path) / 64);
    float exposed = 0;
    for (std::size_t end = 1; end < path.size(); ++end) {
        const float metres = length(path[end] - path[end - 1]);
        const int samples = ceilToInt(metres / stride);
        for (int sample = 0; sample < samples; ++sample) {
            const float fraction = (static_cast<float>(sample) + 0.5F) / static_cast<float>(samples);
            probes_ += 2;
            if (!npc_.isHidden(lerp(path[end - 1], path[end], fraction), watcher))
                exposed += metres / static_cast<float>(samples);
        }
    }
    return exposed;
}

} // namespace wits::brain
