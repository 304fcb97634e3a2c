#pragma once

#include "zones/replicas.hpp"

namespace wits::zones {

/// Takes characters out of a zone and puts them into it. The server delivers each transfer exactly once.
class Transfers {
public:
    struct Arrival {
        Entity entity;
        ZoneId from = 0;
    };

    Transfers(ZoneContext& context, Replicas& replicas, const World& world)
        : context_(context), replicas_(replicas), world_(world) {}

    /// Turns entities into replicas of the zone `to`, and appends their transfers.
    void send(ZoneId to, std::span<const Slot> slots, std::vector<Parcel>& parcels);
    /// Repeats a departure that came after the checkpoint from which the zone has been restored.
    void repeatDeparture(ZoneId to, std::span<const EntityState> characters);
    /// Returns whether a player is among the characters.
    bool receive(ZoneId from, std::vector<EntityState> characters);
    /// Tries again to load the characters that needed a definition which the zone did not have.
    void retryWaiting();
    /// Walks the NPCs that have come through a portal, and now want to go home, back through it.
    void leadVisitorsHome();

    [[nodiscard]] std::size_t waitingCount() const { return waiting_.size(); }
    /// Returns, for each neighbour, how many more characters have ever left for it than have come from it.
    [[nodiscard]] const std::map<ZoneId, std::int64_t>& balances() const { return balances_; }
    std::vector<Arrival> takeArrivals() { return std::exchange(arrivals_, {}); }

    void serialize(Archive& archive);

private:
    struct Waiting {
        ZoneId from = 0;
        EntityState state;

        friend void serialize(Columns<Waiting>& columns) {
            columns.add("from", &Waiting::from);
            columns.add("state", &Waiting::state);
        }
    };

    void admit(Waiting character);

    ZoneContext& context_;
    Replicas& replicas_;
    const World& world_;
    std::vector<Waiting> waiting_;
    std::map<ZoneId, std::int64_t> balances_;
    std::vector<Arrival> arrivals_;
};

} // namespace wits::zones
