// Nodes that choose where to stand in a fight, or that move with a group.
#include "brain/nodes/formation.hpp"
#include "brain/nodes/node_types.hpp"
#include "brain/nodes/params.hpp"
#include "core/fixed_vector.hpp"
#include "wits/steering.hpp"

namespace wits::brain {
namespace {

/// Runs to a position that the node has picked.
Status runTo(Mind& mind, Vec3 place) {
    return statusOf(
        mind.moveTo(place, {.speed = mind.preset().move.run, .arriveRadius = 0.2F, .reportsArrival = false}));
}

float preferredDistance(const Mind& mind) {
    return mind.preset().combat.keepAway * (1.5F - mind.preset().character.aggression);
}

/// Retreats from an enemy that has come within two thirds of the preferred distance.
struct BackOffNode : Targeting {
    struct State {
        Vec3 place;
    };

    [[nodiscard]] std::optional<Vec3> refuge(const Mind& mind) const {
        const std::optional<Vec3> enemy = target.value_or(Target{.known = Target::Known::enemy}).locate(mind);
        const float distance = enemy ? groundDistance(*enemy, mind.position()) : INFINITY;
        if (!enemy || distance >= preferredDistance(mind) * 2 / 3) return std::nullopt;
        const std::optional<Vec3> away = mind.fleePoint(*enemy, std::max(3.F, preferredDistance(mind) - distance));
        // A cornered NPC breaks out once it is being hit.
        return away || !wasHurtWithin(mind, 1) ? away : mind.fleePoint(*enemy, preferredDistance(mind), 180);
    }
    Status peek(Tick& tick, State& /*state*/) const { return refuge(*tick.mind) ? Status::running : Status::failure; }
    void start(Tick& tick, State& state) const { state.place = refuge(*tick.mind).value_or(tick.mind->position()); }
    Status tick(Tick& tick, State& state) const {
        if (const std::optional<Spot> enemy = subject(*tick.mind)) tick.mind->face(enemy->position);
        return runTo(*tick.mind, state.place);
    }
};

void describe(Fields& f, BackOffNode& node) {
    addTarget(f, node, "The target to back off from; by default the NPC's enemy");
}

struct TakeCoverNode {
    struct State {
        Vec3 place;
        /// With `hold`, the seconds until the NPC next checks whether its place is still safe.
        float checkIn = 0;
    };
    Target from{.known = Target::Known::target};
    float radius = 12;
    bool hold = false;

    [[nodiscard]] bool isSafe(const Mind& mind, Vec3 threat) const {
        const bool outOfTheWay = groundDistance(threat, mind.position()) > 2 * radius || mind.isHiddenFrom(threat);
        return outOfTheWay && !(hold && wasHurtWithin(mind, 1));
    }
    [[nodiscard]] Vec3 pickPlace(const Tick& tick, Vec3 threat) const {
        const Mind& mind = *tick.mind;
        std::optional<Vec3> place = mind.coverFrom(threat, radius);
        if (!place && hold) place = coverFromFire(mind, threat);
        if (!place) place = mind.fleePoint(threat, radius);
        if (!place && wasHurtWithin(mind, 1)) place = breakOutPoint(tick, threat, radius);
        return place.value_or(mind.position());
    }

