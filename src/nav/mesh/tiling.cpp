#include "nav/mesh/tiling.hpp"

#include "core/envelope.hpp"
#include "core/limits.hpp"
#include "core/random.hpp"
#include "nav/mesh/bake_tile.hpp"

namespace wits {
namespace {

/// Detour has 22 bits for a tile and a polygon within it.
constexpr float mostTilesASide = 64;

std::uint64_t hashOfBox(const Box& box) {
    return hashBytes(std::as_bytes(std::span(&box, 1)));
}

float cellFor(const Mesh& mesh, float radius, float span) {
    // The lower bound keeps the border, which each tile bakes over again, in proportion.
    if (mesh.cellSize) return std::max(*mesh.cellSize, radius / 32);
    const float fine = std::max(radius / 3, 0.05F);
    const float affordable = std::min(span / 2'048, limits::coarsestVoxel);
    return std::max({std::min(fine, limits::coarsestVoxel), affordable, radius / 32});
}

} // namespace

Furniture Furniture::within(const Extent& extent) const {
    Furniture near;
    std::ranges::copy_if(boxes, std::back_inserter(near.boxes),
                         [&](const Box& box) { return box.extent().overlaps(extent); });
    std::ranges::copy_if(areas, std::back_inserter(near.areas),
                         [&](const Area& area) { return area.box.extent().overlaps(extent); });
    return near;
}

std::uint64_t Furniture::hash() const {
    std::uint64_t sum = 0;
    for (const Box& box : boxes) sum += hashOfBox(box);
    for (const Area& area : areas) sum += mix(hashOfBox(area.box), area.round ? 1 : 0);
    return sum;
}

Tiling::Tiling(const Mesh& ground, float bodyRadius) : mesh(ground), radius(bodyRadius) {
    const Extent& extent = mesh.triangles.extent();
    const float span = std::max(extent.size().x, extent.size().z);
    cell = cellFor(mesh, radius, span);
    erosion = ceilToInt(radius / cell - 1e-3F);
    border = erosion + 3;
    while (static_cast<float>(side) * cell * mostTilesASide < span) side *= 2;
    const float size = static_cast<float>(side) * cell;
    tiles = {flat(extent.low), size, std::max(1, ceilToInt(extent.size().x / size)),
             std::max(1, ceilToInt(extent.size().z / size))};
}

Extent Tiling::extentOf(int index) const {
    const int row = index / tiles.width;
    const auto x = static_cast<float>(index % tiles.width);
    const auto z = static_cast<float>(row);
    return {raised(tiles.toWorld(x, z), -2 * worldExtent), raised(tiles.toWorld(x + 1, z + 1), 2 * worldExtent)};
}

const BakedTile& Tiling::tile(int index, const Furniture& furniture) const {
    const Furniture near = furniture.within(extentOf(index).grown(margin()));
    const std::uint64_t place = mix(std::bit_cast<std::uint32_t>(radius), static_cast<std::uint64_t>(index));
    return mesh.tiles.get(mix(mix(mesh.bakeHash, place), near.hash()), near.empty(),
                          [&] { return bakeTile(*this, index, near); });
}

} // namespace wits
