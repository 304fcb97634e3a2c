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

/// A span of more candidates than this may be part of a pile, and is searched in pieces of this size.
constexpr std::size_t longSpan = 48;

Float4 keyOf(Float4 rank, Int4 row) {
    return fromBits((truncated(minOf(maxOf(rank, minRank), maxRank)) << rowBits) | row);
}

/// The nearest candidates so far. They are ranked by the squared distance less the squared sum of the radii, which
/// needs no square root, and is the same for any two agents that just touch.
class NearestSearch {
public:
    NearestSearch(const CrowdGrid& crowd, const AgentBatch& batch, const CrowdMember4& self, Float4 reach)
        : crowd_(crowd), self_(self), reach_(reach),
          ownRows_({batch[0]->row, batch[1]->row, batch[2]->row, batch[3]->row}),
          ownIndex_(static_cast<std::size_t>(batch[0] - crowd.members.data())) {
        const Float4 width = self.radius + self.radius;
        ranksPerArea_ = maxRank / ((width + lookAheadMetres) * (width + lookAheadMetres));
        touchingRank_ = width * width * ranksPerArea_;
    }

    void search(const CrowdGrid::Layer& layer) {
        const CrowdGrid::Window window =
            layer.windowAround(self_.position, maxOf(self_.radius + layer.maxRadius + reach_, 0.F));
        bool sawOwnSpan = false;
        for (int row = window.firstRow; row <= window.lastRow; ++row) {
            crowd_.forEachSpan(layer, window, row, [&](std::size_t first, std::size_t end) {
                if (end - first <= longSpan) [[likely]] {
                    consider(first, end);
                    return;
                }
                if (!std::exchange(sawOwnSpan, true)) considerOwnSpanFirst(layer, window);
                if (ownIndex_ < first || ownIndex_ >= end) considerUntilBuried(first, end);
            });
        }
    }

    void collect(Neighbours& found) const {
        found.count = 0;
        for (const Float4 key : keys_) {
            const Mask present = key < noKey;
            const auto rows = select(present, asBits(key) & ((1 << rowBits) - 1), ownRows_).values();
            const auto memberOf = [&](std::size_t lane) { return &crowd_.memberOf(rows[lane]); };
            found.nearest[found.count] = {{memberOf(0), memberOf(1), memberOf(2), memberOf(3)}, present};
            found.count += any(present) ? 1 : 0;
        }
    }

private:
    void consider(std::size_t first, std::size_t end) {
        std::array<Float4, Neighbours::maxCount> keys = keys_;
        for (std::size_t index = first; index < end; ++index) {
            const CrowdMember& other = crowd_.members[index];
            const Int4 row = crowd_.rowAt(index);
            const Float4 apartSquared = lengthSquared(broadcast(other.position) - self_.position);
            const Float4 radii = self_.radius + other.radius;
            const Float4 range = maxOf(radii + reach_, 0.F);
            const Float4 above = other.footHeight - self_.footHeight;
            const Mask isNeighbour =
                (above < self_.height) & (-above < other.height) & (apartSquared < range * range) & ~(ownRows_ == row);
            Float4 key =
                select(isNeighbour, keyOf((apartSquared - radii * radii) * ranksPerArea_ + touchingRank_, row), noKey);
            // Insert the key into the sorted list without branches.
            for (Float4& kept : keys) key = maxOf(std::exchange(kept, minOf(kept, key)), key);
        }
        keys_ = keys;
    }

    /// Stops once every agent deeply overlaps all the neighbours that it has. It is then in a pile, and must back out
    /// whichever of them are the nearest. This keeps the cost of a pile proportional to its size.
    void considerUntilBuried(std::size_t first, std::size_t end) {
        const Float4 deep = keyOf(touchingRank_ * 0.7F, 0);
        for (; first < end && any((keys_.back() >= deep) & (reach_ >= 0.F)); first += longSpan)
            consider(first, std::min(end, first + longSpan));
    }

    /// The agents next to the batch in the grid's order are the likeliest to overlap it.
    void considerOwnSpanFirst(const CrowdGrid::Layer& layer, const CrowdGrid::Window& window) {
        for (int row = window.firstRow; row <= window.lastRow; ++row) {
            crowd_.forEachSpan(layer, window, row, [&](std::size_t first, std::size_t end) {
                if (ownIndex_ < first || ownIndex_ >= end || end - first <= longSpan) return;
                const std::size_t middle = std::max(first + longSpan / 2, ownIndex_) - longSpan / 2;
                considerUntilBuried(middle, end);
                considerUntilBuried(first, middle);
            });
        }
    }

    const CrowdGrid& crowd_;
    const CrowdMember4& self_;
    Float4 reach_;
    Int4 ownRows_;
    std::size_t ownIndex_;
    Float4 ranksPerArea_{};
    Float4 touchingRank_{};
    std::array<Float4, Neighbours::maxCount> keys_{noKey, noKey, noKey, noKey, noKey, noKey};
};

} // namespace

WITS_TARGET_CLONES void findNeighbours(const CrowdGrid& crowd, const AgentBatch& batch, const CrowdMember4& self,
                                       Float4 reach, Neighbours& found) {
    NearestSearch nearest(crowd, batch, self, reach);
    for (const CrowdGrid::Layer& layer : crowd.layers()) nearest.search(layer);
    nearest.collect(found);
}

} // namespace wits::motion
