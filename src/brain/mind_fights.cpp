// How a mind aims, attacks and asks the host to.
#include "brain/mind_impl.hpp"

namespace wits {
namespace {

constexpr float chestHeight = 1.2F;

struct Words {
    Symbol attack = "attack";
    Symbol shoot = "shoot";
    Symbol heal = "heal";
    Symbol slam = "slam";
};

const Words& words() {
    static const Words all;
    return all;
}

/// The time from one attack to the next.
double intervalOf(const Preset& preset) {
    return preset.combat.interval.inSeconds() * (1.5 - preset.character.aggression);
}

void rest(const MindImpl& parts, double share) {
    const Preset& preset = parts.mind.preset();
    parts.character.nextAttack =
        parts.mind.now() + Duration::seconds(intervalOf(preset) * share) - preset.combat.windUp;
}

void makeNoise(const MindImpl& parts, Symbol name) {
    parts.services.senses.makeNoise(
        senses::namedSound(name, parts.mind.position(), parts.services.sim.relationKey(parts.slot)));
}

Random drawsForShot(const MindImpl& parts) {
    return Random(hashCombine(parts.tick.seed, parts.character.shots));
}

} // namespace

bool Mind::hasReacted() const {
    return parts_->character.target && now() >= parts_->character.targetAt + preset().character.reactionTime;
}

bool Mind::onCooldown() const {
    return now() < parts_->character.nextAttack;
}

bool Mind::readyToStrike() const {
    return hasReacted() && !onCooldown();
}

bool Mind::readyToShoot() const {
    const Duration earliest =
        std::max(parts_->character.targetAt + preset().character.reactionTime, parts_->character.nextAttack);
    return hasReacted() &&
           now() >= earliest + Duration::seconds(0.4 * intervalOf(preset()) * drawsForShot(*parts_).unit());
}

bool Mind::hasLineTo(Vec3 feet, Passage passage) const {
    return parts_->services.combat.level().isClear(raised(position(), chestHeight), raised(feet, chestHeight), passage);
}

std::optional<Vec3> Mind::coverFrom(Vec3 threat, float radius) const {
    constexpr int rings = 4;
    constexpr int spokes = 12;
    nav::NavProvider* nav = parts_->services.motion.nav();
    const level::Level& level = parts_->services.combat.level();
    const float away = yawOf(position() - threat);
    for (int attempt = 0; attempt < rings * spokes && nav != nullptr; ++attempt) {
        const int ring = 1 + attempt / spokes;
        const int turns =
            (attempt % spokes + 1) / 2 * (attempt % 2 == 0 ? 1 : -1); // Straight away first, then to either side.
        const Vec3 offset =
            forward(away + static_cast<float>(turns) * 2 * pi / spokes) * (radius * static_cast<float>(ring) / rings);
        const std::optional<Vec3> place =
            nav->snap(position() + offset, parts_->services.motion.paramsOf(parts_->slot).radius);
        if (!place || groundDistance(*place, threat) < 0.7F * groundDistance(position(), threat)) continue;
        if (!level.isClear(raised(threat, 1.6F), raised(*place, 1.6F), Passage::sight) && canReach(*place))
            return place;
    }
    return std::nullopt;
}

Vec3 Mind::aimPoint(const Spot& spot) const {
    const float speed = preset().combat.shotSpeed;
    const float flight = speed > 0 ? length(spot.position - position()) / speed : 0;
    return raised(spot.position +
                      spot.velocity * ((flight + toSeconds(now() - spot.time)) * preset().character.aimSkill),
                  chestHeight);
}

Status Mind::request(Symbol action, Entity target) {
    brain::Brain* brain = parts_->brain;
    if (brain == nullptr || brain->actedBy == Agency::wits) return Status::success;
    brain::BrainServices& services = parts_->services;
    const auto asked = std::ranges::find(brain->actions, parts_->giver(), &brain::HostAction::owner);
    if (asked == brain->actions.end()) {
        const Vec3 place =
            spotOf(target) != nullptr ? spotOf(target)->position : services.motion.agents.ensure(parts_->slot).anchor;
        brain->actions.push_back({++services.lastActionTicket, parts_->giver(), action, target,
                                  now() + services.sim.settings.actionTimeout});
        services.sim.report(EventType::actionRequested, parts_->slot,
                            {.other = target, .position = place, .name = action, .ticket = services.lastActionTicket});
        return Status::running;
    }
    const Status result = asked->result;
    if (result == Status::running && now() < asked->deadline) return Status::running;
    parts_->cancelAction(parts_->giver());
    return result == Status::success ? result : Status::failure;
}

Status Mind::perform(Symbol action, Entity target) {
    const Status status = request(action, target);
    if (status == Status::success) parts_->announce(action, target, position());
    return status;
}

void Mind::attack(const Spot& spot) {
    const Preset::Combat& combat = preset().combat;
    parts_->announce(words().attack, spot.who, spot.position);
    if (spot.who)
        parts_->services.combat.queueHit(
            {self(), spot.who, combat.damage, combat.damageType, position(), meleeRange(spot) + 0.1F});
    rest(*parts_, 1);
}

void Mind::shoot(const Spot& spot) {
    const Preset::Combat& combat = preset().combat;
    const Vec3 muzzle = raised(position(), chestHeight);
    const Vec3 aimed = aimPoint(spot);
    const Vec3 ahead = aimed == muzzle ? forward(yaw()) : normalized(aimed - muzzle);
    Random draws = drawsForShot(*parts_);
    draws.unit(); // That one set its time.
    const float cone = radians(12 * (1 - preset().character.aimAccuracy));
    const Vec3 scatter = draws.inDisc(sine(cone) / cosine(cone));
    const Vec3 right = forward(yawOf(ahead) + pi / 2);
    const Vec3 direction = normalized(ahead + right * scatter.x + cross(ahead, right) * scatter.z);

    parts_->announce(words().shoot, spot.who, aimed);
    parts_->services.combat.queueProjectile({self(), parts_->services.sim.entities.team(parts_->slot), muzzle,
                                             direction, combat.shotSpeed, 1.5F * combat.range, combat.damage,
                                             combat.damageType});
    if (combat.shotSpeed == 0) makeNoise(*parts_, "gunshot");
    ++parts_->character.shots;
    rest(*parts_, 0.8); // The wait in `readyToShoot` makes up the rest.
}

void Mind::heal(Entity ally) {
    parts_->announce(words().heal, ally, position());
    if (ally)
        parts_->services.combat.queueHit(
            {self(), ally, -preset().combat.heal, {}, position(), preset().combat.range + 1});
    rest(*parts_, 1);
}

void Mind::slam(float radius, float damage) {
    parts_->announce(words().slam, {}, position());
    if (damage > 0 && radius > 0)
        parts_->services.combat.queueHit({self(), {}, damage, preset().combat.damageType, position(), radius});
    rest(*parts_, 1);
}

void Mind::explode(float radius, float damage) {
    parts_->announce("explode", {}, position());
    if (damage > 0 && radius > 0)
        parts_->services.combat.queueHit({self(), {}, damage, "explosion", position(), radius});
    makeNoise(*parts_, "explosion");
    if (const combat::HealthState* healthState = parts_->services.combat.healthStates.find(parts_->slot)) {
        parts_->services.combat.queueHit({self(), self(), healthState->max, "self-inflicted", position()});
    } else {
        send(Despawn{self()});
    }
}

void Mind::shout() {
    parts_->announce("shout", {}, position());
    makeNoise(*parts_, "shout");
}

void Mind::extinguish(const Spot& hazard) {
    const std::optional<float> radius = hazardRadius(hazard);
    parts_->announce("extinguish", hazard.who, hazard.position);
    if (radius && inReach(hazard, *radius)) parts_->services.combat.queueExtinguish(hazard.who);
    dealWith(hazard);
}

void Mind::resist(Symbol damageType, float multiplier) {
    combat::HealthState* healthState = parts_->services.combat.healthStates.find(parts_->slot);
    if (healthState == nullptr || !(multiplier >= 0 && multiplier <= 1e6F)) return;
    std::erase_if(healthState->resistances, [&](const Resistance& each) { return each.damageType == damageType; });
    healthState->resistances.push_back({damageType, multiplier});
}

} // namespace wits
