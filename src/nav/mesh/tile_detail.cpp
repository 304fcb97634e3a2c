#include "nav/mesh/tile_detail.hpp"

#include "nav/mesh/convex_parts.hpp"
#include "nav/mesh/cutter.hpp"

namespace wits::nav {
namespace {

/// Flags that mark all three edges of a detail triangle as part of the polygon's outline. Detour uses the outline only
/// to find the nearest point to one outside, and no inner edge is ever nearer than the true outline.
constexpr std::uint8_t allOnOutline = 0b010101;

std::span<const std::uint32_t> detailOf(const level::BakedTile& tile, std::size_t polygon) {
    return std::span(tile.details).subspan(4 * polygon, 4);
}

template <class Visit>
void forEachDetailTriangle(const level::BakedTile& tile, std::size_t polygon, Visit visit) {
    const std::span<const std::uint32_t> detail = detailOf(tile, polygon);
    for (std::size_t triangle = detail[2]; triangle < detail[2] + detail[3]; ++triangle) {
        const auto corner = [&](std::size_t at) {
            return tile.detailVertices[detail[0] + tile.detailTriangles[4 * triangle + at]];
        };
        visit(Triangle{corner(0), corner(1), corner(2)});
    }
}

/// Appends a fan of triangles over the `count` vertices from `first`.
void addFan(std::vector<std::uint8_t>& triangles, std::size_t first, std::size_t count) {
    for (std::size_t corner = first + 2; corner < first + count; ++corner) {
        for (const std::size_t vertex : {first, corner - 1, corner})
            triangles.push_back(static_cast<std::uint8_t>(vertex));
        triangles.push_back(allOnOutline);
    }
}

void addDetail(std::span<const Vec3> vertices, std::span<const std::uint8_t> triangles, level::BakedTile& tile) {
    for (const std::size_t number :
         {tile.detailVertices.size(), vertices.size(), tile.detailTriangles.size() / 4, triangles.size() / 4})
        tile.details.push_back(static_cast<std::uint32_t>(number));
    tile.detailVertices.insert(tile.detailVertices.end(), vertices.begin(), vertices.end());
    tile.detailTriangles.insert(tile.detailTriangles.end(), triangles.begin(), triangles.end());
}

} // namespace

Vec3 onDetail(const level::BakedTile& tile, std::size_t polygon, Vec3 point) {
    // Rounding may put the point just outside every triangle, so take the one that it is deepest in.
    double deepest = -HUGE_VAL;
    double height = point.y;
    forEachDetailTriangle(tile, polygon, [&](const Triangle& triangle) {
        const auto& [a, b, c] = triangle;
        const double area = windingOf(a, b, c);
        if (std::abs(area) < 1e-8) return;
        const std::array weights{windingOf(point, b, c) / area, windingOf(a, point, c) / area,
                                 windingOf(a, b, point) / area};
        if (std::ranges::min(weights) <= deepest) return;
        deepest = std::ranges::min(weights);
        // Recast lifts its detail mesh one cell above the polygons.
        height = std::clamp<double>(weights[0] * a.y + weights[1] * b.y + weights[2] * c.y, std::min({a.y, b.y, c.y}),
                                    std::max({a.y, b.y, c.y})) -
                 Tiling::cellHeight;
    });
    return {point.x, static_cast<float>(height), point.z};
}

void addSameDetail(const level::BakedTile& from, std::size_t polygon, level::BakedTile& to) {
    const std::span<const std::uint32_t> detail = detailOf(from, polygon);
    addDetail(std::span(from.detailVertices).subspan(detail[0], detail[1]),
              std::span(from.detailTriangles).subspan(std::size_t{4} * detail[2], std::size_t{4} * detail[3]), to);
}

void addClippedDetail(const level::BakedTile& from, std::size_t polygon, std::span<const Vec3> part,
                      level::BakedTile& to) {
    std::vector<HalfSpace> outline;
    for (std::size_t at = 0; at < part.size(); ++at) {
        const Vec3 along = normalized(flat(part[(at + 1) % part.size()] - part[at]));
        const Vec3 outward{-along.z, 0, along.x};
        outline.push_back({outward, dot(outward, part[at])});
    }
    // Detour wants the polygon's own corners first.
    std::vector<Vec3> vertices(part.begin(), part.end());
    std::vector<std::uint8_t> triangles;
    level::Aabb heights;
    forEachDetailTriangle(from, polygon, [&](const Triangle& triangle) {
        const std::vector<ClipCorner> piece = clipped({{triangle[0]}, {triangle[1]}, {triangle[2]}}, outline, 1e-4F);
        addFan(triangles, vertices.size(), piece.size());
        for (const ClipCorner& corner : piece)
            heights.include(vertices.emplace_back(raised(corner.point, -Tiling::cellHeight)));
    });
    if (triangles.empty() || heights.size().y < 2 * Tiling::cellHeight || vertices.size() > UINT8_MAX) {
        vertices.resize(part.size());
        triangles.clear();
        addFan(triangles, 0, part.size());
    }
    addDetail(vertices, triangles, to);
}

} // namespace wits::nav
