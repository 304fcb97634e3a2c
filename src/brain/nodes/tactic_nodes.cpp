// Nodes that choose where to stand in a fight, or that move with a group.
#include "brain/nodes/formation.hpp"
#include "brain/nodes/node_types.hpp"
#include "brain/nodes/params.hpp"

#include "core/fixed_vector.hpp"
#include "wits/steering.hpp"

#include <fmt/format.h>

namespace wits::brain {
namespace {

float preferredDistance(const Mind& mind) {
    return mind.preset().combat.keepAway * (1.5F - mind.preset().character.aggression);
}

/// Retreats from an enemy that has come within two thirds of the preferred distance.
struct BackOffNode : Targeting {
    struct State {
        Vec3 place;

        void relocate(const Relocation& relocation) { relocation(place); }
    };

    [[nodiscard]] std::optional<Vec3> refuge(const Mind& mind) const {
        const std::optional<Vec3> enemy =
            target ? target->locate(mind) : locateTarget(mind, {.known = Target::Known::enemy});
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

/// Moves to a place with a clear line of fire, if the NPC cannot get one by shooting from here or by chasing.
struct FindShotNode : Targeting {
    struct State {
        /// No search is made before this time, since a search is costly.
        Duration retryAt;
        Vec3 place;
        /// Not 0 if the line of fire was already obstructed at the previous check.
        std::uint32_t obstructed = 0;

        void relocate(const Relocation& relocation) { relocation(place); }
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
    Target target{{.known = Target::Known::target}};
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
struct StayBehindNode {
    struct State {
        /// Until this time `offset` is the way from the ally to the best place behind it, or zero if there is none.
        Duration validUntil;
        Vec3 offset;
        float unused = 0;
    };
    static constexpr float allyRadius = 30;

    /// Returns the query for the place around `ally` that is most directly behind it.
    static PositionQuery behindQuery(Vec3 ally, float gap) {
        return queryOf(fmt::format(R"({{"points": {{"shape": "ring", "around": {0}, "radius": {1}}}, "tests": [
            {{"test": "angle", "of": {0}, "from": {{"known": "target"}}, "min": 100, "weight": 1}}]}})",
                                   targetAt(ally), gap));
    }
    /// Returns a place `gap` metres from `ally` on its far side from `enemy`, or nothing if none can be reached.
    static std::optional<Vec3> shelter(Tick& tick, State& state, Vec3 ally, Vec3 enemy, float gap) {
        Mind& mind = *tick.mind;
        if (const Vec3 behind = ally + normalized(flat(ally - enemy)) * gap; mind.canReach(behind)) return behind;
        const QueryResult best =
            tick.now() < state.validUntil ? QueryResult{Status::running} : mind.query(behindQuery(ally, gap));
        if (best.status != Status::running)
            state = {tick.now() + Duration::seconds(2), best.status == Status::success ? best.position - ally : Vec3{}};
        const bool isUsable = state.offset != Vec3{} && mind.canReach(ally + state.offset);
        return isUsable ? std::optional(ally + state.offset) : std::nullopt;
    }

    static Status peek(Tick& tick, State& /*state*/) {
        return tick.mind->allies(allyRadius).empty() ? Status::failure : Status::running;
    }
    static void start(Tick& /*tick*/, State& state) { state = {}; }
    static Status tick(Tick& tick, State& state) {
        Mind& mind = *tick.mind;
        if (moveToSlot(mind, {.speed = mind.preset().move.run, .reportsArrival = false})) return Status::running;
        const std::span<const Ally> allies = mind.allies(allyRadius);
        if (allies.empty()) return Status::failure;
        const Vec3 ally = std::ranges::min_element(allies, {}, &Ally::health)->position;
        const Spot* target = mind.target();
        const float gap = mind.preset().combat.range / 2;
        const std::optional<Vec3> place =
            target != nullptr ? shelter(tick, state, ally, target->position, gap) : std::nullopt;
        const float speed = target != nullptr ? mind.preset().move.run : 1.2F * mind.preset().move.walk;
        if (mind.moveTo(place.value_or(ally),
                        {.speed = speed, .arriveRadius = place ? 1 : gap, .reportsArrival = false}) ==
            Progress::walking) {
            mind.faceAhead();
        } else {
            mind.face(ally);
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

    registry.addKind<FindShotNode>("ai.find-shot");
    registry.addKind<CampNode>("ai.camp");
    registry.addKind<StayBehindNode>("ai.stay-behind");
    registry.addKind<FlockNode>("ai.flock");
}

} // namespace wits::brain
