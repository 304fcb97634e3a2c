// Four bodies side by side, one to a lane. No lane's result depends on who is in the others.
#pragma once

#include <cstring>

#include "core/float4.hpp"
#include "motion/member.hpp"

namespace wits::motion {

using core::select;

using Flat4 = Vec2Of<Float4>;
using Claim4 = ClaimOf<Int4>;
using Member4 = MemberOf<Float4, Int4>;
using Quartet = std::array<const CrowdMember*, 4>;

inline Mask operator==(Flat4 a, Flat4 b) {
    return (a.x == b.x) & (a.z == b.z);
}
inline Mask operator==(Claim4 a, Claim4 b) {
    return (a.seniority == b.seniority) & (a.lot == b.lot);
}
inline Mask operator>(Claim4 a, Claim4 b) {
    return (a.seniority > b.seniority) | ((a.seniority == b.seniority) & (a.lot > b.lot));
}
inline Claim4 select(Mask first, Claim4 a, Claim4 b) {
    return {select(first, a.seniority, b.seniority), select(first, a.lot, b.lot)};
}

/// One lane of a value, to read or write.
template <class T, class Lanes>
T laneAs(const Lanes& lanes, std::size_t lane) {
    T value;
    std::memcpy(&value, reinterpret_cast<const std::byte*>(&lanes) + lane * sizeof value, sizeof value);
    return value;
}
inline float laneOf(const Float4& lanes, std::size_t lane) {
    return laneAs<float>(lanes, lane);
}
inline std::int32_t laneOf(const Int4& lanes, std::size_t lane) {
    return laneAs<std::int32_t>(lanes, lane);
}
inline Vec2 laneOf(const Flat4& lanes, std::size_t lane) {
    return {laneOf(lanes.x, lane), laneOf(lanes.z, lane)};
}
inline Claim laneOf(const Claim4& lanes, std::size_t lane) {
    return {laneOf(lanes.seniority, lane), laneOf(lanes.lot, lane)};
}
inline Mask onlyLane(std::size_t lane) {
    return Int4({0, 1, 2, 3}) == static_cast<std::int32_t>(lane);
}
/// In every lane.
inline Flat4 spread(Vec2 value) {
    return {value.x, value.z};
}
inline Flat4 sideBySide(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return {Float4({a.x, b.x, c.x, d.x}), Float4({a.z, b.z, c.z, d.z})};
}
inline void setLane(Flat4& lanes, std::size_t lane, Vec2 value) {
    lanes = select(onlyLane(lane), spread(value), lanes);
}

/// Turns four members on their side, four fields at a time.
[[gnu::always_inline]] inline Member4 sideBySide(const Quartet& members) {
    using Fields = std::array<Float4, 4>;
    static_assert(sizeof(Member4) == 4 * sizeof(MemberOf<float, std::int32_t>) &&
                  sizeof(Member4) % sizeof(Fields) == 0);
    Member4 all; // NOLINT(*-member-init): every byte is written below.
#pragma GCC unroll 8
    for (std::size_t part = 0; part < sizeof all / sizeof(Fields); ++part) {
        const auto of = [&](std::size_t lane) { return laneAs<Float4>(*members[lane], part); };
        Fields fields{of(0), of(1), of(2), of(3)};
        transpose(fields[0], fields[1], fields[2], fields[3]);
        std::memcpy(reinterpret_cast<std::byte*>(&all) + part * sizeof fields, &fields, sizeof fields);
    }
    return all;
}

} // namespace wits::motion
