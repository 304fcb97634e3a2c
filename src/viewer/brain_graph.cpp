// Serializes a compiled behavior tree or state machine as nested JSON nodes, with the parameters from its source files.
#include "logic/program.hpp"
#include "viewer/editing/inheritance.hpp"
#include "viewer/view.hpp"
#include "world/world_inspector.hpp"

namespace wits::viewer {
namespace {

/// Returns a list's item, or JSON null if there is none, as for a tree that was built in C++.
const Json& itemOf(const Json& list, std::size_t index) {
    static const Json none;
    return index < list.items().size() ? list.items()[index] : none;
}

/// Walks a compiled program and its source JSON side by side.
class GraphWriter {
public:
    GraphWriter(const Program& program, const brain::AssetStore& assets) : program_(program), assets_(assets) {}

    [[nodiscard]] Json document(logic::NodeIndex index, std::string_view name) const {
        const auto find = [&](const std::string& wanted) {
            const auto found = assets_.documents().find(wanted);
            return found != assets_.documents().end() ? found->second.json : Json();
        };
        const Json source = flattened(find(std::string(name)), find);
        return program_.nodes[index].op == logic::Op::machine ? machine(index, source) : node(index, source["root"]);
    }

private:
    [[nodiscard]] Json baseNode(logic::NodeIndex index, const Json& source) const {
        const logic::NodeNames& names = program_.names[index];
        return Json::object({{"index", index},
                             {"kind", names.kind},
                             {"id", names.id},
                             {"label", source["label"].text()},
                             {"params", source["params"]},
                             {"children", Json::array()}});
    }

    [[nodiscard]] Json node(logic::NodeIndex index, const Json& source) const {
        if (program_.nodes[index].op == logic::Op::plan) return plan(index, source);
        Json children = Json::array();
        const std::string& kind = program_.names[index].kind;
        const bool includes = kind == "ai.subtree" || kind == "ai.machine";
        for (logic::NodeIndex child = index + 1; child < program_.nodes[index].end; child = program_.nodes[child].end) {
            children.push(includes ? document(child, source["params"]["asset"].text())
                                   : node(child, itemOf(source["children"], children.items().size())));
        }
        Json json = baseNode(index, source);
        json.set("children", std::move(children));
        return json;
    }

    /// Returns a plan node, whose children are the trees of its actions.
    [[nodiscard]] Json plan(logic::NodeIndex index, const Json& source) const {
        Json children = Json::array();
        for (logic::NodeIndex child = index + 1; child < program_.nodes[index].end; child = program_.nodes[child].end) {
            const Json& action = itemOf(source["params"]["actions"], children.items().size());
            const Json& tree = action["tree"];
            const Json subtree = Json::object({{"params", Json::object({{"asset", tree}})}});
            children.push(node(child, tree.is(Json::Type::text) ? subtree : tree)).set("label", action["name"].text());
        }
        Json json = baseNode(index, source);
        json.set("params", {});
        json.set("children", std::move(children));
        return json;
    }

    [[nodiscard]] Json state(const logic::CompiledMachine::State& compiled, const Json& source) const {
        Json children = Json::array();
        const auto addList = [&](std::string_view role, const std::vector<logic::NodeIndex>& list) {
            for (std::size_t item = 0; item < list.size(); ++item)
                children.push(node(list[item], itemOf(source[role], item))).set("role", role);
        };
        addList("enter", compiled.enter);
        if (compiled.tree != logic::noNode) children.push(node(compiled.tree, source["tree"]));
        addList("exit", compiled.exit);
        Json json = baseNode(compiled.node, source);
        json.set("children", std::move(children));
        return json;
    }

    [[nodiscard]] Json transition(const logic::CompiledMachine::Transition& compiled, const Json& source) const {
        constexpr std::array outcomes{"success", "failure", "finished"};
        Json json = Json::object(
            {{"to", compiled.to}, {"reason", compiled.reason.text()}, {"after", compiled.after.inSeconds()}});
        if (compiled.from != logic::CompiledMachine::Transition::anyState) json.set("from", compiled.from);
        if (compiled.onTree) json.set("onTree", outcomes.at(static_cast<std::size_t>(*compiled.onTree)));
        if (compiled.condition != logic::noNode) json.set("condition", node(compiled.condition, source["condition"]));
        return json;
    }

    /// Returns a state machine's node, whose children are its states.
    [[nodiscard]] Json machine(logic::NodeIndex index, const Json& source) const {
        const logic::CompiledMachine& compiled = program_.stateMachine(index);
        Json states = Json::array();
        for (const logic::CompiledMachine::State& each : compiled.states)
            states.push(state(each, itemOf(source["states"], states.items().size())));
        Json transitions = Json::array();
        for (const logic::CompiledMachine::Transition& each : compiled.transitions)
            transitions.push(transition(each, itemOf(source["transitions"], transitions.items().size())));
        Json json = baseNode(index, source);
        json.set("children", std::move(states));
        json.set("transitions", std::move(transitions));
        return json;
    }

    const Program& program_;
    const brain::AssetStore& assets_;
};

} // namespace

Json graphOf(const World& world, Entity entity) {
    const Runner* runner = world.runner(entity);
    if (runner == nullptr || !runner->behavior()) return {};
    const Program& program = *runner->behavior();
    const world::WorldInspector inspector(world);
    return Json::object({{"name", program.name},
                         {"key", program.key},
                         {"root", GraphWriter(program, inspector.assets()).document(0, program.name)}});
}

} // namespace wits::viewer
