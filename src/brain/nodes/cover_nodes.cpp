// The nodes that take cover, and that fight from it.
#include "brain/nodes/node_types.hpp"
#include "brain/nodes/params.hpp"

#include <fmt/format.h>

namespace wits::brain {
namespace {

/// Cover is narrow, so an NPC goes this close to its point, in metres.
constexpr float coverArrival = 0.1F;

/// Returns the cover at the point that the NPC has claimed, if that still shields it from `threat`.
std::optional<Cover> claimedCover(const Mind& mind, Vec3 threat) {
    const std::optional<Vec3> point = mind.claimedPoint();
    return point ? mind.coverAt(*point, threat) : std::nullopt;
}

/// Returns the place from which the NPC can fire out of its cover at a `threat` that is in range.
std::optional<Vec3> peekPlace(const Mind& mind, Vec3 threat) {
    const std::optional<Cover> cover = claimedCover(mind, threat);
    // The NPC may stop a little short of that place.
    const float range = mind.preset().combat.range - 2 * coverArrival;
    const bool inRange = cover && cover->peek && length(threat - *cover->peek) <= range;
    return inRange ? cover->peek : std::nullopt;
}

struct TakeCoverNode {
    // NOLINTNEXTLINE(performance-enum-size): saved state may have no padding.
    enum class Plan : std::uint32_t {
        hide = 0,  ///< The NPC makes for a place that is only out of sight, or far away.
        cover = 1, ///< It makes for cover that it has claimed.
    };
    struct State {
        Vec3 place;
        /// With `hold`, the seconds until the NPC next checks whether its place is still safe.
        float checkIn = 0;
        /// Without `flee`, a node that has found no cover looks again at this time.
        Duration retryAt;
        Plan plan = Plan::hide;
        /// Not 0 while the NPC waits for the answer to its query.
        std::uint16_t searching = 0;
        std::uint16_t hasArrived = 0;

        void relocate(const Relocation& relocation) { relocation(place); }
    };
    static constexpr float checkInterval = 0.5F;
    static constexpr Duration retryInterval = Duration::seconds(2);

    Target from{{.known = Target::Known::target}};
    float radius = 12;
    bool hold = false;
    bool flee = true;
    PositionQuery query;

