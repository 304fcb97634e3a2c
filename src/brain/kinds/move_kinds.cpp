// Going somewhere.
#include "brain/kinds/node_types.hpp"
#include "brain/kinds/params.hpp"

namespace wits::brain {
namespace {

/// Fails without starting, so that a branch that cannot go anywhere does not abort the one that is running.
Status peekWay(Mind& mind, Vec3 goal) {
    if (mind.canReach(goal)) return Status::running;
    mind.reportUnreachable(goal);
    return Status::failure;
}

struct MoveToKind : Displacing {
    Target target;
    Pace pace{{2.5F}};

    Status peek(Tick& tick) const {
        const std::optional<Vec3> goal = target.locate(*tick.mind);
        if (!goal) return Status::failure;
        return tick.mind->hasReached(*goal, pace.gait.arriveRadius) ? Status::success : peekWay(*tick.mind, *goal);
    }
    Status tick(Tick& tick) const {
        const std::optional<Vec3> goal = target.locate(*tick.mind);
        return goal ? statusOf(tick.mind->moveTo(*goal, pace.of(*tick.mind))) : Status::failure;
    }
};

void describe(Fields& f, MoveToKind& kind) {
    f.need("target", kind.target, "The destination to find a path to");
    addArriveRadius(f, kind.pace);
    addSpeed(f, kind.pace);
    addRepathInterval(f, kind.pace);
}

struct FollowKind : Displacing {
    Target target;
    Pace pace{{2.5F}, {.arriveRadius = 2}};

    Status peek(Tick& tick) const {
        const std::optional<Vec3> goal = target.locate(*tick.mind);
        if (!goal) return Status::failure;
        return tick.mind->isAt(*goal, pace.gait.arriveRadius) ? Status::running : peekWay(*tick.mind, *goal);
    }
    Status tick(Tick& tick) const {
        Mind& mind = *tick.mind;
        const std::optional<Vec3> goal = target.locate(mind);
        const bool follows = goal && statusOf(mind.follow(*goal, pace.of(mind))) != Status::failure;
        return follows ? Status::running : Status::failure;
    }
};

void describe(Fields& f, FollowKind& kind) {
    f.need("target", kind.target, "The target to follow");
    f.add("distance", kind.pace.gait.arriveRadius, "The NPC stands still while within this distance of the target",
          distanceBounds);
    addSpeed(f, kind.pace);
    addRepathInterval(f, kind.pace);
}

struct FleeKind {
    struct State {
        Duration rethinkAt;
        Vec3 refuge;
        float unused = 0;
    };
    Target from;
    float safeDistance = 10;
    float fleeDistance = 8;
    Pace pace{{3.5F}, {.arriveRadius = 0.3F, .reportsArrival = false, .repathInterval = Duration::seconds(0.4)}};

    Status peek(Tick& tick, State& /*state*/) const {
        const std::optional<Vec3> threat = from.locate(*tick.mind);
        if (!threat) return Status::failure;
        return groundDistance(*threat, tick.mind->position()) >= safeDistance ? Status::success : Status::running;
    }
    static void start(Tick& /*tick*/, State& state) { state = {}; }
    Status tick(Tick& tick, State& state) const {
        Mind& mind = *tick.mind;
        if (const Status known = peek(tick, state); known != Status::running) return known;
        if (tick.now() >= state.rethinkAt) {
            const std::optional<Vec3> refuge = mind.fleePoint(from.locate(mind).value_or(Vec3{}), fleeDistance);
            if (!refuge) return Status::failure;
            state = {tick.now() + pace.gait.repathInterval, *refuge};
        }
        return mind.moveTo(state.refuge, pace.of(mind)) == Progress::unreachable ? Status::failure : Status::running;
    }
};

void describe(Fields& f, FleeKind& kind) {
    f.need("from", kind.from, "The target to flee from");
    f.add("safeDistance", kind.safeDistance, "The distance from the threat at which the node succeeds", distanceBounds);
    f.add("fleeDistance", kind.fleeDistance, "How far ahead each flee destination is chosen",
          above(0, "m", distanceBounds.most));
    addSpeed(f, kind.pace);
    addRepathInterval(f, kind.pace);
}

struct WanderKind {
    struct State {
        Vec3 centre;
        Vec3 goal;
        std::uint32_t legs = 0;

        [[nodiscard]] bool sound() const { return valid::number.contains(centre); }
    };
    float radius = 5;
    std::int64_t seed = 0;
    std::optional<Target> around;
    Pace pace{{1.5F}};

    void start(Tick& tick, State& state) const {
        const Mind& mind = *tick.mind;
        if (state.legs == 0) state.centre = mind.position();
        if (around) state.centre = around->locate(mind).value_or(state.centre);
        const std::uint64_t stream = hashCombine(hashCombine(tick.seed, tick.node), static_cast<std::uint64_t>(seed));
        state.goal =
            mind.randomPointNear(state.centre, radius, hashCombine(stream, state.legs++)).value_or(state.centre);
    }
    Status tick(Tick& tick, State& state) const { return statusOf(tick.mind->moveTo(state.goal, pace.of(*tick.mind))); }
};

void describe(Fields& f, WanderKind& kind) {
    f.add("radius", kind.radius, "The maximum distance of each destination from the centre", distanceBounds);
    f.add("around", kind.around, "The centre to wander around; by default the NPC's position when the node first ran");
    f.add("seed", kind.seed, "A seed that selects a different sequence of destinations");
    addArriveRadius(f, kind.pace);
    addSpeed(f, kind.pace);
}

struct SteerKind : Displacing {
    Vec3 velocity;

    Status tick(Tick& tick) const {
        tick.mind->steer(velocity);
        return Status::running;
    }
};
void describe(Fields& f, SteerKind& kind) {
    f.need("velocity", kind.velocity, "The velocity to move at, without pathfinding",
           between(-speedBounds.most, speedBounds.most, "m/s"));
}

} // namespace

void addMoveKinds(Registry& registry) {
    registry.addKind<MoveToKind>("ai.move-to");
    registry.addKind<FollowKind>("ai.follow");
    registry.addKind<FleeKind>("ai.flee");
    registry.addKind<WanderKind>("ai.wander");
    registry.addKind<SteerKind>("ai.steer");
}

} // namespace wits::brain
