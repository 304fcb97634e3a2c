#include "playtest/audit/ground_survey.hpp"

#include <numeric>

namespace wits::playtest {
namespace {

/// Small levels are sampled every half metre, and others every metre until there would be too many samples.
level::GridLayout surveyLayout(const level::GroundSet& grounds) {
    constexpr float maxCells = 300'000;
    const level::Aabb bounds = grounds.bounds();
    const level::LevelGeometry& geometry = (grounds.all().empty() ? grounds.scene() : *grounds.all().front()).geometry;
    const float area = bounds.size().x * bounds.size().z;
    float spacing = std::max(area <= 6'000 ? 0.5F : 1, std::sqrt(area / maxCells));
    // Samples line up with the tiles, so that each corridor has some.
    if (const float tile = geometry.tiles().cellSize; geometry.isTiled())
        spacing = spacing < tile ? tile / std::floor(tile / spacing) : tile * std::round(spacing / tile);
    return {flat(bounds.low), spacing, std::max(1, ceilToInt(bounds.size().x / spacing - 0.01F)),
            std::max(1, ceilToInt(bounds.size().z / spacing - 0.01F))};
}

/// Returns the point of a triangle that is straight above or below `point`, if there is one.
std::optional<Vec3> pointOn(const Triangle& triangle, Vec3 point) {
    const auto areaWith = [&](Vec3 from, Vec3 to) { return cross(flat(from - point), flat(to - point)).y; };
    const std::array weights{areaWith(triangle[1], triangle[2]), areaWith(triangle[2], triangle[0]),
                             areaWith(triangle[0], triangle[1])};
    const float total = weights[0] + weights[1] + weights[2];
    if (total == 0 || std::ranges::any_of(weights, [&](float weight) { return weight / total < 0; }))
        return std::nullopt;
    return (triangle[0] * weights[0] + triangle[1] * weights[1] + triangle[2] * weights[2]) / total;
}

template <class Visit>
void forEachCell(const level::CellRect& cells, Visit visit) {
    for (int z = cells.low.z; z <= cells.high.z; ++z) {
        for (int x = cells.low.x; x <= cells.high.x; ++x) visit(level::Cell{x, z});
    }
}

/// Returns candidate samples of a navmesh. Cell centres come first. Each triangle's centroid follows, which serves the
/// cells whose centre a ledge or a narrow passage misses.
std::vector<Vec3> sampleSurface(const std::vector<Triangle>& surface, const level::GridLayout& layout) {
    std::vector<Vec3> points;
    for (const Triangle& triangle : surface) {
        level::Aabb bounds;
        for (const Vec3 corner : triangle) bounds.include(corner);
        forEachCell(layout.cellsOver(bounds.low, bounds.high), [&](level::Cell cell) {
            if (const std::optional<Vec3> point = pointOn(triangle, layout.centreOf(cell))) points.push_back(*point);
        });
    }
    for (const Triangle& triangle : surface) points.push_back((triangle[0] + triangle[1] + triangle[2]) / 3);
    return points;
}

std::vector<Vec3> sampleGrid(const world::WorldInspector& inspector, const level::GridLayout& layout, float radius) {
    std::vector<Vec3> points;
    forEachCell({{0, 0}, {layout.width - 1, layout.height - 1}}, [&](level::Cell cell) {
        const Vec3 centre = layout.centreOf(cell);
        const level::LevelGeometry& ground = inspector.level().grounds().under(centre).geometry;
        const auto point =
            ground.hasGrid() ? inspector.snap(raised(centre, ground.heightAt(centre)), radius) : std::nullopt;
        if (point && layout.cellAt(*point) == cell) points.push_back(*point);
    });
    return points;
}

} // namespace

GroundSurvey::GroundSurvey(const World& world, float radius) {
    constexpr float minStoreyHeight = 1;
    const world::WorldInspector inspector(world);
    layout_ = surveyLayout(inspector.level().grounds());
    std::vector<Vec3> candidates = sampleGrid(inspector, layout_, radius);
    for (const Vec3 point : sampleSurface(inspector.walkableSurface(), layout_)) candidates.push_back(point);
    const auto cellAt = [&](Vec3 point) {
        const level::Cell cell = layout_.cellAt(point);
        return level::Cell{std::clamp(cell.x, 0, layout_.width - 1), std::clamp(cell.z, 0, layout_.height - 1)};
    };
    const auto indexOf = [&](Vec3 point) {
        return static_cast<std::size_t>(cellAt(point).z) * layout_.width + cellAt(point).x;
    };
    std::ranges::stable_sort(candidates, {}, indexOf);

    firstInCell_.assign(static_cast<std::size_t>(layout_.width) * layout_.height + 1, 0);
    for (const Vec3 point : candidates) {
        std::uint32_t& inCell = firstInCell_[indexOf(point) + 1];
        const auto isSameStorey = [&](Vec3 other) { return std::abs(other.y - point.y) < minStoreyHeight; };
        if (std::ranges::any_of(std::span(points_).last(inCell), isSameStorey)) continue;
        ++inCell;
        points_.push_back(point);
        cells_.push_back(cellAt(point));
    }
    std::partial_sum(firstInCell_.begin(), firstInCell_.end(), firstInCell_.begin());
}

std::optional<std::size_t> GroundSurvey::nearest(Vec3 point, float distance) const {
    std::optional<std::size_t> best;
    forEachNear(point, distance, [&](std::size_t sample) {
        if (!best || lengthSquared(points_[sample] - point) < lengthSquared(points_[*best] - point)) best = sample;
    });
    return best;
}

} // namespace wits::playtest
