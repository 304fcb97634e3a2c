#include "replay/game_code.hpp"

#include "core/field_pass.hpp"
#include "logic/source_fields.hpp"
#include "scene/stubs.hpp"

#include <algorithm>

namespace wits::replay {
namespace {

void addKind(const std::string& name, const detail::Leaf& leaf, scene::RegisteredNames& names) {
    if (leaf.traits.role == detail::Leaf::Role::state) {
        names.states.push_back(name);
    } else {
        (leaf.traits.decorates ? names.decorators : names.kinds).push_back(name);
    }
}

// These list the nodes that carry their own code, and so are registered nowhere.

void addInlineKinds(const TreeNode& node, scene::RegisteredNames& names) {
    if (node.code) addKind(node.kind, *node.code, names);
    for (const TreeNode& child : node.children) addInlineKinds(child, names);
}

void addInlineKinds(const Tree& tree, scene::RegisteredNames& names) {
    addInlineKinds(tree.root, names);
    for (const auto& [id, node] : tree.replace) addInlineKinds(node, names);
}

void addInlineKinds(const Machine& machine, scene::RegisteredNames& names) {
    for (const Machine::State& state : machine.states) {
        if (state.code) addKind(state.kind, *state.code, names);
        if (state.tree) addInlineKinds(*state.tree, names);
        for (const TreeNode& node : state.enter) addInlineKinds(node, names);
        for (const TreeNode& node : state.exit) addInlineKinds(node, names);
    }
    for (const Machine::Transition& transition : machine.transitions) {
        if (transition.condition) addInlineKinds(*transition.condition, names);
    }
}

} // namespace

Json describeGameCode(const Registry& registry) {
    scene::RegisteredNames names;
    for (const auto& [name, leaf] : registry.kinds) {
        if (name != "ai.script") addKind(name, *leaf, names);
    }
    Json logic = Json::object();
    for (const auto& [name, source] : registry.logic) {
        std::visit([&](const auto& each) { addInlineKinds(each, names); }, source);
        logic.set(name, std::visit([](const auto& each) { return writeFields(each); }, source));
    }
    for (const auto& each : registry.tactics) names.tactics.push_back(each.first);
    for (const auto& each : registry.queryTests) names.queryTests.push_back(each.first);
    for (const detail::CustomType& each : registry.extensions.components) names.components.push_back(each.name);
    for (const detail::CustomType& each : registry.extensions.commands) names.commands.push_back(each.name);
    for (const detail::CustomType& each : registry.extensions.presetBlocks) names.presetBlocks.push_back(each.name);

    Json code = Json::object({{"registered", writeFields(names)}, {"decorators", writeFields(names.decorators)}});
    const bool hasNames = std::ranges::any_of(code["registered"].members(),
                                              [](const Json::Member& list) { return !list.value.items().empty(); });
    if (!hasNames && names.decorators.empty() && registry.logic.empty() && !registry.targetScorer) return {};
    code.set("logic", std::move(logic));
    return code;
}

Result<Registry> withStubsFor(const Json& gameCode, Registry registry) {
    scene::RegisteredNames names;
    Diagnostics problems;
    if (gameCode.is(Json::Type::null)) return registry;
    if (!readFields(gameCode["registered"], names, problems) ||
        !readFields(gameCode["decorators"], names.decorators, problems))
        return problems;
    for (const Json::Member& each : gameCode["logic"].members()) {
        Result<TreeOrMachine> source = readLogic(each.value, each.key);
        if (!source) return source.diagnostics();
        registry.logic.try_emplace(each.key, *std::move(source));
    }
    return scene::withStubs(std::move(registry), names);
}

} // namespace wits::replay
