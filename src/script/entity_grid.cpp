#include "script/entity_grid.hpp"

#include "script/script_world.hpp"

namespace wits::lua {
namespace {

int blockIndex(int tile) {
    return tile >> 4;
}

std::uint64_t blockKey(int column, int row) {
    return (std::uint64_t{static_cast<std::uint32_t>(column)} << 32U) | static_cast<std::uint32_t>(row);
}

} // namespace

EntityGrid::EntityGrid(const ScriptWorld& world) : world_(world), tiles_(world.tiles()) {}

Tile EntityGrid::currentTile(Slot slot) const {
    return tileAt(tiles_, world_.entities().position(slot));
}

void EntityGrid::markDirty(Slot slot) {
    if (slot >= entries_.size()) entries_.resize(slot + 1);
    if (!std::exchange(entries_[slot].dirty, true)) dirty_.push_back(slot);
    invalidate();
}

void EntityGrid::refresh() {
    if (std::exchange(upToDate_, true)) return;
    entries_.resize(std::max<std::size_t>(entries_.size(), world_.entities().slots()));
    for (const Slot slot : dirty_) refreshEntry(slot);
    dirty_.clear();
    world_.forEachAwakeAgent([&](Slot slot) { refreshEntry(slot); });
}

void EntityGrid::refreshEntry(Slot slot) {
    Entry& entry = entries_[slot];
    entry.dirty = false;
    const EntitySnapshot current = world_.isAgent(slot) ? EntitySnapshot{slot, world_.entities().id(slot),
                                                                         currentTile(slot), world_.isPlayer(slot)}
                                                        : EntitySnapshot{};
    if (current == entry.snapshot) return;
    entry.snapshot = current;
    Block* const to =
        current.entity ? &blocks_[blockKey(blockIndex(current.tile.x), blockIndex(current.tile.y))] : nullptr;
    Block* const from = std::exchange(entry.block, to);
    ++version_;
    if (from != nullptr) from->changedAt = version_;
    if (to != nullptr) to->changedAt = version_;
    if (from == to) return;
    if (from != nullptr) std::erase(from->slots, slot);
    if (to != nullptr) to->slots.push_back(slot);
}

template <class Visit>
void EntityGrid::forEachBlock(Tile centre, int range, Visit visit) {
    refresh();
    for (int row = blockIndex(centre.y - range); row <= blockIndex(centre.y + range); ++row) {
        for (int column = blockIndex(centre.x - range); column <= blockIndex(centre.x + range); ++column) {
            if (const auto found = blocks_.find(blockKey(column, row)); found != blocks_.end()) visit(found->second);
        }
    }
}

const EntitySnapshot* EntityGrid::find(Slot slot) {
    refresh();
    return slot < entries_.size() && entries_[slot].block != nullptr ? &entries_[slot].snapshot : nullptr;
}

std::span<const EntitySnapshot> EntityGrid::within(Tile centre, int range) {
    found_.clear();
    forEachBlock(centre, range, [&](const Block& block) {
        for (const Slot slot : block.slots) {
            if (rangeBetween(entries_[slot].snapshot.tile, centre) <= range) found_.push_back(entries_[slot].snapshot);
        }
    });
    std::ranges::sort(found_, {}, &EntitySnapshot::entity);
    return found_;
}

bool EntityGrid::changedSince(std::uint64_t version, Tile centre, int range) {
    bool changed = false;
    forEachBlock(centre, range, [&](const Block& block) { changed = changed || block.changedAt > version; });
    return changed;
}

void serialize(Columns<EntitySnapshot>& columns) {
    columns.add("entity", &EntitySnapshot::entity);
    columns.add("tile", &EntitySnapshot::tile);
    columns.add("isPlayer", &EntitySnapshot::isPlayer);
}

} // namespace wits::lua
