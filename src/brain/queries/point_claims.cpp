#include "brain/queries/point_claims.hpp"

namespace wits::brain {
namespace {

/// The side of a patch in metres. Two claims never conflict if they are more than half of it apart.
constexpr float patchSize = 8;
constexpr Duration claimCheckInterval = Duration::seconds(0.5);

Resource patchAt(float x, float z) {
    const auto indexOf = [](float coordinate) {
        return static_cast<std::uint32_t>(floorToInt(coordinate / patchSize)) & 0x7FFFU;
    };
    return {{}, indexOf(x) << 15U | indexOf(z)};
}

} // namespace

void PointClaims::claim(Slot slot, Vec3 point, Duration until) {
    release(slot);
    claims_.ensure(slot) = {slot, point, sim_.now(), until + claimCheckInterval};
    reservations_.join(slot, patchAt(point.x, point.z));
}

void PointClaims::release(Slot slot) {
    if (const Claim* claim = claims_.find(slot)) reservations_.release(slot, patchAt(claim->point.x, claim->point.z));
    claims_.remove(slot);
}

bool PointClaims::isTaken(Slot slot, Vec3 point, Duration before) const {
    if (claims_.empty()) return false;
    constexpr float gap = 0.6F;
    const float spacing = std::min(2 * motion_.paramsOf(slot).radius + gap, patchSize / 2);
    const auto conflicts = [&](Slot other) {
        const Claim* claim = claims_.find(other);
        return other != slot && claim != nullptr && lengthSquared(claim->point - point) < squared(spacing) &&
               std::pair(claim->since, sim_.entities.id(other)) < std::pair(before, sim_.entities.id(slot)) &&
               sim_.relation(slot, other) == Relation::friendly;
    };
    std::optional<Resource> previous;
    for (const float x : {point.x - spacing, point.x + spacing}) {
        for (const float z : {point.z - spacing, point.z + spacing}) {
            const Resource patch = patchAt(x, z);
            if (std::exchange(previous, patch) != patch && std::ranges::any_of(reservations_.queueOf(patch), conflicts))
                return true;
        }
    }
    return false;
}

bool PointClaims::isInUse(const Claim& claim) const {
    constexpr float peekDistance = 3;
    const motion::NavAgent* agent = motion_.agents.find(claim.slot);
    return length(sim_.entities.position(claim.slot) - claim.point) < peekDistance ||
           (agent != nullptr && agent->followsPath() && groundDistance(agent->goal, claim.point) < 1);
}

void PointClaims::run(Phase phase) {
    if (phase != Phase::plan) return;
    const Clock before{sim_.now() - sim_.clock.dt};
    for (std::size_t row = claims_.size(); row-- > 0;) {
        Claim& claim = claims_.row(row);
        if (before.nextStaggeredTick(claimCheckInterval, sim_.seedOf(claim.slot)) > sim_.now() ||
            sim_.entities.identity(claim.slot).remote)
            continue;
        if (isInUse(claim)) claim.until = std::max(claim.until, sim_.now() + claimCheckInterval + claimCheckInterval);
        // Two peers may give out one point at once. The later claim then yields.
        if (claim.until < sim_.now() || isTaken(claim.slot, claim.point, claim.since)) release(claim.slot);
    }
}

} // namespace wits::brain
