// Compiles a state machine: its states, their nodes and its transitions.
#include "core/limits.hpp"
#include "logic/compiler.hpp"

#include <fmt/format.h>

namespace wits::logic {
namespace {

std::string prefixOf(const std::string& path) {
    return path.empty() ? "" : path + "/";
}

} // namespace

void Compiler::addMachine(const Machine& machine, const NodeContext& context) {
    const NodeIndex index = beginNode("ai.machine", machine.id, context);
    program_.nodes[index].op = Op::machine;
    reserveState(index, sizeof(FsmState), alignof(FsmState));

    CompiledMachine compiled;
    for (const Machine::State& state : machine.states) {
        if (!checkNodeLimits(state.place, context)) return;
        const Symbol label = state.label.empty() ? state.name : state.label;
        compiled.states.push_back(
            addState(state, {context.scope, prefixOf(context.path) + state.name, index, label, context.depth + 1}));
    }
    compiled.initial = compiled.find(machine.initial).value_or(0);
    addTransitions(machine, compiled, {context.scope, prefixOf(context.path), index, {}, context.depth + 1});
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

        const auto transitionIndex = static_cast<std::uint32_t>(compiled.transitions.size());
        if (source.condition) {
            NodeContext inside = context;
            inside.path += fmt::format("transitions[{}]/0", transitionIndex);
            transition.condition = addNode(*source.condition, inside);
        }
        if (transition.from != anyState) compiled.states[transition.from].outgoing.push_back(transitionIndex);
        for (std::uint32_t state = 0; source.from.empty() && state < compiled.states.size(); ++state) {
            if (state != transition.to) compiled.states[state].outgoing.push_back(transitionIndex);
        }
        compiled.transitions.push_back(transition);
    }
}

CompiledMachine::State Compiler::addState(const Machine::State& state, const NodeContext& context) {
    CompiledMachine::State compiled{.name = state.name, .label = context.label, .loopTree = state.loopTree};
    const std::string type = state.code || state.kind == "ai.state" ? state.kind : canonicalTypeName(state.kind, true);
    compiled.node = beginNode(type, state.name, context);
    program_.nodes[compiled.node].op = Op::state;
    if (!state.code && type == "ai.state") {
        readParams(state.params, state.place, context, [](Fields&) {});
    } else if (const auto leaf = state.code ? state.code : findLeaf(type, true, state.place, context)) {
        addLeaf(compiled.node, leaf, state.params, state.place, context);
    }

    NodeContext inside = context;
    inside.parent = compiled.node;
    compiled.enter = addList(state.enter, inside, "enter");
    compiled.exit = addList(state.exit, inside, "exit");
    inside.path += "/tree/0";
    if (state.tree) compiled.tree = addNode(*state.tree, inside);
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
