#include "core/curve.hpp"

#include "core/limits.hpp"

#include <fmt/format.h>

namespace wits::inline core {

float Curve::at(float input) const {
    if (points.empty()) return input;
    const auto next = std::ranges::find_if(points, [&](const Point& point) { return point.input > input; });
    if (next == points.begin()) return next->output;
    const Point& last = next[-1];
    if (next == points.end()) return last.output;
    const float output =
        last.output + (next->output - last.output) * ((input - last.input) / (next->input - last.input));
    return std::clamp(output, std::min(last.output, next->output), std::max(last.output, next->output));
}

Interval Curve::over(Interval inputs) const {
    if (points.empty()) return inputs;
    Interval outputs{at(inputs.low), at(inputs.low)};
    const auto include = [&](float output) {
        outputs = {std::min(outputs.low, output), std::max(outputs.high, output)};
    };
    include(at(inputs.high));
    for (const Point& point : points) {
        if (point.input > inputs.low && point.input < inputs.high) include(point.output);
    }
    return outputs;
}

void describe(Fields& f, Curve::Point& point) {
    std::vector<float> pair{point.input, point.output};
    describe(f, pair);
    f.require(pair.size() == 2 || f.failed(), {}, "must be a pair: [input, output]");
    if (f.input() != nullptr && pair.size() == 2) point = {pair[0], pair[1]};
}

void describe(Fields& f, Curve& curve) {
    describe(f, curve.points);
    const bool ascends =
        std::ranges::adjacent_find(curve.points, std::greater_equal(), &Curve::Point::input) == curve.points.end();
    f.require(ascends || f.failed(), {}, "must list its inputs in ascending order");
    if (curve.points.size() == 1 || curve.points.size() > limits::curvePoints)
        f.require(false, {}, fmt::format("must have from 2 to {} points", limits::curvePoints));
}

void serialize(Columns<Curve::Point>& columns) {
    columns.add("input", &Curve::Point::input);
    columns.add("output", &Curve::Point::output);
}

void serialize(Columns<Curve>& columns) {
    columns.add("points", &Curve::points);
}

} // namespace wits::inline core
