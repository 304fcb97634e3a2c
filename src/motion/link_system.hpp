#pragma once

#include "model/reservations.hpp"
#include "motion/motion_system.hpp"

namespace wits::motion {

/// Lets agents onto off-mesh links, one at a time for a `link` component, and reports their crossings. The others wait
/// in a line before the link.
class LinkSystem final : public System {
public:
    LinkSystem(SimContext& sim, MotionSystem& motion, Reservations& reservations)
        : System(sim, Subsystem::movement), sim_(sim), motion_(motion), reservations_(reservations) {}

    void run(Phase phase) override;
    void inspect(Slot slot, Bearing& bearing) const override;
    void listDebugValues(Slot slot, std::vector<DebugValue>& values) const override;

private:
    /// Decides how near to its link an agent may go in this step.
    void admit(NavAgent& agent);
    /// Returns the agent's place in the queue among those that wait at its own end. It is 0 for the holder, and for an
    /// agent that is still too far away to queue.
    [[nodiscard]] std::size_t takePlace(const NavAgent& agent, LinkUse& use);
    /// Starts, times and ends the use of a link, after the agents have moved.
    void track(Slot slot);
    void reportCrossing(const LinkUse& use);
    void end(Slot slot);

    SimContext& sim_;
    MotionSystem& motion_;
    Reservations& reservations_;
};

} // namespace wits::motion
