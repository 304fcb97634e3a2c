#include "core/catch_all.hpp"
#include "core/file_header.hpp"
#include "core/text.hpp"
#include "logic/interpreter.hpp"
#include "logic/runner_access.hpp"

namespace wits {
namespace {

constexpr FileFormat runnerFormat{"TREE", "tree or machine save", 2};

Answer lastStatusOf(const Bytes& memory, logic::NodeIndex index) {
    return std::min(static_cast<Answer>(memory[index]), Answer::none);
}

/// Returns the state of the state machine at the root, or null if there is none or it has not started.
inline const logic::FsmState* rootFsmState(const Behavior& program, const Bytes& memory) {
    if (!program || !program->isMachine() || lastStatusOf(memory, 0) != Answer::running) return nullptr;
    const auto* fsm = reinterpret_cast<const logic::FsmState*>(memory.data() + program->nodes[0].state);
    return fsm->state < program->stateMachine(0).states.size() ? fsm : nullptr;
}

logic::NodeIndex innermostRunning(const Behavior& program, const Bytes& memory) {
    logic::NodeIndex found = logic::noNode;
    logic::NodeIndex end = program ? program->nodes[0].end : 0;
    for (logic::NodeIndex index = 0; index < end;) {
        if (lastStatusOf(memory, index) == Answer::running) {
            found = index;
            end = program->nodes[index++].end;
        } else {
            index = program->nodes[index].end;
        }
    }
    return found;
}

NodeReport reportOf(const Program& program, const Bytes& memory, logic::NodeIndex index) {
    const logic::NodeNames& names = program.names[index];
    return {names.path, names.kind, names.id, names.parent, lastStatusOf(memory, index)};
}

/// Reports the current exception to the observer. Call it only from a catch block.
[[gnu::noinline]] void reportThrown(const Tick& tick) {
    if (tick.observer != nullptr) tick.observer->threw(caughtMessage());
}

template <class Work>
[[gnu::always_inline]] inline void guarded(Tick& tick, Work work) {
    tryCatch(work, [&] { reportThrown(tick); });
}

/// Reports the current exception and aborts the running nodes. Call it only from a catch block.
[[gnu::noinline]] void recoverFromTick(const Program& program, Bytes& memory, Tick& tick) {
    reportThrown(tick);
    guarded(tick, [&] { logic::Interpreter(program, memory.data(), tick).abortKeepingState(); });
}

/// Serializes a standalone runner and its blackboard. A load uses `behavior`, whatever name was saved.
void serializeStandalone(Archive& archive, Runner& runner, Blackboard& blackboard, const Behavior& behavior) {
    Columns<Runner> one(archive, Cells(&runner, 1));
    RunnerAccess::serialize(one, [&](const std::string&) { return behavior; }, {});
    archive.value("blackboard", blackboard);
}

} // namespace

Runner::Runner(Behavior behavior, Blackboard& blackboard) : behavior_(std::move(behavior)) {
    if (!behavior_) return;
    memory_ = behavior_->initialMemory;
    for (const auto& [key, value] : behavior_->initialValues) {
        if (!blackboard.has(key)) blackboard.set(key, value);
    }
}

Status Runner::tick(Tick& tick) {
    if (!behavior_ || ticking_) return Status::failure;
    ticking_ = true;
    Status status = Status::failure;
    tryCatch([&] { status = logic::Interpreter(*behavior_, memory_.data(), tick).dispatch(0); },
             [&] { recoverFromTick(*behavior_, memory_, tick); });
    ticking_ = false;
    if (abortAsked_) abort(tick);
    return status;
}

void Runner::abort(Tick& tick) {
    abortAsked_ = ticking_;
    if (!behavior_ || ticking_) return;
    ticking_ = true;
    guarded(tick, [&] { logic::Interpreter(*behavior_, memory_.data(), tick).abort(0); });
    ticking_ = abortAsked_ = false;
}

void RunnerAccess::pause(Runner& runner, Tick& tick) {
    if (runner.ticking_ || rootFsmState(runner.behavior_, runner.memory_) == nullptr) {
        runner.abort(tick);
        return;
    }
    guarded(tick, [&] { logic::Interpreter(*runner.behavior_, runner.memory_.data(), tick).abortKeepingState(); });
}

logic::NodeIndex RunnerAccess::findRunningMachine(const Runner& runner) {
    const std::vector<logic::ProgramNode>& nodes = runner.behavior_->nodes;
    for (logic::NodeIndex index = 0; index < nodes.size(); ++index) {
        if (nodes[index].op == logic::Op::machine && lastStatusOf(runner.memory_, index) == Answer::running)
            return index;
    }
    return logic::noNode;
}

bool Runner::force(Tick& tick, Symbol state, Symbol reason) {
    if (!behavior_ || !behavior_->isMachine() || ticking_) return false;
    const auto to = behavior_->stateMachine(0).find(state);
    if (!to) return false;
    ticking_ = true;
    logic::Interpreter interpreter(*behavior_, memory_.data(), tick);
    guarded(tick, [&] {
        if (rootFsmState(behavior_, memory_) == nullptr)
            interpreter.startMachine(0, behavior_->stateMachine(0).initial);
        interpreter.changeState(0, *to, reason);
    });
    ticking_ = false;
    return true;
}

void Runner::replace(Tick& tick, Behavior behavior) {
    if (ticking_) return;
    const logic::FsmState* fsm = rootFsmState(behavior_, memory_);
    const Duration enteredAt = fsm != nullptr ? fsm->enteredAt : Duration{};
    const auto keptState =
        fsm != nullptr && behavior && behavior->isMachine() ? behavior->stateMachine(0).find(state()) : std::nullopt;
    if (keptState) {
        guarded(tick, [&] { logic::Interpreter(*behavior_, memory_.data(), tick).suspendMachine(0); });
    } else {
        abort(tick);
    }
    *this = Runner(std::move(behavior), tick.blackboard);
    if (keptState)
        guarded(tick, [&] {
            logic::Interpreter(*behavior_, memory_.data(), tick).resumeMachine(0, {enteredAt, *keptState});
        });
}

Symbol Runner::state() const {
    if (behavior_ && behavior_->isMachine()) {
        const logic::CompiledMachine& compiled = behavior_->stateMachine(0);
        const logic::FsmState* fsm = rootFsmState(behavior_, memory_);
        return compiled.states[fsm != nullptr ? fsm->state : compiled.initial].name;
    }
    const logic::NodeIndex leaf = innermostRunning(behavior_, memory_);
    return leaf != logic::noNode ? behavior_->names[leaf].label : Symbol();
}

std::string_view Runner::label() const {
    if (!behavior_ || !behavior_->isMachine()) return state().text();
    const logic::CompiledMachine& compiled = behavior_->stateMachine(0);
    return compiled.states[compiled.find(state()).value_or(0)].label.text();
}

Duration Runner::timeInState(Duration now) const {
    const logic::FsmState* fsm = rootFsmState(behavior_, memory_);
    return fsm != nullptr ? now - fsm->enteredAt : Duration{};
}

std::vector<NodeReport> Runner::report() const {
    std::vector<NodeReport> all;
    for (logic::NodeIndex index = 0; behavior_ && index < behavior_->nodes.size(); ++index) {
        all.push_back(reportOf(*behavior_, memory_, index));
    }
    return all;
}

std::optional<NodeReport> Runner::activeLeaf() const {
    const logic::NodeIndex leaf = innermostRunning(behavior_, memory_);
    return leaf != logic::noNode ? std::optional(reportOf(*behavior_, memory_, leaf)) : std::nullopt;
}

std::vector<std::byte> Runner::save(const Blackboard& blackboard) const {
    Archive archive(Archive::Purpose::save);
    Runner copy = *this;
    Blackboard blackboardCopy = blackboard;
    serializeStandalone(archive, copy, blackboardCopy, behavior_);
    return wrapFile(runnerFormat, archive.bytes());
}

Result<> Runner::restore(std::span<const std::byte> saved, Blackboard& blackboard) {
    if (ticking_) return makeError("a runner cannot be restored from inside its own tick");
    const auto contents = unwrapFile(runnerFormat, saved);
    if (!contents) return contents.diagnostics();
    Archive archive(*contents);
    Runner loaded;
    Blackboard blackboardCopy = blackboard;
    serializeStandalone(archive, loaded, blackboardCopy, behavior_);
    if (archive.failed()) return makeError("this save is damaged: " + archive.problem());
    if (!loaded.behavior_) return makeError("this save is of a different tree or machine");
    memory_ = std::move(loaded.memory_);
    blackboard = std::move(blackboardCopy);
    return Done{};
}

} // namespace wits
