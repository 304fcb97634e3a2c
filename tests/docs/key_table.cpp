#include "docs/key_table.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::manual {
namespace {

bool allows(const Json& schema, std::string_view type) {
    return schema["type"].text() == type || std::ranges::count(schema["type"].items(), type, &Json::text) > 0;
}

/// Returns a link if the schema is a type that has its own table, identified by a unique key. Otherwise returns "".
std::string_view tableLink(const Json& schema) {
    const auto has = [&](std::string_view key) { return schema["properties"].find(key) != nullptr; };
    if (has("senses")) return "[preset](presets.md)";
    if (has("noBlunders")) return "[expectation](#expectations)";
    if (has("known")) return "[target](nodes.md#targets)";
    if (has("transform")) return "[node](components.md#nodes)";
    if (has("children")) return "[node](nodes.md#files)";
    if (has("component")) return "[component](components.md)";
    return has("do") && schema.find("allOf") != nullptr ? "[command](commands.md)" : "";
}

std::string rangeOf(const Json& schema) {
    const Json* minimum = schema.find("minimum");
    const Json* above = schema.find("exclusiveMinimum");
    const Json* maximum = schema.find("maximum");
    const auto bound = [](const Json* number) { return fmt::format("{:.10g}", number->number()); };
    std::string range = "number";
    if (minimum != nullptr)
        range = maximum != nullptr ? fmt::format("{} to {}", bound(minimum), bound(maximum)) : "≥ " + bound(minimum);
    if (above != nullptr)
        range = maximum != nullptr ? fmt::format("above {} to {}", bound(above), bound(maximum)) : "> " + bound(above);
    if (schema.find("x-unit") != nullptr) range += fmt::format(" {}", schema["x-unit"].text());
    return allows(schema, "integer") ? "whole " + range : range;
}

std::string typeText(const Json& schema, const Json& definitions);

void addForms(const Json& schema, const Json& definitions, std::vector<std::string>& forms) {
    for (const Json& each : schema["anyOf"].items()) addForms(each, definitions, forms);
    std::vector<std::string_view> words;
    for (const Json& word : schema["enum"].items()) words.push_back(word.text());
    if (!words.empty()) forms.push_back(fmt::format("`{}`", fmt::join(words, "`, `")));
    if (allows(schema, "number") || allows(schema, "integer")) forms.push_back(rangeOf(schema));
    if (allows(schema, "string")) forms.emplace_back("text");
    if (schema["maxItems"].integer() == 3) {
        forms.emplace_back("vector");
        return;
    }
    if (allows(schema, "array")) forms.push_back(fmt::format("list ({})", typeText(schema["items"], definitions)));
    if (schema["additionalProperties"].is(Json::Type::object)) {
        forms.push_back(fmt::format("map ({})", typeText(schema["additionalProperties"], definitions)));
    } else if (allows(schema, "object")) {
        forms.emplace_back("object");
    }
    if (allows(schema, "boolean")) forms.emplace_back("boolean");
}

std::string typeText(const Json& schema, const Json& definitions) {
    if (const std::string_view name = schema["$ref"].text(); !name.empty())
        return typeText(definitions[name.substr(name.rfind('/') + 1)], definitions);
    if (const std::string_view link = tableLink(schema); !link.empty()) return std::string(link);
    if (allows(schema, "string") && allows(schema, "boolean")) return "any";
    std::vector<std::string> forms;
    addForms(schema, definitions, forms);
    const std::string all = fmt::to_string(fmt::join(forms, " or "));
    constexpr std::string_view idOrName = "number or text";
    return all.starts_with(idOrName) ? "entity" + all.substr(idOrName.size()) : all;
}

std::string valueText(const Json& value) {
    if (value.isNumeric()) return fmt::format("{:g}", value.number());
    if (value.is(Json::Type::text)) return fmt::format("`{}`", value.text());
    if (!value.is(Json::Type::array)) return value.is(Json::Type::null) ? "" : value.dump();
    std::vector<std::string> items;
    for (const Json& item : value.items()) items.push_back(valueText(item));
    return fmt::format("[{}]", fmt::join(items, ", "));
}

/// Returns the rows for the keys of `schema`, with `prefix` before each key.
std::string rowsUnder(const Json& schema, const Json& definitions, const std::string& prefix) {
    std::string rows;
    for (const Json::Member& key : schema["properties"].members()) {
        // Skip the type tag (which has no description), and the keys common to all files and to all commands.
        if (key.value.find("description") == nullptr || key.key == "$schema" || (key.key == "at" && prefix.empty()))
            continue;
        const std::string path = prefix + key.key;
        const std::string inner = tableLink(key.value).empty() ? rowsUnder(key.value, definitions, path + ".") : "";
        const bool required = std::ranges::count(schema["required"].items(), key.key, &Json::text) > 0;
        if (inner.empty() || typeText(key.value, definitions) != "object") {
            rows +=
                fmt::format("| `{}` | {} | {} | {} |\n", path, typeText(key.value, definitions),
                            required ? "required" : valueText(key.value["default"]), key.value["description"].text());
        }
        rows += inner;
    }
    for (const Json& form : schema["anyOf"].items()) rows += rowsUnder(form, definitions, prefix);
    if (const Json* items = schema.find("items"); items != nullptr && tableLink(*items).empty())
        rows += rowsUnder(*items, definitions, prefix.substr(0, prefix.size() - 1) + "[].");
    return rows;
}

} // namespace

std::string keyTable(const Json& schema, const Json& definitions) {
    const std::string rows = rowsUnder(schema, definitions, {});
    return rows.empty() ? "" : "| Key | Takes | Default | Meaning |\n|---|---|---|---|\n" + rows;
}

} // namespace wits::manual
