// Builds a Detour navmesh from baked tiles, and replaces tiles when obstacles change.
#include "nav/mesh/navmesh.hpp"

#include <DetourNavMeshBuilder.h>

#include <cstring>
#include <set>

namespace wits::nav {
namespace {

constexpr unsigned detourBits = 22;

/// Returns a tile in Detour's format, or an empty span if it has no polygons. Detour frees the data.
std::span<unsigned char> detourTile(const Tiling& tiling, int index, const level::BakedTile& tile) {
    if (tile.polygons.empty()) return {};
    const std::vector<unsigned short> flags(tile.polygonCount(), 1);
    const std::vector<unsigned char> areas(tile.polygonCount());
    const level::Aabb extent = tiling.extentOf(index);
    dtNavMeshCreateParams params{.verts = tile.vertices.data(),
                                 .vertCount = static_cast<int>(tile.vertices.size() / 3),
                                 .polys = tile.polygons.data(),
                                 .polyFlags = flags.data(),
                                 .polyAreas = areas.data(),
                                 .polyCount = static_cast<int>(tile.polygonCount()),
                                 .nvp = level::BakedTile::maxCorners,
                                 .detailMeshes = tile.details.data(),
                                 .detailVerts = &tile.detailVertices.front().x,
                                 .detailVertsCount = static_cast<int>(tile.detailVertices.size()),
                                 .detailTris = tile.detailTriangles.data(),
                                 .detailTriCount = static_cast<int>(tile.detailTriangles.size() / 4),
                                 .tileX = index % tiling.tiles.width,
                                 .tileY = index / tiling.tiles.width,
                                 .bmin = {extent.low.x, tile.bottom, extent.low.z},
                                 .bmax = {extent.high.x, tile.top, extent.high.z},
                                 .walkableHeight = tiling.mesh.agentHeight,
                                 .walkableRadius = tiling.radius,
                                 .walkableClimb = std::max(tiling.mesh.maxClimb, Tiling::cellHeight),
                                 .cs = tiling.cell,
                                 .ch = Tiling::cellHeight,
                                 // The bounding volume tree's heights have only 16 bits, so a tile with several bands
                                 // has no tree.
                                 .buildBvTree = tile.vertexBottoms.empty()};
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) return {};
    // Detour counts every height from the tile's bottom, so those of higher bands are set here. The vertices follow
    // the header.
    for (std::size_t vertex = 0; vertex < tile.vertexBottoms.size(); ++vertex) {
        const float height =
            tile.vertexBottoms[vertex] + static_cast<float>(tile.vertices[3 * vertex + 1]) * Tiling::cellHeight;
        std::memcpy(data + sizeof(dtMeshHeader) + (3 * vertex + 1) * sizeof height, &height, sizeof height);
    }
    return {data, static_cast<std::size_t>(size)};
}

Vec3 detailCorner(const dtMeshTile& tile, int polygon, unsigned corner) {
    const dtPoly& coarse = tile.polys[polygon];
    if (corner < coarse.vertCount) return cornerOf(tile, coarse, corner);
    const float* parts =
        tile.detailVerts + std::size_t{3} * (tile.detailMeshes[polygon].vertBase + corner - coarse.vertCount);
    return {parts[0], parts[1], parts[2]};
}

} // namespace

Navmesh::Navmesh(const level::Mesh& mesh, float radius, const NavObstacles& obstacles)
    : tiling_(mesh, radius), storeyTolerance_(std::min(mesh.maxClimb + 0.3F, mesh.agentHeight / 2)),
      keys_(static_cast<std::size_t>(tiling_.count())) {
    const auto slots = std::bit_ceil(static_cast<unsigned>(std::max(tiling_.count(), 64)));
    const level::GridLayout& tiles = tiling_.tiles;
    const dtNavMeshParams layout{{tiles.corner.x, 0, tiles.corner.z},
                                 tiles.cellSize,
                                 tiles.cellSize,
                                 static_cast<int>(slots),
                                 static_cast<int>((1U << detourBits) / slots)};
    detour_.init(&layout);
    query_.init(&detour_, 64); // The node pool is small, since `CorridorSearch` finds the paths.
    for (int index = 0; index < tiling_.count(); ++index) installTile(index, obstacles);
    for (int index = 0; index < tiling_.count(); ++index) orderLinks(index);
}

