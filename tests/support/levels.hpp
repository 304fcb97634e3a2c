// Small levels that are made in code, and the public meshes.
#pragma once

#include "support/sim.hpp"

namespace wits {

/// A floor from `low` to `high`. It climbs along X if their heights differ.
void addFloor(std::vector<Triangle>& triangles, Vec3 low, Vec3 high);
/// An upright sheet from `foot` to `top`.
void addSheet(std::vector<Triangle>& triangles, Vec3 foot, Vec3 top);

/// A floor of 20 x 20 m from the origin. Stairs along z 0 to 3 climb from x 4 to a loft, 3 m up, over x 10 to 20.
Navigation loftLevel();
/// A floor of 20 x 20 m, cut at x 10 by a wall with a gap of 1.5 m about z 5 and one of 4 m about z 17.
Navigation twoGapLevel();

std::string objOf(std::span<const Triangle> triangles);
/// `pixels` are the rows' bytes, each row after its filter byte.
std::string pngOf(std::uint32_t width, std::uint32_t height, int bits, std::string_view pixels, int colourType = 0);
std::string deflated(std::string_view bytes, bool gzip = false);

template <class T>
std::string bytesOf(const std::vector<T>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

/// Reads a scene in `folder` whose `navigation` component has `keys`.
Result<Scene> sceneWith(const std::string& folder, const std::string& keys);

struct PublicMesh {
    std::string name;
    /// More keys for its `navigation`.
    std::string keys;
    /// Two points with a path between them.
    Vec3 low;
    Vec3 high;

    [[nodiscard]] Navigation navigation() const;
};
std::vector<PublicMesh> publicMeshes();

} // namespace wits
