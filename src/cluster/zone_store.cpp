#include "cluster/zone_store.hpp"

#include <fmt/format.h>

#include <charconv>

namespace wits::cluster {
namespace {

// A record of the stream starts with the line `TOKEN NUMBER`, which makes it unique.

/// Returns the number at the start of a text, or 0.
template <class Number>
Number leadingNumber(std::string_view text) {
    Number number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

std::string_view after(std::string_view text, char separator) {
    return text.substr(std::min(text.size(), text.find(separator) + 1));
}

} // namespace

std::string ZoneStore::keyTo(ZoneId to) const {
    return fmt::format("{}.{}", zone_, to);
}

std::string ZoneStore::objectName(std::int64_t token, std::int64_t number) const {
    return fmt::format("{}/{}/{}", layout_[zone_].name, token, number);
}

std::pair<Lease, std::uint64_t> ZoneStore::readLease(ZoneId zone) const {
    const std::optional<Record> record = broker_.last(Stream::leases, leaseKey(layout_[zone].name));
    return record ? std::pair(readRecord<Lease>(*record), record->sequence) : std::pair(Lease{}, std::uint64_t{0});
}

ZoneStore::Claim ZoneStore::claim() {
    // The lease is read before the heartbeat. A holder that comes back writes them in the opposite order.
    auto [lease, sequence] = readLease(zone_);
    if (!lease.server.empty() && lease.server != server_ && broker_.last(Stream::servers, lease.server))
        throw LeaseLost();
    const std::string unfinished = objectName(lease.token, lease.checkpoints + 1);
    lease.server = server_;
    token_ = ++lease.token;
    if (broker_.append(Stream::leases, leaseKey(layout_[zone_].name), writeFields(lease).dump(), sequence) == 0)
        throw LeaseLost();
    for (const zones::Neighbour& neighbour : layout_[zone_].neighbours) fence(neighbour.zone);

    // A holder that died in the middle of a checkpoint has left one of these behind.
    if (sequence != 0) broker_.removeObject(unfinished);
    if (!lease.previous.empty()) broker_.removeObject(lease.previous);
    Claim claim{lease, transfersAfter(fmt::format("{}.*", zone_), lease.cursors.departures)};
    std::ranges::move(arrivalsAfter(lease.cursors.arrivals), std::back_inserter(claim.backlog));
    std::ranges::sort(claim.backlog, {}, &StoredTransfer::sequence);
    return claim;
}

void ZoneStore::fence(ZoneId to) {
    for (std::uint64_t& head = heads_[to] = 0; head == 0;) {
        const Record last = broker_.last(Stream::transfers, keyTo(to)).value_or(Record{});
        if (leadingNumber<std::int64_t>(last.data) > token_) throw LeaseLost();
        head = broker_.append(Stream::transfers, keyTo(to), fmt::format("{} 0\n", token_), last.sequence);
    }
}

void ZoneStore::changeLease(const std::function<void(Lease&)>& change) {
    for (std::uint64_t written = 0; written == 0;) {
        auto [lease, sequence] = readLease(zone_);
        if (lease.token != token_) throw LeaseLost();
        change(lease);
        written = broker_.append(Stream::leases, leaseKey(layout_[zone_].name), writeFields(lease).dump(), sequence);
    }
}

void ZoneStore::confirm() {
    changeLease([](Lease& /*unchanged*/) {});
}

void ZoneStore::release() {
    changeLease([](Lease& lease) { lease.server.clear(); });
}

std::int64_t ZoneStore::send(ZoneId to, std::uint64_t number, std::string_view characters) {
    const std::string data = fmt::format("{} {}\n", token_, number).append(characters);
    std::uint64_t sequence = broker_.append(Stream::transfers, keyTo(to), data, heads_.at(to));
    if (sequence == 0) { // Either the zone has been claimed, or an earlier attempt succeeded and its answer was lost.
        const std::optional<Record> last = broker_.last(Stream::transfers, keyTo(to));
        if (!last || last->data != data) throw LeaseLost();
        sequence = last->sequence;
    }
    heads_[to] = sequence;
    return static_cast<std::int64_t>(sequence);
}

std::vector<StoredTransfer> ZoneStore::transfersAfter(const std::string& filter, std::int64_t sequence) const {
    std::vector<StoredTransfer> transfers;
    for (const Record& record : broker_.all(Stream::transfers, filter, sequence)) {
        transfers.push_back({static_cast<std::int64_t>(record.sequence), leadingNumber<ZoneId>(record.key),
                             leadingNumber<ZoneId>(after(record.key, '.')), std::string(after(record.data, '\n'))});
        if (std::max(transfers.back().from, transfers.back().to) >= layout_.size())
            throw std::runtime_error("the stream of transfers has the unknown key " + inQuotes(record.key));
    }
    return transfers;
}

std::vector<StoredTransfer> ZoneStore::arrivalsAfter(std::int64_t sequence) const {
    return transfersAfter(fmt::format("*.{}", zone_), sequence);
}

Lease ZoneStore::commit(Lease next, std::span<const Bytes> checkpoint) {
    next.previous = std::exchange(next.checkpoint, objectName(token_, ++next.checkpoints));
    // If an earlier attempt got as far as the lease, the object is in use and must not be written again.
    const Lease stored = readLease(zone_).first;
    if (stored.token != token_) throw LeaseLost();
    if (stored.checkpoint != next.checkpoint) broker_.putObject(next.checkpoint, checkpoint);
    try {
        changeLease([&](Lease& lease) { lease = next; });
    } catch (const LeaseLost&) {
        if (readLease(zone_).first.checkpoint != next.checkpoint) broker_.removeObject(next.checkpoint);
        throw;
    }
    if (!next.previous.empty()) broker_.removeObject(next.previous);
    return next;
}

ZoneStore::Sent ZoneStore::trim(Sent checkpointed) {
    std::erase_if(checkpointed, [&](const auto& each) {
        const auto& [to, sent] = each;
        const std::int64_t received = readLease(to).first.cursors.arrivals;
        // The last record stays, since the next compare-and-set expects it.
        broker_.purge(Stream::transfers, keyTo(to), std::min(sent, received + 1));
        return received >= sent;
    });
    return checkpointed;
}

} // namespace wits::cluster
