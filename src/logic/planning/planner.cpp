#include "logic/planning/planner.hpp"

namespace wits::logic {
namespace {

constexpr Cost unreachable = INT64_MAX / 1'024;

/// Lower bounds on the cost of making conditions true.
class Estimates {
public:
    explicit Estimates(const Problem& problem) : holding_(problem.holding) {
        reach_.fill(unreachable);
        share_.fill(unreachable);
        std::bitset<maxOperators> seen;
        for (bool improved = true; improved;) {
            improved = false;
            for (std::size_t index = 0; index < problem.operators.size(); ++index) {
                const Operator& each = problem.operators[index];
                const Cost before = problem.barred[index] ? unreachable : highestOf(each.needs);
                if (before == unreachable) continue;
                (each.sets - holding_).forEach([&](std::size_t condition) {
                    improved |= before + each.cost < reach_[condition];
                    reach_[condition] = std::min(reach_[condition], before + each.cost);
                });
                seen[index] = true;
            }
        }
        for (std::size_t index = 0; index < problem.operators.size(); ++index) {
            if (seen[index]) addUsable(problem.operators[index], index);
        }
    }

    /// Returns `unreachable` or more if no plan can meet the conditions.
    [[nodiscard]] Cost of(const ConditionSet& conditions) const {
        Cost highest = 0;
        Cost sum = 0;
        (conditions - holding_).forEach([&](std::size_t condition) {
            highest = std::max(highest, reach_[condition]);
            sum += share_[condition];
        });
        return std::max(highest, sum);
    }

    /// The operators whose needs can be met.
    FixedVector<std::uint8_t, maxOperators> usable;

private:
    [[nodiscard]] Cost highestOf(const ConditionSet& conditions) const {
        Cost highest = 0;
        (conditions - holding_).forEach([&](std::size_t condition) { highest = std::max(highest, reach_[condition]); });
        return highest;
    }

    void addUsable(const Operator& each, std::size_t index) {
        usable.push(static_cast<std::uint8_t>(index));
        const ConditionSet gained = each.sets - holding_;
        Cost count = 0;
        gained.forEach([&](std::size_t /*condition*/) { ++count; });
        gained.forEach(
            [&](std::size_t condition) { share_[condition] = std::min(share_[condition], each.cost / count); });
    }

    ConditionSet holding_;
    std::array<Cost, ConditionSet::capacity> reach_{};
    std::array<Cost, ConditionSet::capacity> share_{};
};

/// It has no initialisers, so that an array of them costs nothing to create.
struct SearchState {
    ConditionSet open;
    Cost cost;
    /// `cost` plus the estimate for `open`.
    Cost bound;
    /// The state that `step` leads to, which is nearer to the goal.
    std::uint16_t parent;
    std::uint8_t step;
    std::uint8_t depth;
    /// Whether a cheaper state with the same conditions has replaced it.
    bool replaced;
};

class RegressionSearch {
public:
    /// `queue` has room for all `states`. `table` is zeroed, and has a power of two of more entries than that.
    RegressionSearch(const Problem& problem, const Estimates& estimates, std::span<SearchState> states,
                     std::span<std::uint16_t> queue, std::span<std::uint16_t> table)
        : problem_(problem), estimates_(estimates), states_(states), queue_(queue), table_(table) {}

    Plan run() {
        add({.open = problem_.wanted, .cost = 0, .parent = 0, .step = 0, .depth = 0});
        while (queued_ > 0) {
            std::pop_heap(queue_.data(), queue_.data() + queued_--, IsLater{states_});
            const std::uint16_t index = queue_[queued_];
            if (states_[index].replaced) continue;
            if ((states_[index].open - problem_.holding).empty()) return planFrom(index);
            if (!expand(index)) return {Plan::Outcome::overBudget};
        }
        return {};
    }

private:
    /// Among equal bounds, the state that has come further is first.
    struct IsLater {
        std::span<const SearchState> states;

        bool operator()(std::uint16_t a, std::uint16_t b) const {
            return std::tie(states[a].bound, states[b].cost, a) > std::tie(states[b].bound, states[a].cost, b);
        }
    };

    /// Returns false if the states have run out.
    bool expand(std::uint16_t index) {
        const SearchState& state = states_[index];
        if (state.depth == limits::planSteps) return true;
        const auto depth = static_cast<std::uint8_t>(state.depth + 1);
        return std::ranges::all_of(estimates_.usable, [&](std::uint8_t step) {
            const Operator& each = problem_.operators[step];
            if (!each.sets.intersects(state.open) || each.clears.intersects(state.open)) return true;
            const ConditionSet rest = state.open - each.sets;
            const ConditionSet open = rest | each.needs;
            return rest.intersects(each.excludes) || (state.open - open).empty() ||
                   add({.open = open, .cost = state.cost + each.cost, .parent = index, .step = step, .depth = depth});
        });
    }

    bool add(SearchState state) {
        const std::size_t mask = table_.size() - 1;
        auto at = static_cast<std::size_t>(state.open.hash() >> 40U) & mask;
        while (table_[at] != 0 && states_[table_[at] - 1].open != state.open) at = (at + 1) & mask;
        if (table_[at] != 0 && states_[table_[at] - 1].cost <= state.cost) return true;
        if (count_ == states_.size()) return false;
        if (table_[at] != 0) states_[table_[at] - 1].replaced = true;
        state.bound = state.cost + estimates_.of(state.open);
        states_[count_] = state;
        queue_[queued_++] = count_;
        table_[at] = ++count_;
        std::push_heap(queue_.data(), queue_.data() + queued_, IsLater{states_});
        return true;
    }

    [[nodiscard]] Plan planFrom(std::uint16_t index) const {
        Plan plan{Plan::Outcome::found, states_[index].cost};
        for (; index != 0; index = states_[index].parent) plan.steps.push(states_[index].step);
        return plan;
    }

    const Problem& problem_;
    const Estimates& estimates_;
    std::span<SearchState> states_;
    /// A binary heap of indices into `states_`.
    std::span<std::uint16_t> queue_;
    /// An open-addressed hash table of those indices plus 1.
    std::span<std::uint16_t> table_;
    std::uint16_t count_ = 0;
    std::size_t queued_ = 0;
};

Plan searchOnStack(const Problem& problem, const Estimates& estimates) {
    std::array<SearchState, inlineStates> states; // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::array<std::uint16_t, inlineStates> queue{};
    std::array<std::uint16_t, std::size_t{2} * inlineStates> table{};
    const auto count = static_cast<std::size_t>(std::min(problem.budget, inlineStates));
    return RegressionSearch(problem, estimates, std::span(states).first(count), queue, table).run();
}

} // namespace

Plan findPlan(const Problem& problem) {
    const Estimates estimates(problem);
    if (estimates.of(problem.wanted) >= unreachable) return {};
    const Plan plan = searchOnStack(problem, estimates);
    if (plan.outcome != Plan::Outcome::overBudget || problem.budget <= inlineStates) return plan;
    std::vector<SearchState> states(static_cast<std::size_t>(problem.budget));
    std::vector<std::uint16_t> queue(states.size());
    std::vector<std::uint16_t> table(std::bit_ceil(2 * states.size()));
    return RegressionSearch(problem, estimates, states, queue, table).run();
}

ConditionSet reachableConditions(const Problem& problem) {
    ConditionSet reached = problem.holding;
    const Estimates estimates(problem);
    for (const std::uint8_t index : estimates.usable) reached = reached | problem.operators[index].sets;
    return reached;
}

} // namespace wits::logic
