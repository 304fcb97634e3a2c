#include "nav/spline.hpp"

#include "core/geometry.hpp"

#include <array>

namespace wits::nav {
namespace {

/// One stretch between two placed points, as many short straight pieces.
using Stretch = std::array<Vec3, 33>;

Stretch stretchFrom(const Spline& spline, std::ptrdiff_t index) {
    const std::ptrdiff_t count = std::ssize(spline.points);
    const auto at = [&](std::ptrdiff_t place) {
        return spline.points[static_cast<std::size_t>(spline.closed ? (place + count) % count
                                                                    : std::clamp<std::ptrdiff_t>(place, 0, count - 1))];
    };
    const Vec3 from = at(index);
    const Vec3 chord = at(index + 1) - from;
    const bool curved = spline.mode == Spline::Mode::catmullRom;
    const Vec3 leaving = curved ? (at(index + 1) - at(index - 1)) / 2 : chord;
    const Vec3 arriving = curved ? (at(index + 2) - from) / 2 : chord;
    Stretch stretch;
    for (std::size_t piece = 0; piece < stretch.size(); ++piece) {
        const float t = static_cast<float>(piece) / (stretch.size() - 1);
        stretch[piece] =
            from + chord * (t * t * (3 - 2 * t)) + leaving * (t * squared(1 - t)) + arriving * (t * t * (t - 1));
    }
    return stretch;
}

void sampleStretch(const Stretch& stretch, float spacing, std::vector<SplinePoint>& samples) {
    constexpr float mostSamples = 1'000;
    std::array<float, std::tuple_size_v<Stretch>> along{};
    for (std::size_t piece = 1; piece < stretch.size(); ++piece)
        along[piece] = along[piece - 1] + length(stretch[piece] - stretch[piece - 1]);
    const int count = floorToInt(std::min(along.back() / spacing + 0.5F, mostSamples));
    for (int sample = 1; sample < count; ++sample) {
        const float distance = along.back() * static_cast<float>(sample) / static_cast<float>(count);
        const auto piece = static_cast<std::size_t>(std::ranges::lower_bound(along, distance) - along.begin());
        samples.push_back({lerp(stretch[piece - 1], stretch[piece],
                                (distance - along[piece - 1]) / (along[piece] - along[piece - 1]))});
    }
}

} // namespace

std::vector<SplinePoint> sampleSpline(const Spline& spline, float spacing) {
    std::vector<SplinePoint> samples;
    for (std::ptrdiff_t index = 0; index < std::ssize(spline.points); ++index) {
        samples.push_back({spline.points[static_cast<std::size_t>(index)], true});
        if (spline.closed || index + 1 < std::ssize(spline.points))
            sampleStretch(stretchFrom(spline, index), spacing, samples);
    }
    return samples;
}

} // namespace wits::nav
