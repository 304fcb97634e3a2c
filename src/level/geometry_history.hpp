#pragma once

#include "core/archive.hpp"
#include "wits/navigation.hpp"

namespace wits::level {

/// Hashes of the geometry that earlier releases read from a level file which a corrected reader now reads differently.
/// They let a snapshot from such a release be recognised as belonging to the same level. The history is stored in
/// `Navigation::baked`, and applies only while the geometry is still what the reader produced.
class GeometryHistory {
public:
    /// Records in `corrected` that an earlier release read the same file as `former`. File readers call this.
    static void record(Navigation& corrected, const Navigation& former);
    /// Returns the history of `navigation`. It is empty if there is none, or if the geometry was edited after reading.
    static GeometryHistory of(const Navigation& navigation);

    /// Returns the hashes of the former geometry: `Triangles::hashOf` for a mesh, and `LevelGeometry::hash` for a grid.
    [[nodiscard]] std::span<const std::uint64_t> formerHashes() const { return former_; }
    /// Returns a value for `Navigation::baked` that holds `tiles`, from `BakedTiles::bytes`, and this history.
    [[nodiscard]] Bytes appendedTo(Bytes tiles) const;

private:
    void serialize(Archive& archive);

    std::uint64_t current_ = 0;
    std::vector<std::uint64_t> former_;
};

} // namespace wits::level
