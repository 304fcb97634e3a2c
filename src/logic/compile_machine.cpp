#include "core/limits.hpp"
#include "logic/compiler.hpp"

#include <fmt/format.h>

namespace wits::logic {
namespace {

std::string prefixOf(const std::string& path) {
    return path.empty() ? "" : path + "/";
}

} // namespace

void Compiler::addMachine(const Machine& machine, const Site& site) {
    const NodeIndex index = open("ai.machine", machine.id, site);
    program_.nodes[index].op = Op::machine;
    reserveState(index, sizeof(MachineVisit), alignof(MachineVisit));

    CompiledMachine plan;
    for (const Machine::State& state : machine.states) {
        if (!hasRoomForNode(state.place, site)) return;
        const Symbol label = state.label.empty() ? state.name : state.label;
        plan.states.push_back(
            addState(state, {site.inclusion, prefixOf(site.path) + state.name, index, label, site.depth + 1}));
    }
    plan.initial = plan.find(machine.initial).value_or(0);
    addTransitions(machine, plan, {site.inclusion, prefixOf(site.path), index, {}, site.depth + 1});
    program_.nodes[index].amount = static_cast<std::int64_t>(program_.machines.size());
    program_.machines.push_back(std::move(plan));
    close(index);
}

void Compiler::addTransitions(const Machine& machine, CompiledMachine& plan, const Site& site) {
    constexpr std::uint32_t anyState = CompiledMachine::Transition::anyState;
    std::map<std::string_view, std::uint32_t> states;
    for (std::uint32_t state = 0; state < plan.states.size(); ++state)
        states.emplace(plan.states[state].name.text(), state);
    const auto stateCalled = [&](std::string_view name) {
        const auto found = states.find(name);
        return found != states.end() && !name.empty() ? found->second : anyState;
    };
    for (const Machine::Transition& given : machine.transitions) {
        CompiledMachine::Transition transition{.from = stateCalled(given.from),
                                               .to = stateCalled(given.to),
                                               .after = given.after.value_or(Duration{}),
                                               .onTree = given.onTree,
                                               .reason = given.reason};
        transitions_ += given.from.empty() ? std::max<std::size_t>(plan.states.size(), 1) : 1;
        if (transitions_ > limits::transitions) {
            refuse(
                {1, 1}, site,
                fmt::format(R"({} transitions; one with no "from" counts once for each state)", limits::transitions));
        }
        if (tooLarge_) return;

        const auto way = static_cast<std::uint32_t>(plan.transitions.size());
        if (given.condition) {
            Site inside = site;
            inside.path += fmt::format("transitions[{}]/0", way);
            transition.condition = addNode(*given.condition, inside);
        }
        if (transition.from != anyState) plan.states[transition.from].nav.push_back(way);
        for (std::uint32_t state = 0; given.from.empty() && state < plan.states.size(); ++state) {
            if (state != transition.to) plan.states[state].nav.push_back(way);
        }
        plan.transitions.push_back(transition);
    }
}

CompiledMachine::State Compiler::addState(const Machine::State& state, const Site& site) {
    CompiledMachine::State plan{.name = state.name, .label = site.label, .loopTree = state.loopTree};
    const std::string kind = state.code || state.kind == "ai.state" ? state.kind : spellingOf(state.kind, true);
    plan.node = open(kind, state.name, site);
    program_.nodes[plan.node].op = Op::state;
    if (!state.code && kind == "ai.state") {
        readParams(state.params, state.place, site, [](Fields&) {});
    } else if (const auto leaf = state.code ? state.code : findLeaf(kind, true, state.place, site)) {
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

} // namespace wits::logic
