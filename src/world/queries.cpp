// The read-only queries of `World`.
#include "core/sort.hpp"
#include "world/world_access.hpp"
#include "world/world_state.hpp"

namespace wits {
namespace {

Body bodyAt(const WorldState& world, Slot slot) {
    const Identity& identity = world.sim.entities.identity(slot);
    const Pose& pose = world.sim.entities.pose(slot);
    Body body{identity.entity, identity.userData, pose.position, pose.yaw, pose.velocity};
    if (const motion::NavAgent* agent = world.motion.agents.find(slot)) {
        body.radius = agent->params.radius;
        body.height = agent->params.height;
        const bool byHost = agent->params.movedBy == Agency::host;
        body.wantedVelocity = byHost ? agent->wantedVelocity : pose.velocity;
        body.wantedYaw = byHost ? agent->wantedYaw : pose.yaw;
    }
    return body;
}

/// Returns an entity's slot, or `noSlot` if the entity is gone or the world is damaged.
Slot readableSlot(const WorldState& world, Entity entity) {
    return world.damaged ? noSlot : world.sim.entities.find(entity);
}

/// Returns whether a point is finite and within 1,000 km of the origin.
bool isValidPoint(Vec3 point) {
    return lengthSquared(point) < 1e12F;
}

Path searchForPath(WorldState& world, Vec3 from, Vec3 to, float radius) {
    nav::PathResult found;
    world.nav.findPath({from, to, {radius}, true, true}, found);
    return {static_cast<Path::Status>(found.status), std::move(found.points), 0, found.gridLength};
}

Path askHostForPath(WorldState& world, Vec3 from, Vec3 to, float radius) {
    RouteRequest request{{}, from, to, radius};
    world.sim.hostBridge.query(std::span(&request, 1));
    if (request.corners.empty()) return {};
    request.corners.insert(request.corners.begin(), from);
    return {request.partial ? Path::Status::partial : Path::Status::found, std::move(request.corners)};
}

} // namespace

std::span<const Event> World::events() const {
    return state_->damaged ? std::span<const Event>() : state_->sim.events;
}

std::span<const Body> World::bodies() const {
    WorldState& world = *state_;
    return world::unlessDamaged(world, [&] {
        if (world.bodyView && !world.stepping) return *world.bodyView;
        world.bodies.clear();
        for (const motion::NavAgent& agent : world.motion.agents) world.bodies.push_back(bodyAt(world, agent.slot));
        return world.bodyView.emplace(world.bodies);
    });
}

StepStats World::stats() const {
    const SimContext::Counts& counts = state_->sim.counts;
    return {state_->sim.clock.dt, state_->phases,      counts.sightUpdates,
            counts.aiTicks,       counts.pathSearches, state_->motion.pathRequests.waiting()};
}

Duration World::now() const {
    return state_->sim.now();
}

std::uint64_t World::steps() const {
    return state_->sim.clock.steps;
}

Entity World::find(const std::string& name) const {
    const Slot slot = state_->damaged ? noSlot : state_->sim.entities.findByName(name);
    return slot != noSlot ? state_->sim.entities.id(slot) : Entity{};
}

std::vector<Entity> World::entities() const {
    return world::unlessDamaged(*state_, [&] {
        std::vector<Entity> all;
        for (Slot slot = 0; slot < state_->sim.entities.slots(); ++slot) {
            if (const Entity entity = state_->sim.entities.id(slot)) all.push_back(entity);
        }
        sortBy(all);
        return all;
    });
}

std::string_view World::name(Entity entity) const {
    return state_->damaged ? std::string_view() : state_->sim.entities.nameOf(entity);
}

std::optional<Body> World::body(Entity entity) const {
    const Slot slot = readableSlot(*state_, entity);
    return slot != noSlot ? std::optional(bodyAt(*state_, slot)) : std::nullopt;
}

Bearing World::bearing(Entity entity) const {
    const WorldState& world = *state_;
    const Slot slot = readableSlot(world, entity);
    if (slot == noSlot) return {};
    Bearing status = world.sim.systems.inspect(slot);
    status.name = world.sim.entities.identity(slot).name;
    return status;
}

std::span<const Spot> World::spots(Entity entity) const {
    const senses::Sensor* sensor = state_->senses.sensors.find(readableSlot(*state_, entity));
    return sensor != nullptr ? sensor->spots : std::span<const Spot>();
}

std::vector<ThreatEntry> World::threatTable(Entity entity) const {
    return world::unlessDamaged(*state_, [&] { return state_->threat.entriesOf(readableSlot(*state_, entity)); });
}

Blackboard World::blackboard(Entity entity) const {
    const brain::Character* character = state_->brains.characters.find(readableSlot(*state_, entity));
    if (character == nullptr) return {};
    return world::unlessDamaged(*state_, [&] {
        Blackboard copy = character->blackboard;
        copy.setTime(now() + character->clockLead);
        return copy;
    });
}

const Runner* World::runner(Entity entity) const {
    const brain::BehaviorSlot* behavior = state_->brains.primaryBehavior(readableSlot(*state_, entity));
    return behavior != nullptr ? &behavior->runner : nullptr;
}

const void* World::findCustomData(Entity entity, const void* tag) const {
    const Slot slot = readableSlot(*state_, entity);
    return wits::brain::findCustomData(state_->customComponents, slot, state_->brains.brains.find(slot), tag);
}

Json World::customJson(Entity entity, const std::string& name) const {
    const detail::CustomType* type = findDataType(state_->sim.extensions, name);
    const void* value = type != nullptr ? findCustomData(entity, type->tag) : nullptr;
    return value != nullptr ? world::unlessDamaged(*state_, [&] { return detail::customToJson(*type, value); })
                            : Json();
}

Path World::findPath(Vec3 from, Vec3 to, float radius) const {
    if (!isValidPoint(from) || !isValidPoint(to) || !(radius >= 0 && radius < 1'000)) return {};
    return world::unlessDamaged(*state_, [&] {
        const world::HostQueryScope hostQueries(*this);
        Path path = state_->sim.hostBridge.has(HostBridge::Callback::routes) ? askHostForPath(*state_, from, to, radius)
                                                                             : searchForPath(*state_, from, to, radius);
        for (std::size_t index = 1; index < path.points.size(); ++index)
            path.length += length(path.points[index] - path.points[index - 1]);
        return path;
    });
}

std::vector<QueryPoint> World::runQuery(Entity entity, const PositionQuery& query, bool all) const {
    return world::unlessDamaged(*state_, [&] {
        const world::HostQueryScope hostQueries(*this);
        return state_->queries.runNow(readableSlot(*state_, entity), query, all);
    });
}

double World::timeOfDay() const {
    return state_->sim.dayClock.hoursAt(state_->sim.now());
}

float World::lightAt(Vec3 point) const {
    return isValidPoint(point) ? world::unlessDamaged(*state_, [&] { return state_->lights.brightnessAt(point); }) : 0;
}

bool World::clear(Vec3 from, Vec3 to, Passage passage) const {
    return isValidPoint(from) && isValidPoint(to) && passage <= Passage::sound &&
           world::unlessDamaged(*state_, [&] { return state_->level.isClear(from, to, passage); });
}

} // namespace wits
