#include "nav/landmarks.hpp"

#include <utility>

namespace wits::nav {

std::size_t Landmarks::rankOf(level::Cell node) const {
    const level::BitGrid::Word& word = everOpen_.row(node.z)[node.x / 64];
    const level::BitGrid::Word before = word & ~(~level::BitGrid::Word{0} << static_cast<unsigned>(node.x % 64));
    return ranks_[&word - everOpen_.words().data()] + static_cast<std::size_t>(std::popcount(before));
}

void Landmarks::rankNodes() {
    std::uint32_t rank = 0;
    ranks_.clear();
    for (const level::BitGrid::Word word : everOpen_.words()) {
        ranks_.push_back(rank);
        rank += static_cast<std::uint32_t>(std::popcount(word));
    }
    distances_ = std::vector<Distances>(rank);
}

/// Dijkstra's algorithm. There are only two move costs, so one first-in, first-out queue for each replaces the heap.
std::vector<std::int16_t> Landmarks::flood(level::Cell source) const {
    constexpr int straight = 12;
    constexpr int diagonal = 17;
    const int width = everOpen_.width();
    std::vector<std::int16_t> field(static_cast<std::size_t>(width) * everOpen_.height(), -1);
    for (int z = 0; z < everOpen_.height(); ++z)
        everOpen_.forEachRun(
            z, [&](int first, int last) { std::fill_n(&field[z * width + first], last + 1 - first, INT16_MAX); });

    // An entry packs a distance above a node's index.
    std::array<std::vector<std::uint64_t>, 2> queues;
    std::array<std::size_t, 2> heads{};
    const auto offer = [&](std::size_t queue, int at, int distance) {
        if (distance >= field[at]) return;
        field[at] = static_cast<std::int16_t>(distance);
        queues[queue].push_back((static_cast<std::uint64_t>(distance) << 32U) | static_cast<std::uint32_t>(at));
    };
    const auto front = [&](std::size_t queue) {
        return heads[queue] < queues[queue].size() ? queues[queue][heads[queue]] : UINT64_MAX;
    };
    offer(0, source.z * width + source.x, 0);
    for (std::uint64_t entry = 0; (entry = std::min(front(0), front(1))) != UINT64_MAX;) {
        ++heads[entry == front(0) ? 0 : 1];
        const auto at = static_cast<int>(entry & UINT32_MAX);
        const auto distance = static_cast<int>(entry >> 32U);
        if (distance != field[at]) continue;
        for (const auto& [ahead, aside] : {std::pair(1, width), {width, -1}, {-1, -width}, {-width, 1}}) {
            offer(0, at + ahead, distance + straight);
            if (field[at + ahead] >= 0 && field[at + aside] >= 0) offer(1, at + ahead + aside, distance + diagonal);
        }
    }
    return field;
}

void Landmarks::add(const level::BitGrid& open, level::Cell first) {
    if (count_ == 0) {
        if (everOpen_.width() == 0) everOpen_ = open;
        rankNodes();
        next_ = first;
    }
    const std::vector<std::int16_t> field = flood(next_);
    auto distances = distances_.begin();
    std::int16_t furthest = 0;
    for (std::size_t at = 0; at < field.size(); ++at) {
        if (field[at] < 0) continue;
        Distances& each = *distances++;
        each[count_] = field[at];
        const std::int16_t nearest = *std::min_element(each.begin(), each.begin() + static_cast<int>(count_) + 1);
        if (nearest <= furthest || field[at] == INT16_MAX) continue;
        furthest = nearest;
        next_ = {static_cast<int>(at) % open.width(), static_cast<int>(at) / open.width()};
    }
    ++count_;
}

bool Landmarks::update(const level::BitGrid& open, level::CellRect nodes) {
    level::BitGrid::Word opened = 0;
    for (int z = std::max(nodes.low.z, 0); z <= std::min(nodes.high.z, everOpen_.height() - 1); ++z) {
        for (std::size_t word = 0; word < open.row(z).size(); ++word) {
            opened |= open.row(z)[word] & ~everOpen_.row(z)[word];
            everOpen_.row(z)[word] |= open.row(z)[word];
        }
    }
    return opened != 0 && std::exchange(count_, 0) > 0;
}

} // namespace wits::nav
