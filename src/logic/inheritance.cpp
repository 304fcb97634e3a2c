// Compiles behaviour trees and state machines that have a `base`. Each node is compiled in the scope of the document
// that it was written in, so an error names the right file.
#include "core/limits.hpp"
#include "core/text.hpp"
#include "logic/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::logic {

template <class Document>
const Document* Compiler::findBase(const Document& derived, SubtreeScope& inner, const NodeContext& context) {
    const NodeContext atTop{context.scope, {}, context.parent, {}, context.depth};
    if (!checkNodeLimits(derived.place, context)) return nullptr;
    const TreeOrMachine* source = findDocument(inner, "bases", derived.place, atTop);
    if (source == nullptr) return nullptr;
    const Document* base = std::get_if<Document>(source);
    if (base == nullptr) {
        error(derived.place, atTop,
              fmt::format("the base {} is a {}", inQuotes(inner.name),
                          std::is_same_v<Document, Tree> ? R"(state machine, so it has "states" and no "replace")"
                                                         : R"(behaviour tree, so it has "replace" and no "states")"));
    }
    return base;
}

void Compiler::addDerivedTree(const Tree& tree, const NodeContext& context) {
    Replacements replacements{tree};
    SubtreeScope inner{.name = tree.base, .outer = context.scope, .replacements = &replacements};
    const Tree* base = findBase(tree, inner, context);
    if (base == nullptr) return;
    NodeContext inside = context;
    inside.scope = &inner;
    ++inside.depth;
    if (addInitialValues(base->blackboard, inside)) {
        if (base->base.empty()) {
            addNode(base->root, inside);
        } else {
            addDerivedTree(*base, inside);
        }
    }
    // A tree that derives from this one may have replaced the parent of a node that this one replaces.
    for (const SubtreeScope* scope = context.scope; scope != nullptr; scope = scope->outer) {
        if (scope->replacements != nullptr) return;
    }
    const std::vector<std::string_view> known(replacements.baseIds.begin(), replacements.baseIds.end());
    for (const auto& [id, node] : tree.replace) {
        if (skippedNodes_ || tooLarge_ || replacements.baseIds.contains(id)) continue;
        diagnostics_.error(context.scope->file, node.place,
                           fmt::format("{} has no node with the id {} that is left to replace{}", inQuotes(tree.base),
                                       inQuotes(id), suggest(id, known)));
    }
}

std::optional<NodeIndex> Compiler::addReplacement(const TreeNode& node, const NodeContext& context) {
    if (node.id.empty()) return std::nullopt;
    // The most derived tree wins. Its replacement is compiled outside the base, so it cannot be replaced by itself.
    const TreeNode* found = nullptr;
    NodeContext inside = context;
    for (const SubtreeScope* scope = context.scope; scope != nullptr; scope = scope->outer) {
        if (scope->replacements == nullptr) continue;
        scope->replacements->baseIds.insert(node.id);
        const auto& entries = scope->replacements->tree.replace;
        const auto entry = std::ranges::find(entries, node.id, [](const auto& each) { return each.first; });
        if (entry == entries.end()) continue;
        found = &entry->second;
        inside.scope = scope->outer;
    }
    if (found == nullptr) return std::nullopt;
    if (!found->id.empty() || !found->label.empty()) return addNode(*found, inside);
    inside.label = node.label.empty() ? node.id : node.label;
    const NodeIndex index = addNode(*found, inside);
    if (index != noNode) program_.names[index].id = node.id;
    return index;
}

void Compiler::addDerivedMachine(const Machine& machine, const NodeContext& context) {
    std::deque<SubtreeScope> scopes;
    std::vector<Layer> layers{{&machine, context.scope}};
    NodeContext inside = context;
    while (!layers.back().machine->base.empty()) {
        SubtreeScope& scope =
            scopes.emplace_back(SubtreeScope{.name = layers.back().machine->base, .outer = inside.scope});
        const Machine* base = findBase(*layers.back().machine, scope, inside);
        inside.scope = &scope;
        ++inside.depth;
        if (base == nullptr || !addInitialValues(base->blackboard, inside)) return;
        layers.push_back({base, &scope});
    }
    addMachine(layers, context);
}

void Compiler::checkStateNames(Layers layers, const CompiledMachine& compiled) {
    if (layers.size() == 1) return; // The field table has checked these.
    std::vector<std::string_view> names;
    names.reserve(compiled.states.size());
    for (const CompiledMachine::State& state : compiled.states) names.push_back(state.name.text());
    const std::set<std::string_view> known(names.begin(), names.end());
    std::size_t misses = 0;
    for (const Layer& layer : layers.first(layers.size() - 1)) {
        const auto require = [&](const std::string& name, Place place) {
            if (name.empty() || known.contains(name)) return;
            const std::string hint = ++misses <= limits::suggestions ? suggest(name, names) : "";
            diagnostics_.error(layer.scope->file, place, fmt::format("unknown state {}{}", inQuotes(name), hint));
        };
        require(layer.machine->initial, layer.machine->place);
        for (const Machine::Transition& transition : layer.machine->transitions) {
            require(transition.from, transition.place);
            require(transition.to, transition.place);
        }
    }
    // A new state that nothing leads to, and whose name is close to one of the base's, was meant to change that one.
    const Machine& derived = *layers.front().machine;
    std::vector<std::string_view> inherited;
    for (const Layer& layer : layers.subspan(1)) {
        for (const Machine::State& state : layer.machine->states) inherited.emplace_back(state.name);
    }
    for (const Machine::State& state : derived.states) {
        if (++misses > limits::suggestions || state.name == derived.initial ||
            std::ranges::count(inherited, state.name) > 0 ||
            std::ranges::count(derived.transitions, state.name, &Machine::Transition::to) > 0)
            continue;
        if (const std::string hint = didYouMean(state.name, inherited); !hint.empty())
            diagnostics_.warning(layers.front().scope->file, state.place,
                                 fmt::format("no transition leads to the new state {}{}", inQuotes(state.name), hint));
    }
}

} // namespace wits::logic
