#include "level/bvh.hpp"

#include "core/fixed_vector.hpp"

namespace wits::level {
namespace {

constexpr std::size_t binCount = 16;

float halfArea(const Aabb& extent) {
    const Vec3 size = extent.size();
    return extent.empty() ? 0 : size.x * size.y + size.y * size.z + size.z * size.x;
}

struct Bin {
    Aabb extent;
    std::size_t count = 0;

    void include(const Bin& other) {
        extent.include(other.extent);
        count += other.count;
    }
    /// How often a ray meets it, times how many leaves it then tests.
    [[nodiscard]] float cost() const {
        const std::size_t leaves = (count + 3) / 4;
        return halfArea(extent) * static_cast<float>(leaves);
    }
};

/// The first bin of the upper half of the cheapest cut, and its cost.
std::pair<std::size_t, float> cheapestCut(const std::array<Bin, binCount>& bins) {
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
Aabb extentOf(const Items& items) {
    Aabb all;
    for (const auto& item : items) all.include(item.extent);
    return all;
}

} // namespace

void Bvh::build(std::span<const Aabb> items) {
    nodes_.clear();
    leaves_.clear();
    std::vector<Item> all;
    all.reserve(items.size());
    for (const Aabb& extent : items) all.push_back({extent, static_cast<std::uint32_t>(all.size())});
    if (!all.empty()) addNode(all, 0);
}

std::size_t Bvh::split(std::span<Item> items, bool evenly) {
    Aabb centres;
    for (const Item& item : items) centres.include(item.extent.centre());
    const auto binOf = [&](const Item& item, float Vec3::* axis) {
        const float share = (item.extent.centre().*axis - centres.low.*axis) / centres.size().*axis;
        return std::min(binCount - 1, static_cast<std::size_t>(share * binCount));
    };

    float Vec3::* bestAxis = nullptr;
    std::pair<std::size_t, float> best{0, INFINITY};
    for (float Vec3::* axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        if (evenly || !(centres.size().*axis > 0)) continue;
        std::array<Bin, binCount> bins;
        for (const Item& item : items) bins[binOf(item, axis)].include({item.extent, 1});
        if (const auto cut = cheapestCut(bins); cut.second < best.second) {
            best = cut;
            bestAxis = axis;
        }
    }
    if (bestAxis == nullptr) return items.size() / 2;
    const auto upper =
        std::ranges::partition(items, [&](const Item& item) { return binOf(item, bestAxis) < best.first; });
    return items.size() - upper.size();
}

std::uint32_t Bvh::addNode(std::span<Item> items, int depth) {
    // Even splits from half-way down keep any input within the depth that a ray's stack allows.
    const bool evenly = depth >= deepest / 2;
    FixedVector<std::span<Item>, 4> groups;
    groups.push(items);
    while (!groups.full()) {
        const auto weight = [&](std::span<Item> group) {
            if (group.size() <= 4) return -1.F;
            return evenly ? static_cast<float>(group.size()) : halfArea(extentOf(group));
        };
        std::span<Item>& largest = *std::ranges::max_element(groups, {}, weight);
        if (largest.size() <= 4) break;
        const std::size_t lower = split(largest, evenly);
        groups.push(largest.subspan(lower));
        largest = largest.first(lower);
    }

    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    Node node{};
    for (std::size_t child = 0; child < 4; ++child) {
        const std::span<Item> group = child < groups.size() ? groups[child] : std::span<Item>();
        const Aabb extent = extentOf(group);
        for (const auto& [sides, axis] : {std::pair{&node.x, &Vec3::x}, {&node.y, &Vec3::y}, {&node.z, &Vec3::z}}) {
            (*sides)[0][child] = extent.low.*axis;
            (*sides)[1][child] = extent.high.*axis;
        }
        if (!group.empty()) node.children[child] = group.size() <= 4 ? addLeaf(group) : addNode(group, depth + 1);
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
