#pragma once

#include "wits/value.hpp"

#include <optional>
#include <vector>

namespace wits {

template <class Row>
class Columns;

/// One character's notes. It has no clock of its own: whoever owns it sets the time, and lifetimes follow from that.
class Blackboard {
public:
    struct Entry {
        Symbol key;
        Value value;
        Duration written;
        Duration expires;
    };

    /// Null if neither this board nor a parent has the key. Lasts until the next write.
    [[nodiscard]] const Value* find(Symbol key) const {
        const Entry* found = entry(key);
        return found != nullptr ? &found->value : nullptr;
    }
    [[nodiscard]] Value get(Symbol key) const { return has(key) ? *find(key) : Value(); }
    [[nodiscard]] bool has(Symbol key) const { return find(key) != nullptr; }
    /// The time since the key was written.
    [[nodiscard]] std::optional<Duration> age(Symbol key) const;
    /// This board's own keys, without its parent's.
    [[nodiscard]] std::vector<Entry> entries() const;

    /// An empty value removes the key. Writes never reach a parent.
    void set(Symbol key, Value value, std::optional<Duration> lifetime = {});
    void remove(Symbol key) { set(key, {}); }

    /// A board to read when this one lacks a key, such as a squad's. It must outlive this one, and is not saved.
    void setParent(const Blackboard* parent) { parent_ = parent; }

    [[nodiscard]] Duration now() const { return now_; }
    void setTime(Duration now) { now_ = now; }

private:
    friend class QuickTest;
    friend void serialize(Columns<Blackboard>& columns);

    [[nodiscard]] const Entry* entry(Symbol key) const {
        for (const Blackboard* board = this; board != nullptr; board = board->parent_) {
            for (const Entry& each : board->entries_) {
                if (each.key == key && each.expires > now_) return &each;
            }
        }
        return nullptr;
    }

    std::vector<Entry> entries_;
    const Blackboard* parent_ = nullptr;
    Duration now_;
};

} // namespace wits
