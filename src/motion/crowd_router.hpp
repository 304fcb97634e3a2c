#pragma once

#include "motion/nav_agent.hpp"
#include "nav/nav_provider.hpp"

namespace wits::nav {
class FlowField;
} // namespace wits::nav

namespace wits::motion {

/// Serves a crowd that waits for long paths to one goal from a shared flow field, instead of a search for each agent.
/// It has one field at a time, and needs a level that is one grid with no links.
class CrowdRouter {
public:
    explicit CrowdRouter(nav::NavProvider& nav);
    ~CrowdRouter();

    /// Returns whether two agents are alike enough, and their goals near enough, to share a field.
    static bool canShare(const NavAgent& agent, const NavAgent& leader) {
        return suits(agent, leader.params, leader.goal);
    }

    [[nodiscard]] bool hasField() const { return field_ != nullptr; }
    /// Returns whether the level has changed since the field was started, so that there may be shorter paths.
    [[nodiscard]] bool isStale() const { return levelChanged_; }
    [[nodiscard]] bool serves(const NavAgent& agent) const { return hasField() && suits(agent, size_, goal_); }
    /// Replaces the field by one to the goal of `leader`, unless that would be the same field.
    void start(const NavAgent& leader);
    /// See `FlowField::findPath`. The router must serve the agent.
    nav::SearchStatus findPath(const NavAgent& agent, Vec3 from, std::int64_t budget, nav::PathResult& path);
    /// Drops a field that is no longer used, or is out of date. `isBusy` is whether agents still wait for it.
    void endStep(bool isBusy);
    void noteLevelChanged() { levelChanged_ = true; }

    void serialize(Archive& archive);

private:
    static bool suits(const NavAgent& agent, const nav::AgentProfile& size, Vec3 goal);

    nav::NavProvider& nav_;
    std::unique_ptr<nav::FlowField> field_;
    nav::AgentProfile size_;
    Vec3 goal_;
    /// See `isStale`. Using the field then no longer prolongs it.
    bool levelChanged_ = false;
    int stepsLeft_ = 0;
};

} // namespace wits::motion
