#pragma once

#include "level/box.hpp"
#include "level/grid_layout.hpp"
#include "level/heightfield.hpp"
#include "level/mesh.hpp"
#include "level/thin_walls.hpp"
#include "wits/components.hpp"

namespace wits::level {

/// The static part of a level or of one chunk: a grid, a heightfield or a triangle mesh. A snapshot identifies it by
/// its hash. A copy shares the heights and the mesh.
class LevelGeometry {
public:
    /// `navigation` must have passed the validation of its field table.
    explicit LevelGeometry(const Navigation& navigation);

    /// Returns a copy that is moved by `offset`. It keeps the hash.
    [[nodiscard]] LevelGeometry shifted(Vec3 offset) const;
    /// Opens or closes one cell of `tiles`. It keeps the hash.
    void setTile(Cell tile, bool open);

    [[nodiscard]] bool hasGrid() const { return layout_.width > 0; }
    /// Returns the cells that navigation uses. With thin walls there are four in each tile, so that a body can straddle
    /// the edge between two tiles.
    [[nodiscard]] const GridLayout& layout() const { return layout_; }
    /// Returns the cells as they were given.
    [[nodiscard]] GridLayout tiles() const;
    [[nodiscard]] bool isTileOpen(Cell tile) const { return open_.get(tile.x * cellsPerTile_, tile.z * cellsPerTile_); }
    /// Returns whether the cells were given one by one, as in `rows` and `map`.
    [[nodiscard]] bool isTiled() const { return tiled_; }
    /// Returns the cells that are neither walls nor too steep.
    [[nodiscard]] const BitGrid& openCells() const { return open_; }
    [[nodiscard]] const ThinWalls& thinWalls() const { return thinWalls_; }
    /// Returns null unless the grid has heights. They are measured from `origin`.
    [[nodiscard]] const Heightfield* heightfield() const { return heightfield_.get(); }
    [[nodiscard]] bool hasHeightfield() const { return static_cast<bool>(heightfield_); }
    /// Returns null unless the level is made of triangles, in which case it has no grid. They are relative to `origin`.
    [[nodiscard]] const Mesh* mesh() const { return mesh_.get(); }
    /// Returns how far the geometry has been shifted.
    [[nodiscard]] Vec3 origin() const { return origin_; }
    [[nodiscard]] Aabb bounds() const;

    [[nodiscard]] std::uint64_t hash() const { return hash_; }
    /// Returns whether an earlier release gave the same level that hash, because it read or baked the level wrongly.
    [[nodiscard]] bool hadHash(std::uint64_t hash) const {
        return std::ranges::find(formerHashes_, hash) != formerHashes_.end();
    }

    /// Returns the height of a grid's floor or terrain under `point`.
    [[nodiscard]] float heightAt(Vec3 point) const {
        return heightfield_ ? origin_.y + heightfield_->at(layout_.toGrid(point)) : origin_.y;
    }
    /// Returns the height of the highest surface within `range` metres above or below `point`.
    [[nodiscard]] std::optional<float> floorNear(Vec3 point, float range) const;

    /// Returns whether no static geometry blocks the segment.
    [[nodiscard]] bool isClear(Vec3 from, Vec3 to) const;
    /// Returns the fraction of the segment at which it first hits a wall, the terrain or a triangle, or 1 if it hits
    /// nothing.
    [[nodiscard]] float raycast(Vec3 from, Vec3 to) const;

private:
    void initGrid(const Navigation& navigation, std::size_t width, std::size_t height);
    void buildHeightfield(const Navigation& navigation);
    void buildFromRows(const Navigation& navigation);
    void buildOpenFloor(const Navigation& navigation);
    [[nodiscard]] float raycastTerrain(Vec3 from, Vec3 to) const;

    Vec3 origin_;
    GridLayout layout_;
    BitGrid open_;
    ThinWalls thinWalls_;
    std::shared_ptr<const Heightfield> heightfield_;
    std::shared_ptr<const Mesh> mesh_;
    int cellsPerTile_ = 1;
    bool hasWalls_ = false;
    bool tiled_ = false;
    std::uint64_t hash_ = 0;
    std::vector<std::uint64_t> formerHashes_;
};

} // namespace wits::level
