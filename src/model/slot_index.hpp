#pragma once

#include "model/sparse_set.hpp"

namespace wits::inline model {

/// Finds a slot by the hash of a key that is kept elsewhere. It takes a few bytes an entry, where a map takes sixty,
/// and is filled again in a moment after a load.
class SlotIndex {
public:
    /// The slot with that hash for which `matches` holds.
    template <class Matches>
    [[nodiscard]] Slot find(std::uint32_t hash, Matches matches) const {
        if (entries_.empty()) return noSlot;
        std::size_t at = hash & mask();
        while (entries_[at].slot != noSlot && !(entries_[at].hash == hash && matches(entries_[at].slot)))
            at = (at + 1) & mask();
        return entries_[at].slot;
    }

    void add(std::uint32_t hash, Slot slot) {
        if (4 * ++size_ > 3 * entries_.size()) {
            for (const Entry& each :
                 std::exchange(entries_, std::vector<Entry>(std::max<std::size_t>(8, 2 * entries_.size())))) {
                if (each.slot != noSlot) place(each);
            }
        }
        place({hash, slot});
    }

    /// It must be there.
    void remove(std::uint32_t hash, Slot slot) {
        std::size_t gap = hash & mask();
        while (entries_[gap].slot != slot) gap = (gap + 1) & mask();
        // Those after it move up, unless that would put one before the place where a search for it starts.
        for (std::size_t at = (gap + 1) & mask(); entries_[at].slot != noSlot; at = (at + 1) & mask()) {
            if (((at - entries_[at].hash) & mask()) >= ((at - gap) & mask()))
                entries_[std::exchange(gap, at)] = entries_[at];
        }
        entries_[gap] = {};
        --size_;
    }

    [[nodiscard]] std::size_t size() const { return size_; }

private:
    struct Entry {
        std::uint32_t hash = 0;
        Slot slot = noSlot;
    };

    [[nodiscard]] std::size_t mask() const { return entries_.size() - 1; }

    void place(Entry entry) {
        std::size_t at = entry.hash & mask();
        while (entries_[at].slot != noSlot) at = (at + 1) & mask();
        entries_[at] = entry;
    }

    std::vector<Entry> entries_;
    std::size_t size_ = 0;
};

} // namespace wits::inline model