    /// Returns where the threat is. A hazard that has hurt the NPC is none, because no cover shields from it.
    [[nodiscard]] std::optional<Vec3> locateThreat(const Mind& mind) const {
        const Spot* attacker = from.known == Target::Known::attacker ? mind.attacker() : nullptr;
        return attacker != nullptr && attacker->hazard ? std::nullopt : from.locate(mind);
    }
    [[nodiscard]] bool isSafe(const Mind& mind, Vec3 threat) const {
        const bool outOfTheWay = groundDistance(threat, mind.position()) > 2 * radius || mind.isHiddenFrom(threat);
        return flee && outOfTheWay && !(hold && wasHurtWithin(mind, 1));
    }
    /// Returns the query for the nearest hidden cover that is not much closer to the threat, nor behind it.
    [[nodiscard]] PositionQuery defaultQuery(const Mind& mind, Vec3 threat) const {
        const float minDistance = std::max(5.F, 0.7F * groundDistance(mind.position(), threat));
        return queryOf(fmt::format(R"({{"points": {{"shape": "cover", "radius": {1}, "from": {0}}}, "tests": [
            {{"test": "distance", "of": {0}, "min": {2}}},
            {{"test": "angle", "of": {0}, "max": 70}},
            {{"test": "visibleFrom", "of": {0}, "crouched": true, "require": false}},
            {{"test": "pathLength", "max": {3}, "weight": -1}}]}})",
                                   targetAt(threat), std::min(radius, 36.F), minDistance, 1.5F * radius));
    }
    /// Returns where to run if there is no cover.
    [[nodiscard]] Vec3 refuge(const Tick& tick, Vec3 threat) const {
        const Mind& mind = *tick.mind;
        std::optional<Vec3> place = mind.coverFrom(threat, radius);
        if (!place && hold) place = coverFromFire(mind, threat);
        if (!place) place = mind.fleePoint(threat, radius);
        if (!place && wasHurtWithin(mind, 1)) place = breakOutPoint(tick, threat, radius);
        return place.value_or(mind.position());
    }
    QueryResult ask(Mind& mind, Vec3 threat) const {
        return mind.query(query.definition() != nullptr ? query : defaultQuery(mind, threat), true);
    }
    /// Returns whether a node that has lately found no cover still has none. It looks again without starting, so that
    /// it does not interrupt what the NPC does instead.
    bool stillHasNone(Tick& tick, State& state, Vec3 threat) const {
        if (state.retryAt == Duration{} || state.retryAt < tick.now() - retryInterval ||
            claimedCover(*tick.mind, threat))
            return false;
        const Status status = tick.now() < state.retryAt ? Status::running : ask(*tick.mind, threat).status;
        if (status == Status::failure) state.retryAt = tick.now() + retryInterval;
        return status != Status::success;
    }
    /// Continues the search for a place, and returns false if the node must fail.
    bool search(Tick& tick, State& state, Vec3 threat) const {
        Mind& mind = *tick.mind;
        const QueryResult best = ask(mind, threat);
        if (best.status == Status::running) return true;
        const bool found = best.status == Status::success;
        if (!found && !flee) {
            state.retryAt = tick.now() + retryInterval;
            return false;
        }
        state = {found ? best.position : refuge(tick, threat), 2 * checkInterval, {}, found ? Plan::cover : Plan::hide};
        return true;
    }
    /// Crouches if the NPC's place is low cover. Returns whether it is cover at all.
    static bool settle(Mind& mind, const State& state, Vec3 threat) {
        const std::optional<Cover> cover = state.plan == Plan::cover ? claimedCover(mind, threat) : std::nullopt;
        if (cover) mind.crouch(cover->low);
        return cover.has_value();
    }
    /// Returns whether an NPC that holds its cover should look for another place.
    [[nodiscard]] bool mustMove(Mind& mind, const State& state, Vec3 threat, Status move) const {
        if (move == Status::running) {
            const Vec3 toThreat = flat(threat - mind.position());
            const bool cutOff = length(toThreat) < 3 && dot(toThreat, state.place - mind.position()) > 0;
            return cutOff || (state.plan == Plan::cover && !claimedCover(mind, threat));
        }
        return !(move == Status::success && settle(mind, state, threat)) && !isSafe(mind, threat);
    }

    Status peek(Tick& tick, State& state) const {
        const Mind& mind = *tick.mind;
        const std::optional<Vec3> threat = locateThreat(mind);
        if (!threat || stillHasNone(tick, state, *threat)) return Status::failure;
        return !hold && isSafe(mind, *threat) ? Status::success : Status::running;
    }
    void start(Tick& tick, State& state) const {
        const Mind& mind = *tick.mind;
        const Vec3 threat = locateThreat(mind).value_or(mind.position());
        state = {.place = mind.position(), .checkIn = checkInterval};
        if (claimedCover(mind, threat)) {
            state.place = mind.claimedPoint().value_or(state.place);
            state.plan = Plan::cover;
        } else {
            state.searching = isSafe(mind, threat) ? 0 : 1;
        }
    }
    Status tick(Tick& tick, State& state) const {
        Mind& mind = *tick.mind;
        const std::optional<Vec3> threat = locateThreat(mind);
        if (!threat && (hold || state.searching != 0)) return Status::failure;
        if (state.searching != 0 && !search(tick, state, *threat)) return Status::failure;
        if (state.searching != 0) return Status::running;
        const bool wasThere = state.plan == Plan::cover && mind.isAt(state.place, 2 * coverArrival);
        const Status move =
            wasThere ? Status::success : runTo(mind, state.place, state.plan == Plan::cover ? coverArrival : 0.2F);
        if (wasThere) mind.stop();
        if (!hold) {
            if (move != Status::success || !threat) return move;
            return settle(mind, state, *threat) || isSafe(mind, *threat) ? Status::success : Status::failure;
        }
        return keepHolding(tick, state, *threat, move);
    }
    Status keepHolding(Tick& tick, State& state, Vec3 threat, Status move) const {
        constexpr float sidestepDistance = 2.5F;
        Mind& mind = *tick.mind;
        const bool sidesteps =
            state.plan == Plan::cover && groundDistance(mind.position(), state.place) < sidestepDistance;
        if (move == Status::running && !sidesteps) {
            mind.faceAhead();
        } else {
            mind.face(threat);
        }
        // The NPC ducks as soon as it arrives.
        const bool hasArrived = move != Status::running && std::exchange(state.hasArrived, 1) == 0;
        if (move == Status::running) state.hasArrived = 0;
        state.checkIn = std::max(0.F, state.checkIn - toSeconds(tick.dt));
        if (state.checkIn > 0 && !(hasArrived && settle(mind, state, threat))) return Status::running;
        state.checkIn = checkInterval;
        state.searching = mustMove(mind, state, threat, move) ? 1 : 0;
        return Status::running;
    }
};

void describe(Fields& f, TakeCoverNode& node) {
    f.add("from", node.from, "The threat to take cover from; by default the NPC's target");
    f.add("radius", node.radius, "The search radius for cover; if there is none, the NPC flees this far",
          above(0, "m", distanceBounds.most));
    f.add("hold", node.hold,
          "Whether to keep running, and to move again when the NPC is exposed or hurt, until the threat is forgotten");
    f.add("flee", node.flee, "Whether an NPC with no cover hides or runs away; otherwise the node fails at once");
    f.add("query", node.query, "A position query that chooses the cover; by default the nearest");
}

struct InCoverNode {
    /// The last answer, which holds for a moment if the threat stays near, because it costs a dozen rays.
    struct State {
        Duration testedAt = distantPast;
        Vec3 point;
        Vec3 threat;
        std::uint64_t passed = 0;

        void relocate(const Relocation& relocation) {
            relocation(point);
            relocation(threat);
        }
    };
    Target from{{.known = Target::Known::target}};
    bool canPeek = false;

