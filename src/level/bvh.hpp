#pragma once

#include "core/float4.hpp"
#include "level/box.hpp"

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace wits::level {

/// A hierarchy of boxes with four children to a node and up to four items to a leaf, so that a ray tests four at once.
class Bvh {
public:
    static constexpr std::uint32_t noItem = UINT32_MAX;
    using LeafItems = std::array<std::uint32_t, 4>;

    void build(std::span<const Aabb> items);

    /// Each leaf's items, filled up with `noItem`.
    [[nodiscard]] std::span<const LeafItems> leaves() const { return leaves_; }

    /// Calls `visit(leaf)` for each leaf that the line may touch within the share `reach` of its length, until one
    /// answers true. `visit` may shorten `reach`.
    template <class Visit>
    bool along(Vec3 from, Vec3 to, const float& reach, Visit visit) const {
        const Vec3 travel = to - from;
        const Float4 x = from.x;
        const Float4 y = from.y;
        const Float4 z = from.z;
        const Float4 perX = inverse(travel.x);
        const Float4 perY = inverse(travel.y);
        const Float4 perZ = inverse(travel.z);
        const std::size_t firstX = travel.x < 0 ? 1 : 0;
        const std::size_t firstY = travel.y < 0 ? 1 : 0;
        const std::size_t firstZ = travel.z < 0 ? 1 : 0;
        const auto touched = [&](const Node& node) {
            const Float4 enters = maxOf(maxOf((node.x[firstX] - x) * perX, (node.y[firstY] - y) * perY),
                                        maxOf((node.z[firstZ] - z) * perZ, 0.F));
            const Float4 leaves = minOf(minOf((node.x[1 - firstX] - x) * perX, (node.y[1 - firstY] - y) * perY),
                                        minOf((node.z[1 - firstZ] - z) * perZ, reach));
            return atMost(enters, leaves * 1.000001F); // Rounding must not lose a hit on a flat box.
        };
        return descend(touched, visit);
    }

    /// Calls `visit(item)` for each item in a leaf that overlaps `extent`.
    template <class Visit>
    void within(const Aabb& extent, Visit visit) const {
        const auto touched = [&](const Node& node) {
            return atMost(node.x[0], Float4(extent.high.x)) & atMost(Float4(extent.low.x), node.x[1]) &
                   atMost(node.y[0], Float4(extent.high.y)) & atMost(Float4(extent.low.y), node.y[1]) &
                   atMost(node.z[0], Float4(extent.high.z)) & atMost(Float4(extent.low.z), node.z[1]);
        };
        descend(touched, [&](std::uint32_t leaf) {
            for (const std::uint32_t item : leaves_[leaf]) {
                if (item != noItem) visit(item);
            }
            return false;
        });
    }

private:
    static constexpr std::uint32_t leafBit = 1U << 31U;
    static constexpr int deepest = 40;

    /// The low and the high side of each child, along each axis.
    struct alignas(16) Node {
        std::array<std::array<float, 4>, 2> x;
        std::array<std::array<float, 4>, 2> y;
        std::array<std::array<float, 4>, 2> z;
        std::array<std::uint32_t, 4> children;
    };
    struct Item {
        Aabb extent;
        std::uint32_t index;
    };

    static float inverse(float travel) {
        return std::abs(travel) > 1e-20F ? 1 / travel : (travel < 0 ? -1e20F : 1e20F);
    }

    template <class Touched, class Visit>
    bool descend(Touched touched, Visit visit) const {
        if (nodes_.empty()) return false;
        std::array<std::uint32_t, 3 * deepest + 4>
            stack; // NOLINT(*-member-init): zeroing it would cost as much as the ray.
        std::size_t size = 0;
        for (std::uint32_t at = 0;; at = stack[--size]) {
            while ((at & leafBit) == 0) {
                const Node& node = nodes_[at];
                unsigned hits = touched(node);
                if (hits == 0) break;
                at = node.children[std::countr_zero(hits)];
                while ((hits &= hits - 1) != 0) stack[size++] = node.children[std::countr_zero(hits)];
            }
            if ((at & leafBit) != 0 && visit(at & ~leafBit)) return true;
            if (size == 0) return false;
        }
    }

    std::uint32_t addNode(std::span<Item> items, int depth);
    std::uint32_t addLeaf(std::span<const Item> items);
    static std::size_t split(std::span<Item> items, bool evenly);

    std::vector<Node> nodes_;
    std::vector<LeafItems> leaves_;
};

} // namespace wits::level
