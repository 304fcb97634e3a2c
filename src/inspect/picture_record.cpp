#include "inspect/picture_record.hpp"

#include "world/world_inspector.hpp"

namespace wits {
namespace {

constexpr std::size_t maxTrailPoints = 150'000;
constexpr std::size_t maxMarkers = 300;

/// Returns the state that styles a trail: an NPC's behavior state, or a player's gait.
Symbol trailStateOf(const Picture::Record& record, const World& world, const Body& body, const Bearing& bearing) {
    if (!bearing.player) return bearing.state;
    const world::WorldInspector inspector(world);
    const component::Settings& settings = inspector.settings();
    const float speed = length(flat(body.velocity));
    if (speed <= settings.quietSpeed + 0.01F) return record.sneaking;
    return speed < settings.runSpeed - 0.01F ? record.walking : record.running;
}

void extendTrail(Picture::Record& record, const World& world, const Body& body) {
    const Bearing bearing = world.bearing(body.entity);
    Picture::Record::Trail& trail = record.trails[body.entity];
    const Symbol state = trailStateOf(record, world, body, bearing);
    const float moved = trail.points.empty() ? 0 : length(body.position - trail.points.back().position);
    if (trail.points.empty()) {
        trail.player = bearing.player;
    } else if (moved < record.spacing && state == trail.points.back().state) {
        return;
    }
    const float expected = record.spacing + length(body.velocity) * toSeconds(world::WorldInspector(world).clock().dt);
    trail.points.push_back({body.position, state, moved > expected + 1});
    ++record.points;
}

/// Bounds the memory of a long run: drops every other point, except for teleports, and doubles the spacing.
void decimateTrails(Picture::Record& record) {
    record.spacing *= 2;
    record.points = 0;
    for (auto& [entity, trail] : record.trails) {
        std::size_t index = 0;
        std::erase_if(trail.points,
                      [&](const Picture::Record::Point& point) { return index++ % 2 == 1 && !point.teleported; });
        record.points += trail.points.size();
    }
}

void addMarker(Picture::Record& record, const World& world, const Event& event) {
    if (event.type == EventType::arrived || event.type == EventType::forgot || event.type == EventType::rejected ||
        event.type == EventType::acted)
        return;
    if (record.markers.size() >= maxMarkers) {
        ++record.omittedMarkers;
        return;
    }
    const std::optional<Body> body = world.body(event.entity);
    std::string caption = record.storyteller.tell(world, event);
    if (!body || caption.empty()) return;
    Picture::Record::Marker marker{event.type, world.now(), *body, event.position(),
                                   event.to(), 0,           0,     std::move(caption)};
    const world::WorldInspector inspector(world);
    const senses::Sensor* sensor = inspector.sensor(inspector.entities().find(event.entity));
    if (const auto sight = sensor != nullptr ? sensor->profile->senses.sight : std::nullopt) {
        marker.coneRange = sight->range;
        marker.coneAngle = radians(sight->angle);
    }
    record.markers.push_back(std::move(marker));
}

} // namespace

Picture::Picture(std::string title) : record_(std::make_unique<Record>(Record{std::move(title)})) {}
Picture::Picture(Picture&& other) noexcept = default;
Picture& Picture::operator=(Picture&& other) noexcept = default;
Picture::~Picture() = default;

void Picture::record(const World& world) {
    for (const Body& body : world.bodies()) extendTrail(*record_, world, body);
    if (record_->points > std::max(maxTrailPoints, 4 * record_->trails.size())) decimateTrails(*record_);
    for (const Event& event : world.events()) addMarker(*record_, world, event);
}

} // namespace wits
