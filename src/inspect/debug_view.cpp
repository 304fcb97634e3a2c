#include "wits/debug_view.hpp"

#include "inspect/naming.hpp"
#include "inspect/rays.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

using Topic = DebugView::Topic;
using Color = DebugView::Color;

namespace tint {
constexpr Color green{74, 222, 128};
constexpr Color yellow{250, 204, 21};
constexpr Color red{248, 88, 88};
constexpr Color violet{178, 132, 255};
constexpr Color blue{86, 168, 255};
constexpr Color orange{251, 146, 60};
constexpr Color teal{94, 234, 212};
constexpr Color white{235, 240, 248};
} // namespace tint

Color faded(Color color, float alpha) {
    color.a = static_cast<std::uint8_t>(std::clamp(alpha, 0.F, 1.F) * 255);
    return color;
}

Color backingFor(Color color) {
    const auto dark = [](std::uint8_t part) { return static_cast<std::uint8_t>(10 + part / 7); };
    return {dark(color.r), dark(color.g), dark(color.b), 235};
}

/// The mark says what the colour does, for those who cannot tell the colours apart.
struct Mood {
    Color color;
    std::string_view mark;
};

Mood moodOf(float alert) {
    if (alert >= 1) return {tint::red, "! "};
    return alert >= 0.25F ? Mood{tint::yellow, "? "} : Mood{tint::green, ""};
}

/// Draws one character, or the noises.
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
        const bool senses = sensor != nullptr && sensor->active;
        if (senses && sensor->profile->senses.sight) drawSight(*sensor->profile->senses.sight);
        if (style == DebugView::Style::cones) return;
        drawPlans();
        if (!senses) return;
        if (const auto& hearing = sensor->profile->senses.hearing; hearing && hearing->sensitivity > 0) {
            circle(Topic::hearing, faded(tint::blue, 0.55F), pose_.position,
                   inspector_.settings().walkNoise * hearing->sensitivity);
        }
        for (const Spot& spot : sensor->spots) drawSpot(spot);
        drawTerritory(sensor->territory);
    }

    void drawNoise(const senses::Sound& sound) {
        const float life = std::max(toSeconds(inspector_.settings().noiseLife), 1e-3F);
        const float left = 1 - toSeconds(world_.now() - std::min(sound.time, world_.now())) / life;
        circle(Topic::noise, faded(tint::white, 0.6F * left), sound.position, sound.radius);
    }

