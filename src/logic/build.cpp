#include "wits/trees.hpp"

namespace wits::build {
namespace {

struct LambdaCondition {
    std::function<bool(Tick&)> onTest;

    bool test(Tick& tick) const { return onTest && onTest(tick); }
};

struct LambdaAction {
    std::function<Status(Tick&)> onTick;
    std::function<void(Tick&)> onAbort;

    Status tick(Tick& tick) const { return onTick ? onTick(tick) : Status::failure; }
    void abort(Tick& tick) const {
        if (onAbort) onAbort(tick);
    }
};

struct LambdaState {
    StateHooks hooks;

    void enter(Tick& tick) const {
        if (hooks.enter) hooks.enter(tick);
    }
    Symbol update(Tick& tick) const { return hooks.update ? hooks.update(tick) : Symbol(); }
    void exit(Tick& tick) const {
        if (hooks.exit) hooks.exit(tick);
    }
};

} // namespace

TreeNode node(std::string kind, Json params, std::vector<TreeNode> children) {
    return {std::move(kind), std::move(params), std::move(children)};
}

TreeNode sequence(std::vector<TreeNode> children) {
    return node("ai.sequence", {}, std::move(children));
}

TreeNode selector(std::vector<TreeNode> children) {
    return node("ai.selector", {}, std::move(children));
}

TreeNode reactiveSequence(std::vector<TreeNode> children) {
    return node("ai.sequence", Json::object({{"reactive", true}}), std::move(children));
}

TreeNode reactiveSelector(std::vector<TreeNode> children) {
    return node("ai.selector", Json::object({{"reactive", true}}), std::move(children));
}

TreeNode parallel(std::vector<TreeNode> children) {
    return node("ai.parallel", {}, std::move(children));
}

TreeNode inverter(TreeNode child) {
    return node("ai.inverter", {}, {std::move(child)});
}

TreeNode repeat(int count, TreeNode child) {
    return node("ai.repeat", Json::object({{"count", count}}), {std::move(child)});
}

TreeNode cooldown(double seconds, TreeNode child) {
    return node("ai.cooldown", Json::object({{"seconds", seconds}}), {std::move(child)});
}

TreeNode timeout(double seconds, TreeNode child) {
    return node("ai.timeout", Json::object({{"seconds", seconds}}), {std::move(child)});
}

TreeNode wait(double seconds) {
    return node("ai.wait", Json::object({{"seconds", seconds}}));
}

TreeNode condition(std::string id, std::function<bool(Tick&)> test) {
    return {.kind = "condition", .id = std::move(id), .code = detail::leafOf(LambdaCondition{std::move(test)})};
}

TreeNode action(std::string id, std::function<Status(Tick&)> tick, std::function<void(Tick&)> abort) {
    return {
        .kind = "action", .id = std::move(id), .code = detail::leafOf(LambdaAction{std::move(tick), std::move(abort)})};
}

Machine::State state(std::string name, StateHooks hooks) {
    return {.name = std::move(name), .kind = "state", .code = detail::leafOf(LambdaState{std::move(hooks)})};
}

} // namespace wits::build
