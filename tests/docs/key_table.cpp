#include "docs/key_table.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::manual {
namespace {

bool allows(const Json& schema, std::string_view type) {
    return schema["type"].text() == type || std::ranges::count(schema["type"].items(), type, &Json::text) > 0;
}

/// The name of an object that has a table of its own, known by a key that it alone has; or nothing.
std::string_view sharedShape(const Json& schema) {
    const auto has = [&](std::string_view key) { return schema["properties"].find(key) != nullptr; };
    if (has("senses")) return "[preset](presets.md)";
    if (has("known")) return "[target](nodes.md#targets)";
    if (has("transform")) return "[node](components.md#nodes)";
    if (has("children")) return "[node](nodes.md#files)";
    if (has("component")) return "[component](components.md)";
    return has("do") && schema.find("allOf") != nullptr ? "[command](commands.md)" : "";
}

std::string rangeOf(const Json& schema) {
    const Json* least = schema.find("minimum");
    const Json* over = schema.find("exclusiveMinimum");
    const Json* most = schema.find("maximum");
    const auto bound = [](const Json* number) { return fmt::format("{:.10g}", number->number()); };
    std::string range = "number";
    if (least != nullptr)
        range = most != nullptr ? fmt::format("{} to {}", bound(least), bound(most)) : "≥ " + bound(least);
    if (over != nullptr)
        range = most != nullptr ? fmt::format("above {} to {}", bound(over), bound(most)) : "> " + bound(over);
    if (schema.find("x-unit") != nullptr) range += fmt::format(" {}", schema["x-unit"].text());
    return allows(schema, "integer") ? "whole " + range : range;
}

std::string takes(const Json& schema, const Json& definitions);

void addSpellings(const Json& schema, const Json& definitions, std::vector<std::string>& spellings) {
    for (const Json& each : schema["anyOf"].items()) addSpellings(each, definitions, spellings);
    std::vector<std::string_view> words;
    for (const Json& word : schema["enum"].items()) words.push_back(word.text());
    if (!words.empty()) spellings.push_back(fmt::format("`{}`", fmt::join(words, "`, `")));
    if (allows(schema, "number") || allows(schema, "integer")) spellings.push_back(rangeOf(schema));
    if (allows(schema, "string")) spellings.emplace_back("text");
    if (schema["maxItems"].integer() == 3) {
        spellings.emplace_back("vector");
        return;
    }
    if (allows(schema, "array")) spellings.push_back(fmt::format("list ({})", takes(schema["items"], definitions)));
    if (schema["additionalProperties"].is(Json::Type::object)) {
        spellings.push_back(fmt::format("map ({})", takes(schema["additionalProperties"], definitions)));
    } else if (allows(schema, "object")) {
        spellings.emplace_back("object");
    }
    if (allows(schema, "boolean")) spellings.emplace_back("boolean");
}

std::string takes(const Json& schema, const Json& definitions) {
    if (const std::string_view name = schema["$ref"].text(); !name.empty())
        return takes(definitions[name.substr(name.rfind('/') + 1)], definitions);
    if (const std::string_view shape = sharedShape(schema); !shape.empty()) return std::string(shape);
    if (allows(schema, "string") && allows(schema, "boolean")) return "any";
    std::vector<std::string> spellings;
    addSpellings(schema, definitions, spellings);
    const std::string all = fmt::to_string(fmt::join(spellings, " or "));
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

/// The rows of the keys that lie under `schema`, each after `prefix`.
std::string rowsUnder(const Json& schema, const Json& definitions, const std::string& prefix) {
    std::string rows;
    for (const Json::Member& key : schema["properties"].members()) {
        // What has no help is the tag that chose this table. Every file has the second, and every command the third.
        if (key.value.find("description") == nullptr || key.key == "$schema" || key.key == "at") continue;
        const std::string path = prefix + key.key;
        const std::string inner = sharedShape(key.value).empty() ? rowsUnder(key.value, definitions, path + ".") : "";
        const bool required = std::ranges::count(schema["required"].items(), key.key, &Json::text) > 0;
        if (inner.empty() || takes(key.value, definitions) != "object") {
            rows +=
                fmt::format("| `{}` | {} | {} | {} |\n", path, takes(key.value, definitions),
                            required ? "required" : valueText(key.value["default"]), key.value["description"].text());
        }
        rows += inner;
    }
    for (const Json& spelling : schema["anyOf"].items()) rows += rowsUnder(spelling, definitions, prefix);
    if (const Json* items = schema.find("items"); items != nullptr && sharedShape(*items).empty())
        rows += rowsUnder(*items, definitions, prefix.substr(0, prefix.size() - 1) + "[].");
    return rows;
}

} // namespace

std::string keyTable(const Json& schema, const Json& definitions) {
    const std::string rows = rowsUnder(schema, definitions, {});
    return rows.empty() ? "" : "| Key | Takes | Default | Meaning |\n|---|---|---|---|\n" + rows;
}

} // namespace wits::manual
