// Custom node types ("kinds") for behaviour trees and state machines. A node type is a struct of parameters, with an
// optional field table (see `wits/fields.hpp`) and the const member functions of one of these roles:
//
// - Condition: `bool test(Tick&)`.
// - Decorator: `bool allows(Tick&)`, which is called before each tick of the node's one child. If it returns false, the
//   child is aborted and the node fails. It may have `finish` and `abort`, as an action has.
// - Action: `Status tick(Tick&)`. Optionally, `Status peek(Tick&)` returns success or failure to finish without
//   starting, or running to start. `void start(Tick&)` runs after the action that this one interrupts has been aborted.
//   Each start is followed by exactly one call of `void finish(Tick&, Status)` or `void abort(Tick&)`.
// - State of a state machine: `Symbol update(Tick&)`, which returns the next state, or an empty symbol to stay.
//   `void enter(Tick&)` and `void exit(Tick&)` are optional.
//
// All NPCs share one object of the type, so it must not hold mutable data. For per-NPC data, declare a nested
// `struct State`. Each NPC gets an instance, which lasts for its lifetime and is passed after the `Tick`. A `State` is
// saved as raw bytes, so it must be trivially copyable, be aligned to at most 8 bytes, and contain no pointers,
// `Symbol`s or padding. A later version of the game may append members, which keep their defaults when an older save is
// loaded. Saved data is untrusted, so if some values would be unsafe, give the `State` a validity check,
// `bool sound() const`. A loaded `State` for which it returns false is reset. A `State` that holds positions or
// entities passes each to the argument of its `void relocate(const Relocation&)`, so that they stay right when the NPC
// moves to another world.
#pragma once

#include "wits/blackboard.hpp"
#include "wits/fields.hpp"

#include <memory>
#include <new>

namespace wits {

class Mind;

/// The result of ticking a node. `running` means that it has not finished, and continues on the next tick.
enum class Status : std::uint8_t { success = 0, failure = 1, running = 2 };

/// Receives notifications from a running behaviour tree or state machine. Set it in `Tick::observer`.
class Observer {
public:
    virtual ~Observer() = default;

    /// Called when a node emits a custom event.
    virtual void emitted(Symbol /*event*/, const std::shared_ptr<const Json>& /*payload*/) {}
    /// Called when the state machine changes state.
    virtual void stateChanged(Symbol /*from*/, Symbol /*to*/, Symbol /*reason*/) {}
    /// Called when the action or state with the given node index has finished or been aborted. Anything that it
    /// started, such as a move, should stop.
    virtual void left(std::uint32_t /*node*/) {}
    /// Called when a node has thrown an exception, which ends the tick. `what` is valid only during the call.
    virtual void threw(std::string_view /*what*/) {}

protected:
    Observer() = default;
    Observer(const Observer&) = default;
    Observer& operator=(const Observer&) = default;
};

/// The context passed to a node when it is ticked. It owns none of the objects that it refers to.
struct Tick {
    Blackboard& blackboard;
    /// The time since this behaviour tree or state machine was last ticked.
    Duration dt{};
    /// The seed for the NPC's random choices. It is the same on every tick.
    std::uint64_t seed = 0;
    /// Receives notifications. May be null.
    Observer* observer = nullptr;
    /// The NPC's interface to its world. Null if the behaviour runs without a world.
    Mind* mind = nullptr;
    /// An opaque pointer for the game's use. In a world, it is `WorldOptions::user`.
    void* user = nullptr;
    /// The index of the node that is being ticked.
    std::uint32_t node = 0;

    /// Returns the blackboard's current time.
    [[nodiscard]] Duration now() const { return blackboard.now(); }

    /// Sets `dt` to `span` and advances the blackboard's time by it. Call it before each tick when running without a
    /// world.
    void advance(Duration span) {
        dt = span;
        blackboard.setTime(now() + span);
    }
};

namespace detail {

/// A type-erased node type, created by `leafOf`.
class Leaf {
public:
    enum class Role : std::uint8_t { condition = 0, action = 1, state = 2 };
    struct Traits {
        Role role;
        std::size_t stateSize;
        std::size_t stateAlignment;
        bool starts;
        /// Whether the condition guards a child.
        bool decorates = false;
    };

    explicit Leaf(Traits given) : traits(given) {}
    Leaf(const Leaf&) = delete;
    Leaf& operator=(const Leaf&) = delete;
    virtual ~Leaf() = default;

    /// Returns a copy whose parameters are read through `fields`.
    [[nodiscard]] virtual std::shared_ptr<const Leaf> configured(Fields& fields) const = 0;
    virtual void makeState(void* state) const = 0;
    [[nodiscard]] virtual bool isSound(const void* /*state*/) const { return true; }
    virtual void relocate(void* /*state*/, const Relocation& /*relocation*/) const {}
    virtual Status peek(Tick& tick, void* state) const = 0;
    virtual void start(Tick& tick, void* state) const = 0;
    virtual Status tick(Tick& tick, void* state) const = 0;
    virtual Symbol update(Tick& tick, void* state) const = 0;
    /// Ends an action or a state. An `outcome` of `Status::running` means that it was aborted.
    virtual void stop(Tick& tick, void* state, Status outcome) const = 0;

