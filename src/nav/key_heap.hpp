#pragma once

#include <cstdint>
#include <vector>

namespace wits::nav {

/// The open list of a search: a binary min-heap of keys, each of which packs a cost above an index.
class KeyHeap {
public:
    [[nodiscard]] bool empty() const { return keys_.empty(); }
    void clear() { keys_.clear(); }
    void reserve(std::size_t count) { keys_.reserve(count); }

    void push(std::uint64_t key) {
        keys_.push_back(key);
        siftUp(keys_.size() - 1, key);
    }

    /// Removes the smallest key. It moves the hole down to a leaf and then sifts the last key up (bottom-up deletion),
    /// which avoids branches that are hard to predict.
    std::uint64_t pop() {
        const std::uint64_t top = keys_.front();
        const std::size_t last = keys_.size() - 1;
        std::size_t at = 0;
        for (std::size_t child = 1; child < last; at = child, child = 2 * at + 1) {
            child += static_cast<std::size_t>(keys_[child + 1] < keys_[child]);
            keys_[at] = keys_[child];
        }
        if (at < last) siftUp(at, keys_[last]);
        keys_.pop_back();
        return top;
    }

private:
    void siftUp(std::size_t at, std::uint64_t key) {
        for (; at > 0 && key < keys_[(at - 1) / 2]; at = (at - 1) / 2) keys_[at] = keys_[(at - 1) / 2];
        keys_[at] = key;
    }

    std::vector<std::uint64_t> keys_;
};

} // namespace wits::nav
