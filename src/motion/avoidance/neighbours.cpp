// The k-nearest-neighbour search. Each candidate near a batch is tested against all of its agents at once.
#include "motion/avoidance/neighbours.hpp"

#include "core/limits.hpp"

namespace wits::motion::WITS_AVOIDANCE_VERSION {
namespace {

// A sort key ranks a neighbour. Its high bits hold the distance, in units of about a millimetre. Its low bits hold the
// row, which breaks ties independently of the grid. The bounds on the rank are those that `order` requires.
constexpr int rowBits = 20;
constexpr float minRank = 8;
constexpr float maxRank = 2'000;
constexpr auto noKey = std::bit_cast<std::int32_t>(std::numeric_limits<float>::max());
static_assert(limits::entities <= 1U << rowBits);

/// A span of more candidates than this may be part of a pile, and is searched in pieces of this size.
constexpr std::size_t longSpan = 48;

Int8 keyOf(Float8 rank, Int8 row) {
    return (truncated(minOf(maxOf(rank, minRank), maxRank)) << rowBits) | row;
}

/// Returns a window that covers `reach` metres around the point in each lane.
CrowdGrid::Window windowAround(const CrowdGrid::Layer& layer, Vec2x8 centres, Float8 reach) {
    const Vec2Of<Int8> middle = layer.cellOf(centres);
    const Vec2Of<Int8> low = layer.cellOf(centres - Vec2x8{reach, reach});
    const Vec2Of<Int8> high = layer.cellOf(centres + Vec2x8{reach, reach});
    // Each lane's cells are shifted by whole turns of the grid, so that distant points that share cells stay together.
    const Int8 columnShift = ~(middle.x & -layer.columns) + 1;
    const Int8 rowShift = ~(middle.z & -layer.rows) + 1;
    // Transposing the four bounds puts each in one lane. The upper ones are inverted, so one minimum serves all.
    std::array bounds{fromBits(low.x + columnShift), fromBits(~(high.x + columnShift)), fromBits(low.z + rowShift),
                      fromBits(~(high.z + rowShift))};
    transpose(bounds[0], bounds[1], bounds[2], bounds[3]);
    Int8 least = asBits(bounds[0]);
    for (const Float8 each : bounds) least = select(asBits(each) < least, asBits(each), least);
    const auto bound = [&](std::size_t index) { return std::min(laneOf(least, index), laneOf(least, index + 4)); };
    return layer.windowOf({bound(0), bound(2)}, {~bound(1), ~bound(3)});
}

/// The nearest candidates so far. They are ranked by the squared distance less the squared sum of the radii, which
/// needs no square root, and is the same for any two agents that just touch.
class NearestSearch { // NOLINT(*-member-init): `pendingKeys_` is filled before it is read.
public:
    // NOLINTNEXTLINE(*-member-init)
    NearestSearch(const CrowdGrid& crowd, const AgentBatch& batch, const CrowdMember8& self, Float8 reach)
        : crowd_(crowd), self_(self), reach_(reach),
          ownIndex_(static_cast<std::size_t>(batch[0] - crowd.members.data())) {
        const Float8 width = self.radius + self.radius;
        ranksPerArea_ = maxRank / ((width + lookAheadMetres) * (width + lookAheadMetres));
        touchingRank_ = width * width * ranksPerArea_;
    }

    void search(const CrowdGrid::Layer& layer) {
        const CrowdGrid::Window window =
            windowAround(layer, self_.position, maxOf(self_.radius + layer.maxRadius + reach_, 0.F));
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

    void collect(Neighbours& found) {
        sortInPending();
        found.count = 0;
        for (const Int8 key : keys_) {
            const Mask present = key < noKey;
            const Int8 rows = select(present, key & ((1 << rowBits) - 1), self_.row);
            Neighbour8& next = found.nearest[found.count];
            for (std::size_t lane = 0; lane < batchSize; ++lane)
                next.members[lane] = &crowd_.memberOf(laneOf(rows, lane));
            next.present = present;
            found.count += any(present) ? 1 : 0;
        }
    }

private:
    /// Takes at most `longSpan` candidates. Their keys are sorted in later, since two short loops run faster than one.
    void consider(std::size_t first, std::size_t end) {
        if (pending_ + (end - first) > pendingKeys_.size()) sortInPending();
        Int8* key = pendingKeys_.data() + pending_;
        for (const CrowdMember& other : std::span(crowd_.members).subspan(first, end - first)) {
            const Float8 apartSquared = lengthSquared(broadcast(other.position) - self_.position);
            const Float8 radii = self_.radius + other.radius;
            const Float8 range = maxOf(radii + reach_, 0.F);
            const Mask isNeighbour = (other.footHeight < self_.headHeight) & (self_.footHeight < other.headHeight) &
                                     (apartSquared < range * range) & ~(self_.row == other.row);
            *key = select(isNeighbour, keyOf((apartSquared - radii * radii) * ranksPerArea_ + touchingRank_, other.row),
                          Int8(noKey));
            key += any(isNeighbour) ? 1 : 0;
        }
        pending_ = static_cast<std::size_t>(key - pendingKeys_.data());
    }

    /// An insertion sort without branches.
    void sortInPending() {
        std::array<Int8, Neighbours::maxCount> keys = keys_;
        for (Int8 key : std::span(pendingKeys_).first(std::exchange(pending_, 0))) {
            for (Int8& kept : keys) order(kept, key);
        }
        keys_ = keys;
    }

    /// Stops once every agent deeply overlaps all the neighbours that it has. It is then in a pile, and must back out
    /// whichever of them are the nearest. This keeps the cost of a pile proportional to its size.
    void considerUntilBuried(std::size_t first, std::size_t end) {
        const Int8 deep = keyOf(touchingRank_ * 0.7F, 0);
        for (; first < end && any(~(keys_.back() < deep) & (reach_ >= 0.F)); first += longSpan) {
            consider(first, std::min(end, first + longSpan));
            sortInPending();
        }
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
    const CrowdMember8& self_;
    Float8 reach_;
    std::size_t ownIndex_;
    std::array<Int8, 2 * longSpan> pendingKeys_;
    std::size_t pending_ = 0;
    Float8 ranksPerArea_{};
    Float8 touchingRank_{};
    std::array<Int8, Neighbours::maxCount> keys_{noKey, noKey, noKey, noKey, noKey, noKey};
};

} // namespace

void findNeighbours(const CrowdGrid& crowd, const AgentBatch& batch, const CrowdMember8& self, Float8 reach,
                    Neighbours& found) {
    NearestSearch nearest(crowd, batch, self, reach);
    for (const CrowdGrid::Layer& layer : crowd.layers()) nearest.search(layer);
    nearest.collect(found);
}

} // namespace wits::motion::WITS_AVOIDANCE_VERSION