    Traits traits;
};

/// Adapts `Kind` to `Leaf`. The pack `State` is `Kind::State`, or empty if the type declares none.
template <class Kind, class... State>
class LeafOf final : public Leaf {
    static constexpr bool tests = requires(const Kind& k, Tick& t, State&... s) { k.test(t, s...); };
    static constexpr bool ticks = requires(const Kind& k, Tick& t, State&... s) { k.tick(t, s...); };
    static constexpr bool updates = requires(const Kind& k, Tick& t, State&... s) { k.update(t, s...); };
    static constexpr bool allows =
        !tests && !ticks && !updates && requires(const Kind& k, Tick& t, State&... s) { k.allows(t, s...); };
    static constexpr bool starts = requires(const Kind& k, Tick& t, State&... s) { k.start(t, s...); };
    static constexpr bool relocates = requires(const Relocation& r, State&... s) { (s.relocate(r), ...); };
    static_assert(int{tests} + int{allows} + int{ticks} + int{updates} == 1,
                  "A kind has one const test, allows, tick or update function");
    static_assert(((std::is_trivially_copyable_v<State> && alignof(State) <= 8) && ...), "A State is plain data");
    static constexpr Role role = tests || allows ? Role::condition : (ticks ? Role::action : Role::state);

public:
    explicit LeafOf(const Kind& kind) // NOLINT(*-pass-by-value): a move constructor for each type would only add code.
        : Leaf({role, (0 + ... + sizeof(State)), (1 * ... * alignof(State)), starts, allows}), kind_(kind) {}

    [[nodiscard]] std::shared_ptr<const Leaf> configured(Fields& fields) const override {
        auto* copy = new LeafOf(kind_);
        std::shared_ptr<const Leaf> owner(static_cast<const Leaf*>(copy));
        fields.object();
        if constexpr (requires { describe(fields, copy->kind_); }) describe(fields, copy->kind_);
        return owner;
    }
    void makeState([[maybe_unused]] void* state) const override { (static_cast<void>(new (state) State()), ...); }

    [[nodiscard]] bool isSound([[maybe_unused]] const void* state) const override {
        return (vouchesFor(*static_cast<const State*>(state)) && ...);
    }
    void relocate([[maybe_unused]] void* s, [[maybe_unused]] const Relocation& r) const override {
        if constexpr (relocates) (as<State>(s).relocate(r), ...);
    }
    [[nodiscard]] const Kind& kind() const { return kind_; }

    Status peek([[maybe_unused]] Tick& t, [[maybe_unused]] void* s) const override {
        if constexpr (requires { kind_.peek(t, as<State>(s)...); }) return kind_.peek(t, as<State>(s)...);
        return Status::running;
    }
    void start([[maybe_unused]] Tick& t, [[maybe_unused]] void* s) const override {
        if constexpr (starts) kind_.start(t, as<State>(s)...);
        if constexpr (requires { kind_.enter(t, as<State>(s)...); }) kind_.enter(t, as<State>(s)...);
    }
    Status tick([[maybe_unused]] Tick& t, [[maybe_unused]] void* s) const override {
        if constexpr (tests) return kind_.test(t, as<State>(s)...) ? Status::success : Status::failure;
        if constexpr (allows) return kind_.allows(t, as<State>(s)...) ? Status::success : Status::failure;
        if constexpr (ticks) return kind_.tick(t, as<State>(s)...);
        return Status::running;
    }
    Symbol update([[maybe_unused]] Tick& t, [[maybe_unused]] void* s) const override {
        if constexpr (updates) return kind_.update(t, as<State>(s)...);
        return {};
    }
    void stop([[maybe_unused]] Tick& t, [[maybe_unused]] void* s, [[maybe_unused]] Status outcome) const override {
        if constexpr (requires { kind_.finish(t, as<State>(s)..., outcome); }) {
            if (outcome != Status::running) kind_.finish(t, as<State>(s)..., outcome);
        }
        if constexpr (requires { kind_.abort(t, as<State>(s)...); }) {
            if (outcome == Status::running) kind_.abort(t, as<State>(s)...);
        }
        if constexpr (requires { kind_.exit(t, as<State>(s)...); }) kind_.exit(t, as<State>(s)...);
    }

private:
    template <class T>
    static T& as(void* state) {
        return *static_cast<T*>(state);
    }

    template <class T>
    static bool vouchesFor([[maybe_unused]] const T& state) {
        if constexpr (requires { state.sound(); }) return state.sound();
        return true;
    }

    Kind kind_;
};

/// Returns `kind` as a type-erased node type.
template <class Kind>
std::shared_ptr<const Leaf> leafOf(const Kind& kind = {}) {
    const Leaf* leaf = nullptr;
    if constexpr (requires { typename Kind::State; }) {
        leaf = new LeafOf<Kind, typename Kind::State>(kind);
    } else {
        leaf = new LeafOf<Kind>(kind);
    }
    return std::shared_ptr<const Leaf>(leaf); // Not make_shared, which would compile a control block for each kind.
}

} // namespace detail
} // namespace wits
