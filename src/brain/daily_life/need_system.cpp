#include "brain/daily_life/need_system.hpp"

#include "brain/daily_life/schedule_system.hpp"
#include "brain/smart_objects/smart_object_system.hpp"

#include <fmt/format.h>

namespace wits::brain {
namespace {

/// An object this many metres away is half as attractive as one at hand.
constexpr float halfScoreDistance = 20;

float amountFor(const component::SmartObject& object, Symbol need) {
    const auto found = std::ranges::find(object.satisfies, need, &std::pair<Symbol, float>::first);
    return found != object.satisfies.end() ? found->second : 0;
}

} // namespace

NeedSystem::NeedSystem(BrainServices& services, const BrainSystem& brains)
    : System(services.sim, Subsystem::decisions), services_(services), sim_(services.sim), brains_(brains) {
    services.needs = this;
}

std::span<const Need> NeedSystem::needsOf(Slot slot) const {
    if (!rows_.has(slot) || !brains_.brains.has(slot)) return {};
    const std::span<const Need> needs = brains_.brains.find(slot)->resolved->preset.needs;
    // A preset that has just been replaced may have more needs than the row, until the entity is rebuilt.
    return needs.first(std::min(needs.size(), rows_.find(slot)->levels.size()));
}

float NeedSystem::levelAt(Slot slot, const Need& need, double time) const {
    const Level& level = rows_.find(slot)->levels[indexOf(slot, need)];
    return static_cast<float>(
        std::min(1.0, level.value + std::max(0.0, time - level.time) / secondsPerHour * need.perHour));
}

float NeedSystem::levelOf(Slot slot, Symbol need) const {
    const std::span<const Need> needs = needsOf(slot);
    const auto found = std::ranges::find(needs, need, &Need::name);
    return found != needs.end() ? levelAt(slot, *found, clockNow()) : 0;
}

void NeedSystem::satisfy(Slot slot, const component::SmartObject& object, double time) {
    for (const Need& need : needsOf(slot)) {
        const float amount = amountFor(object, need.name);
        Level& level = rows_.find(slot)->levels[indexOf(slot, need)];
        // A missed use from before the level was last set, such as before the NPC was spawned, changes nothing.
        if (amount != 0 && time > level.time - DayClock::minSkip)
            level = {need.name, std::clamp(levelAt(slot, need, time) - amount, 0.F, 1.F), time};
    }
}

Entity NeedSystem::chooseObject(Slot slot, float within) const {
    const SmartObjectSystem& objects = *services_.objects;
    const SmartObjectSystem::Object* inUse = objects.objectInUse(slot);
    FixedVector<std::pair<const Need*, float>, limits::needs> urgent;
    for (const Need& need : needsOf(slot)) {
        const float level = levelAt(slot, need, clockNow());
        if (level >= need.threshold && (inUse == nullptr || amountFor(*inUse->settings, need.name) <= 0))
            urgent.push({&need, level});
    }
    if (urgent.empty() || services_.schedules->isStrict(slot)) return {};
    const Vec3 position = sim_.entities.position(slot);
    float bestScore = 0;
    Entity best;
    objects.forEachObjectNear(position, within, [&](const SmartObjectSystem::Object& object) {
        float score = 0;
        for (const auto& [need, level] : urgent)
            score += need->weight * level * std::min(level, amountFor(*object.settings, need->name));
        score /= 1 + length(object.indexedAt - position) / halfScoreDistance;
        const Entity entity = sim_.entities.id(object.slot);
        if (std::pair(score, best) > std::pair(bestScore, entity) && objects.isAvailable(slot, {.object = entity}))
            std::tie(bestScore, best) = std::pair(score, entity);
    });
    return best;
}

void NeedSystem::rebuild(EntitySpec& spec) {
    if (!spec.brain || spec.brain->preset->needs.empty()) {
        rows_.remove(spec.slot);
        return;
    }
    std::vector<Level>& levels = rows_.ensure(spec.slot).levels;
    const std::vector<Level> before = std::exchange(levels, {});
    levels.reserve(spec.brain->preset->needs.size());
    for (const Need& need : spec.brain->preset->needs) {
        const auto kept = std::ranges::find(before, need.name, &Level::need);
        Level& level = levels.emplace_back(kept != before.end() ? *kept : Level{need.name, need.start, clockNow()});
        // An NPC may come from a world whose clock is ahead of this one.
        if (level.time > clockNow() + DayClock::minSkip) level.time = clockNow();
    }
}

void NeedSystem::onRespawn(Slot slot) {
    for (const Need& need : needsOf(slot))
        rows_.find(slot)->levels[indexOf(slot, need)] = {need.name, need.start, clockNow()};
}

/// A scene's `clock` setting may come after its NPCs. Their needs then begin at its `start`.
void NeedSystem::onClockSet(bool skipped) {
    if (skipped || sim_.clock.steps > 0) return;
    for (Levels& row : rows_) {
        for (Level& level : row.levels) level.time = clockNow();
    }
}

void NeedSystem::listDebugValues(Slot slot, std::vector<DebugValue>& values) const {
    for (const Need& need : needsOf(slot)) {
        const float level = levelAt(slot, need, clockNow());
        values.push_back({std::string(need.name.text()),
                          fmt::format("{:.0f}%{}", 100 * level, level >= need.threshold ? ", urgent" : ""), "Needs"});
    }
}

} // namespace wits::brain
