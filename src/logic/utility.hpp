// The considerations by which an `ai.utility` node scores its children.
#pragma once

#include "core/curve.hpp"
#include "logic/target_ref.hpp"

namespace wits::logic {

/// One term of a child's score: `weight` times the curve's response to an input.
struct Consideration {
    /// The inputs from `need` on come from a world.
    enum class Input : std::uint8_t {
        constant,
        key,
        sinceKey,
        sinceRun,
        need,
        distance,
        health,
        allies,
        enemies,
        sinceDamage,
        sinceNoise,
        time
    };
    /// The distance to a missing target, and the time since something that has not happened.
    static constexpr float absent = 1e6F;

    Input input = Input::constant;
    Symbol key;
    Symbol need;
    std::optional<TargetRef> target;
    float radius = 10;
    Curve curve;
    float weight = 1;

    [[nodiscard]] bool needsWorld() const { return input >= Input::need; }
};

void describe(Fields& fields, Consideration& consideration);

/// The state of one child. In a runner's memory, these follow the eight bytes that hold the node's choice.
struct OptionState {
    /// When the child last ran, in seconds.
    double ranAt = 0;
    float score = 0;
    /// Not 0 if the child has failed in the last tick.
    std::uint32_t failed = 0;
};
inline constexpr std::size_t optionsOffset = 8;

} // namespace wits::logic
