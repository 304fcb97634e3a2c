#pragma once

#include "level/box.hpp"

#include <span>
#include <string>

namespace wits::inspect {

/// A position on the page, in pixels.
struct Pixel {
    float x = 0;
    float y = 0;
};

/// Returns `text` in a form that is safe in an element or a quoted attribute of XML and HTML.
std::string escapeMarkup(std::string_view text);

/// Builds an SVG document. A `style` is a trusted string of attributes. Only the content given to `text` is escaped.
class Svg {
public:
    void raw(std::string_view markup) { out_.append(markup).append("\n"); }
    void rect(Pixel corner, Pixel size, std::string_view style);
    void circle(Pixel centre, float radius, std::string_view style);
    void line(std::span<const Pixel> points, std::string_view style);
    void line(Pixel from, Pixel to, std::string_view style) { line(std::array{from, to}, style); }
    void polygon(std::span<const Pixel> points, std::string_view style);
    void text(Pixel at, std::string_view content, std::string_view style = {});

    /// Returns the elements so far, for embedding in another document.
    [[nodiscard]] const std::string& elements() const { return out_; }
    [[nodiscard]] std::string finish(Pixel size) const;

private:
    void shape(std::string_view element, std::span<const Pixel> points, std::string_view style);

    std::string out_;
};

/// Projects world positions onto the page: X to the right and Z down, as the `rows` of a grid are written.
struct MapProjection {
    level::Aabb bounds;
    Pixel corner;
    float scale = 1; ///< Pixels per metre.

    /// Projects a world position to its pixel.
    Pixel operator()(Vec3 point) const {
        return {corner.x + (point.x - bounds.low.x) * scale, corner.y + (point.z - bounds.low.z) * scale};
    }
    [[nodiscard]] Pixel size() const { return {bounds.size().x * scale, bounds.size().z * scale}; }
};

} // namespace wits::inspect
