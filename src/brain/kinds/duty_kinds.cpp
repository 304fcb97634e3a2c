// A guard's duties, each paced by its preset.
#include "brain/kinds/formation.hpp"
#include "brain/kinds/node_types.hpp"
#include "brain/kinds/params.hpp"

namespace wits::brain {
namespace {

constexpr Gait toThePlace{.arriveRadius = 0.3F};

/// Walks home, and turns the way that it first faced. Answers whether it is still on its way.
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

/// A duty's only parameters are those of its pace.
struct Duty : Displacing {
    Pace pace;
};

void describe(Fields& f, Duty& duty) {
    addSpeed(f, duty.pace);
}

struct PatrolKind : Duty {
    PatrolKind() : Duty{{}, {walkingSpeed, toThePlace}} {}

    Status tick(Tick& tick) const {
        Mind& mind = *tick.mind;
        const Gait gait = pace.of(mind);
        if (mind.hasRoute() && gait.speed > 0) {
            mind.faceAhead();
            mind.patrol(gait);
        } else {
            standAtHome(mind, gait);
        }
        return Status::running;
    }
};

struct ReturnKind : Duty {
    struct State {
        Vec3 post;
    };
    ReturnKind() : Duty{{}, {walkingSpeed, toThePlace}} {}

    static void start(Tick& tick, State& state) { state.post = tick.mind->rejoinRoute().value_or(tick.mind->home()); }
    Status tick(Tick& tick, State& state) const {
        Gait gait = pace.of(*tick.mind);
        gait.reportsArrival = !tick.mind->hasRoute(); // Or the patrol that follows will report it.
        return statusOf(tick.mind->moveTo(state.post, gait));
    }
};

struct ChaseKind : Duty {
    ChaseKind()
        : Duty{{},
               {runningSpeed,
                {.arriveRadius = 0.3F, .reportsArrival = false, .repathInterval = Duration::seconds(0.25)}}} {}

    static Status peek(Tick& tick) { return freshTarget(*tick.mind) != nullptr ? Status::running : Status::failure; }
    Status tick(Tick& tick) const {
        if (peek(tick) == Status::failure) return Status::failure;
        Mind& mind = *tick.mind;
        const Spot& target = *mind.target();
        Gait gait = pace.of(mind);
        if (keepPlace(mind, gait)) return Status::running;
        if (target.present()) gait.arriveRadius = std::max(gait.arriveRadius, standOffDistance(mind, target, 0.75F));
        if (mind.moveTo(target.position, gait) == Progress::walking) {
            mind.faceAhead();
        } else if (target.inView || target.touching || !mind.isAt(target.position, 1)) {
            mind.face(target.position);
        } else if (target.velocity != Vec3{}) {
            mind.face(yawOf(target.velocity)); // It stands where the target vanished, and looks the way that it went.
        }
        return Status::running;
    }
};

struct InvestigateKind : Duty {
    InvestigateKind() : Duty{{}, {walkingSpeed, {.arriveRadius = 0.6F}}} {}

    static Status peek(Tick& tick) { return tick.mind->lead() != nullptr ? Status::running : Status::failure; }
    Status tick(Tick& tick) const {
        Mind& mind = *tick.mind;
        const Spot* lead = mind.lead();
        if (lead == nullptr) return Status::failure;
        Gait gait = pace.of(mind);
        if (lead->stance == Stance::approach && lead->present()) gait.arriveRadius = standOffDistance(mind, *lead, 1);
        const Status status = statusOf(mind.moveTo(lead->position, gait));
        if (status != Status::running) mind.dealWith(*lead);
        return status;
    }
};

struct SearchKind : Duty {
    struct State {
        Duration endsAt;
        /// Never, while it is on its way to a place.
        Duration looksUntil;
        Vec3 centre;
        Vec3 place;
        std::uint32_t visited = 0;
        std::uint32_t draws = 0;

        [[nodiscard]] bool sound() const { return valid::timestamp.contains(endsAt) && valid::number.contains(centre); }
    };
    SearchKind() : Duty{{}, {walkingSpeed, {.reportsArrival = false}}} {}

    static void start(Tick& tick, State& state) {
        const Mind& mind = *tick.mind;
        state = {tick.now() + mind.preset().search.time, tick.now(), mind.position(), mind.position(), 0, state.draws};
    }
    Status tick(Tick& tick, State& state) const {
        Mind& mind = *tick.mind;
        if (tick.now() >= state.endsAt) return Status::success;
        if (tick.now() >= state.looksUntil) {
            if (state.visited++ >= static_cast<std::uint32_t>(mind.preset().search.spots)) return Status::success;
            pickPlace(tick, state);
        }
        if (state.looksUntil != never) {
            mind.face(mind.yaw() + glance(state));
        } else if (mind.moveTo(state.place, hurried(tick, state)) != Progress::walking) {
            state.looksUntil = tick.now() + look;
        }
        return Status::running;
    }

private:
    static constexpr Duration look = Duration::seconds(0.6);

    static float glance(const State& state) { return state.draws % 2 == 0 ? 0.25F : -0.25F; }

    /// Of a few places, the one furthest from where it stands, so that the search spreads out.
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

    /// Faster than its pace, up to a run, if that is what it takes to see all its places in time.
    [[nodiscard]] Gait hurried(const Tick& tick, const State& state) const {
        const Mind& mind = *tick.mind;
        const auto placesLeft = static_cast<float>(mind.preset().search.spots) - static_cast<float>(state.visited) + 1;
        const float secondsLeft = toSeconds(state.endsAt - tick.now()) - placesLeft * toSeconds(look);
        const float metresLeft =
            groundDistance(mind.position(), state.place) + (placesLeft - 1) * mind.preset().search.radius;
        Gait gait = pace.of(mind);
        gait.speed = std::max(gait.speed, std::min(metresLeft / std::max(secondsLeft, 0.1F), mind.preset().move.run));
        return gait;
    }
};

} // namespace

void addDutyKinds(Registry& registry) {
    registry.addKind<PatrolKind>("ai.patrol");
    registry.addKind<ReturnKind>("ai.return");
    registry.addKind<ChaseKind>("ai.chase");
    registry.addKind<InvestigateKind>("ai.investigate");
    registry.addKind<SearchKind>("ai.search");
}

} // namespace wits::brain
