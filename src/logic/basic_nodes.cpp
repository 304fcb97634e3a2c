#include "logic/basic_nodes.hpp"

#include "core/random.hpp"
#include "logic/comparison.hpp"

namespace wits::logic {
namespace {

constexpr Bounds aKey = naming(Names::key);

struct WaitKind {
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

void describe(Fields& f, WaitKind& kind) {
    f.need("seconds", kind.seconds, "How long to wait", atLeast(0, "s"));
}

struct StatusKind {
    Status status = Status::success;

    Status tick(Tick& /*tick*/) const { return status; }
};

struct NamedStatus {
    Status& status;
};

void describe(Fields& f, NamedStatus& named) {
    describeChoice(f, named.status, {"success", "failure", "running"});
}

void describe(Fields& f, StatusKind& kind) {
    NamedStatus named{kind.status};
    f.need("status", named, "The status to return");
}

struct CompareKind {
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
        return op <= Comparison::unequal && (*a == *b) == (op == Comparison::equal);
    }
};

void describe(Fields& f, CompareKind& kind) {
    f.need("key", kind.key, "The blackboard key to test", aKey);
    f.add("op", kind.op, "The comparison operator");
    f.add("value", kind.value, "The value to compare with");
    f.add("otherKey", kind.otherKey, "A blackboard key to compare with, instead of a value", aKey);
    f.require(kind.value.is(Value::Type::none) == static_cast<bool>(kind.otherKey), {},
              R"(needs exactly one of "value" and "otherKey")");
}

struct HasKind {
    Symbol key;

    bool test(Tick& tick) const { return tick.blackboard.has(key); }
};

void describe(Fields& f, HasKind& kind) {
    f.need("key", kind.key, "The blackboard key that must exist", aKey);
}

struct RemoveKind {
    Symbol key;

    bool test(Tick& tick) const {
        tick.blackboard.remove(key);
        return true;
    }
};

void describe(Fields& f, RemoveKind& kind) {
    f.need("key", kind.key, "The blackboard key to remove", aKey);
}

struct SetKind {
    Symbol key;
    Value value;
    std::optional<Duration> lifetime;

    bool test(Tick& tick) const {
        tick.blackboard.set(key, value, lifetime);
        return true;
    }
};

void describe(Fields& f, SetKind& kind) {
    f.need("key", kind.key, "The blackboard key to write", aKey);
    f.need("value", kind.value, "The value to write");
    f.add("lifetime", kind.lifetime, "The time until the key expires", atLeast(0, "s"));
}

struct CopyKind {
    Symbol from;
    Symbol to;

    bool test(Tick& tick) const {
        const Value* value = tick.blackboard.find(from);
        if (value != nullptr) tick.blackboard.set(to, *value);
        return value != nullptr;
    }
};

void describe(Fields& f, CopyKind& kind) {
    f.need("from", kind.from, "The blackboard key to read", aKey);
    f.need("to", kind.to, "The blackboard key to write", aKey);
}

struct AddKind {
    Symbol key;
    Value amount = 1;

    /// Empty if it would overflow.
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

void describe(Fields& f, AddKind& kind) {
    f.need("key", kind.key, "The blackboard key to add to", aKey);
    f.add("amount", kind.amount, "The number to add");
    f.require(kind.amount.isNumeric(), "amount", "must be a number");
}

struct ChanceKind {
    struct State {
        std::uint32_t draws = 0;
    };
    float probability = 0.5F;
    std::int64_t seed = 0;

    bool test(Tick& tick, State& state) const {
        const std::uint64_t stream = hashCombine(hashCombine(tick.seed, tick.node), static_cast<std::uint64_t>(seed));
        return unitOf(hashCombine(stream, state.draws++)) < probability;
    }
};

void describe(Fields& f, ChanceKind& kind) {
    f.need("probability", kind.probability, "The probability of success", between(0, 1));
    f.add("seed", kind.seed, "A seed that selects a different random sequence");
}

struct EmitKind {
    Symbol event;
    std::shared_ptr<const Json> payload;

    bool test(Tick& tick) const {
        if (tick.observer != nullptr) tick.observer->emitted(event, payload);
        return true;
    }
};

void describe(Fields& f, EmitKind& kind) {
    Json payload;
    f.need("event", kind.event, "The event's name");
    f.add("payload", payload, "Any JSON value to send with the event");
    kind.payload = std::make_shared<const Json>(std::move(payload));
}

} // namespace

void specialiseComparison(ProgramNode& node) {
    const CompareKind& kind = static_cast<const detail::LeafOf<CompareKind>*>(node.leaf)->kind();
    if (const auto test = QuickTest::of(kind.key, kind.op, kind.value)) {
        node.op = Op::test;
        node.test = *test;
    }
}

const Registry& basicNodeTypes() {
    static const Registry kinds = [] {
        Registry all;
        all.addKind<WaitKind>("ai.wait");
        all.addKind<StatusKind>("ai.status");
        all.addKind<CompareKind>("ai.compare");
        all.addKind<HasKind>("ai.has");
        all.addKind<RemoveKind>("ai.remove");
        all.addKind<SetKind>("ai.set");
        all.addKind<CopyKind>("ai.copy");
        all.addKind<AddKind>("ai.add");
        all.addKind<ChanceKind>("ai.chance");
        all.addKind<EmitKind>("ai.emit");
        return all;
    }();
    return kinds;
}

} // namespace wits::logic
