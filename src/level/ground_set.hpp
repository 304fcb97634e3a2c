#pragma once

#include "core/archive.hpp"
#include "level/level_geometry.hpp"
#include "model/command_call.hpp"

#include <map>

namespace wits::level {

/// One piece of a level's ground, in world space: the scene's own, or a chunk.
struct Ground {
    /// The chunk's entity, or null for the scene's own ground.
    Entity chunk;
    /// The geometry as it was given, before it was placed and its cells were edited.
    std::shared_ptr<const LevelGeometry> source;
    LevelGeometry geometry;
    Aabb bounds = geometry.bounds();
};

/// All the ground of a level, and the changes that have been made to the cells of its grids.
class GroundSet {
public:
    explicit GroundSet(const std::shared_ptr<const LevelGeometry>& scene);

    /// Returns the scene's own ground, which may be empty.
    [[nodiscard]] const Ground& scene() const { return *scene_; }
    /// Returns the ground that is not empty, in order of `Ground::chunk`.
    [[nodiscard]] std::span<const std::shared_ptr<Ground>> all() const { return all_; }
    [[nodiscard]] bool hasChunks() const { return !all_.empty() && all_.back()->chunk; }
    [[nodiscard]] bool hasMesh() const { return hasMesh_; }
    [[nodiscard]] bool hasTerrain() const { return hasTerrain_; }
    [[nodiscard]] Aabb bounds() const;
    /// Returns a hash of all the ground as it is now.
    [[nodiscard]] std::uint64_t hash() const;

    void add(Entity chunk, const std::shared_ptr<const LevelGeometry>& source, Vec3 origin);
    /// Does nothing if there is no such chunk.
    void remove(Entity chunk);
    /// Applies a `setCells` command. The edits belong to the place, so they outlast the chunk that is there.
    Rejection setCells(Vec3 from, Vec3 to, bool open);
    /// Saves or loads the edits. It writes nothing if there are none.
    void serializeEdits(Archive& archive);
    /// Each returns the regions that have changed since its last call.
    std::vector<Aabb> takeEditedRegions() { return std::exchange(editedRegions_, {}); }
    std::vector<Aabb> takeStreamedRegions() { return std::exchange(streamedRegions_, {}); }

    /// Calls `visit(index)` for each of `all` that overlaps `region` as seen from above.
    template <class Visit>
    void forEachOver(const Aabb& region, Visit visit) const {
        hierarchy_.within(region.flattened(), [&](std::uint32_t index) {
            if (all_[index]->bounds.flattened().overlaps(region.flattened())) visit(index);
        });
    }

    /// Returns whether no ground blocks the segment.
    [[nodiscard]] bool isClear(Vec3 from, Vec3 to) const {
        return scene_->geometry.isClear(from, to) && (!hasChunks() || isClearOfChunks(from, to));
    }
    /// Returns the fraction of the segment at which it first hits any ground, or 1.
    [[nodiscard]] float raycast(Vec3 from, Vec3 to) const;

    /// Returns the ground that a point is over, or the one at the nearest height if there are several, or else the
    /// scene's own.
    [[nodiscard]] const Ground& under(Vec3 point) const;
    /// Returns the height of the grid's floor or terrain under `point`.
    [[nodiscard]] float heightAt(Vec3 point) const { return under(point).geometry.heightAt(point); }
    /// Returns whether a point is over any ground, and within a storey of that ground's range of heights.
    [[nodiscard]] bool supports(Vec3 point) const;

    /// Returns whether the triangles of any mesh have that area tag.
    [[nodiscard]] bool hasTag(Symbol tag) const { return std::ranges::count(tags_, tag) > 0; }
    /// Calls `visit(tag, distance)` as `TaggedGround::forEachNear` does, for every mesh.
    template <class Visit>
    void forEachTagNear(Vec3 point, float reach, Visit visit) const {
        if (tags_.empty()) return;
        forEachOver(Aabb{point, point}.grown({reach, 0, reach}), [&](std::uint32_t index) {
            const LevelGeometry& geometry = all_[index]->geometry;
            if (geometry.mesh() == nullptr) return;
            const TaggedGround& tagged = geometry.mesh()->taggedGround;
            tagged.forEachNear(point - geometry.origin(), reach,
                               [&](std::size_t tag, float distance) { visit(tagged.tags()[tag], distance); });
        });
    }

private:
    /// The X, Z and Y coordinates of a tile's centre, in units of 1/256 m.
    using EditKey = std::array<std::int32_t, 3>;
    using Edits = std::map<EditKey, bool>;

    void reindex();
    [[nodiscard]] bool isClearOfChunks(Vec3 from, Vec3 to) const;
    static EditKey keyOf(const GridLayout& tiles, Cell tile);
    /// Sets the tiles of `ground` that `edits` lists, or with `undo`, puts them back as they were given.
    void applyEdits(Ground& ground, const Edits& edits, bool undo);

    std::shared_ptr<Ground> scene_;
    std::vector<std::shared_ptr<Ground>> all_;
    /// The tiles that differ from their source, each with whether it is open.
    Edits edits_;
    std::vector<Aabb> editedRegions_;
    /// The bounds of the chunks that have been added or removed.
    std::vector<Aabb> streamedRegions_;

    // Derived from `all_`.
    Bvh hierarchy_;
    std::vector<Symbol> tags_;
    bool hasMesh_ = false;
    bool hasTerrain_ = false;
};

} // namespace wits::level
