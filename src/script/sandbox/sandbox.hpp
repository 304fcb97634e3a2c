#pragma once

#include "core/random.hpp"
#include "script/sandbox/heap.hpp"
#include "script/sandbox/stack.hpp"

#include <memory>
#include <optional>
#include <string>

namespace wits::lua {

/// An error or a warning, and its place in a script.
struct Failure {
    std::string file;
    std::uint32_t line = 0;
    std::string message;
};

/// The resources that one call may use.
struct Budget {
    std::int64_t instructions = 50'000;
    std::size_t bytes = std::size_t{16} << 20U;
};

/// The state of `math.random`, a counter-based generator.
struct RngState {
    std::uint64_t seed = 0;
    std::uint64_t draws = 0;

    std::uint64_t next() { return hashCombine(seed, draws++); }
};

/// A Lua state in which every call is deterministic and ends after a bounded amount of work.
///
/// A count hook meters the virtual machine, and library functions charge for their own loops. Once a call is over its
/// budget it stays so: every further instruction raises the error again, so catching it gains nothing.
class Sandbox {
public:
    /// Processing this many bytes of a string is charged as one instruction.
    static constexpr std::size_t bytesPerInstruction = 32;

    explicit Sandbox(bool isTrusted);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    static Sandbox& of(lua_State* lua);

    /// Returns the thread on which a call is set up and its result is left. A failed call replaces the thread.
    [[nodiscard]] lua_State* stack() const { return worker_; }
    /// Returns the main thread, for work outside a call.
    [[nodiscard]] lua_State* main() const { return main_; }
    /// Pops a value from any thread, and returns a reference that keeps it alive.
    Ref popRef(lua_State* from) const { return {main_, from}; }

    /// Calls the function that is below its arguments on `stack()`, and replaces them all with its first result.
    std::optional<Failure> call(int arguments);

    /// Charges work to the running call, and stops the call if it is over budget.
    void charge(lua_State* lua, std::uint64_t instructions);
    /// Stops the running call if a string of that size would be too long.
    void checkStringLength(lua_State* lua, std::uint64_t size);
    /// Prepares a coroutine to run under the budget. Returns false if the count hook stopped it earlier: Lua then
    /// leaves its hooks disabled, so it must never run again.
    bool prepareCoroutine(lua_State* lua, lua_State* coroutine);

    /// Runs library work that is not charged to the running call, and so cannot be interrupted.
    template <class Work>
    void unmetered(Work work) {
        const bool wasOn = std::exchange(heap.meter.on, false);
        work();
        heap.meter.on = wasOn;
    }

    const bool trusted;
    Heap heap;
    Budget budget;
    RngState rng;
    /// The initial globals of every script.
    Ref globals;
    /// The sorted key lists that `next` has built during this call, by table.
    Ref traversals;
    /// The nesting depth of `coroutine.close`.
    int closing = 0;
    /// A user pointer, which `Runtime` sets to itself.
    void* context = nullptr;

private:
    static void onCount(lua_State* lua, lua_Debug* debug);
    [[nodiscard]] bool isOverBudget();
    [[nodiscard]] std::string overBudgetMessage() const;
    [[noreturn]] void stop(lua_State* lua);
    Failure failureOf(int status);
    void replaceWorker();

    lua_State* main_;
    lua_State* worker_ = nullptr;
    Ref workerRef_;
    std::int64_t instructionsLeft_ = 0;
    std::optional<Failure> stopped_;
};

inline void charge(lua_State* lua, std::uint64_t instructions) {
    Sandbox::of(lua).charge(lua, instructions);
}

/// Returns the file and line of the innermost frame of `lua` that runs code from a file.
Failure locationOf(lua_State* lua);

/// Stores a Lua error message in `failure`. A leading `file:line:` is moved into the failure's file and line.
void parseMessage(Failure& failure, std::string_view message);

} // namespace wits::lua
