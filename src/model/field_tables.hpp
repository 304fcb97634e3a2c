// The field tables of the model's public types.
#pragma once

#include "core/custom_fields.hpp"
#include "wits/commands.hpp"

namespace wits::inline model {

/// Bounds that many fields share.
inline constexpr Bounds speedBounds = above(0, "m/s", 1'000);
inline constexpr Bounds distanceBounds = between(0, 32'768, "m");
inline constexpr Bounds radiusBounds = above(0, "m", 50);
inline constexpr Bounds timeBounds = atLeast(0, "s");
inline constexpr Bounds angleBounds = between(0, 360, "degrees");
inline constexpr Bounds fractionBounds = between(0, 1);
inline constexpr Bounds amountBounds = between(0, 1e9);

/// An optional block of settings. In JSON, `false` turns it off, and an object or `true` turns it on.
template <class T>
struct Switchable {
    std::optional<T>& value;
};

template <class T>
void describe(Fields& fields, Switchable<T>& setting) {
    const Json* input = fields.input();
    if (input != nullptr && input->is(Json::Type::boolean)) {
        setting.value = input->boolean() ? std::optional(setting.value.value_or(T{})) : std::nullopt;
    } else if (fields.output() != nullptr && !setting.value) {
        *fields.output() = false;
    } else {
        describe(fields, setting.value);
    }
}

template <class T>
void addSwitchable(Fields& fields, std::string_view key, std::optional<T>& value, std::string_view help) {
    Switchable<T> setting{value};
    fields.add(key, setting, help);
}

void describe(Fields& fields, EntityRef& value);
void describe(Fields& fields, Relation& value);
void describe(Fields& fields, Agency& value);
void describe(Fields& fields, BlunderKind& value);
void describe(Fields& fields, Leash& value);
void describe(Fields& fields, Health& value);
void describe(Fields& fields, Traits& value);
void describe(Fields& fields, Engagement& value);
void describe(Fields& fields, SenseSettings& value);
void describe(Fields& fields, Preset::Combat& value);
void describe(Fields& fields, Route& value);
void describe(Fields& fields, Navigation& value);
void describe(Fields& fields, Sight& value);
void describe(Fields& fields, Preset& value);
void describe(Fields& fields, BarkLine& value);
void describe(Fields& fields, SpeechLine& value);
void describe(Fields& fields, Ability& value);
void describe(Fields& fields, ThreatSettings& value);
void describe(Fields& fields, EvadeSettings& value);
void describe(Fields& fields, component::Perceiver::Settings& value);
void describe(Fields& fields, component::Factions& value);
void describe(Fields& fields, component::Settings& value);
void describe(Fields& fields, Component& value);
void describe(Fields& fields, Node& value);
void describe(Fields& fields, Command& value);
void describe(Fields& fields, TimedCommand& value);

/// Adds a field that holds part of a preset. It is kept as JSON so that it can be merged over a base preset later.
void addPresetChanges(Fields& fields, std::string_view key, Json& changes, std::string_view help);

/// Adds the key `abilities`, which maps names to abilities. Null or false leaves out an inherited one.
void addAbilities(Fields& fields, std::vector<Ability>& abilities);
/// Adds the keys `schedule`, `needs` and `conversations`.
void addDailyLife(Fields& fields, Preset& preset);
/// Adds a field that holds a squad role. The built-in roles are read in any letter case.
void addRole(Fields& fields, Symbol& role, std::string_view help);
/// Adds the keys that a preset's sight and a perceiver's sight have in common.
void addSightBasics(Fields& fields, Sight& sight);

/// Returns the component's name in a scene file.
std::string_view nameOf(const Component& component);
/// Returns the valid values of a command's `do`, in the order of the alternatives of `Command`.
std::span<const std::string_view> commandNames();
/// Returns the command's `do`.
std::string_view nameOf(const Command& command);
/// Returns the command's `entity`, or null if it has no such field.
const EntityRef* subjectOf(const Command& command);
/// Returns the built-in component of that name with its defaults, or else a custom one of that name.
Component componentNamed(std::string_view name);

const CustomFamily& customComponentFamily();
const CustomFamily& customCommandFamily();
/// Reports the custom types whose names or keys clash with built-in ones.
Diagnostics checkExtensions(const detail::Extensions& extensions);

/// A built-in noise type: its radius in metres, and whether it alarms allies.
struct NoiseKind {
    std::string_view name;
    float radius;
    bool alarming;
};
/// Returns the built-in noise type of that name, or null.
const NoiseKind* findNoiseKind(Symbol name);
/// Reports an error if `kind` is not a built-in noise type and no radius is given.
void requireNoiseKind(Fields& fields, Symbol kind, bool hasRadius);

} // namespace wits::inline model
