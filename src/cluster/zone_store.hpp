// One server's access to the stored state of one zone.
//
// The state is the last checkpoint, plus the transfers that the stream has received since. A transfer is one record,
// under the key `FROM.TO`. Writing it is the single moment at which its characters change zones: restoring either zone
// replays it. A checkpoint is taken only while none of the zone's own transfers is unconfirmed.
//
// Every write is a compare-and-set. A claim raises the token in the lease, and then appends a mark with that token to
// each of the zone's keys in the stream. The broker itself therefore refuses all later writes of the previous holder.
#pragma once

#include "cluster/records.hpp"

#include <map>

namespace wits::cluster {

/// Another server has claimed the zone.
class LeaseLost : public std::exception {};

struct StoredTransfer {
    std::int64_t sequence = 0;
    ZoneId from = 0;
    ZoneId to = 0;
    /// It is empty for the mark of a claim.
    std::string characters;
};

/// Every function waits for the broker, may throw `Unavailable` or `LeaseLost`, and can be called again after
/// `Unavailable`. `claim` comes first. Calls of `send` must not overlap, and nor must those of `commit`.
class ZoneStore {
public:
    /// The sequence of the zone's last transfer to each neighbour.
    using Sent = std::map<ZoneId, std::int64_t>;

    struct Claim {
        Lease lease;
        /// The transfers to and from the zone since its checkpoint, in order.
        std::vector<StoredTransfer> backlog;
    };

    ZoneStore(Broker& broker, const zones::Layout& layout, ZoneId zone, std::string server)
        : broker_(broker), layout_(layout), zone_(zone), server_(std::move(server)) {}

    /// Takes the lease. It throws `LeaseLost` if a live server has it.
    Claim claim();
    /// Checks that the lease is still held, and makes any claim that is under way fail.
    void confirm();
    void release();

    /// Appends a transfer, and returns its sequence. `number` must differ from that of the last call.
    std::int64_t send(ZoneId to, std::uint64_t number, std::string_view characters);
    [[nodiscard]] std::vector<StoredTransfer> arrivalsAfter(std::int64_t sequence) const;

    /// Stores a checkpoint, and returns the new lease. `next` is the current one, with the checkpoint's details.
    Lease commit(Lease next, std::span<const Bytes> checkpoint);
    /// Removes the transfers that the checkpoints of both their zones include, and returns the neighbours that have
    /// not caught up.
    Sent trim(Sent checkpointed);

private:
    [[nodiscard]] std::string keyTo(ZoneId to) const;
    [[nodiscard]] std::string objectName(std::int64_t token, std::int64_t number) const;
    [[nodiscard]] std::vector<StoredTransfer> transfersAfter(const std::string& filter, std::int64_t sequence) const;
    /// Returns a zone's lease and the sequence of its record, which is 0 if it has none.
    [[nodiscard]] std::pair<Lease, std::uint64_t> readLease(ZoneId zone) const;
    void changeLease(const std::function<void(Lease&)>& change);
    void fence(ZoneId to);

    Broker& broker_;
    const zones::Layout& layout_;
    ZoneId zone_;
    std::string server_;
    std::int64_t token_ = 0;
    /// The sequence of the last record of each of the zone's keys in the stream of transfers.
    std::map<ZoneId, std::uint64_t> heads_;
};

} // namespace wits::cluster
