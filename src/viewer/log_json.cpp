// Serializes the event log as log lines, visual effects and timeline markers.
#include "inspect/raycast.hpp"
#include "viewer/packing.hpp"
#include "viewer/view.hpp"
#include "world/world_inspector.hpp"

namespace wits::viewer {
namespace {

using Entry = EventLog::Entry;

/// A crowd can fill the log in seconds, so a frame of a running game scans at most this many entries.
constexpr std::ptrdiff_t maxScannedPerFrame = 20'000;

bool involves(const Entry& entry, Entity entity) {
    return !entity || entry.event.entity == entity || entry.event.who() == entity;
}

Json lineOf(const Entry& entry) {
    Json line = Json::object({{"step", entry.step},
                              {"time", rounded(entry.time.inSeconds())},
                              {"type", nameOf(entry.event.type)},
                              {"text", entry.text}});
    if (entry.event.type != EventType::stateChanged) return line;
    line.set("from", entry.event.from().text());
    line.set("to", entry.event.to().text());
    line.set("reason", entry.reason);
    return line;
}

/// Returns the end point of an action's visual effect. A shot stops at the first thing that blocks it.
Vec3 effectEndOf(const World& world, const Entry& entry) {
    const Event& event = entry.event;
    if (event.action() != "shoot") return event.position();
    const Vec3 hand = raised(entry.position, 1.2F);
    return lerp(hand, event.position(),
                inspect::castRay(world::WorldInspector(world).level(), hand, event.position(), Passage::shot).fraction);
}

/// Returns an event's visual effect, or JSON null if it has none.
Json effectOf(const World& world, const Entry& entry) {
    const Event& event = entry.event;
    switch (event.type) {
    case EventType::acted:
        return Json::object({{"kind", event.action().text()}, {"to", rounded(effectEndOf(world, entry))}});
    case EventType::said: return Json::object({{"kind", "said"}, {"text", event.text()}});
    case EventType::damaged:
    case EventType::healed: return Json::object({{"kind", nameOf(event.type)}, {"amount", rounded(event.amount())}});
    default: return {};
    }
}

/// Returns an event's priority on the timeline, where the highest wins each position. Priority 0 is never shown.
int priorityOf(EventType type) {
    constexpr std::array order{EventType::stateChanged, EventType::heard, EventType::lost,
                               EventType::damaged,      EventType::said,  EventType::spotted,
                               EventType::reloaded,     EventType::died,  EventType::scriptFailed};
    const auto index = std::ranges::find(order, type) - order.begin();
    return index < std::ssize(order) ? static_cast<int>(index) + 1 : 0;
}

} // namespace

Json effectsOf(const Game& game, const Viewport& viewport) {
    constexpr std::size_t maxCount = 150;
    Json effects = Json::array();
    for (const Entry& entry : game.eventLog.newestFirst(game.lastVisibleStep())) {
        const double age = (game.world->now() - entry.time).inSeconds();
        if (age > 5 || effects.items().size() >= maxCount) break;
        if ((age > 1.6 && entry.event.type != EventType::said) || !viewport.contains(entry.position, 20)) continue;
        Json effect = effectOf(*game.world, entry);
        if (effect.is(Json::Type::null)) continue;
        effect.merge(
            Json::object({{"entity", entry.event.entity.id}, {"at", rounded(entry.position)}, {"age", rounded(age)}}));
        effects.push(std::move(effect));
    }
    return effects;
}

Json logLinesOf(const Game& game, Entity entity, std::optional<EventType> only, std::size_t maxCount) {
    Json lines = Json::array();
    for (const Entry& entry : game.eventLog.newestFirst(game.lastVisibleStep()) |
                                  std::views::take(game.paused ? PTRDIFF_MAX : maxScannedPerFrame)) {
        if (lines.items().size() >= maxCount) break;
        if (entry.event.type == only.value_or(entry.event.type) && involves(entry, entity) && !entry.text.empty())
            lines.push(lineOf(entry));
    }
    return lines;
}

Json timelineMarkersOf(const Game& game, Entity entity) {
    constexpr std::uint64_t bucketCount = 400;
    Json markers = Json::array();
    const std::uint64_t first = game.steps().first;
    const std::uint64_t last = game.steps().last;
    std::vector<const Entry*> buckets(bucketCount);
    for (const Entry& entry : game.eventLog.entries()) {
        if (entry.step < first || !involves(entry, entity)) continue;
        const std::uint64_t step = std::min(entry.step, last); // What is done while paused is logged a step later.
        const Entry*& bucket = buckets[static_cast<std::size_t>((step - first) * bucketCount / (last - first + 1))];
        if (priorityOf(entry.event.type) > (bucket != nullptr ? priorityOf(bucket->event.type) : 0)) bucket = &entry;
    }
    for (const Entry* entry : buckets) {
        if (entry != nullptr) markers.push(lineOf(*entry)).set("weight", priorityOf(entry->event.type));
    }
    return markers;
}

} // namespace wits::viewer
