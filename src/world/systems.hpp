#pragma once

#include "brain/bark_system.hpp"
#include "brain/brain_system.hpp"
#include "brain/crouch_system.hpp"
#include "brain/daily_life/conversation_system.hpp"
#include "brain/daily_life/need_system.hpp"
#include "brain/daily_life/schedule_system.hpp"
#include "brain/door_system.hpp"
#include "brain/dormancy_system.hpp"
#include "brain/fighting/dodge_system.hpp"
#include "brain/fighting/evade_system.hpp"
#include "brain/formation_system.hpp"
#include "brain/hazard_escape_system.hpp"
#include "brain/queries/query_system.hpp"
#include "brain/search_system.hpp"
#include "model/clock_system.hpp"
#include "motion/link_system.hpp"
#include "nav/chunk_system.hpp"
#include "nav/host_nav.hpp"
#include "wits/world.hpp"
#include "world/component_set.hpp"
#include "world/replicas.hpp"

namespace wits {

namespace world {
struct Systems;
}

/// Creates an optional system for each world that is made with a registry.
class detail::SystemFactory {
public:
    std::unique_ptr<System> (*create)(world::Systems& systems);
};

} // namespace wits

namespace wits::world {

/// The ordered list of a world's systems. Each system joins `sim.systems` as it is constructed, so the order of the
/// members is the order in which the systems run and are saved. A system is given only those that it depends on, which
/// come before it.
struct Systems {
    Systems(const std::shared_ptr<const level::LevelGeometry>& ground, WorldOptions given, bool hostGround);

    WorldOptions options;
    /// Whether the host does the pathfinding, so that agents follow its paths and ignore the level's walkable area.
    bool onHostGround;

    SimContext sim{options.seed, options.registry.extensions};
    CustomComponents customComponents{sim};
    ClockSystem clocks{sim};
    level::Level level;
    /// Pathfinding over `level`. It is null if the host does the pathfinding.
    std::unique_ptr<nav::LevelNav> levelNav =
        onHostGround ? nullptr : std::make_unique<nav::LevelNav>(level, sim.entities);
    nav::HostNav hostNav{level, sim.hostBridge};
    nav::NavProvider& nav = levelNav ? static_cast<nav::NavProvider&>(*levelNav) : hostNav;
    nav::ChunkSystem chunks{sim, level, nav};
    nav::BakeScheduler bakes{sim, levelNav.get()};
    Reservations reservations{sim};
    Ownership ownership{sim};
    combat::CombatSystem combat{sim, level, ownership};
    level::LightSystem lights{sim, level};
    senses::PerceptionSystem senses{sim, level, lights, nav};
    senses::ClueSystem clues{sim, level, lights, senses};
    motion::MotionSystem motion{sim, level, nav, bakes};
    motion::DetourSystem detours{sim, level, motion};
    squad::SquadSystem squads{sim, level, senses, motion, options.registry};
    squad::TokenSystem tokens{sim, squads, reservations};
    brain::Definitions definitions{sim, options.registry};
    brain::BrainServices services{sim,    options.registry, customComponents, senses, clues,
                                  lights, motion,           combat,           squads, tokens};
    brain::SimpleBehaviors simpleBehaviors{services};
    brain::BrainSystem brains{services, definitions, simpleBehaviors};
    brain::NeedSystem needs{services, brains};
    brain::ScheduleSystem schedules{services, brains, needs};
    brain::SmartObjectSystem smartObjects{services, brains, reservations};
    brain::SearchSystem searches{services, smartObjects};
    brain::PointClaims pointClaims{sim, motion, reservations};
    brain::QuerySystem queries{services, brains, pointClaims};
    brain::ThreatSystem threat{services, brains, ownership};
    brain::ControlSystem control{services, brains};
    brain::AbilitySystem abilities{services, brains, control, threat};
    brain::DodgeSystem dodges{services, brains, abilities, control};
    brain::EvadeSystem evading{services, brains, abilities, threat, ownership};
    brain::FormationSystem formations{services, brains, control};
    brain::BarkSystem barks{services, brains};
    brain::ConversationSystem conversations{services, brains};
    brain::HazardEscapeSystem hazardEscape{services, detours, brains};
    brain::DormancySystem dormancy{services, level, brains};
    motion::LinkSystem links{sim, motion, reservations};
    brain::DoorSystem doors{services, level, reservations};
    brain::CrouchSystem crouching{services};
    ComponentSets componentSets{sim, definitions.assets};
    Replicas replicas{sim};
    /// The systems that a registry adds: Lua first, and then those of `addSystem`.
    std::vector<std::unique_ptr<System>> added;

    /// Returns the system of type `T`.
    template <class T>
    T& get() {
        return std::get<T&>(
            std::tie(level, reservations, combat, lights, senses, motion, squads, definitions, brains, dormancy));
    }
};

/// Appends a system to the list of each world that is made with `registry`. Its constructor takes the `SimContext` and
/// then a reference to each of `Dependencies`. Its static `registerTypes(Registry&)` declares its components and
/// commands.
template <class T, class... Dependencies>
void addSystem(Registry& registry) {
    const auto create = [](Systems& systems) -> std::unique_ptr<System> {
        return std::make_unique<T>(systems.sim, systems.get<Dependencies>()...);
    };
    T::registerTypes(registry);
    registry.extensions.systems.push_back(std::make_shared<const detail::SystemFactory>(detail::SystemFactory{create}));
}

} // namespace wits::world
