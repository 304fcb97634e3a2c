#pragma once

#include "core/random.hpp"
#include "script/sandbox/heap.hpp"
#include "script/sandbox/stack.hpp"

#include <memory>
#include <optional>
#include <string>

namespace wits::lua {

/// Why a call ended early, and where.
struct Failure {
    std::string file;
    std::uint32_t line = 0;
    std::string message;
};

/// What one call may use.
struct Budget {
    std::int64_t instructions = 50'000;
    std::size_t bytes = std::size_t{16} << 20U;
};

/// Where `math.random` has got to.
struct Dice {
    std::uint64_t seed = 0;
    std::uint64_t draws = 0;

    std::uint64_t roll() { return hashCombine(seed, draws++); }
};

/// A Lua state in which every call ends after bounded work, and gives the same result in every process.
///
/// A count hook meters the virtual machine, and library functions charge for their own loops. Once a call is over its
/// budget it stays so: every further instruction raises the error again, so catching it gains nothing.
class Sandbox {
public:
    /// What one instruction buys of work on text.
    static constexpr std::size_t bytesPerInstruction = 32;

    explicit Sandbox(bool isTrusted);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    static Sandbox& of(lua_State* lua);

    /// Where a call is set up, and where its result is left. A failure replaces it.
    [[nodiscard]] lua_State* stack() const { return worker_; }
    /// For work that is no part of a call.
    [[nodiscard]] lua_State* main() const { return main_; }
    /// Pops a value from any thread.
    Ref keep(lua_State* from) const { return {main_, from}; }

    /// Calls the function that lies on `stack()` under its arguments, and leaves its first result in their place.
    std::optional<Failure> call(int arguments);

    /// Counts work against the running call, and stops it if that is too much.
    void charge(lua_State* lua, std::uint64_t instructions);
    /// Stops the running call if a string of that size would be too long.
    void allowString(lua_State* lua, std::size_t size);
    /// Makes a coroutine ready to run under the budget. False if it was stopped in the hook: Lua then leaves hooks off
    /// for it, so none of its code may run again.
    bool arm(lua_State* lua, lua_State* coroutine);

    /// Runs work of the host's that the running call must not be stopped in.
    template <class Work>
    void unmetered(Work work) {
        const bool wasOn = std::exchange(heap.meter.on, false);
        work();
        heap.meter.on = wasOn;
    }

    const bool trusted;
    Heap heap;
    Budget budget;
    Dice dice;
    /// What every script's globals start as.
    Ref globals;
    /// The keys that `next` has sorted during this call, by table.
    Ref traversals;
    /// How many coroutines are being closed, one inside another.
    int closing = 0;
    /// For the modules that are built on this.
    void* context = nullptr;

private:
    static void onCount(lua_State* lua, lua_Debug* debug);
    [[nodiscard]] bool overspent();
    [[nodiscard]] std::string whyOverspent() const;
    [[noreturn]] void stop(lua_State* lua);
    Failure failureOf(int status);
    void replaceWorker();

    lua_State* main_;
    lua_State* worker_ = nullptr;
    Ref workerRef_;
    std::int64_t left_ = 0;
    std::optional<Failure> stopped_;
};

inline void charge(lua_State* lua, std::uint64_t instructions) {
    Sandbox::of(lua).charge(lua, instructions);
}

/// The innermost line of a file that `lua` is running.
Failure placeOf(lua_State* lua);

/// Takes the `file:line:` that Lua puts before a message, and otherwise leaves the place as it is.
void takeMessage(Failure& failure, std::string_view message);

} // namespace wits::lua
