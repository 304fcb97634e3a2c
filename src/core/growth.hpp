#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

namespace wits::inline core {

/// Makes room for one more. Lists with an item for each character are most of a world's memory, so they grow by a
/// sixteenth where a vector would double.
template <class T>
void reserveOneMore(std::vector<T>& list) {
    if (list.size() == list.capacity()) list.reserve(list.size() + list.size() / 16 + 4);
}

template <class T>
void shrinkCapacity(std::vector<T>& list) {
    std::vector<T> fitted;
    fitted.reserve(list.size() + list.size() / 256 + 4);
    std::ranges::move(list, std::back_inserter(fitted));
    list.swap(fitted);
}

} // namespace wits::inline core
