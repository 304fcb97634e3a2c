// A game's own components, commands and preset blocks. Each is a default-constructible, copyable struct with a field
// table (see `wits/fields.hpp`), registered by name with `Registry::addComponent`, `addCommand` or `addPresetBlock`.
// Wits then reads, validates, saves, records and replicates it as it does the built-in ones. Only the members that the
// field table lists are kept.
#pragma once

#include "wits/fields.hpp"

#include <memory>
#include <vector>

namespace wits {

struct Tick;

namespace detail {

/// The address of this variable identifies the type `T`.
template <class T>
inline char typeTag = 0;

/// A type-erased custom type.
struct CustomType {
    std::string name;
    const void* tag = nullptr;
    std::shared_ptr<void> (*make)() = nullptr;
    void (*describeValue)(Fields& fields, void* value) = nullptr;
    /// Null unless the type is a command that has an `apply` function.
    std::optional<std::string> (*apply)(const void* command, Tick& tick) = nullptr;
    /// Whether one of the library's systems stores or applies the type itself.
    bool ownedBySystem = false;
};

template <class T>
CustomType customTypeOf(std::string name) {
    CustomType type{std::move(name), &typeTag<T>, []() -> std::shared_ptr<void> { return std::make_shared<T>(); }};
    type.describeValue = [](Fields& fields, [[maybe_unused]] void* value) {
        fields.object();
        if constexpr (!std::is_empty_v<T> || requires(T& typed) { describe(fields, typed); })
            describe(fields, *static_cast<T*>(value));
    };
    return type;
}

Json customToJson(const CustomType& type, const void* value);

class SystemFactory;

/// What a `Registry` adds to a world's data model. Among types of one name, the last one counts.
struct Extensions {
    std::vector<CustomType> components;
    std::vector<CustomType> commands;
    std::vector<CustomType> presetBlocks;
    std::vector<std::shared_ptr<const SystemFactory>> systems;
};

/// Returns a copy of the `T` that `value` points to, or `std::nullopt` if it is null.
template <class T>
std::optional<T> copyOf(const void* value) {
    return value != nullptr ? std::optional<T>(*static_cast<const T*>(value)) : std::nullopt;
}

} // namespace detail

/// A value of a game's own component or command type, as a `Component` or a `CustomCommand` carries it. The world
/// validates it when the command is sent.
struct CustomData {
    CustomData() = default;
    /// `keys` is a JSON object, or null for the type's defaults.
    CustomData(Symbol typeName, Json keys) : name(typeName), fields(std::move(keys)) {}
    /// Writes `value` through its field table.
    template <class T>
    CustomData(Symbol typeName, const T& value)
        : name(typeName), fields(detail::customToJson(detail::customTypeOf<T>({}), &value)) {}

    /// The name that the type was registered under.
    Symbol name;
    Json fields;
};

} // namespace wits
