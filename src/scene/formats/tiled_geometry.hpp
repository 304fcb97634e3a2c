#pragma once

#include "scene/formats/tiled_library.hpp"

namespace wits::scene {

/// An affine transform of the plane: an origin and two basis vectors.
struct TiledFrame {
    TiledPoint origin{};
    TiledPoint x{1, 0};
    TiledPoint y{0, 1};

    [[nodiscard]] TiledPoint direction(TiledPoint local) const { return x * local.x + y * local.y; }
    [[nodiscard]] TiledPoint point(TiledPoint local) const { return origin + direction(local); }
    /// Returns the composition with `child`, which is given in this frame's local space.
    [[nodiscard]] TiledFrame then(const TiledFrame& child) const {
        return {point(child.origin), direction(child.x), direction(child.y)};
    }
};

/// The outline of a shape, in cells. Cell (0, 0) spans from 0 to 1 along both axes.
struct Outline {
    std::vector<TiledPoint> points;
    /// Whether the outline encloses an area, and is not only a line.
    bool closed = true;
};

/// Finds where Tiled shows objects and tiles, in the cells of an orthogonal or isometric map. An `offset` is that of a
/// layer. If the input is malformed, the results fail `isPlausible`.
class TiledGeometry {
public:
    TiledGeometry(const TiledMap& map, const TiledLibrary& library);

    static bool isPlausible(TiledPoint cells);
    /// Completes an error message that names something whose geometry is not plausible.
    [[nodiscard]] std::string_view whyImplausible() const;

    /// Returns how many cells an offset moves a layer by.
    [[nodiscard]] TiledPoint shiftOf(TiledPoint offset) const { return cells_.direction(offset); }

    /// Returns the ground that an object covers. A point, a text and a shape of no size have no outline.
    [[nodiscard]] Outline outlineOf(const ResolvedObject& object, TiledPoint offset) const;
    /// Returns where an object stands: at its centre, at the first point of a line, or at the foot of a tall tile.
    [[nodiscard]] TiledPoint positionOf(const ResolvedObject& object, TiledPoint offset) const;
    /// Returns the direction of an object's own X axis.
    [[nodiscard]] TiledPoint sideOf(const ResolvedObject& object) const { return frameOf(object, {}).x; }

    /// Returns the transform from the pixels of a tile's image to cells, for a tile object.
    [[nodiscard]] TiledFrame imageOf(const ResolvedObject& object, TiledPoint offset) const;
    /// Returns the same for a tile in `cell` of a layer.
    [[nodiscard]] TiledFrame imageOf(const TileUse& use, TiledPoint cell, TiledPoint offset) const;
    /// Returns the outline of one of a tile's collision shapes. `image` comes from `imageOf`.
    [[nodiscard]] Outline outlineOf(const ResolvedObject& shape, const TileUse& use, const TiledFrame& image) const;

private:
    [[nodiscard]] TiledFrame frameOf(const ResolvedObject& object, TiledPoint offset) const;
    [[nodiscard]] TiledFrame bottomLeftOf(const ResolvedObject& object, TiledPoint offset) const;
    [[nodiscard]] TiledFrame footprintOf(const ResolvedObject& object, TiledPoint offset) const;
    [[nodiscard]] TiledFrame drawnImage(const TileUse& use, TiledPoint size) const;

    const TiledLibrary& library_;
    TiledPoint tileSize_;
    bool isometric_;
    /// The transform from the coordinates of objects to the screen.
    TiledFrame screen_;
    /// The transform from the screen to cells.
    TiledFrame cells_;
};

} // namespace wits::scene
