// SIMD helpers for a batch of four agents, one in each lane. No lane's result depends on the agents in the others.
#pragma once

#include <cstring>

#include "core/float4.hpp"
#include "motion/crowd_member.hpp"

namespace wits::motion {

using core::select;

using Vec2x4 = Vec2Of<Float4>;
using Priority4 = PriorityOf<Int4>;
using CrowdMember4 = CrowdMemberOf<Float4, Int4>;
/// Four agents. A batch of fewer repeats its last agent.
using AgentBatch = std::array<const CrowdMember*, 4>;

inline Mask operator==(Vec2x4 a, Vec2x4 b) {
    return (a.x == b.x) & (a.z == b.z);
}
inline Mask operator==(Priority4 a, Priority4 b) {
    return (a.seniority == b.seniority) & (a.tieBreak == b.tieBreak);
}
inline Mask operator>(Priority4 a, Priority4 b) {
    return (a.seniority > b.seniority) | ((a.seniority == b.seniority) & (a.tieBreak > b.tieBreak));
}
inline Priority4 select(Mask first, Priority4 a, Priority4 b) {
    return {select(first, a.seniority, b.seniority), select(first, a.tieBreak, b.tieBreak)};
}

/// Returns the element at index `lane` of an object that is viewed as an array of `T`.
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
inline Vec2 laneOf(const Vec2x4& lanes, std::size_t lane) {
    return {laneOf(lanes.x, lane), laneOf(lanes.z, lane)};
}
inline Priority laneOf(const Priority4& lanes, std::size_t lane) {
    return {laneOf(lanes.seniority, lane), laneOf(lanes.tieBreak, lane)};
}
inline Mask onlyLane(std::size_t lane) {
    return Int4({0, 1, 2, 3}) == static_cast<std::int32_t>(lane);
}
/// Returns `value` in every lane.
inline Vec2x4 broadcast(Vec2 value) {
    return {value.x, value.z};
}
inline Vec2x4 packLanes(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return {Float4({a.x, b.x, c.x, d.x}), Float4({a.z, b.z, c.z, d.z})};
}
inline void setLane(Vec2x4& lanes, std::size_t lane, Vec2 value) {
    lanes = select(onlyLane(lane), broadcast(value), lanes);
}

/// Transposes four members from an array of structures to a structure of arrays, four fields at a time.
[[gnu::always_inline]] inline CrowdMember4 packLanes(const AgentBatch& members) {
    using Fields = std::array<Float4, 4>;
    static_assert(sizeof(CrowdMember4) == 4 * sizeof(CrowdMemberOf<float, std::int32_t>) &&
                  sizeof(CrowdMember4) % sizeof(Fields) == 0);
    CrowdMember4 all; // NOLINT(*-member-init): every byte is written below.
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
