#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace wits::inline core {

/// Inserts `item` into the first `size` of `items`, which are in the order given by `less`. If `size` has reached
/// `limit`, the last item in that order is dropped.
template <class T, class Less>
void insertSortedUpTo(std::size_t limit, T* items, std::uint32_t& size, const T& item, Less less) {
    if (size == limit && !less(item, items[size - 1])) return;
    if (size < limit) ++size;
    std::size_t at = size - 1;
    for (; at > 0 && less(item, items[at - 1]); --at) items[at] = items[at - 1];
    items[at] = item;
}

/// A vector of at most `Capacity` items, with inline storage. It never allocates.
template <class T, std::size_t Capacity>
class FixedVector {
public:
    using value_type = T;
    static constexpr std::size_t capacity = Capacity;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == Capacity; }

    T* begin() { return items_.data(); }
    T* end() { return items_.data() + size_; }
    [[nodiscard]] const T* begin() const { return items_.data(); }
    [[nodiscard]] const T* end() const { return items_.data() + size_; }
    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }
    T& back() { return items_[size_ - 1]; }
    [[nodiscard]] const T& back() const { return items_[size_ - 1]; }

    /// The vector must not be full.
    T& push(const T& item) { return items_[size_++] = item; }
    void clear() { size_ = 0; }
    void resize(std::size_t size) { size_ = static_cast<std::uint32_t>(std::min(size, Capacity)); }

    template <class Predicate>
    void eraseIf(Predicate predicate) {
        resize(static_cast<std::size_t>(std::remove_if(begin(), end(), predicate) - begin()));
    }

    /// Inserts `item` in the order given by `less`. If the vector is full, the last item in that order is dropped.
    template <class Less>
    void insertSorted(const T& item, Less less) {
        insertSortedUpTo(Capacity, items_.data(), size_, item, less);
    }

private:
    std::uint32_t size_ = 0;
    std::array<T, Capacity> items_{};
};

} // namespace wits::inline core
