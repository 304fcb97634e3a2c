// Builds a Detour navmesh from baked tiles, and cuts them again when obstacles change.
#include "nav/mesh/navmesh.hpp"

#include "core/sort.hpp"
#include "nav/mesh/carve.hpp"

#include <DetourNavMeshBuilder.h>

#include <cstring>
#include <set>

namespace wits::nav {
namespace {

constexpr unsigned detourBits = 22;

/// Returns a tile in Detour's format, or an empty span if it has no polygons. Detour frees the data. `vertices` and
/// `tile` are moved by `origin`.
std::span<unsigned char> detourTile(const Tiling& tiling, int index, const level::BakedTile& tile,
                                    std::vector<Vec3> vertices, Vec3 origin) {
    if (tile.polygons.empty() || vertices.size() >= level::BakedTile::none) return {};
    const std::vector<unsigned short> flags(tile.polygonCount(), 1);
    const std::vector<unsigned char> areas(tile.polygonCount());
    const std::vector<unsigned short> unusedVertices(3 * vertices.size());
    std::vector<Vec3> detailVertices = tile.detailVertices;
    for (std::vector<Vec3>* points : {&vertices, &detailVertices}) {
        for (Vec3& point : *points) point += origin;
    }
    const level::Aabb extent = tiling.extentOf(index).shifted(origin);
    dtNavMeshCreateParams params{.verts = unusedVertices.data(),
                                 .vertCount = static_cast<int>(vertices.size()),
                                 .polys = tile.polygons.data(),
                                 .polyFlags = flags.data(),
                                 .polyAreas = areas.data(),
                                 .polyCount = static_cast<int>(tile.polygonCount()),
                                 .nvp = level::BakedTile::maxCorners,
                                 .detailMeshes = tile.details.data(),
                                 .detailVerts = &detailVertices.front().x,
                                 .detailVertsCount = static_cast<int>(detailVertices.size()),
                                 .detailTris = tile.detailTriangles.data(),
                                 .detailTriCount = static_cast<int>(tile.detailTriangles.size() / 4),
                                 .tileX = index % tiling.tiles.width,
                                 .tileY = index / tiling.tiles.width,
                                 .bmin = {extent.low.x, tile.bottom + origin.y, extent.low.z},
                                 .bmax = {extent.high.x, tile.top + origin.y, extent.high.z},
                                 .walkableHeight = tiling.height,
                                 .walkableRadius = tiling.radius,
                                 .walkableClimb = std::max({tiling.mesh.maxClimb, tiling.fly, Tiling::cellHeight}),
                                 .cs = tiling.cell,
                                 .ch = Tiling::cellHeight,
                                 // The bounding volume tree's heights have only 16 bits, so a very tall tile has none.
                                 .buildBvTree = tile.top - tile.bottom < 2 * level::Mesh::maxBakeHeight};
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) return {};
    // Detour takes vertices in whole voxels, which cut ones and those of higher bands are not. They follow the header.
    std::memcpy(data + sizeof(dtMeshHeader), vertices.data(), vertices.size() * sizeof(Vec3));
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

Navmesh::Navmesh(const level::Mesh& mesh, const AgentProfile& size, Vec3 origin, const GroundNav* obstacles)
    : tiling_(mesh, size), origin_(origin), obstacles_(obstacles),
      storeyTolerance_(std::min(mesh.maxClimb + 0.3F, mesh.agentHeight / 2)),
      keys_(static_cast<std::size_t>(tiling_.count())) {
    const auto slots = std::bit_ceil(static_cast<unsigned>(std::max(tiling_.count(), 64)));
    const level::GridLayout& tiles = tiling_.tiles;
    const dtNavMeshParams layout{{tiles.corner.x + origin.x, 0, tiles.corner.z + origin.z},
                                 tiles.cellSize,
                                 tiles.cellSize,
                                 static_cast<int>(slots),
                                 static_cast<int>((1U << detourBits) / slots)};
    detour_.init(&layout);
    query_.init(&detour_, 64); // The node pool is small, since `CorridorSearch` finds the paths.
}

void Navmesh::addTile(int index) {
    installTile(index);
    orderLinksAround(index);
}

void Navmesh::addAllTiles() {
    for (int index = 0; index < tiling_.count(); ++index) installTile(index);
    for (int index = 0; index < tiling_.count(); ++index) orderLinks(index);
}

bool Navmesh::hasTileAt(Vec3 point) const {
    bool added = true;
    forEachTile({point, point}, [&](int index) { added = keys_[static_cast<std::size_t>(index)] != 0; });
    return added;
}

void Navmesh::forEachTile(const level::Aabb& region, FunctionRef<void(int index)> visit) const {
    const level::CellRect over = tiling_.tiles.cellsOver(region.low - origin_, region.high - origin_);
    for (int z = over.low.z; z <= over.high.z; ++z) {
        for (int x = over.low.x; x <= over.high.x; ++x) visit(x + z * tiling_.tiles.width);
    }
}

bool Navmesh::update(std::span<const level::Aabb> changed) {
    bool differs = false;
    for (const level::Aabb& extent : changed) {
        forEachTile(extent.grown(Vec3{1, 0, 1} * (cutterReach * radius())), [&](int index) {
            if (keys_[static_cast<std::size_t>(index)] == 0 || !installTile(index)) return;
            differs = true;
            orderLinksAround(index);
        });
    }
    return differs;
}

std::vector<Cutter> Navmesh::cuttersOf(int index) const {
    std::vector<Cutter> cutters;
    if (obstacles_ == nullptr) return cutters;
    const auto add = [&](Cutter::Kind kind, level::Obb box) {
        box.centre -= origin_;
        const Cutter cutter{kind, box};
        const auto rankOf = [](const Cutter& each) {
            return std::pair(each.kind, hashBytes(std::as_bytes(std::span(&each, 1))));
        };
        cutters.insert(std::ranges::upper_bound(cutters, rankOf(cutter), {}, rankOf), cutter);
    };
    // A little less than `update` looks at, so that rounding cannot hide a change.
    const level::Aabb region =
        tiling_.extentOf(index).shifted(origin_).grown(Vec3{1, 0, 1} * (cutterReach * radius() - 0.01F));
    obstacles_->forEachBlocker(region, [&](const level::Obb& box) { add(Cutter::Kind::box, box); });
    for (const level::AreaShape& area : obstacles_->level.areaMap().shapesIn(region))
        add(area.round ? Cutter::Kind::roundArea : Cutter::Kind::boxArea, area.box);
    return cutters;
}

bool Navmesh::installTile(int index) {
    const std::vector<Cutter> cutters = cuttersOf(index);
    const std::uint64_t key = hashBytes(std::as_bytes(std::span(cutters))) | 1U;
    if (std::exchange(keys_[static_cast<std::size_t>(index)], key) == key) return false;
    // A tile always has the same slot and salt, so polygon references do not depend on how often it was replaced.
    const dtTileRef slot = detour_.encodePolyId(1, static_cast<unsigned>(index), 0);
    if (detour().getTile(index)->header != nullptr) detour_.removeTile(slot, nullptr, nullptr);

    const level::BakedTile& baked = tiling_.tile(index);
    std::vector<Vec3> vertices = verticesOf(tiling_, index, baked);
    const level::BakedTile carved = cutters.empty() ? level::BakedTile{} : carveTile(tiling_, baked, cutters, vertices);
    const level::BakedTile& tile = cutters.empty() ? baked : carved;
    if (std::cmp_greater(tile.polygonCount(), detour_.getParams()->maxPolys)) return true;
    const std::span<unsigned char> data = detourTile(tiling_, index, tile, std::move(vertices), origin_);
    if (!data.empty() &&
        dtStatusFailed(detour_.addTile(data.data(), static_cast<int>(data.size()), DT_TILE_FREE_DATA, slot, nullptr)))
        dtFree(data.data());
    return true;
}

void Navmesh::orderLinksAround(int index) {
    forEachTile(tiling_.extentOf(index).shifted(origin_).grown({1, 0, 1}), [&](int near) { orderLinks(near); });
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
        sortBy(order, [&](unsigned link) { return std::pair(tile.links[link].edge, tile.links[link].ref); });
        polygon.firstLink = DT_NULL_LINK;
        for (const unsigned link : order) tile.links[link].next = std::exchange(polygon.firstLink, link);
    }
}

void Navmesh::forEachBoundaryEdge(const level::Aabb& region, FunctionRef<void(const BoundaryEdge&)> visit) const {
    // A point exactly on an edge may count as outside the polygon.
    constexpr float inset = 0.02F;
    forEachTile(region, [&](int index) {
        const dtMeshTile& tile = *detour_.getTile(index);
        if (tile.header == nullptr) return;
        for (const dtPoly& polygon : std::span(tile.polys, static_cast<std::size_t>(tile.header->polyCount))) {
            unsigned linked = 0;
            for (unsigned link = polygon.firstLink; link != DT_NULL_LINK; link = tile.links[link].next)
                linked |= 1U << tile.links[link].edge;
            for (unsigned edge = 0; edge < polygon.vertCount; ++edge) {
                const Vec3 from = cornerOf(tile, polygon, edge);
                const Vec3 to = cornerOf(tile, polygon, edge + 1);
                if ((linked >> edge & 1U) != 0 ||
                    !region.flattened().overlaps(
                        level::Aabb{componentMin(from, to), componentMax(from, to)}.flattened()))
                    continue;
                const Vec3 along = normalized(flat(to - from));
                const Vec3 outward{-along.z, 0, along.x};
                visit({from - outward * inset, to - outward * inset, outward});
            }
        }
    });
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
