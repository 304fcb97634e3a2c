// The combat functions of `Mind`: aiming, attacking, and requesting actions from the host.
#include "brain/mind_impl.hpp"

namespace wits {
namespace {

struct ActionNames {
    Symbol attack = "attack";
    Symbol shoot = "shoot";
    Symbol heal = "heal";
    Symbol slam = "slam";
};

const ActionNames& actionNames() {
    static const ActionNames all;
    return all;
}

/// Returns the time from one attack to the next, in seconds.
double intervalOf(const Preset& preset) {
    return preset.combat.interval.inSeconds() * (1.5 - preset.character.aggression);
}

void startCooldown(const MindImpl& impl, double fraction) {
    const Preset& preset = impl.mind.preset();
    impl.character.nextAttack =
        impl.mind.now() + Duration::seconds(intervalOf(preset) * fraction) - preset.combat.windUp;
}

void makeNoise(const MindImpl& impl, Symbol name) {
    impl.services.senses.makeNoise(
        senses::namedSound(name, impl.mind.position(), impl.services.sim.relationKey(impl.slot)));
}

Random randomForShot(const MindImpl& impl) {
    return Random(hashCombine(impl.tick.seed, impl.character.shots));
}

} // namespace

float MindImpl::spread() const {
    const float cone = radians(12 * (1 - mind.preset().character.aimAccuracy));
    return sine(cone) / cosine(cone);
}

bool Mind::hasReacted() const {
    return impl_->character.target && now() >= impl_->character.targetAt + preset().character.reactionTime;
}

bool Mind::onCooldown() const {
    return now() < impl_->character.nextAttack;
}

bool Mind::readyToStrike() const {
    return hasReacted() && !onCooldown();
}

bool Mind::readyToShoot() const {
    const Duration earliest =
        std::max(impl_->character.targetAt + preset().character.reactionTime, impl_->character.nextAttack);
    return hasReacted() &&
           now() >= earliest + Duration::seconds(0.4 * intervalOf(preset()) * randomForShot(*impl_).unit());
}

Vec3 Mind::aimPoint(const Spot& spot) const {
    const float speed = preset().combat.shotSpeed;
    const float flight = speed > 0 ? length(spot.position - position()) / speed : 0;
    return raised(spot.position +
                      spot.velocity * ((flight + toSeconds(now() - spot.time)) * preset().character.aimSkill),
                  impl_->exposedHeight(position(), spot).value_or(impl_->shapeOf(spot.who).chest()));
}

Status Mind::request(Symbol action, Entity target) {
    brain::Brain* brain = impl_->brain;
    if (brain == nullptr || brain->actedBy == Agency::wits) return Status::success;
    brain::BrainServices& services = impl_->services;
    std::vector<brain::HostAction>& actions = brain->actions.edit();
    const auto pending = std::ranges::find(actions, impl_->requestOwner(), &brain::HostAction::owner);
    if (pending == actions.end()) {
        const Vec3 place =
            spotOf(target) != nullptr ? spotOf(target)->position : services.motion.agents.ensure(impl_->slot).anchor;
        actions.push_back({++services.lastActionTicket, impl_->requestOwner(), action, target,
                           now() + services.sim.settings.actionTimeout});
        services.sim.report(EventType::actionRequested, impl_->slot,
                            {.other = target, .position = place, .name = action, .ticket = services.lastActionTicket});
        return Status::running;
    }
    const Status result = pending->result;
    if (result == Status::running && now() < pending->deadline) return Status::running;
    impl_->cancelAction(impl_->requestOwner());
    return result == Status::success ? result : Status::failure;
}

Status Mind::perform(Symbol action, Entity target) {
    const Status status = request(action, target);
    if (status == Status::success) impl_->reportAction(action, target, position());
    return status;
}

void Mind::attack(const Spot& spot) {
    const Preset::Combat& combat = preset().combat;
    impl_->reportAction(actionNames().attack, spot.who, spot.position);
    if (spot.who)
        impl_->services.combat.queueHit(
            {self(), spot.who, combat.damage, combat.damageType, position(), meleeRange(spot) + 0.1F});
    startCooldown(*impl_, 1);
}

void Mind::shoot(const Spot& spot) {
    const Preset::Combat& combat = preset().combat;
    const Vec3 muzzle = raised(position(), impl_->ownShape().chest());
    const Vec3 aimed = aimPoint(spot);
    const Vec3 ahead = aimed == muzzle ? forward(yaw()) : normalized(aimed - muzzle);
    Random random = randomForShot(*impl_);
    random.unit(); // Skip the number that `readyToShoot` used for the delay.
    const Vec3 scatter = random.inDisc(impl_->spread());
    const Vec3 right = forward(yawOf(ahead) + pi / 2);
    const Vec3 direction = normalized(ahead + right * scatter.x + cross(ahead, right) * scatter.z);

    impl_->reportAction(actionNames().shoot, spot.who, aimed);
    impl_->services.combat.queueProjectile({self(), impl_->services.sim.entities.team(impl_->slot), muzzle, direction,
                                            combat.shotSpeed, brain::shotRangeFactor * combat.range, combat.damage,
                                            combat.damageType});
    if (combat.shotSpeed == 0) makeNoise(*impl_, "gunshot");
    ++impl_->character.shots;
    startCooldown(*impl_, 0.8); // The random delay in `readyToShoot` averages the remaining 0.2.
}

void Mind::heal(Entity ally) {
    impl_->reportAction(actionNames().heal, ally, position());
    if (ally)
        impl_->services.combat.queueHit(
            {self(), ally, -preset().combat.heal, {}, position(), preset().combat.range + 1});
    startCooldown(*impl_, 1);
}

void Mind::slam(float radius, float damage) {
    impl_->reportAction(actionNames().slam, {}, position());
    if (damage > 0 && radius > 0)
        impl_->services.combat.queueHit({self(), {}, damage, preset().combat.damageType, position(), radius});
    startCooldown(*impl_, 1);
}

void Mind::explode(float radius, float damage) {
    impl_->reportAction("explode", {}, position());
    if (damage > 0 && radius > 0)
        impl_->services.combat.queueHit({self(), {}, damage, "explosion", position(), radius});
    makeNoise(*impl_, "explosion");
    if (const combat::HealthState* healthState = impl_->services.combat.healthStates.find(impl_->slot)) {
        impl_->services.combat.queueHit({self(), self(), healthState->max, "self-inflicted", position()});
    } else {
        send(Despawn{self()});
    }
}

void Mind::shout() {
    impl_->reportAction("shout", {}, position());
    makeNoise(*impl_, "shout");
}

void Mind::extinguish(const Spot& hazard) {
    const std::optional<float> radius = hazardRadius(hazard);
    impl_->reportAction("extinguish", hazard.who, hazard.position);
    if (radius && inReach(hazard, *radius)) impl_->services.combat.queueExtinguish(hazard.who);
    dealWith(hazard);
}

void Mind::resist(Symbol damageType, float multiplier) {
    combat::HealthState* healthState = impl_->services.combat.healthStates.find(impl_->slot);
    if (healthState == nullptr || !(multiplier >= 0 && multiplier <= 1e6F)) return;
    std::erase_if(healthState->resistances.edit(),
                  [&](const Resistance& each) { return each.damageType == damageType; });
    healthState->resistances.edit().push_back({damageType, multiplier});
}

} // namespace wits
