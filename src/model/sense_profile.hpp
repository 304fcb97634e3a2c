#pragma once

#include "wits/components.hpp"

#include <memory>
#include <span>

namespace wits::inline model {

/// How a character senses, whether a preset or a `perceiver` said so. Shared by all who sense alike.
struct SenseProfile {
    explicit SenseProfile(const Preset& preset);
    explicit SenseProfile(const component::Perceiver::Settings& settings);

    SenseSettings senses;
    MemorySettings memory;
    Engagement engagement;
    /// The world's `senseRate`, if absent.
    std::optional<Duration> interval;
    /// Only a `perceiver` has keys, and only it looks at those who are not hostile.
    std::optional<component::Perceiver::Keys> keys;
    /// Of half of each cone.
    float focusCosine = 1;
    float peripheralCosine = 1;

    /// By its rules. `tags` and `moving` are of someone that it sees.
    [[nodiscard]] Stance stanceToward(Symbol team, Relation relation, std::span<const Symbol> tags, bool moving) const;
    /// Whether a rule could make anyone on that team worth a look.
    [[nodiscard]] bool mayReactTo(Symbol team, Relation relation) const;
    [[nodiscard]] Stance stanceTowardAttacker() const { return static_cast<Stance>(engagement.whenAttacked); }
};

} // namespace wits::inline model
