// Chooses the scripted characters that run in a step, longest overdue first, and runs their hooks.
#include "script/lua_system.hpp"

namespace wits::lua {

void LuaSystem::run(Phase phase) {
    if (phase == Phase::think) world.countAiTicks(think());
    if (phase == Phase::endOfStep) afterStep();
}

void LuaSystem::invalidateGrid() {
    grid.invalidate();
    movers.clear();
}

std::size_t LuaSystem::think() {
    invalidateGrid();
    dispatcher_.dispatchEvents();
    dispatcher_.compareRanges();

    due_.clear();
    for (const ScriptInstance& instance : instances_.live()) {
        if (const Duration due = instance.dueAt(); due <= world.now() && dispatcher_.isListening(instance))
            due_.emplace_back(due, world.entities().id(instance.slot), instance.slot);
    }
    const auto count = shareOfStep();
    std::ranges::nth_element(due_, due_.begin() + count);
    due_.resize(count);
    std::ranges::sort(due_);
    for (const auto& [due, entity, slot] : due_) {
        ScriptInstance& instance = *instances_.find(slot);
        wake(instance, settings().maxEventsPerBrainWake);
        updateDormancy(instance);
    }
    return due_.size();
}

/// Brains that wake together would stay in step, and all think at once for ever. So a large crowd gets only a little
/// more than its average demand, and the brains that have to wait keep their new phase.
std::ptrdiff_t LuaSystem::shareOfStep() const {
    constexpr std::ptrdiff_t neverSpread = 2'000;
    constexpr double headroom = 1.25;
    const auto wanted = std::min<std::ptrdiff_t>(std::ssize(due_), settings().maxBrainsPerLoop);
    if (wanted <= neverSpread) return wanted;
    const auto dt = static_cast<double>(world.dt().flicks);
    double demand = 0;
    for (const ScriptInstance& instance : instances_.live()) {
        const std::vector<ScriptEvent>& events = instance.mailbox.events;
        const bool hasNews = !events.empty() && events.back().hook != Hook::activate;
        demand += hasNews ? 1 : dt / std::max(dt, static_cast<double>(instance.interval.flicks));
    }
    return std::clamp(static_cast<std::ptrdiff_t>(headroom * demand), neverSpread, wanted);
}

void LuaSystem::wake(ScriptInstance& instance, int maxEvents) {
    const Duration now = world.now();
    if (now < instance.retryAt) return;
    instance.mailbox.since = now; // Leftover events queue behind characters that have waited longer.
    for (; maxEvents > 0 && !instance.mailbox.events.empty(); --maxEvents) {
        if (!runHook(instance, instance.mailbox.pop())) return;
    }
    if (instance.nextThink <= now && !runHook(instance, {Hook::think})) return;
    instance.failures = 0;
}

void LuaSystem::onDeath(Slot slot) {
    ScriptInstance* instance = instances_.find(slot);
    if (instance == nullptr || !instance->id || world.entities().identity(slot).remote) return;
    invalidateGrid();
    dispatcher_.dispatchEvents();
    instance = instances_.find(slot);
    instance->awake = false;
    instance->nextThink = never;
    // A dead character never runs again, so it handles all of its queued events now.
    if (world.brainOf(slot)->active) {
        wake(*instance, settings().maxMailboxEvents);
        runHook(*instance, {Hook::death, world.healthOf(slot)->lastAttacker});
    }
    instance->mailbox.events.clear();
    instance->inRange.clear();
    instance->combatant = {};
    invalidateGrid();
}

void LuaSystem::afterStep() {
    invalidateGrid();
    runSubscriptions();
    dispatcher_.endStep();
    invalidateGrid();
    for (const LogLine& line : store.flush()) runtime_.log(line);
}

Duration LuaSystem::afterDelay(double milliseconds) const {
    const double clamped =
        std::clamp<double>(milliseconds, settings().minTickMilliseconds, settings().maxTickMilliseconds);
    return world.now() + Duration{static_cast<std::int64_t>(clamped) * (Duration::flicksPerSecond / 1000)};
}

} // namespace wits::lua
