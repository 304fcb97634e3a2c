// Readers for the map and scenario files of the Moving AI pathfinding benchmarks.
#pragma once

#include "wits/result.hpp"

namespace wits::scene {

/// Reads a `.map` file, and returns its cells in the form of a `navigation` component's `rows`.
Result<std::vector<std::string>> readMovingAiMap(const std::string& path);

/// One query of a scenario: its start and goal cells, and the length of the optimal path in cells.
struct ScenarioRow {
    int startX = 0;
    int startZ = 0;
    int goalX = 0;
    int goalZ = 0;
    double optimum = 0;
};

/// Reads a `.scen` file. Every row must be for a map of `width` by `height` cells.
Result<std::vector<ScenarioRow>> readScenario(const std::string& path, int width, int height);

} // namespace wits::scene
