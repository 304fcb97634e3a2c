#include "nav/spline.hpp"

#include "core/geometry.hpp"

#include <array>

namespace wits::nav {
namespace {

/// The cubic Hermite curve between two control points, as a polyline.
using Segment = std::array<Vec3, 33>;

Segment tessellate(const Spline& spline, std::ptrdiff_t index) {
    const std::ptrdiff_t count = std::ssize(spline.points);
    const auto at = [&](std::ptrdiff_t place) {
        return spline.points[static_cast<std::size_t>(spline.closed ? (place + count) % count
                                                                    : std::clamp<std::ptrdiff_t>(place, 0, count - 1))];
    };
    const Vec3 from = at(index);
    const Vec3 chord = at(index + 1) - from;
    const bool curved = spline.mode == Spline::Mode::catmullRom;
    const Vec3 startTangent = curved ? (at(index + 1) - at(index - 1)) / 2 : chord;
    const Vec3 endTangent = curved ? (at(index + 2) - from) / 2 : chord;
    Segment segment;
    for (std::size_t piece = 0; piece < segment.size(); ++piece) {
        const float t = static_cast<float>(piece) / (segment.size() - 1);
        segment[piece] =
            from + chord * (t * t * (3 - 2 * t)) + startTangent * (t * squared(1 - t)) + endTangent * (t * t * (t - 1));
    }
    return segment;
}

void sampleSegment(const Segment& segment, float spacing, std::vector<SplinePoint>& samples) {
    constexpr float maxSamples = 1'000;
    std::array<float, std::tuple_size_v<Segment>> along{};
    for (std::size_t piece = 1; piece < segment.size(); ++piece)
        along[piece] = along[piece - 1] + length(segment[piece] - segment[piece - 1]);
    const int count = floorToInt(std::min(along.back() / spacing + 0.5F, maxSamples));
    for (int sample = 1; sample < count; ++sample) {
        const float distance = along.back() * static_cast<float>(sample) / static_cast<float>(count);
        const auto piece = static_cast<std::size_t>(std::ranges::lower_bound(along, distance) - along.begin());
        samples.push_back({lerp(segment[piece - 1], segment[piece],
                                (distance - along[piece - 1]) / (along[piece] - along[piece - 1]))});
    }
}

} // namespace

std::vector<SplinePoint> sampleSpline(const Spline& spline, float spacing) {
    std::vector<SplinePoint> samples;
    for (std::ptrdiff_t index = 0; index < std::ssize(spline.points); ++index) {
        samples.push_back({spline.points[static_cast<std::size_t>(index)], true});
        if (spline.closed || index + 1 < std::ssize(spline.points))
            sampleSegment(tessellate(spline, index), spacing, samples);
    }
    return samples;
}

} // namespace wits::nav
