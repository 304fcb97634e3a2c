#pragma once

#include "core/prefetch.hpp"
#include "model/sparse_set.hpp"

namespace wits::inline model {

/// An open-addressing hash table with linear probing that maps a key's hash to a slot. The keys are stored elsewhere.
/// An entry takes 8 bytes where a standard map takes about 60, and the table is quick to rebuild after a load.
class SlotIndex {
public:
    /// Returns the slot with that hash for which `matches(slot)` is true, or `noSlot`.
    template <class Matches>
    [[nodiscard]] Slot find(std::uint32_t hash, Matches matches) const {
        if (entries_.empty()) return noSlot;
        std::size_t at = home(hash);
        while (entries_[at].slot != noSlot && !(entries_[at].hash == hash && matches(entries_[at].slot)))
            at = (at + 1) & mask();
        return entries_[at].slot;
    }

    void prefetchEntry(std::uint32_t hash) const {
        if (!entries_.empty()) prefetch(&entries_[home(hash)]);
    }

    void add(std::uint32_t hash, Slot slot) {
        if (4 * ++size_ > 3 * entries_.size()) {
            for (const Entry& each :
                 std::exchange(entries_, std::vector<Entry>(std::max<std::size_t>(8, 2 * entries_.size())))) {
                if (each.slot != noSlot) insert(each);
            }
        }
        insert({hash, slot});
    }

    /// Removes an entry, which must exist.
    void remove(std::uint32_t hash, Slot slot) {
        std::size_t gap = home(hash);
        while (entries_[gap].slot != slot) gap = (gap + 1) & mask();
        // Backward-shift deletion: a later entry moves into the gap unless that puts it before its home position.
        for (std::size_t at = (gap + 1) & mask(); entries_[at].slot != noSlot; at = (at + 1) & mask()) {
            if (((at - home(entries_[at].hash)) & mask()) >= ((at - gap) & mask()))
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
    /// Uses the high bits of the hash.
    [[nodiscard]] std::size_t home(std::uint32_t hash) const {
        return static_cast<std::size_t>((std::uint64_t{hash} * entries_.size()) >> 32U);
    }

    void insert(Entry entry) {
        std::size_t at = home(entry.hash);
        while (entries_[at].slot != noSlot) at = (at + 1) & mask();
        entries_[at] = entry;
    }

    std::vector<Entry> entries_;
    std::size_t size_ = 0;
};

} // namespace wits::inline model
