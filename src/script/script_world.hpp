#pragma once

#include "brain/scripts.hpp"
#include "brain/sleep.hpp"

namespace wits::lua {

/// The systems that Lua scripts read and act on.
struct ScriptWorld : ScriptDependencies {
    SimContext& sim = around.sim;
    const level::Level& level = around.combat.level();
    nav::NavProvider* nav = around.motion.nav();
    const combat::CombatSystem& combat = around.combat;
    const senses::PerceptionSystem& senses = around.senses;
    motion::MotionSystem& motion = around.motion;
};

} // namespace wits::lua
