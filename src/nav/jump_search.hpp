#pragma once

#include "nav/frontier.hpp"
#include "nav/jump_grid.hpp"

namespace wits {

/// Jump point search (Harabor and Grastien) over bit rows: optimal 8-way routes that cut no corner. Only corners are
/// queued; the turn from a diagonal onto a straight line is worked out again when the route is read back.
class JumpSearch {
public:
    /// Both nodes must be open. Fills `turns` from start to goal and answers true, or finds that there is no route.
    bool find(const JumpGrid& grid, Cell start, Cell goal, std::vector<Cell>& turns);

    /// Of the last search: one unit for each line that it scanned.
    [[nodiscard]] std::int64_t work() const { return work_; }

private:
    enum Heading : std::uint8_t { east, west, south, north, everywhere };

    void expand(std::uint32_t index);
    template <int X, int Z>
    void expandToward(Cell from, std::uint64_t cost);
    template <int X, int Z>
    void straight(Cell from, std::uint64_t cost);
    template <int X, int Z>
    void diagonal(Cell from, std::uint64_t cost);
    void readBack(std::uint32_t index, std::vector<Cell>& turns) const;

    const JumpGrid* grid_ = nullptr;
    Cell goal_;
    std::uint32_t parent_ = 0;
    Frontier frontier_;
    std::int64_t work_ = 0;
};

} // namespace wits
