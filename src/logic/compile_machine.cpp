#include "logic/compiler.hpp"

#include <fmt/core.h>

namespace wits {

void Compiler::addMachine(const Machine& machine, const Site& site) {
    const NodeIndex index = open("ai.machine", machine.id, site);
    program_.nodes[index].op = Op::machine;
    reserveState(index, sizeof(MachineVisit), alignof(MachineVisit));
    const std::string prefix = site.path.empty() ? "" : site.path + "/";

    MachinePlan plan;
    for (const Machine::State& state : machine.states) {
        const Symbol label = state.label.empty() ? state.name : state.label;
        plan.states.push_back(addState(state, {site.inclusion, prefix + state.name, index, label, site.depth + 1}));
    }
    plan.initial = plan.find(machine.initial).value_or(0);
    for (const Machine::Transition& given : machine.transitions) {
        MachinePlan::Transition transition{.from = plan.find(given.from).value_or(MachinePlan::Transition::anyState),
                                           .to = plan.find(given.to).value_or(0),
                                           .after = given.after.value_or(Duration{}),
                                           .onTree = given.onTree,
                                           .reason = given.reason};
        if (given.condition) {
            const std::string path = fmt::format("{}transitions[{}]/0", prefix, plan.transitions.size());
            transition.condition = addNode(*given.condition, {site.inclusion, path, index, {}, site.depth + 1});
        }
        for (std::uint32_t state = 0; state < plan.states.size(); ++state) {
            if (transition.from == MachinePlan::Transition::anyState ? transition.to != state
                                                                     : transition.from == state)
                plan.states[state].ways.push_back(static_cast<std::uint32_t>(plan.transitions.size()));
        }
        plan.transitions.push_back(transition);
    }
    program_.nodes[index].amount = static_cast<std::int64_t>(program_.machines.size());
    program_.machines.push_back(std::move(plan));
    close(index);
}

MachinePlan::State Compiler::addState(const Machine::State& state, const Site& site) {
    MachinePlan::State plan{.name = state.name, .label = site.label, .loopTree = state.loopTree};
    plan.node = open(state.kind, state.name, site);
    program_.nodes[plan.node].op = Op::state;
    if (!state.code && state.kind == "ai.state") {
        readParams(state.params, state.place, site, [](Fields&) {});
    } else if (const auto leaf = state.code ? state.code : findLeaf(state.kind, true, state.place, site)) {
        addLeaf(plan.node, leaf, state.params, state.place, site);
    }

    Site inside = site;
    inside.parent = plan.node;
    plan.enter = addList(state.enter, inside, "enter");
    plan.exit = addList(state.exit, inside, "exit");
    inside.path += "/tree/0";
    if (state.tree) plan.tree = addNode(*state.tree, inside);
    close(plan.node);
    return plan;
}

std::vector<NodeIndex> Compiler::addList(const std::vector<TreeNode>& nodes, const Site& site, std::string_view name) {
    std::vector<NodeIndex> indices;
    Site item = site;
    for (const TreeNode& node : nodes) {
        item.path = fmt::format("{}/{}/{}", site.path, name, indices.size());
        indices.push_back(addNode(node, item));
    }
    return indices;
}

} // namespace wits