    Status peek(Tick& tick, State& /*state*/) const {
        const std::optional<Vec3> threat = from.locate(*tick.mind);
        if (!threat) return Status::failure;
        return !hold && isSafe(*tick.mind, *threat) ? Status::success : Status::running;
    }
    void start(Tick& tick, State& state) const {
        const Mind& mind = *tick.mind;
        const Vec3 threat = from.locate(mind).value_or(mind.position());
        state = {isSafe(mind, threat) ? mind.position() : pickPlace(tick, threat)};
    }
    Status tick(Tick& tick, State& state) const {
        constexpr float checkInterval = 0.5F;
        Mind& mind = *tick.mind;
        if (!hold) return runTo(mind, state.place);
        const std::optional<Vec3> threat = from.locate(mind);
        if (!threat) return Status::failure;
        state.checkIn = std::max(0.F, state.checkIn - toSeconds(tick.dt));
        if (runTo(mind, state.place) == Status::running) {
            mind.faceAhead();
            const Vec3 toThreat = flat(*threat - mind.position());
            const bool cutOff = length(toThreat) < 3 && dot(toThreat, state.place - mind.position()) > 0;
            if (cutOff && state.checkIn == 0) state = {pickPlace(tick, *threat), 2 * checkInterval};
            return Status::running;
        }
        mind.face(*threat);
        if (state.checkIn == 0) state = {isSafe(mind, *threat) ? state.place : pickPlace(tick, *threat), checkInterval};
        return Status::running;
    }
};

void describe(Fields& f, TakeCoverNode& node) {
    f.add("from", node.from, "The threat to take cover from; by default the NPC's target");
    f.add("radius", node.radius, "The search radius for cover; if there is none, the NPC flees this far",
          above(0, "m", distanceBounds.most));
    f.add("hold", node.hold,
          "Whether to keep running, and to move again when the NPC is exposed or hurt, until the threat is forgotten");
}

/// Moves to a place with a clear line of fire, if the NPC cannot get one by shooting from here or by chasing.
struct FindShotNode : Targeting {
    struct State {
        /// No search is made before this time, since a search is costly.
        Duration retryAt;
        Vec3 place;
        /// Not 0 if the line of fire was already obstructed at the previous check.
        std::uint32_t obstructed = 0;
    };
    float radius = 30;

    static bool needsBetterPlace(const Mind& mind, const Spot& enemy) {
        const bool inRange = length(enemy.position - mind.position()) <= mind.preset().combat.range;
        return inRange ? mind.lineOfFire(enemy) != LineOfFire::clear : !mind.canReach(enemy.position);
    }

    Status peek(Tick& tick, State& state) const {
        const Mind& mind = *tick.mind;
        const std::optional<Spot> enemy = tick.now() >= state.retryAt ? subject(mind) : std::nullopt;
        if (!enemy || mind.preset().move.run <= 0 || mind.advice() || !needsBetterPlace(mind, *enemy))
            return Status::failure;
        // The NPC waits for a moment first, since the obstruction may pass.
        constexpr Duration patience = Duration::seconds(0.3);
        if (state.obstructed == 0 || tick.now() - patience > state.retryAt) {
            state = {tick.now() + patience, {}, 1};
            return Status::failure;
        }
        const std::optional<Vec3> place = mind.firingPoint(*enemy, radius);
        state = {tick.now() + Duration::seconds(1), place.value_or(Vec3{})};
        return place ? Status::running : Status::failure;
    }
    static void start(Tick& /*tick*/, State& /*state*/) {}
    Status tick(Tick& tick, State& state) const {
        const std::optional<Spot> enemy = subject(*tick.mind);
        if (!enemy) return Status::failure;
        tick.mind->face(enemy->position);
        const Status status = runTo(*tick.mind, state.place);
        if (status != Status::running) state.retryAt = tick.now() + Duration::seconds(1.5);
        return status;
    }
};

void describe(Fields& f, FindShotNode& node) {
    addTarget(f, node, "The target to find a line of fire to; by default the NPC's own");
    f.add("radius", node.radius, "The furthest that the NPC moves for a shot", above(0, "m", distanceBounds.most));
}

/// Waits for a target that has gone out of sight to reappear, unless the NPC is under fire.
struct CampNode {
    Target target{.known = Target::Known::target};
    Duration seconds = Duration::seconds(5);
    Symbol told = "told";

