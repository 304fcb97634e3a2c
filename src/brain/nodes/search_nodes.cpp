// The nodes that investigate a lead, and search for a lost target.
#include "brain/nodes/node_types.hpp"
#include "brain/nodes/params.hpp"
#include "core/column_types.hpp"
#include "core/random.hpp"

namespace wits::brain {
namespace {

/// Walks to the stimulus that `Mind::lead` returns, and marks it as handled. It stops to examine a clue.
struct InvestigateNode : GuardTask {
    struct State {
        /// When the NPC reached its clue. It is `never` while the NPC walks.
        Duration arrivedAt = never;

        [[nodiscard]] bool sound() const { return valid::timestamp.contains(arrivedAt); }
    };

    Target target{{.known = Target::Known::lead}};
    bool restore = false;

    InvestigateNode() : GuardTask{{}, {walkingSpeed, {.arriveRadius = 0.6F}}} {}

    Status peek(Tick& tick, State& /*state*/) const {
        return target.locate(*tick.mind) ? Status::running : Status::failure;
    }
    static void start(Tick& /*tick*/, State& state) { state = {}; }
    Status tick(Tick& tick, State& state) const {
        Mind& mind = *tick.mind;
        const std::optional<Spot> lead = target.spot(mind);
        if (!lead) return Status::failure;
        Gait gait = movement.of(mind);
        if (lead->stance == Stance::approach && lead->present()) gait.arriveRadius = standOffDistance(mind, *lead, 1);
        Status status = statusOf(mind.moveTo(lead->position, gait));
        if (status == Status::success && isClue(*lead)) {
            status = examine(tick, state, *lead);
        } else if (std::exchange(state.arrivedAt, never) != never) {
            mind.showPose();
            mind.faceAhead();
        }
        if (status != Status::running) mind.dealWith(*lead);
        return status;
    }

private:
    static bool isClue(const Spot& lead) {
        return lead.tag && lead.source.text() == "sight" && lead.stance == Stance::approach;
    }

    Status examine(Tick& tick, State& state, const Spot& clue) const {
        Mind& mind = *tick.mind;
        state.arrivedAt = std::min(state.arrivedAt, tick.now());
        mind.face(mind.locate(clue.who).value_or(clue.position));
        mind.showPose("examine");
        if (tick.now() < state.arrivedAt + Duration::seconds(1.5)) return Status::running;
        if (restore) mind.restoreClue(clue);
        return Status::success;
    }
};

void describe(Fields& f, InvestigateNode& node) {
    f.add("target", node.target, "The target to investigate; by default the NPC's lead");
    f.add("restore", node.restore, "Whether the NPC puts a door or a light that it investigates back as it was");
    addSpeed(f, node.movement);
}

/// Takes part in the squad's search. Alone, it visits random places around where it started, and looks around at each.
struct SearchNode : GuardTask {
    struct State {
        Duration endsAt;
        /// When the NPC stops looking around. It is `never` while the NPC walks to a place.
        Duration looksUntil;
        Vec3 centre;
        Vec3 place;
        std::uint32_t visited = 0;
        std::uint32_t draws = 0;
        /// It is not 0 once the squad has given the NPC a goal.
        std::uint64_t shared = 0;

        [[nodiscard]] bool sound() const { return valid::timestamp.contains(endsAt) && valid::number.contains(centre); }
        void relocate(const Relocation& relocation) {
            relocation(centre);
            relocation(place);
        }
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
        if (tick.now() >= state.endsAt) return giveUp(mind);
        if (const std::optional<SearchGoal> goal = mind.searchGoal()) {
            state.shared = 1;
            headFor(tick, *goal);
            return Status::running;
        }
        if (state.shared != 0) return giveUp(mind);
        if (tick.now() >= state.looksUntil) {
            if (state.visited++ >= static_cast<std::uint32_t>(mind.preset().search.spots)) return giveUp(mind);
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

    static Status giveUp(Mind& mind) {
        bark(mind, "giveUp");
        return Status::success;
    }

    /// Hurries to a goal of the squad's search.
    void headFor(Tick& tick, const SearchGoal& goal) const {
        Mind& mind = *tick.mind;
        Gait gait = movement.of(mind);
        gait.speed = std::max(gait.speed, (mind.preset().move.walk + mind.preset().move.run) / 2);
        gait.repathInterval = {};
        if (goal.hidingPlace) {
            mind.use({}, 0, goal.hidingPlace, gait.speed);
            return;
        }
        mind.stopUsing();
        if (mind.moveTo(goal.position, gait) == Progress::walking) {
            mind.faceAhead();
        } else {
            mind.face(mind.yaw() + 0.25F);
        }
    }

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

void addSearchNodes(Registry& registry) {
    registry.addKind<InvestigateNode>("ai.investigate");
    registry.addKind<SearchNode>("ai.search");
}

} // namespace wits::brain
