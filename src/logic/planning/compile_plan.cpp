// Reads and compiles an `ai.plan` node.
#include "core/plan_fields.hpp"
#include "core/text.hpp"
#include "logic/compiler.hpp"
#include "logic/planning/planner.hpp"

#include <fmt/format.h>

namespace wits {
void describe(Fields& f, TreeNode& node);
} // namespace wits

namespace wits::logic {
namespace {

/// An action's `tree`: a node, or the name of a behaviour tree. It is kept as JSON in a schema, which has no place for
/// a node inside the parameters of another.
struct ActionTree {
    std::optional<TreeNode>& node;
};

void describe(Fields& f, ActionTree& tree) {
    const Json* input = f.input();
    if (input == nullptr) return;
    if (input->is(Json::Type::text)) {
        tree.node =
            TreeNode{.kind = "ai.subtree", .params = Json::object({{"asset", *input}}), .place = input->place()};
    } else if (f.expect(Json::Type::object, "a node, or the name of a tree") &&
               FieldPass::of(f).schemaWriter() == nullptr) {
        describe(f, tree.node.emplace());
    }
}

} // namespace

void describe(Fields& f, PlanParams::Goal& goal) {
    f.add("name", goal.name, "The goal's name in the viewer and in warnings");
    f.need("wants", goal.wants, "The blackboard values to bring about; an absent key is false");
    f.add("requires", goal.preconditions, "The blackboard values without which the goal is ignored");
    f.require(!goal.wants.empty() || f.failed(), "wants", "must not be empty");
    if (f.input() != nullptr) goal.place = f.input()->place();
}

void describe(Fields& f, PlanParams::Action& action) {
    addPlanAction(f, action);
    ActionTree tree{action.tree};
    f.add("tree", tree, "The node that carries the action out, or the name of a tree; by default it takes no time");
}

void describe(Fields& f, PlanParams& params) {
    f.need("goals", params.goals, "The goals, in order of priority");
    f.add("actions", params.actions, "The actions to plan with");
    f.add("within", params.within, "The distance within which smart objects offer their actions; 0 for none",
          between(0, 32'768, "m"));
    f.add("retryAfter", params.retryAfter, "How long an action that has failed is left out of plans",
          between(0.001, 1e6, "s"));
    f.add("budget", params.budget, "The most states that one search may create", between(1, maxPlanBudget));
    f.require(!params.goals.empty() || f.failed(), "goals", "must not be empty");
    f.require(params.goals.size() <= limits::planGoals, "goals",
              fmt::format("is past the limit of {} goals", limits::planGoals));
    f.require(params.actions.size() <= limits::planActions, "actions",
              fmt::format("is past the limit of {} actions", limits::planActions));
    for (const PlanAction& action : params.actions) {
        if (!f.failed() && std::ranges::count(params.actions, action.name, &PlanAction::name) > 1)
            f.require(false, "actions", "has two called " + inQuotes(action.name.text()));
    }
}

void Compiler::addPlan(NodeIndex index, PlanParams params, Place place, const NodeContext& context) {
    if (params.actions.size() > limits::planActions || params.goals.size() > limits::planGoals) return;
    const auto plan = std::make_shared<CompiledPlan>();
    plan->params = std::move(params);
    plan->file = context.scope->file;
    const auto mapKeys = [&](Facts& facts) -> const Facts& {
        for (auto& fact : facts) fact.first = context.scope->outerKey(std::string(fact.first.text()));
        return facts;
    };
    for (PlanParams::Goal& goal : plan->params.goals) {
        plan->domain.addConditions(mapKeys(goal.wants));
        plan->domain.addConditions(mapKeys(goal.preconditions));
    }
    for (PlanAction& action : plan->params.actions) {
        plan->domain.addConditions(mapKeys(action.preconditions));
        mapKeys(action.effects);
    }
    if (plan->domain.conditions().size() > limits::planConditions)
        error(place, context, fmt::format("past the limit of {} different conditions", limits::planConditions));
    program_.nodes[index].operand = static_cast<std::int64_t>(program_.plans.size());
    program_.plans.push_back(plan);
    reserveState(index, sizeof(PlanState) + plan->params.actions.size() * sizeof(Duration), alignof(PlanState));

    const TreeNode instant{.kind = "ai.status", .params = Json::object({{"status", "success"}})};
    NodeContext inside = context;
    for (PlanParams::Action& action : plan->params.actions) {
        inside.path = fmt::format("{}.{}", context.path, plan->domain.operators().size());
        inside.label = action.name;
        plan->domain.addAction(action);
        addNode(std::exchange(action.tree, {}).value_or(instant), inside);
    }
}

} // namespace wits::logic
