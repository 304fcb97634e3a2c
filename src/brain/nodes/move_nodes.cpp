// Movement nodes.
#include "brain/nodes/node_types.hpp"
#include "brain/nodes/params.hpp"

namespace wits::brain {
namespace {

/// Fails an unreachable move before it starts, so that its branch does not abort the one that is running.
Status peekReachable(Mind& mind, Vec3 goal) {
    if (mind.canReach(goal)) return Status::running;
    mind.reportUnreachable(goal);
    return Status::failure;
}

struct MoveToNode : InterruptingTask {
    Target target;
    MoveSpec movement{{2.5F}};

    Status peek(Tick& tick) const {
        const std::optional<Vec3> goal = target.locate(*tick.mind);
        if (!goal) return Status::failure;
        return tick.mind->hasReached(*goal, movement.gait.arriveRadius) ? Status::success
                                                                        : peekReachable(*tick.mind, *goal);
    }
    Status tick(Tick& tick) const {
        const std::optional<Vec3> goal = target.locate(*tick.mind);
        return goal ? statusOf(tick.mind->moveTo(*goal, movement.of(*tick.mind))) : Status::failure;
    }
};

void describe(Fields& f, MoveToNode& node) {
    f.need("target", node.target, "The destination to find a path to");
    addArriveRadius(f, node.movement);
    addSpeed(f, node.movement);
    addRepathInterval(f, node.movement);
}

struct FollowNode : InterruptingTask {
    Target target;
    MoveSpec movement{{2.5F}, {.arriveRadius = 2}};
    std::optional<float> runBeyond;

    [[nodiscard]] Gait gaitTo(const Mind& mind, Vec3 goal) const {
        Gait gait = movement.of(mind);
        if (!runBeyond) return gait;
        const float lag = groundDistance(goal, mind.position()) - gait.arriveRadius;
        const float urgency = std::clamp(lag / std::max(*runBeyond - gait.arriveRadius, 0.01F), 0.F, 1.F);
        gait.speed += urgency * std::max(0.F, mind.preset().move.run - gait.speed);
        return gait;
    }

    Status peek(Tick& tick) const {
        const std::optional<Vec3> goal = target.locate(*tick.mind);
        if (!goal) return Status::failure;
        return tick.mind->isAt(*goal, movement.gait.arriveRadius) ? Status::running : peekReachable(*tick.mind, *goal);
    }
    Status tick(Tick& tick) const {
        Mind& mind = *tick.mind;
        const std::optional<Vec3> goal = target.locate(mind);
        const bool follows = goal && statusOf(mind.follow(*goal, gaitTo(mind, *goal))) != Status::failure;
        return follows ? Status::running : Status::failure;
    }
};

void describe(Fields& f, FollowNode& node) {
    f.need("target", node.target, "The target to follow");
    f.add("distance", node.movement.gait.arriveRadius, "The NPC stands still while within this distance of the target",
          distanceBounds);
    f.add("runBeyond", node.runBeyond, "If set, the NPC speeds up as it falls behind, and runs at this distance",
          distanceBounds);
    addSpeed(f, node.movement);
    addRepathInterval(f, node.movement);
}

struct FleeNode {
    struct State {
        Duration replanAt;
        Vec3 refuge;
        /// Not 0 while the NPC runs for cover, or past a threat that has cornered it. It keeps that goal, or it would
        /// turn back.
        std::uint32_t breakingOut = 0;

        void relocate(const Relocation& relocation) { relocation(refuge); }
    };
    Target from;
    float safeDistance = 10;
    float fleeDistance = 8;
    MoveSpec movement{{3.5F},
                      {.arriveRadius = 0.3F, .reportsArrival = false, .repathInterval = Duration::seconds(0.4)}};

