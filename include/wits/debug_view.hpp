// Debug drawing of NPC perception and movement, as engine-independent shapes.
#pragma once

#include "wits/world.hpp"

namespace wits {

/// A list of world-space debug shapes. `draw` computes all of them on demand, so the view costs nothing while unused
/// and never affects the simulation.
class DebugView {
public:
    /// How much to draw.
    enum class Style : std::uint8_t {
        full = 0,    ///< Every topic.
        minimal = 1, ///< Only each NPC's state.
        cones = 2,   ///< Only view cones.
    };
    /// What a shape shows, for filtering. Later releases may add values.
    enum class Topic : std::uint8_t {
        state = 0,   ///< An NPC's current state.
        sight = 1,   ///< View cones.
        hearing = 2, ///< Hearing range, and lines to the noises that were heard.
        spot = 3,    ///< Perception records.
        plan = 4,    ///< Paths, patrol routes, squad slots, searches, queries, smart objects and territories.
        noise = 5,   ///< Recent noises.
    };

    /// An sRGB colour with straight (not premultiplied) alpha.
    struct Color {
        std::uint8_t r = 0;
        std::uint8_t g = 0;
        std::uint8_t b = 0;
        std::uint8_t a = 255;
    };

    /// A range of `points`: a line strip in `lines`, or a triangle fan around its first point in `fills`.
    struct Shape {
        /// The entity that the shape belongs to. Null for a noise.
        Entity entity;
        Topic topic = Topic::state;
        Color color;
        /// The index of the shape's first point in `points`.
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        /// Whether to draw a line dashed. Dashed lines show intended or remembered things.
        bool dashed = false;
    };

    /// Text to draw at a fixed screen size, centred just above `position`.
    struct Label {
        Entity entity;
        Topic topic = Topic::state;
        Vec3 position;
        std::string text;
        Color color;
        /// The background colour.
        Color backing;
    };

    /// Selects what `draw` includes.
    struct Options {
        /// The centre of the region to draw, usually the camera's focus.
        Vec3 centre;
        /// The horizontal radius of the region, in metres.
        float radius = 70;
        Style style = Style::full;
        /// The maximum number of characters to draw. The nearest are kept.
        std::size_t most = SIZE_MAX;
        /// An extra entity to draw regardless of its distance, such as the selected one. Its last position query is
        /// drawn too.
        Entity also;
    };

    /// Replaces the shapes with those for the current state of `world`, reusing the allocated memory.
    void draw(const World& world, const Options& options);

    /// Returns the vertices of `shape`. The span is valid until the next `draw`.
    [[nodiscard]] std::span<const Vec3> pointsOf(const Shape& shape) const {
        return std::span(points).subspan(shape.first, shape.count);
    }

    /// The vertices of all fills and lines.
    std::vector<Vec3> points;
    /// Draw `fills` first, then `lines`, then `labels`.
    std::vector<Shape> fills;
    std::vector<Shape> lines;
    std::vector<Label> labels;
    /// The number of characters within the radius that `Options::most` excluded.
    std::size_t leftOut = 0;
};

} // namespace wits
