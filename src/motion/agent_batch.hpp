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
/// Four agents, each given by its `CrowdMember`, the snapshot that avoidance reads. A batch of fewer repeats its last
/// agent.
using AgentBatch = std::array<const CrowdMember*, 4>;

inline Mask operator==(Vec2x4 a, Vec2x4 b) {
    return (a.x == b.x) & (a.z == b.z);
}
inline Mask operator==(Priority4 a, Priority4 b) {
    return (a.seniority == b.seniority) & (a.tieBreak == b.tieBreak);
}
/// The older move request, which has the greater `seniority`, wins. `tieBreak` decides between equally old ones.
inline Mask operator>(Priority4 a, Priority4 b) {
    return (a.seniority > b.seniority) | ((a.seniority == b.seniority) & (a.tieBreak > b.tieBreak));
}
inline Priority4 select(Mask condition, Priority4 a, Priority4 b) {
    return {select(condition, a.seniority, b.seniority), select(condition, a.tieBreak, b.tieBreak)};
}

/// Views the bytes of `object` as an array of `T`, and returns one element: a SIMD lane, or a chunk of a struct.
template <class T, class Object>
T elementAs(const Object& object, std::size_t index) {
    T value;
    std::memcpy(&value, reinterpret_cast<const std::byte*>(&object) + index * sizeof value, sizeof value);
    return value;
}
inline float laneOf(const Float4& lanes, std::size_t lane) {
    return elementAs<float>(lanes, lane);
}
inline std::int32_t laneOf(const Int4& lanes, std::size_t lane) {
    return elementAs<std::int32_t>(lanes, lane);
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

/// Transposes four agents' snapshots from an array of structures to a structure of arrays, four fields at a time.
[[gnu::always_inline]] inline CrowdMember4 packLanes(const AgentBatch& batch) {
    using Fields = std::array<Float4, 4>;
    static_assert(sizeof(CrowdMember4) == 4 * sizeof(CrowdMemberOf<float, std::int32_t>) &&
                  sizeof(CrowdMember4) % sizeof(Fields) == 0);
    CrowdMember4 packed; // NOLINT(*-member-init): every byte is written below.
#pragma GCC unroll 8
    for (std::size_t chunk = 0; chunk < sizeof packed / sizeof(Fields); ++chunk) {
        const auto chunkOf = [&](std::size_t lane) { return elementAs<Float4>(*batch[lane], chunk); };
        Fields fields{chunkOf(0), chunkOf(1), chunkOf(2), chunkOf(3)};
        transpose(fields[0], fields[1], fields[2], fields[3]);
        std::memcpy(reinterpret_cast<std::byte*>(&packed) + chunk * sizeof fields, &fields, sizeof fields);
    }
    return packed;
}

} // namespace wits::motion
