#include "core/text.hpp"
#include "inspect/naming.hpp"
#include "wits/inspect.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

std::string whereIs(const Event& event) {
    return fmt::format("({:.1f}, {:.1f})", event.position().x, event.position().z);
}

std::string hearing(const Event& event, const std::string& maker) {
    if (event.who() && event.kind().text() == "footstep") return fmt::format("hears {} walking", maker);
    if (event.who() && event.kind().text() == "run") return fmt::format("hears {} running", maker);
    const bool vowel = std::string_view("aeiou").find(event.kind().text().substr(0, 1)) != std::string_view::npos;
    return fmt::format("hears {} {} {}", vowel ? "an" : "a", event.kind().text(),
                       event.who() ? "from " + maker : "at " + whereIs(event));
}

std::string rejection(const Event& event) {
    const std::string origin = event.file().empty() ? "" : fmt::format(" ({}:{})", event.file(), event.line());
    return fmt::format("a command{} is rejected: {}", origin, event.message());
}

std::string sentence(const World& world, const Event& event) {
    const std::string name = inspect::displayName(world, event.entity);
    const std::string other = inspect::displayName(world, event.who());
    const std::string from = event.by() ? " from " + other : "";
    const std::string about = event.entity ? name + ": " : "";
    switch (event.type) {
    case EventType::spotted: return fmt::format("{} spots {}", name, other);
    case EventType::lost: return fmt::format("{} loses sight of {}", name, other);
    case EventType::forgot: return event.who() ? fmt::format("{} forgets {}", name, other) : "";
    case EventType::heard: return fmt::format("{} {}", name, hearing(event, other));
    case EventType::stateChanged:
        return fmt::format("{}: {} -> {}{}", name, event.from().text(), event.to().text(),
                           event.reason() ? fmt::format(" ({})", event.reason().text()) : "");
    case EventType::arrived: return fmt::format("{} arrives at {}", name, whereIs(event));
    case EventType::unreachable: return fmt::format("{} cannot reach {}", name, whereIs(event));
    case EventType::stuck: return fmt::format("{} is stuck at {}", name, whereIs(event));
    case EventType::emitted:
        return fmt::format("{} emits {}{}", name, event.event().text(),
                           event.payload().is(Json::Type::null) ? "" : " " + event.payload().dump());
    case EventType::acted:
        // A blow or a heal is told by what it does.
        return event.action() == "attack" || event.action() == "heal"
                   ? ""
                   : fmt::format("{} acts: {}{}", name, event.action().text(), event.target() ? " at " + other : "");
    case EventType::damaged:
        return fmt::format("{} takes {:g} {} damage{}", name, event.amount(), event.damageType().text(), from);
    case EventType::healed: return fmt::format("{} regains {:g} health{}", name, event.amount(), from);
    case EventType::hit: return fmt::format("{} is hit for {:g}{}", name, event.amount(), from);
    case EventType::died: return event.by() ? fmt::format("{} is killed by {}", name, other) : name + " dies";
    case EventType::respawned: return name + " respawns";
    case EventType::said: return fmt::format("{} \"{}\"", event.entity ? name + " says" : "To all:", event.text());
    case EventType::actionRequested:
        return fmt::format("{} asks the host to {} (ticket {})", name, event.action().text(), event.ticket());
    case EventType::actionCancelled: return fmt::format("{} calls off ticket {}", name, event.ticket());
    case EventType::scriptFailed:
        return fmt::format("{}a script fails at {}:{}: {}", about, event.file(), event.line(), event.message());
    case EventType::reloaded: return fmt::format("{} is reloaded", event.message());
    case EventType::ownerChanged:
        return event.peer() != 0 ? fmt::format("{} goes to peer {}", name, event.peer()) : name + " has no owner";
    case EventType::rejected: return about + rejection(event);
    }
    return {};
}

} // namespace

std::string Storyteller::tell(const World& world, const Event& event) {
    if (event.type == EventType::heard) {
        const LastHeard last = std::exchange(lastHeard_[event.entity], {event.who(), event.kind(), world.now()});
        if (event.who() && last.who == event.who() && last.kind == event.kind() &&
            world.now() - last.time < Duration::seconds(2))
            return {};
    }
    // A brain's changes of state say more than each stop of its round would.
    if (event.type == EventType::arrived && world.bearing(event.entity).preset) return {};
    return printable(sentence(world, event));
}

} // namespace wits
