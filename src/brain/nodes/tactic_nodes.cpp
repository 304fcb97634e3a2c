// Nodes that choose where to stand in a fight, or that move with a group.
#include "brain/nodes/formation.hpp"
#include "brain/nodes/node_types.hpp"
#include "brain/nodes/params.hpp"
#include "core/fixed_vector.hpp"
#include "wits/steering.hpp"

namespace wits::brain {
namespace {

/// The base of nodes that pick a position when they start, and then run to it.
struct PositioningTask {
    struct State {
        Vec3 place;
    };

    static Status runTo(const Tick& tick, const State& state) {
        return statusOf(tick.mind->moveTo(
            state.place, {.speed = tick.mind->preset().move.run, .arriveRadius = 0.2F, .reportsArrival = false}));
    }
};

float preferredDistance(const Mind& mind) {
    return mind.preset().combat.keepAway * (1.5F - mind.preset().character.aggression);
}

/// Retreats from an enemy that has come within two thirds of the preferred distance.
struct BackOffNode : PositioningTask {
    static std::optional<Vec3> refuge(const Mind& mind) {
        const Spot* enemy = mind.enemy();
        const float distance = enemy != nullptr ? groundDistance(enemy->position, mind.position()) : INFINITY;
        return distance < preferredDistance(mind) * 2 / 3
                   ? mind.fleePoint(enemy->position, std::max(3.F, preferredDistance(mind) - distance))
                   : std::nullopt;
    }
    static Status peek(Tick& tick, State& /*state*/) { return refuge(*tick.mind) ? Status::running : Status::failure; }
    static void start(Tick& tick, State& state) { state.place = refuge(*tick.mind).value_or(tick.mind->position()); }
    static Status tick(Tick& tick, State& state) {
        if (const Spot* target = tick.mind->target()) tick.mind->face(target->position);
        return runTo(tick, state);
    }
};

struct TakeCoverNode : PositioningTask {
    Target from{.known = Target::Known::target};
    float radius = 12;

    Status peek(Tick& tick, State& /*state*/) const {
        const Mind& mind = *tick.mind;
        const std::optional<Vec3> threat = from.locate(mind);
        if (!threat) return Status::failure;
        return !mind.hasLineTo(*threat, Passage::sight) || groundDistance(*threat, mind.position()) > 2 * radius
                   ? Status::success
                   : Status::running;
    }
    void start(Tick& tick, State& state) const {
        const Mind& mind = *tick.mind;
        const Vec3 threat = from.locate(mind).value_or(mind.position());
        const std::optional<Vec3> cover = mind.coverFrom(threat, radius);
        state.place = cover ? *cover : mind.fleePoint(threat, radius).value_or(mind.position());
    }
    static Status tick(Tick& tick, State& state) { return runTo(tick, state); }
};

void describe(Fields& f, TakeCoverNode& node) {
    f.add("from", node.from, "The threat to take cover from; by default the NPC's target");
    f.add("radius", node.radius, "The search radius for cover; if there is none, the NPC flees this far",
          above(0, "m", distanceBounds.most));
}

/// Waits for a target that is out of sight to reappear. The `camping` trait sets for how long.
struct CampNode {
    static Status peek(Tick& tick) {
        const Mind& mind = *tick.mind;
        const Spot* target = mind.target();
        const bool waits = target != nullptr &&
                           !(target->present() && mind.hasLineTo(target->position, Passage::sight)) &&
                           mind.now() < target->seenAt + Duration::seconds(5 * mind.preset().character.camping);
        return waits ? Status::running : Status::success;
    }
    static Status tick(Tick& tick) {
        if (const Spot* target = tick.mind->target()) tick.mind->face(target->position);
        return peek(tick);
    }
};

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
    registry.addKind<CampNode>("ai.camp");
    registry.addKind<StayBehindNode>("ai.stay-behind");
    registry.addKind<FlockNode>("ai.flock");
}

} // namespace wits::brain