bool Navmesh::update(std::span<const level::Aabb> changed, const NavObstacles& obstacles) {
    const level::GridLayout& tiles = tiling_.tiles;
    const auto forEachTile = [&](const level::Aabb& extent, auto visit) {
        const level::CellRect over = tiles.cellsOver(extent.low, extent.high);
        for (int z = over.low.z; z <= over.high.z; ++z) {
            for (int x = over.low.x; x <= over.high.x; ++x) visit(x + z * tiles.width);
        }
    };
    std::set<int> touched;
    for (const level::Aabb& extent : changed)
        forEachTile(extent.grown(tiling_.margin() * 1.5F), [&](int index) { touched.insert(index); });
    bool differs = false;
    for (const int index : touched) {
        if (!installTile(index, obstacles)) continue;
        differs = true;
        forEachTile(tiling_.extentOf(index).grown(tiling_.margin()), [&](int near) { orderLinks(near); });
    }
    return differs;
}

bool Navmesh::installTile(int index, const NavObstacles& obstacles) {
    const level::BakedTile& tile = tiling_.tile(index, obstacles);
    if (std::exchange(keys_[static_cast<std::size_t>(index)], tile.key) == tile.key) return false;
    // A tile always has the same slot and salt, so polygon references do not depend on how often it was replaced.
    const dtTileRef slot = detour_.encodePolyId(1, static_cast<unsigned>(index), 0);
    if (detour().getTile(index)->header != nullptr) detour_.removeTile(slot, nullptr, nullptr);
    if (std::cmp_greater(tile.polygonCount(), detour_.getParams()->maxPolys)) return true;
    const std::span<unsigned char> data = detourTile(tiling_, index, tile);
    if (!data.empty() &&
        dtStatusFailed(detour_.addTile(data.data(), static_cast<int>(data.size()), DT_TILE_FREE_DATA, slot, nullptr)))
        dtFree(data.data());
    return true;
}

/// Sorts each polygon's links. Detour lists them in the order in which tiles were added, and breaks ties by that order.
void Navmesh::orderLinks(int index) { // NOLINT(*-function-const): Detour hands out its tiles as const.
    const dtMeshTile& tile = *detour().getTile(index);
    if (tile.header == nullptr) return;
    std::vector<unsigned> order;
    for (dtPoly& polygon : std::span(tile.polys, static_cast<std::size_t>(tile.header->polyCount))) {
        order.clear();
        for (unsigned link = polygon.firstLink; link != DT_NULL_LINK; link = tile.links[link].next)
            order.push_back(link);
        std::ranges::sort(order, {},
                          [&](unsigned link) { return std::pair(tile.links[link].edge, tile.links[link].ref); });
        polygon.firstLink = DT_NULL_LINK;
        for (const unsigned link : order) tile.links[link].next = std::exchange(polygon.firstLink, link);
    }
}

std::vector<Triangle> Navmesh::surface() const {
    std::vector<Triangle> triangles;
    for (int index = 0; index < tiling_.count(); ++index) {
        const dtMeshTile& tile = *detour_.getTile(index);
        for (int polygon = 0; tile.header != nullptr && polygon < tile.header->polyCount; ++polygon) {
            const dtPolyDetail& detail = tile.detailMeshes[polygon];
            for (std::size_t part = detail.triBase; part < detail.triBase + detail.triCount; ++part) {
                const auto corner = [&](std::size_t which) {
                    return detailCorner(tile, polygon, tile.detailTris[4 * part + which]);
                };
                triangles.push_back({corner(0), corner(1), corner(2)});
            }
        }
    }
    return triangles;
}

} // namespace wits::nav
