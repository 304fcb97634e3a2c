#pragma once

#include "level/baked_tiles.hpp"
#include "level/geometry_history.hpp"
#include "level/triangles.hpp"

namespace wits::level {

/// Ground made of triangles, and how it is to be walked.
struct Mesh {
    /// The range of heights that Recast can voxelise at once, in metres: its spans have 13 bits.
    static constexpr float maxBakeHeight = 409;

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
    GeometryHistory history;

    /// Whether a triangle is level enough to walk on, given its normal's upward component and length.
    [[nodiscard]] bool isWalkable(float normalUp, float normalLength) const {
        return normalUp >= leastNormalUp_ * normalLength;
    }
    /// Whether a tile may have to be baked in several height bands.
    [[nodiscard]] bool isTall() const { return triangles.bounds().size().y > maxBakeHeight; }

    [[nodiscard]] std::uint64_t hash() const { return hashWith(bakeHash); }
    /// What `hash` returned for the same level in releases that read or baked it wrongly.
    [[nodiscard]] std::vector<std::uint64_t> formerHashes() const;

private:
    [[nodiscard]] std::uint64_t bakeHashWith(std::uint64_t trianglesHash, bool inBands) const;
    [[nodiscard]] std::uint64_t hashWith(std::uint64_t baked) const;

    float leastNormalUp_;
};

} // namespace wits::level
