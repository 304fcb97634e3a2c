#include "playtest/audit/coverage.hpp"

#include "inspect/explain_sight.hpp"
#include "playtest/npcs.hpp"

namespace wits::playtest {
namespace {

constexpr std::uint64_t stepsPerLook = 8;
constexpr std::size_t maxFollowedGuards = 100;

bool isGuard(const world::WorldInspector& inspector, Slot npc, Slot player) {
    const senses::Sensor* sensor = inspector.sensor(npc);
    return sensor != nullptr && !inspector.agentParams(npc).dead &&
           sensor->profile->stanceToward(inspector.entities().team(player), inspector.relation(npc, player),
                                         inspector.stimulusSource(player)->tags, true) != Stance::ignore;
}

std::vector<bool> findAccessible(const AuditScene& scene) {
    const World world = scene.makeWorldWithOpenDoors();
    const world::WorldInspector inspector(world);
    constexpr float radius = 0.4F;
    // One position is kept for each island that has a character on it.
    std::vector<Vec3> origins;
    const auto isAccessible = [&](Vec3 point) {
        return std::ranges::any_of(origins, [&](Vec3 origin) { return inspector.isReachable(origin, point, radius); });
    };
    for (const Body& body : world.bodies()) {
        if (body.radius > 0 && inspector.snap(body.position, radius) && !isAccessible(body.position))
            origins.push_back(body.position);
    }
    std::vector<bool> accessible;
    for (const Vec3 point : scene.ground()->points()) accessible.push_back(origins.empty() || isAccessible(point));
    return accessible;
}

/// Adds what one guard does in the time from `from` to `to`.
void followGuard(const world::WorldInspector& inspector, Slot guard, float playerHeight, const GroundSurvey& ground,
                 Coverage::Interval interval, Coverage& coverage) {
    const senses::Sensor& sensor = *inspector.sensor(guard);
    const SenseSettings& senses = sensor.profile->senses;
    const Vec3 position = inspector.entities().position(guard);
    const float footprint = std::max(0.75F * ground.layout().cellSize, inspector.agentParams(guard).radius);
    const float touch = sensor.active && senses.touch ? senses.touch->range + 0.3F : 0;
    const float sight =
        sensor.active && senses.sight ? std::max(senses.sight->range, senses.sight->peripheralRange) : 0;
    ground.forEachNear(position, std::max({footprint, touch, sight}), [&](std::size_t sample) {
        const Vec3 point = ground.points()[sample];
        const float distance = std::abs(point.y - position.y) < 1 ? groundDistance(point, position) : INFINITY;
        if (distance <= footprint) coverage.walked[sample] += interval.to - interval.from;
        std::vector<Coverage::Interval>& exposed = coverage.exposed[sample];
        if (!coverage.accessible[sample] || (!exposed.empty() && exposed.back().to == interval.to)) return;
        const bool touches =
            distance <= touch && inspector.level().isClear(raised(position, 1), raised(point, 1), Passage::sight);
        if (!touches && !(sight > 0 && inspect::wouldSee(inspector, sensor, point, playerHeight))) return;
        if (exposed.empty() || exposed.back().to < interval.from) exposed.push_back(interval);
        exposed.back().to = interval.to;
    });
}

} // namespace

float Coverage::exposure(std::size_t sample) const {
    float total = 0;
    for (const Interval& interval : exposed[sample]) total += interval.to - interval.from;
    return total / seconds;
}

Coverage measureCoverage(const AuditScene& scene, Duration length) {
    const GroundSurvey& ground = *scene.ground();
    Coverage coverage{.accessible = findAccessible(scene)};
    coverage.walked.resize(ground.points().size());
    coverage.exposed.resize(ground.points().size());

    World world = scene.makeWorld(scene.firstSeed(), AuditScene::Control::botAlone);
    const world::WorldInspector inspector(world);
    const Entity player = botIn(world);
    const float playerHeight = world.body(player)->height;
    world.send(SetComponent{player, component::Perceivable{.visible = false}});
    while (world.now() < length && world.body(player)) {
        for (std::uint64_t step = 0; step < stepsPerLook; ++step) stepAsGame(world);
        const Coverage::Interval interval{std::exchange(coverage.seconds, toSeconds(world.now())),
                                          toSeconds(world.now())};
        const Slot playerSlot = inspector.entities().find(player);
        std::size_t guards = 0;
        for (const Entity npc : npcsIn(world)) {
            const Slot slot = inspector.entities().find(npc);
            if (playerSlot != noSlot && isGuard(inspector, slot, playerSlot) && ++guards <= maxFollowedGuards)
                followGuard(inspector, slot, playerHeight, ground, interval, coverage);
        }
        coverage.guards = std::max(coverage.guards, guards);
    }
    coverage.followed = std::min(coverage.guards, maxFollowedGuards);
    return coverage;
}

} // namespace wits::playtest