private:
    /// Makes a shape of the points that have been added since `first`.
    [[nodiscard]] DebugView::Shape since(std::size_t first, Topic topic, Color color, bool dashed = false) const {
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
        view_.lines.push_back(since(first, topic, color, dashed));
    }

    void circle(Topic topic, Color color, Vec3 centre, float radius, bool dashed = false) {
        const int sides = radius < 1 ? 16 : 64;
        const std::size_t first = view_.points.size();
        for (int side = 0; side <= sides; ++side)
            view_.points.push_back(centre +
                                   forward(2 * pi * static_cast<float>(side) / static_cast<float>(sides)) * radius);
        view_.lines.push_back(since(first, topic, color, dashed));
    }

    void diamond(Topic topic, Color color, Vec3 centre, float size) {
        const std::size_t first = view_.points.size();
        for (const Vec3 corner : {Vec3{1, 0, 0}, Vec3{0, 0, -1}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}})
            view_.points.push_back(centre + corner * size);
        view_.fills.push_back(since(first, topic, color));
    }

    void drawState() {
        const Mood mood = bearing_.dead ? Mood{tint::white, ""} : moodOf(bearing_.alert);
        std::string text(bearing_.state ? bearing_.state.text() : "idle");
        if (const Symbol kind = bearing_.script ? bearing_.script : bearing_.preset)
            text += fmt::format(" ({})", kind.text());
        view_.labels.push_back({entity_, Topic::state, raised(pose_.position, inspector_.agentParams(slot_).height),
                                std::string(mood.mark) + text, mood.color, backingFor(mood.color)});
    }

    void drawSight(const Sight& sight) {
        const Color color = sight.needsLight ? tint::violet : moodOf(bearing_.alert).color;
        const auto cone = [&](float range, float degrees, float alpha) {
            if (range <= 0 || degrees <= 0) return;
            const std::size_t first = view_.points.size();
            const Vec3 eye = raised(pose_.position, sight.eyeHeight);
            view_.points.push_back(eye);
            inspect::castFan(inspector_.level(),
                             {eye, pose_.yaw, radians(degrees), range,
                              sight.lineOfSight ? std::optional(Passage::sight) : std::nullopt},
                             view_.points);
            view_.fills.push_back(since(first, Topic::sight, faded(color, alpha)));
            if (degrees < 360) view_.points.push_back(eye);
            view_.lines.push_back(since(first + (degrees < 360 ? 0 : 1), Topic::sight, faded(color, 2.5F * alpha)));
        };
        cone(sight.range, sight.angle, 0.17F);
        if (sight.peripheralAngle > sight.angle || sight.peripheralRange > sight.range)
            cone(sight.peripheralRange, sight.peripheralAngle, 0.08F);
    }

    void drawSpot(const Spot& spot) {
        static const senses::SourceNames sources;
        const Color color = spot.source == sources.sight || spot.source == sources.touch ? tint::red
                            : spot.source == sources.glimpse                             ? tint::yellow
                            : spot.source == sources.told                                ? tint::orange
                            : spot.source == sources.sound                               ? tint::blue
                                                                                         : tint::teal;
        const float alpha = 0.25F + 0.75F * spot.strengthAt(world_.now());
        line(spot.source == sources.sound ? Topic::hearing : Topic::spot, faded(color, 0.8F * alpha),
             std::array{pose_.position, spot.position}, !spot.inView);
        diamond(Topic::spot, faded(color, alpha), spot.position, 0.35F);
        std::string text(spot.source.text());
        if (spot.who) text += ": " + inspect::displayName(world_, spot.who);
        view_.labels.push_back({entity_, Topic::spot, spot.position, std::move(text), color, backingFor(color)});
    }

    void drawRound(const brain::PatrolState& round) {
        std::vector<Vec3> stops;
        for (const brain::PatrolState::Waypoint& stop : round.waypoints) {
            stops.push_back(stop.position);
            if (stop.pause) diamond(Topic::plan, faded(tint::white, 0.45F), stop.position, 0.2F);
        }
        line(Topic::plan, faded(tint::white, 0.3F), stops, true,
             round.style == brain::PatrolState::Style::loop && stops.size() > 2);
    }

    void drawPlans() {
        if (const brain::Brain* brain = inspector_.brain(slot_)) drawRound(brain->patrol);
        if (const brain::PatrolState* patrol = inspector_.simplePatrol(slot_)) drawRound(*patrol);
        if (const motion::NavAgent* agent = inspector_.agent(slot_); agent != nullptr && agent->followsPath()) {
            std::vector<Vec3> path(agent->corners.begin(), agent->corners.end());
            path.push_back(pose_.position);
            std::ranges::reverse(path);
            line(Topic::plan, faded(tint::white, 0.75F), path, false);
            circle(Topic::plan, faded(tint::white, 0.75F), agent->goal, 0.25F);
        }
        if (const std::optional<Vec3>& post = bearing_.squadPosition) {
            line(Topic::plan, faded(tint::teal, 0.6F), std::array{pose_.position, *post}, true);
            circle(Topic::plan, tint::teal, *post, 0.5F);
        }
    }

    void drawTerritory(const senses::Territory& territory) {
        if (territory.leash == nullptr) return;
        const Color color = faded(tint::orange, 0.5F);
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

} // namespace

void DebugView::draw(const World& world, const Options& options) {
    points.clear();
    fills.clear();
    lines.clear();
    labels.clear();
    const world::WorldInspector inspector(world);
    const Entities& entities = inspector.entities();
    std::vector<std::pair<float, Slot>> chosen;
    for (Slot slot = 0; slot < entities.slots(); ++slot) {
        if (!entities.id(slot)) continue;
        const float distance =
            entities.id(slot) == options.also ? -1 : groundDistance(entities.position(slot), options.centre);
        if (!(distance <= options.radius)) continue;
        if (inspector.sensor(slot) != nullptr || inspector.hasBehavior(slot)) chosen.emplace_back(distance, slot);
    }
    const std::size_t count = std::min(chosen.size(), options.most);
    leftOut = chosen.size() - count;
    std::ranges::partial_sort(chosen, chosen.begin() + static_cast<std::ptrdiff_t>(count));
    for (const auto& each : std::span(chosen).first(count))
        DebugPainter(world, *this, each.second).drawCharacter(options.style);

    if (options.style != Style::full) return;
    for (const senses::Sound& sound : inspector.sounds()) {
        if (groundDistance(sound.position, options.centre) <= options.radius + sound.radius)
            DebugPainter(world, *this, noSlot).drawNoise(sound);
    }
}

} // namespace wits
