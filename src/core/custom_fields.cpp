#include "core/custom_fields.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits {

Json detail::customToJson(const CustomType& type, const void* value) {
    Diagnostics unused;
    FieldPass pass{unused};
    Json json;
    pass.run(nullptr, &json, const_cast<void*>(value), type.describeValue);
    return json;
}

} // namespace wits

namespace wits::inline core {

const detail::CustomType* findCustomType(std::span<const detail::CustomType> types, std::string_view name) {
    const auto found = std::find_if(types.rbegin(), types.rend(),
                                    [&](const detail::CustomType& type) { return equalIgnoringCase(type.name, name); });
    return found != types.rend() ? &*found : nullptr;
}

Result<CustomValue> readCustom(const detail::CustomType& type, const Json& json, Severity unknownKeys) {
    struct ReadContext {
        CustomValue value;
        Severity unknownKeys;
    } context{CustomValue::defaultOf(type), unknownKeys};
    Diagnostics diagnostics;
    FieldPass pass{diagnostics, {}, type.name};
    const Json noKeys = Json::object();
    pass.run(json.is(Json::Type::null) ? &noKeys : &json, nullptr, &context, [](Fields& fields, void* erased) {
        fields.unknownKeysAre(static_cast<ReadContext*>(erased)->unknownKeys);
        describe(fields, static_cast<ReadContext*>(erased)->value);
    });
    if (diagnostics.errors() > 0) return diagnostics;
    return std::move(context.value);
}

const void* findCustomObject(std::span<const CustomValue> values, const void* tag) {
    const auto found = std::ranges::find(values, tag, [](const CustomValue& value) { return value.type->tag; });
    return found != values.end() ? found->object.get() : nullptr;
}

std::span<const detail::CustomType> CustomFamily::typesIn(const Fields& fields) const {
    const detail::Extensions* extensions = FieldPass::of(fields).extensions;
    return extensions != nullptr ? extensions->*types : std::span<const detail::CustomType>();
}

bool CustomFamily::isBuiltIn(std::string_view name) const {
    return std::ranges::any_of(builtInNames, [&](std::string_view each) { return equalIgnoringCase(each, name); });
}

const Json::Member* CustomFamily::findReservedKey(const Json& object) const {
    const std::span<const Json::Member> members = object.members();
    const auto found = std::ranges::find_first_of(members, reservedKeys, {}, &Json::Member::key);
    return found != members.end() ? &*found : nullptr;
}

bool CustomFamily::read(Fields& fields, std::string_view name, CustomData& data) const {
    if (const detail::CustomType* type = findCustomType(typesIn(fields), name)) {
        CustomValue value = CustomValue::defaultOf(*type);
        describe(fields, value);
        data = {type->name, value.toJson()};
        return true;
    }
    if (!FieldPass::of(fields).defersCustomTypes || isBuiltIn(name)) return false;
    fields.ignoreOtherKeys();
    data = {name, Json::object()};
    for (const Json::Member& member : fields.input()->members()) {
        if (std::ranges::count(reservedKeys, member.key) == 0) data.fields.set(member.key, member.value);
    }
    return true;
}

void CustomFamily::writeOrCheck(Fields& fields, const CustomData& data) const {
    if (Json* output = fields.output()) {
        output->set(reservedKeys.front(), data.name.text());
        for (const Json::Member& member : data.fields.members()) output->set(member.key, member.value);
        return;
    }
    const detail::CustomType* type = findCustomType(typesIn(fields), data.name.text());
    const auto fail = [&](const std::string& message) { fields.report(Severity::error, {}, message); };
    if (isBuiltIn(data.name.text()) || (type == nullptr && !FieldPass::of(fields).defersCustomTypes)) {
        fail(fmt::format("no custom {} is registered as {}", noun, inQuotes(data.name.text())));
    } else if (!data.fields.is(Json::Type::object) && !data.fields.is(Json::Type::null)) {
        fail(fmt::format("the fields of {} must be an object, not {}", inQuotes(data.name.text()),
                         summarizeJson(data.fields)));
    } else if (const Json::Member* reserved = findReservedKey(data.fields)) {
        fail(fmt::format("a custom {} cannot have the key {}", noun, inQuotes(reserved->key)));
    } else if (type != nullptr) {
        FieldPass::of(fields).diagnostics.add(readCustom(*type, data.fields).diagnostics());
    }
}

void CustomFamily::checkRegistration(const detail::Extensions& extensions, Diagnostics& diagnostics) const {
    for (const detail::CustomType& type : extensions.*types) {
        const Json defaults = CustomValue::defaultOf(type).toJson();
        if (isBuiltIn(type.name))
            diagnostics.error({}, {}, fmt::format("a custom {} cannot be called {}", noun, inQuotes(type.name)));
        if (const Json::Member* reserved = findReservedKey(defaults)) {
            diagnostics.error({}, {},
                              fmt::format("the custom {} {} cannot have the key {}", noun, inQuotes(type.name),
                                          inQuotes(reserved->key)));
        }
    }
}

} // namespace wits::inline core
