#include "level/level_geometry.hpp"

#include "core/file_header.hpp"
#include "core/random.hpp"
#include "level/sweep.hpp"

namespace wits::level {

LevelGeometry::LevelGeometry(const Navigation& navigation) {
    if (!navigation.rows.empty()) buildFromRows(navigation);
    if (navigation.size) buildOpenFloor(navigation);
    if (!navigation.heights.empty()) buildHeightfield(navigation);
    if (!navigation.triangles.empty()) mesh_ = std::make_shared<const Mesh>(navigation);
    hash_ = hashCombine(hashBytes(std::as_bytes(std::span(&layout_, 1))), hashBytes(std::as_bytes(open_.words())));
    if (!thinWalls_.empty()) hash_ = hashCombine(hash_, hashBytes(std::as_bytes(thinWalls_.all())));
    if (heightfield_) hash_ = hashCombine(hash_, hashBytes(std::as_bytes(heightfield_->heights())));
    if (mesh_) {
        for (const std::uint64_t former : mesh_->formerHashes()) formerHashes_.push_back(hashCombine(hash_, former));
        hash_ = hashCombine(hash_, mesh_->hash());
    } else {
        const GeometryHistory history = GeometryHistory::of(navigation);
        formerHashes_.assign(history.formerHashes().begin(), history.formerHashes().end());
    }
}

void LevelGeometry::initGrid(const Navigation& navigation, std::size_t width, std::size_t height) {
    const float cell = navigation.cellSize.value_or(1);
    layout_ = {{navigation.originX - cell / 2, 0, navigation.originZ - cell / 2},
               cell / static_cast<float>(cellsPerTile_),
               static_cast<int>(width) * cellsPerTile_,
               static_cast<int>(height) * cellsPerTile_};
    open_ = BitGrid(layout_.width, layout_.height);
}

void LevelGeometry::buildHeightfield(const Navigation& navigation) {
    initGrid(navigation, navigation.heights.front().size(), navigation.heights.size());
    heightfield_ = std::make_shared<const Heightfield>(navigation.heights);
    const Heightfield& terrain = *heightfield_;
    const float slope = radians(navigation.maxSlope);
    // The tolerance keeps a slope of exactly the limit walkable despite rounding.
    const float maxRise = layout_.cellSize * sine(slope) / std::max(cosine(slope), 1e-9F) * 1.001F;
    for (int z = 0; z < layout_.height; ++z) {
        for (int x = 0; x < layout_.width; ++x) open_.set(x, z, terrain.rise(x, z) <= maxRise);
    }
}

void LevelGeometry::buildFromRows(const Navigation& navigation) {
    tiled_ = true;
    if (!navigation.walls.empty()) cellsPerTile_ = 2;
    initGrid(navigation, navigation.rows.front().size(), navigation.rows.size());
    for (int z = 0; z < layout_.height; ++z) {
        const std::string& row = navigation.rows[static_cast<std::size_t>(z / cellsPerTile_)];
        for (std::size_t first = row.find('.'); first != std::string::npos;) {
            const std::size_t end = std::min(row.find('#', first), row.size());
            open_.fill(z, static_cast<int>(first) * cellsPerTile_, static_cast<int>(end) * cellsPerTile_ - 1, true);
            first = row.find('.', end);
        }
        hasWalls_ |= row.find('#') != std::string::npos;
    }
    thinWalls_ = ThinWalls(navigation.walls, layout_);
    hasWalls_ |= !thinWalls_.empty();
}

void LevelGeometry::buildOpenFloor(const Navigation& navigation) {
    const float cell = navigation.cellSize.value_or(0.5F);
    const Vec3 size = navigation.size.value_or(Vec3{});
    const int width = std::max(1, ceilToInt(size.x / cell - 1e-3F));
    const int height = std::max(1, ceilToInt(size.z / cell - 1e-3F));
    layout_ = {Vec3{static_cast<float>(width), 0, static_cast<float>(height)} * (-cell / 2), cell, width, height};
    open_ = BitGrid(width, height);
    for (int z = 0; z < height; ++z) open_.fill(z, 0, width - 1, true);
}

LevelGeometry LevelGeometry::shifted(Vec3 offset) const {
    LevelGeometry moved = *this;
    moved.origin_ += offset;
    moved.layout_.corner += offset;
    return moved;
}

GridLayout LevelGeometry::tiles() const {
    return {layout_.corner, layout_.cellSize * static_cast<float>(cellsPerTile_), layout_.width / cellsPerTile_,
            layout_.height / cellsPerTile_};
}

void LevelGeometry::setTile(Cell tile, bool open) {
    for (int z = tile.z * cellsPerTile_; z < (tile.z + 1) * cellsPerTile_; ++z)
        open_.fill(z, tile.x * cellsPerTile_, (tile.x + 1) * cellsPerTile_ - 1, open);
    hasWalls_ |= !open;
}

Aabb LevelGeometry::bounds() const {
    if (mesh_) return mesh_->triangles.bounds().shifted(origin_);
    if (!hasGrid()) return {};
    const Vec3 far = layout_.toWorld(static_cast<float>(layout_.width), static_cast<float>(layout_.height));
    return {raised(layout_.toWorld(0, 0), heightfield_ ? heightfield_->bottom() : 0),
            raised(far, heightfield_ ? heightfield_->top() : 0)};
}

std::optional<float> LevelGeometry::floorNear(Vec3 point, float range) const {
    if (mesh_) {
        const float fraction = raycast(raised(point, range), raised(point, -range));
        return fraction < 1 ? std::optional(point.y + range * (1 - 2 * fraction)) : std::nullopt;
    }
    const bool isOver = hasGrid() && bounds().flattened().grown({1e-3F, 0, 1e-3F}).contains(flat(point));
    return isOver && std::abs(heightAt(point) - point.y) <= range ? std::optional(heightAt(point)) : std::nullopt;
}

float LevelGeometry::raycastTerrain(Vec3 from, Vec3 to) const {
    return heightfield_->raycast(raised(layout_.toGrid(from), -origin_.y), raised(layout_.toGrid(to), -origin_.y));
}

bool LevelGeometry::isClear(Vec3 from, Vec3 to) const {
    constexpr float rayRadius = 0.002F;
    if (mesh_) return mesh_->triangles.isClear(from - origin_, to - origin_);
    if (heightfield_) return raycastTerrain(from, to) == 1;
    if (!hasWalls_) return true;
    from = layout_.toGrid(from);
    to = layout_.toGrid(to);
    return lineIsClear(open_, from, to) && (thinWalls_.empty() || thinWalls_.isClear(from, to, rayRadius));
}

float LevelGeometry::raycast(Vec3 from, Vec3 to) const {
    if (mesh_) return mesh_->triangles.raycast(from - origin_, to - origin_);
    if (heightfield_) return raycastTerrain(from, to);
    if (isClear(from, to)) return 1;
    // Bisection with `isClear` keeps the two queries consistent. Each half is tested once, so it costs about two rays.
    float open = 0;
    float blocked = 1;
    for (int round = 0; round < 20; ++round) {
        const float middle = (open + blocked) / 2;
        (isClear(lerp(from, to, open), lerp(from, to, middle)) ? open : blocked) = middle;
    }
    return open;
}

} // namespace wits::level
