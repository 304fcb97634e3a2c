// The k-nearest-neighbour search. Each candidate near a batch is tested against all four of its agents at once.
#include "motion/neighbours.hpp"

#include "core/limits.hpp"

namespace wits::motion {
namespace {

// A sort key ranks a neighbour. Its high bits hold the distance, in units of about a millimetre. Its low bits hold the
// row, which breaks ties independently of the grid. The key is stored in a float's bits, because every processor has a
// SIMD minimum of floats. The bounds on the rank keep it a normal, finite float.
constexpr int rowBits = 20;
constexpr float minRank = 8;
constexpr float maxRank = 2'000;
constexpr float noKey = std::numeric_limits<float>::max();
static_assert(limits::entities <= 1U << rowBits);

Float4 keyOf(Mask isNeighbour, Float4 rank, Int4 row) {
    const Int4 key = (truncated(minOf(maxOf(rank, minRank), maxRank)) << rowBits) | row;
    return maxOf(fromBits(key), fromBits(~isNeighbour & asBits(noKey)));
}

Vec3 lowCornerOf(Vec2x4 points) {
    return {std::ranges::min(points.x.values()), 0, std::ranges::min(points.z.values())};
}

} // namespace

WITS_TARGET_CLONES void findNeighbours(const CrowdGrid& crowd, const AgentBatch& batch, const CrowdMember4& self,
                                       Float4 reach, Neighbours& found) {
    const Int4 ownRows({batch[0]->row, batch[1]->row, batch[2]->row, batch[3]->row});
    std::array<Float4, Neighbours::maxCount> keys{noKey, noKey, noKey, noKey, noKey, noKey};
    // Rank by the squared distance less the squared sum of the radii. That needs no square root, and is 0 for any two
    // agents that just touch.
    const Float4 width = self.radius + self.radius;
    const Float4 ranksPerArea = maxRank / ((width + lookAheadMetres) * (width + lookAheadMetres));
    const Float4 touchingRank = width * width * ranksPerArea;
    const auto consider = [&](const CrowdMember& other) {
        const Float4 apartSquared = lengthSquared(broadcast(other.position) - self.position);
        const Float4 radii = self.radius + other.radius;
        const Float4 range = maxOf(radii + reach, 0.F);
        const Float4 above = other.footHeight - self.footHeight;
        const Mask sameStorey = (above < self.height) & (-above < other.height);
        Float4 key = keyOf(sameStorey & (apartSquared < range * range) & ~(ownRows == other.row),
                           (apartSquared - radii * radii) * ranksPerArea + touchingRank, other.row);
        // Insert the key into the sorted list without branches.
        for (Float4& kept : keys) key = maxOf(std::exchange(kept, minOf(kept, key)), key);
    };
    const Float4 searchRadius = self.radius + crowd.maxRadius + reach;
    const Vec2x4 extent{searchRadius, searchRadius};
    crowd.grid.forEachSpan(lowCornerOf(self.position - extent), -lowCornerOf(-self.position - extent),
                           [&](std::size_t first, std::size_t end) {
                               for (std::size_t index = first; index < end; ++index) consider(crowd.members[index]);
                           });

    found.count = 0;
    for (const Float4 key : keys) {
        const Mask present = key < noKey;
        const std::array<std::int32_t, 4> rows = select(present, asBits(key) & ((1 << rowBits) - 1), ownRows).values();
        const auto memberOf = [&](std::size_t lane) { return &crowd.members[crowd.grid.sortedIndexOf(rows[lane])]; };
        found.nearest[found.count] = {{memberOf(0), memberOf(1), memberOf(2), memberOf(3)}, present};
        found.count += any(present) ? 1 : 0;
    }
}

} // namespace wits::motion
