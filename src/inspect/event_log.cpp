// `Storyteller`: formats events as the English sentences of the event log.
#include "core/text.hpp"
#include "inspect/display_name.hpp"
#include "inspect/trace.hpp"
#include "model/event_table.hpp"
#include "wits/inspect.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

std::string formatPosition(const Event& event) {
    return fmt::format("({:.1f}, {:.1f})", event.position().x, event.position().z);
}

std::string_view explainUnreachable(const Event& event) {
    if (event.reason() == "start") return "it is not on walkable ground itself";
    return event.reason() == "goal" ? "the goal is not on walkable ground" : "no path leads there";
}

std::string formatHeard(const Event& event, const std::string& source) {
    if (event.who() && event.kind().text() == "footstep") return fmt::format("hears {} walking", source);
    if (event.who() && event.kind().text() == "run") return fmt::format("hears {} running", source);
    const bool vowel = std::string_view("aeiou").find(event.kind().text().substr(0, 1)) != std::string_view::npos;
    return fmt::format("hears {} {} {}", vowel ? "an" : "a", event.kind().text(),
                       event.who() ? "from " + source : "at " + formatPosition(event));
}

std::string formatRejection(const Event& event) {
    const std::string origin = event.file().empty() ? "" : fmt::format(" ({}:{})", event.file(), event.line());
    return fmt::format("a command{} is rejected: {}", origin, event.message());
}

/// Their wind-ups are too frequent to log.
bool isStockAttack(Symbol action) {
    return action.text() == "attack" || action.text() == "shoot" || action.text() == "heal" || action.text() == "slam";
}

/// Formats an event that has no sentence of its own.
std::string formatKeys(const World& world, const Event& event) {
    const Json traced = inspect::eventJson(world, event);
    std::string text(nameOf(event.type));
    for (const EventKey& key : declarationOf(event.type).keys)
        text += fmt::format(", {} {}", key.name, traced[key.name].dump());
    return text;
}

/// Returns nothing for an event of another kind, and an empty text for one that is not logged.
std::optional<std::string> formatCombatEvent(const World& world, const Event& event, const std::string& name,
                                             const std::string& other) {
    const std::string from = event.by() ? " from " + other : "";
    const std::string at = event.target() ? " at " + other : "";
    switch (event.type) {
    case EventType::acted:
        // Attacks and heals are logged through the events that they cause.
        return event.action() == "attack" || event.action() == "heal"
                   ? ""
                   : fmt::format("{} acts: {}{}", name, event.action().text(), at);
    case EventType::damaged:
        return fmt::format("{} takes {:g} {} damage{}", name, event.amount(), event.damageType().text(), from);
    case EventType::healed: return fmt::format("{} regains {:g} health{}", name, event.amount(), from);
    case EventType::hit: return fmt::format("{} is hit for {:g}{}", name, event.amount(), from);
    case EventType::died: return event.by() ? fmt::format("{} is killed by {}", name, other) : name + " dies";
    case EventType::respawned: return name + " respawns";
    case EventType::abilityStarted:
        return isStockAttack(event.action()) ? "" : fmt::format("{} begins {}{}", name, event.action().text(), at);
    case EventType::abilityInterrupted:
        return isStockAttack(event.action()) ? "" : fmt::format("{} is interrupted in {}", name, event.action().text());
    case EventType::targetChanged:
        // Without a threat table, an NPC's sightings and states already show whom it fights.
        return event.who() && !world.threatTable(event.entity).empty() ? fmt::format("{} turns on {}", name, other)
                                                                       : "";
    case EventType::evaded: return name + " evades";
    default: return std::nullopt;
    }
}

std::string formatEvent(const World& world, const Event& event) {
    const std::string name = inspect::displayName(world, event.entity);
    const std::string other = inspect::displayName(world, event.who());
    const std::string by = event.by() ? " by " + other : "";
    const std::string prefix = event.entity ? name + ": " : "";
    if (std::optional<std::string> text = formatCombatEvent(world, event, name, other)) return *std::move(text);
    switch (event.type) {
    case EventType::spotted: return fmt::format("{} spots {}", name, other);
    case EventType::lost: return fmt::format("{} loses sight of {}", name, other);
    case EventType::forgot: return event.who() ? fmt::format("{} forgets {}", name, other) : "";
    case EventType::heard: return fmt::format("{} {}", name, formatHeard(event, other));
    case EventType::stateChanged:
        return fmt::format("{}: {} -> {}{}", name, event.from().text(), event.to().text(),
                           event.reason() ? fmt::format(" ({})", event.reason().text()) : "");
    case EventType::arrived: return fmt::format("{} arrives at {}", name, formatPosition(event));
    case EventType::unreachable:
        return fmt::format("{} cannot reach {}: {}", name, formatPosition(event), explainUnreachable(event));
    case EventType::stuck: return fmt::format("{} is stuck at {}", name, formatPosition(event));
    case EventType::emitted:
        return fmt::format("{} emits {}{}", name, event.event().text(),
                           event.payload().is(Json::Type::null) ? "" : " " + event.payload().dump());
    case EventType::said: return fmt::format("{} \"{}\"", event.entity ? name + " says" : "To all:", event.text());
    case EventType::actionRequested:
        return fmt::format("{} asks the host to {} (ticket {})", name, event.action().text(), event.ticket());
    case EventType::actionCancelled: return fmt::format("{} calls off ticket {}", name, event.ticket());
    case EventType::scriptFailed:
        return fmt::format("{}a script fails at {}:{}: {}", prefix, event.file(), event.line(), event.message());
    case EventType::reloaded: return fmt::format("{} is reloaded", event.message());
    case EventType::ownerChanged:
        return event.peer() != 0 ? fmt::format("{} goes to peer {}", name, event.peer()) : name + " has no owner";
    case EventType::useStarted: return fmt::format("{} starts to use {}", name, other);
    case EventType::useEnded:
        return fmt::format("{} {} using {}", name, event.completed() ? "finishes" : "stops", other);
    case EventType::doorChanged: return fmt::format("{} is {}{}", name, event.open() ? "opened" : "closed", by);
    case EventType::lightChanged: return fmt::format("{} is switched {}{}", name, event.on() ? "on" : "off", by);
    case EventType::noticed: return fmt::format("{} notices {} ({})", name, other, event.tag().text());
    case EventType::rejected: return prefix + formatRejection(event);
    default: return prefix + formatKeys(world, event);
    }
}

} // namespace

/// Repeats of one noise from one source, such as footsteps, or from the listener's own team, are left out until there
/// is a gap of two seconds.
std::string Storyteller::tell(const World& world, const Event& event) {
    if (event.type == EventType::heard) {
        const LastHeard last = std::exchange(lastHeard_[event.entity], {event.who(), event.kind(), world.now()});
        const bool isSameSource =
            last.who == event.who() || world.bearing(event.who()).team == world.bearing(event.entity).team;
        if (event.who() && isSameSource && last.kind == event.kind() && world.now() - last.time < Duration::seconds(2))
            return {};
    }
    // For an NPC with a brain, state changes are more informative than an arrival at every waypoint.
    if (event.type == EventType::arrived && world.bearing(event.entity).preset) return {};
    return printable(formatEvent(world, event));
}

} // namespace wits
