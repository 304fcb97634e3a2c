// The parameters and the state of an `ai.plan` node. The node's children are the trees of its actions, in order.
#pragma once

#include "logic/planning/domain.hpp"
#include "logic/world_access.hpp"
#include "wits/trees.hpp"

namespace wits::logic {

struct PlanParams {
    struct Goal {
        Symbol name;
        Facts wants;
        Facts preconditions;
        Place place;
    };
    struct Action : PlanAction {
        std::optional<TreeNode> tree;
    };

    /// In order of priority.
    std::vector<Goal> goals;
    std::vector<Action> actions;
    /// The distance within which smart objects offer their actions.
    float within = 30;
    Duration retryAfter = Duration::seconds(5);
    int budget = 4'096;
};

void describe(Fields& fields, PlanParams& params);

/// It must not be moved, because `domain` refers to `params`.
struct CompiledPlan {
    PlanParams params;
    /// The conditions and actions of `params`, without any that objects offer.
    Domain domain;
    std::string file;
};

/// The node's state. In a runner's memory it is followed by a `Duration` for each action, which says until when the
/// action is barred for having failed.
struct PlanState {
    struct BarredObject {
        Entity object;
        Duration until;
    };

    /// When the NPC took up its goal.
    Duration since;
    /// When the node next looks for a plan, if it has none or if a higher goal is unmet.
    Duration recheckAt;
    /// A hash of the conditions that held at the end of the last tick.
    std::uint64_t fingerprint;
    std::array<BarredObject, 8> barredObjects;
    /// The offers that `steps` refer to.
    std::array<Entity, limits::offeredActions> offerObjects;
    std::array<std::uint8_t, limits::offeredActions> offerIndices;
    /// Each is the index of an action, or the number of actions plus the index of an offer.
    std::array<std::uint8_t, limits::planSteps> steps;
    /// The number of steps, which is 0 without a plan, and the position of the current one.
    std::uint16_t length;
    std::uint16_t next;
    std::uint16_t goal;
    /// Not 0 if the plan can no longer be followed.
    std::uint16_t stale;

    void relocate(const Relocation& relocation) {
        for (BarredObject& barred : barredObjects) relocation(barred.object);
        for (Entity& object : offerObjects) relocation(object);
    }
    void drop() {
        length = 0;
        recheckAt = {};
    }
};

} // namespace wits::logic
