// Reading, writing and validating a game's own types, which are known only by name and by a type-erased field table.
#pragma once

#include "core/field_pass.hpp"
#include "core/text.hpp"

namespace wits::inline core {

/// An object of a custom type. It is shared, and does not change once it has been read.
struct CustomValue {
    const detail::CustomType* type = nullptr;
    std::shared_ptr<void> object;

    static CustomValue defaultOf(const detail::CustomType& type) { return {&type, type.make()}; }
    [[nodiscard]] Json toJson() const { return detail::customToJson(*type, object.get()); }
};

inline void describe(Fields& fields, CustomValue& value) {
    value.type->describeValue(fields, value.object.get());
}

/// Returns the type of that name in any letter case, or null.
const detail::CustomType* findCustomType(std::span<const detail::CustomType> types, std::string_view name);

/// Returns the custom component of that name, or else the preset block, or null.
inline const detail::CustomType* findDataType(const detail::Extensions& extensions, std::string_view name) {
    const detail::CustomType* component = findCustomType(extensions.components, name);
    return component != nullptr ? component : findCustomType(extensions.presetBlocks, name);
}

/// Reads a value from a JSON object, or returns the type's defaults if `json` is null.
Result<CustomValue> readCustom(const detail::CustomType& type, const Json& json,
                               Severity unknownKeys = Severity::error);

/// Returns the object of the type that `tag` identifies, or null.
const void* findCustomObject(std::span<const CustomValue> values, const void* tag);

/// Declares a component or command that one of the library's systems handles itself.
template <class T>
detail::CustomType systemTypeOf(std::string name) {
    detail::CustomType type = detail::customTypeOf<T>(std::move(name));
    type.ownedBySystem = true;
    return type;
}

/// Returns the value in `data` if it is of the type called `name`. `data` may be null, and must have been validated.
template <class T>
std::optional<T> customAs(const CustomData* data, std::string_view name) {
    if (data == nullptr || !equalIgnoringCase(data->name.text(), name)) return std::nullopt;
    const detail::CustomType type = systemTypeOf<T>(std::string(name));
    return detail::copyOf<T>(readCustom(type, data->fields)->object.get());
}

/// Describes how a tagged union, such as the components or the commands, is extended with custom types.
struct CustomFamily {
    /// "component" or "command", for messages.
    std::string_view noun;
    std::vector<detail::CustomType> detail::Extensions::* types;
    /// The key that names the type comes first. The rest are keys that every member of the union has.
    std::span<const std::string_view> reservedKeys;
    std::span<const std::string_view> builtInNames;

    /// Returns the types that a pass knows.
    [[nodiscard]] std::span<const detail::CustomType> typesIn(const Fields& fields) const;
    /// Reads the input into `data` if `name` is a custom type, and returns whether it is.
    bool read(Fields& fields, std::string_view name, CustomData& data) const;
    /// Writes `data` or validates it, depending on the pass.
    void writeOrCheck(Fields& fields, const CustomData& data) const;
    /// Reports each registered type that takes a built-in name or a reserved key.
    void checkRegistration(const detail::Extensions& extensions, Diagnostics& diagnostics) const;

private:
    [[nodiscard]] bool isBuiltIn(std::string_view name) const;
    [[nodiscard]] const Json::Member* findReservedKey(const Json& object) const;
};

} // namespace wits::inline core
