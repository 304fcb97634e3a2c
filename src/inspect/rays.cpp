#include "inspect/rays.hpp"

namespace wits::inspect {
namespace {

class FanCaster {
public:
    struct Ray {
        float yaw;
        float share;
        Vec3 end;
    };

    FanCaster(const level::Level& level, const Fan& fan, std::vector<Vec3>& edge)
        : level_(level), fan_(fan), edge_(edge) {}

    [[nodiscard]] Ray cast(float yaw) const {
        // Over hills it is aimed as high above the ground as it starts, where someone standing there would be.
        const level::LevelGeometry& ground = level_.geometry();
        const Vec3 ahead = fan_.origin + forward(yaw) * fan_.range;
        const Vec3 aim = raised(ahead, ground.heightAt(ahead) - ground.heightAt(fan_.origin));
        const float share = fan_.passage ? castRay(level_, fan_.origin, aim, *fan_.passage, fan_.ignored).share : 1;
        return {yaw, share, lerp(fan_.origin, aim, share)};
    }

    /// Adds what lies after `left`, up to `right`.
    void fill(const Ray& left, const Ray& right, int halvings) {
        constexpr float jump = 0.3F;
        if (halvings == 0 || std::abs(left.share - right.share) * fan_.range < jump) {
            edge_.push_back(right.end);
            return;
        }
        const Ray middle = cast((left.yaw + right.yaw) / 2);
        const bool straight =
            lengthSquared(cross(normalized(right.end - left.end), middle.end - left.end)) < squared(0.005F);
        fill(left, middle, straight ? 0 : halvings - 1);
        fill(middle, right, straight ? 0 : halvings - 1);
    }

private:
    const level::Level& level_;
    const Fan& fan_;
    std::vector<Vec3>& edge_;
};

} // namespace

RayEnd castRay(const level::Level& level, Vec3 from, Vec3 to, Passage passage, Slot ignored) {
    RayEnd end{level.geometry().raycast(from, to)};
    if (level.isClearOfObstacles(from, to, passage, ignored)) return end;
    level.obstaclesIn({componentMin(from, to), componentMax(from, to)}, [&](const level::Obstacle& obstacle) {
        if (obstacle.slot == ignored || !obstacle.stops(passage)) return;
        if (const auto share = obstacle.box.hit(from, to); share && *share <= end.share) end = {*share, obstacle.slot};
    });
    return end;
}

void castFan(const level::Level& level, const Fan& fan, std::vector<Vec3>& edge) {
    const int rays = std::max(ceilToInt(fan.width / radians(4)), 1);
    FanCaster caster(level, fan, edge);
    FanCaster::Ray last = caster.cast(fan.yaw - fan.width / 2);
    edge.push_back(last.end);
    for (int ray = 1; ray <= rays; ++ray) {
        const FanCaster::Ray next =
            caster.cast(fan.yaw + fan.width * (static_cast<float>(ray) / static_cast<float>(rays) - 0.5F));
        caster.fill(std::exchange(last, next), next, 5);
    }
}

} // namespace wits::inspect
