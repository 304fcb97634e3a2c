// The part of `GroundSet` that digs out and walls up the cells of grids.
#include "level/ground_set.hpp"

#include <fmt/format.h>

namespace wits::level {
namespace {

constexpr float keyUnitsPerMetre = 256;
/// Every edit is saved and sent to each peer that joins, so their number is limited.
constexpr std::size_t maxEditedCells = 30'000;

} // namespace

GroundSet::EditKey GroundSet::keyOf(const GridLayout& tiles, Cell tile) {
    const Vec3 centre = componentMax(componentMin(tiles.centreOf(tile), {1e6F, 1e6F, 1e6F}), {-1e6F, -1e6F, -1e6F});
    const auto rounded = [](float metres) { return floorToInt(metres * keyUnitsPerMetre + 0.5F); };
    return {rounded(centre.x), rounded(centre.z), rounded(centre.y)};
}

Rejection GroundSet::setCells(Vec3 from, Vec3 to, bool open) {
    const Aabb region{componentMin(from, to), componentMax(from, to)};
    Edits changed;
    Edits undone;
    bool coversCell = false;
    forEachOver(region, [&](std::uint32_t index) {
        const Ground& ground = *all_[index];
        const GridLayout tiles = ground.geometry.tiles();
        const CellRect cells = tiles.cellsOver(region.low, region.high);
        for (int z = cells.low.z; z <= cells.high.z && changed.size() <= maxEditedCells; ++z) {
            for (int x = cells.low.x; x <= cells.high.x; ++x) {
                if (&under(raised(flat(tiles.centreOf({x, z})), from.y)) != &ground) continue;
                coversCell = true;
                if (ground.geometry.isTileOpen({x, z}) == open) continue;
                (ground.source->isTileOpen({x, z}) == open ? undone : changed)[keyOf(tiles, {x, z})] = open;
            }
        }
    });
    if (!coversCell) return "there is no grid cell there";
    if (edits_.size() + changed.size() > maxEditedCells + undone.size())
        return fmt::format("past the limit of {} cells that differ from the level as it was given", maxEditedCells);
    for (const auto& [key, isOpen] : undone) edits_.erase(key);
    for (const auto& [key, isOpen] : changed) edits_[key] = isOpen;
    changed.merge(undone);
    forEachOver(region, [&](std::uint32_t index) { applyEdits(*all_[index], changed, false); });
    return {};
}

void GroundSet::applyEdits(Ground& ground, const Edits& edits, bool undo) {
    if (!ground.geometry.hasGrid()) return;
    const GridLayout tiles = ground.geometry.tiles();
    const EditKey last = keyOf(tiles, {tiles.width - 1, tiles.height - 1});
    Aabb changed;
    for (auto each = edits.lower_bound(keyOf(tiles, {})); each != edits.end() && each->first <= last; ++each) {
        const auto& [key, open] = *each;
        const Cell tile =
            tiles.cellAt(Vec3{static_cast<float>(key[0]), 0, static_cast<float>(key[1])} / keyUnitsPerMetre);
        if (!CellRect{{}, {tiles.width - 1, tiles.height - 1}}.contains(tile) || keyOf(tiles, tile) != key) continue;
        ground.geometry.setTile(tile, undo ? ground.source->isTileOpen(tile) : open);
        changed.include(tiles.centreOf(tile));
    }
    if (!changed.empty()) editedRegions_.push_back(changed.grown({tiles.cellSize * 0.49F, 0, tiles.cellSize * 0.49F}));
}

void GroundSet::serializeEdits(Archive& archive) {
    if (!archive.loading() && edits_.empty()) return;
    std::vector<EditKey> keys;
    std::vector<std::uint8_t> open;
    if (!archive.loading()) {
        for (const auto& [key, isOpen] : edits_) {
            keys.push_back(key);
            open.push_back(isOpen ? 1 : 0);
        }
    }
    archive.section("editedCells", [&] {
        archive.value("tiles", keys);
        archive.value("open", open);
    });
    archive.require(keys.size() == open.size(), "its edited cells are incomplete");
    if (!archive.loading() || archive.failed()) return;
    Edits loaded;
    for (std::size_t index = 0; index < keys.size(); ++index) loaded[keys[index]] = open[index] != 0;
    if (loaded == edits_) return;
    for (const std::shared_ptr<Ground>& ground : all_) {
        applyEdits(*ground, edits_, true);
        applyEdits(*ground, loaded, false);
    }
    edits_ = std::move(loaded);
}

} // namespace wits::level
