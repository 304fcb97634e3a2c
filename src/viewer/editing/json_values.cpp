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

/// Merges one value. Returns false on a conflict, and otherwise sets `merged` unless the value is to be absent.
bool mergeValue(const Json* base, const Json* mine, const Json* theirs, std::optional<Json>& merged) {
    if (sameValue(base, mine) || sameValue(base, theirs) || sameValue(mine, theirs)) {
        if (const Json* chosen = sameValue(base, mine) ? theirs : mine) merged = *chosen;
        return true;
    }
    if (mine != nullptr && theirs != nullptr) merged = mergeChanges(base != nullptr ? *base : Json(), *mine, *theirs);
    return merged.has_value();
}

std::optional<Json> mergeObjects(const Json& base, const Json& mine, const Json& theirs) {
    Json result = Json::object();
    for (const Json* side : {&theirs, &mine}) {
        for (const Json::Member& member : side->members()) {
            if (side == &mine && theirs.find(member.key) != nullptr) continue;
            std::optional<Json> merged;
            if (!mergeValue(base.find(member.key), mine.find(member.key), theirs.find(member.key), merged))
                return std::nullopt;
            if (merged) result.set(member.key, *std::move(merged));
        }
    }
    return result;
}

/// Returns a list of things with distinct names, such as nodes or states, as an object by name.
std::optional<Json> byName(const Json& list) {
    Json object = Json::object();
    for (const Json& item : list.items()) object.set(item["name"].text(), item);
    return object.members().size() == list.items().size() && list.is(Json::Type::array) ? std::optional(object)
                                                                                        : std::nullopt;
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

std::optional<Json> mergeChanges(const Json& base, const Json& mine, const Json& theirs) {
    if (mine.is(Json::Type::object) && theirs.is(Json::Type::object)) return mergeObjects(base, mine, theirs);
    // The items of any other list cannot be told apart, so it is merged only as a whole.
    const std::array lists{byName(base), byName(mine), byName(theirs)};
    const auto& [baseItems, myItems, theirItems] = lists;
    const std::optional<Json> merged = baseItems && myItems && theirItems && baseItems->members().size() > 1
                                           ? mergeObjects(*baseItems, *myItems, *theirItems)
                                           : std::nullopt;
    if (!merged) return std::nullopt;
    Json list = Json::array();
    for (const Json::Member& member : merged->members()) list.push(member.value);
    return list;
}

std::optional<JsonPath> pathAt(const Json& root, Place place) {
    JsonPath path;
    const auto isExact = [&](Place each) { return each.line == place.line && each.column == place.column; };
    const auto isOnLine = [&](Place each) { return each.line == place.line; };
    const bool found = place.line > 0 && (findPlace(root, isExact, path) || findPlace(root, isOnLine, path));
    return found ? std::optional(path) : std::nullopt;
}

} // namespace wits::viewer
