#pragma once

#include "scene/formats/tiled_geometry.hpp"

namespace wits::scene {

/// Rasterises outlines into solid cells and thin walls.
///
/// Each coordinate that is within a quarter of a cell of a cell edge is first moved onto that edge, so a shape that was
/// drawn by hand does not spill into its neighbours. A segment along cell edges then becomes a thin wall, any other
/// blocks the cells that it crosses, and a closed outline also blocks the cells inside it. So no shape has a gap.
class WallGrid {
public:
    /// The limit on the work of `draw`. Each point of an outline takes a step for each row that the outline spans, and
    /// each run of cells that is blocked takes four.
    static constexpr double maxSteps = 100e6;

    /// `first` is the coordinates of the top left cell.
    WallGrid(TiledPoint first, int width, int height);

    /// Makes a cell solid. It ignores one outside the grid.
    void block(TiledPoint cell);
    /// Returns whether a cell is solid or outside the grid.
    [[nodiscard]] bool isSolid(TiledPoint cell) const;
    /// Draws an outline, whose points must be plausible. Returns false if it is so small that it blocks nothing.
    bool draw(Outline outline);
    /// Returns whether the work is past `maxSteps`, after which nothing more is drawn.
    [[nodiscard]] bool isExhausted() const { return steps_ > maxSteps; }

    /// A straight run of cell edges, between two cell corners.
    struct Run {
        TiledPoint from;
        TiledPoint to;
    };
    /// Returns the thin walls that are not the side of a solid cell. It stops once it has more than `limit`.
    [[nodiscard]] std::vector<Run> thinWalls(std::size_t limit) const;

    /// The cells, in the form of a `navigation` component's `rows`.
    std::vector<std::string> rows;

private:
    enum Axis : std::uint8_t { alongX, alongY };

    void fillRow(int row, double from, double to);
    void drawSegment(TiledPoint from, TiledPoint to);
    void drawEdges(Axis axis, double line, double from, double to);
    void fillInside(std::span<const TiledPoint> points, int top, int bottom);
    [[nodiscard]] std::size_t edgeIndex(Axis axis, int line, int along) const;
    [[nodiscard]] bool isThinWall(Axis axis, int line, int along) const;

    TiledPoint first_;
    int width_;
    int height_;
    /// For each cell corner, whether the edges that start there along each axis are walls. Empty until one is.
    std::vector<bool> edges_;
    double steps_ = 0;
};

} // namespace wits::scene
