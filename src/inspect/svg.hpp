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

/// Writes SVG. Every `style` is a string of attributes from our own code; only `text` takes a user's words.
class Svg {
public:
    void raw(std::string_view markup) { out_.append(markup).append("\n"); }
    void rect(Pixel corner, Pixel size, std::string_view style);
    void circle(Pixel centre, float radius, std::string_view style);
    void line(std::span<const Pixel> points, std::string_view style);
    void line(Pixel from, Pixel to, std::string_view style) { line(std::array{from, to}, style); }
    void polygon(std::span<const Pixel> points, std::string_view style);
    void text(Pixel at, std::string_view words, std::string_view style = {});

    [[nodiscard]] std::string finish(Pixel size) const;

private:
    void shape(std::string_view element, std::span<const Pixel> points, std::string_view style);

    std::string out_;
};

/// How the ground is laid on the page: X to the right and Z down, as `rows` are written.
struct MapView {
    level::Aabb shown;
    Pixel corner;
    float scale = 1; ///< Pixels a metre.

    Pixel operator()(Vec3 point) const {
        return {corner.x + (point.x - shown.low.x) * scale, corner.y + (point.z - shown.low.z) * scale};
    }
    [[nodiscard]] Pixel size() const { return {shown.size().x * scale, shown.size().z * scale}; }
};

} // namespace wits::inspect
