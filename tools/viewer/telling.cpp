// The logbook, as a page shows it.
#include "inspect/rays.hpp"
#include "viewer/packing.hpp"
#include "viewer/view.hpp"
#include "world/world_inspector.hpp"

namespace wits::viewer {
namespace {

using Entry = EventLog::Entry;

/// A crowd can fill the logbook in seconds, and all of it is too much to read for each frame.
constexpr std::ptrdiff_t mostReadAFrame = 20'000;

bool concerns(const Entry& entry, Entity entity) {
    return !entity || entry.event.entity == entity || entry.event.who() == entity;
}

Json lineOf(const Entry& entry) {
    Json line = Json::object({{"step", entry.step},
                              {"time", brief(entry.time.inSeconds())},
                              {"type", nameOf(entry.event.type)},
                              {"text", entry.text}});
    if (entry.event.type != EventType::stateChanged) return line;
    line.set("from", entry.event.from().text());
    line.set("to", entry.event.to().text());
    line.set("reason", entry.reason);
    return line;
}

/// Where an action is drawn to.
Vec3 endOf(const World& world, const Entry& entry) {
    const Event& event = entry.event;
    if (event.action() != "shoot") return event.position();
    const Vec3 hand = raised(entry.place, 1.2F);
    return lerp(hand, event.position(),
                inspect::castRay(world::WorldInspector(world).level(), hand, event.position(), Passage::shot).share);
}

/// Null for an event that shows nothing.
Json effectOf(const World& world, const Entry& entry) {
    const Event& event = entry.event;
    switch (event.type) {
    case EventType::acted: return Json::object({{"kind", event.action().text()}, {"to", brief(endOf(world, entry))}});
    case EventType::said: return Json::object({{"kind", "said"}, {"text", event.text()}});
    case EventType::damaged:
    case EventType::healed: return Json::object({{"kind", nameOf(event.type)}, {"amount", brief(event.amount())}});
    default: return {};
    }
}

/// Which of two events keeps a place on the timeline.
int weightOf(EventType type) {
    constexpr std::array order{EventType::stateChanged, EventType::heard, EventType::lost,
                               EventType::damaged,      EventType::said,  EventType::spotted,
                               EventType::reloaded,     EventType::died,  EventType::scriptFailed};
    const auto weight = std::ranges::find(order, type) - order.begin();
    return weight < std::ssize(order) ? static_cast<int>(weight) + 1 : 0;
}

} // namespace

Json effectsOf(const Game& game, const Window& window) {
    constexpr std::size_t most = 150;
    Json effects = Json::array();
    for (const Entry& entry : game.eventLog.backFrom(game.toldUpTo())) {
        const double age = (game.world->now() - entry.time).inSeconds();
        if (age > 5 || effects.items().size() >= most) break;
        if ((age > 1.6 && entry.event.type != EventType::said) || !window.shows(entry.place, 20)) continue;
        Json effect = effectOf(*game.world, entry);
        if (effect.is(Json::Type::null)) continue;
        effect.merge(
            Json::object({{"entity", entry.event.entity.id}, {"at", brief(entry.place)}, {"age", brief(age)}}));
        effects.push(std::move(effect));
    }
    return effects;
}

Json storyOf(const Game& game, Entity entity, std::optional<EventType> only, std::size_t most) {
    Json story = Json::array();
    for (const Entry& entry :
         game.eventLog.backFrom(game.toldUpTo()) | std::views::take(game.paused ? PTRDIFF_MAX : mostReadAFrame)) {
        if (story.items().size() >= most) break;
        if (entry.event.type == only.value_or(entry.event.type) && concerns(entry, entity) && !entry.text.empty())
            story.push(lineOf(entry));
    }
    return story;
}

Json marksOf(const Game& game, Entity entity) {
    constexpr std::uint64_t places = 400;
    Json marks = Json::array();
    if (!game.recorder) return marks;
    const std::uint64_t first = game.recorder->firstStep();
    const std::uint64_t last = game.recorder->lastStep();
    std::vector<const Entry*> chosen(places);
    for (const Entry& entry : game.eventLog.entries()) {
        if (entry.step < first || entry.step > last || !concerns(entry, entity)) continue;
        const Entry*& place = chosen[(entry.step - first) * places / (last - first + 1)];
        if (weightOf(entry.event.type) > (place != nullptr ? weightOf(place->event.type) : 0)) place = &entry;
    }
    for (const Entry* entry : chosen) {
        if (entry != nullptr) marks.push(lineOf(*entry)).set("weight", weightOf(entry->event.type));
    }
    return marks;
}

} // namespace wits::viewer
