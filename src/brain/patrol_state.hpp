#pragma once

#include "motion/motion_system.hpp"

namespace wits::brain {

/// The waypoints of a patrol route, and an entity's progress along them.
struct PatrolState {
    using Style = component::Patrol::Style;

    struct Waypoint {
        Vec3 position;
        bool pause = true;
        /// Whether the waypoint has been reported as unreachable. It is then skipped silently until it can be reached.
        bool unreachable = false;
    };

    PatrolState() = default;
    explicit PatrolState(const Route& route, Style given = Style::loop);

    std::vector<Waypoint> waypoints;
    Style style = Style::loop;
    bool backward = false;
    bool done = false;
    std::uint32_t next = 0;
    /// When the entity may leave the waypoint that it stands at. It is `never` while the entity walks.
    Duration leavesAt = never;

    /// Continues the patrol. It waits for `dwell` at each waypoint that has a pause, and skips unreachable ones.
    void walk(motion::MotionSystem& motion, Slot slot, Duration now, Duration dwell, const Gait& gait,
              motion::RequestOwner owner);
    /// Resumes the patrol at the nearest reachable waypoint, and returns that waypoint's position.
    std::optional<Vec3> rejoin(const motion::MotionSystem& motion, Slot slot, Vec3 position);

private:
    Progress approach(motion::MotionSystem& motion, Slot slot, Gait gait, motion::RequestOwner owner);
    void advance();
};

void serialize(Columns<PatrolState::Waypoint>& columns);
void serialize(Columns<PatrolState>& columns);

} // namespace wits::brain
