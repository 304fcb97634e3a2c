#include "level/heightfield.hpp"

#include <optional>

namespace wits::level {
namespace {

/// A line that only lies on the surface is clear. In metres.
constexpr float grazing = 0.01F;

/// Where, from 0 to 1, the parabola through three evenly spaced values first falls below zero.
std::optional<float> firstDip(float start, float middle, float end) {
    if (start < 0) return 0.F;
    const float a = 2 * (start - 2 * middle + end);
    const float b = end - start - a;
    const float discriminant = b * b - 4 * a * start;
    const bool dipsBetween = a > 0 && b < 0 && -b < 2 * a && discriminant > 0;
    if (end >= 0 && !dipsBetween) return std::nullopt;
    const float divisor = std::sqrt(std::max(0.F, discriminant)) - b;
    return divisor > 0 ? std::min(1.F, 2 * start / divisor) : 0;
}

/// The shares of a line at which it crosses the rows of cell centres along one axis.
class Crossings {
public:
    Crossings(float from, float travel, float share)
        : from_(from), travel_(travel),
          line_(static_cast<float>(floorToInt(from + travel * share - 0.5F)) + (travel > 0 ? 1.5F : 0.5F)) {}

    [[nodiscard]] float next() const { return travel_ != 0 ? (line_ - from_) / travel_ : INFINITY; }
    void pass() { line_ += travel_ > 0 ? 1.F : -1.F; }

private:
    float from_;
    float travel_;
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
        return of(x, row) + (of(x + 1, row) - of(x, row)) * (across - static_cast<float>(x));
    };
    const float first = inRow(z);
    return first + (inRow(z + 1) - first) * (along - static_cast<float>(z));
}

float Heightfield::rise(int x, int z) const {
    const auto steepest = [&](int dx, int dz) {
        return std::max(std::abs(of(x + dx, z + dz) - of(x, z)), std::abs(of(x - dx, z - dz) - of(x, z)));
    };
    return length({steepest(1, 0), 0, steepest(0, 1)});
}

/// The shares between which a line is over the grid and no higher than its top.
std::pair<float, float> Heightfield::partOver(Vec3 from, Vec3 to) const {
    const Vec3 low{0, -1e9F, 0};
    const Vec3 high{static_cast<float>(width_), top_, static_cast<float>(depth_)};
    std::pair<float, float> part{0, 1};
    for (float Vec3::* axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const float travel = to.*axis - from.*axis;
        if (travel == 0) {
            if (from.*axis < low.*axis || from.*axis > high.*axis) return {1, 0};
            continue;
        }
        const float a = (low.*axis - from.*axis) / travel;
        const float b = (high.*axis - from.*axis) / travel;
        part = {std::max(part.first, std::min(a, b)), std::min(part.second, std::max(a, b))};
    }
    return part;
}

float Heightfield::reach(Vec3 from, Vec3 to) const {
    auto [share, last] = partOver(from, to);
    if (!(share < last)) return 1;
    const auto clearance = [&](float along) {
        const Vec3 point = lerp(from, to, along);
        return point.y + grazing - at(point);
    };
    Crossings columns(from.x, to.x - from.x, share);
    Crossings rows(from.z, to.z - from.z, share);
    // Between two crossings the line is over one patch, along which the surface is a parabola.
    for (float before = clearance(share); share < last;) {
        Crossings& sooner = columns.next() < rows.next() ? columns : rows;
        const float end = std::clamp(sooner.next(), share, last);
        sooner.pass();
        const float after = clearance(end);
        if (const auto dip = firstDip(before, clearance((share + end) / 2), after)) return share + (end - share) * *dip;
        share = end;
        before = after;
    }
    return 1;
}

} // namespace wits::level
