// The actions of `Mind`. A game's code calls these, so they reject values that are not finite.
#include "brain/mind_impl.hpp"
#include "brain/script_system.hpp"

namespace wits {
namespace {

bool isValidGait(const Gait& gait) {
    return gait.speed > 0 && gait.speed < 1e6F && gait.arriveRadius >= 0;
}

/// The arrival radius is measured from the true goal, so the NPC goes closer to the edge of its territory.
[[gnu::noinline]] Progress moveOnLeash(const MindImpl& impl, Vec3 goal, Gait gait) {
    const Vec3 allowed = impl.sensor->territory.nearest(goal);
    gait.arriveRadius = std::max(gait.arriveRadius - groundDistance(allowed, goal), std::min(gait.arriveRadius, 0.3F));
    return impl.services.motion.moveTo(impl.slot, allowed, gait, impl.requestOwner());
}

} // namespace

Progress Mind::moveTo(Vec3 goal, const Gait& gait) {
    if (!(lengthSquared(goal) < 1e12F && isValidGait(gait))) {
        stop();
        return Progress::unreachable;
    }
    if (impl_->sensor != nullptr && impl_->sensor->territory.leash != nullptr) return moveOnLeash(*impl_, goal, gait);
    return impl_->services.motion.moveTo(impl_->slot, goal, gait, impl_->requestOwner());
}

Progress Mind::follow(Vec3 goal, const Gait& gait) {
    if (isAt(goal, gait.arriveRadius)) {
        stop();
        return Progress::arrived;
    }
    Gait quiet = gait;
    quiet.reportsArrival = false;
    return moveTo(goal, quiet);
}

void Mind::patrol(const Gait& gait) {
    if (hasRoute() && isValidGait(gait))
        impl_->brain->patrol.walk(impl_->services.motion, impl_->slot, now(), preset().patrol.wait, gait,
                                  impl_->requestOwner());
}

std::optional<Vec3> Mind::rejoinRoute() {
    return hasRoute() ? impl_->brain->patrol.rejoin(impl_->services.motion, impl_->slot, position()) : std::nullopt;
}

void Mind::reportUnreachable(Vec3 goal) {
    if (valid::number.contains(goal)) impl_->services.motion.reportUnreachable(impl_->slot, goal);
}

void Mind::steer(Vec3 velocity) {
    if (lengthSquared(velocity) < 1e12F) impl_->services.motion.steer(impl_->slot, velocity, impl_->requestOwner());
}

void Mind::stop() {
    const motion::NavAgent* agent = impl_->services.motion.agents.find(impl_->slot);
    if (agent != nullptr && !agent->inReflex()) impl_->services.motion.stop(impl_->slot);
}

void Mind::face(float yaw) {
    if (std::isfinite(yaw)) impl_->services.motion.face(impl_->slot, wrapAngle(yaw), impl_->requestOwner());
}

void Mind::face(Vec3 point) {
    face(flat(point) == flat(position()) ? yaw() : yawOf(point - position()));
}

void Mind::faceAhead() {
    impl_->services.motion.face(impl_->slot, 0, motion::noOwner);
}

void Mind::dealWith(const Spot& spot) {
    if (impl_->sensor == nullptr) return;
    for (Spot& own : impl_->sensor->spots) {
        if (own.who == spot.who && own.position == spot.position) own.dealtWith = true;
    }
    impl_->services.clues.markInvestigated(impl_->slot, spot.who);
}

void Mind::say(std::string_view text) {
    impl_->services.sim.report(EventType::said, impl_->slot,
                               {.position = position(), .data = std::make_shared<const Json>(text)});
}

void Mind::showState(Symbol state) {
    if (impl_->brain != nullptr) impl_->brain->namedState = state;
}

void Mind::showPhase(int phase) {
    impl_->character.phase = phase;
}

void Mind::showPose(Symbol pose) {
    impl_->character.pose = pose;
    impl_->character.poseOwner = impl_->requestOwner();
}

void Mind::showAim(Vec3 point) {
    impl_->character.aiming = true;
    impl_->character.aimPoint = point;
    impl_->character.poseOwner = impl_->requestOwner();
}

void Mind::clearAim() {
    impl_->character.aiming = false;
}

bool Mind::replaceCustomData(const void* tag, const void* value) {
    return impl_->services.customComponents.replace(impl_->slot, tag, value);
}

Json Mind::customJson(const std::string& name) const {
    const detail::CustomType* type = findDataType(impl_->services.sim.extensions, name);
    const void* value = type != nullptr ? findCustomData(type->tag) : nullptr;
    return value != nullptr ? detail::customToJson(*type, value) : Json();
}

bool Mind::setCustomJson(const std::string& name, const Json& changes) {
    Json merged = customJson(name);
    if (!merged.is(Json::Type::object) || !changes.is(Json::Type::object)) return false;
    merged.merge(changes);
    const Result<CustomValue> value = readCustom(*findDataType(impl_->services.sim.extensions, name), merged);
    return value && replaceCustomData(value->type->tag, value->object.get());
}

Status Mind::callScript(const std::string& script, const std::string& function, const Json& arguments) {
    brain::ScriptSystem* scripts = impl_->services.scripts;
    return scripts != nullptr ? scripts->runLeaf(impl_->tick, script, function, arguments) : Status::failure;
}

void Mind::send(Command command) {
    impl_->services.commandOutput.push({self(), std::move(command)});
}

} // namespace wits
