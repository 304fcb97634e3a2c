// Placing a spawner's crowd.
#include "core/limits.hpp"
#include "core/text.hpp"
#include "world/world_state.hpp"

#include <fmt/format.h>

namespace wits::world {
namespace {

/// Places that keep their distance from each other.
class Spacing {
public:
    explicit Spacing(float apart) : apart_(apart) {}

    [[nodiscard]] bool isFree(Vec3 place) const {
        for (const int x : {-1, 0, 1}) {
            for (const int z : {-1, 0, 1}) {
                const auto [first, end] = taken_.equal_range(cellOf(place, x, z));
                if (std::any_of(first, end, [&](const auto& other) { return length(other.second - place) < apart_; }))
                    return false;
            }
        }
        return true;
    }
    void take(Vec3 place) { taken_.emplace(cellOf(place, 0, 0), place); }

private:
    [[nodiscard]] std::int64_t cellOf(Vec3 place, int x, int z) const {
        return (floorToInt(place.x / apart_) + x) * std::int64_t{1'000'003} + floorToInt(place.z / apart_) + z;
    }

    float apart_;
    std::unordered_multimap<std::int64_t, Vec3> taken_;
};

float radiusOfEach(WorldState& world, const component::Spawner& spawner) {
    float radius = motion::AgentParams{}.radius;
    for (const Component& each : spawner.components) {
        if (const auto* body = std::get_if<component::Body>(&each.kind); body != nullptr && body->radius)
            return *body->radius;
        if (const auto* brain = std::get_if<component::Brain>(&each.kind)) {
            radius = (*world.definitions.presets.resolve(*brain))->preset.move.radius;
        }
    }
    return radius;
}

/// Fewer than were asked for, if there is no room for more.
std::vector<Vec3> findPlaces(nav::NavProvider& nav, const component::Spawner& spawner, Vec3 centre, float radius,
                             Random& random) {
    constexpr int mostMissesInARow = 2'000;
    Spacing spacing(std::max(2 * radius, 0.01F));
    std::vector<Vec3> places;
    for (int misses = 0; std::ssize(places) < spawner.count && misses < mostMissesInARow; ++misses) {
        const auto place = spawner.radius ? nav.snap(centre + random.inDisc(*spawner.radius), radius)
                                          : nav.randomPoint(random, radius);
        if (!place || groundDistance(*place, centre) > spawner.radius.value_or(INFINITY) || !spacing.isFree(*place))
            continue;
        spacing.take(*place);
        places.push_back(*place);
        misses = 0;
    }
    // Those that are left share the places, and part when they move.
    for (std::size_t index = 0; !places.empty() && std::ssize(places) < spawner.count; ++index)
        places.push_back(places[index]);
    return places;
}

/// Spawners with no name share one series of numbers. Finds where it ends, without counting through it.
int lastUnnamed(const Entities& entities) {
    int last = 0;
    for (auto leap = static_cast<int>(std::bit_floor(limits::entities)); leap > 0; leap /= 2) {
        if (entities.findByName(fmt::format("spawned#{}", last + leap)) != noSlot) last += leap;
    }
    return last;
}

void giveRoute(std::vector<Component>& components, const std::vector<Vec3>& stops) {
    for (Component& each : components) {
        if (auto* brain = std::get_if<component::Brain>(&each.kind)) brain->route = {stops};
        if (auto* patrol = std::get_if<component::Patrol>(&each.kind)) patrol->stops = stops;
    }
}

} // namespace

Rejection runSpawner(WorldState& world, const WorldState::PendingSpawner& crowd) {
    Entities& entities = world.sim.entities;
    const component::Spawner& spawner = crowd.spawner;
    if (entities.count() + static_cast<std::size_t>(spawner.count) > limits::entities) {
        return fmt::format("past the limit of {} entities", limits::entities);
    }
    Random random(world.sim.seedOf(crowd.slot));
    const float radius = radiusOfEach(world, spawner);
    const std::vector<Vec3> places = findPlaces(*world.nav, spawner, entities.position(crowd.slot), radius, random);
    if (std::ssize(places) < spawner.count) return "the spawner finds no walkable ground to place anything on";

    const std::string stem = entities.identity(crowd.slot).name;
    std::vector<Component> components = spawner.components;
    std::vector<Vec3> stops(static_cast<std::size_t>(spawner.routeStops));
    int number = stem.empty() ? lastUnnamed(entities) : 0;
    for (const Vec3 place : places) {
        for (Vec3& stop : stops)
            stop = world.nav->randomPointNear(place, place, spawner.routeRadius, radius, random).value_or(place);
        if (!stops.empty()) giveRoute(components, stops);
        std::string name;
        while (name.empty() || entities.findByName(name) != noSlot)
            name = fmt::format("{}#{}", stem.empty() ? "spawned" : stem, ++number);
        spawnEntity(world, entities.reserve(), name,
                    AffineTransform::of(place, {0, random.between(-pi, pi), 0}, {1, 1, 1}), components, crowd.ticket);
    }
    // A spawner that makes over a quarter of the world is seldom followed by more.
    if (4 * places.size() > entities.count()) world.sim.systems.shrinkPools();
    return {};
}

} // namespace wits::world
