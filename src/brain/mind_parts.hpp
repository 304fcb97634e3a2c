#pragma once

#include "brain/character.hpp"
#include "combat/combat_system.hpp"
#include "model/custom_components.hpp"
#include "senses/perception_system.hpp"
#include "squad/squad_system.hpp"
#include "wits/mind.hpp"

namespace wits {

class Scripts;

/// A command that a brain gave, to be applied once everyone has thought.
struct Intent {
    Entity from;
    Command command;
};

/// The rooms that a mind reaches into.
struct Surroundings {
    SimContext& sim;
    CustomComponents& customComponents;
    senses::PerceptionSystem& senses;
    motion::MotionSystem& motion;
    combat::CombatSystem& combat;
    squad::SquadSystem& squads;
    std::uint64_t lastActionTicket = 0;
    /// Behind `Mind::allies`.
    PerJob<FixedVector<Ally, 8>> allies{};
    std::vector<Intent> intents{};
    JobOutput<Intent> intended{sim.jobs, intents};
    /// For `Tick::user`.
    void* user = nullptr;
    /// Null in a world with no Lua.
    Scripts* scripts = nullptr;
};

/// Returns an entity's custom component of the type that `tag` identifies, or else its preset's block, or null.
const void* findCustomData(const CustomComponents& components, Slot slot, const Brain* brain, const void* tag);

/// What stands behind one think: the mind's view, the tick that it is given in, and the observer of that tick.
struct MindParts final : Observer {
    MindParts(Surroundings& surroundings, Character& who, Brain* itsBrain, Channel through, std::uint64_t seed);

    void emitted(Symbol event, const std::shared_ptr<const Json>& payload) override;
    void stateChanged(Symbol from, Symbol to, Symbol reason) override;
    void left(std::uint32_t node) override;
    void threw(std::string_view what) override;

    /// Fires `acted`.
    void announce(Symbol action, Entity target, Vec3 position) const;
    /// Drops what `giver` asked of the host, and tells the host if it was still under way.
    void cancelAction(motion::RequestOwner owner) const;

    [[nodiscard]] motion::RequestOwner giver() const { return giverOf(channel, tick.node); }

    Surroundings& around;
    Character& character;
    Slot slot;
    Brain* brain;
    senses::Sensor* sensor;
    Channel channel;
    /// Spots keep still for a think, so these are picked once.
    const Spot* pickedEnemy = nullptr;
    const Spot* pickedTarget = nullptr;
    Mind mind{*this};
    Tick tick;
};

} // namespace wits
