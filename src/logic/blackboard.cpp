#include "wits/blackboard.hpp"

#include "core/archive.hpp"
#include "core/random.hpp"
#include "model/slot_index.hpp"

#include <algorithm>

namespace wits {
namespace {

/// A blackboard with more entries than this has an index, and does not keep their order when one is removed.
constexpr std::size_t maxUnindexedEntries = 32;

/// The address differs between runs, which changes the layout of an index but no result.
std::uint32_t keyHash(Symbol key) {
    return static_cast<std::uint32_t>(hashCombine(reinterpret_cast<std::uintptr_t>(key.text().data()), 0));
}

} // namespace

struct Blackboard::Index {
    const Blackboard* parent = nullptr;
    SlotIndex positions{};
    /// No entry expires before this time.
    Duration firstExpiry = never;

    void add(const Entry& entry, std::size_t position) {
        positions.add(keyHash(entry.key), static_cast<Slot>(position));
        firstExpiry = std::min(firstExpiry, entry.expires);
    }
};

Blackboard::Link::Link(const Link& other) : address_(other.address_) {
    if (const Index* index = other.index()) address_ = reinterpret_cast<const std::byte*>(new Index(*index)) + 1;
}

void Blackboard::Link::deleteIndex() const {
    delete index();
}

const Blackboard* Blackboard::Link::parent() const {
    return hasIndex() ? index()->parent : static_cast<const Blackboard*>(address_);
}

void Blackboard::Link::setParent(const Blackboard* parent) {
    if (hasIndex()) {
        index()->parent = parent;
    } else {
        address_ = parent;
    }
}

Blackboard::Index* Blackboard::Link::index() const {
    if (!hasIndex()) return nullptr;
    return reinterpret_cast<Index*>(const_cast<std::byte*>(static_cast<const std::byte*>(address_) - 1));
}

void Blackboard::Link::reindex(const std::vector<Entry>& entries) {
    Link fresh;
    if (entries.size() > maxUnindexedEntries) fresh.address_ = reinterpret_cast<const std::byte*>(new Index) + 1;
    fresh.setParent(parent());
    for (std::size_t position = 0; fresh.hasIndex() && position < entries.size(); ++position)
        fresh.index()->add(entries[position], position);
    std::swap(address_, fresh.address_);
}

std::size_t Blackboard::positionOf(Symbol key) const {
    if (const Index* index = link_.index()) {
        const Slot found = index->positions.find(keyHash(key), [&](Slot each) { return entries_[each].key == key; });
        return std::min<std::size_t>(found, entries_.size());
    }
    return static_cast<std::size_t>(std::ranges::find(entries_, key, &Entry::key) - entries_.begin());
}

const Blackboard::Entry* Blackboard::entryThroughLink(Symbol key) const {
    for (const Blackboard* board = this; board != nullptr; board = board->link_.parent()) {
        const std::size_t position = board->positionOf(key);
        if (position < board->entries_.size() && board->entries_[position].expires > now_)
            return &board->entries_[position];
    }
    return nullptr;
}

std::optional<Duration> Blackboard::age(Symbol key) const {
    const Entry* found = entry(key);
    return found != nullptr ? std::optional(now_ - found->written) : std::nullopt;
}

std::vector<Blackboard::Entry> Blackboard::entries() const {
    std::vector<Entry> live = entries_;
    std::erase_if(live, [&](const Entry& each) { return each.expires <= now_; });
    return live;
}

void Blackboard::set(Symbol key, Value value, std::optional<Duration> lifetime) {
    const std::size_t position = positionOf(key);
    if (value.is(Value::Type::none)) {
        if (position < entries_.size()) erase(position);
        return;
    }
    Entry updated{key, std::move(value), now_, lifetime ? now_ + *lifetime : never};
    if (position == entries_.size()) {
        eraseExpired();
        append(std::move(updated));
        return;
    }
    if (Index* index = link_.index()) index->firstExpiry = std::min(index->firstExpiry, updated.expires);
    entries_[position] = std::move(updated);
}

void Blackboard::append(Entry entry) {
    // Whatever can run out of memory comes first, so that an index never disagrees with the entries.
    if (entries_.size() == entries_.capacity()) entries_.reserve(std::max<std::size_t>(1, 2 * entries_.size()));
    if (Index* index = link_.index()) index->add(entry, entries_.size());
    entries_.push_back(std::move(entry));
    if (!link_.hasIndex() && entries_.size() > maxUnindexedEntries) link_.reindex(entries_);
}

void Blackboard::erase(std::size_t position) {
    const std::size_t last = entries_.size() - 1;
    if (Index* index = link_.index()) {
        index->positions.remove(keyHash(entries_[position].key), static_cast<Slot>(position));
        if (position != last) {
            index->positions.remove(keyHash(entries_[last].key), static_cast<Slot>(last));
            index->add(entries_[last], position);
        }
    }
    if (entries_.size() > maxUnindexedEntries) {
        std::swap(entries_[position], entries_[last]);
        position = last;
    }
    entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(position));
    if (entries_.size() == maxUnindexedEntries) link_.reindex(entries_);
}

void Blackboard::eraseExpired() {
    if (link_.hasIndex() && now_ < link_.index()->firstExpiry) return;
    Duration firstExpiry = never;
    for (std::size_t position = entries_.size(); position-- > 0;) {
        if (entries_[position].expires <= now_) {
            erase(position);
        } else {
            firstExpiry = std::min(firstExpiry, entries_[position].expires);
        }
    }
    if (Index* index = link_.index()) index->firstExpiry = firstExpiry;
}

void serialize(Columns<Blackboard::Entry>& columns) {
    columns.add("key", &Blackboard::Entry::key);
    columns.add("value", &Blackboard::Entry::value);
    columns.add("written", &Blackboard::Entry::written, valid::timestamp);
    columns.add("expires", &Blackboard::Entry::expires, valid::timestamp);
}

void serialize(Columns<Blackboard>& columns) {
    for (Blackboard* board : columns.loaded()) board->link_.reindex({});
    columns.add("entries", &Blackboard::entries_);
    columns.add("now", &Blackboard::now_, valid::timestamp);
    for (Blackboard* board : columns.loaded()) {
        for (Blackboard::Entry& entry : std::exchange(board->entries_, {})) {
            const bool isNew = board->positionOf(entry.key) == board->entries_.size();
            columns.archive().require(isNew, "a blackboard has a key twice");
            if (isNew) board->append(std::move(entry));
        }
        board->entries_.shrink_to_fit();
    }
}

} // namespace wits
