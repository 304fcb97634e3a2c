#include "playtest/audit/unseen_route.hpp"

#include "core/text.hpp"
#include "playtest/detectors/npc.hpp"
#include "playtest/npcs.hpp"
#include "playtest/runs.hpp"

#include <queue>

namespace wits::playtest {
namespace {

using Interval = Coverage::Interval;
using TimedRoute = std::vector<Audit::Waypoint>;

/// The time that the bot leaves between its own presence and a guard's glance, in seconds.
constexpr float safetyMargin = 0.5F;
constexpr int maxRouteAttempts = 25;

float sneakSpeed(const World& world) {
    return std::max(0.95F * world::WorldInspector(world).settings().quietSpeed, 0.3F);
}

/// Returns the gaps between exposures.
std::vector<Interval> safeIntervals(std::vector<Interval> exposed, float end) {
    std::ranges::sort(exposed, {}, &Interval::from);
    std::vector<Interval> safe;
    float from = 0;
    for (const Interval& each : exposed) {
        if (each.from - safetyMargin > from) safe.push_back({from, each.from - safetyMargin});
        from = std::max(from, each.to + safetyMargin);
    }
    if (from < end) safe.push_back({from, end});
    return safe;
}

class RoutePlanner {
public:
    RoutePlanner(const AuditScene& scene, const Coverage& coverage)
        : world_(scene.makeWorldWithOpenDoors()), ground_(*scene.ground()), exposed_(coverage.exposed),
          end_(coverage.seconds), speed_(sneakSpeed(world_)), player_(*world_.body(botIn(world_))) {}

    /// Returns the earliest route to `goal`, or an empty one.
    TimedRoute plan(Vec3 goal) {
        const std::optional<std::size_t> first = sampleAt(player_.position);
        const std::optional<std::size_t> last = sampleAt(goal);
        visits_.clear();
        if (!first || !last) return {};
        for (const Interval& safe : safeIntervals(exposed_[*first], end_)) {
            const float time = groundDistance(player_.position, ground_.points()[*first]) / speed_;
            if (safe.from == 0 && safe.to > time) add({*first, safe, 0, time, noParent});
        }
        std::set<std::pair<std::size_t, float>> closed;
        while (!open_.empty()) {
            const std::size_t index = open_.top().second;
            open_.pop();
            if (visits_[index].sample == *last) return routeTo(index);
            if (closed.emplace(visits_[index].sample, visits_[index].safe.from).second) expand(index, closed);
        }
        return {};
    }

    /// Marks the ground around a place as exposed, after the bot has been noticed there.
    void avoid(const Audit::Waypoint& noticed) {
        const float time = toSeconds(noticed.time);
        ground_.forEachNear(noticed.position, 1.5F * ground_.layout().cellSize,
                            [&](std::size_t sample) { exposed_[sample].push_back({time - 1, time + 1}); });
    }

private:
    static constexpr std::size_t noParent = SIZE_MAX;

    /// The earliest arrival at a sample within one of its safe intervals.
    struct Visit {
        std::size_t sample;
        Interval safe;
        /// When the bot leaves the parent, and when it arrives.
        float leaves;
        float arrives;
        std::size_t parent;
    };
    using Entry = std::pair<float, std::size_t>;

    [[nodiscard]] std::optional<std::size_t> sampleAt(Vec3 point) const {
        const std::optional<Vec3> snapped = world::WorldInspector(world_).snap(point, player_.radius);
        return snapped ? ground_.nearest(*snapped, 2 * ground_.layout().cellSize) : std::nullopt;
    }

    void add(const Visit& visit) {
        open_.emplace(visit.arrives, visits_.size());
        visits_.push_back(visit);
    }

    void expand(std::size_t index, const std::set<std::pair<std::size_t, float>>& closed) {
        const Visit from = visits_[index];
        const Vec3 start = ground_.points()[from.sample];
        const float reach = 2.3F * ground_.layout().cellSize;
        ground_.forEachNear(start, reach, [&](std::size_t sample) {
            const Vec3 end = ground_.points()[sample];
            if (sample == from.sample || std::abs(end.y - start.y) > reach) return;
            const float seconds = length(end - start) / speed_;
            for (const Interval& safe : safeIntervals(exposed_[sample], end_)) {
                // Both ends must be safe throughout the move.
                const float leaves = std::max(from.arrives, safe.from);
                if (leaves + seconds > std::min(from.safe.to, safe.to) || closed.contains({sample, safe.from}))
                    continue;
                if (!world::WorldInspector(world_).canWalkStraight(start, end, player_.radius)) return;
                add({sample, safe, leaves, leaves + seconds, index});
            }
        });
    }

