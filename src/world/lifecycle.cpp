// Spawns and despawns entities, attaches their components and sets their authority.
#include "core/limits.hpp"
#include "core/text.hpp"
#include "world/world_state.hpp"

#include <fmt/format.h>

namespace wits::world {
namespace {

/// Checks a node and its descendants before any is spawned. `names` and `count` accumulate over the tree.
Rejection validateNode(WorldState& world, const Node& node, std::set<std::string_view>& names, std::size_t& count) {
    if (++count > limits::entities) return fmt::format("past the limit of {} entities", limits::entities);
    if (!node.name.empty() && (world.sim.entities.findByName(node.name) != noSlot || !names.insert(node.name).second)) {
        return fmt::format("there is already an entity called {}", inQuotes(node.name));
    }
    for (const Component& component : node.components) {
        if (Rejection rejection = validateComponent(world, component)) return rejection;
    }
    for (const Node& child : node.children) {
        if (Rejection rejection = validateNode(world, child, names, count)) return rejection;
    }
    return {};
}

Slot spawnTree(WorldState& world, const Node& node, Entity entity, const AffineTransform& outer, Ticket ticket,
               const EntityRef& owner) {
    Entities& entities = world.sim.entities;
    const AffineTransform frame =
        outer.then(AffineTransform::of(node.transform.position, node.transform.rotation, node.transform.scale));
    const Slot slot = spawnEntity(world, entity, node.name, frame, node.components, ticket);
    entities.identity(slot).hasChildren = !node.children.empty();
    world.ownership.set(slot, owner, false);
    for (const Node& child : node.children) {
        const Slot childSlot = spawnTree(world, child, entities.reserve(), frame, ticket, owner);
        entities.identity(childSlot).parent = entity;
    }
    return slot;
}

/// Returns whether a node and its descendants lie within the world's extent. Scales multiply down the tree, so valid
/// transforms can still put a child outside it.
bool staysInRange(const Node& node, const AffineTransform& outer) {
    const AffineTransform frame =
        outer.then(AffineTransform::of(node.transform.position, node.transform.rotation, node.transform.scale));
    const auto inRange = [](Vec3 v) {
        return std::abs(v.x) <= worldExtent && std::abs(v.y) <= worldExtent && std::abs(v.z) <= worldExtent;
    };
    return inRange(frame.origin) && std::ranges::all_of(frame.axes, inRange) &&
           std::ranges::all_of(node.children, [&](const Node& child) { return staysInRange(child, frame); });
}

bool turnsChunk(const Node& node, bool isTurned) {
    isTurned = isTurned || node.transform.rotation != Vec3{} || node.transform.scale != Vec3{1, 1, 1};
    return (isTurned && findComponent<component::LevelChunk>(node.components) != nullptr) ||
           std::ranges::any_of(node.children, [&](const Node& child) { return turnsChunk(child, isTurned); });
}

} // namespace

Rejection validateComponent(WorldState& world, const Component& component) {
    const auto* spawner = std::get_if<component::Spawner>(&component.kind);
    if (spawner == nullptr) return world.sim.systems.validate(component);
    for (const Component& each : spawner->components) {
        if (isA<component::LevelChunk>(each)) return "a spawner cannot place a level_chunk";
        if (Rejection rejection = validateComponent(world, each)) return rejection;
    }
    return {};
}

void attachComponent(WorldState& world, const Attachment& attachment) {
    if (const auto* spawner = attachment.as<component::Spawner>())
        world.pendingSpawners.push_back({attachment.slot, *spawner, attachment.ticket});
    world.sim.systems.attach(attachment);
}

Rejection spawn(WorldState& world, const Spawn& command, Ticket ticket) {
    if (!ticket.entity || world.sim.entities.find(ticket.entity) != noSlot) return "its id is taken";
    std::set<std::string_view> names;
    std::size_t count = world.sim.entities.count();
    if (Rejection rejection = validateNode(world, command.node, names, count)) return rejection;
    if (!staysInRange(command.node, {}))
        return fmt::format("a child node lies more than {} m from the origin", worldExtent);
    if (turnsChunk(command.node, false)) return std::string(chunkIsTurned);
    const Slot slot = spawnTree(world, command.node, ticket.entity, {}, ticket, command.owner);
    world.sim.entities.identity(slot).userData = command.userData;
    return {};
}

Slot spawnEntity(WorldState& world, Entity entity, const std::string& name, const AffineTransform& frame,
                 std::span<const Component> components, Ticket ticket) {
    const Slot slot = world.sim.entities.add(entity, name);
    world.sim.entities.identity(slot).fromScene = world.sim.clock.steps == 0;
    world.sim.entities.pose(slot) = {frame.origin, frame.yaw()};
    for (const Component& component : components) attachComponent(world, {slot, component, frame, ticket});
    world.sim.systems.markDirty(slot);
    world.sim.systems.rebuildDirty();
    if (world.motion.agents.has(slot)) world.unplacedAgents.push_back(slot);
    return slot;
}

void despawn(WorldState& world, Slot slot) {
    Entities& entities = world.sim.entities;
    entities.identity(slot).parent = {}; // This ends the recursion even if a peer has sent a cycle of parents.
    for (Slot other = 0; entities.identity(slot).hasChildren && other < entities.slots(); ++other) {
        if (entities.identity(other).parent == entities.id(slot)) despawn(world, other);
    }
    world.sim.systems.despawn(slot);
    world.sim.relations.forget(entities.id(slot));
    entities.remove(slot);
}

void setAuthority(WorldState& world, Slot slot, int peer, bool remote) {
    Identity& identity = world.sim.entities.identity(slot);
    identity.authority = peer;
    if (std::exchange(identity.remote, remote) == remote) return;
    if (remote) world.motion.stop(slot);
    world.sim.systems.markDirty(slot);
    world.sim.systems.rebuildDirty();
}

} // namespace wits::world
