#pragma once

#include "level/baked_tiles.hpp"
#include "level/triangles.hpp"

namespace wits {

/// Ground made of triangles, and how it is to be walked.
struct Mesh {
    explicit Mesh(const Navigation& navigation);

    Triangles triangles;
    /// From the narrowest.
    std::vector<float> radii;
    std::optional<float> cellSize;
    float agentHeight;
    float maxClimb;
    float maxSlope;
    std::vector<MeshLink> links;
    /// Of all that decides a tile but its radius: so not of the links.
    std::uint64_t bakeHash = 0;
    /// Kept with the ground, which outlives a restore, so that a restore bakes nothing twice.
    mutable BakedTiles tiles;

    [[nodiscard]] std::uint64_t hash() const;
};

} // namespace wits
