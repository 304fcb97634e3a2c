// The static level geometry of a world, as plain data. A scene's `navigation` component is read into it, or a game can
// fill it in and pass it to `World::create`. Lengths are in metres.
#pragma once

#include "wits/types.hpp"

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

namespace wits {

/// A triangle of level geometry, in world space. It is walkable on the side from which its vertices appear
/// anticlockwise, and blocks line of sight from both sides.
using Triangle = std::array<Vec3, 3>;

/// An off-mesh link: a connection between two points on a navmesh that is not walked, such as a jump or a ladder.
struct MeshLink {
    Vec3 from;
    Vec3 to;
    /// Whether the link can also be traversed from `to` to `from`.
    bool twoWay = false;
    /// The kind of link, which `Preset::Move::costs` can price. An empty tag stands for `link`.
    Symbol tag{};
};

/// The limits of the links that a bake generates at ledges, which have the tags `drop` and `jump`.
struct AutoLinks {
    /// The highest ledge that a body drops from, or 0 for no drops.
    float maxDrop = 3;
    /// The widest gap that a body jumps over, or 0 for no jumps.
    float maxJump = 2;
};

/// A wall of no thickness and unlimited height, which runs along the edges between cells of `Navigation::rows`.
struct ThinWall {
    Vec3 from;
    Vec3 to;
};

/// The source data for pathfinding and line of sight: a grid, a flat floor, a heightfield or a triangle mesh. Set one
/// of `rows`, `size`, `heights` and `triangles`, or none for a world without built-in pathfinding.
struct Navigation {
    /// A grid, as one string for each row along Z. `.` is an open cell, and `#` is a wall of unlimited height.
    std::vector<std::string> rows;
    /// The extent along X and Z of a flat, open floor that is centred on the origin.
    std::optional<Vec3> size;
    /// The side of a grid cell or navmesh voxel. Defaults to 1 for `rows` and `heights`, 0.5 for `size`, and about a
    /// third of the agent radius for `triangles`.
    std::optional<float> cellSize;
    /// The X and Z coordinates of the centre of the first cell of `rows` or `heights`.
    float originX = 0;
    float originZ = 0;

    /// A heightfield: the height of each cell's centre, in the same layout as `rows`.
    std::vector<std::vector<float>> heights;
    /// The steepest walkable slope of `heights` or `triangles`, in degrees.
    float maxSlope = 45;

    /// The floors, walls and ceilings from which a navmesh is baked when the world is created.
    std::vector<Triangle> triangles;
    /// From 1 to 16 agent radii, for each of which a navmesh is baked. A body uses the smallest that fits it.
    std::vector<float> agentRadius{0.4F};
    /// The headroom that the navmesh requires.
    float agentHeight = 1.8F;
    /// The highest step that the navmesh connects.
    float maxClimb = 0.5F;
    /// Off-mesh links. Allowed only with `triangles`.
    std::vector<MeshLink> links;
    /// A cached navmesh from a file that `wits bake` wrote. It only saves time: any part that does not match the other
    /// members is baked again.
    std::vector<std::byte> baked;
    /// Empty, or an area tag for each of `triangles`, which a preset's `move.costs` can price as it does an `area`
    /// component. An empty symbol is plain ground. There may be up to 64 different tags.
    std::vector<Symbol> triangleAreas;
    /// Allowed only with `rows`. Each end is rounded to the nearest cell corner, and both must share their X or Z.
    std::vector<ThinWall> walls;
    /// If set, links are generated when the navmesh is baked. Allowed only with `triangles`.
    std::optional<AutoLinks> autoLinks;
};

} // namespace wits
