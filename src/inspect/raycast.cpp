#include "inspect/raycast.hpp"

namespace wits::inspect {
namespace {

/// Traces the far edge of a view cone, with adaptive subdivision.
class ViewConeCaster {
public:
    struct Ray {
        float yaw;
        float fraction;
        Vec3 end;
    };

    ViewConeCaster(const level::Level& level, const ViewCone& cone, std::vector<Vec3>& edge)
        : level_(level), cone_(cone), edge_(edge) {}

    [[nodiscard]] Ray cast(float yaw) const {
        // On terrain, aim at the origin's height above the ground, which is where a target standing there would be.
        const Vec3 ahead = cone_.origin + forward(yaw) * cone_.range;
        const Vec3 aim = raised(ahead, level_.grounds().hasTerrain()
                                           ? level_.grounds().heightAt(ahead) - level_.grounds().heightAt(cone_.origin)
                                           : 0);
        const float fraction =
            cone_.passage ? castRay(level_, cone_.origin, aim, *cone_.passage, cone_.ignored).fraction : 1;
        return {yaw, fraction, lerp(cone_.origin, aim, fraction)};
    }

    /// Appends the edge points after `left`, up to and including `right`. Subdivides where their lengths differ.
    void subdivide(const Ray& left, const Ray& right, int depth) {
        constexpr float maxLengthGap = 0.3F;
        if (depth == 0 || std::abs(left.fraction - right.fraction) * cone_.range < maxLengthGap) {
            edge_.push_back(right.end);
            return;
        }
        const Ray middle = cast((left.yaw + right.yaw) / 2);
        const bool straight =
            lengthSquared(cross(normalized(right.end - left.end), middle.end - left.end)) < squared(0.005F);
        subdivide(left, middle, straight ? 0 : depth - 1);
        subdivide(middle, right, straight ? 0 : depth - 1);
    }

private:
    const level::Level& level_;
    const ViewCone& cone_;
    std::vector<Vec3>& edge_;
};

/// The host only says whether a segment is blocked, so the hit is found by bisection, to within 5 cm.
float bisectHostRay(const level::Level& level, Vec3 from, Vec3 to, Passage passage) {
    if (level.isClear(from, to, passage)) return 1;
    float open = 0;
    float blocked = 1;
    while ((blocked - open) * length(to - from) > 0.05F) {
        const float middle = (open + blocked) / 2;
        (level.isClear(from, lerp(from, to, middle), passage) ? open : blocked) = middle;
    }
    return open;
}

} // namespace

RayHit castRay(const level::Level& level, Vec3 from, Vec3 to, Passage passage, Slot ignored) {
    if (level.hostCastsRays()) return {bisectHostRay(level, from, to, passage)};
    RayHit nearest{level.grounds().raycast(from, to)};
    if (level.isClearOfObstacles(from, to, passage, ignored)) return nearest;
    level.obstaclesIn({componentMin(from, to), componentMax(from, to)}, [&](const level::Obstacle& obstacle) {
        if (obstacle.slot == ignored || !obstacle.blocksPassage(passage)) return;
        if (const auto fraction = obstacle.box.hit(from, to); fraction && *fraction <= nearest.fraction)
            nearest = {*fraction, obstacle.slot};
    });
    return nearest;
}

void castViewCone(const level::Level& level, const ViewCone& cone, std::vector<Vec3>& edge) {
    const int rays = std::max(ceilToInt(cone.width / radians(4)), 1);
    ViewConeCaster caster(level, cone, edge);
    ViewConeCaster::Ray last = caster.cast(cone.yaw - cone.width / 2);
    edge.push_back(last.end);
    for (int ray = 1; ray <= rays; ++ray) {
        const ViewConeCaster::Ray next =
            caster.cast(cone.yaw + cone.width * (static_cast<float>(ray) / static_cast<float>(rays) - 0.5F));
        caster.subdivide(std::exchange(last, next), next, 5);
    }
}

} // namespace wits::inspect
