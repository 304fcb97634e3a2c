#include "nav/funnel.hpp"

namespace wits::nav {

inline Funnel::Run Funnel::runAround(int x, std::span<const level::BitGrid::Word> row,
                                     std::span<const level::BitGrid::Word> next) {
    // The grid has a border of wall, so both loops end.
    int low = x / 64;
    int high = low;
    const level::BitGrid::Word walls = ~(row[low] & next[low]);
    const level::BitGrid::Word fromX = ~level::BitGrid::Word{0} << static_cast<unsigned>(x % 64);
    level::BitGrid::Word before = walls & ~fromX;
    level::BitGrid::Word after = walls & fromX;
    for (; before == 0; before = ~(row[low] & next[low])) --low;
    for (; after == 0; after = ~(row[high] & next[high])) ++high;
    return {64 * low + 64 - std::countl_zero(before), 64 * high + std::countr_zero(after) - 1};
}

void Funnel::pullTo(level::Cell end) {
    const level::Cell start = corners_.back();
    const int step = end.z > start.z ? 1 : -1;
    const int rows = std::abs(end.z - start.z);
    portals_.resize(rows);
    if (rows > 0) portals_.back() = {end.x, end.x};
    // From here on, `z` counts the rows from the start. The two sides of the funnel are relative to its apex.
    level::Cell apex{start.x, 0};
    while (apex.z < rows) {
        level::Cell low{portals_[apex.z].low - apex.x, 1};
        level::Cell high{portals_[apex.z].high - apex.x, 1};
        const level::Cell* corner = &low;
        for (int z = 2; apex.z + z <= rows; ++z) {
            const int from = portals_[apex.z + z - 1].low - apex.x;
            const int to = portals_[apex.z + z - 1].high - apex.x;
            if (to * low.z < low.x * z) break;
            if (from * high.z > high.x * z) {
                corner = &high;
                break;
            }
            const bool narrowsLow = from * low.z >= low.x * z;
            const bool narrowsHigh = to * high.z <= high.x * z;
            low = {select(narrowsLow, from, low.x), select(narrowsLow, z, low.z)};
            high = {select(narrowsHigh, to, high.x), select(narrowsHigh, z, high.z)};
        }
        apex = {apex.x + corner->x, apex.z + corner->z};
        corners_.push_back({apex.x, start.z + step * apex.z});
    }
    if (corners_.back() != end) corners_.push_back(end);
    portals_.clear();
}

int Funnel::findCorners(const level::BitGrid& open, std::span<const level::Cell> turns) {
    corners_.assign(1, turns.front());
    portals_.clear();
    // The run between the current row and the one that the path came from.
    Run behind{turns.front().x, turns.front().x};
    int heading = 0;
    int rows = 0;
    // Where the path turns back, or follows a row that is only one node wide, it touches both ends of that stretch.
    const auto followRow = [&](level::Cell at, Run ahead) {
        const int exit = std::clamp(ahead.low > behind.high ? ahead.low : (ahead.high < behind.low ? ahead.high : at.x),
                                    behind.low, behind.high);
        pullTo({exit, at.z});
        pullTo({std::clamp(exit, ahead.low, ahead.high), at.z});
    };
    for (std::size_t leg = 1; leg < turns.size(); ++leg) {
        const level::Cell to = turns[leg];
        level::Cell at = turns[leg - 1];
        const level::Cell step{std::clamp(to.x - at.x, -1, 1), to.z > at.z ? 1 : -1};
        for (; at.z != to.z; at = {at.x + step.x, at.z + step.z}, ++rows) {
            const Run ahead = runAround(at.x, open.row(at.z), open.row(at.z + step.z));
            const Run portal{std::max(behind.low, ahead.low), std::min(behind.high, ahead.high)};
            if (std::exchange(heading, step.z) == step.z && portal.low <= portal.high) {
                portals_.push_back(portal);
            } else {
                followRow(at, ahead);
            }
            behind = ahead;
        }
    }
    followRow(turns.back(), {turns.back().x, turns.back().x});
    return rows;
}

void Funnel::smooth(const GridLayer& layer, std::span<const level::Cell> turns, const PathQuery& ends,
                    PathResult& path) {
    path.work += 4 + findCorners(layer.grid().open(), turns) / 3;
    const auto isClear = [&](Vec3 from, Vec3 to) {
        path.work += 2;
        return layer.walkable().canWalkStraight(from, to, ends.agent.radius);
    };
    // An agent is round and need not stand on a node, so it may do without the corners at either end.
    std::span<const level::Cell> corners = corners_;
    const auto canSkip = [&](Vec3 end, std::size_t nearest, std::size_t next) {
        return end == layer.positionOf(corners[nearest]) || isClear(end, layer.positionOf(corners[next]));
    };
    const bool isOnNodes =
        ends.from == layer.positionOf(corners.front()) && ends.to == layer.positionOf(corners.back());
    if ((corners.size() <= 2 && isOnNodes) || isClear(ends.from, ends.to)) corners = {};
    if (corners.size() > 1 && canSkip(ends.from, 0, 1)) corners = corners.subspan(1);
    if (corners.size() > 1 && canSkip(ends.to, corners.size() - 1, corners.size() - 2))
        corners = corners.first(corners.size() - 1);
    path.points.reserve(corners.size() + 2);
    path.points.push_back(ends.from);
    for (const level::Cell corner : corners) path.points.push_back(layer.positionOf(corner));
    path.points.push_back(ends.to);
}

} // namespace wits::nav
