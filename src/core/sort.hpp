// Sorting. Each use of a standard sort compiles to several kilobytes, which the smallest build cannot afford.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

namespace wits::inline core {

/// Sorts by `key`, without allocating. Equal keys end in an order that differs between platforms.
template <class Range, class Key = std::identity>
void sortBy(Range&& range, Key key = {}) {
#ifdef WITS_SMALL
    std::ranges::make_heap(range, {}, key);
    std::ranges::sort_heap(range, {}, key);
#else
    std::ranges::sort(std::forward<Range>(range), {}, key);
#endif
}

/// Sorts by `key`, and keeps items with equal keys in their order.
template <class T, class Key>
void stableSortBy(std::vector<T>& items, Key key) {
    if (std::ranges::is_sorted(items, {}, key)) return;
    std::vector<std::size_t> order(items.size());
    std::iota(order.begin(), order.end(), 0);
    sortBy(order, [&](std::size_t index) { return std::pair(std::invoke(key, items[index]), index); });
    std::vector<T> sorted;
    sorted.reserve(items.size());
    for (const std::size_t index : order) sorted.push_back(std::move(items[index]));
    std::ranges::move(sorted, items.begin());
}

} // namespace wits::inline core
