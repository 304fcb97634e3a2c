// Builds the debug view: each NPC's state label, view cones, hearing range, perception records and path, as geometry.
#include "wits/debug_view.hpp"

#include "brain/fighting/ability_system.hpp"
#include "brain/queries/query_system.hpp"
#include "brain/search_system.hpp"
#include "inspect/display_name.hpp"
#include "inspect/raycast.hpp"
#include "inspect/shown_alert.hpp"
#include "world/world_access.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

using Topic = DebugView::Topic;
using Color = DebugView::Color;

namespace palette {
constexpr Color green{74, 222, 128};
constexpr Color yellow{250, 204, 21};
constexpr Color red{248, 88, 88};
constexpr Color violet{178, 132, 255};
constexpr Color blue{86, 168, 255};
constexpr Color orange{251, 146, 60};
constexpr Color teal{94, 234, 212};
constexpr Color white{235, 240, 248};
} // namespace palette

Color withAlpha(Color color, float alpha) {
    color.a = static_cast<std::uint8_t>(std::clamp(alpha, 0.F, 1.F) * 255);
    return color;
}

Color backgroundFor(Color color) {
    const auto darken = [](std::uint8_t channel) { return static_cast<std::uint8_t>(10 + channel / 7); };
    return {darken(color.r), darken(color.g), darken(color.b), 235};
}

/// How an alert level is drawn. The prefix repeats what the colour says, for colour-blind users.
struct AlertStyle {
    Color color;
    std::string_view prefix;
};

AlertStyle alertStyleOf(float alert) {
    if (alert >= 1) return {palette::red, "! "};
    return alert >= 0.25F ? AlertStyle{palette::yellow, "? "} : AlertStyle{palette::green, ""};
}

/// Appends the closed outline of an area, whose points also make a triangle fan.
void appendOutline(const combat::Shape& area, std::vector<Vec3>& points) {
    constexpr int sides = 32;
    if (area.kind == combat::Shape::Kind::line) {
        const Vec3 aside = forward(area.yaw + pi / 2) * (area.width / 2);
        const Vec3 end = area.origin + forward(area.yaw) * area.length;
        points.insert(points.end(),
                      {area.origin - aside, end - aside, end + aside, area.origin + aside, area.origin - aside});
        return;
    }
    const bool isCone = area.kind == combat::Shape::Kind::cone;
    const float angle = isCone ? radians(area.width) : 2 * pi;
    if (isCone) points.push_back(area.origin);
    for (int side = 0; side <= sides; ++side)
        points.push_back(area.origin +
                         forward(area.yaw + angle * (static_cast<float>(side) / sides - 0.5F)) * area.length);
    if (isCone) points.push_back(area.origin);
}

/// Appends the debug geometry of one character. With `noSlot`, it can only draw noises.
class DebugPainter {
public:
    DebugPainter(const World& world, DebugView& view, Slot slot)
        : world_(world), inspector_(world), view_(view), slot_(slot) {
        if (slot == noSlot) return;
        entity_ = inspector_.entities().id(slot);
        pose_ = inspector_.entities().pose(slot);
        bearing_ = world.bearing(entity_);
    }

    void drawCharacter(DebugView::Style style) {
        if (style != DebugView::Style::cones) drawState();
        if (style == DebugView::Style::minimal || bearing_.dead) return;
        const senses::Sensor* sensor = inspector_.sensor(slot_);
        const bool perceives = sensor != nullptr && sensor->active;
        if (perceives && sensor->profile->senses.sight) drawSight(*sensor->profile->senses.sight);
        if (style == DebugView::Style::cones) return;
        drawNavigation();
        if (!perceives) return;
        if (const auto* search = inspector_.searches().searchLedBy(slot_)) drawSearch(search->map);
        if (const auto& hearing = sensor->profile->senses.hearing; hearing && hearing->sensitivity > 0) {
            circle(Topic::hearing, withAlpha(palette::blue, 0.55F), pose_.position,
                   inspector_.settings().walkNoise * hearing->sensitivity);
        }
        for (const Spot& spot : sensor->spots) drawSpot(spot);
        drawTerritory(sensor->territory);
    }

    void drawNoise(const senses::Sound& sound) {
        const float lifetime = std::max(toSeconds(inspector_.settings().noiseLife), 1e-3F);
        const float remaining = 1 - toSeconds(world_.now() - std::min(sound.time, world_.now())) / lifetime;
        circle(Topic::noise, withAlpha(palette::white, 0.6F * remaining), sound.position, sound.radius);
    }

