#include "nav/mesh/tiling.hpp"

#include "core/file_header.hpp"
#include "core/limits.hpp"
#include "core/random.hpp"
#include "core/sort.hpp"
#include "nav/mesh/bake_tile.hpp"

namespace wits::nav {
namespace {

/// Detour has 22 bits for a tile and a polygon within it.
constexpr float maxTilesPerSide = 64;

float cellFor(const level::Mesh& mesh, float radius, float span) {
    // The lower bound limits the width in cells of the border, which every tile bakes in addition to itself.
    if (mesh.cellSize) return std::max(*mesh.cellSize, radius / 32);
    const float fine = std::max(radius / 3, 0.05F);
    const float affordable = std::min(span / 2'048, limits::maxVoxelSize);
    return std::max({std::min(fine, limits::maxVoxelSize), affordable, radius / 32});
}

level::Aabb boundsOf(std::span<const Vec3> points) {
    level::Aabb bounds;
    for (const Vec3 point : points) bounds.include(point);
    return bounds;
}

level::Aabb withHeights(level::Aabb column, float low, float high) {
    column.low.y = low;
    column.high.y = high;
    return column;
}

/// Returns the part of `column` that holds a non-vertical triangle. Within one tile, a long slope covers only a part of
/// its range of heights.
level::Aabb heightsWithin(const level::Aabb& column, const Triangle& triangle, Vec3 normal) {
    const level::Aabb own = boundsOf(triangle);
    const Vec3 offset = column.centre() - triangle[0];
    const float middle = triangle[0].y - (normal.x * offset.x + normal.z * offset.z) / normal.y;
    const float rise = (std::abs(normal.x) * column.size().x + std::abs(normal.z) * column.size().z) / 2 / normal.y;
    return withHeights(column, std::clamp(middle - rise, own.low.y, own.high.y),
                       std::clamp(middle + rise, own.low.y, own.high.y));
}

} // namespace

Tiling::Tiling(const level::Mesh& ground, const AgentProfile& size)
    : mesh(ground), radius(size.radius), height(size.fly > 0 ? size.height : std::max(size.height, ground.agentHeight)),
      fly(size.fly) {
    const level::Aabb& extent = mesh.triangles.bounds();
    const float span = std::max(extent.size().x, extent.size().z);
    cell = cellFor(mesh, radius, span);
    if (fly > 0) {
        constexpr float maxGapMetres = 8;
        cell = std::max(cell, 0.25F); // Finer cells would make the wide border too costly.
        maxGap = ceilToInt(maxGapMetres / cell);
    }
    erosion = ceilToInt(radius / cell - 1e-3F);
    border = erosion + 3;
    while (static_cast<float>(side) * cell * maxTilesPerSide < span) side *= 2;
    const float metres = static_cast<float>(side) * cell;
    tiles = {flat(extent.low), metres, std::max(1, ceilToInt(extent.size().x / metres)),
             std::max(1, ceilToInt(extent.size().z / metres))};
}

level::Aabb Tiling::extentOf(int index) const {
    const int row = index / tiles.width;
    const auto x = static_cast<float>(index % tiles.width);
    const auto z = static_cast<float>(row);
    return {raised(tiles.toWorld(x, z), -2 * worldExtent), raised(tiles.toWorld(x + 1, z + 1), 2 * worldExtent)};
}

std::vector<Triangle> Tiling::trianglesOf(int index) const {
    const level::Aabb column = extentOf(index).grown(margin());
    std::vector<Triangle> triangles;
    mesh.triangles.within(column, [&](const Triangle& triangle) {
        if (boundsOf(triangle).overlaps(column)) triangles.push_back(triangle);
    });
    return triangles;
}

std::vector<level::Aabb> Tiling::bandsOf(int index, std::span<const Triangle> triangles) const {
    if (triangles.empty()) return {};
    const level::Aabb column = extentOf(index).grown(margin());
    level::Aabb all;
    for (const Triangle& triangle : triangles) all.include(boundsOf(triangle));
    if (all.size().y <= level::Mesh::maxBakeHeight) return {withHeights(column, all.low.y, all.high.y)};

    // A floor is affected only by geometry within a step below it, or within a step and the headroom above it.
    const float step = mesh.maxClimb + 0.5F;
    std::vector<level::Aabb> floors;
    for (const Triangle& triangle : triangles) {
        const Vec3 normal = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
        if (!(normal.y > 0) || !mesh.isWalkable(normal.y, length(normal))) continue;
        const level::Aabb floor = heightsWithin(column, triangle, normal);
        floors.push_back(withHeights(column, floor.low.y - step, floor.high.y + step + fly + height));
    }
    sortBy(floors, [](const level::Aabb& floor) { return floor.low.y; });
    std::vector<level::Aabb> bands;
    for (const level::Aabb& floor : floors) {
        // Bands stay apart, because the baker voxelises a little beyond each one.
        if (bands.empty() || floor.low.y > bands.back().high.y + 1) bands.push_back(floor);
        bands.back().include(floor);
    }
    return bands;
}

std::optional<level::Aabb> Tiling::findTooTallBand() const {
    for (int index = 0; mesh.isTall() && index < count(); ++index) {
        for (const level::Aabb& band : bandsOf(index, trianglesOf(index))) {
            if (band.size().y > level::Mesh::maxBakeHeight) return band;
        }
    }
    return std::nullopt;
}

std::uint64_t Tiling::keyOf(int index) const {
    const auto bitsOf = [](float metres) { return std::bit_cast<std::uint32_t>(metres); };
    const bool isListedHeight = fly == 0 && height == mesh.agentHeight;
    const std::uint64_t tileHash = hashCombine(bitsOf(radius), static_cast<std::uint64_t>(index));
    return hashCombine(hashCombine(mesh.bakeHash, tileHash),
                       isListedHeight ? 0 : hashCombine(bitsOf(height), bitsOf(fly)));
}

const level::BakedTile& Tiling::tile(int index) const {
    if (const level::BakedTile* cached = mesh.tiles.find(keyOf(index))) return *cached;
    return mesh.tiles.add(TileBake(*this, index).finish());
}

AgentProfile listedSize(const level::Mesh& mesh, float radius) {
    AgentProfile size(radius);
    size.height = mesh.agentHeight;
    return size;
}

} // namespace wits::nav
