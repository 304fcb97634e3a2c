// The field tables of commands, and the built-in noise types.
#include "model/character_commands.hpp"
#include "model/tagged.hpp"

#include <fmt/format.h>

namespace wits::inline model {
namespace {

constexpr Tags<Command> commandTags{"despawn",
                                    "spawn",
                                    "teleport",
                                    "setPose",
                                    "walk",
                                    "setComponent",
                                    "removeComponent",
                                    "noise",
                                    "set",
                                    "setRoute",
                                    "setTeam",
                                    "setActive",
                                    "setTarget",
                                    "setState",
                                    "define",
                                    "setDoor",
                                    "setLight",
                                    "shoot",
                                    "throw",
                                    "stimulus",
                                    "alert",
                                    "forget",
                                    "finishAction",
                                    "say",
                                    "damage",
                                    "heal",
                                    "setPreset",
                                    "setLeader",
                                    "setRelation",
                                    "definePreset",
                                    "tunePreset",
                                    "setScript",
                                    "joinSquad",
                                    "leaveSquad",
                                    "mergeSquads",
                                    "setOwner",
                                    ""};
// The last alternative, the custom command, has no fixed tag.
static_assert(!commandTags[commandTags.size() - 2].empty());

constexpr std::array<NoiseKind, 8> noiseKinds{{{"noise", 10, false},
                                               {"footstep", 5, false},
                                               {"run", 11, false},
                                               {"door", 8, false},
                                               {"bottle", 12, false},
                                               {"shout", 25, true},
                                               {"gunshot", 40, true},
                                               {"explosion", 60, true}}};

template <class Placement>
void addPlacement(Fields& f, Placement& command) {
    f.add("to", command.to, "The entity's new position");
    f.add("yaw", command.yaw, "The entity's new facing", between(-1e6, 1e6, "radians"));
    f.require(command.to || command.yaw, "to", "is missing: give a position, a \"yaw\" or both");
}

void addKeys(Fields& f, Spawn& command) {
    auto userData = static_cast<std::int64_t>(command.userData);
    f.need("node", command.node, "The scene node to spawn");
    f.add("userData", userData, "An opaque integer for the game's use, returned with the entity's body");
    if (f.input() != nullptr) command.userData = static_cast<std::uint64_t>(userData);
}

void addKeys(Fields& /*f*/, Despawn& /*command*/) {}

void addKeys(Fields& f, Teleport& command) {
    addPlacement(f, command);
}

void addKeys(Fields& f, SetPose& command) {
    addPlacement(f, command);
}

void addKeys(Fields& f, Walk& command) {
    f.need("to", command.to, "The destination to find a path to");
    f.add("speed", command.speed, "The movement speed; by default the body's speed", speedBounds);
}

void addKeys(Fields& f, SetComponent& command) {
    f.need("component", command.component, "The component to add or replace");
}

void addKeys(Fields& f, RemoveComponent& command) {
    f.need("component", command.component, "The name of the component to remove");
}

void addKeys(Fields& f, Noise& command) {
    f.need("position", command.position, "The position of the noise");
    f.add("kind", command.kind, "The noise type");
    f.add("radius", command.radius, "How far the noise carries; by default the radius of its type", distanceBounds);
    f.add("by", command.by, "The entity that made the noise, which listeners then identify");
    f.add("alarming", command.alarming, "Whether the maker's own team also reacts to the noise");
    requireNoiseKind(f, command.kind, command.radius.has_value());
}

struct NamedEntityValue {
    EntityRef& entity;
};

void describe(Fields& f, NamedEntityValue& value) {
    f.need("entity", value.entity, "The entity to store");
}

void addKeys(Fields& f, Set& command) {
    f.need("key", command.key, "The blackboard key", naming(Names::key));
    if (f.input() != nullptr ? (*f.input())["value"].find("entity") != nullptr : static_cast<bool>(command.refersTo)) {
        NamedEntityValue value{command.refersTo};
        f.add("value", value, "The value to write");
    } else {
        f.add("value", command.value, "The value to write; null removes the key");
    }
    f.add("lifetime", command.lifetime, "The time until the key expires", timeBounds);
}

void addKeys(Fields& f, SetRoute& command) {
    f.need("route", command.route, "The new patrol route");
}

void addKeys(Fields& f, SetTeam& command) {
    f.need("team", command.team, "The entity's new team (faction)");
}

void addKeys(Fields& f, SetActive& command) {
    f.need("active", command.active, "Whether perception and decision making are enabled");
}

void addKeys(Fields& f, SetTarget& command) {
    f.add("target", command.target, "The entity to chase or flee from; null for none");
}

void addKeys(Fields& f, SetDoor& command) {
    f.need("open", command.open, "True opens the door, and false closes it");
}

void addKeys(Fields& f, SetState& command) {
    f.need("state", command.state, "The state to enter");
    f.add("reason", command.reason, "The reason to report in the stateChanged event");
}

void addKeys(Fields& f, Define& command) {
    f.need("name", command.name, "The name by which components and presets refer to the document",
           naming(Names::newDocument));
    f.need("document", command.document,
           "The behaviour tree, state machine or settings, or the source code of a script");
}

void addKeys(Fields& f, CustomCommand& custom) {
    if (f.input() == nullptr) customCommandFamily().writeOrCheck(f, custom.command);
}

/// Reads a command whose `do` is not a built-in one. Returns false, with an error, unless it is a custom one.
bool readOtherCommand(Fields& f, const std::string& tag, Command& command) {
    if (CustomCommand custom; customCommandFamily().read(f, tag, custom.command)) {
        command = std::move(custom);
        return true;
    }
    std::vector<std::string_view> known(commandNames().begin(), commandNames().end());
    for (const detail::CustomType& type : customCommandFamily().typesIn(f)) known.emplace_back(type.name);
    f.ignoreOtherKeys();
    f.require(tag.empty(), "do", fmt::format("cannot be {}{}", inQuotes(tag), suggest(tag, known)));
    return false;
}

} // namespace

std::span<const std::string_view> commandNames() {
    return std::span(commandTags).first(commandTags.size() - 1);
}

const CustomFamily& customCommandFamily() {
    static constexpr std::array<std::string_view, 3> reservedKeys{"do", "entity", "at"};
    static constexpr CustomFamily family{"command", &detail::Extensions::commands, reservedKeys, commandTags};
    return family;
}

std::string_view nameOf(const Command& command) {
    const auto* custom = std::get_if<CustomCommand>(&command);
    return custom != nullptr ? custom->command.name.text() : commandTags[command.index()];
}

const EntityRef* subjectOf(const Command& command) {
    return std::visit(
        [](const auto& kind) -> const EntityRef* {
            if constexpr (requires { kind.entity; }) return &kind.entity;
            return nullptr;
        },
        command);
}

const NoiseKind* findNoiseKind(Symbol name) {
    const auto named = [&](const NoiseKind& kind) { return equalIgnoringCase(kind.name, name.text()); };
    const auto* found = std::find_if(noiseKinds.data(), noiseKinds.data() + noiseKinds.size(), named);
    return found != noiseKinds.data() + noiseKinds.size() ? found : nullptr;
}

void requireNoiseKind(Fields& f, Symbol kind, bool hasRadius) {
    if (hasRadius || findNoiseKind(kind) != nullptr || f.failed()) return;
    std::vector<std::string_view> names(noiseKinds.size());
    std::ranges::transform(noiseKinds, names.begin(), &NoiseKind::name);
    f.require(false, "kind", "is not a named noise, so it needs a \"radius\"" + suggest(kind.text(), names));
}

void describe(Fields& f, Command& command) {
    f.unknownKeysAre(Severity::error);
    const auto other = describeTag(f, "do", command, commandTags);
    if (other && !readOtherCommand(f, *other, command)) return;
    std::visit(
        [&](auto& kind) {
            if constexpr (requires { kind.entity; })
                f.need("entity", kind.entity, "The entity that the command acts on");
            addKeys(f, kind);
        },
        command);
}

void describe(Fields& f, TimedCommand& timed) {
    f.add("at", timed.at, "The world time at which to apply the command", timeBounds);
    describe(f, timed.command);
    if (f.input() == nullptr) return;
    timed.file = FieldPass::of(f).file;
    timed.line = f.input()->place().line;
}

} // namespace wits::inline model