    /// Draws the outline of an area that is about to be hit, which fills up as `progress` goes from 0 to 1.
    void drawWarning(combat::Shape area, float progress) {
        const auto addOutline = [&] {
            const std::size_t first = view_.points.size();
            appendOutline(area, view_.points);
            return first;
        };
        view_.lines.push_back(shapeFrom(addOutline(), Topic::state, palette::orange));
        view_.fills.push_back(shapeFrom(addOutline(), Topic::state, withAlpha(palette::orange, 0.12F)));
        area.length *= progress;
        view_.fills.push_back(shapeFrom(addOutline(), Topic::state, withAlpha(palette::orange, 0.3F)));
    }

    void drawWindUp(const brain::AbilitySystem::Cast& cast) {
        if (cast.area.kind != combat::Shape::Kind::none) drawWarning(cast.area, bearing_.windUpProgress);
        if (cast.timedByNode) return;
        view_.labels.push_back({entity_, Topic::state, raised(pose_.position, -1),
                                fmt::format("{} {:.0f}%", cast.ability.text(), 100 * bearing_.windUpProgress),
                                palette::orange, backgroundFor(palette::orange)});
    }

    /// Draws a ring at each slot, which is filled while the slot is claimed.
    void drawSmartObject(const brain::SmartObjectSystem::Object& object) {
        const brain::SmartObjectSystem& objects = inspector_.smartObjects();
        for (std::uint32_t place = 0; place < object.slotCount(); ++place) {
            const Vec3 position = objects.placementOf(object, place).position;
            circle(Topic::plan, withAlpha(palette::violet, 0.8F), position, 0.3F);
            if (objects.holderOf(object, place) != noSlot) diamond(Topic::plan, palette::violet, position, 0.25F);
        }
        if (object.settings->tags.empty()) return;
        view_.labels.push_back({entity_, Topic::plan, pose_.position, std::string(object.settings->tags.front().text()),
                                palette::violet, backgroundFor(palette::violet)});
    }

    /// Draws the points of the NPC's last position query: green by score if they passed, and each with why it lost.
    void drawLastQuery() {
        const brain::QuerySystem::Answered* last = inspector_.queries().lastOf(slot_);
        if (last == nullptr) return;
        if (last->found) circle(Topic::plan, palette::green, last->point, 0.6F);
        const std::vector<QueryPoint> points = inspector_.explainLastQuery(slot_);
        const auto passed = static_cast<float>(std::ranges::count(points, true, &QueryPoint::passed));
        float rank = 0;
        for (const QueryPoint& point : points) {
            const Color color = point.passed ? palette::green : palette::red;
            diamond(Topic::plan, withAlpha(color, point.passed ? 1 - 0.7F * rank++ / passed : 0.5F), point.position,
                    0.2F);
            std::string text = point.passed ? fmt::format("{:.1f} ", point.score) : "fails ";
            text += point.lostOn ? point.lostOn.text() : "best";
            view_.labels.push_back(
                {entity_, Topic::plan, point.position, std::move(text), color, backgroundFor(color)});
        }
    }

private:
    /// Returns a shape made of the points from index `first` to the end.
    [[nodiscard]] DebugView::Shape shapeFrom(std::size_t first, Topic topic, Color color, bool dashed = false) const {
        return {entity_,
                topic,
                color,
                static_cast<std::uint32_t>(first),
                static_cast<std::uint32_t>(view_.points.size() - first),
                dashed};
    }

    void line(Topic topic, Color color, std::span<const Vec3> points, bool dashed, bool closed = false) {
        if (points.size() < 2) return;
        const std::size_t first = view_.points.size();
        view_.points.insert(view_.points.end(), points.begin(), points.end());
        if (closed) view_.points.push_back(points.front());
        view_.lines.push_back(shapeFrom(first, topic, color, dashed));
    }

    void circle(Topic topic, Color color, Vec3 centre, float radius, bool dashed = false) {
        const int sides = radius < 1 ? 16 : 64;
        const std::size_t first = view_.points.size();
        for (int side = 0; side <= sides; ++side)
            view_.points.push_back(centre +
                                   forward(2 * pi * static_cast<float>(side) / static_cast<float>(sides)) * radius);
        view_.lines.push_back(shapeFrom(first, topic, color, dashed));
    }

