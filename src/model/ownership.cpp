#include "model/ownership.hpp"

namespace wits::inline model {

Ownership::Ownership(SimContext& sim)
    : System(sim), sim_(sim), rows_(*this, {"owners"}, [](Columns<Row>& columns) {
          columns.add("owner", &Row::owner);
          columns.add("team", &Row::team);
      }) {}

void Ownership::set(Slot slot, const EntityRef& owner, bool replaces) {
    if (!owner || (rows_.has(slot) && !replaces)) return;
    const Slot known = sim_.entities.resolve(owner);
    rows_.ensure(slot) =
        known != noSlot ? Row{slot, sim_.entities.id(known), sim_.entities.team(known)} : Row{slot, owner};
}

Relations::Key Ownership::ownerOf(Slot slot) const {
    const Row* row = rows_.find(slot);
    if (row == nullptr) return {};
    const Slot owner = sim_.entities.resolve(row->owner);
    return owner != noSlot ? sim_.relationKey(owner) : Relations::Key{row->owner.entity, row->team};
}

} // namespace wits::inline model
