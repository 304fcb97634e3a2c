// Embree, as the oracle and the baseline for rays against a mesh.
#pragma once

#include "wits/navigation.hpp"

#include <embree3/rtcore.h>

#include <cstring>
#include <numeric>
#include <span>

namespace wits {

class EmbreeRays {
public:
    explicit EmbreeRays(std::span<const Triangle> triangles)
        : device_(rtcNewDevice("threads=1")), scene_(rtcNewScene(device_)) {
        RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
        const std::size_t corners = 3 * triangles.size();
        std::memcpy(
            rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Vec3), corners),
            triangles.data(), triangles.size_bytes());
        auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(
            geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), triangles.size()));
        std::iota(indices, indices + corners, 0U);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene_, geometry);
        rtcReleaseGeometry(geometry);
        rtcCommitScene(scene_);
        rtcInitIntersectContext(&context_);
    }
    EmbreeRays(const EmbreeRays&) = delete;
    EmbreeRays& operator=(const EmbreeRays&) = delete;
    ~EmbreeRays() {
        rtcReleaseScene(scene_);
        rtcReleaseDevice(device_);
    }

    bool clear(Vec3 from, Vec3 to) {
        RTCRay ray = rayOf(from, to);
        rtcOccluded1(scene_, &context_, &ray);
        return ray.tfar >= 0;
    }

    float reach(Vec3 from, Vec3 to) {
        RTCRayHit hit{rayOf(from, to), {}};
        hit.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(scene_, &context_, &hit);
        return hit.ray.tfar;
    }

private:
    static RTCRay rayOf(Vec3 from, Vec3 to) {
        return {from.x, from.y, from.z, 0, to.x - from.x, to.y - from.y, to.z - from.z, 0, 1, ~0U, 0, 0};
    }

    RTCDevice device_;
    RTCScene scene_;
    RTCIntersectContext context_{};
};

} // namespace wits
