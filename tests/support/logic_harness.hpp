#pragma once

#include "support/files.hpp"
#include "wits/logic.hpp"

namespace wits {

/// An action that logs its hooks. It runs for `ticks` ticks (for ever, if 0) and then returns `result`.
struct Probe {
    struct State {
        int ticked = 0;
    };
    std::string name;
    int ticks = 0;
    bool result = true;

    void note(const Tick& tick, const char* what) const {
        static_cast<Texts*>(tick.user)->push_back(what + (" " + name));
    }
    void start(Tick& tick, State& state) const {
        state.ticked = 0;
        note(tick, "start");
    }
    Status tick(Tick& /*tick*/, State& state) const {
        if (++state.ticked != ticks) return Status::running;
        return result ? Status::success : Status::failure;
    }
    void finish(Tick& tick, State& /*state*/, Status /*status*/) const { note(tick, "finish"); }
    void abort(Tick& tick, State& /*state*/) const { note(tick, "abort"); }
};

inline void describe(Fields& f, Probe& probe) {
    f.need("name", probe.name, "What the log calls it");
    f.add("ticks", probe.ticks, "How long it runs", atLeast(0));
    f.add("result", probe.result, "Whether it succeeds");
}

inline TreeNode probe(const std::string& name, int ticks = 0, bool result = true) {
    return build::node("probe", Json::object({{"name", name}, {"ticks", ticks}, {"result", result}}));
}

/// A node with its parameters as JSON text.
inline TreeNode kind(const std::string& name, std::string_view params = "{}", std::vector<TreeNode> children = {}) {
    return build::node(name, json(params), std::move(children));
}

inline TreeNode has(const std::string& key) {
    return build::node("ai.has", Json::object({{"key", key}}));
}

/// Runs a tree or a state machine with no world. Its log has the probes' hooks, emitted events and state changes.
class LogicHarness : Observer {
public:
    explicit LogicHarness(const TreeOrMachine& source, Registry registry = {})
        : LogicHarness(compile(source, withProbe(std::move(registry)))) {}
    explicit LogicHarness(const TreeNode& root) : LogicHarness(Tree{root}) {}
    explicit LogicHarness(const Result<Behavior>& behavior) {
        if (!behavior) throw std::runtime_error(behavior.diagnostics().text());
        runner = Runner(*behavior, board);
    }

    static Registry withProbe(Registry registry = {}) {
        registry.addKind<Probe>("probe");
        return registry;
    }

    Status step() {
        tick.advance(Duration::hz(hz));
        return runner.tick(tick);
    }
    /// Runs `count` ticks, and returns a letter for the status of each: `s`, `f` or `r`.
    std::string steps(int count) {
        std::string statuses;
        for (; count > 0; --count) statuses += "sfr"[static_cast<int>(step())];
        return statuses;
    }
    Texts takeLog() { return std::exchange(log, {}); }

    Texts log;
    Blackboard board;
    Runner runner;
    Tick tick{.blackboard = board, .seed = 1, .observer = this, .user = &log};
    double hz = 4;

private:
    void emitted(Symbol event, const std::shared_ptr<const Json>& /*payload*/) override {
        log.emplace_back(event.text());
    }
    void stateChanged(Symbol from, Symbol to, Symbol /*reason*/) override {
        log.push_back(std::string(from.text()).append(">").append(to.text()));
    }
};

} // namespace wits
