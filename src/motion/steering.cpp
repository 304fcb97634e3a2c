// Reynolds' steering behaviours. Each returns a desired velocity.
#include "wits/steering.hpp"

#include "core/random.hpp"

namespace wits::steering {
namespace {

Vec3 predicted(const Mover& self, const Mover& other, float foresight) {
    const float seconds = groundDistance(self.position, other.position) / std::max(self.maxSpeed, 1e-3F);
    return other.position + other.velocity * std::min(seconds, foresight);
}

Vec3 meanOf(std::span<const Mover> others, Vec3 Mover::* member) {
    Vec3 sum;
    for (const Mover& other : others) sum += other.*member;
    return sum / static_cast<float>(others.size());
}

} // namespace

Vec3 seek(const Mover& self, Vec3 target) {
    return normalized(flat(target - self.position)) * self.maxSpeed;
}

Vec3 flee(const Mover& self, Vec3 threat) {
    return -seek(self, threat);
}

Vec3 arrive(const Mover& self, Vec3 target, float slowingRadius) {
    return seek(self, target) * std::min(1.F, groundDistance(self.position, target) / std::max(slowingRadius, 1e-3F));
}

Vec3 pursue(const Mover& self, const Mover& quarry, float foresight) {
    return seek(self, predicted(self, quarry, foresight));
}

Vec3 evade(const Mover& self, const Mover& pursuer, float foresight) {
    // Limit the prediction, so that it never places the pursuer beyond the evader.
    const float timeToMeet =
        groundDistance(self.position, pursuer.position) / std::max(2 * length(pursuer.velocity), 1e-3F);
    return flee(self, predicted(self, pursuer, std::min(foresight, timeToMeet)));
}

Vec3 wander(const Mover& self, std::uint64_t seed, Duration now) {
    // Pick a new heading every few seconds, and turn toward it through the smaller angle.
    constexpr std::int64_t period = 3 * Duration::flicksPerSecond;
    const auto headingAt = [&](std::int64_t interval) {
        return 2 * pi * hashToUnit(hashCombine(seed, static_cast<std::uint64_t>(interval)));
    };
    const float from = headingAt(now.flicks / period);
    const float fraction = static_cast<float>(now.flicks % period) / static_cast<float>(period);
    return forward(from + wrapAngle(headingAt(now.flicks / period + 1) - from) * fraction) * self.maxSpeed;
}

Vec3 separate(const Mover& self, std::span<const Mover> others, float radius) {
    Vec3 sum;
    for (const Mover& other : others) {
        const float distance = groundDistance(self.position, other.position);
        if (distance < radius) sum += flee(self, other.position) * (1 - distance / radius);
    }
    return clampLength(sum, self.maxSpeed);
}

Vec3 align(const Mover& self, std::span<const Mover> others) {
    return others.empty() ? Vec3{} : clampLength(flat(meanOf(others, &Mover::velocity)), self.maxSpeed);
}

Vec3 cohere(const Mover& self, std::span<const Mover> others) {
    return others.empty() ? Vec3{} : arrive(self, meanOf(others, &Mover::position));
}

Vec3 blend(const Mover& self, std::initializer_list<Weighted> parts) {
    Vec3 sum;
    for (const Weighted& part : parts) sum += part.velocity * part.weight;
    return clampLength(flat(sum), self.maxSpeed);
}

} // namespace wits::steering
