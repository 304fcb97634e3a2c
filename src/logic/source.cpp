// The field tables of behaviour tree and state machine documents.
#include "logic/source.hpp"

#include "core/field_pass.hpp"
#include "core/limits.hpp"
#include "core/out_of_memory.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace wits {
namespace {

void addLayout(Fields& f) {
    Json layout;
    f.add("layout", layout, "Layout data for a visual editor");
}

void addCommonFields(Fields& f, std::string& id, FirstValues& blackboard) {
    int formatVersion = 1;
    std::string schema;
    f.add("$schema", schema, "The JSON Schema of the file, for editors");
    f.add("formatVersion", formatVersion, "The version of the file format", between(1, 1));
    f.add("id", id, "The name of the behaviour tree or state machine");
    f.add("blackboard", blackboard, "The initial values of blackboard keys");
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
        // The compiler checks the names in a state machine that has a base.
        if (name.empty() || known.contains(name) || !machine.base.empty()) return;
        const std::string hint = ++misses <= limits::suggestions ? suggest(name, names) : "";
        f.report(Severity::error, place, fmt::format("unknown state {}{}", inQuotes(name), hint));
    };
    requireState(machine.initial, placeOfKey(f, "initial"));
    for (std::size_t index = 0; index < machine.transitions.size(); ++index) {
        requireState(machine.transitions[index].from, placeInList(f, "transitions", index, "from"));
        requireState(machine.transitions[index].to, placeInList(f, "transitions", index, "to"));
    }
}

/// Adds the field `base`, and returns whether the keys that a base supplies may be left out.
bool addBase(Fields& f, std::string& base, Place& place, std::string_view help) {
    f.add("base", base, help, naming(Names::logic));
    if (f.input() != nullptr) place = placeOfKey(f, "base");
    return !base.empty() || FieldPass::of(f).schemaWriter() != nullptr;
}

/// Adds a required name, which must not be empty.
void needName(Fields& f, std::string_view key, std::string& name, std::string_view help) {
    f.need(key, name, help);
    const bool given = f.input() == nullptr || (*f.input())[key].is(Json::Type::text);
    f.require(!given || !name.empty(), key, "must not be empty");
}

} // namespace

void describe(Fields& f, TreeNode& node) {
    needName(f, "kind", node.kind, "The node type");
    f.add("id", node.id, "The node's name in debug reports");
    f.add("label", node.label, "The state that the NPC reports while this node is active");
    f.add("params", node.params, "The parameters of the node type");
    f.add("children", node.children, "The child nodes");
    addLayout(f);
    if (f.input() != nullptr) node.place = placeOfKey(f, "kind");
}

void describe(Fields& f, Tree& tree) {
    addCommonFields(f, tree.id, tree.blackboard);
    constexpr std::string_view rootHelp = "The root node, where each tick starts";
    const bool inherits = addBase(f, tree.base, tree.place,
                                  "A behaviour tree to inherit from, instead of root: a built-in name or a path");
    f.add("replace", tree.replace, "Nodes that replace those of the base, by node id");
    f.require(inherits || tree.replace.empty(), "replace", R"(needs a "base")");
    if (!inherits) {
        f.need("root", tree.root, rootHelp);
        return;
    }
    std::optional<TreeNode> root;
    f.add("root", root, rootHelp);
    f.require(tree.base.empty() || (!root && tree.root.kind.empty()), "root",
              R"(cannot be given with a "base"; use "replace")");
}

void describe(Fields& f, Machine::State& state) {
    needName(f, "name", state.name, "The name by which transitions refer to the state");
    f.call(state.name);
    f.add("label", state.label, "The state's display name");
    f.add("kind", state.kind, "A custom state type that the game has registered");
    f.add("params", state.params, "The parameters of the state type");
    f.add("enter", state.enter, "Nodes that are each ticked once when the state is entered");
    f.add("tree", state.tree, "The behaviour tree that is ticked while the state is active");
    f.add("loopTree", state.loopTree,
          "Whether the tree restarts when it finishes; false runs it once per entry to the state");
    f.add("exit", state.exit, "Nodes that are each ticked once when the state is exited");
    addLayout(f);
    if (f.input() == nullptr) return;
    state.place = placeOfKey(f, "kind");
    for (const Json::Member& member : f.input()->members()) state.givenKeys.push_back(member.key);
}

void describe(Fields& f, Machine::Outcome& outcome) {
    describeChoice(f, outcome, {"success", "failure", "finished"});
}

void describe(Fields& f, Machine::Transition& transition) {
    f.add("from", transition.from, "The source state; by default any state except the destination");
    needName(f, "to", transition.to, "The destination state");
    f.add("after", transition.after, "The minimum time spent in the source state", atLeast(0, "s"));
    f.add("onTree", transition.onTree, "The required result of the source state's tree");
    f.add("condition", transition.condition, "A node that must succeed");
    f.add("reason", transition.reason, "The reason to report in the stateChanged event");
    addLayout(f);
    if (f.input() != nullptr) transition.place = f.input()->place();
    f.require(transition.after || transition.onTree || transition.condition || f.failed(), {},
              R"(needs a trigger: "after", "onTree" or "condition")");
}

void describe(Fields& f, Machine& machine) {
    addCommonFields(f, machine.id, machine.blackboard);
    constexpr std::string_view initialHelp = "The initial state";
    constexpr std::string_view statesHelp = "The states of the state machine";
    if (addBase(f, machine.base, machine.place, "A state machine to inherit from: a built-in name or a path")) {
        f.add("initial", machine.initial, initialHelp);
        f.add("states", machine.states, statesHelp);
    } else {
        needName(f, "initial", machine.initial, initialHelp);
        f.need("states", machine.states, statesHelp);
    }
    f.add("transitions", machine.transitions, "The transitions between states, tested in this order");
    requireKnownStates(f, machine);
}

Result<TreeOrMachine> readLogic(const Json& document, const std::string& file) {
    return catchOutOfMemory(file, [&]() -> Result<TreeOrMachine> {
        Diagnostics diagnostics;
        TreeOrMachine source = logic::readSource(document, file, diagnostics);
        if (diagnostics.errors() > 0) return diagnostics;
        return source;
    });
}

} // namespace wits

namespace wits::logic {

bool looksLikeLogic(const Json& document) {
    return std::ranges::any_of(std::array{"root", "replace", "states", "initial", "transitions"},
                               [&](const char* key) { return document.find(key) != nullptr; });
}

TreeOrMachine readSource(const Json& document, const std::string& file, Diagnostics& diagnostics) {
    TreeOrMachine source;
    const bool hasTreeKey =
        document.find("root") != nullptr || (document.find("replace") != nullptr && document.find("states") == nullptr);
    const bool machine = looksLikeLogic(document) ? !hasTreeKey : lowerCase(file).ends_with(".machine.json");
    if (machine) source = Machine{};
    std::visit([&](auto& definition) { readFields(document, definition, diagnostics, file); }, source);
    return source;
}

Diagnostics checkSource(const TreeOrMachine& source) {
    return std::visit([](const auto& definition) { return checkFields(definition); }, source);
}

} // namespace wits::logic
