// The scenes of the `growth` benchmark. Each has one dimension that can be made larger.
#pragma once

#include "wits/world.hpp"

#include <functional>

namespace wits::bench {

struct GrowingScene {
    World world;
    /// Sends the game's commands before each step. It may be empty.
    std::function<void(World&)> play{};
};

struct Dimension {
    std::string_view name;
    GrowingScene (*make)(int count);
    int small;
    int large;
    /// The most that a step with `large` may cost, as a multiple of one with `small`.
    double limit;
};

/// Scenes on a floor of 300 m, which grows more crowded.
std::span<const Dimension> crowdedFloors();
/// Scenes in which what is added is far from the NPCs, or is never used by them.
std::span<const Dimension> distantThings();
/// Scenes of districts that are alike, so that ten of them hold ten times the work of one.
std::span<const Dimension> districts();

} // namespace wits::bench
