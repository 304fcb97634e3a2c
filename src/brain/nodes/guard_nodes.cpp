// A guard's tasks: patrol, return and chase. Their default speeds and times come from the preset.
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

struct PatrolNode : GuardTask {
    PatrolNode() : GuardTask{{}, {walkingSpeed, preciseArrival}} {}

    Status tick(Tick& tick) const {
        Mind& mind = *tick.mind;
        if (mind.keepFormation()) return Status::running;
        const Gait gait = movement.of(mind);
        if (mind.followSchedule(gait.speed) == Status::running) return Status::running;
        if (mind.hasRoute() && gait.speed > 0) {
            mind.faceAhead();
            mind.patrol(gait);
        } else {
            standAtHome(mind, gait);
        }
        return Status::running;
    }
};

/// Walks to the nearest reachable waypoint of the patrol route, or else home. An NPC with a schedule has no post.
struct ReturnNode : GuardTask {
    struct State {
        Vec3 post;

        void relocate(const Relocation& relocation) { relocation(post); }
    };
    ReturnNode() : GuardTask{{}, {walkingSpeed, preciseArrival}} {}

    static void start(Tick& tick, State& state) { state.post = tick.mind->rejoinRoute().value_or(tick.mind->home()); }
    Status tick(Tick& tick, State& state) const {
        if (tick.mind->keepFormation() || tick.mind->activity()) return Status::success;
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

} // namespace

void addGuardNodes(Registry& registry) {
    registry.addKind<PatrolNode>("ai.patrol");
    registry.addKind<ReturnNode>("ai.return");
    registry.addKind<ChaseNode>("ai.chase");
}

} // namespace wits::brain
