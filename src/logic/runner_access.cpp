// A layout is JSON: the program's `name`, the `bytes` of its memory, the `states` of the machine at its root, and for
// each of its `nodes` what it is, one past its last descendant, and the place and size of its state.
#include "logic/runner_access.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

#include <deque>

namespace wits {
namespace {

/// A machine's memory names its states by their order, so their names are part of what they are.
std::string identityOf(const Program& program, std::size_t node) {
    const logic::NodeNames& names = program.names[node];
    return program.nodes[node].op == logic::Op::state ? names.kind + " " + names.id : names.kind;
}

logic::MachineVisit visitAt(const Bytes& memory, std::size_t at) {
    logic::MachineVisit visit;
    std::memcpy(static_cast<void*>(&visit), memory.data() + at, sizeof visit);
    return visit;
}

/// How the memory of one saved layout goes into the behavior that now has its name.
class Fitting {
public:
    Fitting(Archive& archive, std::string_view text, const RunnerAccess::Find& find) {
        if (text.empty()) return;
        if (archive.onWire()) {
            behavior = find(std::string(text.substr(text.find(' ') + 1)));
            changed = behavior && behavior->key != text;
            if (behavior) bytes = behavior->firstMemory.size();
        } else {
            read(archive, text, find);
        }
        if (changed && !archive.adapting)
            archive.reportMissing(fmt::format("{} has changed since, so it must be adapted", inQuotes(behavior->name)));
        for (logic::NodeIndex index = 0; behavior && index < behavior->nodes.size(); ++index) {
            if (behavior->names[index].stateSize > 0) stateful_.push_back(index);
        }
    }

    /// For a behavior that has the same nodes. A state that has grown gets its defaults at its end.
    void carryOver(Bytes& memory) const {
        if (!moves_.empty()) {
            Bytes fresh = behavior->firstMemory;
            for (const Move& move : moves_) std::memcpy(fresh.data() + move.to, memory.data() + move.from, move.size);
            memory = std::move(fresh);
        }
        for (const logic::NodeIndex index : stateful_) {
            const logic::ProgramNode& node = behavior->nodes[index];
            if (isSound(node, memory)) continue;
            std::memcpy(&memory[node.state], &behavior->firstMemory[node.state], behavior->names[index].stateSize);
        }
    }

    /// For one that has changed: as in a reload, a machine stays in its state if that still exists.
    void keepState(const Bytes& old, Bytes& fresh) const {
        if (states_.empty() || !behavior->isMachine() || old[0] != static_cast<std::byte>(Answer::running)) return;
        const logic::MachineVisit was = visitAt(old, visitAt_);
        const auto kept =
            was.state < states_.size() ? behavior->stateMachine(0).find(states_[was.state]) : std::nullopt;
        if (!kept || !valid::timestamp.contains(was.enteredAt)) return;
        const logic::MachineVisit visit{was.enteredAt, *kept};
        std::memcpy(&fresh[behavior->nodes[0].state], &visit, sizeof visit);
        fresh[0] = fresh[behavior->stateMachine(0).states[*kept].node] = static_cast<std::byte>(Answer::running);
    }

    Behavior behavior;
    /// Of the saved memory.
    std::size_t bytes = 0;
    /// Its nodes are not those that were saved.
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
        bytes = static_cast<std::size_t>(layout["bytes"].integer());
        const auto liesWithin = [&](const Json& node) {
            return node.items().size() >= 4 && placeOf(node) <= bytes && sizeOf(node) <= bytes - placeOf(node);
        };
        archive.require(!nodes.empty() && nodes.size() <= bytes && std::ranges::all_of(nodes, liesWithin),
                        "a tree's layout makes no sense");
        if (!archive.failed()) behavior = find(std::string(layout["name"].text()));
        if (!behavior) return;
        if (text != behavior->layout) compare(nodes);
        if (!changed || sizeOf(nodes[0]) < sizeof(logic::MachineVisit)) return;
        visitAt_ = placeOf(nodes[0]);
        for (const Json& state : layout["states"].items()) states_.emplace_back(state.text());
    }

    void compare(std::span<const Json> nodes) {
        changed = nodes.size() != behavior->nodes.size();
        moves_.push_back({0, 0, nodes.size()}); // The answers.
        for (std::size_t index = 0; index < nodes.size() && !changed; ++index) {
            const std::span<const Json> saved = nodes[index].items();
            changed =
                saved[0].text() != identityOf(*behavior, index) || saved[1].integer() != behavior->nodes[index].end;
            const std::size_t size = std::min<std::size_t>(sizeOf(nodes[index]), behavior->names[index].stateSize);
            if (size > 0) moves_.push_back({placeOf(nodes[index]), behavior->nodes[index].state, size});
        }
    }

    static std::size_t placeOf(const Json& node) { return static_cast<std::size_t>(node.items()[2].integer()); }
    static std::size_t sizeOf(const Json& node) { return static_cast<std::size_t>(node.items()[3].integer()); }

    /// The states of the other kinds of node are only counted up and compared, so any bytes will do.
    static bool isSound(const logic::ProgramNode& node, const Bytes& memory) {
        if (node.leaf != nullptr) return node.leaf->isSound(&memory[node.state]);
        return node.op != logic::Op::machine || valid::timestamp.contains(visitAt(memory, node.state).enteredAt);
    }

    /// None if the layout is the same.
    std::vector<Move> moves_;
    std::vector<logic::NodeIndex> stateful_;
    /// Of the machine at the saved root, and where its state was.
    std::vector<Symbol> states_;
    std::size_t visitAt_ = 0;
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
    Json layout = Json::object({{"name", program.name}, {"bytes", program.firstMemory.size()}, {"states", states}});
    layout.set("nodes", std::move(nodes));
    return layout.dump();
}

void RunnerAccess::serialize(Columns<Runner>& runners, const Find& find, const Restart& restart) {
    Archive& archive = runners.archive();
    if (!archive.loading()) {
        const auto spelling = archive.onWire() ? &Program::key : &Program::layout;
        const auto spell = [&](const Behavior& each) { return each ? std::string_view(*each.*spelling) : ""; };
        runners.addDefinition("behavior", &Runner::behavior_, spell, [](std::string_view) { return Behavior(); });
        runners.add("memory", memory);
        return;
    }

    std::deque<Fitting> fittings{{archive, "", find}};
    std::vector<const Fitting*> fittingOf(runners.rows().size(), &fittings.front());
    archive.section("behavior", [&] {
        archive.distinctColumn(
            fittingOf.size(), [&](std::size_t index) -> auto& { return fittingOf[index]; },
            [](const Fitting*) { return std::string_view(); },
            [&](std::string_view text) { return &fittings.emplace_back(archive, text, find); });
    });
    runners.add("memory", memory);
    for (std::size_t index = 0; index < fittingOf.size() && archive.good(); ++index) {
        const Fitting& fitting = *fittingOf[index];
        Runner& runner = *runners.rows()[index];
        archive.require(runner.memory_.size() == fitting.bytes, "a tree's state does not fit it");
        if (archive.failed() || !fitting.behavior) continue;
        if (fitting.changed) {
            const Runner old = std::exchange(runner, Runner(fitting.behavior, restart(index)));
            fitting.keepState(old.memory_, runner.memory_);
        } else {
            runner.behavior_ = fitting.behavior;
            fitting.carryOver(runner.memory_);
        }
    }
}

} // namespace wits
