#pragma once

#include "world/zone_access.hpp"
#include "zones/messages.hpp"

namespace wits::zones {

/// What the parts of one zone share.
struct ZoneContext {
    ZoneContext(const Layout& all, ZoneId zone, World& simulated) : layout(all), id(zone), access(simulated) {}

    [[nodiscard]] const ZoneInfo& info() const { return layout[id]; }
    [[nodiscard]] bool isLocal(Slot slot) const {
        return slot != noSlot && access.idOf(slot) && !access.identity(slot).remote;
    }

    /// Returns an entity's state under its own name, or nothing if that is too large to send.
    std::optional<EntityState> save(Slot slot, Archive::Purpose purpose);
    /// Returns the slot of an entity, and first adds it as an empty replica if it is not here. If another entity has
    /// its name, it is called `NAME@ID` in this zone.
    Slot slotFor(const EntityState& state);
    /// Loads an entity that `from` saved. If that fails, it removes the entity and warns.
    bool load(Slot slot, const EntityState& state, Archive::Purpose purpose, ZoneId from);
    /// Adds to `warnings`, unless the zone has given that warning before.
    void warn(const std::string& text);

    const Layout& layout;
    const ZoneId id;
    world::ZoneAccess access;
    /// The time since the zone was loaded. Unlike world time, it passes while the zone sleeps.
    Duration elapsed;
    /// This step's message for each other zone.
    std::map<ZoneId, BorderMessage> outgoing;
    std::vector<std::string> warnings;

private:
    std::set<std::string> warned_;
};

} // namespace wits::zones
