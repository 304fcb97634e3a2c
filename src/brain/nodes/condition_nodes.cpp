// Condition nodes, which test what an NPC knows.
#include "brain/nodes/formation.hpp"
#include "brain/nodes/node_types.hpp"
#include "brain/nodes/params.hpp"
#include "logic/comparison.hpp"

namespace wits::brain {
namespace {

struct DistanceNode {
    Target target;
    logic::Comparison op = logic::Comparison::less;
    float distance = 0;

    bool test(Tick& tick) const {
        const std::optional<Vec3> point = target.locate(*tick.mind);
        return point && logic::compare(groundDistance(*point, tick.mind->position()), op, distance);
    }
};

void describe(Fields& f, DistanceNode& node) {
    f.need("target", node.target, "The target to measure the horizontal distance to");
    f.add("op", node.op, "The comparison operator");
    f.need("distance", node.distance, "The distance to compare with", distanceBounds);
}

struct InAreaNode {
    std::optional<Vec3> center;
    std::optional<float> radius;
    std::optional<Vec3> low;
    std::optional<Vec3> high;
    std::optional<Target> who;

    bool test(Tick& tick) const {
        const std::optional<Vec3> at = who ? who->locate(*tick.mind) : tick.mind->position();
        if (at && center && radius) return groundDistance(*at, *center) <= *radius;
        return at && low && high && at->x >= low->x && at->x <= high->x && at->z >= low->z && at->z <= high->z;
    }
};

void describe(Fields& f, InAreaNode& node) {
    f.add("center", node.center, "The centre of a circular area");
    f.add("radius", node.radius, "The radius of the circular area", distanceBounds);
    f.add("min", node.low, "The minimum corner of a rectangular area");
    f.add("max", node.high, "The maximum corner of the rectangular area");
    f.add("who", node.who, "The target that must be inside; by default the NPC itself");
    const bool round = node.center && node.radius && !node.low && !node.high;
    const bool square = node.low && node.high && !node.center && !node.radius;
    f.require(round || square, {}, R"(needs either "center" and "radius", or "min" and "max")");
    if (node.low && node.high)
        f.require(node.low->x <= node.high->x && node.low->z <= node.high->z, "max", R"(must not be below "min")");
}

/// The values of `Relation` in the same order, and `any`.
enum class RelationFilter : std::uint8_t { hostile, neutral, friendly, any };

void describe(Fields& f, RelationFilter& filter) {
    describeChoice(f, filter, {"hostile", "neutral", "friendly", "any"});
}

bool matchesRelation(RelationFilter filter, const Spot& spot) {
    return spot.who && (filter == RelationFilter::any || static_cast<Relation>(filter) == spot.relation);
}

struct SeesNode {
    RelationFilter relation = RelationFilter::hostile;
    bool focusOnly = false;

    bool test(Tick& tick) const {
        return std::ranges::any_of(tick.mind->spots(), [&](const Spot& spot) {
            return spot.inSight() && matchesRelation(relation, spot) && (spot.inFocus || !focusOnly);
        });
    }
};

void describe(Fields& f, SeesNode& node) {
    f.add("relation", node.relation, "The relation that a visible entity must have");
    f.add("focusOnly", node.focusOnly, "Whether to exclude peripheral vision");
}

struct RemembersNode {
    RelationFilter relation = RelationFilter::hostile;

    bool test(Tick& tick) const {
        return std::ranges::any_of(tick.mind->spots(),
                                   [&](const Spot& spot) { return matchesRelation(relation, spot); });
    }
};

void describe(Fields& f, RemembersNode& node) {
    f.add("relation", node.relation, "The relation that a remembered entity must have");
}

struct HeardNode {
    Duration within = Duration::seconds(1);

    bool test(Tick& tick) const { return tick.mind->sinceNoise().value_or(never) <= within; }
};

void describe(Fields& f, HeardNode& node) {
    f.add("withinSeconds", node.within, "The maximum time since the noise", timeBounds);
}

struct HasLeadNode {
    bool glimpsed = false;
    bool alarming = false;
    Symbol tag;

    bool test(Tick& tick) const {
        const Spot* lead = tick.mind->lead();
        return lead != nullptr && ((lead->inView && !lead->sighting) || !glimpsed) && (lead->alarming || !alarming) &&
               (!tag || lead->tag == tag);
    }
};

void describe(Fields& f, HasLeadNode& node) {
    f.add("glimpsed", node.glimpsed, "Whether the stimulus must be in view but not yet fully spotted");
    f.add("alarming", node.alarming, "Whether the stimulus must be alarming, such as a gunshot or a corpse");
    f.add("tag", node.tag, "The tag that the lead must have: body, door, light, object, alarm or the type of a noise");
}

struct HasTargetNode {
    static bool test(Tick& tick) { return freshTarget(*tick.mind) != nullptr; }
};

struct HasReactedNode {
    static bool test(Tick& tick) { return tick.mind->hasReacted(); }
};

struct KnowsNode {
    Target target;

    bool test(Tick& tick) const { return target.locate(*tick.mind).has_value(); }
};

void describe(Fields& f, KnowsNode& node) {
    f.need("target", node.target, "The target whose position the NPC must know");
}

struct HealthNode {
    logic::Comparison op = logic::Comparison::less;
    std::optional<float> fraction;

