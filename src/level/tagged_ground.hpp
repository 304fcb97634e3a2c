#pragma once

#include "level/bvh.hpp"
#include "wits/navigation.hpp"

namespace wits::level {

/// The triangles of a mesh that have an area tag.
class TaggedGround {
public:
    explicit TaggedGround(const Navigation& navigation);

    [[nodiscard]] bool empty() const { return pieces_.empty(); }
    /// Returns the different tags, in the order in which they first occur.
    [[nodiscard]] std::span<const Symbol> tags() const { return tags_; }
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

    /// Calls `visit(tag, distance)` for each tagged triangle on the storey of `point` that is horizontally within
    /// `reach` metres of it. `tag` is an index into `tags`, and `distance` is 0 above the triangle.
    template <class Visit>
    void forEachNear(Vec3 point, float reach, Visit visit) const {
        const float height = storeyReach + reach;
        hierarchy_.within(Aabb{point, point}.grown({reach, height, reach}), [&](std::uint32_t item) {
            const Vec3 offset = nearestPoint(pieces_[item].corners, point) - point;
            if (const float distance = length(flat(offset)); distance <= reach && std::abs(offset.y) <= height)
                visit(pieces_[item].tag, distance);
        });
    }

private:
    /// How far above and below a triangle its tag applies, in metres. A navmesh follows the ground only roughly.
    static constexpr float storeyReach = 0.75F;

    struct Piece {
        Triangle corners;
        std::size_t tag;
    };

    /// Returns the point of a triangle that is nearest to `point` when seen from above.
    static Vec3 nearestPoint(const Triangle& triangle, Vec3 point);

    std::vector<Piece> pieces_;
    std::vector<Symbol> tags_;
    Bvh hierarchy_;
    std::uint64_t hash_ = 0;
};

} // namespace wits::level
