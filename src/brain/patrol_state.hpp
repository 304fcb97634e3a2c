#pragma once

#include "motion/motion_system.hpp"

namespace wits::brain {

/// A list of stops, and how far along it a character is.
struct PatrolState {
    using Style = component::Patrol::Style;

    struct Waypoint {
        Vec3 position;
        bool pause = true;
        /// It has been reported as unreachable, and is passed over in silence until it can be reached.
        bool cutOff = false;
    };

    PatrolState() = default;
    explicit PatrolState(const Route& route, Style given = Style::loop);

    std::vector<Waypoint> waypoints;
    Style style = Style::loop;
    bool backward = false;
    bool done = false;
    std::uint32_t next = 0;
    /// When it may leave the stop that it stands at; never, while it is on its way.
    Duration leavesAt = never;

    /// Walks on, standing for `dwell` at each stop and skipping those that cannot be reached.
    void walk(motion::MotionSystem& motion, Slot slot, Duration now, Duration dwell, const Gait& gait,
              motion::RequestOwner owner);
    /// Takes the round up again at the nearest stop that can be reached, and answers with that.
    std::optional<Vec3> rejoin(const motion::MotionSystem& motion, Slot slot, Vec3 position);

private:
    Progress approach(motion::MotionSystem& motion, Slot slot, Gait gait, motion::RequestOwner owner);
    void advance();
};

void serialize(Columns<PatrolState::Waypoint>& columns);
void serialize(Columns<PatrolState>& columns);

} // namespace wits::brain
