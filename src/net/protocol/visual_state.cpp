#include "net/protocol/visual_state.hpp"

#include "core/geometry.hpp"

namespace wits::net {
namespace {

/// The bits of the dirty mask that starts a visual state.
enum VisualField : std::uint8_t {
    stateField = 1,
    poseField = 2,
    alertField = 4,
    aimField = 8,
    healthField = 16,
    keyframeField = 32,
    noBaselineField = 64,
};

} // namespace

void writeVisualState(WireWriter& out, const std::optional<VisualState>& baseline, const VisualState& visual,
                      const std::optional<PoseKeyframe>& keyframe) {
    const VisualState old = baseline.value_or(VisualState{});
    const auto bit = [](bool changed, VisualField field) { return changed ? unsigned{field} : 0U; };
    const unsigned fields = bit(visual.state != old.state || visual.label != old.label, stateField) |
                            bit(visual.pose != old.pose || visual.phase != old.phase, poseField) |
                            bit(visual.alert != old.alert, alertField) |
                            bit(visual.aimPoint != old.aimPoint, aimField) |
                            bit(visual.health != old.health, healthField) | bit(keyframe.has_value(), keyframeField) |
                            bit(!baseline, noBaselineField);
    out.byte(static_cast<std::uint8_t>(fields));
    if ((fields & stateField) != 0) {
        out.symbol(visual.state).flag(visual.label != visual.state);
        if (visual.label != visual.state) out.symbol(visual.label);
    }
    if ((fields & poseField) != 0) out.symbol(visual.pose).signedVarint(visual.phase);
    if ((fields & alertField) != 0) out.byte(visual.alert);
    if ((fields & aimField) != 0) {
        out.flag(visual.aimPoint.has_value());
        if (visual.aimPoint) out.vec3(*visual.aimPoint);
    }
    if ((fields & healthField) != 0) out.amount(visual.health);
    if (!keyframe) return;
    const DeadReckoningState& motion = keyframe->motion;
    out.flag(keyframe->teleported).vec3(motion.position).float32(wrapAngle(motion.yaw)).flag(motion.velocity != Vec3{});
    if (motion.velocity != Vec3{}) out.vec3(motion.velocity);
}

std::optional<PoseKeyframe> readVisualState(WireReader& in, VisualState& visual, Duration time) {
    const unsigned fields = in.byte();
    if ((fields & noBaselineField) != 0) visual = {};
    if ((fields & stateField) != 0) {
        visual.state = in.symbol();
        visual.label = in.flag() ? in.symbol() : visual.state;
    }
    if ((fields & poseField) != 0) {
        visual.pose = in.symbol();
        visual.phase = static_cast<int>(in.signedVarint(std::int64_t{INT32_MAX} + 1));
    }
    if ((fields & alertField) != 0) visual.alert = static_cast<std::uint8_t>(in.varint(100));
    if ((fields & aimField) != 0) visual.aimPoint = in.flag() ? std::optional(in.vec3()) : std::nullopt;
    if ((fields & healthField) != 0) visual.health = std::abs(in.float32(maxAmount));
    if ((fields & keyframeField) == 0) return {};
    const bool teleported = in.flag();
    DeadReckoningState motion{.position = in.vec3(), .yaw = in.float32(2 * pi), .time = time};
    if (in.flag()) motion.velocity = in.vec3();
    return PoseKeyframe{motion, teleported};
}

} // namespace wits::net
