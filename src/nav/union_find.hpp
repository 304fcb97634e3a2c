// A disjoint-set forest over an array of parents, in which each item starts as its own parent.
#pragma once

#include <algorithm>
#include <span>

namespace wits::nav {

template <class Index>
Index rootOf(std::span<Index> parents, std::size_t item) {
    while (parents[item] != item) item = parents[item] = parents[parents[item]];
    return static_cast<Index>(item);
}

/// Joins two sets. The lower root becomes the parent, so no item comes before its parent.
template <class Index>
void unite(std::span<Index> parents, std::size_t a, std::size_t b) {
    const Index first = rootOf(parents, a);
    const Index second = rootOf(parents, b);
    parents[std::max(first, second)] = std::min(first, second);
}

} // namespace wits::nav
