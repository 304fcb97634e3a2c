// The oracle and the baseline for grid pathfinding: A* with a binary heap and the octile heuristic.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <string>
#include <vector>

namespace wits {

class PlainAStar {
public:
    explicit PlainAStar(const std::vector<std::string>& rows)
        : width_(static_cast<int>(rows.front().size()) + 2), open_((rows.size() + 2) * (rows.front().size() + 2)),
          nodes_(open_.size()) {
        for (int z = 0; z < std::ssize(rows); ++z) {
            for (int x = 0; x < width_ - 2; ++x) open_[indexOf(x, z)] = rows[z][x] == '.' ? 1 : 0;
        }
    }

    void setOpen(int x, int z, bool open) { open_[indexOf(x, z)] = open ? 1 : 0; }

    /// Returns the length of the shortest 8-way path that cuts no corner, or -1.
    double find(int startX, int startZ, int goalX, int goalZ) {
        const int goal = indexOf(goalX, goalZ);
        goalX_ = goalX + 1;
        goalZ_ = goalZ + 1;
        ++search_;
        heap_.clear();
        offer(startX + 1, startZ + 1, 0, -1);
        while (!heap_.empty()) {
            std::ranges::pop_heap(heap_, HigherKey{});
            const int at = heap_.back().index;
            heap_.pop_back();
            if (nodes_[at].closed) continue;
            nodes_[at].closed = true;
            if (at == goal) return readBack(goal);
            expand(at);
        }
        return -1;
    }

private:
    // Costs are integers, so that ties are exact and go to the node that is further along.
    static constexpr std::uint32_t straight = 5'741;
    static constexpr std::uint32_t diagonal = 8'119;

    struct Node {
        std::uint32_t cost = 0;
        int parent = -1;
        std::uint32_t search = 0;
        bool closed = false;
    };
    struct Entry {
        std::uint64_t key;
        int index;
    };
    struct HigherKey {
        bool operator()(const Entry& a, const Entry& b) const { return a.key > b.key; }
    };

    [[nodiscard]] int indexOf(int x, int z) const { return (z + 1) * width_ + x + 1; }

    void offer(int x, int z, std::uint32_t cost, int parent) {
        Node& node = nodes_[z * width_ + x];
        if (node.search == search_ && node.cost <= cost) return;
        node = {cost, parent, search_, false};
        const auto across = static_cast<std::uint32_t>(std::abs(x - goalX_));
        const auto along = static_cast<std::uint32_t>(std::abs(z - goalZ_));
        const std::uint32_t left = std::max(across, along) * straight + std::min(across, along) * (diagonal - straight);
        heap_.push_back({(std::uint64_t{cost + left} << 32U) | left, z * width_ + x});
        std::ranges::push_heap(heap_, HigherKey{});
    }

    void expand(int at) {
        const int x = at % width_;
        const int z = at / width_;
        const std::uint32_t cost = nodes_[at].cost;
        for (const int step : {-1, 1}) {
            if (open_[at + step * width_] != 0) offer(x, z + step, cost + straight, at);
            if (open_[at + step] == 0) continue;
            offer(x + step, z, cost + straight, at);
            for (const int side : {-1, 1}) {
                if (open_[at + side * width_] != 0 && open_[at + side * width_ + step] != 0)
                    offer(x + step, z + side, cost + diagonal, at);
            }
        }
    }

    [[nodiscard]] double readBack(int at) const {
        double length = 0;
        for (; nodes_[at].parent >= 0; at = nodes_[at].parent) {
            length += nodes_[at].cost - nodes_[nodes_[at].parent].cost == straight ? 1 : std::numbers::sqrt2;
        }
        return length;
    }

    int width_;
    std::vector<std::uint8_t> open_;
    std::vector<Node> nodes_;
    std::vector<Entry> heap_;
    std::uint32_t search_ = 0;
    int goalX_ = 0;
    int goalZ_ = 0;
};

} // namespace wits
