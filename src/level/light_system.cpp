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
    markChanged(slot);
    timers_.remove(slot);
    if (!light.hours) return;
    const auto [from, to] = *light.hours;
    sources.find(slot)->on = isWithinHours(sim_.dayClock.hoursAt(sim_.now()), from, to);
    timers_.ensure(slot) = {slot, from, to, sources.find(slot)->on};
}

float LightSystem::attenuationAt(const Source& source, Vec3 point) const {
    using Type = component::Light::Type;
    constexpr float skyDistance = 200;
    constexpr float floorOffset = 0.05F;
    if (source.type == Type::ambient) return 1;
    if (source.type == Type::directional) {
        // The walls of a grid are infinitely high, so they would shade all the ground behind them. The ray therefore
        // ends one storey up.
        const float rayLength =
            level_.grounds().under(point).geometry.hasGrid() ? 3 / std::max(source.direction.y, 0.1F) : skyDistance;
        const bool open = level_.grounds().isClear(point, point + source.direction * rayLength);
        return open && level_.isClearOfObstacles(point, point + source.direction * skyDistance, Passage::light) ? 1 : 0;
    }
    const Pose& pose = sim_.entities.pose(source.slot);
    const Vec3 beam = point - pose.position;
    const float falloff = 1 - lengthSquared(beam) / std::max(squared(source.range), 1e-6F);
    if (falloff <= 0) return 0;
    if (source.type == Type::spot &&
        dot(normalized(beam), AffineTransform::of({}, {0, pose.yaw, 0}, {1, 1, 1}).direction(source.direction)) <
            source.cosine)
        return 0;
    return level_.isClear(raised(pose.position, floorOffset), point, Passage::light, source.slot) ? falloff : 0;
}

float LightSystem::brightnessAt(Vec3 point) const {
    if (sim_.hostBridge.has(HostBridge::Callback::light)) return sim_.hostBridge.lightAt(point);
    if (sources.empty()) return 1;
    indexed_.ensure([&] { index_.update(); });
    if (!index_.hasLamps()) return 1;
    // The lights are added in the order of their rows, so that the layout of the index cannot change the sum.
    float level = 0;
    for (std::uint32_t firstRow = 0;;) {
        const LightIndex::Rows rows = index_.find(point, firstRow);
        for (const std::uint32_t row : rows) {
            level += sources.row(row).brightness * attenuationAt(sources.row(row), point);
            if (level >= 1) return 1;
        }
        if (!rows.full()) return level;
        firstRow = rows.back() + 1;
    }
}

void LightSystem::markChanged(Slot slot) {
    if (!sources.has(slot)) return;
    index_.markChanged(*sources.find(slot));
    indexed_.invalidate();
}

void LightSystem::onMoved(Slot slot) {
    const Source* source = sources.find(slot);
    if (source == nullptr) return;
    if (source->isFixed) index_.markChanged(*source);
    indexed_.invalidate();
}

void LightSystem::rebuild(EntitySpec& spec) {
    Source* source = sources.find(spec.slot);
    if (source == nullptr || (spec.hasBody() ? source->carried : source->isFixed)) return;
    source->carried = spec.hasBody();
    markChanged(spec.slot);
}

void LightSystem::switchLight(Source& source, bool on, Entity by) {
    if (std::exchange(source.on, on) == on) return;
    sim_.report(EventType::lightChanged, source.slot, {.other = by, .amount = on ? 1.F : 0.F});
    sim_.systems.switched(source.slot, by);
}

void LightSystem::followClock() {
    const double hours = sim_.dayClock.hoursAt(sim_.now());
    for (Timer& timer : timers_) {
        const bool due = isWithinHours(hours, timer.from, timer.to);
        Source* source = sources.find(timer.slot);
        if (std::exchange(timer.due, due) == due || source == nullptr) continue;
        // Each peer switches its own copy, but only the authority reports that.
        if (sim_.clock.steps > 0 && !sim_.entities.identity(timer.slot).remote) switchLight(*source, due, {});
        source->on = due;
    }
}

void LightSystem::apply(CommandCall& call) {
    call.dispatch([&](const SetLight& command) -> Rejection {
        Source* source = sources.find(call.slot);
        if (source == nullptr) return "it is not a light";
        if (Rejection rejection = call.requireExists(command.by)) return rejection;
        switchLight(*source, command.on, call.entityOf(command.by));
        return {};
    });
}

void LightSystem::attach(const Attachment& attachment) {
    if (const auto* light = attachment.as<component::Light>()) place(attachment.slot, *light, attachment.frame);
    if (const auto* hazard = attachment.as<component::Hazard>(); hazard != nullptr && hazard->light > 0)
        place(attachment.slot, {.intensity = hazard->light, .range = hazard->radius + 6}, attachment.frame, true);
}

bool LightSystem::detach(Slot slot, const Component& type) {
    const bool glows = sources.has(slot) && sources.find(slot)->glow;
    if (isA<component::Light>(type)) timers_.remove(slot);
    if (!isA<component::Light>(type) && !(glows && isA<component::Hazard>(type))) return false;
    markChanged(slot);
    return sources.remove(slot);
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

void LightSystem::listTimerColumns(Columns<Timer>& columns) {
    columns.add("from", &Timer::from);
    columns.add("to", &Timer::to);
    columns.add("due", &Timer::due);
}

} // namespace wits::level
