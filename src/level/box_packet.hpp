#pragma once

#include "core/float4.hpp"
#include "level/box.hpp"

namespace wits::level {

/// Four axis-aligned boxes for SIMD tests: their minimum and maximum coordinates along each axis, and their indices.
struct alignas(16) BoxPacket {
    std::array<std::array<float, 4>, 2> x;
    std::array<std::array<float, 4>, 2> y;
    std::array<std::array<float, 4>, 2> z;
    std::array<std::uint32_t, 4> indices;

    void set(std::size_t lane, const Aabb& bounds, std::uint32_t index) {
        for (const auto& [sides, axis] : {std::pair{&x, &Vec3::x}, {&y, &Vec3::y}, {&z, &Vec3::z}}) {
            (*sides)[0][lane] = bounds.low.*axis;
            (*sides)[1][lane] = bounds.high.*axis;
        }
        indices[lane] = index;
    }
};

/// Tests one segment against packets of boxes.
class SlabTest {
public:
    SlabTest(Vec3 from, Vec3 to) : x_(from.x), y_(from.y), z_(from.z) {
        const Float4 delta = std::array{to.x - from.x, to.y - from.y, to.z - from.z, to.z - from.z};
        const Mask isNegative = delta < Float4(0.F);
        const Float4 magnitude = Float4(1.F) / maxOf(absOf(delta), 1e-20F);
        const std::array<float, 4> inverse = fromBits(asBits(magnitude) | (isNegative & INT32_MIN)).values();
        inverseX_ = inverse[0];
        inverseY_ = inverse[1];
        inverseZ_ = inverse[2];
        nearX_ = bitsOf(isNegative) & 1U;
        nearY_ = (bitsOf(isNegative) >> 1U) & 1U;
        nearZ_ = (bitsOf(isNegative) >> 2U) & 1U;
    }

    /// Returns one bit for each box that the segment may touch within `maxFraction` of its length.
    [[nodiscard]] unsigned hits(const BoxPacket& boxes, float maxFraction = 1) const {
        const Float4 entry = maxOf(maxOf((boxes.x[nearX_] - x_) * inverseX_, (boxes.y[nearY_] - y_) * inverseY_),
                                   maxOf((boxes.z[nearZ_] - z_) * inverseZ_, 0.F));
        const Float4 exitAt =
            minOf(minOf((boxes.x[1 - nearX_] - x_) * inverseX_, (boxes.y[1 - nearY_] - y_) * inverseY_),
                  minOf((boxes.z[1 - nearZ_] - z_) * inverseZ_, maxFraction));
        return atMost(entry, exitAt * 1.000001F); // Rounding must not lose a hit on a flat box.
    }

private:
    Float4 x_;
    Float4 y_;
    Float4 z_;
    Float4 inverseX_{0.F};
    Float4 inverseY_{0.F};
    Float4 inverseZ_{0.F};
    /// Along each axis, 1 if the segment meets a box's maximum coordinate first, and otherwise 0.
    std::size_t nearX_ = 0;
    std::size_t nearY_ = 0;
    std::size_t nearZ_ = 0;
};

} // namespace wits::level
