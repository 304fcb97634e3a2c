#include "nav/frontier.hpp"

namespace wits::nav {

Frontier::Frontier() {
    blocks_.push_back(std::make_unique<Block>());
    heap_.reserve(blockVisits);
    clear();
}

void Frontier::clear() {
    std::fill_n(blocks_.front()->buckets.begin(), minBuckets, none);
    size_ = 0;
    bucketCount_ = minBuckets;
    mask_ = minBuckets - 1;
    heap_.clear();
}

std::uint32_t Frontier::add(level::Cell cell) {
    if (size_ == blocks_.size() * blockVisits) blocks_.push_back(std::make_unique<Block>());
    while (bucketCount_ <= 2 * size_) split();
    at(size_).cell = cell;
    at(size_).closed = false;
    link(size_);
    return size_++;
}

void Frontier::split() {
    const std::uint32_t added = bucketCount_++;
    mask_ |= added;
    bucket(added) = none;
    for (std::uint32_t index = std::exchange(bucket(added & (mask_ >> 1U)), none); index != none;)
        link(std::exchange(index, at(index).next));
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
    std::vector<Visit> visits;
    for (std::uint32_t index = 0; index < size_ && !archive.loading(); ++index) visits.push_back(at(index));
    archive.value("visits", visits);
    if (!archive.loading()) return;
    clear();
    for (const Visit& visit : visits) {
        // Costs must decrease toward the start, which rules out a cycle of parents.
        const bool leadsToStart =
            visit.parent == none ||
            (visit.parent < visits.size() && visits[visit.parent].closed && visits[visit.parent].cost < visit.cost);
        archive.require(leadsToStart && cells.contains(visit.cell) && find(visit.cell) == none,
                        "a search is impossible");
        if (archive.failed()) return;
        offer(visit.cell, visit.cost, estimate(visit.cell), visit.parent, visit.heading);
        at(size_ - 1).closed = visit.closed;
    }
}

} // namespace wits::nav

namespace wits {

void serialize(Columns<level::Cell>& columns) {
    columns.add("x", &level::Cell::x);
    columns.add("z", &level::Cell::z);
}

} // namespace wits
