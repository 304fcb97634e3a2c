// The hierarchy is built top-down with the binned surface area heuristic (SAH).
#include "level/bvh.hpp"

#include "core/fixed_vector.hpp"

namespace wits::level {
namespace {

constexpr std::size_t binCount = 16;

float halfArea(const Aabb& bounds) {
    const Vec3 size = bounds.size();
    return bounds.empty() ? 0 : size.x * size.y + size.y * size.z + size.z * size.x;
}

struct Bin {
    Aabb bounds;
    std::size_t count = 0;

    void include(const Bin& other) {
        bounds.include(other.bounds);
        count += other.count;
    }
    /// Returns the SAH cost: the relative chance that a ray hits the bin, times its number of leaves.
    [[nodiscard]] float cost() const {
        const std::size_t leaves = (count + 3) / 4;
        return halfArea(bounds) * static_cast<float>(leaves);
    }
};

/// Returns the first bin above the cheapest split, and that split's cost.
std::pair<std::size_t, float> cheapestSplit(const std::array<Bin, binCount>& bins) {
    std::array<Bin, binCount> upper = bins;
    for (std::size_t bin = binCount - 1; bin-- > 0;) upper[bin].include(upper[bin + 1]);
    std::pair<std::size_t, float> best{0, INFINITY};
    Bin lower;
    for (std::size_t bin = 1; bin < binCount; ++bin) {
        lower.include(bins[bin - 1]);
        const float cost = lower.cost() + upper[bin].cost();
        if (lower.count > 0 && upper[bin].count > 0 && cost < best.second) best = {bin, cost};
    }
    return best;
}

template <class Items>
Aabb boundsOf(const Items& items) {
    Aabb all;
    for (const auto& item : items) all.include(item.bounds);
    return all;
}

} // namespace

void Bvh::build(std::span<const Aabb> items, std::size_t leafSize) {
    leafSize_ = leafSize;
    nodes_.clear();
    leaves_.clear();
    std::vector<Item> all;
    all.reserve(items.size());
    for (const Aabb& bounds : items) all.push_back({bounds, static_cast<std::uint32_t>(all.size())});
    if (!all.empty()) addNode(all, 0);
}

std::size_t Bvh::split(std::span<Item> items, bool evenly) {
    Aabb centres;
    for (const Item& item : items) centres.include(item.bounds.centre());
    const auto binOf = [&](const Item& item, float Vec3::* axis) {
        const float fraction = (item.bounds.centre().*axis - centres.low.*axis) / centres.size().*axis;
        return std::min(binCount - 1, static_cast<std::size_t>(fraction * binCount));
    };

    float Vec3::* bestAxis = nullptr;
    std::pair<std::size_t, float> best{0, INFINITY};
    for (float Vec3::* axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        if (evenly || !(centres.size().*axis > 0)) continue;
        std::array<Bin, binCount> bins;
        for (const Item& item : items) bins[binOf(item, axis)].include({item.bounds, 1});
        if (const auto candidate = cheapestSplit(bins); candidate.second < best.second) {
            best = candidate;
            bestAxis = axis;
        }
    }
    if (bestAxis == nullptr) return items.size() / 2;
    const auto upper =
        std::ranges::partition(items, [&](const Item& item) { return binOf(item, bestAxis) < best.first; });
    return items.size() - upper.size();
}

std::uint32_t Bvh::addNode(std::span<Item> items, int depth) {
    // Even splits in the lower half of the depth range keep any input within the size of the traversal stack.
    const bool evenly = depth >= maxDepth / 2;
    FixedVector<std::span<Item>, 4> groups;
    groups.push(items);
    while (!groups.full()) {
        const auto weight = [&](std::span<Item> group) {
            if (group.size() <= leafSize_) return -1.F;
            return evenly ? static_cast<float>(group.size()) : halfArea(boundsOf(group));
        };
        std::span<Item>& largest = *std::ranges::max_element(groups, {}, weight);
        if (largest.size() <= leafSize_) break;
        const std::size_t lower = split(largest, evenly);
        groups.push(largest.subspan(lower));
        largest = largest.first(lower);
    }

    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    Node node{};
    for (std::size_t child = 0; child < 4; ++child) {
        const std::span<Item> group = child < groups.size() ? groups[child] : std::span<Item>();
        std::uint32_t target = 0;
        if (!group.empty()) target = group.size() <= leafSize_ ? addLeaf(group) : addNode(group, depth + 1);
        node.set(child, boundsOf(group), target);
    }
    nodes_[index] = node;
    return index;
}

std::uint32_t Bvh::addLeaf(std::span<const Item> items) {
    LeafItems& leaf = leaves_.emplace_back();
    leaf.fill(noItem);
    std::ranges::transform(items, leaf.begin(), &Item::index);
    return static_cast<std::uint32_t>(leaves_.size() - 1) | leafBit;
}

} // namespace wits::level