    bool test(Tick& tick, State& state) const {
        const Mind& mind = *tick.mind;
        const std::optional<Vec3> point = mind.claimedPoint();
        const std::optional<Vec3> threat = point && mind.isAt(*point, 0.4F) ? from.locate(mind) : std::nullopt;
        if (!threat) return false;
        const bool isFresh = state.testedAt > tick.now() - Duration::seconds(0.25) && state.testedAt <= tick.now() &&
                             state.point == *point && lengthSquared(state.threat - *threat) < 1;
        if (!isFresh) {
            const bool passed =
                canPeek ? peekPlace(mind, *threat).has_value() : claimedCover(mind, *threat).has_value();
            state = {tick.now(), *point, *threat, passed ? 1U : 0U};
        }
        return state.passed != 0;
    }
};

void describe(Fields& f, InCoverNode& node) {
    f.add("from", node.from, "The threat; by default the NPC's target");
    f.add("canPeek", node.canPeek, "Whether the NPC must also be able to peek out, with the threat in range");
}

struct PeekNode {
    struct State {
        Vec3 place;
        /// The seconds that the NPC has been looking from there.
        float looked = 0;

        void relocate(const Relocation& relocation) { relocation(place); }
    };
    Target target{{.known = Target::Known::target}};
    Duration seconds = Duration::seconds(0.4);

    Status peek(Tick& tick, State& state) const {
        const std::optional<Vec3> threat = target.locate(*tick.mind);
        const std::optional<Vec3> place = threat ? peekPlace(*tick.mind, *threat) : std::nullopt;
        state = {place.value_or(Vec3{})};
        return place ? Status::running : Status::failure;
    }
    static void start(Tick& tick, State& /*state*/) { tick.mind->crouch(false); }
    Status tick(Tick& tick, State& state) const {
        Mind& mind = *tick.mind;
        const std::optional<Spot> threat = target.spot(mind);
        if (!threat) return Status::failure;
        mind.face(threat->position);
        if (!mind.isAt(state.place, 2 * coverArrival))
            return runTo(mind, state.place, coverArrival) == Status::failure ? Status::failure : Status::running;
        state.looked += toSeconds(tick.dt);
        return threat->present() || state.looked > toSeconds(seconds) ? Status::success : Status::running;
    }
};

void describe(Fields& f, PeekNode& node) {
    f.add("target", node.target, "The target to look for; by default the NPC's own");
    f.add("seconds", node.seconds, "How long to look for a target that is not in sight", timeBounds);
}

struct CrouchNode {
    bool down = true;

    bool test(Tick& tick) const {
        tick.mind->crouch(down);
        return true;
    }
};

void describe(Fields& f, CrouchNode& node) {
    f.add("down", node.down, "Whether to crouch, or else to stand up");
}

struct SuppressedNode {
    Duration within = Duration::seconds(1);

    bool test(Tick& tick) const { return tick.mind->sinceShotAt().value_or(never) <= within; }
};

void describe(Fields& f, SuppressedNode& node) {
    f.add("withinSeconds", node.within, "The maximum time since the shot", between(0, 10, "s"));
}

struct TargetCampingNode {
    struct State {
        /// Since when `who` has been near `anchor`, and when the NPC last checked whether it has cover there.
        Duration since = never;
        Duration checkedAt = distantPast;
        Entity who;
        Vec3 anchor;
        std::uint32_t hasCover = 0;

        void relocate(const Relocation& relocation) {
            relocation(who);
            relocation(anchor);
        }
    };
    Target target{{.known = Target::Known::target}};
    Duration seconds = Duration::seconds(5);
    float radius = 3;

    bool test(Tick& tick, State& state) const {
        const std::optional<Spot> spot = target.spot(*tick.mind);
        if (!spot) {
            state = {};
            return false;
        }
        if (state.since > tick.now() || spot->who != state.who || !(length(spot->position - state.anchor) <= radius))
            state = {tick.now(), distantPast, spot->who, spot->position};
        if (state.since > tick.now() - seconds) return false;
        if (spot->seenAt <= tick.now() - seconds) return true;
        if (state.checkedAt <= tick.now() - Duration::seconds(1)) {
            state.checkedAt = tick.now();
            state.hasCover = tick.mind->coverAt(spot->position, tick.mind->position()) ? 1 : 0;
        }
        return state.hasCover != 0;
    }
};

void describe(Fields& f, TargetCampingNode& node) {
    f.add("target", node.target, "The target to watch; by default the NPC's own");
    f.add("seconds", node.seconds, "How long the target must have stayed in its cover, or out of sight", timeBounds);
    f.add("radius", node.radius, "How far it may have moved in that time", distanceBounds);
}

} // namespace

void addCoverMoveNodes(Registry& registry) {
    registry.addKind<TakeCoverNode>("ai.take-cover");
    registry.addKind<PeekNode>("ai.peek");
}

void addCoverNodes(Registry& registry) {
    registry.addKind<InCoverNode>("ai.in-cover");
    registry.addKind<CrouchNode>("ai.crouch");
    registry.addKind<SuppressedNode>("ai.suppressed");
    registry.addKind<TargetCampingNode>("ai.target-camping");
}

} // namespace wits::brain
