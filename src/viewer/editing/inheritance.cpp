#include "viewer/editing/inheritance.hpp"

#include "core/json_parse.hpp"
#include "core/limits.hpp"
#include "viewer/editing/json_values.hpp"

#include <algorithm>

namespace wits::viewer {
namespace {

/// Returns whether a key is one that `flattened` combines in a way of its own.
bool isStructural(std::string_view key) {
    return key == "base" || key == "root" || key == "replace" || key == "states" || key == "transitions" ||
           key == "blackboard";
}

const Json* stateNamed(const Json& machine, std::string_view name) {
    const std::span<const Json> states = machine["states"].items();
    const auto found = std::ranges::find(states, name, [](const Json& state) { return state["name"].text(); });
    return found != states.end() ? &*found : nullptr;
}

Json withReplacements(const Json& node, const Json& replace) {
    if (const Json* found = node.find("id") != nullptr ? replace.find(node["id"].text()) : nullptr) {
        Json replacement = *found;
        for (const char* key : {"id", "label"}) {
            if (found->find("id") == nullptr && found->find("label") == nullptr && node.find(key) != nullptr)
                replacement.set(key, node[key]);
        }
        return replacement;
    }
    Json changed = node;
    Json children = Json::array();
    for (const Json& child : node["children"].items()) children.push(withReplacements(child, replace));
    if (!children.items().empty()) changed.set("children", std::move(children));
    return changed;
}

void addStatesAndTransitions(const Json& base, const Json& machine, Json& flat) {
    Json states = Json::array();
    for (Json state : base["states"].items()) {
        const Json* own = stateNamed(machine, state["name"].text());
        for (const Json::Member& each : own != nullptr ? own->members() : std::span<const Json::Member>())
            state =
                withKey(state, each.key, each.value.is(Json::Type::null) ? std::nullopt : std::optional(each.value));
        states.push(std::move(state));
    }
    for (const Json& state : machine["states"].items()) {
        if (stateNamed(base, state["name"].text()) == nullptr) states.push(state);
    }
    Json transitions = Json::array();
    for (const Json* layer : {&machine, &base}) {
        for (const Json& transition : (*layer)["transitions"].items()) transitions.push(transition);
    }
    flat.set("states", std::move(states));
    flat.set("transitions", std::move(transitions));
}

Json flattenedWithin(const Json& document, FindDocument find, std::size_t levels) {
    if (document["base"].text().empty() || levels == 0) return document;
    Json base = flattenedWithin(find(std::string(document["base"].text())), find, levels - 1);
    setPlace(base, {});
    Json flat = base;
    for (const Json::Member& member : document.members()) {
        if (!isStructural(member.key)) flat.set(member.key, member.value);
    }
    if (document.find("blackboard") != nullptr) flat.merge(Json::object({{"blackboard", document["blackboard"]}}));
    if (base.find("root") != nullptr) flat.set("root", withReplacements(base["root"], document["replace"]));
    if (base.find("states") != nullptr) addStatesAndTransitions(base, document, flat);
    return flat;
}

/// Changes `replace` so that it turns `base` into `wanted`. Returns false if there is no id to hang a change on.
bool findReplacements(const Json& base, const Json& wanted, Json& replace) {
    const std::string_view id = base["id"].text();
    const std::span<const Json> children = base["children"].items();
    const bool wasReplaced = replace.find(id) != nullptr && !sameValue(base, wanted);
    Json deeper = withKey(replace, id, std::nullopt);
    bool fits = !wasReplaced && children.size() == wanted["children"].items().size() &&
                sameValue(withKey(base, "children", std::nullopt), withKey(wanted, "children", std::nullopt));
    for (std::size_t index = 0; fits && index < children.size(); ++index)
        fits = findReplacements(children[index], wanted["children"].items()[index], deeper);
    if (fits) replace = std::move(deeper);
    if (fits || id.empty()) return fits;
    const bool keepsNames = sameValue(base["id"], wanted["id"]) && sameValue(base["label"], wanted["label"]) &&
                            replace[id].find("id") == nullptr;
    replace.set(id, keepsNames ? withKey(withKey(wanted, "id", std::nullopt), "label", std::nullopt) : wanted);
    return true;
}

/// Returns the members of `wanted` that differ from those of `base`, or that `own` already states.
Json ownMembers(const Json& base, const Json& own, const Json& wanted) {
    Json members = Json::object();
    for (const Json::Member& each : wanted.members()) {
        if (own.find(each.key) != nullptr || !sameValue(base.find(each.key), &each.value))
            members.set(each.key, each.value);
    }
    return members;
}

bool keepsEveryKey(const Json& base, const Json& wanted) {
    return std::ranges::all_of(base.members(),
                               [&](const Json::Member& each) { return wanted.find(each.key) != nullptr; });
}

/// Returns nothing if the state lacks a key of the base's that cannot be unset.
std::optional<Json> ownState(const Json& base, const Json* own, const Json& wanted) {
    const Json unset = Json::object(
        {{"label", ""}, {"enter", Json::array()}, {"exit", Json::array()}, {"tree", {}}, {"loopTree", true}});
    Json state = Json::object({{"name", wanted["name"]}});
    state.merge(ownMembers(base, own != nullptr ? *own : Json(), wanted));
    for (const Json::Member& each : base.members()) {
        if (wanted.find(each.key) != nullptr) continue;
        if (unset.find(each.key) == nullptr) return std::nullopt;
        state.set(each.key, unset[each.key]);
    }
    return state;
}

std::optional<Json> ownStates(const Json& base, const Json& machine, const Json& wanted) {
    const auto isKept = [&](const Json& state) { return stateNamed(wanted, state["name"].text()) != nullptr; };
    if (!std::ranges::all_of(base["states"].items(), isKept)) return std::nullopt;
    // The states that the file already has keep their order.
    std::vector<const Json*> ordered;
    for (const Json& state : machine["states"].items()) {
        if (isKept(state)) ordered.push_back(stateNamed(wanted, state["name"].text()));
    }
    for (const Json& state : wanted["states"].items()) {
        if (std::ranges::count(ordered, &state) == 0) ordered.push_back(&state);
    }
    Json states = Json::array();
    for (const Json* state : ordered) {
        const Json* inherited = stateNamed(base, (*state)["name"].text());
        const std::optional<Json> own =
            inherited != nullptr ? ownState(*inherited, stateNamed(machine, (*state)["name"].text()), *state) : *state;
        if (!own) return std::nullopt;
        if (inherited == nullptr || own->members().size() > 1) states.push(*own);
    }
    return states;
}

std::optional<Json> ownTransitions(const Json& base, const Json& wanted) {
    const std::span<const Json> inherited = base["transitions"].items();
    const std::span<const Json> all = wanted["transitions"].items();
    const auto same = [](const Json& a, const Json& b) { return sameValue(a, b); };
    if (all.size() < inherited.size() || !std::ranges::equal(all.last(inherited.size()), inherited, same))
        return std::nullopt;
    Json own = Json::array();
    for (const Json& transition : all.first(all.size() - inherited.size())) own.push(transition);
    return own;
}

bool hasNodeWithId(const Json& node, std::string_view id) {
    return node["id"].text() == id ||
           std::ranges::any_of(node["children"].items(), [&](const Json& child) { return hasNodeWithId(child, id); });
}

} // namespace

Json flattened(const Json& document, FindDocument find) {
    return flattenedWithin(document, find, limits::nesting);
}

std::optional<Json> derivedFrom(const Json& base, const Json& document, const Json& wanted) {
    if (!keepsEveryKey(base, wanted) || !keepsEveryKey(base["blackboard"], wanted["blackboard"])) return std::nullopt;
    Json derived = document;
    for (const Json::Member& each : document.members()) {
        if (!isStructural(each.key) && wanted.find(each.key) == nullptr)
            derived = withKey(derived, each.key, std::nullopt);
    }
    for (const Json own = ownMembers(base, document, wanted); const Json::Member& each : own.members()) {
        if (!isStructural(each.key)) derived.set(each.key, each.value);
    }
    const auto setUnlessEmpty = [&](std::string_view key, const Json& value) {
        const bool isEmpty = value.items().empty() && value.members().empty();
        if (!sameValue(document[key], value))
            derived = withKey(derived, key, isEmpty ? std::nullopt : std::optional(value));
    };
    setUnlessEmpty("blackboard", ownMembers(base["blackboard"], document["blackboard"], wanted["blackboard"]));
    if (base.find("root") != nullptr) {
        Json replace = document["replace"];
        if (!findReplacements(base["root"], wanted["root"], replace)) return std::nullopt;
        setUnlessEmpty("replace", replace);
        return derived;
    }
    const std::optional<Json> states = ownStates(base, document, wanted);
    const std::optional<Json> transitions = ownTransitions(base, wanted);
    if (!states || !transitions) return std::nullopt;
    setUnlessEmpty("states", *states);
    setUnlessEmpty("transitions", *transitions);
    return derived;
}

bool replacesInSubtree(const Json& base, const Json& document) {
    return std::ranges::any_of(document["replace"].members(),
                               [&](const Json::Member& each) { return !hasNodeWithId(base["root"], each.key); });
}

} // namespace wits::viewer
