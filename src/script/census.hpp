#pragma once

#include "model/sparse_set.hpp"
#include "script/tile.hpp"

namespace wits::lua {

class ScriptWorld;

/// A body, and where it stood when it was counted.
struct Mobile {
    Slot slot = noSlot;
    Entity entity;
    Tile tile;
    bool isPlayer = false;

    friend bool operator==(const Mobile&, const Mobile&) = default;
};

void serialize(Columns<Mobile>& columns);

/// Where every body is, by blocks of tiles. It is counted when first asked after `outdate`, and a count looks only at
/// those who are awake or have been touched. All of it is derived, so none is saved.
class Census {
public:
    explicit Census(const ScriptWorld& world);

    /// Something about the entity has changed, even if it sleeps or is gone.
    void touch(Slot slot);
    /// Those who are awake may have moved.
    void outdate() { counted_ = false; }

    [[nodiscard]] const level::GridLayout& tiles() const { return tiles_; }
    /// Where an entity is at this moment.
    [[nodiscard]] Tile presentTile(Slot slot) const;

    /// Null for an entity that has no body.
    const Mobile* find(Slot slot);
    /// In the order of their ids. The list lasts until the next call.
    std::span<const Mobile> within(Tile centre, int range);

    /// Rises with each change.
    [[nodiscard]] std::uint64_t version() const { return version_; }
    /// False only if nobody in that range has come, gone or moved since that version.
    bool changedSince(std::uint64_t version, Tile centre, int range);

private:
    struct Block {
        std::vector<Slot> slots;
        std::uint64_t changedAt = 0;
    };
    struct Entry {
        Mobile mobile;
        bool touched = false;
        /// Null while it has no body.
        Block* block = nullptr;
    };

    void count();
    void recount(Slot slot);
    template <class Visit>
    void forEachBlock(Tile centre, int range, Visit visit);

    const ScriptWorld& world_;
    level::GridLayout tiles_;
    /// By slot.
    std::vector<Entry> entries_;
    std::vector<Slot> touched_;
    /// Only ever asked for one key, so its order reaches nothing.
    std::unordered_map<std::uint64_t, Block> blocks_;
    std::vector<Mobile> found_;
    std::uint64_t version_ = 1;
    bool counted_ = false;
};

} // namespace wits::lua
