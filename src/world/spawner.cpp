// Runs a `spawner` component: scatters its entities over walkable ground, names them and gives them patrol routes.
#include "core/limits.hpp"
#include "core/text.hpp"
#include "world/world_state.hpp"

#include <fmt/format.h>

namespace wits::world {
namespace {

/// A spatial hash of points that keeps a minimum distance between them.
class SpacingGrid {
public:
    explicit SpacingGrid(float spacing) : spacing_(spacing) {}

    [[nodiscard]] bool isFree(Vec3 point) const {
        for (const int x : {-1, 0, 1}) {
            for (const int z : {-1, 0, 1}) {
                const auto [first, end] = points_.equal_range(cellOf(point, x, z));
                if (std::any_of(first, end, [&](const auto& other) { return length(other.second - point) < spacing_; }))
                    return false;
            }
        }
        return true;
    }
    void insert(Vec3 point) { points_.emplace(cellOf(point, 0, 0), point); }

private:
    [[nodiscard]] std::int64_t cellOf(Vec3 point, int x, int z) const {
        return (floorToInt(point.x / spacing_) + x) * std::int64_t{1'000'003} + floorToInt(point.z / spacing_) + z;
    }

    float spacing_;
    std::unordered_multimap<std::int64_t, Vec3> points_;
};

nav::AgentProfile spawnedAgentOf(WorldState& world, const component::Spawner& spawner) {
    nav::AgentProfile agent;
    if (const auto* brain = findComponent<component::Brain>(spawner.components)) {
        const Preset preset = (*world.definitions.presets.resolve(*brain))->preset;
        agent.radius = preset.move.radius;
        agent.height = preset.look.height;
        agent.fly = preset.move.fly;
    }
    if (const auto* body = findComponent<component::Body>(spawner.components)) {
        agent.radius = body->radius.value_or(agent.radius);
        agent.height = body->height.value_or(agent.height);
    }
    return agent;
}

/// Returns `spawner.count` points, chosen by rejection sampling (dart throwing), or none if it finds no walkable
/// ground.
std::vector<Vec3> findSpawnPoints(nav::NavProvider& nav, const component::Spawner& spawner, Vec3 centre,
                                  const nav::AgentProfile& agent, Random& random) {
    constexpr int maxConsecutiveMisses = 2'000;
    SpacingGrid grid(std::max(2 * agent.radius, 0.01F));
    std::vector<Vec3> points;
    for (int misses = 0; std::ssize(points) < spawner.count && misses < maxConsecutiveMisses; ++misses) {
        const auto point =
            spawner.radius ? nav.snap(centre + random.inDisc(*spawner.radius), agent) : nav.randomPoint(random, agent);
        if (!point || groundDistance(*point, centre) > spawner.radius.value_or(INFINITY) || !grid.isFree(*point))
            continue;
        grid.insert(*point);
        points.push_back(*point);
        misses = 0;
    }
    // If the area is full, the remaining entities share points. Local avoidance separates them when they move.
    for (std::size_t index = 0; !points.empty() && std::ssize(points) < spawner.count; ++index)
        points.push_back(points[index]);
    return points;
}

/// Returns the last number in the series `spawned#N`, which all unnamed spawners share. It uses binary search.
int lastUnnamedNumber(const Entities& entities) {
    int last = 0;
    for (auto stride = static_cast<int>(std::bit_floor(limits::entities)); stride > 0; stride /= 2) {
        if (entities.findByName(fmt::format("spawned#{}", last + stride)) != noSlot) last += stride;
    }
    return last;
}

void setPatrolRoute(std::vector<Component>& components, const std::vector<Vec3>& stops) {
    for (Component& each : components) {
        if (auto* brain = std::get_if<component::Brain>(&each.kind)) brain->route = {stops};
        if (auto* patrol = std::get_if<component::Patrol>(&each.kind)) patrol->stops = stops;
    }
}

} // namespace

Rejection runSpawner(WorldState& world, const WorldState::PendingSpawner& pending) {
    Entities& entities = world.sim.entities;
    const component::Spawner& spawner = pending.spawner;
    if (entities.count() + static_cast<std::size_t>(spawner.count) > limits::entities) {
        return fmt::format("past the limit of {} entities", limits::entities);
    }
    if (!world.nav.hasGround()) return "a spawner needs ground to place things on, and this world has no navigation";
    Random random(world.sim.seedOf(pending.slot));
    const nav::AgentProfile agent = spawnedAgentOf(world, spawner);
    const std::vector<Vec3> points =
        findSpawnPoints(world.nav, spawner, entities.position(pending.slot), agent, random);
    if (std::ssize(points) < spawner.count) return "the spawner finds no walkable ground to place anything on";

    const std::string baseName = entities.identity(pending.slot).name;
    std::vector<Component> components = spawner.components;
    std::vector<Vec3> stops(static_cast<std::size_t>(spawner.routeStops));
    int number = baseName.empty() ? lastUnnamedNumber(entities) : 0;
    for (const Vec3 point : points) {
        for (Vec3& stop : stops)
            stop = world.nav.randomPointNear(point, point, spawner.routeRadius, agent, random).value_or(point);
        if (!stops.empty()) setPatrolRoute(components, stops);
        std::string name;
        while (name.empty() || entities.findByName(name) != noSlot)
            name = fmt::format("{}#{}", baseName.empty() ? "spawned" : baseName, ++number);
        const Slot slot = spawnEntity(world, entities.reserve(), name,
                                      AffineTransform::of(point, {0, random.between(-pi, pi), 0}, {1, 1, 1}),
                                      components, pending.ticket);
        world.ownership.set(slot, world.ownership.ownerOf(pending.slot).entity, false);
    }
    // A spawner that makes over a quarter of all entities is seldom followed by more, so release spare capacity.
    if (4 * points.size() > entities.count()) world.sim.systems.shrinkPools();
    return {};
}

} // namespace wits::world
