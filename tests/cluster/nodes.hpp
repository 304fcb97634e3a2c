// Scene nodes as JSON, each with a comma after it except the floor, which goes last.
#pragma once

#include "wits/types.hpp"

#include <fmt/format.h>

namespace wits {

inline std::string nodeAt(const std::string& name, Vec3 at, const std::string& components, float yaw = 0) {
    return fmt::format(
        R"({{"name": "{}", "transform": {{"position": [{}, {}, {}], "rotation": [0, {}, 0]}}, "components": [{}]}},)",
        name, at.x, at.y, at.z, yaw, components);
}

inline std::string playerAt(const std::string& name, Vec3 at) {
    return nodeAt(name, at, R"({"component": "player"}, {"component": "health", "max": 100000})");
}

inline std::string npcAt(const std::string& name, Vec3 at, const std::string& preset, const std::string& more = {},
                         float yaw = 0) {
    return nodeAt(
        name, at,
        fmt::format(R"({{"component": "brain", "preset": "{}"{}{}}})", preset, more.empty() ? "" : ", ", more), yaw);
}

inline std::string floorOf(int x, int z) {
    return fmt::format(
        R"({{"components": [{{"component": "navigation", "size": {{"x": {}, "z": {}}}, "cellSize": 1}}]}})", x, z);
}

/// The yaw that faces +X.
inline constexpr float east = 1.5708F;

} // namespace wits
