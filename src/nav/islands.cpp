#include "nav/islands.hpp"

namespace wits::nav {

// A diagonal move needs both cells beside it to be open, so 4-way connectivity equals 8-way connectivity.
void Islands::build(const level::BitGrid& open) {
    runs_.clear();
    rowStarts_.assign(1, 0);
    cells_ = 0;
    std::uint32_t previousRow = 0;
    for (int z = 0; z < open.height(); ++z) {
        const std::uint32_t thisRow = rowStarts_.back();
        open.forEachRun(z, [&](int first, int last) {
            const auto run = static_cast<std::uint32_t>(runs_.size());
            runs_.push_back({z, first, last, run, cells_});
            cells_ += static_cast<std::uint32_t>(last - first + 1);
            while (previousRow < thisRow && runs_[previousRow].last < first) ++previousRow;
            for (std::uint32_t other = previousRow; other < thisRow && runs_[other].first <= last; ++other) {
                const std::uint32_t mine = rootOf(run);
                const std::uint32_t theirs = rootOf(other);
                runs_[std::max(mine, theirs)].island = std::min(mine, theirs);
            }
        });
        previousRow = thisRow;
        rowStarts_.push_back(static_cast<std::uint32_t>(runs_.size()));
    }
    for (Run& run : runs_) run.island = runs_[run.island].island;
}

std::uint32_t Islands::rootOf(std::uint32_t run) {
    while (runs_[run].island != run) run = runs_[run].island = runs_[runs_[run].island].island;
    return run;
}

std::uint32_t Islands::islandOf(level::Cell cell) const {
    const auto row = static_cast<std::size_t>(cell.z);
    return std::ranges::lower_bound(runs_.begin() + rowStarts_[row], runs_.begin() + rowStarts_[row + 1], cell.x, {},
                                    &Run::last)
        ->island;
}

std::optional<level::Cell> Islands::randomCell(Random& random) const {
    if (cells_ == 0) return std::nullopt;
    const std::uint32_t pick = random.below(cells_);
    const Run& run = *(std::ranges::upper_bound(runs_, pick, {}, &Run::cellsBefore) - 1);
    return level::Cell{run.first + static_cast<int>(pick - run.cellsBefore), run.z};
}

} // namespace wits::nav
