#include "nav/mesh/bake_tile.hpp"

#include "core/random.hpp"
#include "nav/mesh/flight_field.hpp"

#include <Recast.h>

namespace wits::nav {

/// Runs the stages of Recast's pipeline for one height band of one tile.
class TileBake::Band {
public:
    /// `band` is one of `Tiling::bandsOf`.
    Band(const Tiling& tiling, const level::Aabb& band)
        : tiling_(tiling), mesh_(tiling.mesh), extent_(band),
          headroom_(std::max(3, ceilToInt(tiling.height / Tiling::cellHeight - 1e-3F))),
          climb_(floorToInt(mesh_.maxClimb / Tiling::cellHeight + 1e-3F)) {
        // All tiles round their heights to the same steps, so that their edges meet.
        extent_.low.y = (static_cast<float>(floorToInt(band.low.y / Tiling::cellHeight)) - 1.5F) * Tiling::cellHeight;
        // Recast would clamp geometry above its height limit down to that limit.
        extent_.high.y = std::min(band.high.y, band.low.y + level::Mesh::maxBakeHeight) + 1 + tiling.fly;
    }

    /// Runs the next stage. Returns false once the band is done, or has turned out to have no floor.
    bool advance(std::span<const Triangle> triangles, level::BakedTile& tile) {
        switch (stage_++) {
        case 0: return voxelise(triangles);
        case 1: return tiling_.fly > 0 ? findFlightLevels() : findFloors();
        case 2: return findRegions();
        case 3: return buildPolygons();
        default: tile.appendBand(buildDetail()); return false;
        }
    }

private:
    bool voxelise(std::span<const Triangle> triangles) {
        const int cells = tiling_.side + 2 * (tiling_.border + tiling_.maxGap);
        if (!rcCreateHeightfield(&context_, solid_, cells, cells, &extent_.low.x, &extent_.high.x, tiling_.cell,
                                 Tiling::cellHeight))
            return false;
        return std::ranges::all_of(triangles, [&](const Triangle& triangle) {
            const auto& [a, b, c] = triangle;
            const Vec3 normal = cross(b - a, c - a);
            const bool isFloor = tiling_.fly > 0 ? normal.y > 0 : mesh_.isWalkable(normal.y, length(normal));
            return rcRasterizeTriangle(&context_, &a.x, &b.x, &c.x, isFloor ? RC_WALKABLE_AREA : RC_NULL_AREA, solid_,
                                       climb_);
        });
    }

    /// Finds the cells that have a floor and headroom.
    bool findFloors() {
        rcFilterLowHangingWalkableObstacles(&context_, climb_, solid_);
        rcFilterLedgeSpans(&context_, headroom_, climb_, solid_);
        rcFilterWalkableLowHeightSpans(&context_, headroom_, solid_);
        return rcBuildCompactHeightfield(&context_, headroom_, climb_, solid_, floors_) && floors_.spanCount > 0;
    }

    bool findFlightLevels() {
        const int altitude = floorToInt(tiling_.fly / Tiling::cellHeight + 0.5F);
        rcHeightfield levels;
        return buildFlightField(context_, solid_, {altitude, headroom_, climb_, tiling_.maxGap}, levels) &&
               rcBuildCompactHeightfield(&context_, 1, std::max(climb_, altitude), levels, floors_) &&
               floors_.spanCount > 0;
    }

    bool findRegions() {
        constexpr int minIslandCells = 16;
        constexpr int mergeRegionCells = 400;
        if (!rcErodeWalkableArea(&context_, tiling_.erosion, floors_)) return false;
        if (!mesh_.taggedGround.empty() && tiling_.fly == 0) markTaggedGround();
        return rcBuildDistanceField(&context_, floors_) &&
               rcBuildRegions(&context_, floors_, tiling_.border, minIslandCells, mergeRegionCells);
    }

    /// Gives each combination of tags its own Recast area id, so that Recast keeps them in separate polygons.
    void markTaggedGround() {
        std::map<std::uint64_t, unsigned char> marks;
        forEachFloor([&](Vec3 centre, std::size_t span) {
            const std::uint64_t tags = groundTagsAt(centre);
            if (tags == 0 || floors_.areas[span] == RC_NULL_AREA) return;
            const auto next = static_cast<unsigned char>(1 + marks.size() % (RC_WALKABLE_AREA - 1));
            floors_.areas[span] = marks.try_emplace(tags, next).first->second;
        });
    }

    bool buildPolygons() {
        constexpr float outlineError = 1.1F;
        rcContourSet outlines;
        return rcBuildContours(&context_, floors_, outlineError, 0, outlines) && outlines.nconts > 0 &&
               rcBuildPolyMesh(&context_, outlines, level::BakedTile::maxCorners, coarse_) && coarse_.npolys > 0;
    }

    level::BakedTile buildDetail() {
        const std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> fine(rcAllocPolyMeshDetail(),
                                                                                  rcFreePolyMeshDetail);
        const bool built =
            fine && rcBuildPolyMeshDetail(&context_, coarse_, floors_, 6 * tiling_.cell, 3 * Tiling::cellHeight, *fine);
        return built ? copyOf(coarse_, *fine) : level::BakedTile{};
    }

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
    void forEachFloor(Visit visit) const {
        const level::GridLayout layout{flat(extent_.low), tiling_.cell, floors_.width, floors_.height};
        for (int z = 0; z < floors_.height; ++z) {
            for (int x = 0; x < floors_.width; ++x) {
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
    int stage_ = 0;
    rcContext context_{false};
    rcHeightfield solid_;
    rcCompactHeightfield floors_;
    rcPolyMesh coarse_;
};

TileBake::TileBake(const Tiling& tiling, int index)
    : tiling_(&tiling), triangles_(tiling.trianglesOf(index)), waiting_(tiling.bandsOf(index, triangles_)) {
    std::ranges::reverse(waiting_);
    tile_.key = tiling.keyOf(index);
}

TileBake::TileBake(TileBake&& other) noexcept = default;
TileBake& TileBake::operator=(TileBake&& other) noexcept = default;
TileBake::~TileBake() = default;

void TileBake::advance() {
    if (!band_ && !waiting_.empty()) {
        band_ = std::make_unique<Band>(*tiling_, waiting_.back());
        waiting_.pop_back();
    }
    const std::uint64_t key = tile_.key;
    if (band_ && !band_->advance(triangles_, tile_)) band_.reset();
    tile_.key = key;
}

level::BakedTile TileBake::finish() {
    while (band_ || !waiting_.empty()) advance();
    return std::move(tile_);
}

} // namespace wits::nav
