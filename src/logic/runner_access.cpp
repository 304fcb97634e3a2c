// Saving and loading runners. A runner's memory is saved as raw bytes beside a description of its layout, so that it
// can be migrated to a later version of the library or the game.
//
// A layout is JSON: the program's `name`, the size of its memory in `bytes`, the `states` of the state machine at its
// root, and its `nodes`. Each node is an array of its identity, the index after its last descendant, and the offset and
// size of its state.
#include "logic/runner_access.hpp"

#include "core/text.hpp"
#include "logic/planning/plan_node.hpp"

#include <fmt/format.h>

#include <deque>

namespace wits {
namespace {

/// Returns the text that identifies a node in a layout. A state machine's memory refers to states by index, so a
/// state's identity includes its name.
std::string identityOf(const Program& program, std::size_t node) {
    const logic::NodeNames& names = program.names[node];
    return program.nodes[node].op == logic::Op::state ? names.kind + " " + names.id : names.kind;
}

logic::FsmState fsmStateAt(const Bytes& memory, std::size_t offset) {
    logic::FsmState fsm;
    std::memcpy(static_cast<void*>(&fsm), memory.data() + offset, sizeof fsm);
    return fsm;
}

void relocateStates(const Program& program, Bytes& memory, const Relocation& relocation) {
    for (std::size_t index = 0; index < program.nodes.size(); ++index) {
        const logic::ProgramNode& node = program.nodes[index];
        if (program.names[index].stateSize == 0) continue;
        if (node.leaf != nullptr) node.leaf->relocate(&memory[node.state], relocation);
        if (node.op == logic::Op::plan) reinterpret_cast<logic::PlanState&>(memory[node.state]).relocate(relocation);
    }
}

/// Migrates runner memory from one saved layout to the behaviour that now has the same name.
class StateMigration {
public:
    StateMigration(Archive& archive, std::string_view text, const RunnerAccess::Find& find) {
        if (text.empty()) return;
        if (archive.onWire()) {
            behavior = find(std::string(text.substr(text.find(' ') + 1)));
            changed = behavior && behavior->key != text;
            if (behavior) savedSize = behavior->initialMemory.size();
        } else {
            read(archive, text, find);
        }
        if (changed && !archive.adapting)
            archive.reportMissing(fmt::format("{} has changed since, so it must be adapted", inQuotes(behavior->name)));
        for (logic::NodeIndex index = 0; behavior && index < behavior->nodes.size(); ++index) {
            if (behavior->names[index].stateSize > 0) statefulNodes_.push_back(index);
        }
    }

    /// Migrates the memory of a behaviour whose nodes are unchanged. A node state that has grown gets defaults for its
    /// new bytes, and an invalid one is reset.
    void migrateMemory(Bytes& memory) const {
        if (!moves_.empty()) {
            Bytes fresh = behavior->initialMemory;
            for (const Move& move : moves_) std::memcpy(fresh.data() + move.to, memory.data() + move.from, move.size);
            memory = std::move(fresh);
        }
        for (const logic::NodeIndex index : statefulNodes_) {
            const logic::ProgramNode& node = behavior->nodes[index];
            if (isValidState(node, memory)) continue;
            std::memcpy(&memory[node.state], &behavior->initialMemory[node.state], behavior->names[index].stateSize);
        }
    }

    /// Migrates a behaviour whose nodes have changed. As in a hot reload, a state machine stays in its state if that
    /// state still exists.
    void keepFsmState(const Bytes& old, Bytes& fresh) const {
        if (savedStates_.empty() || !behavior->isMachine() || old[0] != static_cast<std::byte>(Answer::running)) return;
        const logic::FsmState saved = fsmStateAt(old, fsmOffset_);
        const auto keptState = saved.state < savedStates_.size()
                                   ? behavior->stateMachine(0).find(savedStates_[saved.state])
                                   : std::nullopt;
        if (!keptState || !valid::timestamp.contains(saved.enteredAt)) return;
        const logic::FsmState fsm{saved.enteredAt, *keptState};
        std::memcpy(&fresh[behavior->nodes[0].state], &fsm, sizeof fsm);
        fresh[0] = fresh[behavior->stateMachine(0).states[*keptState].node] = static_cast<std::byte>(Answer::running);
    }

    Behavior behavior;
    /// The size of the saved memory.
    std::size_t savedSize = 0;
    /// Whether the behaviour's nodes differ from the saved ones.
    bool changed = false;

private:
    struct Move {
        std::size_t from;
        std::size_t to;
        std::size_t size;
    };

