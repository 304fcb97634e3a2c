#pragma once

#include "logic/planning/planner.hpp"
#include "logic/program.hpp"

namespace wits::logic {

/// One NPC's `ai.plan` node during a tick: it chooses the goal and the plan, and keeps track of the steps.
class PlanExecution {
public:
    /// One of the node's actions, or else an offer.
    struct Step {
        std::size_t action = 0;
        Offer offer{};

        friend bool operator==(const Step&, const Step&) = default;
    };

    /// The actions that a search can choose from: the node's own, and then the nearest offer of each name.
    struct Options {
        const Domain& domain;
        std::span<const Offer> offers;
        /// Its `wanted` is empty.
        Problem problem;

        [[nodiscard]] Plan planFor(const PlanParams::Goal& goal) const;
    };

    PlanExecution(const Program& program, NodeIndex node, std::byte* memory, Tick& tick);

    /// Makes sure that the plan suits the facts. Returns `running` if there is a step to run, and otherwise the node's
    /// result.
    Status update();
    /// Writes the effects of the current step and moves on, or bars the step's action if it has failed.
    void finishStep(bool succeeded);
    /// Accepts the present facts, so that what a step itself has changed does not cause a new search.
    void noteFacts() { state.fingerprint = fingerprint(); }

    /// Returns whether the state holds a plan whose steps all exist. The state may have come from a damaged save.
    [[nodiscard]] bool hasPlan() const;
    [[nodiscard]] Step stepAt(std::size_t position) const;
    /// Returns null for an offer that has gone.
    [[nodiscard]] const PlanAction* actionOf(Step step) const;
    [[nodiscard]] bool isOpen(const PlanParams::Goal& goal) const;
    /// Calls `visit` with the actions that were not barred at any time after `since`.
    void withOptions(Duration since, FunctionRef<void(const Options&)> visit) const;

    const PlanParams& params;
    PlanState& state;
    const std::span<Duration> barredUntil;

private:
    [[nodiscard]] std::uint64_t fingerprint() const;
    /// Adopts a plan for the first of the goals before `end` that is open and has one.
    bool adoptPlan(std::size_t end);
    bool adoptPlanFor(std::size_t goal, Duration since);
    [[nodiscard]] FixedVector<Offer, limits::offeredActions> findOffers(Duration since) const;
    void withOffers(std::span<const Offer> offers, Problem problem, FunctionRef<void(const Options&)> visit) const;

    const Domain& domain_;
    /// It is null without a world.
    const WorldAccess* world_;
    Tick& tick_;
};

} // namespace wits::logic
