#pragma once

#include "world/world_inspector.hpp"

namespace wits::playtest {

/// Evenly spaced samples of the ground on which a player can stand. A level with storeys has several in one cell.
class GroundSurvey {
public:
    /// The world must have navigation. `radius` is the player's, in metres.
    GroundSurvey(const World& world, float radius);

    [[nodiscard]] std::span<const Vec3> points() const { return points_; }
    [[nodiscard]] const level::GridLayout& layout() const { return layout_; }
    [[nodiscard]] level::Cell cellOf(std::size_t sample) const { return cells_[sample]; }

    /// Calls `visit(sample)` for each sample within `distance` metres of `centre` horizontally.
    template <class Visit>
    void forEachNear(Vec3 centre, float distance, Visit visit) const {
        const Vec3 half{distance + layout_.cellSize, 0, distance + layout_.cellSize};
        const level::CellRect cells = layout_.cellsOver(centre - half, centre + half);
        for (int z = cells.low.z; z <= cells.high.z && cells.low.x <= cells.high.x; ++z) {
            for (std::size_t sample = firstIn(cells.low.x, z); sample < firstIn(cells.high.x + 1, z); ++sample) {
                if (lengthSquared(flat(points_[sample] - centre)) <= squared(distance)) visit(sample);
            }
        }
    }
    /// Returns the nearest sample within `distance` metres of `point` horizontally.
    [[nodiscard]] std::optional<std::size_t> nearest(Vec3 point, float distance) const;

private:
    [[nodiscard]] std::size_t firstIn(int x, int z) const {
        return firstInCell_[static_cast<std::size_t>(z) * layout_.width + x];
    }

    level::GridLayout layout_;
    /// The samples in the order of their cells, row by row.
    std::vector<Vec3> points_;
    std::vector<level::Cell> cells_;
    /// The index of each cell's first sample, followed by the number of samples.
    std::vector<std::uint32_t> firstInCell_;
};

} // namespace wits::playtest
