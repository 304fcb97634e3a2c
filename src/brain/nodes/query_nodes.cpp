// The nodes with which an NPC chooses a place, and shares the ground and the work with its allies.
#include "brain/nodes/fire_lines.hpp"
#include "brain/nodes/node_types.hpp"
#include "brain/nodes/params.hpp"

namespace wits::brain {
namespace {

struct QueryNode {
    Symbol into;
    PositionQuery query;
    bool claim = false;

    Status tick(Tick& tick) const {
        const QueryResult best = tick.mind->query(query, claim);
        if (best.status == Status::success) tick.blackboard.set(into, best.position);
        return best.status;
    }
};

void describe(Fields& f, QueryNode& node) {
    f.need("into", node.into, "The blackboard key that receives the best point", naming(Names::key));
    f.need("query", node.query, "A position query, or the path of a *.query.json file");
    f.add("claim", node.claim, "Whether to claim the point, so that no ally's query chooses it");
}

struct TokenNode {
    Symbol name;
    Duration cooldown;

    bool allows(Tick& tick) const { return tick.mind->takeToken(name); }
    void finish(Tick& tick, Status status) const {
        if (status == Status::success) tick.mind->releaseToken(name, cooldown);
    }
};

void describe(Fields& f, TokenNode& node) {
    f.need("name", node.name, "The name of the squad's token");
    f.add("cooldown", node.cooldown, "How long the token stays unavailable after the child has succeeded", timeBounds);
    f.require(node.name || f.failed(), "name", "must not be empty");
}

struct InTheWayNode {
    enum class Of : std::uint8_t { movement, aim };
    struct State {
        /// When the NPC came into the way, and when it was last found there.
        Duration since;
        Duration lastAt = distantPast;
    };
    Of of = Of::movement;
    Duration seconds;

    [[nodiscard]] bool isInTheWay(const Mind& mind) const {
        const std::optional<Vec3> leader = mind.leader();
        if (!leader || length(*leader - mind.position()) > allyFireRange) return false;
        const std::span<const Ally> allies = mind.allies(length(*leader - mind.position()) + 0.1F);
        const auto ally =
            std::ranges::min_element(allies, {}, [&](const Ally& each) { return length(each.position - *leader); });
        if (ally == allies.end() || length(ally->position - *leader) > 0.1F) return false;
        const float radius = mind.preset().move.radius;
        const bool isOnLine =
            of == Of::aim ? isInAimOf(*ally, mind.position(), radius) : isInWayOf(*ally, mind.position(), radius, 0.8F);
        return isOnLine && mind.hasLineTo(*leader, of == Of::aim ? Passage::shot : Passage::walk);
    }
    bool test(Tick& tick, State& state) const {
        if (!isInTheWay(*tick.mind)) return false;
        if (state.lastAt < tick.now() - tick.dt) state.since = tick.now();
        state.lastAt = tick.now();
        return state.since <= tick.now() - seconds;
    }
};

void describe(Fields& f, InTheWayNode::Of& of) {
    describeChoice(f, of, {"movement", "aim"});
}

void describe(Fields& f, InTheWayNode& node) {
    f.add("of", node.of, "Whether to test where the leader is going, or the line along which it faces");
    f.add("seconds", node.seconds, "How long the NPC must have been there", timeBounds);
}

} // namespace

void addQueryNodes(Registry& registry) {
    registry.addKind<QueryNode>("ai.query");
    registry.addKind<TokenNode>("ai.token");
    registry.addKind<InTheWayNode>("ai.in-the-way");
}

} // namespace wits::brain
