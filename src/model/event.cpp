#include "model/event_table.hpp"

namespace wits::event_table {
namespace {

using enum EventKey::Source;

constexpr EventKey perceived{"who", who, "The perceived entity, if the NPC knows it", true};
constexpr EventKey perceivedAt{"position", position, "The perceived position"};
constexpr EventKey goal{"position", position, "The goal"};
constexpr EventKey action{"action", kind, "The name of the action, such as `attack`"};
constexpr EventKey target{"target", who, "The target of the action, if any"};
constexpr EventKey actionTicket{"ticket", ticket, "The id of the action, for `finishAction`"};
constexpr EventKey by{"by", who, "The attacker or healer, if any"};
constexpr EventKey health{"amount", amount, "The amount of health"};
constexpr EventKey damageType{"damageType", kind, "The damage type"};
constexpr EventKey sourceFile{"file", file, "The source file, if it is known"};
constexpr EventKey sourceLine{"line", line, "The line in that file, or 0"};
constexpr EventKey problem{"message", message, "What went wrong"};

std::vector<EventDeclaration> declareEvents() {
    using enum EventType;
    return {
        {spotted, "spotted", "The NPC becomes fully aware of an entity that it sees", {perceived, perceivedAt}},
        {lost, "lost", "The NPC loses sight of an entity that it had spotted", {perceived, perceivedAt}},
        {forgot, "forgot", "A perception record expires or is removed", {perceived, perceivedAt}},
        {heard,
         "heard",
         "The NPC hears a noise",
         {{"kind", kind, "The noise type"},
          {"strength", amount, "The loudness at the listener, from 0 to 1"},
          perceived,
          perceivedAt}},
        {stateChanged,
         "stateChanged",
         "The NPC's state machine changes state, or its behaviour tree's label changes",
         {{"from", from, "The previous state"},
          {"to", to, "The new state"},
          {"reason", kind, "The transition's reason"}}},
        {arrived, "arrived", "The entity reaches its goal, or gets as close as earlier arrivals allow", {goal}},
        {unreachable,
         "unreachable",
         "There is no path. The entity stands still. If its behaviour keeps requesting the move, it starts when a path "
         "opens",
         {goal, {"reason", kind, "`start` or `goal` if that end is not on walkable ground, and otherwise `noPath`"}}},
        {stuck,
         "stuck",
         "Neither the entity nor anyone that it is queued behind has made progress for 5 s",
         {{"position", position, "Where the entity is"}}},
        {emitted,
         "emitted",
         "A behaviour tree or a script emits a custom event",
         {{"event", kind, "The name of the custom event"}, {"payload", payload, "The data that was sent with it"}}},
        {rejected,
         "rejected",
         "A command cannot be applied, or a changed file is invalid",
         {{"ticket", ticket, "The command's ticket"}, sourceFile, sourceLine, problem}},
        {acted,
         "acted",
         "The entity attacks, shoots, heals, slams, shouts, throws, explodes, extinguishes a hazard or performs a "
         "custom action",
         {action, target}},
        {damaged, "damaged", "The entity loses health", {by, health, damageType}},
        {healed, "healed", "The entity is healed", {by, health, damageType}},
        {died, "died", "The entity's health reaches zero", {by, health, damageType}},
        {respawned, "respawned", "The entity returns to life at its home position", {by, health, damageType}},
        {said,
         "said",
         "The entity speaks",
         {{"text", text, "The spoken text"}, {"speechType", kind, "The category of the speech", true}}},
        {actionRequested,
         "actionRequested",
         "The NPC asks the game to perform an action",
         {actionTicket, action, target}},
        {actionCancelled,
         "actionCancelled",
         "A requested action is aborted or times out",
         {actionTicket, action, target}},
        {hit,
         "hit",
         "Damage, or a heal with a negative amount, reaches an entity whose health the game manages",
         {by, health, damageType}},
        {scriptFailed,
         "scriptFailed",
         "A Lua hook fails, or the game's own code throws",
         {sourceFile, sourceLine, problem}},
        {reloaded,
         "reloaded",
         "A changed file is hot-reloaded",
         {sourceFile, sourceLine, {"message", message, "The name of what was replaced"}}},
        {ownerChanged,
         "ownerChanged",
         "The entity is transferred to another peer",
         {{"peer", peer, "The new owner, or 0 for none"}}},
    };
}

} // namespace
} // namespace wits::event_table

namespace wits::inline model {
namespace {

const EventDeclaration* declarationOf(EventType type) {
    const auto index = static_cast<std::size_t>(type);
    return index < eventDeclarations().size() ? &eventDeclarations()[index] : nullptr;
}

} // namespace

std::span<const EventDeclaration> eventDeclarations() {
    static const std::vector<EventDeclaration> all = event_table::declareEvents();
    return all;
}

std::span<const EventKey> keysOf(EventType type) {
    const EventDeclaration* declaration = declarationOf(type);
    return declaration != nullptr ? declaration->keys : std::span<const EventKey>();
}

} // namespace wits::inline model

namespace wits {

std::string_view nameOf(EventType type) {
    const EventDeclaration* declaration = declarationOf(type);
    return declaration != nullptr ? declaration->name : "unknown";
}

const Json& Event::payload() const {
    static const Json nothing;
    return details_.data ? *details_.data : nothing;
}

} // namespace wits
