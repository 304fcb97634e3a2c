// Serializes the characters, the debug view and the props that are inside the viewport.
#include "inspect/display_name.hpp"
#include "inspect/shown_alert.hpp"
#include "viewer/packing.hpp"
#include "viewer/view.hpp"
#include "world/world_inspector.hpp"

namespace wits::viewer {
namespace {

/// With more characters than this on screen, they are sent as dots: in full they would be unreadable and slow to draw.
constexpr std::size_t maxDetailedCharacters = 500;
/// The debug view covers this many characters. It covers fewer above `crowdThreshold`, where their shapes would
/// overlap.
constexpr std::size_t maxInDebugView = 40;
constexpr std::size_t crowdThreshold = 80;

/// A character in a large crowd, packed as three floats.
struct Dot {
    float x;
    float z;
    /// The alert level from 0 to 1, or -1 for a dead character, or 2 for a player.
    float status;
};

float rgbOf(DebugView::Color color) {
    return static_cast<float>((color.r * 256 + color.g) * 256 + color.b);
}

/// Packs each visible shape as five floats: first point, point count, colour, alpha and whether it is dashed.
Json packedShapes(const std::vector<DebugView::Shape>& shapes, const std::function<bool(Entity, Vec3)>& isShown,
                  const DebugView& debugView) {
    std::vector<float> numbers;
    for (const DebugView::Shape& shape : shapes) {
        if (!isShown(shape.entity, debugView.points[shape.first])) continue;
        numbers.insert(numbers.end(),
                       {static_cast<float>(shape.first), static_cast<float>(shape.count), rgbOf(shape.color),
                        static_cast<float>(shape.color.a), shape.dashed ? 1.F : 0.F});
    }
    return packed(numbers);
}

Json debugShapesOf(const World& world, const View& view, std::size_t maxCount) {
    constexpr float sightMargin = 25;
    DebugView::Options options{
        .centre = view.viewport.centre, .style = *view.style, .most = maxCount, .also = view.selected};
    options.radius = length(view.viewport.half) + sightMargin;
    DebugView debugView;
    debugView.draw(world, options);
    const auto isShown = [&](Entity entity, Vec3 point) {
        return view.viewport.onStorey(world.body(entity).value_or(Body{.position = point}).position.y);
    };
    Json labels = Json::array();
    for (const DebugView::Label& label : debugView.labels) {
        if (!isShown(label.entity, label.position)) continue;
        labels.push(Json::object({{"entity", label.entity.id},
                                  {"isState", label.topic == DebugView::Topic::state},
                                  {"at", rounded(label.position)},
                                  {"text", label.text},
                                  {"color", rgbOf(label.color)},
                                  {"backing", rgbOf(label.backing)}}));
    }
    return Json::object({{"points", packed(debugView.points)},
                         {"fills", packedShapes(debugView.fills, isShown, debugView)},
                         {"lines", packedShapes(debugView.lines, isShown, debugView)},
                         {"labels", std::move(labels)},
                         {"leftOut", debugView.leftOut}});
}

} // namespace

std::vector<Body> charactersIn(const World& world, const Viewport& viewport) {
    const world::WorldInspector inspector(world);
    std::vector<Body> found;
    for (Slot slot = 0; slot < inspector.entities().slots(); ++slot) {
        const Entity entity = inspector.entities().id(slot);
        if (!entity || !viewport.contains(inspector.entities().position(slot), 3)) continue;
        const Body body = world.body(entity).value_or(Body{});
        const bool perceivable = inspector.stimulusSource(slot) != nullptr && !inspector.hazards().has(slot);
        if (body.radius > 0 || perceivable || inspector.sensor(slot) != nullptr || world.runner(entity) != nullptr)
            found.push_back(body);
    }
    return found;
}

Json characterOf(const World& world, const Body& body) {
    const Bearing bearing = world.bearing(body.entity);
    Json character = Json::object({{"id", body.entity.id},
                                   {"name", inspect::displayName(world, body.entity)},
                                   {"at", rounded(body.position)},
                                   {"yaw", rounded(body.yaw)},
                                   {"radius", rounded(body.radius)},
                                   {"alert", rounded(inspect::shownAlert(bearing))}});
    const world::WorldInspector inspector(world);
    if (const brain::Brain* brain = inspector.brain(inspector.entities().find(body.entity))) {
        character.set("color", brain->resolved->preset.look.color);
        character.set("shape", brain->resolved->preset.look.shape);
    }
    if (bearing.health) character.set("health", Json::array({rounded(*bearing.health), rounded(bearing.maxHealth)}));
    if (bearing.player) character.set("player", true);
    if (bearing.dead) character.set("dead", true);
    if (bearing.asleep) character.set("asleep", true);
    if (bearing.crouched) character.set("crouched", true);
    if (bearing.pose) character.set("pose", bearing.pose.text());
    if (bearing.aimPoint) character.set("aim", rounded(*bearing.aimPoint));
    return character;
}

void addCharacters(const Game& game, const View& view, Json& frame) {
    const World& world = *game.world;
    const std::vector<Body> bodies = charactersIn(world, view.viewport);
    Json characters = Json::array();
    std::vector<Dot> dots;
    for (const Body& body : bodies) {
        if (bodies.size() <= maxDetailedCharacters || body.entity == view.selected ||
            body.entity == game.controller.player) {
            characters.push(characterOf(world, body));
            continue;
        }
        const Bearing bearing = world.bearing(body.entity);
        dots.push_back({body.position.x, body.position.z, bearing.dead ? -1 : (bearing.player ? 2 : bearing.alert)});
    }
    if (view.style)
        frame.set("debug", debugShapesOf(world, view, bodies.size() > crowdThreshold ? 10 : maxInDebugView));
    frame.set("characters", std::move(characters));
    frame.set("dots", packed(dots));
}

void addProps(const World& world, const Viewport& viewport, Json& frame) {
    const world::WorldInspector inspector(world);
    Json props = Json::array();
    const auto add = [&](std::string_view kind, Vec3 position, Vec3 feet, float size) {
        if (props.items().size() < 2 * maxDetailedCharacters && viewport.contains(feet, size))
            props.push(Json::object({{"kind", kind}, {"at", rounded(position)}, {"size", rounded(size)}}));
    };
    for (const combat::Hazard& hazard : inspector.hazards()) {
        const Vec3 position = inspector.entities().position(hazard.slot);
        const level::Area* area = inspector.level().areas().find(hazard.slot);
        if (area == nullptr || area->round)
            add(hazard.type == "fire" ? "fire" : "hazard", position, position, hazard.radius);
    }
    for (const level::LightSystem::Source& lamp : inspector.lights().sources) {
        const Vec3 position = inspector.entities().position(lamp.slot);
        if (!lamp.glow && lamp.type >= component::Light::Type::point)
            add(lamp.on ? "lamp" : "lampOff", position, raised(position, -1.15F), lamp.range);
    }
    for (const combat::Projectile& shot : inspector.projectiles()) add("shot", shot.position, shot.position, 0.15F);
    for (const combat::Lob& lob : inspector.lobs()) add("shot", lob.positionAt(world.now()), lob.to, 0.25F);
    frame.set("props", std::move(props));
}

} // namespace wits::viewer
