// Compiles a state machine: its states, their nodes and its transitions.
#include "core/limits.hpp"
#include "logic/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace wits::logic {
namespace {

std::string prefixOf(const std::string& path) {
    return path.empty() ? "" : path + "/";
}

} // namespace

void Compiler::addMachine(Layers layers, const NodeContext& context) {
    const NodeIndex index = beginNode("ai.machine", layers.front().machine->id, context);
    program_.nodes[index].op = Op::machine;
    reserveState(index, sizeof(FsmState), alignof(FsmState));

    // A base's states come first.
    std::vector<StateLayers> states;
    std::map<std::string_view, std::size_t> positions;
    std::string_view initial;
    for (const Layer& layer : std::views::reverse(layers)) {
        if (!layer.machine->initial.empty()) initial = layer.machine->initial;
        for (const Machine::State& state : layer.machine->states) {
            const auto [position, isNew] = positions.try_emplace(state.name, states.size());
            if (isNew) states.emplace_back();
            states[position->second].emplace(states[position->second].begin(), &state, layer.scope);
        }
    }
    CompiledMachine compiled;
    for (const StateLayers& definitions : states) {
        const auto [state, scope] = definitions.front();
        const NodeContext inside{scope, prefixOf(context.path) + state->name, index, {}, context.depth + 1};
        if (!checkNodeLimits(state->place, {scope, context.path, index, {}, context.depth})) return;
        compiled.states.push_back(addState(definitions, inside));
    }
    compiled.initial = compiled.find(initial).value_or(0);
    checkStateNames(layers, compiled);
    for (const auto& [machine, scope] : layers)
        addTransitions(*machine, compiled, {scope, prefixOf(context.path), index, {}, context.depth + 1});
    program_.nodes[index].operand = static_cast<std::int64_t>(program_.machines.size());
    program_.machines.push_back(std::move(compiled));
    endNode(index);
}

void Compiler::addTransitions(const Machine& machine, CompiledMachine& compiled, const NodeContext& context) {
    constexpr std::uint32_t anyState = CompiledMachine::Transition::anyState;
    std::map<std::string_view, std::uint32_t> states;
    for (std::uint32_t state = 0; state < compiled.states.size(); ++state)
        states.emplace(compiled.states[state].name.text(), state);
    const auto findState = [&](std::string_view name) {
        const auto found = states.find(name);
        return found != states.end() && !name.empty() ? found->second : anyState;
    };
    for (const Machine::Transition& source : machine.transitions) {
        CompiledMachine::Transition transition{.from = findState(source.from),
                                               .to = findState(source.to),
                                               .after = source.after.value_or(Duration{}),
                                               .onTree = source.onTree,
                                               .reason = source.reason};
        transitionCount_ += source.from.empty() ? std::max<std::size_t>(compiled.states.size(), 1) : 1;
        if (transitionCount_ > limits::transitions) {
            reportLimit(
                {1, 1}, context,
                fmt::format(R"({} transitions; one with no "from" counts once for each state)", limits::transitions));
        }
        if (tooLarge_) return;

        if (source.condition) {
            NodeContext inside = context;
            inside.path += fmt::format("transitions[{}]/0", compiled.transitions.size());
            transition.condition = addNode(*source.condition, inside);
        }
        if (transition.from != anyState) compiled.states[transition.from].outgoing.push_back(transition);
        for (std::uint32_t state = 0; source.from.empty() && state < compiled.states.size(); ++state) {
            if (state != transition.to) compiled.states[state].outgoing.push_back(transition);
        }
        compiled.transitions.push_back(transition);
    }
}

CompiledMachine::State Compiler::addState(const StateLayers& layers, const NodeContext& context) {
    using State = Machine::State;
    NodeContext inside = context;
    // Returns the most derived definition that sets a key, and compiles what follows in the scope of its document.
    const auto definitionOf = [&](std::string_view key, auto isSet) -> const State& {
        const auto found = std::find_if(layers.begin(), layers.end() - 1, [&](const auto& layer) {
            return isSet(*layer.first) || std::ranges::count(layer.first->givenKeys, key) > 0;
        });
        inside.scope = found->second;
        return *found->first;
    };
    const State& labelled = definitionOf("label", [](const State& each) { return !each.label.empty(); });
    inside.label = labelled.label.empty() ? labelled.name : labelled.label;
    CompiledMachine::State compiled{.name = labelled.name, .label = inside.label};
    compiled.loopTree = definitionOf("loopTree", [](const State& each) { return !each.loopTree; }).loopTree;

    const State& typed = definitionOf("kind", [](const State& each) { return each.code || each.kind != "ai.state"; });
    const Json& params = definitionOf("params", [&](const State& each) {
                             return &each == &typed || !each.params.is(Json::Type::null);
                         }).params;
    const std::string type = typed.code || typed.kind == "ai.state" ? typed.kind : canonicalTypeName(typed.kind, true);
    compiled.node = beginNode(type, typed.name, inside);
    program_.nodes[compiled.node].op = Op::state;
    if (!typed.code && type == "ai.state") {
        readParams(params, typed.place, inside, [](Fields&) {});
    } else if (const auto leaf = typed.code ? typed.code : findLeaf(type, true, typed.place, inside)) {
        addLeaf(compiled.node, leaf, params, typed.place, inside);
    }

    inside.parent = compiled.node;
    const State& entered = definitionOf("enter", [](const State& each) { return !each.enter.empty(); });
    compiled.enter = addList(entered.enter, inside, "enter");
    const State& exited = definitionOf("exit", [](const State& each) { return !each.exit.empty(); });
    compiled.exit = addList(exited.exit, inside, "exit");
    const State& ticked = definitionOf("tree", [](const State& each) { return each.tree.has_value(); });
    inside.path += "/tree/0";
    if (ticked.tree) compiled.tree = addNode(*ticked.tree, inside);
    endNode(compiled.node);
    return compiled;
}

std::vector<NodeIndex> Compiler::addList(const std::vector<TreeNode>& nodes, const NodeContext& context,
                                         std::string_view name) {
    std::vector<NodeIndex> indices;
    NodeContext item = context;
    for (const TreeNode& node : nodes) {
        item.path = fmt::format("{}/{}/{}", context.path, name, indices.size());
        indices.push_back(addNode(node, item));
    }
    return indices;
}

} // namespace wits::logic
