#include "script/census.hpp"

#include "script/script_world.hpp"

namespace wits::lua {
namespace {

int blockLine(int tile) {
    return tile >> 4;
}

std::uint64_t blockKey(int column, int row) {
    return (std::uint64_t{static_cast<std::uint32_t>(column)} << 32U) | static_cast<std::uint32_t>(row);
}

} // namespace

Census::Census(const ScriptWorld& world) : world_(world), tiles_(world.tiles()) {}

Tile Census::presentTile(Slot slot) const {
    return tileAt(tiles_, world_.entities().position(slot));
}

void Census::touch(Slot slot) {
    if (slot >= entries_.size()) entries_.resize(slot + 1);
    if (!std::exchange(entries_[slot].touched, true)) touched_.push_back(slot);
    outdate();
}

void Census::count() {
    if (std::exchange(counted_, true)) return;
    entries_.resize(std::max<std::size_t>(entries_.size(), world_.entities().slots()));
    for (const Slot slot : touched_) recount(slot);
    touched_.clear();
    world_.forEachAwakeAgent([&](Slot slot) { recount(slot); });
}

void Census::recount(Slot slot) {
    Entry& entry = entries_[slot];
    entry.touched = false;
    const Mobile now = world_.isAgent(slot)
                           ? Mobile{slot, world_.entities().id(slot), presentTile(slot), world_.isPlayer(slot)}
                           : Mobile{};
    if (now == entry.mobile) return;
    entry.mobile = now;
    Block* const to = now.entity ? &blocks_[blockKey(blockLine(now.tile.x), blockLine(now.tile.y))] : nullptr;
    Block* const from = std::exchange(entry.block, to);
    ++version_;
    if (from != nullptr) from->changedAt = version_;
    if (to != nullptr) to->changedAt = version_;
    if (from == to) return;
    if (from != nullptr) std::erase(from->slots, slot);
    if (to != nullptr) to->slots.push_back(slot);
}

template <class Visit>
void Census::forEachBlock(Tile centre, int range, Visit visit) {
    count();
    for (int row = blockLine(centre.y - range); row <= blockLine(centre.y + range); ++row) {
        for (int column = blockLine(centre.x - range); column <= blockLine(centre.x + range); ++column) {
            if (const auto found = blocks_.find(blockKey(column, row)); found != blocks_.end()) visit(found->second);
        }
    }
}

const Mobile* Census::find(Slot slot) {
    count();
    return slot < entries_.size() && entries_[slot].block != nullptr ? &entries_[slot].mobile : nullptr;
}

std::span<const Mobile> Census::within(Tile centre, int range) {
    found_.clear();
    forEachBlock(centre, range, [&](const Block& block) {
        for (const Slot slot : block.slots) {
            if (rangeBetween(entries_[slot].mobile.tile, centre) <= range) found_.push_back(entries_[slot].mobile);
        }
    });
    std::ranges::sort(found_, {}, &Mobile::entity);
    return found_;
}

bool Census::changedSince(std::uint64_t version, Tile centre, int range) {
    bool changed = false;
    forEachBlock(centre, range, [&](const Block& block) { changed = changed || block.changedAt > version; });
    return changed;
}

void serialize(Columns<Mobile>& columns) {
    columns.add("entity", &Mobile::entity);
    columns.add("tile", &Mobile::tile);
    columns.add("isPlayer", &Mobile::isPlayer);
}

} // namespace wits::lua
