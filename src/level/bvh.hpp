#pragma once

#include "core/float4.hpp"
#include "level/box.hpp"

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace wits::level {

/// A bounding volume hierarchy with four children in a node and up to four items in a leaf, for four-wide SIMD tests.
class Bvh {
public:
    static constexpr std::uint32_t noItem = UINT32_MAX;
    using LeafItems = std::array<std::uint32_t, 4>;

    /// Rebuilds the hierarchy. An item is identified by its index in `items`. Items that are costly to test, or that
    /// cannot be tested four at a time, are best with a `leafSize` of 1.
    void build(std::span<const Aabb> items, std::size_t leafSize = 4);

    /// Returns the items of each leaf, padded with `noItem`.
    [[nodiscard]] std::span<const LeafItems> leaves() const { return leaves_; }

    /// Calls `visit(leaf)` for each leaf that the segment may touch within `maxFraction` of its length. It stops and
    /// returns true once `visit` returns true. `visit` may reduce `maxFraction`.
    template <class Visit>
    bool along(Vec3 from, Vec3 to, const float& maxFraction, Visit visit) const {
        const Vec3 delta = to - from;
        // A short segment fills much of its bounds, which are quicker to test.
        if (lengthSquared(delta) < 4) return traverse(Overlap{{componentMin(from, to), componentMax(from, to)}}, visit);
        const Float4 x = from.x;
        const Float4 y = from.y;
        const Float4 z = from.z;
        const Float4 inverseX = inverse(delta.x);
        const Float4 inverseY = inverse(delta.y);
        const Float4 inverseZ = inverse(delta.z);
        const std::size_t nearX = delta.x < 0 ? 1 : 0;
        const std::size_t nearY = delta.y < 0 ? 1 : 0;
        const std::size_t nearZ = delta.z < 0 ? 1 : 0;
        const auto hitMask = [&](const Node& node) {
            const Float4 entry = maxOf(maxOf((node.x[nearX] - x) * inverseX, (node.y[nearY] - y) * inverseY),
                                       maxOf((node.z[nearZ] - z) * inverseZ, 0.F));
            const Float4 exitAt = minOf(minOf((node.x[1 - nearX] - x) * inverseX, (node.y[1 - nearY] - y) * inverseY),
                                        minOf((node.z[1 - nearZ] - z) * inverseZ, maxFraction));
            return atMost(entry, exitAt * 1.000001F); // Rounding must not lose a hit on a flat box.
        };
        return traverse(hitMask, visit);
    }

    /// Calls `visit(item)` for each item of each leaf that overlaps `bounds`.
    template <class Visit>
    void within(const Aabb& bounds, Visit visit) const {
        traverse(Overlap{bounds}, [&](std::uint32_t leaf) {
            for (const std::uint32_t item : leaves_[leaf]) {
                if (item != noItem) visit(item);
            }
            return false;
        });
    }

private:
    static constexpr std::uint32_t leafBit = 1U << 31U;
    static constexpr int maxDepth = 40;

    /// The minimum and maximum coordinates of the four children along each axis, and their indices.
    struct alignas(16) Node {
        std::array<std::array<float, 4>, 2> x;
        std::array<std::array<float, 4>, 2> y;
        std::array<std::array<float, 4>, 2> z;
        std::array<std::uint32_t, 4> children;
    };
    struct Item {
        Aabb bounds;
        std::uint32_t index;
    };

    /// Returns one bit for each child of a node that overlaps `bounds`.
    struct Overlap {
        Aabb bounds;

        unsigned operator()(const Node& node) const {
            return atMost(node.x[0], Float4(bounds.high.x)) & atMost(Float4(bounds.low.x), node.x[1]) &
                   atMost(node.y[0], Float4(bounds.high.y)) & atMost(Float4(bounds.low.y), node.y[1]) &
                   atMost(node.z[0], Float4(bounds.high.z)) & atMost(Float4(bounds.low.z), node.z[1]);
        }
    };

    static float inverse(float delta) { return std::abs(delta) > 1e-20F ? 1 / delta : (delta < 0 ? -1e20F : 1e20F); }

    /// Traverses the hierarchy depth first. `hitMask(node)` returns one bit for each child to enter.
    template <class HitMask, class Visit>
    bool traverse(HitMask hitMask, Visit visit) const {
        if (nodes_.empty()) return false;
        std::array<std::uint32_t, 3 * maxDepth + 4>
            stack; // NOLINT(*-member-init): zeroing it would cost as much as the ray.
        std::size_t size = 0;
        for (std::uint32_t at = 0;; at = stack[--size]) {
            while ((at & leafBit) == 0) {
                const Node& node = nodes_[at];
                unsigned hits = hitMask(node);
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
    /// Partitions `items` into two groups, and returns the size of the first.
    static std::size_t split(std::span<Item> items, bool evenly);

    std::size_t leafSize_ = 4;
    std::vector<Node> nodes_;
    std::vector<LeafItems> leaves_;
};

} // namespace wits::level