    bool test(Tick& tick) const {
        return logic::compare(tick.mind->health(), op,
                              fraction.value_or(0.7F * tick.mind->preset().character.selfPreservation));
    }
};

void describe(Fields& f, HealthNode& node) {
    f.add("op", node.op, "The comparison operator");
    f.add("share", node.fraction,
          "The fraction of maximum health; by default the retreat threshold, 0.7 times selfPreservation",
          fractionBounds);
}

struct HasAlliesNode {
    float radius = 10;
    int count = 1;

    bool test(Tick& tick) const { return std::ssize(tick.mind->allies(radius)) >= count; }
};

void describe(Fields& f, HasAlliesNode& node) {
    f.add("radius", node.radius, "The radius in which allies are counted", distanceBounds);
    f.add("count", node.count, "The minimum number of allies", between(1, 8));
}

struct DealWithNode {
    static bool test(Tick& tick) {
        const Spot* lead = tick.mind->lead();
        if (lead != nullptr) tick.mind->dealWith(*lead);
        return lead != nullptr;
    }
};

struct InReachNode : Targeting {
    float margin = 0;

    bool test(Tick& tick) const {
        // A margin is for hysteresis, so it also covers a target that has only just slipped out of view or touch.
        const Duration grace = Duration::seconds(margin > 0 ? 1 : 0);
        const std::optional<Spot> enemy = subject(*tick.mind);
        return enemy && (enemy->present() || tick.mind->now() < enemy->seenAt + grace) &&
               tick.mind->inReach(*enemy, margin) && (target || !mustHoldAttack(*tick.mind, std::max(0.F, margin)));
    }
};

void describe(Fields& f, InReachNode& node) {
    addTarget(f, node, "The target to test; by default the NPC's own");
    f.add("margin", node.margin, "A distance added to the melee range; negative to require a closer enemy",
          between(-100, 100, "m"));
}

/// Succeeds if the NPC remembers a target that it can neither attack nor get to.
struct CannotEngageNode {
    Target target{{.known = Target::Known::target}};

    bool test(Tick& tick) const {
        const std::optional<Spot> enemy = target.spot(*tick.mind);
        return enemy && !tick.mind->canEngage(*enemy);
    }
};

void describe(Fields& f, CannotEngageNode& node) {
    f.add("target", node.target, "The target to test; by default the NPC's own");
}

struct WasHurtNode {
    Duration within = Duration::seconds(1);

    bool test(Tick& tick) const { return wasHurtWithin(*tick.mind, within.inSeconds()); }
};

void describe(Fields& f, WasHurtNode& node) {
    f.add("withinSeconds", node.within, "The maximum time since the damage", timeBounds);
}

/// Succeeds if a threat that the NPC flees from is close, or has hurt it within the last second.
struct ThreatenedNode {
    float distance = 8;

    bool test(Tick& tick) const {
        const Mind& mind = *tick.mind;
        const Spot* threat = mind.threat();
        if (threat == nullptr) return false;
        const bool justAttacked = threat->attacker && wasHurtWithin(mind, 1);
        return justAttacked || length(threat->position - mind.position()) < distance;
    }
};

void describe(Fields& f, ThreatenedNode& node) {
    f.add("distance", node.distance, "The distance within which a threat counts", distanceBounds);
}

/// An NPC feels a hazard directly, so this needs no perception of it.
struct NearHazardNode {
    Symbol tag;
    float margin = 0;

    bool test(Tick& tick) const { return tick.mind->nearHazard(tag, margin); }
};

void describe(Fields& f, NearHazardNode& node) {
    f.add("tag", node.tag, "A tag that the hazard must have; by default any hazard matches");
    f.add("margin", node.margin, "A distance added to the hazard's radius", distanceBounds);
}

struct HasAdviceNode {
    static bool test(Tick& tick) { return tick.mind->advice().has_value(); }
};

} // namespace

void addConditionNodes(Registry& registry) {
    registry.addKind<DistanceNode>("ai.distance");
    registry.addKind<InAreaNode>("ai.in-area");
    registry.addKind<SeesNode>("ai.perception.sees");
    registry.addKind<RemembersNode>("ai.perception.remembers");
    registry.addKind<HeardNode>("ai.perception.heard");
    registry.addKind<HasLeadNode>("ai.has-lead");
    registry.addKind<HasTargetNode>("ai.has-target");
    registry.addKind<HasReactedNode>("ai.has-reacted");
    registry.addKind<KnowsNode>("ai.knows");
    registry.addKind<HealthNode>("ai.health");
    registry.addKind<HasAlliesNode>("ai.has-allies");
    registry.addKind<DealWithNode>("ai.deal-with-lead");
    registry.addKind<InReachNode>("ai.in-reach");
    registry.addKind<CannotEngageNode>("ai.cannot-engage");
    registry.addKind<WasHurtNode>("ai.was-hurt");
    registry.addKind<ThreatenedNode>("ai.threatened");
    registry.addKind<NearHazardNode>("ai.near-hazard");
    registry.addKind<HasAdviceNode>("ai.has-advice");
}

} // namespace wits::brain
