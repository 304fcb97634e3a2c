// Finding who is near a body. Each that may be near a quartet is held against all four of it at once.
#include "motion/neighbours.hpp"

#include "core/limits.hpp"

namespace wits::motion {
namespace {

// A key ranks a neighbour. Its high bits say how far off it is, in steps of about a millimetre, and its low bits are
// its row, which breaks ties in a way that owes nothing to the grid. It is kept in a float's bits, since every
// processor has a minimum of those, and within the bounds that make it an ordinary float.
constexpr int rowBits = 20;
constexpr float nearestRank = 8;
constexpr float furthestRank = 2'000;
constexpr float noKey = std::numeric_limits<float>::max();
static_assert(limits::entities <= 1U << rowBits);

Float4 keyOf(Mask counts, Float4 rank, Int4 row) {
    const Int4 key = (truncated(minOf(maxOf(rank, nearestRank), furthestRank)) << rowBits) | row;
    return maxOf(fromBits(key), fromBits(~counts & asBits(noKey)));
}

Vec3 lowCornerOf(Flat4 points) {
    return {std::ranges::min(points.x.values()), 0, std::ranges::min(points.z.values())};
}

} // namespace

WITS_FOR_EACH_PROCESSOR void findNeighbours(const Throng& throng, const Quartet& quartet, const Member4& self,
                                            Float4 reach, Neighbours& found) {
    const Int4 ownRows({quartet[0]->row, quartet[1]->row, quartet[2]->row, quartet[3]->row});
    std::array<Float4, Neighbours::most> keys{noKey, noKey, noKey, noKey, noKey, noKey};
    // The square of the distance less that of the radii needs no root, and is 0 for all that just touch.
    const Float4 width = self.radius + self.radius;
    const Float4 ranksPerArea = furthestRank / ((width + lookAhead) * (width + lookAhead));
    const Float4 touchingRank = width * width * ranksPerArea;
    const auto meet = [&](const CrowdMember& other) {
        const Float4 apartSquared = lengthSquared(spread(other.position) - self.position);
        const Float4 radii = self.radius + other.radius;
        const Float4 range = maxOf(radii + reach, 0.F);
        const Float4 above = other.floor - self.floor;
        const Mask sameStorey = (above < self.height) & (-above < other.height);
        Float4 key = keyOf(sameStorey & (apartSquared < range * range) & ~(ownRows == other.row),
                           (apartSquared - radii * radii) * ranksPerArea + touchingRank, other.row);
        for (Float4& kept : keys) key = maxOf(std::exchange(kept, minOf(kept, key)), key);
    };
    const Float4 furthest = self.radius + throng.widest + reach;
    const Flat4 services{furthest, furthest};
    throng.places.forEachSpan(lowCornerOf(self.position - services), -lowCornerOf(-self.position - services),
                              [&](std::size_t first, std::size_t end) {
                                  for (std::size_t place = first; place < end; ++place) meet(throng.members[place]);
                              });

    found.count = 0;
    for (const Float4 key : keys) {
        const Mask present = key < noKey;
        const std::array<std::int32_t, 4> rows = select(present, asBits(key) & ((1 << rowBits) - 1), ownRows).values();
        const auto of = [&](std::size_t lane) { return &throng.members[throng.places.placeOf(rows[lane])]; };
        found.nearest[found.count] = {{of(0), of(1), of(2), of(3)}, present};
        found.count += any(present) ? 1 : 0;
    }
}

} // namespace wits::motion
