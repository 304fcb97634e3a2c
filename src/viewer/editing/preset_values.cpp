#include "viewer/editing/preset_values.hpp"

#include "brain/content.hpp"
#include "model/field_tables.hpp"

#include <algorithm>

namespace wits::viewer {
namespace {

/// Returns `expanded` with the values of `written`, which keeps lists as short as their author left them.
Json asWritten(const Json& expanded, const Json& written) {
    const bool isGroup = expanded.is(Json::Type::object);
    // `true` and a character's name stand for a whole group.
    if (isGroup && (written.boolean() || written.is(Json::Type::text))) return expanded;
    if (!written.is(Json::Type::object)) return written;
    Json values = isGroup ? expanded : Json::object();
    for (const Json::Member& each : written.members()) {
        const bool isUnset = each.value.is(Json::Type::null);
        values = withKey(values, each.key,
                         isUnset ? std::nullopt : std::optional(asWritten(expanded[each.key], each.value)));
    }
    return values;
}

/// Returns what turns `inherited` into `wanted` when it is merged in, or nothing if they are the same.
std::optional<Json> overrideOf(const Json* inherited, const Json& wanted) {
    if (inherited != nullptr ? sameValue(*inherited, wanted) : wanted.is(Json::Type::null)) return std::nullopt;
    if (inherited == nullptr || !inherited->is(Json::Type::object) || !wanted.is(Json::Type::object)) return wanted;
    Json changes = Json::object();
    for (const Json::Member& each : wanted.members()) {
        if (std::optional<Json> change = overrideOf(inherited->find(each.key), each.value))
            changes.set(each.key, *change);
    }
    for (const Json::Member& each : inherited->members()) {
        if (wanted.find(each.key) == nullptr && !each.value.is(Json::Type::null)) changes.set(each.key, {});
    }
    return changes;
}

} // namespace

Json builtInDocument(std::string_view name, bool isPreset) {
    for (const brain::ContentFile& file : brain::builtInContent()) {
        if (file.isPreset() == isPreset && file.name() == name) return *Json::parse(file.text);
    }
    return {};
}

Json replacingPreset(const std::string& name, const Json& own) {
    const Json builtIn = own["base"].text() == name ? builtInDocument(name, true) : Json();
    if (builtIn.is(Json::Type::null)) return own;
    brain::AssetStore none({});
    brain::PresetStore layers(none);
    layers.add("built in", withKey(builtIn, "base", std::nullopt));
    layers.add("own", withKey(own, "base", "built in"));
    const Json* base = builtIn.find("base");
    return withKey(*layers.mergedJson("own"), "base", base != nullptr ? std::optional(*base) : std::nullopt);
}

Json presetValues(brain::PresetStore presets, const Registry& registry, const std::string& name, const Json& own) {
    const auto mergedWith = [&](const Json& settings) {
        presets.add(name, replacingPreset(name, settings));
        const Result<Json> merged = presets.mergedJson(name);
        return merged ? *merged : settings;
    };
    const auto expand = [&](const Json& json) {
        Preset preset;
        Diagnostics problems;
        FieldPass pass{.diagnostics = problems, .extensions = &registry.extensions};
        return readFields(json, preset, pass) ? std::optional(writeFields(preset)) : std::nullopt;
    };
    const Json merged = mergedWith(own);
    std::optional<Json> expanded = expand(merged);
    if (!expanded) expanded = expand(mergedWith(Json::object({{"base", own["base"].text()}})));
    return withKey(asWritten(expanded.value_or(Json()), merged), "base", own["base"].text());
}

Json changedPreset(const Json& own, const Json& inherited, const Json& values, const PresetChange& change) {
    // A list is inherited or replaced as a whole.
    const auto firstIndex =
        std::ranges::find_if(change.path, [](const Json& step) { return !step.is(Json::Type::text); });
    std::span<const Json> keys(change.path.begin(), firstIndex);
    std::optional<Json> wanted = change.value;
    if (const Json* list = valueAt(values, keys); firstIndex != change.path.end())
        wanted = withValue(list != nullptr ? *list : Json(), change.path.subspan(keys.size()), change.value);
    const bool isBase = keys.size() == 1 && keys.front().text() == "base";
    if (wanted && !isBase) wanted = overrideOf(valueAt(inherited, keys), *wanted);

    Json changed = own;
    if (keys.size() > 1 && keys.front().text() == "character" && own["character"].is(Json::Type::text))
        changed.set("character", Json::object({{"base", own["character"]}}));
    changed = withValue(changed, keys, wanted);
    for (; keys.size() > 1; keys = keys.first(keys.size() - 1)) {
        const Json* group = valueAt(changed, keys.first(keys.size() - 1));
        const Json* inheritedGroup = valueAt(inherited, keys.first(keys.size() - 1));
        // An empty group still switches on what the base has switched off.
        if (group == nullptr || !sameValue(*group, Json::object()) || inheritedGroup == nullptr ||
            !inheritedGroup->is(Json::Type::object))
            break;
        changed = withValue(changed, keys.first(keys.size() - 1), std::nullopt);
    }
    return changed;
}

} // namespace wits::viewer
