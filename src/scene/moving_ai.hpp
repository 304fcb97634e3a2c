// The map and scenario files of the Moving AI benchmarks.
#pragma once

#include "wits/result.hpp"

namespace wits::scene {

/// As the `rows` of a `navigation` component.
Result<std::vector<std::string>> readMovingAiMap(const std::string& path);

struct ScenarioRow {
    int startX = 0;
    int startZ = 0;
    int goalX = 0;
    int goalZ = 0;
    double optimum = 0;
};

/// Each row must be for a map of this many cells.
Result<std::vector<ScenarioRow>> readScenario(const std::string& path, int width, int height);

} // namespace wits::scene
