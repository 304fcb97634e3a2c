#pragma once

#include "core/archive.hpp"
#include "wits/fields.hpp"

namespace wits::inline core {

/// A closed range of numbers.
struct Interval {
    float low = 0;
    float high = 0;
};

/// A response curve: straight lines between points, and level before the first and after the last. A curve with no
/// points returns its input.
struct Curve {
    struct Point {
        float input = 0;
        float output = 0;
    };

    /// In ascending order of input.
    std::vector<Point> points;

    [[nodiscard]] float at(float input) const;
    /// Returns the least and the greatest output for a range of inputs.
    [[nodiscard]] Interval over(Interval inputs) const;
};

/// A curve is written as a list of `[input, output]` pairs.
void describe(Fields& fields, Curve& curve);
void serialize(Columns<Curve>& columns);

} // namespace wits::inline core
