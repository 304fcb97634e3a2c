#pragma once

#include "wits/value.hpp"

#include <optional>
#include <utility>
#include <vector>

namespace wits {

template <class Row>
class Columns;

/// The key-value store that an NPC's behaviour trees and state machines share. Entries can expire. A blackboard has no
/// clock of its own: its owner calls `setTime`, which a world does for its NPCs.
class Blackboard {
public:
    /// One key and its value.
    struct Entry {
        Symbol key;
        Value value;
        /// The blackboard time of the last write.
        Duration written;
        /// The blackboard time at which the entry expires. Far in the future if the entry has no lifetime.
        Duration expires;
    };

    /// Returns the value of `key` in this blackboard or a parent, or null if the key is absent or has expired. The
    /// pointer is valid until the next write.
    [[nodiscard]] const Value* find(Symbol key) const {
        const Entry* found = entry(key);
        return found != nullptr ? &found->value : nullptr;
    }
    /// Returns a copy of the value of `key`, or an empty value where `find` returns null.
    [[nodiscard]] Value get(Symbol key) const { return has(key) ? *find(key) : Value(); }
    /// Returns true if this blackboard or a parent holds an unexpired value for `key`.
    [[nodiscard]] bool has(Symbol key) const { return find(key) != nullptr; }
    /// Returns the time since `key` was last written, or `std::nullopt` if it is absent or has expired.
    [[nodiscard]] std::optional<Duration> age(Symbol key) const;
    /// Returns a copy of this blackboard's unexpired entries, without those of its parent.
    [[nodiscard]] std::vector<Entry> entries() const;

    /// Writes `key`, which expires after `lifetime` if one is given. An empty value removes the key. The parent is
    /// never modified.
    void set(Symbol key, Value value, std::optional<Duration> lifetime = {});
    /// Removes `key` from this blackboard. A parent's value for the same key becomes visible again.
    void remove(Symbol key) { set(key, {}); }

    /// Sets the blackboard to read when this one lacks a key, such as a squad's, or null for none. The parent is not
    /// owned, must outlive this blackboard, and is not saved.
    void setParent(const Blackboard* parent) { link_.setParent(parent); }

    /// Returns the time last given to `setTime`.
    [[nodiscard]] Duration now() const { return now_; }
    /// Sets the current time, against which ages and lifetimes are measured.
    void setTime(Duration now) { now_ = now; }

private:
    friend class FastCondition;
    friend void serialize(Columns<Blackboard>& columns);

    /// A hash table of the keys, which only a large blackboard has.
    struct Index;

    /// One pointer: to the parent, or with its lowest bit set, to an owned `Index`, which then knows the parent.
    class Link {
    public:
        Link() = default;
        Link(const Link& other);
        Link(Link&& other) noexcept : address_(std::exchange(other.address_, nullptr)) {}
        Link& operator=(Link other) noexcept {
            std::swap(address_, other.address_);
            return *this;
        }
        ~Link() {
            if (hasIndex()) deleteIndex();
        }

        [[nodiscard]] bool empty() const { return address_ == nullptr; }
        [[nodiscard]] bool hasIndex() const { return (reinterpret_cast<std::uintptr_t>(address_) & 1U) != 0; }
        [[nodiscard]] Index* index() const;
        [[nodiscard]] const Blackboard* parent() const;
        void setParent(const Blackboard* parent);
        /// Builds an index of `entries` if they are many, and otherwise drops it.
        void reindex(const std::vector<Entry>& entries);

    private:
        void deleteIndex() const;

        const void* address_ = nullptr;
    };

    [[nodiscard]] const Entry* entry(Symbol key) const {
        if (!link_.empty()) return entryThroughLink(key);
        for (const Entry& each : entries_) {
            if (each.key == key && each.expires > now_) return &each;
        }
        return nullptr;
    }
    [[nodiscard]] const Entry* entryThroughLink(Symbol key) const;
    /// Returns the position of a key's entry, even if it has expired, or else the number of entries.
    [[nodiscard]] std::size_t positionOf(Symbol key) const;
    void append(Entry entry);
    void erase(std::size_t position);
    void eraseExpired();

    std::vector<Entry> entries_;
    Link link_;
    Duration now_;
};

} // namespace wits
