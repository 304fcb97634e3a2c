#pragma once

#include <vector>

namespace wits::inline core {

/// Reserves capacity for one more item. Vectors with an item per entity make up most of a world's memory, so they grow
/// by a sixteenth instead of doubling.
template <class T>
void reserveOneMore(std::vector<T>& list) {
    if (list.size() == list.capacity()) list.reserve(list.size() + list.size() / 16 + 4);
}

/// Reserves capacity for `count` more items, and a little to spare.
template <class T>
void reserveMore(std::vector<T>& list, std::size_t count) {
    const std::size_t size = list.size() + count;
    if (size > list.capacity()) list.reserve(size + size / 256 + 4);
}

} // namespace wits::inline core
