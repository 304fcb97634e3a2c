// A guard's tasks: patrol, return, chase, investigate and search. Their default speeds and times come from the preset.
#include "brain/nodes/formation.hpp"
#include "brain/nodes/node_types.hpp"
#include "brain/nodes/params.hpp"

namespace wits::brain {
namespace {

constexpr Gait preciseArrival{.arriveRadius = 0.3F};

/// Walks home, and then turns to the initial facing. Returns `running` while the NPC is on its way.
Status standAtHome(Mind& mind, const Gait& gait) {
    const Status status =
        mind.isAt(mind.home(), gait.arriveRadius) ? Status::success : statusOf(mind.moveTo(mind.home(), gait));
    if (status == Status::running) {
        mind.faceAhead();
    } else {
        mind.face(mind.homeYaw());
    }
    return status;
}

/// The base of the guard nodes, whose only parameters are those of movement.
struct GuardTask : InterruptingTask {
    MoveSpec movement;
};

void describe(Fields& f, GuardTask& task) {
    addSpeed(f, task.movement);
}

struct PatrolNode : GuardTask {
    PatrolNode() : GuardTask{{}, {walkingSpeed, preciseArrival}} {}

    Status tick(Tick& tick) const {
        Mind& mind = *tick.mind;
        const Gait gait = movement.of(mind);
        if (mind.hasRoute() && gait.speed > 0) {
            mind.faceAhead();
            mind.patrol(gait);
        } else {
            standAtHome(mind, gait);
        }
        return Status::running;
    }
};

/// Walks to the nearest reachable waypoint of the patrol route, or else home.
struct ReturnNode : GuardTask {
    struct State {
        Vec3 post;
    };
    ReturnNode() : GuardTask{{}, {walkingSpeed, preciseArrival}} {}

    static void start(Tick& tick, State& state) { state.post = tick.mind->rejoinRoute().value_or(tick.mind->home()); }
    Status tick(Tick& tick, State& state) const {
        Gait gait = movement.of(*tick.mind);
        // With a patrol route, the patrol that follows reports the arrival.
        gait.reportsArrival = !tick.mind->hasRoute();
        return statusOf(tick.mind->moveTo(state.post, gait));
    }
};

/// Returns whether a close target moves so fast that a path to its last known position would end out of reach.
bool isOutrunning(const Mind& mind, const Spot& spot) {
    constexpr float minSpeed = 2.2F;
    return lengthSquared(spot.velocity) > squared(minSpeed) && spot.present() &&
           groundDistance(spot.position, mind.position()) < 2 * mind.preset().combat.reach;
}

struct ChaseNode : GuardTask, Targeting {
    ChaseNode()
        : GuardTask{{},
                    {runningSpeed,
                     {.arriveRadius = 0.3F, .reportsArrival = false, .repathInterval = Duration::seconds(0.25)}}} {}

    Status peek(Tick& tick) const { return subject(*tick.mind) ? Status::running : Status::failure; }
    Status tick(Tick& tick) const {
        Mind& mind = *tick.mind;
        const std::optional<Spot> chased = subject(mind);
        if (!chased) return Status::failure;
        Gait gait = movement.of(mind);
        if (!target && moveToSlot(mind, gait)) return Status::running;
        // An NPC waits its turn behind its allies, unless it is being hit there.
        if (chased->present() && wasHurtWithin(mind, 3) && moveToOpening(mind, *chased, gait)) return Status::running;
        if (chased->present()) gait.speed = speedInMob(mind, *chased, gait.speed);
        if (chased->present()) gait.arriveRadius = std::max(gait.arriveRadius, standOffDistance(mind, *chased, 0.75F));
        Vec3 goal = chased->position;
        if (isOutrunning(mind, *chased)) {
            goal = predictPosition(mind, *chased);
            gait.repathInterval = {};
        }
        if (mind.moveTo(goal, gait) == Progress::walking) {
            mind.faceAhead();
        } else if (chased->inView || chased->touching || !mind.isAt(chased->position, 1)) {
            mind.face(chased->position);
        } else if (chased->velocity != Vec3{}) {
            // The NPC stands where the target vanished, so it looks in the direction that the target went.
            mind.face(yawOf(chased->velocity));
        }
        return Status::running;
    }
};

void describe(Fields& f, ChaseNode& node) {
    addTarget(f, node);
    addSpeed(f, node.movement);
}

/// Walks to the stimulus that `Mind::lead` returns, and marks it as handled.
struct InvestigateNode : GuardTask {
    Target target{.known = Target::Known::lead};

    InvestigateNode() : GuardTask{{}, {walkingSpeed, {.arriveRadius = 0.6F}}} {}

