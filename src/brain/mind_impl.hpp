#pragma once

#include "brain/character.hpp"
#include "combat/combat_system.hpp"
#include "model/custom_components.hpp"
#include "senses/perception_system.hpp"
#include "squad/squad_system.hpp"
#include "wits/mind.hpp"

namespace wits::brain {

class ScriptSystem;

/// A command that a brain gave, to be applied once everyone has thought.
struct BrainCommand {
    Entity from;
    Command command;
};

/// The rooms that a mind reaches into.
struct BrainServices {
    SimContext& sim;
    CustomComponents& customComponents;
    senses::PerceptionSystem& senses;
    motion::MotionSystem& motion;
    combat::CombatSystem& combat;
    squad::SquadSystem& squads;
    std::uint64_t lastActionTicket = 0;
    /// Behind `Mind::allies`.
    PerJob<FixedVector<Ally, 8>> allies{};
    std::vector<BrainCommand> commands{};
    JobOutput<BrainCommand> intended{sim.jobs, commands};
    /// For `Tick::user`.
    void* user = nullptr;
    /// Null in a world with no Lua.
    ScriptSystem* scripts = nullptr;
};

/// Returns an entity's custom component of the type that `tag` identifies, or else its preset's block, or null.
const void* findCustomData(const CustomComponents& components, Slot slot, const Brain* brain, const void* tag);

} // namespace wits::brain

namespace wits {

/// What stands behind one think: the mind's view, the tick that it is given in, and the observer of that tick.
struct MindImpl final : Observer {
    MindImpl(brain::BrainServices& surroundings, brain::Character& who, brain::Brain* itsBrain,
             brain::Controller through, std::uint64_t seed);

    void emitted(Symbol event, const std::shared_ptr<const Json>& payload) override;
    void stateChanged(Symbol from, Symbol to, Symbol reason) override;
    void left(std::uint32_t node) override;
    void threw(std::string_view what) override;

    /// Fires `acted`.
    void announce(Symbol action, Entity target, Vec3 position) const;
    /// Drops what `giver` asked of the host, and tells the host if it was still under way.
    void cancelAction(motion::RequestOwner owner) const;

    [[nodiscard]] motion::RequestOwner giver() const { return brain::requestOwnerOf(controller, tick.node); }

    brain::BrainServices& services;
    brain::Character& character;
    Slot slot;
    brain::Brain* brain;
    senses::Sensor* sensor;
    brain::Controller controller;
    /// Spots keep still for a think, so these are picked once.
    const Spot* pickedEnemy = nullptr;
    const Spot* pickedTarget = nullptr;
    Mind mind{*this};
    Tick tick;
};

} // namespace wits
