// The field tables of tree and machine documents.
#include "logic/source.hpp"

#include "core/field_pass.hpp"
#include "core/limits.hpp"
#include "core/out_of_memory.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <set>

namespace wits {
namespace {

void addLayout(Fields& f) {
    Json layout;
    f.add("layout", layout, "Where an editor draws it");
}

void addHeading(Fields& f, std::string& id, FirstValues& blackboard) {
    int formatVersion = 1;
    std::string schema;
    f.add("$schema", schema, "For editors");
    f.add("formatVersion", formatVersion, "The version of the format", between(1, 1));
    f.add("id", id, "Its own name");
    f.add("blackboard", blackboard, "The first values of keys");
}

Place placeOfKey(const Fields& f, std::string_view key) {
    if (f.input() == nullptr) return {};
    const Json* value = f.input()->find(key);
    return (value != nullptr ? value : f.input())->place();
}

Place placeInList(const Fields& f, std::string_view list, std::size_t index, std::string_view key) {
    return f.input() != nullptr ? (*f.input())[list].items()[index][key].place() : Place{};
}

void requireKnownStates(Fields& f, const Machine& machine) {
    std::vector<std::string_view> names;
    std::set<std::string_view> known;
    for (const Machine::State& state : machine.states) {
        if (!known.insert(state.name).second && !state.name.empty()) {
            f.report(Severity::error, placeInList(f, "states", names.size(), "name"),
                     fmt::format("there is already a state called {}", inQuotes(state.name)));
        }
        names.emplace_back(state.name);
    }
    std::size_t misses = 0;
    const auto requireState = [&](const std::string& name, Place place) {
        if (name.empty() || known.contains(name)) return;
        const std::string hint = ++misses <= limits::suggestions ? suggest(name, names) : "";
        f.report(Severity::error, place, fmt::format("unknown state {}{}", inQuotes(name), hint));
    };
    requireState(machine.initial, placeOfKey(f, "initial"));
    for (std::size_t index = 0; index < machine.transitions.size(); ++index) {
        requireState(machine.transitions[index].from, placeInList(f, "transitions", index, "from"));
        requireState(machine.transitions[index].to, placeInList(f, "transitions", index, "to"));
    }
}

/// A name that must be there, and must not be empty.
void needName(Fields& f, std::string_view key, std::string& name, std::string_view help) {
    f.need(key, name, help);
    const bool given = f.input() == nullptr || (*f.input())[key].is(Json::Type::text);
    f.require(!given || !name.empty(), key, "must not be empty");
}

} // namespace

void describe(Fields& f, TreeNode& node) {
    needName(f, "kind", node.kind, "What the node does");
    f.add("id", node.id, "Its name in reports");
    f.add("label", node.label, "The state that a character shows while it is active");
    f.add("params", node.params, "Its kind's parameters");
    f.add("children", node.children, "The nodes under it");
    addLayout(f);
    if (f.input() != nullptr) node.place = placeOfKey(f, "kind");
}

void describe(Fields& f, Tree& tree) {
    addHeading(f, tree.id, tree.blackboard);
    f.need("root", tree.root, "The node that each tick starts at");
}

void describe(Fields& f, Machine::State& state) {
    needName(f, "name", state.name, "What transitions call it");
    f.call(state.name);
    f.add("label", state.label, "What people call it");
    f.add("kind", state.kind, "A game's own kind of state");
    f.add("params", state.params, "That kind's parameters");
    f.add("enter", state.enter, "Nodes that are each ticked once on entering");
    f.add("tree", state.tree, "The node that is ticked while in it");
    f.add("loopTree", state.loopTree, "False runs the tree once a visit");
    f.add("exit", state.exit, "Nodes that are each ticked once on leaving");
    addLayout(f);
    if (f.input() != nullptr) state.place = placeOfKey(f, "kind");
}

void describe(Fields& f, Machine::Outcome& outcome) {
    describeChoice(f, outcome, {"success", "failure", "finished"});
}

void describe(Fields& f, Machine::Transition& transition) {
    f.add("from", transition.from, "The state that it leaves; by default any but its goal");
    needName(f, "to", transition.to, "The state that it enters");
    f.add("after", transition.after, "The least time in the state", atLeast(0, "s"));
    f.add("onTree", transition.onTree, "How the state's tree must have ended");
    f.add("condition", transition.condition, "A node that must succeed");
    f.add("reason", transition.reason, "What the stateChanged event gives as the reason");
    addLayout(f);
    f.require(transition.after || transition.onTree || transition.condition || f.failed(), {},
              R"(needs a trigger: "after", "onTree" or "condition")");
}

void describe(Fields& f, Machine& machine) {
    addHeading(f, machine.id, machine.blackboard);
    needName(f, "initial", machine.initial, "The state that it starts in");
    f.need("states", machine.states, "Its states");
    f.add("transitions", machine.transitions, "The ways between them, tried in this order");
    requireKnownStates(f, machine);
}

bool looksLikeLogic(const Json& document) {
    return document.find("root") != nullptr || document.find("states") != nullptr ||
           document.find("initial") != nullptr;
}

TreeOrMachine readSource(const Json& document, const std::string& file, Diagnostics& diagnostics) {
    TreeOrMachine source;
    const bool machine =
        looksLikeLogic(document) ? document.find("root") == nullptr : lowerCase(file).ends_with(".machine.json");
    if (machine) source = Machine{};
    std::visit([&](auto& kind) { readFields(document, kind, diagnostics, file); }, source);
    return source;
}

Diagnostics checkSource(const TreeOrMachine& source) {
    return std::visit([](const auto& kind) { return checkFields(kind); }, source);
}

Result<TreeOrMachine> readLogic(const Json& document, const std::string& file) {
    return withinMemory(file, [&]() -> Result<TreeOrMachine> {
        Diagnostics diagnostics;
        TreeOrMachine source = readSource(document, file, diagnostics);
        if (diagnostics.errors() > 0) return diagnostics;
        return source;
    });
}

} // namespace wits
