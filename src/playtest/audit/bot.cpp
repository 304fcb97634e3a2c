#include "playtest/audit/bot.hpp"

#include "playtest/audit/audit_scene.hpp"
#include "playtest/detectors/npc.hpp"

namespace wits::playtest {
namespace {

float physicalMultiplier(const combat::HealthState& health) {
    for (const std::vector<Resistance>* list : {&health.resistances.get(), &health.settings->resistances}) {
        const auto found = std::ranges::find(*list, Symbol("physical"), &Resistance::damageType);
        if (found != list->end()) return found->multiplier;
    }
    return 1;
}

} // namespace

Bot::Bot(World& world, const GroundSurvey& survey, Entity npc, std::uint64_t seed)
    : inspector(world), ground(survey), random(seed), world_(world), self_(botIn(world)), npc_(npc) {}

bool Bot::hasOpponent() const {
    const motion::NavAgent* npc = inspector.agent(npcSlot());
    return inspector.agent(slot()) != nullptr && npc != nullptr && !npc->params.dead;
}

bool Bot::canHurtNpc() const {
    return inspector.health(npcSlot()) != nullptr && inspector.relation(slot(), npcSlot()) != Relation::friendly;
}

float Bot::npcReach() const {
    const brain::Brain* brain = inspector.brain(npcSlot());
    const float reach = brain != nullptr ? brain->resolved->preset.combat.reach : Preset::Combat{}.reach;
    return std::max(reach, radius() + inspector.agentParams(npcSlot()).radius + 0.5F);
}

bool Bot::npcCanReach(Vec3 point) const {
    const float npcRadius = inspector.agentParams(npcSlot()).radius;
    const std::optional<Vec3> nearest = inspector.snap(point, npcRadius);
    return nearest && combat::meleeDistance(*nearest, point) <= npcReach() &&
           inspector.isReachable(npcPose().position, *nearest, npcRadius);
}

bool Bot::canShoot(Vec3 from, Vec3 target) const {
    return length(target - from) <= weaponRange && hasLineOfFire(inspector, slot(), from, npcSlot(), target);
}

bool Bot::isOnNpcsGround(Vec3 point) const {
    // A turret may be mounted where nobody can walk.
    const Vec3 npc = npcPose().position;
    return inspector.isReachable(npc, point, radius()) || !inspector.snap(npc, radius());
}

std::optional<Vec3> Bot::findPlace(float nearest, float furthest, const std::function<bool(Vec3)>& accepts) {
    constexpr int maxAttempts = 300;
    const Vec3 npc = npcPose().position;
    std::vector<Vec3> places;
    ground.forEachNear(npc, furthest, [&](std::size_t sample) {
        if (groundDistance(ground.points()[sample], npc) >= nearest) places.push_back(ground.points()[sample]);
    });
    for (int attempt = 0; attempt < maxAttempts && !places.empty(); ++attempt) {
        const Vec3 place = places[random.below(static_cast<std::uint32_t>(places.size()))];
        if (isOnNpcsGround(place) && accepts(place)) return place;
    }
    return std::nullopt;
}

void Bot::shoot(float strength) {
    constexpr float hitsToKill = 16;
    const combat::HealthState* health = inspector.health(npcSlot());
    if (now() < nextShot_ || health == nullptr || !canShootFrom(position())) return;
    nextShot_ = now() + Duration::seconds(1);
    const float damage =
        strength * (health->max / hitsToKill + health->regen) / std::max(physicalMultiplier(*health), 0.01F);
    send(Shoot{self_, EntityRef(npc_), std::min(damage, 1e9F)});
}

} // namespace wits::playtest
