#pragma once

#include "level/baked_tiles.hpp"
#include "level/geometry_history.hpp"
#include "level/tagged_ground.hpp"
#include "level/triangles.hpp"

namespace wits::level {

/// A level made of triangles, with the settings for baking its navmeshes.
struct Mesh {
    /// The range of heights that Recast can voxelise at once, in metres: its spans have 13 bits.
    static constexpr float maxBakeHeight = 409;

    explicit Mesh(const Navigation& navigation);

    Triangles triangles;
    TaggedGround taggedGround;
    /// The agent radii to bake for, in ascending order.
    std::vector<float> radii;
    std::optional<float> cellSize;
    float agentHeight;
    float maxClimb;
    float maxSlope;
    std::vector<MeshLink> links;
    /// Whether the mesh came with baked tiles.
    bool isPrebaked;
    /// A hash of every input to baking a tile except the agent radius. The links are not such an input.
    std::uint64_t bakeHash = 0;
    /// The cache is kept with the geometry, which outlives a restore, so that a restore bakes nothing twice.
    mutable BakedTiles tiles;
    GeometryHistory history;

    /// Returns whether a triangle is flat enough to walk on, given its normal's upward component and length.
    [[nodiscard]] bool isWalkable(float normalUp, float normalLength) const {
        return normalUp >= minNormalUp_ * normalLength;
    }
    /// Returns whether a tile may have to be baked in several height bands.
    [[nodiscard]] bool isTall() const { return triangles.bounds().size().y > maxBakeHeight; }

    [[nodiscard]] std::uint64_t hash() const { return hashWith(bakeHash); }
    /// Returns what `hash` returned for the same level in releases that read or baked it wrongly.
    [[nodiscard]] std::vector<std::uint64_t> formerHashes() const;

private:
    [[nodiscard]] std::uint64_t bakeHashWith(std::uint64_t trianglesHash, bool inBands) const;
    [[nodiscard]] std::uint64_t hashWith(std::uint64_t baked) const;

    float minNormalUp_;
};

} // namespace wits::level
