#include "level/mesh.hpp"

#include "core/envelope.hpp"
#include "core/random.hpp"

namespace wits {

Mesh::Mesh(const Navigation& navigation)
    : triangles(navigation.triangles), radii(navigation.agentRadius), cellSize(navigation.cellSize),
      agentHeight(navigation.agentHeight), maxClimb(navigation.maxClimb), maxSlope(navigation.maxSlope),
      links(navigation.links) {
    std::ranges::sort(radii);
    const std::array settings{cellSize.value_or(0), agentHeight, maxClimb, maxSlope};
    bakeHash = mix(hashBytes(std::as_bytes(triangles.all())), hashBytes(std::as_bytes(std::span(settings))));
    if (!navigation.baked.empty()) tiles.load(navigation.baked);
}

std::uint64_t Mesh::hash() const {
    std::uint64_t all = mix(bakeHash, hashBytes(std::as_bytes(std::span(radii))));
    for (const MeshLink& link : links) {
        const std::array ends{link.from, link.to};
        all = mix(all, hashBytes(std::as_bytes(std::span(ends))) + (link.twoWay ? 1 : 0));
    }
    return all;
}

} // namespace wits
