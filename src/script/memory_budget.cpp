// Enforces the one memory budget that all of a world's scripts share. The characters that hold the most memory lose
// their state, not the one that happened to allocate last.
#include "script/lua_system.hpp"

#include <fmt/format.h>

namespace wits::lua {
namespace {

/// Builds the failure. Memory use grows over many calls, so it is reported at the first line of the script's `think`.
Failure overBudgetFailure(lua_State* lua, const Script& script, std::size_t budget, std::string_view outcome) {
    lua_Debug think{};
    if (script.has(Hook::think)) {
        script.hook(Hook::think).push(lua);
        lua_getinfo(lua, ">S", &think);
    }
    return {script.name, static_cast<std::uint32_t>(std::max(think.linedefined, 1)),
            fmt::format("scripts hold more than their memory budget of {} MiB; {}", budget >> 20U, outcome)};
}

/// By default a collection starts when the heap has doubled. A large heap must start sooner, so that the gradual
/// collection ends before the budget forces a full one.
void paceCollector(Sandbox& sandbox, std::size_t budget) {
    const double percent = 80 * static_cast<double>(budget) / static_cast<double>(sandbox.heap.bytes());
    lua_gc(sandbox.main(), LUA_GCSETPAUSE, static_cast<int>(std::clamp(percent, 120.0, 200.0)));
}

} // namespace

std::size_t LuaSystem::collectGarbage() {
    lua_gc(runtime_.sandbox.main(), LUA_GCCOLLECT);
    const std::size_t held = runtime_.sandbox.heap.bytes();
    nextCollectionAt_ = held + memoryBudget() / 8; // A heap that barely fits must not be collected after every call.
    return held;
}

void LuaSystem::enforceMemoryBudget(const Script& last) {
    const std::size_t budget = memoryBudget();
    paceCollector(runtime_.sandbox, budget);
    if (runtime_.sandbox.heap.bytes() <= std::max(budget, nextCollectionAt_) || collectGarbage() <= budget) return;
    clearLargestStates(last);
    if (collectGarbage() <= budget) return;

    // The remaining memory is held by file-level locals, which only a reload frees.
    report({}, overBudgetFailure(runtime_.sandbox.main(), last, budget,
                                 "it is outside any state, so their files are loaded afresh"));
    for (const auto& [name, script] : scripts_) reload(*script);
    collectGarbage();
}

void LuaSystem::clearLargestStates(const Script& last) {
    const Heap& heap = runtime_.sandbox.heap;
    if (heap.bytesOf(sharedOwner) > memoryBudget() / 2) return;
    std::vector<ScriptInstance*> holders;
    for (ScriptInstance& instance : instances_) {
        if (instance.state) holders.push_back(&instance);
    }
    const auto heldBy = [&](const ScriptInstance* instance) { return heap.bytesOf(instance->owner()); };
    std::ranges::stable_sort(holders, std::greater(), heldBy);
    // Clear down to 3/4 of the budget, so that many characters of equal size do not cost one collection each.
    std::size_t held = heap.bytes();
    for (ScriptInstance* instance : holders) {
        if (held <= memoryBudget() / 4 * 3 || heldBy(instance) < heldBy(holders.front()) / 2) break;
        held -= heldBy(instance);
        instance->state = {};
        fail(*instance,
             overBudgetFailure(
                 runtime_.sandbox.main(), instance->script ? *instance->script : last, memoryBudget(),
                 fmt::format("this character holds {} KiB, so its state is cleared", heldBy(instance) >> 10U)));
    }
}

} // namespace wits::lua
