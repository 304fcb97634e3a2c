#pragma once

#include "world/state.hpp"

namespace wits {

std::string nobodyCalled(const EntityRef& ref);

/// What the cases of applying a command share. Each either refuses and changes nothing, or applies in full.
struct Applying {
    WorldState& world;
    /// The command's `entity`, if it has one.
    Slot slot;
    const Pending& pending;
    Entities& entities = world.stage.entities;

    [[nodiscard]] Refusal unlessPresent(const EntityRef& ref) const {
        return ref && entities.resolve(ref) == noSlot ? Refusal(nobodyCalled(ref)) : std::nullopt;
    }
    [[nodiscard]] Entity entityOf(const EntityRef& ref) const {
        return ref ? entities.id(entities.resolve(ref)) : Entity{};
    }
    static Refusal unless(bool applied, std::string_view why) { return applied ? Refusal() : std::string(why); }
};

/// The commands that act on what a character knows, is and suffers.
struct CharacterApplier : Applying {
    Refusal operator()(const SetLight& command) const;
    Refusal operator()(const Shoot& command) const;
    Refusal operator()(const Throw& command) const;
    Refusal operator()(const Stimulus& command) const;
    Refusal operator()(const Alert& command) const;
    Refusal operator()(const Forget& command) const;
    Refusal operator()(const FinishAction& command) const;
    Refusal operator()(const Say& command) const;
    Refusal operator()(const Damage& command) const;
    Refusal operator()(const Heal& command) const;
    Refusal operator()(const SetPreset& command) const;
    Refusal operator()(const SetLeader& command) const;
    Refusal operator()(const SetRelation& command) const;
    Refusal operator()(const DefinePreset& command) const;
    Refusal operator()(const TunePreset& command) const;
    Refusal operator()(const Define& command) const;
    Refusal operator()(const SetScript& command) const;
    Refusal operator()(const JoinSquad& command) const;
    Refusal operator()(const LeaveSquad& command) const;
    Refusal operator()(const MergeSquads& command) const;
    Refusal operator()(const SetOwner& command) const;

private:
    [[nodiscard]] Refusal changeHealth(const EntityRef& by, float amount, Symbol type) const;
    [[nodiscard]] Refusal unlessSensing(const EntityRef& who) const;
    [[nodiscard]] Refusal redefined(const std::string& name, bool replaces, const Diagnostics& problems) const;
};

} // namespace wits