    TimedRoute routeTo(std::size_t last) {
        open_ = {};
        TimedRoute route;
        for (std::size_t index = last; index != noParent; index = visits_[index].parent) {
            const Visit& visit = visits_[index];
            route.push_back({ground_.points()[visit.sample], Duration::seconds(visit.arrives)});
            if (visit.parent != noParent && visit.leaves > visits_[visit.parent].arrives)
                route.push_back({ground_.points()[visits_[visit.parent].sample], Duration::seconds(visit.leaves)});
        }
        route.push_back({player_.position, {}});
        std::ranges::reverse(route);
        return route;
    }

    const World world_;
    const GroundSurvey& ground_;
    std::vector<std::vector<Interval>> exposed_;
    float end_;
    float speed_;
    Body player_;
    std::vector<Visit> visits_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

/// Opens the doors that the bot is about to pass.
void openDoorsOn(World& world, Vec3 from, Vec3 to, float radius) {
    const world::WorldInspector inspector(world);
    for (const level::Obstacle& obstacle : inspector.level().obstacles()) {
        level::Obb near = obstacle.box;
        near.half += Vec3{radius, 0, radius};
        if (obstacle.isDoor && !obstacle.open &&
            (near.hit(raised(from, 1), raised(to, 1)) || near.contains(raised(to, 1))))
            world.send(SetDoor{inspector.entities().id(obstacle.slot)});
    }
}

bool isNoticed(const World& world, Entity player) {
    return std::ranges::any_of(npcsIn(world), [&](Entity npc) {
        return std::ranges::any_of(world.spots(npc), [&](const Spot& spot) {
            return spot.who == player && spot.stance != Stance::ignore && (spot.inView || spot.touching);
        });
    });
}

/// Walks the player along a route. Returns where and when it was first noticed, if it was.
std::optional<Audit::Waypoint> walkRoute(World& world, std::span<const Audit::Waypoint> route) {
    const Entity player = botIn(world);
    const float radius = world.body(player)->radius;
    for (std::size_t next = 1; next < route.size();) {
        const Audit::Waypoint& from = route[next - 1];
        const Audit::Waypoint& to = route[next];
        const Duration time = world.now() + auditStep;
        if (time > to.time) {
            ++next;
            continue;
        }
        const Vec3 position =
            lerp(from.position, to.position, toSeconds(time - from.time) / toSeconds(to.time - from.time));
        openDoorsOn(world, position, to.position, radius);
        world.send(
            SetPose{player, position,
                    to.position != from.position ? std::optional(yawOf(to.position - from.position)) : std::nullopt});
        stepAsGame(world);
        if (isNoticed(world, player)) return Audit::Waypoint{position, time};
    }
    return std::nullopt;
}

} // namespace

Result<Duration> timeToSneak(const AuditScene& scene, Vec3 goal) {
    constexpr double detourFactor = 3;
    constexpr double maxSeconds = 1'800;
    if (!scene.hasPlayer() || scene.ground() == nullptr)
        return makeError("a goal needs a scene with a player and walkable ground", scene.scene().file);
    const World world = scene.makeWorldWithOpenDoors();
    const Body player = *world.body(botIn(world));
    const Path path = world.findPath(player.position, goal, player.radius);
    if (path.status != Path::Status::found)
        return makeError("no path leads from the player's start to the goal " + formatPoint(goal), scene.scene().file);
    return Duration::seconds(std::min(detourFactor * path.length / sneakSpeed(world), maxSeconds));
}

std::vector<Audit::Waypoint> findUnseenRoute(const AuditScene& scene, const Coverage& coverage, Vec3 goal) {
    RoutePlanner planner(scene, coverage);
    for (int attempt = 0; attempt < maxRouteAttempts; ++attempt) {
        TimedRoute route = planner.plan(goal);
        if (route.empty()) break;
        World world = scene.makeWorld(scene.firstSeed(), AuditScene::Control::botAlone);
        const std::optional<Audit::Waypoint> noticed = walkRoute(world, route);
        if (!noticed) return route;
        planner.avoid(*noticed);
    }
    return {};
}

std::vector<std::byte> recordUnseenRoute(const AuditScene& scene, std::span<const Audit::Waypoint> route) {
    World world = scene.makeWorld(scene.firstSeed(), AuditScene::Control::botAlone);
    Recorder recorder(world, scene.scene().navigation, {scene.title()});
    walkRoute(world, route);
    return saveWithBookmark(recorder, {0, botIn(world), "The player is about to sneak to the goal"});
}

} // namespace wits::playtest
