// Reads and writes a command by its `do`, and lists the built-in noise types.
#include "model/command_table.hpp"
#include "model/field_tables.hpp"

#include <fmt/format.h>

namespace wits::inline model {
namespace {

constexpr std::array<NoiseKind, 8> noiseKinds{{{"noise", 10, false},
                                               {"footstep", 5, false},
                                               {"run", 11, false},
                                               {"door", 8, false},
                                               {"bottle", 12, false},
                                               {"shout", 25, true},
                                               {"gunshot", 40, true},
                                               {"explosion", 60, true}}};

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
    addCommandKeys(f, command);
}

void describe(Fields& f, TimedCommand& timed) {
    f.add("at", timed.at, "The world time at which to apply the command", timeBounds);
    describe(f, timed.command);
    if (f.input() == nullptr) return;
    timed.file = FieldPass::of(f).file;
    timed.line = f.input()->place().line;
}

} // namespace wits::inline model
