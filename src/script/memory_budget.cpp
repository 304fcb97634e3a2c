// One budget covers all of a world's scripts. Whoever holds the most pays for breaking it, not whoever asked last.
#include "script/troupe.hpp"

#include <fmt/format.h>

namespace wits::lua {
namespace {

/// A hoard grows over many calls, so it is placed where the script's `think` begins.
Failure overMemory(lua_State* lua, const Script& script, std::size_t budget, std::string_view outcome) {
    lua_Debug think{};
    if (script.has(Hook::think)) {
        script.hook(Hook::think).push(lua);
        lua_getinfo(lua, ">S", &think);
    }
    return {script.name, static_cast<std::uint32_t>(std::max(think.linedefined, 1)),
            fmt::format("scripts hold more than their memory budget of {} MiB; {}", budget >> 20U, outcome)};
}

} // namespace

std::size_t Troupe::collect() {
    lua_gc(runtime_.sandbox.main(), LUA_GCCOLLECT);
    const std::size_t held = runtime_.sandbox.heap.bytes();
    nextAudit_ = held + memoryBudget() / 8; // Or a heap that only just fits would be collected after every call.
    return held;
}

void Troupe::holdMemoryBudget(const Script& last) {
    const std::size_t budget = memoryBudget();
    if (runtime_.sandbox.heap.bytes() <= std::max(budget, nextAudit_) || collect() <= budget) return;
    clearHoarders(last);
    if (collect() <= budget) return;

    // What is left is in file-level locals, which only loading again lets go of.
    report({}, overMemory(runtime_.sandbox.main(), last, budget,
                          "it is outside any state, so their files are loaded afresh"));
    for (const auto& [name, script] : scripts_) reload(*script);
    collect();
}

void Troupe::clearHoarders(const Script& last) {
    const Heap& heap = runtime_.sandbox.heap;
    if (heap.bytesOf(common) > memoryBudget() / 2) return;
    std::vector<Actor*> holders;
    for (Actor& actor : actors_) {
        if (actor.state) holders.push_back(&actor);
    }
    const auto heldBy = [&](const Actor* actor) { return heap.bytesOf(actor->owner()); };
    std::ranges::stable_sort(holders, std::greater(), heldBy);
    // Down to well within the budget, so that a crowd of equal hoarders does not cost a collection each.
    std::size_t held = heap.bytes();
    for (Actor* actor : holders) {
        if (held <= memoryBudget() / 4 * 3 || heldBy(actor) < heldBy(holders.front()) / 2) break;
        held -= heldBy(actor);
        actor->state = {};
        fail(*actor,
             overMemory(runtime_.sandbox.main(), actor->script ? *actor->script : last, memoryBudget(),
                        fmt::format("this character holds {} KiB, so its state is cleared", heldBy(actor) >> 10U)));
    }
}

} // namespace wits::lua
