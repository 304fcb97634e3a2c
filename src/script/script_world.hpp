#pragma once

#include "brain/dormancy_system.hpp"
#include "brain/script_system.hpp"

namespace wits::lua {

/// The systems that Lua scripts read and act on.
struct ScriptWorld : brain::ScriptDependencies {
    SimContext& sim = services.sim;
    const level::Level& level = services.combat.level();
    nav::NavProvider* nav = services.motion.nav();
    const combat::CombatSystem& combat = services.combat;
    const senses::PerceptionSystem& senses = services.senses;
    motion::MotionSystem& motion = services.motion;
};

} // namespace wits::lua
