#pragma once

#include "core/archive.hpp"
#include "wits/navigation.hpp"

namespace wits::level {

/// What earlier releases read from a level file that a corrected reader now reads differently. It lets a snapshot from
/// such a release be recognised as belonging to the same level.
///
/// It travels in `Navigation::baked`, and applies only while the geometry is still what the reader produced.
class GeometryHistory {
public:
    /// For readers: notes in `corrected` that an earlier release read the same file as `former`.
    static void record(Navigation& corrected, const Navigation& former);
    /// Empty if `navigation` has no history, or if its geometry has been edited since it was read.
    static GeometryHistory of(const Navigation& navigation);

    /// The hashes of the former geometry: `Triangles::hashOf` for a mesh, and `Ground::hash` for a grid.
    [[nodiscard]] std::span<const std::uint64_t> formerHashes() const { return former_; }
    /// Returns a value for `Navigation::baked` that holds `tiles`, from `BakedTiles::bytes`, and this history.
    [[nodiscard]] Bytes appendedTo(Bytes tiles) const;

private:
    void serialize(Archive& archive);

    std::uint64_t current_ = 0;
    std::vector<std::uint64_t> former_;
};

} // namespace wits::level
