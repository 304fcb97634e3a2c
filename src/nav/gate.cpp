#include "nav/gate.hpp"

namespace wits::nav {

std::optional<Gate::Overlap> overlapOf(const level::Aabb& box, Vec3 from, Vec3 to) {
    Gate::Overlap overlap{0, 1};
    for (float Vec3::* axis : {&Vec3::x, &Vec3::z}) {
        const float travel = to.*axis - from.*axis;
        if (travel == 0) {
            if (from.*axis < box.low.*axis || from.*axis > box.high.*axis) return std::nullopt;
            continue;
        }
        const float a = (box.low.*axis - from.*axis) / travel;
        const float b = (box.high.*axis - from.*axis) / travel;
        overlap = {std::max(overlap.begin, std::min(a, b)), std::min(overlap.end, std::max(a, b))};
    }
    return overlap.begin <= overlap.end ? std::optional(overlap) : std::nullopt;
}

level::Aabb Gate::localBox(float agentRadius) const {
    // The margin closes the cracks between the gates of one seam.
    const float slack = std::max(0.F, radius - agentRadius) + 0.01F;
    const float width = dot(spans[0], along());
    return {{std::min(0.F, width) - slack, 0, 0},
            {std::max(0.F, width) + slack, 0, dot(starts[1] - starts[0], across)}};
}

float Gate::crossingBetween(Vec3 from, Vec3 to) const {
    const float width = dot(spans[0], along());
    if (std::abs(width) < 1e-3F) return 0;
    const float middle = localBox(0).high.z / 2;
    const Vec3 start = toLocal(from);
    const Vec3 end = toLocal(to);
    const float before = std::abs(start.z - middle) + 1e-6F;
    // An agent that is pushed aside at the very end of a gate would miss it.
    const float margin = std::min(0.5F, 0.5F / std::abs(width));
    return std::clamp((start.x + (end.x - start.x) * before / (before + std::abs(end.z - middle))) / width, margin,
                      1 - margin);
}

Vec3 Gate::nearestTo(Vec3 point, float agentRadius) const {
    const level::Aabb box = localBox(agentRadius);
    const Vec3 local = box.nearestTo(toLocal(point));
    const float width = dot(spans[0], along());
    const float fraction = std::abs(width) > 1e-3F ? std::clamp(local.x / width, 0.F, 1.F) : 0;
    const float height = lerp(pointOn(0, fraction), pointOn(1, fraction), local.z / std::max(box.high.z, 1e-3F)).y;
    return raised(flat(local == toLocal(point) ? point : starts[0] + along() * local.x + across * local.z), height);
}

bool Gate::contains(Vec3 point, float agentRadius) const {
    constexpr float maxHeightApart = 1.5F;
    constexpr float rounding = 0.005F;
    return localBox(agentRadius).grown({rounding, 0, rounding}).contains(toLocal(point)) &&
           std::abs(nearestTo(point, agentRadius).y - point.y) < maxHeightApart;
}

std::optional<Gate::Overlap> Gate::overlapWith(Vec3 from, Vec3 to, float agentRadius) const {
    return overlapOf(localBox(agentRadius).grown({0.005F, 0, 0}), toLocal(from), toLocal(to));
}

} // namespace wits::nav
