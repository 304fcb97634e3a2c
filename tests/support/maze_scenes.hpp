// Scenes in which many agents need long paths at once. Tests and benchmarks share them.
#pragma once

#include "core/random.hpp"
#include "wits/world.hpp"

namespace wits::maze_scenes {

/// Returns a maze of one-cell corridors with no loops, dug by depth-first search. `side` is odd, and every cell whose
/// coordinates are both even is open.
inline std::vector<std::string> mazeRows(int side, int seed) {
    Random random(seed);
    std::vector<std::string> rows(side, std::string(side, '#'));
    rows[0][0] = '.';
    for (std::vector<std::pair<int, int>> trail{{0, 0}}; !trail.empty();) {
        const auto [x, z] = trail.back();
        std::vector<std::pair<int, int>> undug;
        for (const auto& [toX, toZ] : {std::pair(x + 2, z), {x - 2, z}, {x, z + 2}, {x, z - 2}}) {
            if (std::min(toX, toZ) >= 0 && std::max(toX, toZ) < side && rows[toZ][toX] == '#')
                undug.emplace_back(toX, toZ);
        }
        if (undug.empty()) {
            trail.pop_back();
            continue;
        }
        const auto [toX, toZ] = trail.emplace_back(undug[random.below(static_cast<std::uint32_t>(undug.size()))]);
        rows[toZ][toX] = rows[(z + toZ) / 2][(x + toX) / 2] = '.';
    }
    return rows;
}

/// `count` chasers are scattered over a maze, and chase the player `P`, who starts in the middle.
inline World chasersInMaze(int side, int count, int seed = 1) {
    World world = *World::create({mazeRows(side, seed)});
    const auto middle = static_cast<float>(side - side % 4) / 2;
    world.send(Spawn{{"P", {{middle, 0, middle}}, {component::Player{}}}});
    world.send(Spawn{{"C", {}, {component::Spawner{count, {component::Chase{"P"}}}}}});
    world.step({});
    return world;
}

} // namespace wits::maze_scenes
