#pragma once

#include "brain/character.hpp"
#include "combat/combat_system.hpp"
#include "model/custom_components.hpp"
#include "senses/perception_system.hpp"
#include "squad/squad_system.hpp"
#include "wits/mind.hpp"

namespace wits::brain {

class ScriptSystem;

/// A command that a brain has sent. It is applied after all brains have ticked.
struct BrainCommand {
    Entity from;
    Command command;
};

/// The systems and shared buffers that `Mind` is implemented with.
struct BrainServices {
    SimContext& sim;
    CustomComponents& customComponents;
    senses::PerceptionSystem& senses;
    motion::MotionSystem& motion;
    combat::CombatSystem& combat;
    squad::SquadSystem& squads;
    std::uint64_t lastActionTicket = 0;
    /// The storage for the result of `Mind::allies`.
    PerJob<FixedVector<Ally, 8>> allies{};
    std::vector<BrainCommand> commands{};
    JobOutput<BrainCommand> commandOutput{sim.jobs, commands};
    /// The value of `Tick::user`.
    void* user = nullptr;
    /// It is null in a world without Lua.
    ScriptSystem* scripts = nullptr;
};

/// Returns an entity's custom component of the type that `tag` identifies, or else its preset's block, or null.
const void* findCustomData(const CustomComponents& components, Slot slot, const Brain* brain, const void* tag);

} // namespace wits::brain

namespace wits {

/// The context of one AI tick. It owns the `Mind` and the `Tick` that nodes receive, and observes the runner.
struct MindImpl final : Observer {
    MindImpl(brain::BrainServices& brainServices, brain::Character& who, brain::Brain* ownBrain,
             brain::Controller owningController, std::uint64_t seed);

    void emitted(Symbol event, const std::shared_ptr<const Json>& payload) override;
    void stateChanged(Symbol from, Symbol to, Symbol reason) override;
    void left(std::uint32_t node) override;
    void threw(std::string_view what) override;

    /// Reports the `acted` event.
    void reportAction(Symbol action, Entity target, Vec3 position) const;
    /// Drops the host action that `owner` requested, and tells the host if it was still pending.
    void cancelAction(motion::RequestOwner owner) const;

    [[nodiscard]] motion::RequestOwner requestOwner() const { return brain::requestOwnerOf(controller, tick.node); }

    brain::BrainServices& services;
    brain::Character& character;
    Slot slot;
    brain::Brain* brain;
    senses::Sensor* sensor;
    brain::Controller controller;
    /// Perceptions do not change during a tick, so the enemy and the target are picked once.
    const Spot* pickedEnemy = nullptr;
    const Spot* pickedTarget = nullptr;
    Mind mind{*this};
    Tick tick;
};

} // namespace wits
