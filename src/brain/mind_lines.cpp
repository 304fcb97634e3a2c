// The line tests of `Mind`: reach, line of fire and line of sight. All use the real sizes of both bodies.
#include "brain/crouch_system.hpp"
#include "brain/mind_impl.hpp"
#include "senses/sight_rules.hpp"

namespace wits {
namespace {

/// The height of another character's eyes, as a fraction of its height.
constexpr float eyeHeightRatio = 0.89F;
/// The gap in metres that a shot leaves beside an ally, since that ally may move.
constexpr float allyClearance = 0.15F;

/// Returns the shape of the entity that the NPC perceives at `feet`, or else the default shape.
combat::BodyShape shapeAt(const MindImpl& impl, Vec3 feet) {
    const std::span<const Spot> spots = impl.mind.spots();
    const auto found = std::ranges::find(spots, feet, &Spot::position);
    return found != spots.end() ? impl.shapeOf(found->who) : combat::BodyShape{};
}

/// Returns whether a shot from `muzzle` toward `aimed` could hit an ally, in front of the target or behind it.
bool endangersAlly(const MindImpl& impl, Vec3 muzzle, Vec3 aimed, Entity target) {
    brain::BrainServices& services = impl.services;
    const Vec3 direction = normalized(aimed - muzzle);
    const float flight = brain::shotRangeFactor * impl.mind.preset().combat.range;
    const float spread = impl.spread();
    bool found = false;
    const auto test = [&](const combat::HealthState& other, Vec3 feet) {
        const Vec3 toward = raised(feet, other.height / 2) - muzzle;
        const float along = dot(toward, direction);
        const Vec3 aside = toward - direction * along;
        const float margin = spread * along + allyClearance;
        found = found || (along > 0 && along < flight && length(flat(aside)) < other.radius + margin &&
                          std::abs(aside.y) < other.height / 2 + margin && other.slot != impl.slot &&
                          services.sim.entities.id(other.slot) != target &&
                          services.sim.relation(impl.slot, other.slot) == Relation::friendly &&
                          services.combat.level().isClear(muzzle, muzzle + direction * along, Passage::shot));
    };
    services.combat.forEachLivingNear(muzzle + direction * (flight / 2), flight * (0.5F + spread), test);
    return found;
}

} // namespace

combat::BodyShape MindImpl::shapeOf(Entity entity) const {
    return shapeOf(services.sim.entities.find(entity));
}

combat::BodyShape MindImpl::shapeOf(Slot body) const {
    const motion::NavAgent* agent = services.motion.agents.find(body);
    return agent != nullptr ? combat::BodyShape{agent->params.radius, agent->params.height}
                            : services.combat.shapeOf(body);
}

combat::BodyShape MindImpl::seenShapeOf(const Spot& spot) const {
    const Slot body = services.sim.entities.find(spot.who);
    combat::BodyShape shape = shapeOf(body);
    if (services.crouching->isCrouched(body) && spot.inView) shape.height *= crouchRatio;
    return shape;
}

Vec3 MindImpl::eyeOf(Vec3 feet) const {
    return raised(feet, eyeHeightRatio * shapeAt(*this, feet).height);
}

std::optional<float> MindImpl::exposedHeight(Vec3 feet, const Spot& spot) const {
    return combat::exposedHeight(services.combat.level(), raised(feet, ownShape().chest()), spot.position,
                                 seenShapeOf(spot));
}

bool MindImpl::isExposed(Vec3 feet, const Spot& spot) const {
    const level::Level& level = services.combat.level();
    return level.heightMatters() ? exposedHeight(feet, spot).has_value()
                                 : level.isClear(raised(feet, 1), raised(spot.position, 1), Passage::shot);
}

LineOfFire MindImpl::lineOfFire(Vec3 feet, const Spot& spot) const {
    const std::optional<float> height = exposedHeight(feet, spot);
    if (!height) return LineOfFire::blocked;
    const bool risky = services.sim.settings.friendlyFire &&
                       endangersAlly(*this, raised(feet, ownShape().chest()), raised(spot.position, *height), spot.who);
    return risky ? LineOfFire::allyInWay : LineOfFire::clear;
}

bool MindImpl::isHidden(Vec3 feet, Vec3 threat, bool crouched) const {
    const Vec3 eye = eyeOf(threat);
    const float height = ownShape().height * (crouched ? crouchRatio : 1);
    const auto isVisible = [&](float ratio) {
        return services.combat.level().isClear(eye, raised(feet, ratio * height), Passage::sight);
    };
    return !isVisible(senses::headHeightRatio) &&
           !(services.combat.level().heightMatters() && isVisible(senses::chestHeightRatio));
}

bool Mind::inReach(const Spot& spot, float margin) const {
    return combat::meleeDistance(position(), spot.position) <= meleeRange(spot) + margin &&
           impl_->isExposed(position(), spot);
}

bool Mind::hasLineTo(Vec3 feet, Passage passage) const {
    return impl_->services.combat.level().isClear(raised(position(), impl_->ownShape().chest()),
                                                  raised(feet, shapeAt(*impl_, feet).chest()), passage);
}

bool Mind::isHiddenFrom(Vec3 threat) const {
    return impl_->isHidden(position(), threat, impl_->services.crouching->isCrouched(impl_->slot));
}

LineOfFire Mind::lineOfFire(const Spot& spot) const {
    return impl_->lineOfFire(position(), spot);
}

} // namespace wits
