// What moves, as far as it is in the window.
#include "inspect/naming.hpp"
#include "viewer/packing.hpp"
#include "viewer/view.hpp"
#include "world/world_inspector.hpp"

namespace wits::viewer {
namespace {

/// More than these would be too small to read, and too slow to draw.
constexpr std::size_t mostFigures = 500;
/// The debug view is of this many, and of fewer once they are a crowd, whose shapes would hide each other.
constexpr std::size_t mostInDebugView = 40;
constexpr std::size_t aCrowd = 80;

struct Dot {
    float x;
    float z;
    /// Its alertness; or -1 if it is dead, and 2 if it is a player.
    float mood;
};

float rgbOf(DebugView::Color color) {
    return static_cast<float>((color.r * 256 + color.g) * 256 + color.b);
}

/// Five numbers each: first point, count, colour, alpha, and whether it is dashed.
Json packedShapes(const std::vector<DebugView::Shape>& shapes, const std::function<bool(Entity, Vec3)>& isShown,
                  const DebugView& drawn) {
    std::vector<float> numbers;
    for (const DebugView::Shape& shape : shapes) {
        if (!isShown(shape.entity, drawn.points[shape.first])) continue;
        numbers.insert(numbers.end(),
                       {static_cast<float>(shape.first), static_cast<float>(shape.count), rgbOf(shape.color),
                        static_cast<float>(shape.color.a), shape.dashed ? 1.F : 0.F});
    }
    return packed(numbers);
}

Json debugShapesOf(const World& world, const View& view, std::size_t most) {
    constexpr float farSight = 25;
    DebugView::Options options{.centre = view.window.centre, .style = *view.style, .most = most, .also = view.selected};
    options.radius = length(view.window.half) + farSight;
    DebugView drawn;
    drawn.draw(world, options);
    const auto isShown = [&](Entity entity, Vec3 point) {
        return view.window.onStorey(world.body(entity).value_or(Body{.position = point}).position.y);
    };
    Json labels = Json::array();
    for (const DebugView::Label& label : drawn.labels) {
        if (!isShown(label.entity, label.position)) continue;
        labels.push(Json::object({{"entity", label.entity.id},
                                  {"ofState", label.topic == DebugView::Topic::state},
                                  {"at", brief(label.position)},
                                  {"text", label.text},
                                  {"color", rgbOf(label.color)},
                                  {"backing", rgbOf(label.backing)}}));
    }
    return Json::object({{"points", packed(drawn.points)},
                         {"fills", packedShapes(drawn.fills, isShown, drawn)},
                         {"lines", packedShapes(drawn.lines, isShown, drawn)},
                         {"labels", std::move(labels)},
                         {"leftOut", drawn.leftOut}});
}

} // namespace

std::vector<Body> charactersIn(const World& world, const Window& window) {
    const world::WorldInspector inspector(world);
    std::vector<Body> found;
    for (Slot slot = 0; slot < inspector.entities().slots(); ++slot) {
        const Entity entity = inspector.entities().id(slot);
        if (!entity || !window.shows(inspector.entities().position(slot), 3)) continue;
        const Body body = world.body(entity).value_or(Body{});
        const bool sensed = inspector.stimulusSource(slot) != nullptr && !inspector.hazards().has(slot);
        if (body.radius > 0 || sensed || inspector.sensor(slot) != nullptr || world.runner(entity) != nullptr)
            found.push_back(body);
    }
    return found;
}

Json figureOf(const World& world, const Body& body) {
    const Bearing bearing = world.bearing(body.entity);
    Json figure = Json::object({{"id", body.entity.id},
                                {"name", inspect::displayName(world, body.entity)},
                                {"at", brief(body.position)},
                                {"yaw", brief(body.yaw)},
                                {"radius", brief(body.radius)},
                                {"alert", brief(bearing.alert)}});
    const world::WorldInspector inspector(world);
    if (const brain::Brain* brain = inspector.brain(inspector.entities().find(body.entity))) {
        figure.set("color", brain->resolved->preset.look.color);
        figure.set("shape", brain->resolved->preset.look.shape);
    }
    if (bearing.health) figure.set("health", Json::array({brief(*bearing.health), brief(bearing.maxHealth)}));
    if (bearing.player) figure.set("player", true);
    if (bearing.dead) figure.set("dead", true);
    if (bearing.asleep) figure.set("asleep", true);
    if (bearing.pose) figure.set("pose", bearing.pose.text());
    if (bearing.aimPoint) figure.set("aim", brief(*bearing.aimPoint));
    return figure;
}

void addFigures(const Game& game, const View& view, Json& frame) {
    const World& world = *game.world;
    const std::vector<Body> bodies = charactersIn(world, view.window);
    Json figures = Json::array();
    std::vector<Dot> dots;
    for (const Body& body : bodies) {
        if (bodies.size() <= mostFigures || body.entity == view.selected || body.entity == game.controller.player) {
            figures.push(figureOf(world, body));
            continue;
        }
        const Bearing bearing = world.bearing(body.entity);
        dots.push_back({body.position.x, body.position.z, bearing.dead ? -1 : (bearing.player ? 2 : bearing.alert)});
    }
    if (view.style) frame.set("debug", debugShapesOf(world, view, bodies.size() > aCrowd ? 10 : mostInDebugView));
    frame.set("figures", std::move(figures));
    frame.set("dots", packed(dots));
}

void addProps(const World& world, const Window& window, Json& frame) {
    const world::WorldInspector inspector(world);
    Json props = Json::array();
    const auto add = [&](std::string_view kind, Vec3 place, Vec3 feet, float size) {
        if (props.items().size() < 2 * mostFigures && window.shows(feet, size))
            props.push(Json::object({{"kind", kind}, {"at", brief(place)}, {"size", brief(size)}}));
    };
    for (const combat::Hazard& hazard : inspector.hazards()) {
        const Vec3 place = inspector.entities().position(hazard.slot);
        add(hazard.type == "fire" ? "fire" : "hazard", place, place, hazard.radius);
    }
    for (const level::LightSystem::Source& lamp : inspector.lights().sources) {
        const Vec3 place = inspector.entities().position(lamp.slot);
        if (!lamp.glow && lamp.type >= component::Light::Type::point)
            add(lamp.on ? "lamp" : "lampOff", place, raised(place, -1.15F), lamp.range);
    }
    for (const combat::Projectile& shot : inspector.projectiles()) add("shot", shot.position, shot.position, 0.15F);
    frame.set("props", std::move(props));
}

} // namespace wits::viewer
