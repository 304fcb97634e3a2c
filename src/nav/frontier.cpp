#include "nav/frontier.hpp"

namespace wits::nav {

Frontier::Frontier() {
    grow();
}

void Frontier::clear() {
    for (const std::uint32_t position : bucketPositions_) table_[position] = none;
    bucketPositions_.clear();
    visits_.clear();
    heap_.clear();
}

void Frontier::grow() {
    table_.assign(std::max<std::size_t>(table_.size() * 2, 8'192), none);
    shift_ = 32 - static_cast<unsigned>(std::countr_zero(table_.size()));
    visits_.reserve(table_.size() / 4 + 1);
    bucketPositions_.reserve(table_.size() / 4 + 1);
    heap_.reserve(table_.size() / 4 + 1);
    for (std::uint32_t index = 0; index < visits_.size(); ++index) {
        std::uint32_t& bucket = bucketOf(visits_[index].cell);
        bucket = index;
        bucketPositions_[index] = static_cast<std::uint32_t>(&bucket - table_.data());
    }
}

void serialize(Columns<Frontier::Visit>& columns) {
    columns.add("cell", &Frontier::Visit::cell);
    columns.add("cost", &Frontier::Visit::cost, ValidRange{0, 1e18});
    columns.add("parent", &Frontier::Visit::parent);
    columns.add("heading", &Frontier::Visit::heading);
    columns.add("closed", &Frontier::Visit::closed);
}

void Frontier::serialize(Archive& archive, level::CellRect cells,
                         const std::function<std::uint64_t(level::Cell)>& estimate) {
    std::vector<Visit> loaded;
    archive.value("visits", archive.loading() ? loaded : visits_);
    if (!archive.loading()) return;
    clear();
    for (const Visit& visit : loaded) {
        // Costs must decrease toward the start, which rules out a cycle of parents.
        const bool leadsToStart =
            visit.parent == none ||
            (visit.parent < loaded.size() && loaded[visit.parent].closed && loaded[visit.parent].cost < visit.cost);
        archive.require(leadsToStart && cells.contains(visit.cell) && find(visit.cell) == none,
                        "a search is impossible");
        if (archive.failed()) return;
        offer(visit.cell, visit.cost, estimate(visit.cell), visit.parent, visit.heading);
        visits_.back().closed = visit.closed;
    }
}

} // namespace wits::nav

namespace wits {

void serialize(Columns<level::Cell>& columns) {
    columns.add("x", &level::Cell::x);
    columns.add("z", &level::Cell::z);
}

} // namespace wits
