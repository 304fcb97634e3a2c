#include "level/mesh.hpp"

#include "core/file_header.hpp"
#include "core/random.hpp"
#include "core/sort.hpp"

namespace wits::level {

Mesh::Mesh(const Navigation& navigation)
    : triangles(navigation.triangles), taggedGround(navigation), radii(navigation.agentRadius),
      cellSize(navigation.cellSize), agentHeight(navigation.agentHeight), maxClimb(navigation.maxClimb),
      maxSlope(navigation.maxSlope), links(navigation.links), isPrebaked(!navigation.baked.empty()),
      history(GeometryHistory::of(navigation)), minNormalUp_(std::max(cosine(radians(maxSlope)) - 1e-4F, 1e-4F)) {
    sortBy(radii);
    bakeHash = bakeHashWith(hashBytes(std::as_bytes(triangles.all())), isTall());
    if (!taggedGround.empty()) bakeHash = hashCombine(bakeHash, taggedGround.hash());
    if (!navigation.baked.empty()) tiles.load(navigation.baked);
}

std::vector<std::uint64_t> Mesh::formerHashes() const {
    std::vector<std::uint64_t> hashes;
    if (isTall()) hashes.push_back(hashWith(bakeHashWith(hashBytes(std::as_bytes(triangles.all())), false)));
    for (const std::uint64_t former : history.formerHashes()) {
        for (const bool inBands : {false, true}) hashes.push_back(hashWith(bakeHashWith(former, inBands)));
    }
    return hashes;
}

std::uint64_t Mesh::bakeHashWith(std::uint64_t trianglesHash, bool inBands) const {
    const std::array settings{cellSize.value_or(0), agentHeight, maxClimb, maxSlope};
    const std::uint64_t both = hashCombine(trianglesHash, hashBytes(std::as_bytes(std::span(settings))));
    // Release 0.1.0 baked a tall mesh with its floors misplaced. Another hash keeps those tiles from being reused.
    return inBands ? hashCombine(both, 1) : both;
}

std::uint64_t Mesh::hashWith(std::uint64_t baked) const {
    std::uint64_t all = hashCombine(baked, hashBytes(std::as_bytes(std::span(radii))));
    for (const MeshLink& link : links) {
        const std::array ends{link.from, link.to};
        all = hashCombine(all, hashBytes(std::as_bytes(std::span(ends))) + (link.twoWay ? 1 : 0));
        if (link.tag) all = hashCombine(all, hashBytes(std::as_bytes(std::span(link.tag.text()))));
    }
    return all;
}

} // namespace wits::level