    void diamond(Topic topic, Color color, Vec3 centre, float size) {
        const std::size_t first = view_.points.size();
        for (const Vec3 corner : {Vec3{1, 0, 0}, Vec3{0, 0, -1}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}})
            view_.points.push_back(centre + corner * size);
        view_.fills.push_back(shapeFrom(first, topic, color));
    }

    void drawState() {
        const AlertStyle alertStyle =
            bearing_.dead ? AlertStyle{palette::white, ""} : alertStyleOf(inspect::shownAlert(bearing_));
        std::string text(bearing_.state ? bearing_.state.text() : "idle");
        if (const Symbol brainName = bearing_.script ? bearing_.script : bearing_.preset)
            text += fmt::format(" ({})", brainName.text());
        view_.labels.push_back({entity_, Topic::state, raised(pose_.position, inspector_.agentParams(slot_).height),
                                std::string(alertStyle.prefix) + text, alertStyle.color,
                                backgroundFor(alertStyle.color)});
    }

    void drawSight(const Sight& sight) {
        const Color color = sight.needsLight ? palette::violet : alertStyleOf(inspect::shownAlert(bearing_)).color;
        const auto cone = [&](float range, float degrees, float alpha) {
            if (range <= 0 || degrees <= 0) return;
            const std::size_t first = view_.points.size();
            const Vec3 eye = inspector_.sensor(slot_)->eyeAt(pose_.position, sight);
            view_.points.push_back(eye);
            inspect::castViewCone(inspector_.level(),
                                  {eye, pose_.yaw, radians(degrees), range,
                                   sight.lineOfSight ? std::optional(Passage::sight) : std::nullopt},
                                  view_.points);
            view_.fills.push_back(shapeFrom(first, Topic::sight, withAlpha(color, alpha)));
            if (degrees < 360) view_.points.push_back(eye);
            view_.lines.push_back(
                shapeFrom(first + (degrees < 360 ? 0 : 1), Topic::sight, withAlpha(color, 2.5F * alpha)));
        };
        cone(sight.range, sight.angle, 0.17F);
        if (sight.peripheralAngle > sight.angle || sight.peripheralRange > sight.range)
            cone(sight.peripheralRange, sight.peripheralAngle, 0.08F);
    }

    void drawSpot(const Spot& spot) {
        static const senses::SourceNames sources;
        const Color color = spot.source == sources.sight || spot.source == sources.touch ? palette::red
                            : spot.source == sources.glimpse                             ? palette::yellow
                            : spot.source == sources.told                                ? palette::orange
                            : spot.source == sources.sound                               ? palette::blue
                                                                                         : palette::teal;
        const float alpha = 0.25F + 0.75F * spot.strengthAt(world_.now());
        line(spot.source == sources.sound ? Topic::hearing : Topic::spot, withAlpha(color, 0.8F * alpha),
             std::array{pose_.position, spot.position}, !spot.inView);
        diamond(Topic::spot, withAlpha(color, alpha), spot.position, 0.35F);
        std::string text(spot.tag && spot.source != sources.sound ? spot.tag.text() : spot.source.text());
        if (spot.who) text += ": " + inspect::displayName(world_, spot.who);
        view_.labels.push_back({entity_, Topic::spot, spot.position, std::move(text), color, backgroundFor(color)});
    }

    /// Shades where the target could still be. Each run of cells of one shade along X is one rectangle.
    void drawSearch(const squad::OccupancyMap& map) {
        using Cell = squad::OccupancyMap::Cell;
        const auto shadeOf = [](const Cell& cell) { return std::min(4, ceilToInt(4 * cell.probability)); };
        std::map<std::array<int, 3>, const Cell*> shaded;
        for (const Cell& cell : map.cells()) {
            if (cell.probability > 0) shaded[{floorToInt(cell.position.y + 0.5F), cell.z, cell.x}] = &cell;
        }
        for (auto next = shaded.begin(); next != shaded.end();) {
            const auto [start, cell] = *next;
            int run = 1;
            for (++next; next != shaded.end() && next->first == std::array{start[0], start[1], start[2] + run} &&
                         shadeOf(*next->second) == shadeOf(*cell);
                 ++next)
                ++run;
            const auto offsetOf = [](int coordinate) {
                return static_cast<float>(coordinate - squad::OccupancyMap::maxDistance) - 0.5F;
            };
            const Vec3 corner{map.origin().x + offsetOf(cell->x), cell->position.y, map.origin().z + offsetOf(cell->z)};
            const auto width = static_cast<float>(run);
            const std::size_t first = view_.points.size();
            for (const Vec3 each : {Vec3{}, Vec3{0, 0, 1}, Vec3{width, 0, 1}, Vec3{width, 0, 0}})
                view_.points.push_back(corner + each);
            view_.fills.push_back(
                shapeFrom(first, Topic::plan, withAlpha(palette::orange, 0.1F * static_cast<float>(shadeOf(*cell)))));
        }
    }

    void drawPatrolRoute(const brain::PatrolState& route) {
        std::vector<Vec3> points;
        for (const brain::PatrolState::Waypoint& waypoint : route.waypoints) {
            points.push_back(waypoint.position);
            if (waypoint.pause) diamond(Topic::plan, withAlpha(palette::white, 0.45F), waypoint.position, 0.2F);
        }
        line(Topic::plan, withAlpha(palette::white, 0.3F), points, true,
             route.style == brain::PatrolState::Style::loop && points.size() > 2);
    }

    void drawNavigation() {
        if (const brain::Brain* brain = inspector_.brain(slot_)) drawPatrolRoute(brain->patrol);
        if (const brain::PatrolState* patrol = inspector_.simplePatrol(slot_)) drawPatrolRoute(*patrol);
        if (const motion::NavAgent* agent = inspector_.agent(slot_); agent != nullptr && agent->followsPath()) {
            std::vector<Vec3> path(agent->corners.begin(), agent->corners.end());
            path.push_back(pose_.position);
            std::ranges::reverse(path);
            line(Topic::plan, withAlpha(palette::white, 0.75F), path, false);
            circle(Topic::plan, withAlpha(palette::white, 0.75F), agent->goal, 0.25F);
        }
        if (const std::optional<Vec3> claim = inspector_.queries().claims().pointOf(slot_))
            circle(Topic::plan, palette::violet, *claim, 0.5F);
        if (const std::optional<Vec3>& squadSlot = bearing_.squadPosition) {
            line(Topic::plan, withAlpha(palette::teal, 0.6F), std::array{pose_.position, *squadSlot}, true);
            circle(Topic::plan, palette::teal, *squadSlot, 0.5F);
        }
    }

    void drawTerritory(const senses::Territory& territory) {
        if (territory.leash == nullptr) return;
        const Color color = withAlpha(palette::orange, 0.5F);
        if (territory.leash->polygon.empty()) {
            circle(Topic::plan, color, territory.centre, territory.leash->radius, true);
        } else {
            line(Topic::plan, color, territory.leash->polygon, true, true);
        }
    }

    const World& world_;
    world::WorldInspector inspector_;
    DebugView& view_;
    Slot slot_;
    Entity entity_;
    Pose pose_;
    Bearing bearing_;
};

