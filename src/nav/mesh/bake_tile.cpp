#include "nav/mesh/bake_tile.hpp"

#include "core/random.hpp"

#include <Recast.h>

namespace wits::nav {
namespace {

/// As on a grid, agents walk over a box that reaches no higher than this above the ground, in metres.
constexpr float maxStepOverHeight = 0.2F;

/// Runs the stages of Recast's pipeline for one height band of one tile.
class TileBaker {
public:
    /// `band` is one of `Tiling::bandsOf`.
    TileBaker(const Tiling& tiling, const level::Aabb& band)
        : tiling_(tiling), mesh_(tiling.mesh), extent_(band),
          headroom_(std::max(3, ceilToInt(mesh_.agentHeight / Tiling::cellHeight - 1e-3F))),
          climb_(floorToInt(mesh_.maxClimb / Tiling::cellHeight + 1e-3F)) {
        // All tiles round their heights to the same steps, so that their edges meet.
        extent_.low.y = (static_cast<float>(floorToInt(band.low.y / Tiling::cellHeight)) - 1.5F) * Tiling::cellHeight;
        // Recast would clamp geometry above its height limit down to that limit.
        extent_.high.y = std::min(band.high.y, band.low.y + level::Mesh::maxBakeHeight) + 1;
    }

    /// Voxelises the triangles and finds the cells that have a floor and headroom. Returns false if there are none.
    bool findFloors(std::span<const Triangle> triangles) {
        const int cells = tiling_.side + 2 * tiling_.border;
        rcHeightfield solid;
        if (!rcCreateHeightfield(&context_, solid, cells, cells, &extent_.low.x, &extent_.high.x, tiling_.cell,
                                 Tiling::cellHeight))
            return false;
        for (const auto& [a, b, c] : triangles) {
            const Vec3 normal = cross(b - a, c - a);
            const unsigned char area = mesh_.isWalkable(normal.y, length(normal)) ? RC_WALKABLE_AREA : RC_NULL_AREA;
            if (!rcRasterizeTriangle(&context_, &a.x, &b.x, &c.x, area, solid, climb_)) return false;
        }
        rcFilterLowHangingWalkableObstacles(&context_, climb_, solid);
        rcFilterLedgeSpans(&context_, headroom_, climb_, solid);
        rcFilterWalkableLowHeightSpans(&context_, headroom_, solid);
        return rcBuildCompactHeightfield(&context_, headroom_, climb_, solid, floors_) && floors_.spanCount > 0;
    }

    /// Removes the floor under boxes, and then erodes the rest by the agent's radius.
    bool carveAndErode(std::span<const level::Obb> boxes) {
        const Vec3 half{tiling_.cell / 2, 0, tiling_.cell / 2};
        for (const level::Obb& box : boxes) {
            forEachFloorIn(box.bounds(), [&](Vec3 centre, std::size_t span) {
                if (box.overlaps(
                        level::Aabb{raised(centre, maxStepOverHeight), raised(centre, mesh_.agentHeight)}.grown(half)))
                    floors_.areas[span] = RC_NULL_AREA;
            });
        }
        return rcErodeWalkableArea(&context_, tiling_.erosion, floors_);
    }

    /// Gives each combination of areas its own Recast area id, so that Recast keeps them in separate polygons.
    void markAreas(std::span<const level::Area> areas) {
        if (areas.empty() && mesh_.taggedGround.empty()) return;
        std::vector<std::uint64_t> covers(static_cast<std::size_t>(floors_.spanCount));
        if (!mesh_.taggedGround.empty()) {
            forEachFloorIn(extent_, [&](Vec3 centre, std::size_t span) { covers[span] = groundTagsAt(centre); });
        }
        for (const level::Area& area : areas) {
            const std::uint64_t areaHash = NavObstacles{{}, {area}}.hash();
            forEachFloorIn(area.box.bounds().grown(tiling_.margin()), [&](Vec3 centre, std::size_t span) {
                if (area.covers(centre, tiling_.radius)) covers[span] += areaHash;
            });
        }
        std::map<std::uint64_t, unsigned char> marks;
        for (std::size_t span = 0; span < covers.size(); ++span) {
            if (covers[span] == 0 || floors_.areas[span] == RC_NULL_AREA) continue;
            const auto next = static_cast<unsigned char>(1 + marks.size() % (RC_WALKABLE_AREA - 1));
            floors_.areas[span] = marks.try_emplace(covers[span], next).first->second;
        }
    }

