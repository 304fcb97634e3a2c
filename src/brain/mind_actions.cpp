// The actions of `Mind`. A game's code calls these, so they reject values that are not finite.
#include "brain/mind_impl.hpp"
#include "brain/script_system.hpp"

namespace wits {
namespace {

bool isValidGait(const Gait& gait) {
    return gait.speed > 0 && gait.speed < 1e6F && gait.arriveRadius >= 0;
}

} // namespace

Progress Mind::moveTo(Vec3 goal, const Gait& gait) {
    if (!(lengthSquared(goal) < 1e12F && isValidGait(gait))) {
        stop();
        return Progress::unreachable;
    }
    if (parts_->sensor != nullptr) goal = parts_->sensor->territory.nearest(goal);
    return parts_->services.motion.moveTo(parts_->slot, goal, gait, parts_->requestOwner());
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
        parts_->brain->patrol.walk(parts_->services.motion, parts_->slot, now(), preset().patrol.wait, gait,
                                   parts_->requestOwner());
}

std::optional<Vec3> Mind::rejoinRoute() {
    return hasRoute() ? parts_->brain->patrol.rejoin(parts_->services.motion, parts_->slot, position()) : std::nullopt;
}

void Mind::reportUnreachable(Vec3 goal) {
    if (valid::number.contains(goal)) parts_->services.motion.reportUnreachable(parts_->slot, goal);
}

void Mind::steer(Vec3 velocity) {
    if (lengthSquared(velocity) < 1e12F) parts_->services.motion.steer(parts_->slot, velocity, parts_->requestOwner());
}

void Mind::stop() {
    parts_->services.motion.stop(parts_->slot);
}

void Mind::face(float yaw) {
    if (std::isfinite(yaw)) parts_->services.motion.face(parts_->slot, wrapAngle(yaw), parts_->requestOwner());
}

void Mind::face(Vec3 point) {
    face(flat(point) == flat(position()) ? yaw() : yawOf(point - position()));
}

void Mind::faceAhead() {
    parts_->services.motion.face(parts_->slot, 0, motion::noOwner);
}

void Mind::dealWith(const Spot& spot) {
    if (parts_->sensor == nullptr) return;
    for (Spot& own : parts_->sensor->spots) {
        if (own.who == spot.who && own.position == spot.position) own.dealtWith = true;
    }
}

void Mind::say(std::string_view text) {
    parts_->services.sim.report(EventType::said, parts_->slot,
                                {.position = position(), .data = std::make_shared<const Json>(text)});
}

void Mind::showState(Symbol state) {
    if (parts_->brain != nullptr) parts_->brain->namedState = state;
}

void Mind::showPhase(int phase) {
    parts_->character.phase = phase;
}

void Mind::showPose(Symbol pose) {
    parts_->character.pose = pose;
    parts_->character.poseOwner = parts_->requestOwner();
}

void Mind::showAim(Vec3 point) {
    parts_->character.aiming = true;
    parts_->character.aimPoint = point;
    parts_->character.poseOwner = parts_->requestOwner();
}

void Mind::clearAim() {
    parts_->character.aiming = false;
}

bool Mind::replaceCustomData(const void* tag, const void* value) {
    return parts_->services.customComponents.replace(parts_->slot, tag, value);
}

Status Mind::callScript(const std::string& script, const std::string& function, const Json& arguments) {
    brain::ScriptSystem* scripts = parts_->services.scripts;
    return scripts != nullptr ? scripts->runLeaf(parts_->tick, script, function, arguments) : Status::failure;
}

void Mind::send(Command command) {
    parts_->services.commandOutput.push({self(), std::move(command)});
}

} // namespace wits
