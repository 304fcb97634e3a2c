#pragma once

#include "motion/nav_agent.hpp"
#include "nav/nav_provider.hpp"

namespace wits::motion {

/// An off-mesh link that an agent is about to cross, or is crossing. `LinkSystem` maintains it.
struct LinkUse {
    Slot slot = noSlot;
    Vec3 start;
    Vec3 end;
    /// See `nav::LinkTraits`.
    Entity link;
    Symbol tag;
    float seconds = -1;
    bool crossing = false;
    /// When the crossing began, or before that, when the agent's turn came.
    Duration since;

    /// Returns whether the agent is put at the end when its time is up, and is not moved along the link.
    [[nodiscard]] bool teleports(const NavAgent& agent) const {
        return agent.params.movedBy == Agency::wits && !agent.params.linksByHost &&
               (seconds == 0 || nav::LinkTraits{link, tag}.teleports());
    }
};
void serialize(Columns<LinkUse>& columns);

} // namespace wits::motion
