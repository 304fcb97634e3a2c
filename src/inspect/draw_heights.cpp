#include "inspect/draw_heights.hpp"

#include <fmt/format.h>

namespace wits::inspect {
namespace {

/// Heights in bands, each of which is drawn as one path. The shades are pale, so that trails stand out on them.
class HeightBands {
public:
    static constexpr int count = 24;

    HeightBands(float bottom, float top) : bottom_(bottom), top_(top) {}

    [[nodiscard]] int bandOf(float height) const {
        return std::clamp(static_cast<int>((height - bottom_) / std::max(top_ - bottom_, leastSpan) * count), 0,
                          count - 1);
    }
    std::string& pathOf(int band) { return paths_[static_cast<std::size_t>(band)]; }

    /// Each shape has an outline of its own colour, which closes the cracks between neighbours.
    void draw(Svg& svg, std::string_view style) const {
        for (int band = 0; band < count; ++band) {
            const std::string& path = paths_[static_cast<std::size_t>(band)];
            if (path.empty()) continue;
            svg.raw(fmt::format(R"(<path fill="{0}" stroke="{0}" stroke-linejoin="round" {1} d="{2}"/>)", shadeOf(band),
                                style, path));
        }
    }

    void drawKey(Svg& svg, const MapView& view) const {
        constexpr float width = 4;
        const Pixel left{view.corner.x + view.size().x - count * width - 50, view.corner.y + view.size().y + 10};
        if (top_ - bottom_ < leastSpan) return;
        for (int band = 0; band < count; ++band)
            svg.rect({left.x + static_cast<float>(band) * width, left.y}, {width + 0.5F, 10},
                     fmt::format(R"(fill="{}")", shadeOf(band)));
        svg.text({left.x - 5, left.y + 10}, fmt::format("y {:.1f}", bottom_),
                 R"(font-size="11" fill="#666" text-anchor="end")");
        svg.text({left.x + count * width + 5, left.y + 10}, fmt::format("{:.1f} m", top_),
                 R"(font-size="11" fill="#666")");
    }

private:
    /// Ground that varies by less than this many metres is drawn as level.
    static constexpr float leastSpan = 0.5F;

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

/// Always the same way round, so that two that overlap in one path do not cancel.
void addTriangle(std::string& path, const MapView& view, Triangle triangle) {
    if (cross(triangle[1] - triangle[0], triangle[2] - triangle[0]).y < 0) std::swap(triangle[1], triangle[2]);
    const Pixel a = view(triangle[0]);
    const Pixel b = view(triangle[1]);
    const Pixel c = view(triangle[2]);
    path += fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f} {:.1f} {:.1f}z", a.x, a.y, b.x, b.y, c.x, c.y);
}

/// Cuts a triangle that spans several bands, so that a ramp is shaded along its length.
void addShaded(HeightBands& bands, const MapView& view, const Triangle& triangle) {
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

void drawOutline(Svg& svg, const MapView& view, const level::Mesh& mesh) {
    constexpr std::size_t mostDrawn = 30'000; // More would make a picture too heavy to open.
    constexpr std::string_view style = R"(fill="#4a4f5a" stroke="#4a4f5a" stroke-linejoin="round")";
    if (mesh.triangles.all().size() > mostDrawn) {
        const level::Aabb& extent = mesh.triangles.bounds();
        svg.rect(view(extent.low), {extent.size().x * view.scale, extent.size().z * view.scale}, style);
        return;
    }
    std::string path;
    for (const Triangle& triangle : mesh.triangles.all()) addTriangle(path, view, triangle);
    svg.raw(fmt::format(R"(<path {} d="{}"/>)", style, path));
}

/// Takes nothing if no anchor is on the surface.
std::vector<Triangle> takeUnreachable(std::vector<Triangle>& surface, const world::WorldInspector& inspector,
                                      std::span<const Vec3> anchors) {
    constexpr std::size_t mostStarts = 32;
    std::vector<Vec3> starts;
    const auto isReached = [&](Vec3 point) {
        return std::ranges::any_of(starts, [&](Vec3 start) { return inspector.isReachable(start, point, 0); });
    };
    for (const Vec3 anchor : anchors) {
        if (starts.size() < mostStarts && inspector.snap(anchor, 0) && !isReached(anchor)) starts.push_back(anchor);
    }
    if (starts.empty() || starts.size() == mostStarts) return {};
    const auto rest =
        std::ranges::stable_partition(surface, [&](const Triangle& t) { return isReached((t[0] + t[1] + t[2]) / 3); });
    std::vector<Triangle> taken(rest.begin(), rest.end());
    surface.erase(rest.begin(), rest.end());
    return taken;
}

} // namespace

void drawHills(Svg& svg, const MapView& view, const level::LevelGeometry& ground) {
    const level::GridLayout& layout = ground.layout();
    const level::Heightfield& hills = *ground.heightfield();
    HeightBands bands(hills.bottom(), hills.top());
    const int step = ceilToInt(1.5F / (layout.cellSize * view.scale)); // Cells smaller than a pixel are sampled.
    const auto bandAt = [&](int x, int z) { return ground.open().get(x, z) ? bands.bandOf(hills.of(x, z)) : -1; };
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
    bands.drawKey(svg, view);
}

void drawMesh(Svg& svg, const MapView& view, const level::Mesh& mesh, const world::WorldInspector& inspector,
              std::span<const Vec3> anchors) {
    drawOutline(svg, view, mesh);
    std::vector<Triangle> surface = inspector.walkableSurface();
    std::string apart;
    for (const Triangle& triangle : takeUnreachable(surface, inspector, anchors)) addTriangle(apart, view, triangle);
    svg.raw(fmt::format(R"(<path fill="#8d929c" stroke="#8d929c" stroke-linejoin="round" d="{}"/>)", apart));
    level::Aabb extent;
    for (const Triangle& triangle : surface) {
        for (const Vec3 corner : triangle) extent.include(corner);
    }
    HeightBands bands(extent.low.y, extent.high.y);
    for (const Triangle& triangle : surface) addShaded(bands, view, triangle);
    bands.draw(svg, R"(stroke-width="0.8")");
    bands.drawKey(svg, view);
    for (const MeshLink& link : mesh.links) {
        svg.line(view(link.from), view(link.to), R"(stroke="#8a4fc0" stroke-width="2" stroke-dasharray="4 3")");
        svg.circle(view(link.to), 3, R"(fill="#8a4fc0")");
        if (link.twoWay) svg.circle(view(link.from), 3, R"(fill="#8a4fc0")");
    }
}

} // namespace wits::inspect
