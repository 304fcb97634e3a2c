#pragma once

#include "core/function_ref.hpp"
#include "motion/crowd_member.hpp"

namespace wits::motion {

/// The number of agents that avoidance solves for at once, one in each SIMD lane. It is the same on every processor.
inline constexpr std::size_t batchSize = 8;

/// One value for each agent of a batch.
template <class T>
using Lanes = std::array<T, batchSize>;

/// Agents that are near each other in one row of the grid. A batch that is not full repeats its last agent.
struct Batch {
    Lanes<const CrowdMember*> members;
    std::size_t count;
};

/// The scalar counterpart of the SIMD function.
inline std::int32_t truncated(float value) {
    return static_cast<std::int32_t>(value);
}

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

        /// Returns the column and row of a point, before wrapping. `Real` is `float` or a SIMD type.
        template <class Real>
        [[nodiscard]] auto cellOf(Vec2Of<Real> point) const {
            constexpr float bias = 1 << 20; // It makes truncation round down.
            constexpr float limit = 0x1p28F;
            const auto along = [](Real cells) { return truncated(minOf(maxOf(cells + bias, 0.F), limit)); };
            return Vec2Of<decltype(along(0.F))>{along(point.x * columnsPerMetre),
                                                along(point.z * (columnsPerMetre / 2))};
        }
        /// Returns the window between two cells, with no row in it twice.
        [[nodiscard]] Window windowOf(Vec2Of<int> low, Vec2Of<int> high) const {
            return {low.x, high.x, low.z, std::min(high.z, low.z + rows - 1)};
        }
    };

    /// Sorts the agents into cells. The caller then fills in `memberOf` each row.
    void rebuild(JobScheduler& jobs, std::span<const NavAgent> agents, const Entities& entities);

    [[nodiscard]] CrowdMember& memberOf(std::size_t row) { return members[indexOfRow_[row]]; }
    [[nodiscard]] const CrowdMember& memberOf(std::size_t row) const { return members[indexOfRow_[row]]; }
    /// Says whether an agent belongs in a batch. Call it for every row, and then `listBatches`.
    void setActive(std::size_t row, bool active) { isActive_[row] = active ? 1 : 0; }
    void listBatches();
    [[nodiscard]] std::size_t batchCount() const { return batchStarts_.size() - 1; }
    [[nodiscard]] Batch batchAt(std::size_t index) const;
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

    std::array<Layer, 2> layers_;
    std::vector<Disc> discs_;
    std::vector<std::uint32_t> indexOfRow_;
    std::vector<std::int32_t> rowOfIndex_;
    /// By row.
    std::vector<std::uint8_t> isActive_;
    /// The index in `members` of each active agent.
    std::vector<std::uint32_t> active_;
    /// The index in `active_` at which each batch starts, followed by the end of the last batch.
    std::vector<std::uint32_t> batchStarts_;
    /// The index in `members` of the first agent of each cell.
    std::vector<std::uint32_t> cellStarts_;
};

} // namespace wits::motion
