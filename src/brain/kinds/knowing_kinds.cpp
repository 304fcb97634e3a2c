// Conditions on what a character knows.
#include "brain/kinds/formation.hpp"
#include "brain/kinds/node_types.hpp"
#include "brain/kinds/params.hpp"
#include "logic/comparison.hpp"

namespace wits::brain {
namespace {

struct DistanceKind {
    Target target;
    logic::Comparison op = logic::Comparison::less;
    float distance = 0;

    bool test(Tick& tick) const {
        const std::optional<Vec3> point = target.locate(*tick.mind);
        return point && logic::compare(groundDistance(*point, tick.mind->position()), op, distance);
    }
};

void describe(Fields& f, DistanceKind& kind) {
    f.need("target", kind.target, "The target to measure the horizontal distance to");
    f.add("op", kind.op, "The comparison operator");
    f.need("distance", kind.distance, "The distance to compare with", distanceBounds);
}

struct InAreaKind {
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

void describe(Fields& f, InAreaKind& kind) {
    f.add("center", kind.center, "The centre of a circular area");
    f.add("radius", kind.radius, "The radius of the circular area", distanceBounds);
    f.add("min", kind.low, "The minimum corner of a rectangular area");
    f.add("max", kind.high, "The maximum corner of the rectangular area");
    f.add("who", kind.who, "The target that must be inside; by default the NPC itself");
    const bool round = kind.center && kind.radius && !kind.low && !kind.high;
    const bool square = kind.low && kind.high && !kind.center && !kind.radius;
    f.require(round || square, {}, R"(needs either "center" and "radius", or "min" and "max")");
    if (kind.low && kind.high)
        f.require(kind.low->x <= kind.high->x && kind.low->z <= kind.high->z, "max", R"(must not be below "min")");
}

/// A `Relation`, or any.
enum class Regard : std::uint8_t { hostile, neutral, friendly, any };

void describe(Fields& f, Regard& regard) {
    describeChoice(f, regard, {"hostile", "neutral", "friendly", "any"});
}

bool regards(Regard regard, const Spot& spot) {
    return spot.who && (regard == Regard::any || static_cast<Relation>(regard) == spot.relation);
}

struct SeesKind {
    Regard relation = Regard::hostile;
    bool focusOnly = false;

    bool test(Tick& tick) const {
        return std::ranges::any_of(tick.mind->spots(), [&](const Spot& spot) {
            return spot.inSight() && regards(relation, spot) && (spot.inFocus || !focusOnly);
        });
    }
};

void describe(Fields& f, SeesKind& kind) {
    f.add("relation", kind.relation, "The relation that a visible entity must have");
    f.add("focusOnly", kind.focusOnly, "Whether to exclude peripheral vision");
}

struct RemembersKind {
    Regard relation = Regard::hostile;

    bool test(Tick& tick) const {
        return std::ranges::any_of(tick.mind->spots(), [&](const Spot& spot) { return regards(relation, spot); });
    }
};

void describe(Fields& f, RemembersKind& kind) {
    f.add("relation", kind.relation, "The relation that a remembered entity must have");
}

struct HeardKind {
    Duration within = Duration::seconds(1);

    bool test(Tick& tick) const { return tick.mind->sinceNoise().value_or(never) <= within; }
};

void describe(Fields& f, HeardKind& kind) {
    f.add("withinSeconds", kind.within, "The maximum time since the noise", timeBounds);
}

struct HasLeadKind {
    bool glimpsed = false;
    bool alarming = false;

    bool test(Tick& tick) const {
        const Spot* lead = tick.mind->lead();
        return lead != nullptr && ((lead->inView && !lead->sighting) || !glimpsed) && (lead->alarming || !alarming);
    }
};

void describe(Fields& f, HasLeadKind& kind) {
    f.add("glimpsed", kind.glimpsed, "Whether the stimulus must be in view but not yet fully spotted");
    f.add("alarming", kind.alarming, "Whether the stimulus must be alarming, such as a gunshot or a corpse");
}

struct HasTargetKind {
    static bool test(Tick& tick) { return freshTarget(*tick.mind) != nullptr; }
};

struct HasReactedKind {
    static bool test(Tick& tick) { return tick.mind->hasReacted(); }
};

struct KnowsKind {
    Target target;

