// SIMD helpers for a batch of agents, one in each lane. No lane's result depends on the agents in the others.
#pragma once

#include <cstring>

#include "motion/avoidance.hpp"
#include "motion/avoidance/float8.hpp"

namespace wits::motion::WITS_AVOIDANCE_VERSION {

using Vec2x8 = Vec2Of<Float8>;
using Priority8 = PriorityOf<Int8>;
using CrowdMember8 = CrowdMemberOf<Float8, Int8>;
using AgentBatch = Lanes<const CrowdMember*>;

inline Mask operator==(Vec2x8 a, Vec2x8 b) {
    return (a.x == b.x) & (a.z == b.z);
}
inline Mask operator==(Priority8 a, Priority8 b) {
    return (a.seniority == b.seniority) & (a.tieBreak == b.tieBreak);
}
/// The older move request, which has the greater `seniority`, wins. `tieBreak` decides between equally old ones.
inline Mask operator>(Priority8 a, Priority8 b) {
    return (a.seniority > b.seniority) | ((a.seniority == b.seniority) & (a.tieBreak > b.tieBreak));
}
inline Priority8 select(Mask condition, Priority8 a, Priority8 b) {
    return {select(condition, a.seniority, b.seniority), select(condition, a.tieBreak, b.tieBreak)};
}

/// Views the bytes of `object` as an array of `T`, and returns one element: a SIMD lane, or a chunk of a struct.
template <class T, class Object>
T elementAs(const Object& object, std::size_t index) {
    T value;
    std::memcpy(&value, reinterpret_cast<const std::byte*>(&object) + index * sizeof value, sizeof value);
    return value;
}
inline float laneOf(const Float8& lanes, std::size_t lane) {
    return elementAs<float>(lanes, lane);
}
inline std::int32_t laneOf(const Int8& lanes, std::size_t lane) {
    return elementAs<std::int32_t>(lanes, lane);
}
inline Vec2 laneOf(const Vec2x8& lanes, std::size_t lane) {
    return {laneOf(lanes.x, lane), laneOf(lanes.z, lane)};
}
inline Int8 laneIndices() {
    return {Int4({0, 1, 2, 3}), Int4({4, 5, 6, 7})};
}
inline Mask onlyLane(std::size_t lane) {
    return laneIndices() == static_cast<std::int32_t>(lane);
}
inline Int8 load(const Lanes<std::int32_t>& lanes) {
    return std::bit_cast<Int8>(lanes);
}
inline void store(Lanes<std::int32_t>& to, Int8 value) {
    std::memcpy(to.data(), &value, sizeof value);
}
inline void store(Lanes<float>& to, Float8 value) {
    std::memcpy(to.data(), &value, sizeof value);
}
inline void store(Vec2Of<Lanes<float>>& to, Vec2x8 value) {
    store(to.x, value.x);
    store(to.z, value.z);
}
inline void store(PriorityOf<Lanes<std::int32_t>>& to, Priority8 value) {
    store(to.seniority, value.seniority);
    store(to.tieBreak, value.tieBreak);
}
/// Returns `value` in every lane.
inline Vec2x8 broadcast(Vec2 value) {
    return {value.x, value.z};
}
/// Two lanes of a batch.
using LanePair = std::array<std::size_t, 2>;
/// Returns the value of the first lane of `pair` in the lower four lanes, and that of the second in the upper four.
inline Float8 spread(const Float8& lanes, LanePair pair) {
    return {Float4(laneOf(lanes, pair[0])), Float4(laneOf(lanes, pair[1]))};
}
inline Vec2x8 spread(const Vec2x8& lanes, LanePair pair) {
    return {spread(lanes.x, pair), spread(lanes.z, pair)};
}
inline void setLane(Vec2x8& lanes, std::size_t lane, Vec2 value) {
    lanes = select(onlyLane(lane), broadcast(value), lanes);
}

/// Transposes the agents' snapshots from an array of structures to a structure of arrays, four fields at a time.
inline CrowdMember8 packLanes(const AgentBatch& batch) {
    using Fields = std::array<Float8, 4>;
    static_assert(sizeof(CrowdMember8) == batchSize * sizeof(CrowdMember) &&
                  sizeof(CrowdMember8) % sizeof(Fields) == 0);
    CrowdMember8 packed; // NOLINT(*-member-init): every byte is written below.
    WITS_UNROLL
    for (std::size_t chunk = 0; chunk < sizeof packed / sizeof(Fields); ++chunk) {
        const auto chunkOf = [&](std::size_t lane) {
            return Float8(elementAs<Float4>(*batch[lane], chunk), elementAs<Float4>(*batch[lane + 4], chunk));
        };
        Fields fields{chunkOf(0), chunkOf(1), chunkOf(2), chunkOf(3)};
        transpose(fields[0], fields[1], fields[2], fields[3]);
        WITS_UNROLL
        for (std::size_t field = 0; field < fields.size(); ++field) {
            std::memcpy(reinterpret_cast<std::byte*>(&packed) + (4 * chunk + field) * sizeof(Float8), &fields[field],
                        sizeof(Float8));
        }
    }
    return packed;
}

} // namespace wits::motion::WITS_AVOIDANCE_VERSION
