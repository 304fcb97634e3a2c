#include "model/character_commands.hpp"
#include "model/tagged.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

constexpr Tags<Command> commandTags{
    "despawn",         "spawn",     "teleport",  "setPose",    "walk",         "setComponent",
    "removeComponent", "noise",     "set",       "setRoute",   "setTeam",      "setActive",
    "setTarget",       "setState",  "define",    "setDoor",    "setLight",     "shoot",
    "throw",           "stimulus",  "alert",     "forget",     "finishAction", "say",
    "damage",          "heal",      "setPreset", "setLeader",  "setRelation",  "definePreset",
    "tunePreset",      "setScript", "joinSquad", "leaveSquad", "mergeSquads",  "setOwner"};
static_assert(!commandTags.back().empty());

constexpr std::array<NoiseKind, 8> noiseKinds{{{"noise", 10, false},
                                               {"footstep", 5, false},
                                               {"run", 11, false},
                                               {"door", 8, false},
                                               {"bottle", 12, false},
                                               {"shout", 25, true},
                                               {"gunshot", 40, true},
                                               {"explosion", 60, true}}};

template <class Placing>
void addPlacing(Fields& f, Placing& command) {
    f.add("to", command.to, "Its new position");
    f.add("yaw", command.yaw, "Its new facing", between(-1e6, 1e6, "radians"));
    f.require(command.to || command.yaw, "to", "is missing: give a position, a \"yaw\" or both");
}

void addKeys(Fields& f, Spawn& command) {
    auto userData = static_cast<std::int64_t>(command.userData);
    f.need("node", command.node, "The scene node to make");
    f.add("userData", userData, "The game's own number for it");
    if (f.input() != nullptr) command.userData = static_cast<std::uint64_t>(userData);
}

void addKeys(Fields& /*f*/, Despawn& /*command*/) {}

void addKeys(Fields& f, Teleport& command) {
    addPlacing(f, command);
}

void addKeys(Fields& f, SetPose& command) {
    addPlacing(f, command);
}

void addKeys(Fields& f, Walk& command) {
    f.need("to", command.to, "Where to walk");
    f.add("speed", command.speed, "How fast; by default its body's speed", aSpeed);
}

void addKeys(Fields& f, SetComponent& command) {
    f.need("component", command.component, "The component to add or replace");
}

void addKeys(Fields& f, RemoveComponent& command) {
    f.need("component", command.component, "The name of the component to remove");
}

void addKeys(Fields& f, Noise& command) {
    f.need("position", command.position, "Where it is made");
    f.add("kind", command.kind, "What it sounds like");
    f.add("radius", command.radius, "How far it carries; by default its kind's", aDistance);
    f.add("by", command.by, "Its maker, whom listeners then know");
    f.add("alarming", command.alarming, "Whether its maker's own team heeds it");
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
        f.add("value", value, "What to write");
    } else {
        f.add("value", command.value, "What to write; null removes the key");
    }
    f.add("lifetime", command.lifetime, "How long until the key is gone", aTime);
}

void addKeys(Fields& f, SetRoute& command) {
    f.need("route", command.route, "Its new round");
}

void addKeys(Fields& f, SetTeam& command) {
    f.need("team", command.team, "Its new side");
}

void addKeys(Fields& f, SetActive& command) {
    f.need("active", command.active, "Whether it senses and thinks");
}

void addKeys(Fields& f, SetTarget& command) {
    f.add("target", command.target, "Whom it chases or flees; null for nobody");
}

void addKeys(Fields& f, SetDoor& command) {
    f.need("open", command.open, "Whether it is to be open");
}

void addKeys(Fields& f, SetState& command) {
    f.need("state", command.state, "The state to enter");
    f.add("reason", command.reason, "What the stateChanged event gives as the reason");
}

void addKeys(Fields& f, Define& command) {
    f.need("name", command.name, "What components and presets call it", naming(Names::newDocument));
    f.need("document", command.document, "The tree, machine or settings, or the text of a script");
}

} // namespace

std::span<const std::string_view> commandNames() {
    return commandTags;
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
    if (const auto other = describeTag(f, "do", command, commandTags)) {
        f.ignoreOtherKeys();
        f.require(other->empty(), "do", fmt::format("cannot be {}{}", inQuotes(*other), suggest(*other, commandTags)));
        return;
    }
    std::visit(
        [&](auto& kind) {
            if constexpr (requires { kind.entity; }) f.need("entity", kind.entity, "Whom it is for");
            addKeys(f, kind);
        },
        command);
}

void describe(Fields& f, TimedCommand& timed) {
    f.add("at", timed.at, "When to apply it, in world time", aTime);
    describe(f, timed.command);
    if (f.input() == nullptr) return;
    timed.file = FieldPass::of(f).file;
    timed.line = f.input()->place().line;
}

} // namespace wits