    void read(Archive& archive, std::string_view text, const RunnerAccess::Find& find) {
        const Result<Json> parsed = Json::parse(text);
        const Json layout = parsed ? *parsed : Json();
        const std::span<const Json> nodes = layout["nodes"].items();
        savedSize = static_cast<std::size_t>(layout["bytes"].integer());
        const auto isInBounds = [&](const Json& node) {
            return node.items().size() >= 4 && stateOffsetOf(node) <= savedSize &&
                   stateSizeOf(node) <= savedSize - stateOffsetOf(node);
        };
        archive.require(!nodes.empty() && nodes.size() <= savedSize && std::ranges::all_of(nodes, isInBounds),
                        "a tree's layout makes no sense");
        if (!archive.failed()) behavior = find(std::string(layout["name"].text()));
        if (!behavior) return;
        if (text != behavior->layout) compare(nodes);
        if (!changed || stateSizeOf(nodes[0]) < sizeof(logic::FsmState)) return;
        fsmOffset_ = stateOffsetOf(nodes[0]);
        for (const Json& state : layout["states"].items()) savedStates_.emplace_back(state.text());
    }

    void compare(std::span<const Json> nodes) {
        changed = nodes.size() != behavior->nodes.size();
        moves_.push_back({0, 0, nodes.size()}); // The status bytes.
        for (std::size_t index = 0; index < nodes.size() && !changed; ++index) {
            const std::span<const Json> saved = nodes[index].items();
            changed =
                saved[0].text() != identityOf(*behavior, index) || saved[1].integer() != behavior->nodes[index].end;
            const std::size_t size = std::min<std::size_t>(stateSizeOf(nodes[index]), behavior->names[index].stateSize);
            if (size > 0) moves_.push_back({stateOffsetOf(nodes[index]), behavior->nodes[index].state, size});
        }
    }

    static std::size_t stateOffsetOf(const Json& node) { return static_cast<std::size_t>(node.items()[2].integer()); }
    static std::size_t stateSizeOf(const Json& node) { return static_cast<std::size_t>(node.items()[3].integer()); }

    /// Returns whether a node's loaded state is valid. The state of other composites and decorators is only incremented
    /// and compared, so any bytes are safe.
    static bool isValidState(const logic::ProgramNode& node, const Bytes& memory) {
        if (node.leaf != nullptr) return node.leaf->isSound(&memory[node.state]);
        return node.op != logic::Op::machine || valid::timestamp.contains(fsmStateAt(memory, node.state).enteredAt);
    }

    /// The byte ranges to copy from the saved memory. Empty if the layout is unchanged.
    std::vector<Move> moves_;
    std::vector<logic::NodeIndex> statefulNodes_;
    /// The state names of the saved root state machine, and the offset of its `FsmState`.
    std::vector<Symbol> savedStates_;
    std::size_t fsmOffset_ = 0;
};

} // namespace

std::string RunnerAccess::layoutOf(const Program& program) {
    Json states = Json::array();
    if (program.isMachine()) {
        for (const logic::CompiledMachine::State& state : program.stateMachine(0).states)
            states.push(state.name.text());
    }
    Json nodes = Json::array();
    for (std::size_t index = 0; index < program.nodes.size(); ++index) {
        const logic::ProgramNode& node = program.nodes[index];
        nodes.push(Json::array({identityOf(program, index), node.end, node.state, program.names[index].stateSize}));
    }
    Json layout = Json::object({{"name", program.name}, {"bytes", program.initialMemory.size()}, {"states", states}});
    layout.set("nodes", std::move(nodes));
    return layout.dump();
}

void RunnerAccess::serialize(Columns<Runner>& runners, const Find& find, const Restart& restart) {
    Archive& archive = runners.archive();
    if (!archive.loading()) {
        const auto textMember = archive.onWire() ? &Program::key : &Program::layout;
        const auto toText = [&](const Behavior& each) { return each ? std::string_view(*each.*textMember) : ""; };
        runners.addDefinition("behavior", &Runner::behavior_, toText, [](std::string_view) { return Behavior(); });
        runners.add("memory", memory);
        for (Runner* runner : archive.relocation != nullptr ? runners.rows() : std::span<Runner* const>()) {
            if (runner->behavior_) relocateStates(*runner->behavior_, runner->memory_, *archive.relocation);
        }
        return;
    }

    std::deque<StateMigration> migrations{{archive, "", find}};
    std::vector<const StateMigration*> migrationOf(runners.rows().size(), &migrations.front());
    archive.section("behavior", [&] {
        archive.dictionaryColumn(
            migrationOf.size(), [&](std::size_t index) -> auto& { return migrationOf[index]; },
            [](const StateMigration*) { return std::string_view(); },
            [&](std::string_view text) { return &migrations.emplace_back(archive, text, find); });
    });
    runners.add("memory", memory);
    for (std::size_t index = 0; index < migrationOf.size() && archive.good(); ++index) {
        const StateMigration& migration = *migrationOf[index];
        Runner& runner = *runners.rows()[index];
        archive.require(runner.memory_.size() == migration.savedSize, "a tree's state does not fit it");
        if (archive.failed() || !migration.behavior) continue;
        if (migration.changed) {
            const Runner old = std::exchange(runner, Runner(migration.behavior, restart(index)));
            migration.keepFsmState(old.memory_, runner.memory_);
        } else {
            runner.behavior_ = migration.behavior;
            migration.migrateMemory(runner.memory_);
            if (archive.relocation != nullptr) relocateStates(*runner.behavior_, runner.memory_, *archive.relocation);
        }
    }
}

} // namespace wits
