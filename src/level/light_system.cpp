#include "level/light_system.hpp"

namespace wits::level {

void LightSystem::place(Slot slot, const component::Light& light, const AffineTransform& frame, bool glow) {
    const bool isSpot = light.type == component::Light::Type::spot;
    Vec3 direction = light.direction.value_or(Vec3{0, isSpot ? -1.F : 1.F, 0});
    if (isSpot)
        direction = AffineTransform::of({}, {0, -frame.yaw(), 0}, {1, 1, 1}).direction(frame.direction(direction));
    const float luminance = dot(light.color, {0.2126F, 0.7152F, 0.0722F});
    sources.ensure(slot) = {slot,
                            light.type,
                            light.on,
                            glow,
                            light.intensity * luminance,
                            light.range,
                            normalized(direction),
                            cosine(radians(light.angle / 2))};
}

float LightSystem::shareAt(const Source& lamp, Vec3 point) const {
    using Type = component::Light::Type;
    constexpr float skyDistance = 200;
    constexpr float offTheFloor = 0.05F;
    if (lamp.type == Type::ambient) return 1;
    if (lamp.type == Type::directional) {
        // The walls of a grid have no height, so they would shade all the ground behind them: those within a storey
        // count.
        const float reach = level_.geometry().hasGrid() ? 3 / std::max(lamp.direction.y, 0.1F) : skyDistance;
        const bool open = level_.geometry().isClear(point, point + lamp.direction * reach);
        return open && level_.isClearOfObstacles(point, point + lamp.direction * skyDistance, Passage::light) ? 1 : 0;
    }
    const Pose& pose = sim_.entities.pose(lamp.slot);
    const Vec3 beam = point - pose.position;
    const float fade = 1 - lengthSquared(beam) / std::max(squared(lamp.range), 1e-6F);
    if (fade <= 0) return 0;
    if (lamp.type == Type::spot &&
        dot(normalized(beam), AffineTransform::of({}, {0, pose.yaw, 0}, {1, 1, 1}).direction(lamp.direction)) <
            lamp.cosine)
        return 0;
    return level_.isClear(raised(pose.position, offTheFloor), point, Passage::light, lamp.slot) ? fade : 0;
}

float LightSystem::brightnessAt(Vec3 point) const {
    if (sim_.hostBridge.has(HostBridge::Callback::light)) return sim_.hostBridge.lightAt(point);
    if (std::ranges::all_of(sources, &Source::glow)) return 1;
    float level = 0;
    for (const Source& lamp : sources) {
        if (lamp.on && level < 1) level += lamp.brightness * shareAt(lamp, point);
    }
    return std::min(level, 1.F);
}

void LightSystem::apply(CommandCall& call) {
    call.dispatch([&](const SetLight& command) {
        Source* lamp = sources.find(call.slot);
        if (lamp != nullptr) lamp->on = command.on;
        return rejectUnless(lamp != nullptr, "it is not a light");
    });
}

void LightSystem::attach(const Attachment& attachment) {
    if (const auto* light = attachment.as<component::Light>()) place(attachment.slot, *light, attachment.frame);
    if (const auto* hazard = attachment.as<component::Hazard>(); hazard != nullptr && hazard->light > 0)
        place(attachment.slot, {.intensity = hazard->light, .range = hazard->radius + 6}, attachment.frame, true);
}

bool LightSystem::detach(Slot slot, const Component& type) {
    const bool glows = sources.has(slot) && sources.find(slot)->glow;
    return (isA<component::Light>(type) || (glows && isA<component::Hazard>(type))) && sources.remove(slot);
}

void LightSystem::listColumns(Columns<Source>& columns) {
    columns.add("type", &Source::type, valid::upTo(component::Light::Type::spot));
    columns.add("on", &Source::on);
    columns.add("glow", &Source::glow);
    columns.add("brightness", &Source::brightness, valid::amount);
    columns.add("range", &Source::range, valid::distance);
    columns.add("direction", &Source::direction, valid::direction);
    columns.add("cosine", &Source::cosine);
}

} // namespace wits::level
