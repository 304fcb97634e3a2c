#include "scene/formats/wall_grid.hpp"

#include <algorithm>
#include <cmath>

namespace wits::scene {
namespace {

/// Keeps rounding errors from blocking a cell that a segment only touches at a corner.
constexpr double cornerTolerance = 1e-6;

double snapToCellEdge(double coordinate) {
    const double edge = std::round(coordinate);
    return std::abs(coordinate - edge) <= 0.251 ? edge : coordinate;
}

bool isOnCellEdge(double coordinate) {
    return coordinate == std::floor(coordinate);
}

int clampedIndex(double whole, int size) {
    return static_cast<int>(std::clamp<double>(whole, 0, size));
}

/// Returns the X coordinate at `y` of a line that is not horizontal.
double crossingAt(TiledPoint a, TiledPoint b, double y) {
    return a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y));
}

} // namespace

WallGrid::WallGrid(TiledPoint first, int width, int height)
    : rows(height, std::string(width, '.')), first_(first), width_(width), height_(height) {}

bool WallGrid::isSolid(TiledPoint cell) const {
    const auto [x, y] = cell - first_;
    return !(x >= 0 && x < width_ && y >= 0 && y < height_) ||
           rows[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] == '#';
}

void WallGrid::block(TiledPoint cell) {
    const auto [x, y] = cell - first_;
    if (!isSolid(cell)) rows[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] = '#';
}

bool WallGrid::draw(Outline outline) {
    std::vector<TiledPoint>& points = outline.points;
    ++steps_;
    if (points.empty()) return false;
    for (TiledPoint& point : points) point = {snapToCellEdge(point.x - first_.x), snapToCellEdge(point.y - first_.y)};
    const auto [highest, lowest] = std::ranges::minmax(points, {}, &TiledPoint::y);
    const int top = clampedIndex(std::floor(highest.y), height_);
    const int bottom = clampedIndex(std::ceil(lowest.y), height_);
    steps_ += static_cast<double>(points.size()) * std::max(bottom - top, 1);
    if (isExhausted()) return true;

    if (outline.closed) points.push_back(points.front());
    for (std::size_t at = 1; at < points.size() && !isExhausted(); ++at) drawSegment(points[at - 1], points[at]);
    if (outline.closed) fillInside(points, top, bottom);
    const TiledPoint start = points.front();
    const bool hasLength = std::ranges::any_of(points, [&](TiledPoint point) { return point != start; });
    return hasLength || (points.size() > 1 && !(isOnCellEdge(start.x) && isOnCellEdge(start.y)));
}

/// Blocks the cells of a row from the column `from` up to, but not including, the column `to`.
void WallGrid::fillRow(int row, double from, double to) {
    const int begin = clampedIndex(from, width_);
    const int count = std::max(clampedIndex(to, width_) - begin, 0);
    std::fill_n(rows[row].begin() + begin, count, '#');
    steps_ += 4 + count / 256.;
}

void WallGrid::drawSegment(TiledPoint from, TiledPoint to) {
    if (from.y == to.y && isOnCellEdge(from.y)) {
        drawEdges(alongX, from.y, std::min(from.x, to.x), std::max(from.x, to.x));
        return;
    }
    if (from.y > to.y) std::swap(from, to);
    if (from.x == to.x && isOnCellEdge(from.x)) {
        drawEdges(alongY, from.x, from.y, to.y);
        return;
    }
    const int bottom = clampedIndex(std::ceil(to.y), height_);
    for (int row = clampedIndex(std::floor(from.y), height_); row < bottom; ++row) {
        const double entry = row > from.y ? crossingAt(from, to, row) : from.x;
        const double leave = row + 1 < to.y ? crossingAt(from, to, row + 1) : to.x;
        fillRow(row, std::floor(std::min(entry, leave) + cornerTolerance),
                std::ceil(std::max(entry, leave) - cornerTolerance));
    }
}

void WallGrid::drawEdges(Axis axis, double line, double from, double to) {
    const int length = axis == alongX ? width_ : height_;
    if (line < 0 || line > (axis == alongX ? height_ : width_)) return;
    if (edges_.empty()) edges_.resize(edgeIndex(alongY, width_, height_) + 1);
    const int end = clampedIndex(std::ceil(to), length);
    for (int along = clampedIndex(std::floor(from), length); along < end; ++along) {
        edges_[edgeIndex(axis, static_cast<int>(line), along)] = true;
        steps_ += 0.25;
    }
}

/// Blocks the cells whose centres are inside a ring of points, by the even-odd rule.
void WallGrid::fillInside(std::span<const TiledPoint> points, int top, int bottom) {
    std::vector<double> crossings;
    for (int row = top; row < bottom && !isExhausted(); ++row) {
        const double y = row + 0.5;
        crossings.clear();
        for (std::size_t at = 1; at < points.size(); ++at) {
            if ((points[at - 1].y <= y) != (points[at].y <= y))
                crossings.push_back(crossingAt(points[at - 1], points[at], y));
        }
        std::ranges::sort(crossings);
        for (std::size_t at = 1; at < crossings.size(); at += 2)
            fillRow(row, std::round(crossings[at - 1]), std::round(crossings[at]));
    }
}

std::size_t WallGrid::edgeIndex(Axis axis, int line, int along) const {
    const std::size_t x = axis == alongX ? along : line;
    const std::size_t y = axis == alongX ? line : along;
    return 2 * (y * (width_ + 1) + x) + axis;
}

bool WallGrid::isThinWall(Axis axis, int line, int along) const {
    const auto isWallCell = [&](int side) {
        if (side < 0 || side >= (axis == alongX ? height_ : width_)) return false;
        return (axis == alongX ? rows[side][along] : rows[along][side]) == '#';
    };
    return edges_[edgeIndex(axis, line, along)] && !isWallCell(line - 1) && !isWallCell(line);
}

std::vector<WallGrid::Run> WallGrid::thinWalls(std::size_t limit) const {
    std::vector<Run> runs;
    if (edges_.empty()) return runs;
    for (const Axis axis : {alongX, alongY}) {
        const int length = axis == alongX ? width_ : height_;
        const TiledFrame frame = axis == alongX ? TiledFrame{first_} : TiledFrame{first_, {0, 1}, {1, 0}};
        for (int line = 0; line <= (axis == alongX ? height_ : width_) && runs.size() <= limit; ++line) {
            const auto corner = [&](double along) { return frame.point({along, static_cast<double>(line)}); };
            for (int along = 0; along < length; ++along) {
                const int start = along;
                while (along < length && isThinWall(axis, line, along)) ++along;
                if (along > start) runs.push_back({corner(start), corner(along)});
            }
        }
    }
    return runs;
}

} // namespace wits::scene