    bool test(Tick& tick) const { return target.locate(*tick.mind).has_value(); }
};

void describe(Fields& f, KnowsKind& kind) {
    f.need("target", kind.target, "The target whose position the NPC must know");
}

struct HealthKind {
    logic::Comparison op = logic::Comparison::less;
    std::optional<float> share;

    bool test(Tick& tick) const {
        return logic::compare(tick.mind->health(), op,
                              share.value_or(0.7F * tick.mind->preset().character.selfPreservation));
    }
};

void describe(Fields& f, HealthKind& kind) {
    f.add("op", kind.op, "The comparison operator");
    f.add("share", kind.share,
          "The fraction of maximum health; by default the retreat threshold, 0.7 times selfPreservation",
          fractionBounds);
}

struct HasAlliesKind {
    float radius = 10;
    int count = 1;

    bool test(Tick& tick) const { return std::ssize(tick.mind->allies(radius)) >= count; }
};

void describe(Fields& f, HasAlliesKind& kind) {
    f.add("radius", kind.radius, "The radius in which allies are counted", distanceBounds);
    f.add("count", kind.count, "The minimum number of allies", between(1, 8));
}

struct DealWithKind {
    static bool test(Tick& tick) {
        const Spot* lead = tick.mind->lead();
        if (lead != nullptr) tick.mind->dealWith(*lead);
        return lead != nullptr;
    }
};

struct InReachKind {
    float margin = 0;

    bool test(Tick& tick) const {
        const Spot* enemy = tick.mind->enemy();
        return enemy != nullptr && tick.mind->inReach(*enemy, margin) && !isHeldBack(*tick.mind, std::max(0.F, margin));
    }
};

void describe(Fields& f, InReachKind& kind) {
    f.add("margin", kind.margin, "A distance added to the melee range; negative to require a closer enemy",
          between(-100, 100, "m"));
}

/// Someone that it flees from is close, or has only just hurt it.
struct ThreatenedKind {
    float distance = 8;

    bool test(Tick& tick) const {
        const Mind& mind = *tick.mind;
        const Spot* threat = mind.threat();
        if (threat == nullptr) return false;
        const bool stung = threat->attacker && mind.sinceDamage().value_or(never) < Duration::seconds(1);
        return stung || length(threat->position - mind.position()) < distance;
    }
};

void describe(Fields& f, ThreatenedKind& kind) {
    f.add("distance", kind.distance, "The distance within which a threat counts", distanceBounds);
}

/// A hazard is felt on the skin, so this needs no spot.
struct NearHazardKind {
    Symbol tag;
    float margin = 0;

    bool test(Tick& tick) const { return tick.mind->nearHazard(tag, margin); }
};

void describe(Fields& f, NearHazardKind& kind) {
    f.add("tag", kind.tag, "A tag that the hazard must have; by default any hazard matches");
    f.add("margin", kind.margin, "A distance added to the hazard's radius", distanceBounds);
}

struct HasAdviceKind {
    static bool test(Tick& tick) { return tick.mind->advice().has_value(); }
};

} // namespace

void addKnowingKinds(Registry& registry) {
    registry.addKind<DistanceKind>("ai.distance");
    registry.addKind<InAreaKind>("ai.in-area");
    registry.addKind<SeesKind>("ai.perception.sees");
    registry.addKind<RemembersKind>("ai.perception.remembers");
    registry.addKind<HeardKind>("ai.perception.heard");
    registry.addKind<HasLeadKind>("ai.has-lead");
    registry.addKind<HasTargetKind>("ai.has-target");
    registry.addKind<HasReactedKind>("ai.has-reacted");
    registry.addKind<KnowsKind>("ai.knows");
    registry.addKind<HealthKind>("ai.health");
    registry.addKind<HasAlliesKind>("ai.has-allies");
    registry.addKind<DealWithKind>("ai.deal-with-lead");
    registry.addKind<InReachKind>("ai.in-reach");
    registry.addKind<ThreatenedKind>("ai.threatened");
    registry.addKind<NearHazardKind>("ai.near-hazard");
    registry.addKind<HasAdviceKind>("ai.has-advice");
}

} // namespace wits::brain
