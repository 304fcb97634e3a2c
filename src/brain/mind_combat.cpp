// The combat functions of `Mind`: aiming, attacking, and requesting actions from the host.
#include "brain/fighting/ability_system.hpp"
#include "brain/fighting/release.hpp"
#include "brain/mind_impl.hpp"

namespace wits {
namespace {

struct ActionNames {
    Symbol attack = "attack";
    Symbol shoot = "shoot";
    Symbol heal = "heal";
    Symbol slam = "slam";
    Symbol gunshot = "gunshot";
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

/// Starts the short cooldown within a burst, or the long one after it.
void startShotCooldown(const MindImpl& impl) {
    const Preset& preset = impl.mind.preset();
    const double gap = std::min(0.12, intervalOf(preset));
    if (std::cmp_less(++impl.character.burstShots, preset.combat.burst)) {
        impl.character.nextAttack = impl.mind.now() + Duration::seconds(gap);
        return;
    }
    impl.character.burstShots = 0;
    startCooldown(impl, 0.8); // The random delay in `readyToShoot` averages the remaining 0.2.
    impl.character.nextAttack +=
        Duration::seconds(std::min((preset.combat.burst - 1) * (intervalOf(preset) - gap), 1e6));
}

Ability stock(Symbol name, float damage, Symbol damageType) {
    // Every symbol is given, since making one from text takes a lock.
    return {.name = name, .damage = damage, .damageType = damageType, .pose = {}};
}

brain::Aiming around(const Mind& mind, float radius) {
    return {{.position = mind.position()}, 0, {combat::Shape::Kind::circle, mind.position(), 0, radius}};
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
    if (impl_->character.burstShots > 0) return readyToStrike();
    const Duration earliest =
        std::max(impl_->character.targetAt + preset().character.reactionTime, impl_->character.nextAttack);
    return readyToStrike() &&
           now() >= earliest + Duration::seconds(0.4 * intervalOf(preset()) * brain::randomForShot(*impl_).unit());
}

Vec3 MindImpl::aimPoint(const Spot& spot, float speed) const {
    const float flight = speed > 0 ? length(spot.position - mind.position()) / speed : 0;
    return raised(spot.position +
                      spot.velocity * ((flight + toSeconds(mind.now() - spot.time)) * mind.preset().character.aimSkill),
                  exposedHeight(mind.position(), spot).value_or(seenShapeOf(spot).chest()));
}

Vec3 Mind::aimPoint(const Spot& spot) const {
    return impl_->aimPoint(spot, preset().combat.shotSpeed);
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

Symbol Mind::readyAbility(Symbol name, Entity target) const {
    return impl_->services.abilities->readyAbility(*impl_, name, target);
}

Status Mind::useAbility(Symbol name, Entity target) {
    return impl_->services.abilities->use(*impl_, name, target);
}

bool Mind::windUp(Symbol action, Duration remaining, Entity target, float radius) {
    if (impl_->services.abilities->telegraph(*impl_, action, remaining, target, radius)) return true;
    startCooldown(*impl_, 1);
    return false;
}

// The stock attacks are abilities that are made from the preset's `combat`, and that their callers have wound up.

void Mind::attack(const Spot& spot) {
    const Preset::Combat& combat = preset().combat;
    const Ability blow = stock(actionNames().attack, combat.damage, combat.damageType);
    brain::release(*impl_, blow, {spot, meleeRange(spot) + 0.1F});
    startCooldown(*impl_, 1);
}

void Mind::shoot(const Spot& spot) {
    const Preset::Combat& combat = preset().combat;
    Ability shot = stock(actionNames().shoot, combat.damage, combat.damageType);
    shot.delivery = Ability::Delivery::projectile;
    shot.speed = combat.shotSpeed;
    shot.noise = combat.shotSpeed == 0 ? actionNames().gunshot : Symbol();
    brain::release(*impl_, shot, {spot, brain::shotRangeFactor * combat.range});
    startShotCooldown(*impl_);
}

void Mind::heal(Entity ally) {
    Ability care = stock(actionNames().heal, 0, {});
    care.heal = preset().combat.heal;
    brain::release(*impl_, care, {{ally, position()}, preset().combat.range + 1});
    startCooldown(*impl_, 1);
}

void Mind::slam(float radius, float damage) {
    brain::release(*impl_, stock(actionNames().slam, damage, preset().combat.damageType), around(*this, radius));
    startCooldown(*impl_, 1);
}

void Mind::explode(float radius, float damage) {
    Ability blast = stock("explode", damage, "explosion");
    blast.noise = "explosion";
    brain::release(*impl_, blast, around(*this, radius));
    if (const combat::HealthState* healthState = impl_->services.combat.healthStates.find(impl_->slot)) {
        impl_->services.combat.queueHit({self(), self(), healthState->max, "self-inflicted", position()});
    } else {
        send(Despawn{self()});
    }
}

void Mind::shout() {
    impl_->reportAction("shout", {}, position());
    impl_->services.senses.makeNoise(
        senses::namedSound("shout", position(), impl_->services.sim.relationKey(impl_->slot)));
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
