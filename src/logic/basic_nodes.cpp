// The built-in leaf node types that need no world: waiting, blackboard access, chance and events.
#include "logic/basic_nodes.hpp"

#include "core/random.hpp"
#include "logic/comparison.hpp"

namespace wits::logic {
namespace {

constexpr Bounds keyName = naming(Names::key);

struct WaitNode {
    struct State {
        Duration until;
    };
    Duration seconds;

    Status peek(Tick& tick, State& /*state*/) const { return seconds <= tick.dt ? Status::success : Status::running; }
    void start(Tick& tick, State& state) const { state.until = tick.now() - tick.dt + seconds; }
    static Status tick(Tick& tick, State& state) {
        return tick.now() >= state.until ? Status::success : Status::running;
    }
};

void describe(Fields& f, WaitNode& node) {
    f.need("seconds", node.seconds, "How long to wait", atLeast(0, "s"));
}

struct StatusNode {
    Status status = Status::success;

    Status tick(Tick& /*tick*/) const { return status; }
};

struct NamedStatus {
    Status& status;
};

void describe(Fields& f, NamedStatus& named) {
    describeChoice(f, named.status, {"success", "failure", "running"});
}

void describe(Fields& f, StatusNode& node) {
    NamedStatus named{node.status};
    f.need("status", named, "The status to return");
}

struct CompareNode {
    Symbol key;
    Comparison op = Comparison::equal;
    Value value;
    Symbol otherKey;

    bool test(Tick& tick) const {
        const Value* a = tick.blackboard.find(key);
        const Value* b = otherKey ? tick.blackboard.find(otherKey) : &value;
        if (a == nullptr || b == nullptr) return false;
        if (a->is(Value::Type::integer) && b->is(Value::Type::integer)) return compare(a->integer(), op, b->integer());
        if (a->isNumeric() && b->isNumeric()) return compare(a->number(), op, b->number());
        return op <= Comparison::notEqual && (*a == *b) == (op == Comparison::equal);
    }
};

void describe(Fields& f, CompareNode& node) {
    f.need("key", node.key, "The blackboard key to test", keyName);
    f.add("op", node.op, "The comparison operator");
    f.add("value", node.value, "The value to compare with");
    f.add("otherKey", node.otherKey, "A blackboard key to compare with, instead of a value", keyName);
    f.require(node.value.is(Value::Type::none) == static_cast<bool>(node.otherKey), {},
              R"(needs exactly one of "value" and "otherKey")");
}

struct HasNode {
    Symbol key;

    bool test(Tick& tick) const { return tick.blackboard.has(key); }
};

void describe(Fields& f, HasNode& node) {
    f.need("key", node.key, "The blackboard key that must exist", keyName);
}

struct RemoveNode {
    Symbol key;

    bool test(Tick& tick) const {
        tick.blackboard.remove(key);
        return true;
    }
};

void describe(Fields& f, RemoveNode& node) {
    f.need("key", node.key, "The blackboard key to remove", keyName);
}

struct SetNode {
    Symbol key;
    Value value;
    std::optional<Duration> lifetime;

    bool test(Tick& tick) const {
        tick.blackboard.set(key, value, lifetime);
        return true;
    }
};

void describe(Fields& f, SetNode& node) {
    f.need("key", node.key, "The blackboard key to write", keyName);
    f.need("value", node.value, "The value to write");
    f.add("lifetime", node.lifetime, "The time until the key expires", atLeast(0, "s"));
}

struct CopyNode {
    Symbol from;
    Symbol to;

    bool test(Tick& tick) const {
        const Value* value = tick.blackboard.find(from);
        if (value != nullptr) tick.blackboard.set(to, *value);
        return value != nullptr;
    }
};

void describe(Fields& f, CopyNode& node) {
    f.need("from", node.from, "The blackboard key to read", keyName);
    f.need("to", node.to, "The blackboard key to write", keyName);
}

struct AddNode {
    Symbol key;
    Value amount = 1;

    /// Returns `value + amount`, or an empty value if `value` is not a number or the sum overflows.
    [[nodiscard]] Value sumWith(const Value& value) const {
        if (value.is(Value::Type::integer) && amount.is(Value::Type::integer)) {
            const std::int64_t step = amount.integer();
            const bool fits = step >= 0 ? value.integer() <= INT64_MAX - step : value.integer() >= INT64_MIN - step;
            return fits ? Value(value.integer() + step) : Value();
        }
        const double sum = value.number() + amount.number();
        return value.isNumeric() && std::isfinite(sum) ? Value(sum) : Value();
    }

    bool test(Tick& tick) const {
        const Value* value = tick.blackboard.find(key);
        const Value sum = sumWith(value != nullptr ? *value : Value(0));
        if (sum.isNumeric()) tick.blackboard.set(key, sum);
        return sum.isNumeric();
    }
};

void describe(Fields& f, AddNode& node) {
    f.need("key", node.key, "The blackboard key to add to", keyName);
    f.add("amount", node.amount, "The number to add");
    f.require(node.amount.isNumeric(), "amount", "must be a number");
}

struct ChanceNode {
    struct State {
        std::uint32_t draws = 0;
    };
    float probability = 0.5F;
    std::int64_t seed = 0;

    bool test(Tick& tick, State& state) const {
        const std::uint64_t stream = hashCombine(hashCombine(tick.seed, tick.node), static_cast<std::uint64_t>(seed));
        return hashToUnit(hashCombine(stream, state.draws++)) < probability;
    }
};

void describe(Fields& f, ChanceNode& node) {
    f.need("probability", node.probability, "The probability of success", between(0, 1));
    f.add("seed", node.seed, "A seed that selects a different random sequence");
}

struct EmitNode {
    Symbol event;
    std::shared_ptr<const Json> payload;

    bool test(Tick& tick) const {
        if (tick.observer != nullptr) tick.observer->emitted(event, payload);
        return true;
    }
};

void describe(Fields& f, EmitNode& node) {
    Json payload;
    f.need("event", node.event, "The event's name");
    f.add("payload", payload, "Any JSON value to send with the event");
    node.payload = std::make_shared<const Json>(std::move(payload));
}

} // namespace

void tryFastCondition(ProgramNode& node) {
    const CompareNode& compareNode = static_cast<const detail::LeafOf<CompareNode>*>(node.leaf)->kind();
    if (const auto test = FastCondition::of(compareNode.key, compareNode.op, compareNode.value)) {
        node.op = Op::fastCondition;
        node.test = *test;
    }
}

Registry basicNodeTypes() {
    Registry all;
    all.addKind<WaitNode>("ai.wait");
    all.addKind<StatusNode>("ai.status");
    all.addKind<CompareNode>("ai.compare");
    all.addKind<HasNode>("ai.has");
    all.addKind<RemoveNode>("ai.remove");
    all.addKind<SetNode>("ai.set");
    all.addKind<CopyNode>("ai.copy");
    all.addKind<AddNode>("ai.add");
    all.addKind<ChanceNode>("ai.chance");
    all.addKind<EmitNode>("ai.emit");
    return all;
}

} // namespace wits::logic
