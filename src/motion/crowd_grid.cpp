#include "motion/crowd_grid.hpp"

#include "core/float4.hpp"
#include "core/growth.hpp"
#include "core/prefetch.hpp"

#include <numeric>

namespace wits::motion {
namespace {

/// An agent with a greater radius than this, in metres, is in the second layer.
constexpr float maxUsualRadius = 0.75F;

std::size_t layerOf(float radius) {
    return radius > maxUsualRadius ? 1 : 0;
}

/// Leaves a little spare capacity, so that a spawn seldom reallocates.
template <class T>
void resizeWithSlack(std::vector<T>& list, std::size_t size) {
    if (size > list.size()) reserveMore(list, size - list.size());
    list.resize(size);
}

} // namespace

void CrowdGrid::rebuild(JobScheduler& jobs, std::span<const NavAgent> agents, const Entities& entities) {
    resizeWithSlack(members, agents.size());
    resizeWithSlack(discs_, agents.size());
    resizeWithSlack(indexOfRow_, agents.size());
    resizeWithSlack(rowOfIndex_, agents.size());
    resizeWithSlack(isActive_, agents.size());
    resizeWithSlack(active_, agents.size());
    gather(jobs, agents, entities);
    cellStarts_.assign(layOut() + 2, 0);
    jobs.forEach(agents.size(), 2'048, [&](std::size_t first, std::size_t end) { findCells(first, end); });

    for (const std::uint32_t cell : indexOfRow_) ++cellStarts_[cell + 2]; // A counting sort.
    std::partial_sum(cellStarts_.begin(), cellStarts_.end(), cellStarts_.begin());
    // Filling a cell advances its entry to the start of the next cell, which leaves every start at its final index.
    for (std::size_t row = 0; row < agents.size(); ++row) {
        indexOfRow_[row] = cellStarts_[indexOfRow_[row] + 1]++;
        rowOfIndex_[indexOfRow_[row]] = static_cast<std::int32_t>(row);
    }
}

void CrowdGrid::gather(JobScheduler& jobs, std::span<const NavAgent> agents, const Entities& entities) {
    PerJob<std::array<Layer, 2>> parts{};
    jobs.forEach(agents.size(), 1'024, [&](std::size_t first, std::size_t end) {
        Layer usual;
        Layer large;
        for (std::size_t row = first; row < end; ++row) {
            if (row + 4 * prefetchAhead < end) prefetch(&agents[row + 4 * prefetchAhead], 1);
            const float radius = agents[row].params.radius;
            discs_[row] = {Vec2::of(entities.position(agents[row].slot)), radius};
            if (layerOf(radius) == 0) [[likely]] {
                usual.maxRadius = maxOf(usual.maxRadius, radius);
            } else {
                large.maxRadius = maxOf(large.maxRadius, radius);
                ++large.agents;
            }
        }
        usual.agents = static_cast<std::uint32_t>(end - first) - large.agents;
        parts[JobScheduler::current()] = {usual, large};
    });
    layers_ = {};
    for (const auto& part : parts) {
        for (std::size_t index = 0; index < layers_.size(); ++index) {
            layers_[index].agents += part[index].agents;
            layers_[index].maxRadius = std::max(layers_[index].maxRadius, part[index].maxRadius);
        }
    }
}

std::size_t CrowdGrid::layOut() {
    std::size_t cells = 0;
    for (Layer& layer : layers_) {
        // There are one to two cells for each agent, and at least 32.
        const auto bits = static_cast<int>(std::bit_width(std::max(layer.agents, 16U)));
        layer.rows = 1 << ((bits - 1) / 2);
        layer.columns = (1 << bits) / layer.rows;
        layer.columnsPerMetre = 1 / std::max(1.F, layer.maxRadius);
        layer.firstCell = std::exchange(cells, cells + (std::size_t{1} << bits));
    }
    return cells;
}

void CrowdGrid::findCells(std::size_t first, std::size_t end) {
    const auto indexIn = [](const Layer& layer, Vec2Of<int> cell) {
        return static_cast<std::uint32_t>(layer.firstCell) + (cell.z & (layer.rows - 1)) * layer.columns +
               (cell.x & (layer.columns - 1));
    };
    // In a crowd with no large agents, the cells are found four at a time.
    const Layer usual = layers_[0];
    std::size_t row = first;
    for (; layers_[1].agents == 0 && row + 4 <= end; row += 4) {
        const Disc* four = &discs_[row];
        const Vec2Of<Int4> cells =
            usual.cellOf<Float4>({Float4({four[0].centre.x, four[1].centre.x, four[2].centre.x, four[3].centre.x}),
                                  Float4({four[0].centre.z, four[1].centre.z, four[2].centre.z, four[3].centre.z})});
        for (std::size_t lane = 0; lane < 4; ++lane)
            indexOfRow_[row + lane] = indexIn(usual, {cells.x.values()[lane], cells.z.values()[lane]});
    }
    for (; row < end; ++row) {
        const Layer& layer = layers_[layerOf(discs_[row].radius)];
        indexOfRow_[row] = indexIn(layer, layer.cellOf(discs_[row].centre));
    }
}

void CrowdGrid::listBatches() {
    batchStarts_.clear();
    batchStarts_.reserve(members.size() / 6);
    std::uint32_t count = 0;
    const auto addRow = [&](std::uint32_t first, std::uint32_t end) {
        std::uint32_t start = count;
        for (std::uint32_t index = first; index < end; ++index) {
            active_[count] = index;
            count += isActive_[rowOfIndex_[index]];
        }
        for (; start < count; start += batchSize) batchStarts_.push_back(start);
    };
    for (const Layer& layer : layers()) {
        for (int row = 0; row < layer.rows; ++row) forEachSpan(layer, {0, layer.columns - 1, row, row}, row, addRow);
    }
    batchStarts_.push_back(count);
}

Batch CrowdGrid::batchAt(std::size_t index) const {
    const std::size_t first = batchStarts_[index];
    Batch batch{{}, batchStarts_[index + 1] - first};
    for (std::size_t lane = 0; lane < batchSize; ++lane)
        batch.members[lane] = &members[active_[first + std::min(lane, batch.count - 1)]];
    return batch;
}

void CrowdGrid::forEachNear(Vec2 point, float maxGap, FunctionRef<void(std::size_t, float)> visit) const {
    for (const Layer& layer : layers()) {
        const float reach = std::max(0.F, maxGap + layer.maxRadius);
        const Window window =
            layer.windowOf(layer.cellOf(point - Vec2{reach, reach}), layer.cellOf(point + Vec2{reach, reach}));
        for (int row = window.firstRow; row <= window.lastRow; ++row) {
            forEachSpan(layer, window, row, [&](std::size_t first, std::size_t end) {
                for (std::size_t index = first; index < end; ++index) {
                    const Disc& disc = discs_[rowOfIndex_[index]];
                    const float gap = length(disc.centre - point) - disc.radius;
                    if (gap <= maxGap) visit(rowOfIndex_[index], gap);
                }
            });
        }
    }
}

} // namespace wits::motion
