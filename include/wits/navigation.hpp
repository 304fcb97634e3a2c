// The ground of a world, as plain data. A scene's `navigation` component is read into it, and a game can fill it in.
#pragma once

#include "wits/types.hpp"

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

namespace wits {

/// It can be walked on from the side on which its corners run anticlockwise, and blocks sight from both.
using Triangle = std::array<Vec3, 3>;

/// A way between two places on a mesh that is not walked, such as a jump or a ladder.
struct MeshLink {
    Vec3 from;
    Vec3 to;
    bool twoWay = false;
};

/// Give one of `rows`, `size`, `heights` and `triangles`, or none for a world in which nothing walks.
struct Navigation {
    /// One string for each row along Z, of `.` (open) and `#` (blocked).
    std::vector<std::string> rows;
    /// An open floor centred on the origin.
    std::optional<Vec3> size;
    /// Unless given, 1 for `rows` and `heights`, 0.5 for `size`, and about a third of the radius for `triangles`.
    std::optional<float> cellSize;
    /// The centre of the first cell of `rows` or `heights`.
    float originX = 0;
    float originZ = 0;

    /// The height of each cell's centre in metres, laid out as `rows` is.
    std::vector<std::vector<float>> heights;
    /// The steepest of `heights` or `triangles` that can be walked, in degrees.
    float maxSlope = 45;

    /// Floors, walls and ceilings, which are baked to a navmesh.
    std::vector<Triangle> triangles;
    /// One navmesh for each. A body uses the narrowest that has room for it.
    std::vector<float> agentRadius{0.4F};
    float agentHeight = 1.8F;
    float maxClimb = 0.5F;
    std::vector<MeshLink> links;
    /// The navmesh from a file of `wits bake`. It only saves time: what does not fit the rest is baked again.
    std::vector<std::byte> baked;
};

} // namespace wits
