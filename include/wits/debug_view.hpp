// What characters sense and intend, as shapes that any engine can draw.
#pragma once

#include "wits/world.hpp"

namespace wits {

/// A world does no work for it: all of it is worked out by `draw`, which changes no result.
class DebugView {
public:
    enum class Style : std::uint8_t { full = 0, minimal = 1, cones = 2 };
    /// What a shape is about. More may be added.
    enum class Topic : std::uint8_t { state = 0, sight = 1, hearing = 2, spot = 3, plan = 4, noise = 5 };

    /// sRGB, with alpha not multiplied in.
    struct Color {
        std::uint8_t r = 0;
        std::uint8_t g = 0;
        std::uint8_t b = 0;
        std::uint8_t a = 255;
    };

    /// A run of `points`. As a line, it is a strip; as a fill, a fan of triangles about its first point.
    struct Shape {
        /// Whose it is; nobody's, for a noise.
        Entity entity;
        Topic topic = Topic::state;
        Color color;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        /// Of a line: it shows what is meant or remembered, and not what is.
        bool dashed = false;
    };

    /// To be drawn at a fixed size on the screen, centred just above `position`.
    struct Label {
        Entity entity;
        Topic topic = Topic::state;
        Vec3 position;
        std::string text;
        Color color;
        Color backing;
    };

    struct Options {
        Vec3 centre;
        /// Along the ground, in metres.
        float radius = 70;
        Style style = Style::full;
        /// Only this many characters, the nearest, are drawn.
        std::size_t most = SIZE_MAX;
        /// One more to draw, wherever it is.
        Entity also;
    };

    /// Replaces what it holds, reusing the memory.
    void draw(const World& world, const Options& options);

    [[nodiscard]] std::span<const Vec3> pointsOf(const Shape& shape) const {
        return std::span(points).subspan(shape.first, shape.count);
    }

    std::vector<Vec3> points;
    std::vector<Shape> fills;
    std::vector<Shape> lines;
    std::vector<Label> labels;
    /// The characters in reach that `most` left out.
    std::size_t leftOut = 0;
};

} // namespace wits
