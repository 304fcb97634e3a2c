#include "zones/zone_context.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

namespace wits::zones {
namespace {

std::string suffixOf(Entity entity) {
    return fmt::format("@{}", entity.id);
}

} // namespace

std::optional<EntityState> ZoneContext::save(Slot slot, Archive::Purpose purpose) {
    const Identity& identity = access.identity(slot);
    EntityState state{identity.entity,           identity.name, identity.parent, access.hasAgent(slot), 0, access.now(),
                      access.save(slot, purpose)};
    if (const std::string suffix = suffixOf(state.entity); state.name.ends_with(suffix))
        state.name.resize(state.name.size() - suffix.size());
    if (state.size() <= maxItemBytes) return state;
    warn(fmt::format("{} stays in this zone and is not seen from others, because its state is past the limit of {} KiB",
                     inQuotes(state.name), maxItemBytes >> 10U));
    return std::nullopt;
}

Slot ZoneContext::slotFor(const EntityState& state) {
    if (const Slot slot = access.find(state.entity); slot != noSlot) return slot;
    std::string name = state.name;
    while (access.findByName(name) != noSlot) name += suffixOf(state.entity);
    return access.addReplica(state.entity, name, access.find(state.parent) != noSlot ? state.parent : Entity{}, false);
}

bool ZoneContext::load(Slot slot, const EntityState& state, Archive::Purpose purpose, ZoneId from) {
    const Rejection rejection =
        access.load(slot, state.bytes, purpose, state.savedAt, Shift(layout.offsetBetween(from, id)));
    if (rejection)
        warn(fmt::format("{} from the zone {} cannot be loaded: {}", inQuotes(state.name), layout[from].name,
                         *rejection));
    return !rejection;
}

void ZoneContext::warn(const std::string& text) {
    constexpr std::size_t maxWarnings = 100;
    if (warned_.size() < maxWarnings && warned_.insert(text).second) warnings.push_back(text);
}

} // namespace wits::zones
