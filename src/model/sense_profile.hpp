#pragma once

#include "wits/components.hpp"

#include <memory>
#include <span>

namespace wits::inline model {

/// The perception settings of an NPC, from a preset or a `perceiver` component. NPCs with the same settings share one.
struct SenseProfile {
    explicit SenseProfile(const Preset& preset);
    explicit SenseProfile(const component::Perceiver::Settings& settings);

    SenseSettings senses;
    MemorySettings memory;
    Engagement engagement;
    /// The time between sight updates. If it is absent, the world's `senseRate` applies.
    std::optional<Duration> interval;
    /// The blackboard keys of a `perceiver`. A profile that has them also sees entities whose stance is `ignore`.
    std::optional<component::Perceiver::Keys> keys;
    /// The cosines of the half-angles of the two view cones.
    float focusCosine = 1;
    float peripheralCosine = 1;

    /// Returns the stance that the engagement rules give toward a target. All the arguments describe that target.
    [[nodiscard]] Stance stanceToward(Symbol team, Relation relation, std::span<const Symbol> tags, bool moving) const;
    /// Returns whether any member of `team` could need a sight test, so that sight can skip whole teams.
    [[nodiscard]] bool mayReactTo(Symbol team, Relation relation) const;
    [[nodiscard]] Stance stanceTowardAttacker() const { return static_cast<Stance>(engagement.whenAttacked); }
};

} // namespace wits::inline model
