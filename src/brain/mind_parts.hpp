#pragma once

#include "brain/character.hpp"
#include "combat/combat.hpp"
#include "senses/senses.hpp"
#include "squad/squads.hpp"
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
    Stage& stage;
    Senses& senses;
    Motion& motion;
    Combat& combat;
    Squads& squads;
    std::uint64_t lastActionTicket = 0;
    /// Behind `Mind::allies`.
    PerJob<SmallList<Ally, 8>> allies{};
    std::vector<Intent> intents{};
    Inlet<Intent> intended{stage.jobs, intents};
    /// For `Tick::user`.
    void* user = nullptr;
    /// Null in a world with no Lua.
    Scripts* scripts = nullptr;
};

/// What stands behind one think: the mind's view, the tick that it is given in, and the observer of that tick.
struct MindParts final : Observer {
    MindParts(Surroundings& surroundings, Character& who, Brain* itsBrain, Channel through, std::uint64_t seed);

    static MindParts& of(const Mind& mind) { return *mind.parts_; }

    void emitted(Symbol event, const std::shared_ptr<const Json>& payload) override;
    void stateChanged(Symbol from, Symbol to, Symbol reason) override;
    void left(std::uint32_t node) override;
    void threw(std::string_view what) override;

    /// Fires `acted`.
    void announce(Symbol action, Entity target, Vec3 position) const;
    /// Drops what `giver` asked of the host, and tells the host if it was still under way.
    void cancelAction(Giver giver) const;

    /// How far apart its centre and that of `spot`'s body are when the two touch.
    [[nodiscard]] float contactWith(const Spot& spot) const;
    /// `combat.reach`, or more if the bodies are too large for that.
    [[nodiscard]] float reachTo(const Spot& spot) const;
    /// Where to stand to strike: that share of `combat.reach` away, but clear of the other's body.
    [[nodiscard]] float standOff(const Spot& spot, float share) const;

    [[nodiscard]] Giver giver() const { return giverOf(channel, tick.node); }

    Surroundings& around;
    Character& character;
    Slot slot;
    Brain* brain;
    Sensor* sensor;
    Channel channel;
    /// Spots keep still for a think, so these are picked once.
    const Spot* pickedEnemy = nullptr;
    const Spot* pickedTarget = nullptr;
    Mind mind{*this};
    Tick tick;
};

} // namespace wits
