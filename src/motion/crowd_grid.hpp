#pragma once

#include "core/function_ref.hpp"
#include "motion/agent_batch.hpp"

namespace wits::motion {

/// Every agent's `CrowdMember`, sorted by grid cell so that neighbours are close in memory. It is rebuilt on each step.
///
/// The grid wraps around in both directions (a spatial hash), so its cells keep their size however far apart the agents
/// are. A cell may therefore hold distant agents too. Large agents have a layer of their own, so that they do not widen
/// the searches among the others.
class CrowdGrid {
public:
    /// A rectangle of cells, with inclusive bounds that have not been wrapped yet.
    struct Window {
        int firstColumn;
        int lastColumn;
        int firstRow;
        int lastRow;
    };

    /// The cells of the agents in one range of sizes. A cell is twice as long in Z as in X.
    struct Layer {
        std::uint32_t agents = 0;
        float maxRadius = 0;
        float columnsPerMetre = 1;
        int columns = 1;
        int rows = 1;
        std::size_t firstCell = 0;

        /// Returns the column and row of a point in each lane, before wrapping.
        [[nodiscard]] Vec2Of<Int4> cellOf(Vec2x4 point) const {
            constexpr float bias = 1 << 20; // It makes truncation round down.
            constexpr float limit = 0x1p28F;
            const auto along = [](Float4 cells) { return truncated(minOf(maxOf(cells + bias, 0.F), limit)); };
            return {along(point.x * columnsPerMetre), along(point.z * (columnsPerMetre / 2))};
        }
        /// Returns a window that covers `reach` metres around each of four points.
        [[nodiscard]] Window windowAround(Vec2x4 centres, Float4 reach) const;
    };

    /// Sorts the agents into cells. The caller then fills in `memberOf` each row.
    void rebuild(JobScheduler& jobs, std::span<const NavAgent> agents, const Entities& entities);

    [[nodiscard]] CrowdMember& memberOf(std::size_t row) { return members[indexOfRow_[row]]; }
    [[nodiscard]] const CrowdMember& memberOf(std::size_t row) const { return members[indexOfRow_[row]]; }
    /// Returns the agent's row for an index into `members`.
    [[nodiscard]] std::int32_t rowAt(std::size_t index) const { return rowOfIndex_[index]; }
    /// Returns the layers, up to the last that has agents.
    [[nodiscard]] std::span<const Layer> layers() const { return {layers_.data(), layers_[1].agents > 0 ? 2U : 1U}; }

    /// Calls `visit(first, end)` for the one or two ranges of `members` that one row of a window holds.
    template <class Visit>
    void forEachSpan(const Layer& layer, const Window& window, int row, Visit visit) const {
        const std::uint32_t* starts =
            &cellStarts_[layer.firstCell + static_cast<std::size_t>(row & (layer.rows - 1)) * layer.columns];
        int first = window.firstColumn & (layer.columns - 1);
        for (int left = std::min(window.lastColumn - window.firstColumn + 1, layer.columns); left > 0; first = 0) {
            const int count = std::min(left, layer.columns - first);
            visit(starts[first], starts[first + count]);
            left -= count;
        }
    }
    /// Calls `visit(row, gap)` for each agent whose edge is within `maxGap` metres of a point, as seen from above.
    void forEachNear(Vec2 point, float maxGap, FunctionRef<void(std::size_t, float)> visit) const;

    std::vector<CrowdMember> members;
    /// The index in `members` at which each batch starts, followed by the end of the last batch. A batch has up to four
    /// agents from one row of the grid.
    std::vector<std::uint32_t> batchStarts;
    /// How many steps ahead collisions are predicted.
    float predictionSteps = 0;

private:
    struct Disc {
        Vec2 centre;
        float radius;
    };

    /// Copies the agents' positions and radii to `discs_`, and counts the agents of each layer.
    void gather(JobScheduler& jobs, std::span<const NavAgent> agents, const Entities& entities);
    /// Sizes the layers, and returns their total number of cells.
    std::size_t layOut();
    /// Sets `indexOfRow_` to the cell of each agent.
    void findCells(std::size_t first, std::size_t end);
    void listBatches();

    std::array<Layer, 2> layers_;
    std::vector<Disc> discs_;
    std::vector<std::uint32_t> indexOfRow_;
    std::vector<std::int32_t> rowOfIndex_;
    /// The index in `members` of the first agent of each cell.
    std::vector<std::uint32_t> cellStarts_;
};

} // namespace wits::motion
