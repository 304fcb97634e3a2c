// Writing a node kind. A kind is a struct of parameters with a field table and some of these const member functions:
//
//   A condition  bool test(Tick&)
//   An action    Status tick(Tick&), and optionally
//                Status peek(Tick&)   answers success or failure without starting, or running to go ahead
//                void start(Tick&)    runs after whatever this action displaces has been aborted
//                void finish(Tick&, Status) and void abort(Tick&)   exactly one of which follows each start
//   A state      Symbol update(Tick&), which may name the next state, and optionally enter(Tick&) and exit(Tick&)
//
// One object serves every character, so it keeps nothing that changes. If it declares `struct State`, each character
// gets one, which lasts its life, is saved, and is passed after the Tick. It is saved as its bytes, so it must hold no
// pointer, no Symbol and no padding. A later version of the game may add members at its end, which older saves leave at
// their defaults. What is loaded may come from anyone, so a `State` that could do harm has `bool sound() const`; one
// that answers false is made afresh.
#pragma once

#include "wits/blackboard.hpp"
#include "wits/fields.hpp"

#include <memory>
#include <new>

namespace wits {

class Mind;

enum class Status : std::uint8_t { success = 0, failure = 1, running = 2 };

/// Told what a tree or machine does.
class Observer {
public:
    virtual ~Observer() = default;

    virtual void emitted(Symbol /*event*/, const std::shared_ptr<const Json>& /*payload*/) {}
    virtual void stateChanged(Symbol /*from*/, Symbol /*to*/, Symbol /*reason*/) {}
    /// An action or a state has finished or been aborted, so what it set going should stop.
    virtual void left(std::uint32_t /*node*/) {}
    /// A kind has thrown an exception, which has ended that tick.
    virtual void threw(std::string_view /*what*/) {}

protected:
    Observer() = default;
    Observer(const Observer&) = default;
    Observer& operator=(const Observer&) = default;
};

/// What a node may use while it is ticked.
struct Tick {
    Blackboard& blackboard;
    /// Since this tree was last ticked.
    Duration dt{};
    std::uint64_t seed = 0;
    Observer* observer = nullptr;
    /// The character, in a world; null for a tree that runs alone.
    Mind* mind = nullptr;
    /// The game's own.
    void* user = nullptr;
    /// The index of the node being ticked.
    std::uint32_t node = 0;

    [[nodiscard]] Duration now() const { return blackboard.now(); }

    /// Moves time on, for use without a world.
    void advance(Duration span) {
        dt = span;
        blackboard.setTime(now() + span);
    }
};

namespace detail {

/// A kind with its type erased. `leafOf` makes one.
class Leaf {
public:
    enum class Role : std::uint8_t { condition = 0, action = 1, state = 2 };
    struct Traits {
        Role role;
        std::size_t stateSize;
        std::size_t stateAlignment;
        bool starts;
    };

    explicit Leaf(Traits given) : traits(given) {}
    Leaf(const Leaf&) = delete;
    Leaf& operator=(const Leaf&) = delete;
    virtual ~Leaf() = default;

    /// A copy with the parameters that `fields` reads.
    [[nodiscard]] virtual std::shared_ptr<const Leaf> configured(Fields& fields) const = 0;
    virtual void makeState(void* state) const = 0;
    [[nodiscard]] virtual bool isSound(const void* /*state*/) const { return true; }
    virtual Status peek(Tick& tick, void* state) const = 0;
    virtual void start(Tick& tick, void* state) const = 0;
    virtual Status tick(Tick& tick, void* state) const = 0;
    virtual Symbol update(Tick& tick, void* state) const = 0;
    /// An `outcome` of running means that it was aborted.
    virtual void stop(Tick& tick, void* state, Status outcome) const = 0;

    Traits traits;
};

/// `State` is the kind's own, or nothing.
template <class Kind, class... State>
class LeafOf final : public Leaf {
    static constexpr bool tests = requires(const Kind& k, Tick& t, State&... s) { k.test(t, s...); };
    static constexpr bool ticks = requires(const Kind& k, Tick& t, State&... s) { k.tick(t, s...); };
    static constexpr bool updates = requires(const Kind& k, Tick& t, State&... s) { k.update(t, s...); };
    static constexpr bool starts = requires(const Kind& k, Tick& t, State&... s) { k.start(t, s...); };
    static_assert(int{tests} + int{ticks} + int{updates} == 1, "A kind has one const test, tick or update function");
    static_assert(((std::is_trivially_copyable_v<State> && alignof(State) <= 8) && ...), "A State is plain data");
    static constexpr Role role = tests ? Role::condition : (ticks ? Role::action : Role::state);

public:
    explicit LeafOf(Kind kind)
        : Leaf({role, (0 + ... + sizeof(State)), (1 * ... * alignof(State)), starts}), kind_(std::move(kind)) {}

    [[nodiscard]] std::shared_ptr<const Leaf> configured(Fields& fields) const override {
        Kind kind = kind_;
        fields.object();
        if constexpr (requires { describe(fields, kind); }) describe(fields, kind);
        return std::shared_ptr<const Leaf>(static_cast<const Leaf*>(new LeafOf(std::move(kind))));
    }
    void makeState([[maybe_unused]] void* state) const override { (static_cast<void>(new (state) State()), ...); }

    [[nodiscard]] bool isSound([[maybe_unused]] const void* state) const override {
        return (vouchesFor(*static_cast<const State*>(state)) && ...);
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

template <class Kind>
std::shared_ptr<const Leaf> leafOf(Kind kind = {}) {
    const Leaf* leaf = nullptr;
    if constexpr (requires { typename Kind::State; }) {
        leaf = new LeafOf<Kind, typename Kind::State>(std::move(kind));
    } else {
        leaf = new LeafOf<Kind>(std::move(kind));
    }
    return std::shared_ptr<const Leaf>(leaf); // Not make_shared, which would compile a control block for each kind.
}

} // namespace detail
} // namespace wits
