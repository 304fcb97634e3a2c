// The names and keys of the events.
// Generated from api/ by ./dev generate. Do not edit.
#include "model/event_table.hpp"

// NOLINTBEGIN(readability-function-*): these are tables.
namespace wits::inline model {

std::span<const EventDeclaration> eventDeclarations() {
    using enum EventKey::Source;
    static constexpr std::array<EventKey, 2> spottedKeys{
        {{"who", who, "The perceived entity, if the NPC knows it", true},
         {"position", position, "The perceived position"}}};
    static constexpr std::array<EventKey, 2> lostKeys{{{"who", who, "The perceived entity, if the NPC knows it", true},
                                                       {"position", position, "The perceived position"}}};
    static constexpr std::array<EventKey, 2> forgotKeys{
        {{"who", who, "The perceived entity, if the NPC knows it", true},
         {"position", position, "The perceived position"}}};
    static constexpr std::array<EventKey, 4> heardKeys{
        {{"kind", kind, "The noise type, such as `footstep`"},
         {"strength", amount, "The loudness at the listener, from 0 to 1"},
         {"who", who, "The perceived entity, if the NPC knows it", true},
         {"position", position, "The perceived position"}}};
    static constexpr std::array<EventKey, 3> stateChangedKeys{
        {{"from", from, "The previous state"},
         {"to", to, "The new state"},
         {"reason", kind, "The reason that the transition or the `setState` command gives, if any"}}};
    static constexpr std::array<EventKey, 1> arrivedKeys{{{"position", position, "The goal"}}};
    static constexpr std::array<EventKey, 2> unreachableKeys{
        {{"position", position, "The goal"},
         {"reason", kind,
          "`start` or `goal` if that end of the move is not on walkable ground, and otherwise `noPath`"}}};
    static constexpr std::array<EventKey, 1> stuckKeys{{{"position", position, "Where the entity is"}}};
    static constexpr std::array<EventKey, 2> emittedKeys{
        {{"event", kind, "The name of the custom event"},
         {"payload", payload, "The data that was sent with it, or null"}}};
    static constexpr std::array<EventKey, 4> rejectedKeys{
        {{"ticket", ticket, "The number of the command's ticket"},
         {"file", file, "The source file, if it is known"},
         {"line", line, "The line in that file, counted from 1, or 0"},
         {"message", message, "What went wrong"}}};
    static constexpr std::array<EventKey, 2> actedKeys{{{"action", kind, "The name of the action, such as `attack`"},
                                                        {"target", who, "The target of the action, if any"}}};
    static constexpr std::array<EventKey, 3> damagedKeys{{{"by", who, "The attacker or healer, if any"},
                                                          {"amount", amount, "The amount of health"},
                                                          {"damageType", kind, "The damage type"}}};
    static constexpr std::array<EventKey, 3> healedKeys{{{"by", who, "The attacker or healer, if any"},
                                                         {"amount", amount, "The amount of health"},
                                                         {"damageType", kind, "The damage type"}}};
    static constexpr std::array<EventKey, 3> diedKeys{{{"by", who, "The attacker or healer, if any"},
                                                       {"amount", amount, "The amount of health"},
                                                       {"damageType", kind, "The damage type"}}};
    static constexpr std::array<EventKey, 3> respawnedKeys{{{"by", who, "The attacker or healer, if any"},
                                                            {"amount", amount, "The amount of health"},
                                                            {"damageType", kind, "The damage type"}}};
    static constexpr std::array<EventKey, 3> saidKeys{
        {{"text", text, "The spoken text"},
         {"speechType", kind, "The category of the speech, or `broadcast` for a script's broadcast", true},
         {"lineId", from, "The `id` of the bark's line, if it has one", true}}};
    static constexpr std::array<EventKey, 3> actionRequestedKeys{
        {{"ticket", ticket, "The id of the action, for `finishAction`"},
         {"action", kind, "The name of the action, such as `attack`"},
         {"target", who, "The target of the action, if any"}}};
    static constexpr std::array<EventKey, 3> actionCancelledKeys{
        {{"ticket", ticket, "The id of the action, for `finishAction`"},
         {"action", kind, "The name of the action, such as `attack`"},
         {"target", who, "The target of the action, if any"}}};
    static constexpr std::array<EventKey, 3> hitKeys{{{"by", who, "The attacker or healer, if any"},
                                                      {"amount", amount, "The amount of health"},
                                                      {"damageType", kind, "The damage type"}}};
    static constexpr std::array<EventKey, 3> scriptFailedKeys{
        {{"file", file, "The source file, if it is known"},
         {"line", line, "The line in that file, counted from 1, or 0"},
         {"message", message, "What went wrong"}}};
    static constexpr std::array<EventKey, 3> reloadedKeys{
        {{"file", file, "The source file, if it is known"},
         {"line", line, "The line in that file, counted from 1, or 0"},
         {"message", message, "The name of what was replaced"}}};
    static constexpr std::array<EventKey, 1> ownerChangedKeys{{{"peer", peer, "The new owner, or 0 for none"}}};
    static constexpr std::array<EventKey, 1> useStartedKeys{{{"target", who, "The smart object"}}};
    static constexpr std::array<EventKey, 2> useEndedKeys{
        {{"target", who, "The smart object"},
         {"completed", flag, "Whether the use took effect, and was not interrupted"}}};
    static constexpr std::array<EventKey, 2> doorChangedKeys{
        {{"open", flag, "Whether the door is now open"}, {"by", who, "Who did it, if the command says"}}};
    static constexpr std::array<EventKey, 2> lightChangedKeys{
        {{"on", flag, "Whether the light is now on"}, {"by", who, "Who did it, if the command says"}}};
    static constexpr std::array<EventKey, 3> noticedKeys{
        {{"tag", kind, "The kind of clue: `body`, `door`, `light` or `object`"},
         {"who", who, "The perceived entity, if the NPC knows it", true},
         {"position", position, "The perceived position"}}};
    static constexpr std::array<EventKey, 2> abilityStartedKeys{
        {{"action", kind, "The name of the action, such as `attack`"},
         {"target", who, "The target of the action, if any"}}};
    static constexpr std::array<EventKey, 2> abilityInterruptedKeys{
        {{"action", kind, "The name of the action, such as `attack`"},
         {"target", who, "The target of the action, if any"}}};
    static constexpr std::array<EventKey, 1> targetChangedKeys{{{"who", who, "The new target, if there is one"}}};
    static constexpr std::array<EventKey, 0> evadedKeys{{}};
    static constexpr auto all = std::to_array<EventDeclaration>({
        {EventType::spotted, "spotted", spottedKeys},
        {EventType::lost, "lost", lostKeys},
        {EventType::forgot, "forgot", forgotKeys},
        {EventType::heard, "heard", heardKeys},
        {EventType::stateChanged, "stateChanged", stateChangedKeys},
        {EventType::arrived, "arrived", arrivedKeys},
        {EventType::unreachable, "unreachable", unreachableKeys},
        {EventType::stuck, "stuck", stuckKeys},
        {EventType::emitted, "emitted", emittedKeys},
        {EventType::rejected, "rejected", rejectedKeys},
        {EventType::acted, "acted", actedKeys, true},
        {EventType::damaged, "damaged", damagedKeys, true},
        {EventType::healed, "healed", healedKeys, true},
        {EventType::died, "died", diedKeys, true},
        {EventType::respawned, "respawned", respawnedKeys, true},
        {EventType::said, "said", saidKeys, true},
        {EventType::actionRequested, "actionRequested", actionRequestedKeys},
        {EventType::actionCancelled, "actionCancelled", actionCancelledKeys},
        {EventType::hit, "hit", hitKeys},
        {EventType::scriptFailed, "scriptFailed", scriptFailedKeys},
        {EventType::reloaded, "reloaded", reloadedKeys, true},
        {EventType::ownerChanged, "ownerChanged", ownerChangedKeys},
        {EventType::useStarted, "useStarted", useStartedKeys, true},
        {EventType::useEnded, "useEnded", useEndedKeys, true},
        {EventType::doorChanged, "doorChanged", doorChangedKeys, true},
        {EventType::lightChanged, "lightChanged", lightChangedKeys, true},
        {EventType::noticed, "noticed", noticedKeys},
        {EventType::abilityStarted, "abilityStarted", abilityStartedKeys, true},
        {EventType::abilityInterrupted, "abilityInterrupted", abilityInterruptedKeys, true},
        {EventType::targetChanged, "targetChanged", targetChangedKeys},
        {EventType::evaded, "evaded", evadedKeys, true},
    });
    return all;
}

} // namespace wits::inline model
// NOLINTEND(readability-function-*)
