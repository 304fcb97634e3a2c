#pragma once

#include "model/sparse_set.hpp"
#include "script/tile.hpp"

namespace wits::lua {

class ScriptWorld;

/// An agent, and its tile at the last refresh of the grid. Scripts call an agent a "mobile".
struct EntitySnapshot {
    Slot slot = noSlot;
    Entity entity;
    Tile tile;
    bool isPlayer = false;

    friend bool operator==(const EntitySnapshot&, const EntitySnapshot&) = default;
};

void serialize(Columns<EntitySnapshot>& columns);

/// A spatial hash of all agents, in blocks of 16 x 16 tiles. The first query after `invalidate` refreshes it, and
/// visits only the agents that are awake or marked dirty. It is derived, so it is not saved.
class EntityGrid {
public:
    explicit EntityGrid(const ScriptWorld& world);

    /// Makes the next refresh visit this entity, even if it is dormant or despawned.
    void markDirty(Slot slot);
    /// Call this when agents that are awake may have moved.
    void invalidate() { upToDate_ = false; }

    [[nodiscard]] const level::GridLayout& tiles() const { return tiles_; }
    /// Returns the entity's tile now, which may be newer than the grid's.
    [[nodiscard]] Tile currentTile(Slot slot) const;

    /// Returns null for an entity that is not an agent.
    const EntitySnapshot* find(Slot slot);
    /// Returns the agents within `range` tiles, sorted by id. The list is valid until the next call.
    std::span<const EntitySnapshot> within(Tile centre, int range);

    /// Returns a counter that increases with each change to the grid.
    [[nodiscard]] std::uint64_t version() const { return version_; }
    /// Returns false only if no agent in that range has entered, left or moved since `version`.
    bool changedSince(std::uint64_t version, Tile centre, int range);

private:
    struct Block {
        std::vector<Slot> slots;
        std::uint64_t changedAt = 0;
    };
    struct Entry {
        EntitySnapshot snapshot;
        bool dirty = false;
        /// Null while the entity is not an agent.
        Block* block = nullptr;
    };

    void refresh();
    void refreshEntry(Slot slot);
    template <class Visit>
    void forEachBlock(Tile centre, int range, Visit visit);

    const ScriptWorld& world_;
    level::GridLayout tiles_;
    /// Indexed by slot.
    std::vector<Entry> entries_;
    std::vector<Slot> dirty_;
    /// Never iterated, so its order cannot affect determinism.
    std::unordered_map<std::uint64_t, Block> blocks_;
    std::vector<EntitySnapshot> found_;
    std::uint64_t version_ = 1;
    bool upToDate_ = false;
};

} // namespace wits::lua
