#include "script/sandbox/sandbox.hpp"

#include "script/sandbox/libraries.hpp"

#include <fmt/format.h>

#include <charconv>
#include <new>

void wits::lua_api::noteOutOfMemory(lua_State* lua) {
    lua::Sandbox::of(lua).heap.meter.exhausted = true;
}

namespace wits::lua {
namespace {

/// The number of instructions between two calls of the count hook.
constexpr int hookInterval = 100;

/// The garbage collector's step multiplier. With Lua's default of 100, a whole cycle falls within one step of a world.
constexpr int collectorSpeed = 4;

/// The flag is stored in the extra space that Lua reserves in each thread.
bool& wasStoppedInHook(lua_State* lua) {
    return *static_cast<bool*>(lua_getextraspace(lua));
}

void* allocate(void* sandbox, void* block, std::size_t oldSize, std::size_t newSize) {
    return static_cast<Sandbox*>(sandbox)->heap.resize(block, oldSize, newSize);
}

/// Lua calls this for an error outside a protected call, and aborts the process if it returns.
int onPanic(lua_State* lua) {
    if (Sandbox::of(lua).heap.meter.exhausted) throw std::bad_alloc();
    return 0;
}

} // namespace

Sandbox::Sandbox(bool isTrusted) : trusted(isTrusted), main_(lua_newstate(allocate, this)) {
    if (main_ == nullptr) throw std::bad_alloc();
    lua_atpanic(main_, onPanic);
    lua_gc(main_, LUA_GCINC, 0, collectorSpeed, 0);
    wasStoppedInHook(main_) = false;
    replaceWorker();
    pushGlobals(main_);
    globals = popRef(main_);
}

Sandbox::~Sandbox() {
    for (Ref* each : {&globals, &traversals, &workerRef_}) *each = {};
    lua_close(main_);
}

Sandbox& Sandbox::of(lua_State* lua) {
    void* sandbox = nullptr;
    lua_getallocf(lua, &sandbox);
    return *static_cast<Sandbox*>(sandbox);
}

void Sandbox::replaceWorker() {
    worker_ = lua_newthread(main_);
    workerRef_ = popRef(main_);
}

std::optional<Failure> Sandbox::call(int arguments) {
    instructionsLeft_ = budget.instructions;
    closing = 0;
    stopped_.reset();
    heap.meter = {.on = true, .bytesLeft = budget.bytes};
    lua_sethook(worker_, onCount, LUA_MASKCOUNT, hookInterval);
    // Run as a coroutine: a failed one keeps its stack, which gives the line even for an out-of-memory error.
    int results = 0;
    const int status = lua_resume(worker_, nullptr, arguments, &results);
    heap.meter.on = false;
    if (traversals) traversals = {};
    if (heap.meter.exhausted) {
        replaceWorker();
        throw std::bad_alloc();
    }

    if (status == LUA_OK && !stopped_) {
        lua_settop(worker_, lua_gettop(worker_) - results + 1);
        return {};
    }
    Failure failure = failureOf(status);
    replaceWorker();
    return failure;
}

Failure Sandbox::failureOf(int status) {
    if (stopped_) return *stopped_;
    Failure failure = locationOf(worker_);
    if (status == LUA_YIELD) {
        failure.message = "a hook may not yield";
    } else if (heap.meter.rejection != Heap::Rejection::none) {
        failure.message = overBudgetMessage();
    } else if (lua_isstring(worker_, -1) != 0) {
        parseMessage(failure, textAt(worker_, -1));
    } else {
        failure.message = fmt::format("the error is a {} value", luaL_typename(worker_, -1));
    }
    return failure;
}

bool Sandbox::isOverBudget() {
    instructionsLeft_ -= static_cast<std::int64_t>(std::exchange(heap.meter.textBytes, 0) / bytesPerInstruction);
    return instructionsLeft_ < 0 || heap.meter.rejection != Heap::Rejection::none || heap.meter.exhausted;
}

std::string Sandbox::overBudgetMessage() const {
    switch (heap.meter.rejection) {
    case Heap::Rejection::longString: return fmt::format("a string may be at most {} KiB long", maxStringLength >> 10U);
    case Heap::Rejection::overBudget:
        return fmt::format("one call may ask for at most {} KiB of the memory budget", budget.bytes >> 10U);
    case Heap::Rejection::none: break;
    }
    return fmt::format("it ran over its budget of {} instructions", budget.instructions);
}

void Sandbox::stop(lua_State* lua) {
    if (!stopped_) {
        stopped_ = locationOf(lua);
        stopped_->message = overBudgetMessage();
    }
    lua_sethook(lua, onCount, LUA_MASKCOUNT, 1);
    lua_pushnil(lua);
    lua_error(lua);
    std::abort(); // Unreachable, but `lua_error` is not declared noreturn.
}

void Sandbox::onCount(lua_State* lua, lua_Debug* /*debug*/) {
    Sandbox& self = of(lua);
    self.instructionsLeft_ -= hookInterval;
    if (!self.isOverBudget()) return;
    wasStoppedInHook(lua) = true;
    self.stop(lua);
}

void Sandbox::charge(lua_State* lua, std::uint64_t instructions) {
    if (!heap.meter.on) return;
    instructionsLeft_ -= static_cast<std::int64_t>(std::min<std::uint64_t>(instructions, INT32_MAX + std::uint64_t{1}));
    if (isOverBudget()) stop(lua);
}

void Sandbox::checkStringLength(lua_State* lua, std::uint64_t size) {
    if (size <= maxStringLength) return;
    heap.meter.rejection = Heap::Rejection::longString;
    stop(lua);
}

bool Sandbox::prepareCoroutine(lua_State* lua, lua_State* coroutine) {
    charge(lua, hookInterval); // Covers the instructions that it runs after its last count hook.
    if (wasStoppedInHook(coroutine)) return false;
    lua_sethook(coroutine, onCount, LUA_MASKCOUNT, hookInterval);
    return true;
}

Failure locationOf(lua_State* lua) {
    lua_Debug frame{};
    // Search only the innermost frames, because finding a frame is linear in its depth. C functions nest at most 200
    // deep.
    for (int level = 0; level < 256 && lua_getstack(lua, level, &frame) != 0; ++level) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.currentline > 0 && frame.source[0] == '@')
            return {frame.source + 1, static_cast<std::uint32_t>(frame.currentline)};
    }
    return {};
}

void parseMessage(Failure& failure, std::string_view message) {
    failure.message = message.substr(0, 1000);
    const std::size_t end = message.find(".lua:");
    if (end == std::string_view::npos || message.starts_with('[') || message.find(": ") < end) return;
    std::uint32_t line = 0;
    const char* last = message.data() + message.size();
    const std::string_view rest(std::from_chars(&message[end + 4] + 1, last, line).ptr, last);
    if (line == 0 || !rest.starts_with(": ")) return;
    if (!message.starts_with("...")) failure.file = message.substr(0, end + 4); // Lua shortens a long name.
    failure.line = line;
    failure.message = rest.substr(2, 1000);
}

} // namespace wits::lua
