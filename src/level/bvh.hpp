#pragma once

#include "level/box_packet.hpp"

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
        // A short segment fills much of its bounds, which are quicker to test.
        if (lengthSquared(to - from) < 4)
            return traverse(Overlap{{componentMin(from, to), componentMax(from, to)}}, visit);
        const SlabTest segment(from, to);
        return traverse([&](const Node& node) { return segment.hits(node, maxFraction); }, visit);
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

    /// The bounds of a node's four children. Each index is that of a node, or with `leafBit` that of a leaf.
    using Node = BoxPacket;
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
                at = node.indices[std::countr_zero(hits)];
                while ((hits &= hits - 1) != 0) stack[size++] = node.indices[std::countr_zero(hits)];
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
