#include "wits/blackboard.hpp"

#include "core/archive.hpp"

#include <algorithm>

namespace wits {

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
    const auto found = std::ranges::find(entries_, key, &Entry::key);
    if (value.is(Value::Type::none)) {
        if (found != entries_.end()) entries_.erase(found);
        return;
    }
    Entry updated{key, std::move(value), now_, lifetime ? now_ + *lifetime : never};
    if (found != entries_.end()) {
        *found = std::move(updated);
        return;
    }
    std::erase_if(entries_, [&](const Entry& each) { return each.expires <= now_; });
    entries_.push_back(std::move(updated));
}

void serialize(Columns<Blackboard::Entry>& columns) {
    columns.add("key", &Blackboard::Entry::key);
    columns.add("value", &Blackboard::Entry::value);
    columns.add("written", &Blackboard::Entry::written, valid::timestamp);
    columns.add("expires", &Blackboard::Entry::expires, valid::timestamp);
}

void serialize(Columns<Blackboard>& columns) {
    columns.add("entries", &Blackboard::entries_);
    columns.add("now", &Blackboard::now_, valid::timestamp);
}

} // namespace wits
