#include "logic/explain.hpp"

#include "core/field_pass.hpp"
#include "logic/planning/plan_execution.hpp"
#include "logic/runner_access.hpp"

#include <fmt/format.h>

namespace wits::logic {
namespace {

void explainUtility(const Program& program, NodeIndex node, const Bytes& memory, const Tick& tick, AddExplanation add) {
    const Choice& choice = program.choices[static_cast<std::size_t>(program.nodes[node].operand)];
    const std::byte* state = memory.data() + program.nodes[node].state;
    const std::uint32_t chosen = *reinterpret_cast<const std::uint32_t*>(state);
    std::uint32_t position = 0;
    for (NodeIndex child = node + 1; child < program.nodes[node].end; child = program.nodes[child].end) {
        const OptionState option =
            choice.considerations.empty()
                ? OptionState{.score = static_cast<float>(tick.blackboard.get(choice.scores[position]).number())}
                : reinterpret_cast<const OptionState*>(state + optionsOffset)[position];
        const NodeNames& names = program.names[child];
        const std::string_view note = ++position == chosen ? ", chosen" : (option.failed != 0 ? ", failed" : "");
        add("Utility", std::string(names.label == program.names[node].label ? names.kind : names.label.text()),
            fmt::format("{:.2f}{}", option.score, note));
    }
}

class PlanExplainer {
public:
    PlanExplainer(const PlanExecution& plan, bool isRunning, const Tick& tick, AddExplanation add)
        : plan_(plan), hasPlan_(isRunning && plan.hasPlan()), tick_(tick), add_(add) {}

    void explain() const {
        plan_.withOptions(tick_.now(), [&](const PlanExecution::Options& options) {
            for (std::size_t goal = 0; goal < plan_.params.goals.size(); ++goal) {
                const Symbol name = plan_.params.goals[goal].name;
                add("goal " + (name ? std::string(name.text()) : std::to_string(goal + 1)), verdictOn(goal, options));
            }
        });
        if (hasPlan_) explainSteps();
        for (std::size_t action = 0; action < plan_.barredUntil.size(); ++action) {
            const Duration until = plan_.barredUntil[action];
            const std::string name(plan_.params.actions[action].name.text());
            if (until > tick_.now()) {
                add(name,
                    fmt::format("failed; left out for {:.1f} s more", until.inSeconds() - tick_.now().inSeconds()));
            } else if (hasPlan_ && until > plan_.state.since) {
                add(name, "failed; left out until this goal is met");
            }
        }
    }

private:
    void add(std::string subject, std::string text) const { add_("Plan", std::move(subject), std::move(text)); }

    static std::string textOf(Symbol key, const Value& value) {
        return fmt::format("{} = {}", key.text(), writeFields(value).dump());
    }

    [[nodiscard]] std::string verdictOn(std::size_t index, const PlanExecution::Options& options) const {
        const PlanParams::Goal& goal = plan_.params.goals[index];
        if (hasPlan_ && index == plan_.state.goal) return "chosen";
        if (allHold(tick_.blackboard, goal.wants)) return "already met";
        for (const auto& [key, value] : goal.preconditions) {
            if (!factHolds(tick_.blackboard, key, value)) return "requires " + textOf(key, value);
        }
        if (hasPlan_ && index > plan_.state.goal) return "has a lower priority";
        const Plan found = options.planFor(goal);
        if (found.outcome == Plan::Outcome::found) return "could be met by " + summaryOf(found, options);
        if (found.outcome == Plan::Outcome::overBudget) return "no plan within the budget";
        std::string reason = "no plan: its actions undo each other";
        const ConditionSet missing = options.domain.impliedBy(goal.wants) - reachableConditions(options.problem);
        missing.forEach([&](std::size_t condition) {
            const auto& [key, value] = options.domain.conditions()[condition];
            reason = "no plan: no usable action leads to " + textOf(key, *value);
        });
        return reason;
    }

    [[nodiscard]] PlanExecution::Step stepOf(std::size_t step, const PlanExecution::Options& options) const {
        const std::size_t own = plan_.params.actions.size();
        return step < own ? PlanExecution::Step{step} : PlanExecution::Step{own, options.offers[step - own]};
    }

    [[nodiscard]] std::string summaryOf(const Plan& plan, const PlanExecution::Options& options) const {
        std::string text;
        for (const std::uint8_t step : plan.steps)
            text += fmt::format("{}, ", plan_.actionOf(stepOf(step, options))->name.text());
        return fmt::format("{}at a cost of {:.4g}", text,
                           static_cast<double>(plan.cost - std::ssize(plan.steps)) / costUnits);
    }

    /// Returns the cheapest plan that does without an action.
    [[nodiscard]] std::string alternativeTo(const PlanAction& action, PlanExecution::Options options) const {
        for (std::size_t step = 0; step < options.problem.operators.size(); ++step) {
            if (plan_.actionOf(stepOf(step, options))->name == action.name) options.problem.barred[step] = true;
        }
        const Plan other = options.planFor(plan_.params.goals[plan_.state.goal]);
        return other.outcome == Plan::Outcome::found ? "else " + summaryOf(other, options) : "no other way";
    }

    void explainSteps() const {
        plan_.withOptions(plan_.state.since, [&](const PlanExecution::Options& options) {
            double cost = 0;
            for (std::size_t position = 0; position < plan_.state.length; ++position) {
                const PlanAction* action = plan_.actionOf(plan_.stepAt(position));
                if (action == nullptr) continue;
                const std::string subject = fmt::format("{}. {}", position + 1, action->name.text());
                if (position < plan_.state.next) {
                    add(subject, "done");
                    continue;
                }
                cost += action->cost;
                add(subject, (position == plan_.state.next ? "running; " : "") + alternativeTo(*action, options));
            }
            add("cost left", fmt::format("{:.4g}", cost));
        });
    }

    const PlanExecution& plan_;
    bool hasPlan_;
    const Tick& tick_;
    AddExplanation add_;
};

} // namespace

void explainDecisions(const Runner& runner, Tick& tick, AddExplanation add) {
    const Program* program = runner.behavior().get();
    if (program == nullptr || (program->choices.empty() && program->plans.empty())) return;
    Bytes memory = runner.*RunnerAccess::memory;
    for (NodeIndex node = 0; node < program->nodes.size(); ++node) {
        const auto answer = static_cast<Answer>(memory[node]);
        if (answer >= Answer::aborted) continue;
        if (program->nodes[node].op == Op::utility) explainUtility(*program, node, memory, tick, add);
        if (program->nodes[node].op != Op::plan) continue;
        const PlanExecution plan(*program, node, memory.data(), tick);
        PlanExplainer(plan, answer == Answer::running, tick, add).explain();
    }
}

} // namespace wits::logic
