#include "inspect/draw_heights.hpp"

#include <fmt/format.h>

namespace wits::inspect {
namespace {

/// Groups the ground into bands of height, each drawn as one SVG path. The shades are pale so that trails stand out.
class HeightBands {
public:
    static constexpr int count = 24;

    HeightBands(float bottom, float top) : bottom_(bottom), top_(top) {}

    [[nodiscard]] int bandOf(float height) const {
        return std::clamp(static_cast<int>((height - bottom_) / std::max(top_ - bottom_, minSpan) * count), 0,
                          count - 1);
    }
    std::string& pathOf(int band) { return paths_[static_cast<std::size_t>(band)]; }

    /// Draws the bands. Each is outlined in its own colour, which hides the antialiasing seams between neighbours.
    void draw(Svg& svg, std::string_view style) const {
        for (int band = 0; band < count; ++band) {
            const std::string& path = paths_[static_cast<std::size_t>(band)];
            if (path.empty()) continue;
            svg.raw(fmt::format(R"(<path fill="{0}" stroke="{0}" stroke-linejoin="round" {1} d="{2}"/>)", shadeOf(band),
                                style, path));
        }
    }

    void drawLegend(Svg& svg, const MapProjection& view) const {
        constexpr float width = 4;
        const Pixel left{view.corner.x + view.size().x - count * width - 50, view.corner.y + view.size().y + 10};
        if (top_ - bottom_ < minSpan) return;
        for (int band = 0; band < count; ++band)
            svg.rect({left.x + static_cast<float>(band) * width, left.y}, {width + 0.5F, 10},
                     fmt::format(R"(fill="{}")", shadeOf(band)));
        svg.text({left.x - 5, left.y + 10}, fmt::format("y {:.1f}", bottom_),
                 R"(font-size="11" fill="#666" text-anchor="end")");
        svg.text({left.x + count * width + 5, left.y + 10}, fmt::format("{:.1f} m", top_),
                 R"(font-size="11" fill="#666")");
    }

private:
    /// Ground whose height varies by less than this many metres is drawn as flat.
    static constexpr float minSpan = 0.5F;

    static std::string shadeOf(int band) {
        constexpr std::array<Vec3, 4> stops{{{140, 184, 204}, {176, 214, 178}, {240, 226, 166}, {255, 246, 238}}};
        const float along = static_cast<float>(band) / count * 3;
        const auto stop = static_cast<std::size_t>(along);
        const Vec3 colour = lerp(stops[stop], stops[stop + 1], along - static_cast<float>(stop));
        return fmt::format("#{:02x}{:02x}{:02x}", static_cast<int>(colour.x), static_cast<int>(colour.y),
                           static_cast<int>(colour.z));
    }

    float bottom_;
    float top_;
    std::array<std::string, count> paths_;
};

/// Appends a triangle to an SVG path. All get the same winding, so that overlapping ones do not cancel each other.
void addTriangle(std::string& path, const MapProjection& view, Triangle triangle) {
    if (cross(triangle[1] - triangle[0], triangle[2] - triangle[0]).y < 0) std::swap(triangle[1], triangle[2]);
    const Pixel a = view(triangle[0]);
    const Pixel b = view(triangle[1]);
    const Pixel c = view(triangle[2]);
    path += fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f} {:.1f} {:.1f}z", a.x, a.y, b.x, b.y, c.x, c.y);
}

/// Adds a triangle to its band. One that spans several bands is subdivided, so that a ramp is shaded along its length.
void addShaded(HeightBands& bands, const MapProjection& view, const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    const auto [low, high] = std::minmax({a.y, b.y, c.y});
    const float longest = std::max({groundDistance(a, b), groundDistance(b, c), groundDistance(c, a)});
    if (bands.bandOf(high) - bands.bandOf(low) <= 1 || longest * view.scale < 14) {
        addTriangle(bands.pathOf(bands.bandOf((a.y + b.y + c.y) / 3)), view, triangle);
        return;
    }
    const Vec3 ab = lerp(a, b, 0.5F);
    const Vec3 bc = lerp(b, c, 0.5F);
    const Vec3 ca = lerp(c, a, 0.5F);
    for (const Triangle& part : {Triangle{a, ab, ca}, Triangle{ab, b, bc}, Triangle{ca, bc, c}, Triangle{ab, bc, ca}})
        addShaded(bands, view, part);
}

void drawSilhouette(Svg& svg, const MapProjection& view, const level::Ground& ground) {
    const level::Mesh& mesh = *ground.geometry.mesh();
    const Vec3 origin = ground.geometry.origin();
    constexpr std::size_t maxTriangles = 30'000; // More would make the SVG too large to open.
    constexpr std::string_view style = R"(fill="#4a4f5a" stroke="#4a4f5a" stroke-linejoin="round")";
    if (mesh.triangles.all().size() > maxTriangles) {
        const level::Aabb& bounds = ground.bounds;
        svg.rect(view(bounds.low), {bounds.size().x * view.scale, bounds.size().z * view.scale}, style);
        return;
    }
    std::string path;
    for (const auto& [a, b, c] : mesh.triangles.all()) addTriangle(path, view, {a + origin, b + origin, c + origin});
    svg.raw(fmt::format(R"(<path {} d="{}"/>)", style, path));
}

/// Removes and returns the triangles that cannot be reached from any anchor. Removes nothing if no anchor is on the
/// surface, or if the anchors are spread over too many islands.
std::vector<Triangle> takeUnreachable(std::vector<Triangle>& surface, const world::WorldInspector& inspector,
                                      std::span<const Vec3> anchors) {
    constexpr std::size_t maxIslands = 32;
    std::vector<Vec3> starts;
    const auto isReached = [&](Vec3 point) {
        return std::ranges::any_of(starts, [&](Vec3 start) { return inspector.isReachable(start, point, {0}); });
    };
    for (const Vec3 anchor : anchors) {
        if (starts.size() < maxIslands && inspector.snap(anchor, {0}) && !isReached(anchor)) starts.push_back(anchor);
    }
    if (starts.empty() || starts.size() == maxIslands) return {};
    const auto rest =
        std::ranges::stable_partition(surface, [&](const Triangle& t) { return isReached((t[0] + t[1] + t[2]) / 3); });
    std::vector<Triangle> unreachable(rest.begin(), rest.end());
    surface.erase(rest.begin(), rest.end());
    return unreachable;
}

} // namespace

void drawTerrain(Svg& svg, const MapProjection& view, const level::LevelGeometry& ground) {
    const level::GridLayout& layout = ground.layout();
    const level::Heightfield& heightfield = *ground.heightfield();
    HeightBands bands(heightfield.bottom(), heightfield.top());
    const int step = ceilToInt(1.5F / (layout.cellSize * view.scale)); // Skips cells that are smaller than a pixel.
    const auto bandAt = [&](int x, int z) {
        return ground.openCells().get(x, z) ? bands.bandOf(heightfield.cellHeight(x, z)) : -1;
    };
    for (int z = 0; z < layout.height; z += step) {
        for (int first = 0, end = 0; first < layout.width; first = end) {
            const int band = bandAt(first, z);
            while (end < layout.width && bandAt(end, z) == band) end += step;
            if (band >= 0)
                bands.pathOf(band) += fmt::format("M{} {}H{}V{}H{}z", first, z, std::min(end, layout.width),
                                                  std::min(z + step, layout.height), first);
        }
    }
    const Pixel corner = view(layout.corner);
    const float cell = layout.cellSize * view.scale;
    bands.draw(svg, fmt::format(R"x(transform="translate({:.1f} {:.1f}) scale({:.4f})" stroke-width="{:.4f}")x",
                                corner.x, corner.y, cell, 0.8F / cell));
    bands.drawLegend(svg, view);
}

void drawMeshes(Svg& svg, const MapProjection& view, const world::WorldInspector& inspector,
                std::span<const Vec3> anchors) {
    for (const std::shared_ptr<level::Ground>& ground : inspector.level().grounds().all()) {
        if (ground->geometry.mesh() != nullptr) drawSilhouette(svg, view, *ground);
    }
    std::vector<Triangle> surface = inspector.walkableSurface();
    std::string unreachablePath;
    for (const Triangle& triangle : takeUnreachable(surface, inspector, anchors))
        addTriangle(unreachablePath, view, triangle);
    svg.raw(fmt::format(R"(<path fill="#8d929c" stroke="#8d929c" stroke-linejoin="round" d="{}"/>)", unreachablePath));
    level::Aabb bounds;
    for (const Triangle& triangle : surface) {
        for (const Vec3 corner : triangle) bounds.include(corner);
    }
    HeightBands bands(bounds.low.y, bounds.high.y);
    for (const Triangle& triangle : surface) addShaded(bands, view, triangle);
    bands.draw(svg, R"(stroke-width="0.8")");
    bands.drawLegend(svg, view);
}

} // namespace wits::inspect
