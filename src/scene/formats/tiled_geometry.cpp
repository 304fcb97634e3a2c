// Tiled has three spaces. Objects are stored in pixels along the map's axes; rotations, offsets and images apply on the
// screen; and walls are found in cells. On an orthogonal map the first two are the same.
#include "scene/formats/tiled_geometry.hpp"

#include "core/geometry.hpp"

#include <cmath>

namespace wits::scene {
namespace {

/// Returns the transform to the screen from an isometric space, in which both sides of a cell are `tileSize.y` long.
TiledFrame isometricProjection(TiledPoint tileSize) {
    const double across = tileSize.x / tileSize.y / 2;
    return {{}, {across, 0.5}, {-across, 0.5}};
}

/// Returns the unit vector that is `degrees` clockwise from the X axis.
TiledPoint tiledDirection(double degrees) {
    if (degrees == 0) return {1, 0};
    if (!std::isfinite(degrees)) return {NAN, NAN};
    const float angle = radians(static_cast<float>(std::remainder(degrees, 360)));
    return {cosine(angle), sine(angle)};
}

/// Returns an object's position and rotation on the screen.
TiledFrame poseOnScreen(const ResolvedObject& object, const TiledFrame& projection) {
    const TiledPoint x = tiledDirection(object.rotation);
    return {projection.point(object.own->position), x, {-x.y, x.x}};
}

/// Returns the outline of a rectangle whose corners are quarters of an ellipse with those radii.
std::vector<TiledPoint> roundedOutline(TiledPoint size, TiledPoint radii) {
    constexpr int stepsPerCorner = 16;
    std::vector<TiledPoint> points;
    for (int corner = 0; corner < 4; ++corner) {
        const TiledPoint centre{corner == 0 || corner == 3 ? size.x - radii.x : radii.x,
                                corner < 2 ? size.y - radii.y : radii.y};
        for (int step = 0; step <= stepsPerCorner; ++step) {
            const TiledPoint unit = tiledDirection(90 * (corner + static_cast<double>(step) / stepsPerCorner));
            points.push_back(centre + TiledPoint{unit.x * radii.x, unit.y * radii.y});
        }
    }
    return points;
}

std::vector<TiledPoint> localOutline(const ResolvedObject& object) {
    const TiledPoint size = object.size;
    if (object.hasPoints()) return {object.points.begin(), object.points.end()};
    if (object.shape == TiledShape::point || object.shape == TiledShape::text || size == TiledPoint{}) return {};
    if (object.shape == TiledShape::ellipse) return roundedOutline(size, size * 0.5);
    if (object.shape == TiledShape::rectangle) return {{0, 0}, {size.x, 0}, size, {0, size.y}};
    const double radius = std::min(size.x, size.y) / 2;
    return roundedOutline(size, {radius, radius});
}

Outline transformedOutline(std::vector<TiledPoint> points, bool closed, const TiledFrame& frame) {
    for (TiledPoint& point : points) point = frame.point(point);
    return {std::move(points), closed};
}

/// Returns where a tile object's position lies in its image, as fractions of the image's size.
TiledPoint anchorOf(std::string_view alignment, bool isometric) {
    if (alignment.empty() || alignment == "unspecified") return {isometric ? 0.5 : 0, 1};
    return {alignment.ends_with("left") ? 0 : (alignment.ends_with("right") ? 1 : 0.5),
            alignment.starts_with("top") ? 0 : (alignment.starts_with("bottom") ? 1 : 0.5)};
}

} // namespace

TiledGeometry::TiledGeometry(const TiledMap& map, const TiledLibrary& library)
    : library_(library), tileSize_(map.tileSize.x > 0 && map.tileSize.y > 0 ? map.tileSize : TiledPoint{NAN, NAN}),
      isometric_(map.isIsometric()), screen_(isometric_ ? isometricProjection(tileSize_) : TiledFrame{}) {
    const TiledPoint unit{1 / tileSize_.x, 1 / tileSize_.y};
    cells_ =
        isometric_ ? TiledFrame{{}, {unit.x, -unit.x}, {unit.y, unit.y}} : TiledFrame{{}, {unit.x, 0}, {0, unit.y}};
}

bool TiledGeometry::isPlausible(TiledPoint cells) {
    return std::abs(cells.x) <= 2e9 && std::abs(cells.y) <= 2e9;
}

std::string_view TiledGeometry::whyImplausible() const {
    return std::isnan(tileSize_.x) ? R"( cannot be placed: the map needs a "tilewidth" and a "tileheight" above 0)"
                                   : " has a position, size, rotation or offset that is not a number, or is too large";
}

/// Returns the transform from an object's own coordinates to cells.
TiledFrame TiledGeometry::frameOf(const ResolvedObject& object, TiledPoint offset) const {
    return cells_.then({offset}).then(poseOnScreen(object, screen_)).then(screen_);
}

/// Returns the transform to cells from pixels that are relative to the bottom left corner of a tile object.
TiledFrame TiledGeometry::bottomLeftOf(const ResolvedObject& object, TiledPoint offset) const {
    const TiledPoint anchor = anchorOf(object.tile->tileset->alignment, isometric_);
    const TiledPoint corner{-anchor.x * object.size.x, (1 - anchor.y) * object.size.y};
    return cells_.then({offset}).then(poseOnScreen(object, screen_)).then({corner});
}

/// Returns the transform from the unit square to the ground under a tile object. On an isometric map, that is the
/// diamond at the foot of its image.
TiledFrame TiledGeometry::footprintOf(const ResolvedObject& object, TiledPoint offset) const {
    const auto [width, height] = object.size;
    const TiledFrame corner = bottomLeftOf(object, offset);
    if (isometric_) {
        const double depth = width * tileSize_.y / tileSize_.x;
        return corner.then({{width / 2, -depth}, {width / 2, depth / 2}, {-width / 2, depth / 2}});
    }
    const TiledPoint image = library_.imageSize(*object.tile);
    const TiledPoint shift = object.tile->tileset->tileOffset;
    return corner.then({{shift.x * width / image.x, shift.y * height / image.y - height}, {width, 0}, {0, height}});
}

/// Returns the transform from a tile's image to a box of `size` on the screen, whose bottom left corner is the origin.
TiledFrame TiledGeometry::drawnImage(const TileUse& use, TiledPoint size) const {
    constexpr std::uint32_t flipsX = 0x8000'0000;
    constexpr std::uint32_t flipsY = 0x4000'0000;
    constexpr std::uint32_t swapsAxes = 0x2000'0000;
    const TiledPoint image = library_.imageSize(use);
    TiledPoint scale{size.x / image.x, size.y / image.y};
    if (use.tileset->keepsAspect) scale.x = scale.y = std::min(scale.x, scale.y);
    const TiledPoint shift{use.tileset->tileOffset.x * scale.x, use.tileset->tileOffset.y * scale.y};

    TiledFrame scaled{{}, {scale.x, 0}, {0, scale.y}};
    if ((use.id & swapsAxes) != 0) {
        scaled = {{}, {0, scale.x}, {scale.y, 0}};
        std::swap(size.x, size.y);
    }
    const TiledFrame flipped{shift + TiledPoint{size.x / 2, -size.y / 2},
                             {(use.id & flipsX) != 0 ? -1. : 1., 0},
                             {0, (use.id & flipsY) != 0 ? -1. : 1.}};
    return flipped.then(scaled).then({image * -0.5});
}

Outline TiledGeometry::outlineOf(const ResolvedObject& object, TiledPoint offset) const {
    if (object.tile) return transformedOutline({{0, 0}, {1, 0}, {1, 1}, {0, 1}}, true, footprintOf(object, offset));
    return transformedOutline(localOutline(object), object.shape != TiledShape::polyline, frameOf(object, offset));
}

TiledPoint TiledGeometry::positionOf(const ResolvedObject& object, TiledPoint offset) const {
    const auto [width, height] = object.size;
    if (object.tile) {
        const bool isTall = !isometric_ && height > width;
        return footprintOf(object, offset).point({0.5, isTall ? 1 - width / height / 2 : 0.5});
    }
    return frameOf(object, offset).point(object.points.empty() ? object.size * 0.5 : object.points.front());
}

TiledFrame TiledGeometry::imageOf(const ResolvedObject& object, TiledPoint offset) const {
    return bottomLeftOf(object, offset).then(drawnImage(*object.tile, object.size));
}

TiledFrame TiledGeometry::imageOf(const TileUse& use, TiledPoint cell, TiledPoint offset) const {
    const TiledPoint bottomLeft{isometric_ ? -tileSize_.x / 2 : 0, tileSize_.y};
    const TiledPoint size = use.tileset->fitsGrid ? tileSize_ : library_.imageSize(use);
    return TiledFrame{cell}.then(cells_).then({offset + bottomLeft}).then(drawnImage(use, size));
}

Outline TiledGeometry::outlineOf(const ResolvedObject& shape, const TileUse& use, const TiledFrame& image) const {
    TiledFrame projection;
    TiledPoint top;
    if (const std::optional<TiledPoint> grid = use.tileset->isometricGrid) {
        // The tileset's grid is one diamond, at the bottom left of the image.
        projection = isometricProjection(*grid);
        top = {grid->x / 2, library_.imageSize(use).y - grid->y};
    }
    const TiledFrame frame = image.then({top}).then(poseOnScreen(shape, projection)).then(projection);
    return transformedOutline(localOutline(shape), shape.shape != TiledShape::polyline, frame);
}

} // namespace wits::scene