    Status peek(Tick& tick) const { return target.locate(*tick.mind) ? Status::running : Status::failure; }
    Status tick(Tick& tick) const {
        Mind& mind = *tick.mind;
        const std::optional<Spot> lead = target.spot(mind);
        if (!lead) return Status::failure;
        Gait gait = movement.of(mind);
        if (lead->stance == Stance::approach && lead->present()) gait.arriveRadius = standOffDistance(mind, *lead, 1);
        const Status status = statusOf(mind.moveTo(lead->position, gait));
        if (status != Status::running) mind.dealWith(*lead);
        return status;
    }
};

void describe(Fields& f, InvestigateNode& node) {
    f.add("target", node.target, "The target to investigate; by default the NPC's lead");
    addSpeed(f, node.movement);
}

/// Visits random places around the point where it started, and looks around at each.
struct SearchNode : GuardTask {
    struct State {
        Duration endsAt;
        /// When the NPC stops looking around. It is `never` while the NPC walks to a place.
        Duration looksUntil;
        Vec3 centre;
        Vec3 place;
        std::uint32_t visited = 0;
        std::uint32_t draws = 0;

        [[nodiscard]] bool sound() const { return valid::timestamp.contains(endsAt) && valid::number.contains(centre); }
    };
    bool camp = false;

    SearchNode() : GuardTask{{}, {walkingSpeed, {.reportsArrival = false}}} {}

    void start(Tick& tick, State& state) const {
        const Mind& mind = *tick.mind;
        const Duration wait =
            Duration::seconds(camp && mind.target() != nullptr ? 5 * mind.preset().character.camping : 0);
        state = {tick.now() + mind.preset().search.time,
                 tick.now() + wait,
                 mind.position(),
                 mind.position(),
                 0,
                 state.draws};
    }
    Status tick(Tick& tick, State& state) const {
        Mind& mind = *tick.mind;
        if (tick.now() >= state.endsAt) return Status::success;
        if (tick.now() >= state.looksUntil) {
            if (state.visited++ >= static_cast<std::uint32_t>(mind.preset().search.spots)) return Status::success;
            pickPlace(tick, state);
        }
        if (state.looksUntil != never) {
            if (state.visited > 0) mind.face(mind.yaw() + lookTurn(state));
        } else if (mind.moveTo(state.place, gaitToFinishInTime(tick, state)) != Progress::walking) {
            state.looksUntil = tick.now() + lookTime;
        }
        return Status::running;
    }

private:
    static constexpr Duration lookTime = Duration::seconds(0.6);

    static float lookTurn(const State& state) { return state.draws % 2 == 0 ? 0.25F : -0.25F; }

    /// Picks the further of two random places, so that the search spreads out.
    static void pickPlace(Tick& tick, State& state) {
        Mind& mind = *tick.mind;
        state.place = state.centre;
        for (std::uint64_t choice = 0; choice < 2; ++choice) {
            const auto place = mind.randomPointNear(state.centre, mind.preset().search.radius,
                                                    hashCombine(tick.seed + choice, state.draws));
            if (place && (choice == 0 ||
                          groundDistance(*place, mind.position()) > groundDistance(state.place, mind.position()))) {
                state.place = *place;
            }
        }
        ++state.draws;
        state.looksUntil = never;
        mind.stop();
        mind.faceAhead();
    }

    /// Returns the node's gait, sped up to at most a run if that is needed to visit all the places in time.
    [[nodiscard]] Gait gaitToFinishInTime(const Tick& tick, const State& state) const {
        const Mind& mind = *tick.mind;
        const auto placesLeft = static_cast<float>(mind.preset().search.spots) - static_cast<float>(state.visited) + 1;
        const float secondsLeft = toSeconds(state.endsAt - tick.now()) - placesLeft * toSeconds(lookTime);
        const float metresLeft =
            groundDistance(mind.position(), state.place) + (placesLeft - 1) * mind.preset().search.radius;
        Gait gait = movement.of(mind);
        gait.speed = std::max(gait.speed, std::min(metresLeft / std::max(secondsLeft, 0.1F), mind.preset().move.run));
        return gait;
    }
};

void describe(Fields& f, SearchNode& node) {
    addSpeed(f, node.movement);
    f.add("camp", node.camp, "Whether the NPC first waits 5 s times its camping trait for a lost target to reappear");
}

} // namespace

void addGuardNodes(Registry& registry) {
    registry.addKind<PatrolNode>("ai.patrol");
    registry.addKind<ReturnNode>("ai.return");
    registry.addKind<ChaseNode>("ai.chase");
    registry.addKind<InvestigateNode>("ai.investigate");
    registry.addKind<SearchNode>("ai.search");
}

} // namespace wits::brain