    Status peek(Tick& tick) const {
        const Mind& mind = *tick.mind;
        const std::optional<Spot> lost = target.spot(mind);
        const bool waits =
            lost && !(lost->present() && mind.hasLineTo(lost->position, Passage::sight)) && lost->source != told &&
            !wasHurtWithin(mind, 2) &&
            mind.now() < lost->seenAt + Duration::seconds(seconds.inSeconds() * mind.preset().character.camping);
        return waits ? Status::running : Status::success;
    }
    Status tick(Tick& tick) const {
        if (const std::optional<Vec3> place = target.locate(*tick.mind)) tick.mind->face(*place);
        return peek(tick);
    }
};

void describe(Fields& f, CampNode& node) {
    f.add("target", node.target, "The target to wait for; by default the NPC's own");
    f.add("seconds", node.seconds, "The wait for an NPC whose camping trait is 1, from when it last saw the target",
          timeBounds);
}

/// Keeps the NPC's allies between it and the enemy, or follows them if there is no enemy.
struct StayBehindNode : InterruptingTask {
    static constexpr float allyRadius = 30;

    static Status peek(Tick& tick) { return tick.mind->allies(allyRadius).empty() ? Status::failure : Status::running; }
    static Status tick(Tick& tick) {
        Mind& mind = *tick.mind;
        if (moveToSlot(mind, {.speed = mind.preset().move.run, .reportsArrival = false})) return Status::running;
        const std::span<const Ally> allies = mind.allies(allyRadius);
        if (allies.empty()) return Status::failure;
        const Vec3 allyPosition = std::ranges::min_element(allies, {}, &Ally::health)->position;
        const Spot* target = mind.target();
        const float gap = mind.preset().combat.range / 2;
        const Vec3 behind =
            target != nullptr ? allyPosition + normalized(flat(allyPosition - target->position)) * gap : allyPosition;
        const bool sheltered = target != nullptr && mind.canReach(behind);
        const float speed = target != nullptr ? mind.preset().move.run : 1.2F * mind.preset().move.walk;
        if (mind.moveTo(sheltered ? behind : allyPosition,
                        {.speed = speed, .arriveRadius = sheltered ? 1 : gap, .reportsArrival = false}) ==
            Progress::walking) {
            mind.faceAhead();
        } else {
            mind.face(allyPosition);
        }
        return Status::running;
    }
};

/// Boids flocking (cohesion, alignment and separation), with a shared wander and a pull toward home.
struct FlockNode : InterruptingTask {
    float radius = 8;
    float spacing = 1.4F;

    Status tick(Tick& tick) const {
        using namespace steering;
        Mind& mind = *tick.mind;
        FixedVector<Mover, 8> flock;
        for (const Ally& ally : mind.allies(radius)) {
            if (ally.sameGroup) flock.push({ally.position, ally.velocity});
        }
        const Mover self{mind.position(), {}, mind.preset().move.walk};
        mind.steer(blend(self, {{wander(self, mind.groupSeed(), mind.now()), 0.8F},
                                {cohere(self, flock), 0.6F},
                                {align(self, flock), 0.3F},
                                {separate(self, flock, spacing), 2},
                                {seek(self, mind.home()),
                                 std::min(2.F, squared(groundDistance(mind.home(), self.position) / radius))}}));
        return Status::running;
    }
};

void describe(Fields& f, FlockNode& node) {
    f.add("radius", node.radius,
          "The radius in which group members count as neighbours, and how far the flock strays from home",
          above(0, "m", distanceBounds.most));
    f.add("spacing", node.spacing, "The separation distance between group members", distanceBounds);
}

} // namespace

void addTacticNodes(Registry& registry) {
    registry.addKind<BackOffNode>("ai.back-off");
    registry.addKind<TakeCoverNode>("ai.take-cover");
    registry.addKind<FindShotNode>("ai.find-shot");
    registry.addKind<CampNode>("ai.camp");
    registry.addKind<StayBehindNode>("ai.stay-behind");
    registry.addKind<FlockNode>("ai.flock");
}

} // namespace wits::brain
