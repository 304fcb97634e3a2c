// Runs a `spawner` component: scatters its entities over walkable ground, names them and gives them patrol routes.
#include "core/limits.hpp"
#include "core/prefetch.hpp"
#include "core/sort.hpp"
#include "core/text.hpp"
#include "world/world_state.hpp"

#include <fmt/format.h>

namespace wits::world {
namespace {

/// A list of points with a spatial hash, which tells whether another would keep a minimum distance from them.
class SpacingGrid {
public:
    SpacingGrid(float spacing, std::size_t capacity)
        : spacing_(spacing), heads_(std::bit_ceil(2 * capacity + 2), none) {
        points.reserve(capacity);
        next_.reserve(capacity);
    }

    [[nodiscard]] bool isFree(Vec3 point) const {
        for (int x = lineOf(point.x - spacing_); x <= lineOf(point.x + spacing_); ++x) {
            for (int z = lineOf(point.z - spacing_); z <= lineOf(point.z + spacing_); ++z) {
                for (std::uint32_t other = heads_[bucketOf(x, z)]; other != none; other = next_[other]) {
                    if (length(points[other] - point) < spacing_) return false;
                }
            }
        }
        return true;
    }
    /// Prefetches most of what `isFree` will read.
    void prefetchAround(Vec3 point) const {
        for (const float x : {point.x - spacing_, point.x + spacing_}) {
            for (const float z : {point.z - spacing_, point.z + spacing_}) {
                const std::uint32_t head = heads_[bucketOf(lineOf(x), lineOf(z))];
                const std::size_t other = std::min<std::size_t>(head, points.size());
                prefetch(points.data() + other);
                prefetch(next_.data() + other);
            }
        }
    }
    void insert(Vec3 point) {
        std::uint32_t& head = heads_[bucketOf(lineOf(point.x), lineOf(point.z))];
        next_.push_back(std::exchange(head, static_cast<std::uint32_t>(points.size())));
        points.push_back(point);
    }

    std::vector<Vec3> points;

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    [[nodiscard]] int lineOf(float coordinate) const { return floorToInt(coordinate / (3 * spacing_)); }
    /// Cells that are neighbours along Z have neighbouring buckets, which saves cache misses.
    [[nodiscard]] std::size_t bucketOf(int x, int z) const {
        return static_cast<std::size_t>(hashCombine(0, x) + z) & (heads_.size() - 1);
    }

    float spacing_;
    /// The last point of each bucket, and the one before each point.
    std::vector<std::uint32_t> heads_;
    std::vector<std::uint32_t> next_;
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
    SpacingGrid grid(std::max(2 * agent.radius, 0.01F), static_cast<std::size_t>(spawner.count));
    std::vector<Vec3>& points = grid.points;
    std::vector<std::optional<Vec3>> darts;
    for (int misses = 0; std::ssize(points) < spawner.count && misses < maxConsecutiveMisses;) {
        // Darts are thrown in batches, so that their cache misses overlap. A batch has only those that are sure to be
        // needed.
        darts.resize(std::min({32, spawner.count - static_cast<int>(points.size()), maxConsecutiveMisses - misses}));
        for (std::optional<Vec3>& dart : darts)
            dart = spawner.radius ? nav.snap(centre + random.inDisc(*spawner.radius), agent)
                                  : nav.randomPoint(random, agent);
        for (const std::optional<Vec3>& dart : darts) grid.prefetchAround(dart.value_or(centre));
        for (const std::optional<Vec3>& dart : darts) {
            const bool hits =
                dart && groundDistance(*dart, centre) <= spawner.radius.value_or(INFINITY) && grid.isFree(*dart);
            if (hits) grid.insert(*dart);
            misses = hits ? 1 : misses + 1;
        }
    }
    // If the area is full, the remaining entities share points. Local avoidance separates them when they move.
    for (std::size_t index = 0; !points.empty() && std::ssize(points) < spawner.count; ++index)
        points.push_back(points[index]);
    // Neighbours in a huge crowd get neighbouring rows, so that work on it stays within the caches.
    constexpr std::size_t maxUnsortedPoints = 20'000;
    constexpr float stripWidth = 16;
    if (points.size() > maxUnsortedPoints)
        stableSortBy(points, [](Vec3 point) { return floorToInt(point.z / stripWidth); });
    return std::move(points);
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
    // Pools grow in small steps, which would copy every row of a large crowd many times.
    bool needsRoom = 16 * points.size() > entities.count();
    const auto nextName = [&] { return fmt::format("{}#{}", baseName.empty() ? "spawned" : baseName, ++number); };
    for (const Vec3 point : points) {
        const Entity entity = entities.reserve();
        std::string name = nextName();
        entities.prefetchForAdd(entity, name);
        for (Vec3& stop : stops)
            stop = world.nav.randomPointNear(point, point, spawner.routeRadius, agent, random).value_or(point);
        if (!stops.empty()) setPatrolRoute(components, stops);
        while (entities.findByName(name) != noSlot) name = nextName();
        const Slot slot =
            spawnEntity(world, entity, name, AffineTransform::of(point, {0, random.between(-pi, pi), 0}, {1, 1, 1}),
                        components, pending.ticket);
        world.ownership.set(slot, world.ownership.ownerOf(pending.slot).entity, false);
        if (!std::exchange(needsRoom, false)) continue;
        entities.makeRoom(points.size() - 1);
        world.sim.systems.makeRoomLike(slot, points.size() - 1);
    }
    return {};
}

} // namespace wits::world
