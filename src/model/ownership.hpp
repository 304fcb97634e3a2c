#pragma once

#include "model/component_pool.hpp"
#include "model/sim_context.hpp"

namespace wits::inline model {

/// Records whom a spawned entity belongs to, such as the boss that summoned it. This has nothing to do with the peer
/// that owns an entity in multiplayer.
class Ownership final : public System {
public:
    struct Row {
        Slot slot = noSlot;
        EntityRef owner;
        /// The owner's team when it was recorded, which counts once the owner has gone.
        Symbol team;
    };

    explicit Ownership(SimContext& sim);

    /// Does nothing if `owner` is empty, or if the entity has an owner already and `replaces` is false.
    void set(Slot slot, const EntityRef& owner, bool replaces);
    /// Returns an entity's owner as one side of a relation. It is empty if the entity has none.
    [[nodiscard]] Relations::Key ownerOf(Slot slot) const;
    [[nodiscard]] const SparseSet<Row>& rows() const { return rows_; }

private:
    const SimContext& sim_;
    ComponentPool<Row> rows_;
};

} // namespace wits::inline model
