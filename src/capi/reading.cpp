// Reading a world.
#include "capi/calls.hpp"

namespace wits::capi {
namespace {

static_assert(WITS_EVENT_OWNER_CHANGED == static_cast<int>(EventType::ownerChanged));
static_assert(WITS_TOPIC_NOISE == static_cast<int>(DebugView::Topic::noise));
static_assert(sizeof(WitsVec3) == sizeof(Vec3));

WitsEvent eventOf(Held& held, const Event& event) {
    WitsEvent told{.type = static_cast<std::int32_t>(event.type),
                   .amount = event.amount(),
                   .entity = event.entity.id,
                   .other = event.who().id,
                   .ticket = event.ticket(),
                   .name = toC(event.kind()),
                   .from = toC(event.from()),
                   .to = toC(event.to()),
                   .position = toC(event.position()),
                   .file = ""};
    if (event.type == EventType::emitted) {
        told.text = held.keep(event.payload().dump());
    } else {
        told.text = held.keep(event.type == EventType::said ? event.text() : event.message());
        told.line = event.line();
        told.file = held.keep(event.file());
    }
    return told;
}

WitsShape shapeOf(const DebugView& view, std::size_t index) {
    const auto pointsAt = [](const Vec3* first) { return reinterpret_cast<const WitsVec3*>(first); };
    if (const std::size_t drawn = view.fills.size() + view.lines.size(); index >= drawn) {
        const auto& [entity, topic, position, text, color, backing] = view.labels[index - drawn];
        return {WITS_FORM_LABEL,
                static_cast<std::int32_t>(topic),
                entity.id,
                {color.r, color.g, color.b, color.a},
                {backing.r, backing.g, backing.b, backing.a},
                pointsAt(&position),
                1,
                text.c_str()};
    }
    const bool filled = index < view.fills.size();
    const auto& [entity, topic, color, first, count, dashed] =
        filled ? view.fills[index] : view.lines[index - view.fills.size()];
    return {filled ? WITS_FORM_FILL : (dashed ? WITS_FORM_DASHED_LINE : WITS_FORM_LINE),
            static_cast<std::int32_t>(topic),
            entity.id,
            {color.r, color.g, color.b, color.a},
            {},
            pointsAt(view.points.data() + first),
            count,
            ""};
}

} // namespace
} // namespace wits::capi

using namespace wits;
using namespace wits::capi;

WitsStatus wits_find(WitsWorld world, const char* name, WitsEntity* entity) {
    if (name == nullptr || entity == nullptr) return missing("the name or the entity");
    return with(world, [&](Held& held) {
        const Entity found = held.world.find(name);
        if (!found) return answer(WITS_STALE, std::string("nothing is called ") + name);
        *entity = found.id;
        return answer(WITS_OK);
    });
}

WitsStatus wits_bodies(WitsWorld world, WitsBody* bodies, size_t capacity, size_t stride, size_t* count) {
    return with(world, [&](Held& held) {
        const std::span<const Body> all = held.world.bodies();
        return fillArray(bodies, capacity, stride, count, all.size(), [&](std::size_t index) {
            const Body& body = all[index];
            return WitsBody{body.entity.id, body.userData, toC(body.position),       body.yaw,      toC(body.velocity),
                            body.radius,    body.height,   toC(body.wantedVelocity), body.wantedYaw};
        });
    });
}

WitsStatus wits_events(WitsWorld world, WitsEvent* events, size_t capacity, size_t stride, size_t* count) {
    return with(world, [&](Held& held) {
        const std::span<const Event> all = held.world.events();
        return fillArray(events, capacity, stride, count, all.size(),
                         [&](std::size_t index) { return eventOf(held, all[index]); });
    });
}

WitsStatus wits_bearing(WitsWorld world, WitsEntity entity, WitsBearing* bearing) {
    if (bearing == nullptr) return missing("the bearing");
    if (!canBeSizeOf<WitsBearing>(bearing->size)) return misSized("the size of the bearing");
    return with(world, [&](Held& held) {
        if (!held.world.body({entity})) return gone(entity);
        const Bearing shown = held.world.bearing({entity});
        writeItem(bearing, 0, bearing->size,
                  {bearing->size, held.keep(held.world.name({entity})), toC(shown.team), toC(shown.preset),
                   toC(shown.state), held.keep(shown.label), toC(shown.pose), shown.alert, shown.health.value_or(0),
                   shown.maxHealth, shown.dead ? 1 : 0, shown.phase, shown.aimPoint ? 1 : 0,
                   toC(shown.aimPoint.value_or(Vec3{}))});
        return answer(WITS_OK);
    });
}

WitsStatus wits_spots(WitsWorld world, WitsEntity entity, WitsSpot* spots, size_t capacity, size_t stride,
                      size_t* count) {
    return with(world, [&](Held& held) {
        if (!held.world.body({entity})) return gone(entity);
        const std::span<const Spot> all = held.world.spots({entity});
        const Duration now = held.world.now();
        return fillArray(spots, capacity, stride, count, all.size(), [&](std::size_t index) {
            const Spot& spot = all[index];
            return WitsSpot{spot.who.id,          toC(spot.source),
                            toC(spot.position),   static_cast<float>((now - spot.time).inSeconds()),
                            spot.strengthAt(now), spot.inSight() ? 1 : 0};
        });
    });
}

WitsStatus wits_hash(WitsWorld world, uint64_t* hash) {
    if (hash == nullptr) return missing("the place for the hash");
    return with(world, [&](Held& held) {
        *hash = held.world.hash();
        return *hash != 0 ? answer(WITS_OK) : noMemory();
    });
}

WitsStatus wits_debug_shapes(WitsWorld world, WitsVec3 centre, int32_t style, WitsShape* shapes, size_t capacity,
                             size_t stride, size_t* count) {
    if (style < WITS_STYLE_FULL || style > WITS_STYLE_CONES) return answer(WITS_BAD_ARGUMENT, "there is no such style");
    return with(world, [&](Held& held) {
        DebugView& view = held.view;
        view.draw(held.world, {.centre = fromC(centre), .style = static_cast<DebugView::Style>(style)});
        return fillArray(shapes, capacity, stride, count, view.fills.size() + view.lines.size() + view.labels.size(),
                         [&](std::size_t index) { return shapeOf(view, index); });
    });
}
