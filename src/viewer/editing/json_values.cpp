#include "viewer/editing/json_values.hpp"

#include "core/function_ref.hpp"

#include <algorithm>

namespace wits::viewer {
namespace {

Json withItem(const Json& list, std::size_t index, const std::optional<Json>& value) {
    Json changed = Json::array();
    for (std::size_t each = 0; each < list.items().size(); ++each) {
        if (each != index) changed.push(list.items()[each]);
        if (each == index && value) changed.push(*value);
    }
    if (index >= list.items().size() && value) changed.push(*value);
    return changed;
}

bool findPlace(const Json& json, FunctionRef<bool(Place)> matches, JsonPath& path) {
    if (matches(json.place())) return true;
    for (const Json::Member& member : json.members()) {
        path.emplace_back(member.key);
        if (matches(member.place) || findPlace(member.value, matches, path)) return true;
        path.pop_back();
    }
    for (std::size_t index = 0; index < json.items().size(); ++index) {
        path.emplace_back(index);
        if (findPlace(json.items()[index], matches, path)) return true;
        path.pop_back();
    }
    return false;
}

} // namespace

bool sameValue(const Json& a, const Json& b) {
    if (a.isNumeric() && b.isNumeric()) return a.number() == b.number();
    if (a.type() != b.type() || a.members().size() != b.members().size()) return false;
    const auto same = [](const Json& first, const Json& second) { return sameValue(first, second); };
    return a.boolean() == b.boolean() && a.text() == b.text() && std::ranges::equal(a.items(), b.items(), same) &&
           std::ranges::all_of(a.members(),
                               [&](const Json::Member& each) { return sameValue(&each.value, b.find(each.key)); });
}

bool sameValue(const Json* a, const Json* b) {
    return a != nullptr && b != nullptr ? sameValue(*a, *b) : a == b;
}

const Json* valueAt(const Json& root, std::span<const Json> path) {
    const Json* at = &root;
    for (const Json& step : path) {
        const auto index = static_cast<std::size_t>(step.integer());
        if (step.is(Json::Type::text)) {
            at = at->find(step.text());
        } else {
            at = index < at->items().size() ? &at->items()[index] : nullptr;
        }
        if (at == nullptr) break;
    }
    return at;
}

Json withKey(const Json& object, std::string_view key, const std::optional<Json>& value) {
    Json changed = Json::object();
    for (const Json::Member& member : object.members()) {
        // A node reads best with its long list at the end.
        const bool goesBefore = object.find(key) == nullptr && key != "children" &&
                                (member.key == "children" || member.key == "components");
        if (value && (member.key == key || goesBefore)) changed.set(key, *value);
        if (member.key != key) changed.set(member.key, member.value);
    }
    if (value && changed.find(key) == nullptr) changed.set(key, *value);
    return changed;
}

Json withValue(const Json& root, std::span<const Json> path, const std::optional<Json>& value) {
    if (path.empty()) return value.value_or(Json::object());
    const Json* old = valueAt(root, path.first(1));
    if (old == nullptr && !value) return root;
    const std::optional<Json> inner =
        path.size() == 1 ? value : withValue(old != nullptr ? *old : Json(), path.subspan(1), value);
    return path.front().is(Json::Type::text) ? withKey(root, path.front().text(), inner)
                                             : withItem(root, static_cast<std::size_t>(path.front().integer()), inner);
}

std::optional<JsonPath> pathAt(const Json& root, Place place) {
    JsonPath path;
    const auto isExact = [&](Place each) { return each.line == place.line && each.column == place.column; };
    const auto isOnLine = [&](Place each) { return each.line == place.line; };
    const bool found = place.line > 0 && (findPlace(root, isExact, path) || findPlace(root, isOnLine, path));
    return found ? std::optional(path) : std::nullopt;
}

} // namespace wits::viewer
