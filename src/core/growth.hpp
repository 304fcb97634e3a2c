#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

namespace wits::inline core {

/// Reserves capacity for one more item. Vectors with an item per entity make up most of a world's memory, so they grow
/// by a sixteenth instead of doubling.
template <class T>
void reserveOneMore(std::vector<T>& list) {
    if (list.size() == list.capacity()) list.reserve(list.size() + list.size() / 16 + 4);
}

/// Reallocates `list` with only a little spare capacity.
template <class T>
void shrinkCapacity(std::vector<T>& list) {
    std::vector<T> fitted;
    fitted.reserve(list.size() + list.size() / 256 + 4);
    std::ranges::move(list, std::back_inserter(fitted));
    list.swap(fitted);
}

} // namespace wits::inline core
