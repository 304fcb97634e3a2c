#include "level/heightfield.hpp"

#include <optional>

namespace wits::level {
namespace {

/// How far a ray may sink into the surface without hitting it, in metres, so that a ray along the surface is clear.
constexpr float grazingTolerance = 0.01F;

/// Returns where, from 0 to 1, the parabola through three evenly spaced values first falls below zero, if it does.
std::optional<float> firstNegative(float start, float middle, float end) {
    if (start < 0) return 0.F;
    const float a = 2 * (start - 2 * middle + end);
    const float b = end - start - a;
    const float discriminant = b * b - 4 * a * start;
    const bool dipsBetween = a > 0 && b < 0 && -b < 2 * a && discriminant > 0;
    if (end >= 0 && !dipsBetween) return std::nullopt;
    const float divisor = std::sqrt(std::max(0.F, discriminant)) - b;
    return divisor > 0 ? std::min(1.F, 2 * start / divisor) : 0;
}

/// One axis of a grid traversal (DDA). It yields the fractions at which a segment crosses the lines of cell centres.
class AxisCrossings {
public:
    AxisCrossings(float from, float delta, float fraction)
        : from_(from), delta_(delta),
          line_(static_cast<float>(floorToInt(from + delta * fraction - 0.5F)) + (delta > 0 ? 1.5F : 0.5F)) {}

    [[nodiscard]] float next() const { return delta_ != 0 ? (line_ - from_) / delta_ : INFINITY; }
    void advance() { line_ += delta_ > 0 ? 1.F : -1.F; }

private:
    float from_;
    float delta_;
    float line_;
};

} // namespace

Heightfield::Heightfield(const std::vector<std::vector<float>>& rows)
    : width_(static_cast<int>(rows.front().size())), depth_(static_cast<int>(rows.size())) {
    heights_.reserve(rows.size() * rows.front().size());
    for (const std::vector<float>& row : rows) heights_.insert(heights_.end(), row.begin(), row.end());
    bottom_ = std::ranges::min(heights_);
    top_ = std::ranges::max(heights_);
}

float Heightfield::at(Vec3 point) const {
    const float across = std::clamp(point.x - 0.5F, 0.F, static_cast<float>(width_));
    const float along = std::clamp(point.z - 0.5F, 0.F, static_cast<float>(depth_));
    const int x = static_cast<int>(across);
    const int z = static_cast<int>(along);
    const auto inRow = [&](int row) {
        return cellHeight(x, row) + (cellHeight(x + 1, row) - cellHeight(x, row)) * (across - static_cast<float>(x));
    };
    const float first = inRow(z);
    return first + (inRow(z + 1) - first) * (along - static_cast<float>(z));
}

float Heightfield::rise(int x, int z) const {
    const auto steepest = [&](int dx, int dz) {
        return std::max(std::abs(cellHeight(x + dx, z + dz) - cellHeight(x, z)),
                        std::abs(cellHeight(x - dx, z - dz) - cellHeight(x, z)));
    };
    return length({steepest(1, 0), 0, steepest(0, 1)});
}

/// Returns the range of fractions in which a segment is over the grid and no higher than its highest point.
std::pair<float, float> Heightfield::clipToBounds(Vec3 from, Vec3 to) const {
    const Vec3 low{0, -1e9F, 0};
    const Vec3 high{static_cast<float>(width_), top_, static_cast<float>(depth_)};
    std::pair<float, float> range{0, 1};
    for (float Vec3::* axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const float delta = to.*axis - from.*axis;
        if (delta == 0) {
            if (from.*axis < low.*axis || from.*axis > high.*axis) return {1, 0};
            continue;
        }
        const float a = (low.*axis - from.*axis) / delta;
        const float b = (high.*axis - from.*axis) / delta;
        range = {std::max(range.first, std::min(a, b)), std::min(range.second, std::max(a, b))};
    }
    return range;
}

float Heightfield::raycast(Vec3 from, Vec3 to) const {
    auto [fraction, last] = clipToBounds(from, to);
    if (!(fraction < last)) return 1;
    const auto clearance = [&](float along) {
        const Vec3 point = lerp(from, to, along);
        return point.y + grazingTolerance - at(point);
    };
    AxisCrossings columns(from.x, to.x - from.x, fraction);
    AxisCrossings rows(from.z, to.z - from.z, fraction);
    // Between two crossings the segment is over one bilinear patch, along which the surface is a parabola.
    for (float before = clearance(fraction); fraction < last;) {
        AxisCrossings& nearer = columns.next() < rows.next() ? columns : rows;
        const float end = std::clamp(nearer.next(), fraction, last);
        nearer.advance();
        const float after = clearance(end);
        if (const auto dip = firstNegative(before, clearance((fraction + end) / 2), after))
            return fraction + (end - fraction) * *dip;
        fraction = end;
        before = after;
    }
    return 1;
}

} // namespace wits::level
