#include "nav/frontier.hpp"

namespace wits {

Frontier::Frontier() {
    grow();
}

void Frontier::clear() {
    for (const std::uint32_t entry : entries_) table_[entry] = none;
    entries_.clear();
    visits_.clear();
    heap_.clear();
}

void Frontier::grow() {
    table_.assign(std::max<std::size_t>(table_.size() * 2, 16'384), none);
    shift_ = 32 - static_cast<unsigned>(std::countr_zero(table_.size()));
    visits_.reserve(table_.size() / 4 + 1);
    entries_.reserve(table_.size() / 4 + 1);
    heap_.reserve(table_.size() / 4 + 1);
    for (std::uint32_t index = 0; index < visits_.size(); ++index) {
        std::uint32_t& entry = entryOf(visits_[index].cell);
        entry = index;
        entries_[index] = static_cast<std::uint32_t>(&entry - table_.data());
    }
}

} // namespace wits