    /// Returns the state for a new leg away from `threat`, or nothing if there is nowhere to go.
    [[nodiscard]] std::optional<State> plan(const Tick& tick, Vec3 threat) const {
        const Mind& mind = *tick.mind;
        const Duration replanAt = tick.now() + movement.gait.repathInterval;
        // An NPC that has been shot at stays in its cover, and one that is hit in the open makes for some.
        const bool isSheltered = !wasHurtWithin(mind, 0.5) && wasHurtWithin(mind, 6) &&
                                 length(threat - mind.position()) > 5 && mind.isHiddenFrom(threat);
        if (isSheltered) return State{replanAt, mind.position()};
        if (const std::optional<Vec3> cover = coverFromFire(mind, threat)) return State{replanAt, *cover, 1};
        const std::optional<Vec3> away = mind.fleePoint(threat, fleeDistance);
        const std::optional<Vec3> refuge = away ? away : breakOutPoint(tick, threat, fleeDistance);
        if (!refuge) return std::nullopt;
        return State{replanAt, *refuge, away ? 0U : 1U};
    }
    /// Returns `running` if the NPC still has to flee, in which case `state` holds the place to run to.
    Status replan(const Tick& tick, State& state) const {
        const std::optional<Vec3> threat = from.locate(*tick.mind);
        if (!threat) return Status::failure;
        if (groundDistance(*threat, tick.mind->position()) >= safeDistance) return Status::success;
        if (state.breakingOut != 0 || tick.now() < state.replanAt) return Status::running;
        const std::optional<State> next = plan(tick, *threat);
        // Turning back on each new plan would make the NPC run to and fro beside a wall. The path to a place that is
        // behind a wall may turn back too.
        const Vec3 here = tick.mind->position();
        const bool keepsCourse = next && state.replanAt != Duration{} &&
                                 (dot(next->refuge - here, state.refuge - here) < 0 ||
                                  (next->breakingOut == 0 && !tick.mind->hasLineTo(next->refuge, Passage::walk))) &&
                                 groundDistance(state.refuge, here) > 1 &&
                                 groundDistance(state.refuge, *threat) > groundDistance(here, *threat);
        state = keepsCourse ? State{next->replanAt, state.refuge} : next.value_or(State{});
        return next ? Status::running : Status::failure;
    }

    Status peek(Tick& tick, State& state) const {
        state = {};
        return replan(tick, state);
    }
    static void start(Tick& /*tick*/, State& /*state*/) {}
    Status tick(Tick& tick, State& state) const {
        if (const Status status = replan(tick, state); status != Status::running) return status;
        const Progress progress = tick.mind->moveTo(state.refuge, movement.of(*tick.mind));
        if (progress != Progress::walking) state.breakingOut = 0;
        return progress == Progress::unreachable ? Status::failure : Status::running;
    }
};

void describe(Fields& f, FleeNode& node) {
    f.need("from", node.from, "The target to flee from");
    f.add("safeDistance", node.safeDistance, "The distance from the threat at which the node succeeds", distanceBounds);
    f.add("fleeDistance", node.fleeDistance, "How far ahead each flee destination is chosen",
          above(0, "m", distanceBounds.most));
    addSpeed(f, node.movement);
    addRepathInterval(f, node.movement);
}

struct WanderNode {
    struct State {
        Vec3 centre;
        Vec3 goal;
        std::uint32_t legs = 0;

        [[nodiscard]] bool sound() const { return valid::number.contains(centre); }
        void relocate(const Relocation& relocation) {
            relocation(centre);
            relocation(goal);
        }
    };
    float radius = 5;
    std::int64_t seed = 0;
    std::optional<Target> around;
    MoveSpec movement{{1.5F}};

    void start(Tick& tick, State& state) const {
        const Mind& mind = *tick.mind;
        if (state.legs == 0) state.centre = mind.position();
        if (around) state.centre = around->locate(mind).value_or(state.centre);
        const std::uint64_t stream = hashCombine(hashCombine(tick.seed, tick.node), static_cast<std::uint64_t>(seed));
        state.goal =
            mind.randomPointNear(state.centre, radius, hashCombine(stream, state.legs++)).value_or(state.centre);
    }
    Status tick(Tick& tick, State& state) const {
        return statusOf(tick.mind->moveTo(state.goal, movement.of(*tick.mind)));
    }
};

void describe(Fields& f, WanderNode& node) {
    f.add("radius", node.radius, "The maximum distance of each destination from the centre", distanceBounds);
    f.add("around", node.around, "The centre to wander around; by default the NPC's position when the node first ran");
    f.add("seed", node.seed, "A seed that selects a different sequence of destinations");
    addArriveRadius(f, node.movement);
    addSpeed(f, node.movement);
}

struct SteerNode : InterruptingTask {
    Vec3 velocity;

    Status tick(Tick& tick) const {
        tick.mind->steer(velocity);
        return Status::running;
    }
};
void describe(Fields& f, SteerNode& node) {
    f.need("velocity", node.velocity, "The velocity to move at, without pathfinding",
           between(-speedBounds.most, speedBounds.most, "m/s"));
}

} // namespace

void addMoveNodes(Registry& registry) {
    registry.addKind<MoveToNode>("ai.move-to");
    registry.addKind<FollowNode>("ai.follow");
    registry.addKind<FleeNode>("ai.flee");
    registry.addKind<WanderNode>("ai.wander");
    registry.addKind<SteerNode>("ai.steer");
}

} // namespace wits::brain