/// Draws the areas of the wind-ups and the lobs.
void drawWarnings(const World& world, DebugView& view, const DebugView::Options& options) {
    const world::WorldInspector inspector(world);
    const Entities& entities = inspector.entities();
    for (const brain::AbilitySystem::Cast& cast : inspector.abilities().casts()) {
        if (groundDistance(entities.position(cast.slot), options.centre) <= options.radius &&
            world.bearing(entities.id(cast.slot)).ability)
            DebugPainter(world, view, cast.slot).drawWindUp(cast);
    }
    for (const combat::Lob& lob : inspector.lobs()) {
        const float progress =
            toSeconds(world.now() - lob.thrownAt) / std::max(toSeconds(lob.burstsAt - lob.thrownAt), 1e-3F);
        if (groundDistance(lob.to, options.centre) <= options.radius)
            DebugPainter(world, view, noSlot).drawWarning(lob.blast(), progress);
    }
}

} // namespace

void DebugView::draw(const World& world, const Options& options) {
    points.clear();
    fills.clear();
    lines.clear();
    labels.clear();
    const world::HostQueryScope hostQueries(world);
    const world::WorldInspector inspector(world);
    const Entities& entities = inspector.entities();
    std::vector<std::pair<float, Slot>> candidates;
    for (Slot slot = 0; slot < entities.slots(); ++slot) {
        if (!entities.id(slot)) continue;
        const float distance =
            entities.id(slot) == options.also ? -1 : groundDistance(entities.position(slot), options.centre);
        if (!(distance <= options.radius)) continue;
        if (inspector.sensor(slot) != nullptr || inspector.hasBehavior(slot)) candidates.emplace_back(distance, slot);
    }
    const std::size_t count = std::min(candidates.size(), options.most);
    leftOut = candidates.size() - count;
    std::ranges::partial_sort(candidates, candidates.begin() + static_cast<std::ptrdiff_t>(count));
    for (const auto& candidate : std::span(candidates).first(count))
        DebugPainter(world, *this, candidate.second).drawCharacter(options.style);

    if (options.style == Style::cones) return;
    drawWarnings(world, *this, options);
    if (options.style != Style::full) return;
    if (const Slot selected = entities.find(options.also); selected != noSlot)
        DebugPainter(world, *this, selected).drawLastQuery();
    for (const brain::SmartObjectSystem::Object& object : inspector.smartObjects().objects()) {
        if (groundDistance(entities.position(object.slot), options.centre) <= options.radius)
            DebugPainter(world, *this, object.slot).drawSmartObject(object);
    }
    for (const senses::Sound& sound : inspector.sounds()) {
        if (groundDistance(sound.position, options.centre) <= options.radius + sound.radius)
            DebugPainter(world, *this, noSlot).drawNoise(sound);
    }
}

} // namespace wits