    level::BakedTile buildPolygons() {
        constexpr int minIslandCells = 16;
        constexpr int mergeRegionCells = 400;
        constexpr float outlineError = 1.1F;
        rcContourSet outlines;
        rcPolyMesh coarse;
        const std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> fine(rcAllocPolyMeshDetail(),
                                                                                  rcFreePolyMeshDetail);
        const bool built =
            fine && rcBuildDistanceField(&context_, floors_) &&
            rcBuildRegions(&context_, floors_, tiling_.border, minIslandCells, mergeRegionCells) &&
            rcBuildContours(&context_, floors_, outlineError, 0, outlines) && outlines.nconts > 0 &&
            rcBuildPolyMesh(&context_, outlines, level::BakedTile::maxCorners, coarse) && coarse.npolys > 0 &&
            rcBuildPolyMeshDetail(&context_, coarse, floors_, 6 * tiling_.cell, 3 * Tiling::cellHeight, *fine);
        return built ? copyOf(coarse, *fine) : level::BakedTile{};
    }

private:
    /// Returns a hash of the tags of the triangles under an agent at `point`, or 0 if there are none.
    [[nodiscard]] std::uint64_t groundTagsAt(Vec3 point) const {
        std::uint64_t touched = 0;
        std::uint64_t underCentre = 0;
        mesh_.taggedGround.forEachNear(point, tiling_.radius, [&](std::size_t tag, float distance) {
            touched |= std::uint64_t{1} << tag;
            if (distance == 0) underCentre |= std::uint64_t{1} << tag;
        });
        return touched != 0 ? hashCombine(touched, underCentre) : 0;
    }

    template <class Visit>
    void forEachFloorIn(const level::Aabb& extent, Visit visit) const {
        const level::GridLayout layout{flat(extent_.low), tiling_.cell, floors_.width, floors_.height};
        const level::CellRect cells = layout.cellsOver(extent.low, extent.high);
        for (int z = cells.low.z; z <= cells.high.z; ++z) {
            for (int x = cells.low.x; x <= cells.high.x; ++x) {
                const rcCompactCell& column = floors_.cells[x + z * floors_.width];
                for (std::size_t span = column.index; span < std::size_t{column.index} + column.count; ++span) {
                    const float height = extent_.low.y + static_cast<float>(floors_.spans[span].y) * Tiling::cellHeight;
                    visit(raised(layout.centreOf({x, z}), height), span);
                }
            }
        }
    }

    static level::BakedTile copyOf(const rcPolyMesh& coarse, const rcPolyMeshDetail& fine) {
        const auto copy = [](const auto* items, std::size_t count, std::size_t each) {
            return std::vector(items, items + count * each);
        };
        level::BakedTile tile{.bottom = coarse.bmin[1],
                              .top = coarse.bmax[1],
                              .vertices = copy(coarse.verts, coarse.nverts, 3),
                              .polygons = copy(coarse.polys, coarse.npolys, 2 * level::BakedTile::maxCorners),
                              .details = copy(fine.meshes, fine.nmeshes, 4),
                              .detailTriangles = copy(fine.tris, fine.ntris, 4)};
        for (std::ptrdiff_t vertex = 0; vertex < fine.nverts; ++vertex) {
            const float* parts = fine.verts + 3 * vertex;
            tile.detailVertices.push_back({parts[0], parts[1], parts[2]});
        }
        return tile;
    }

    const Tiling& tiling_;
    const level::Mesh& mesh_;
    level::Aabb extent_;
    // Both are in cells.
    int headroom_;
    int climb_;
    rcContext context_{false};
    rcCompactHeightfield floors_;
};

} // namespace

level::BakedTile bakeTile(const Tiling& tiling, int index, const NavObstacles& obstacles) {
    const std::vector<Triangle> triangles = tiling.trianglesOf(index);
    level::BakedTile tile;
    for (const level::Aabb& band : tiling.bandsOf(index, triangles)) {
        TileBaker baker(tiling, band);
        if (!baker.findFloors(triangles) || !baker.carveAndErode(obstacles.boxes)) continue;
        baker.markAreas(obstacles.areas);
        tile.appendBand(baker.buildPolygons());
    }
    return tile;
}

} // namespace wits::nav
