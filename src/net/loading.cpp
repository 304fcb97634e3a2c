// Putting a checkpoint into this world.
#include "net/session.hpp"

namespace wits::net {
namespace {

Trial loadInto(WorldState& world, Slot slot, const Checkpoint& checkpoint, Duration now) {
    Archive archive(checkpoint.state(), Archive::Purpose::wire);
    archive.timeShift = now - checkpoint.heading.savedAt;
    const Hush hush(world);
    world::loadCharacter(world, archive, slot);
    return {archive.failed(), archive.good(), isPlainPlayer(world, slot)};
}

void loadCommons(Session& session, Record& record) {
    const std::size_t before = session.world.sim.events.size();
    const Commons::Loaded loaded = session.commons.load(record.latest->state());
    if (loaded != Commons::Loaded::no) record.revision = record.latest->heading.revision;
    if (loaded != Commons::Loaded::withDefinitions) return;
    afterRedefining(session, before);
    session.unsettled = true;
}

/// Both sides of a partition may have spawned something of one name. The host keeps the one with the lower id.
Slot makeRoomFor(Session& session, Record& record) {
    Entities& entities = session.world.sim.entities;
    const Checkpoint::Header heading = record.latest->heading;
    if (const Slot namesake = entities.findByName(heading.name); namesake != noSlot) {
        if (session.peers.host() != session.self()) return noSlot;
        buryEverywhere(session, entities.id(namesake) < record.entity ? record : recordOf(session, namesake));
        if (record.buriedAt) return noSlot;
    }
    const Slot slot = entities.add(record.entity, heading.name);
    Identity& identity = entities.identity(slot);
    identity.parent = heading.parent;
    identity.hasChildren = heading.hasChildren;
    identity.remote = true;
    record.placed = true;
    return slot;
}

} // namespace

Trial tryOut(Session& session, const Checkpoint& checkpoint) {
    if (!checkpoint.heading.entity) return {.malformed = Commons::isMalformed(checkpoint.state())};
    if (!session.trial) session.trial = world::makeValidationWorld(session.world);
    WorldState& world = *session.trial;
    const Slot slot = world.sim.entities.add(checkpoint.heading.entity, {});
    world.sim.entities.identity(slot).remote = true;
    const Trial trial = loadInto(world, slot, checkpoint, session.now());
    if (!trial.loads) {
        session.trial.reset();
        return trial;
    }
    const Hush hush(world);
    world.sim.systems.removeRows(slot); // So that no code of the game's is told to abort.
    world::despawn(world, slot);
    world.level.applyChanges();
    return trial;
}

void afterRedefining(Session& session, std::size_t firstEvent) {
    std::vector<Event>& events = session.world.sim.events;
    const Entities& entities = session.world.sim.entities;
    const auto isOfAReplica = [&](const Event& event) {
        const Slot slot = entities.find(event.entity);
        return slot != noSlot && entities.identity(slot).remote;
    };
    events.erase(std::remove_if(events.begin() + static_cast<std::ptrdiff_t>(firstEvent), events.end(), isOfAReplica),
                 events.end());
    session.trial.reset();
    for (auto& [entity, record] : session.records) {
        if (!record.running) showHeard(session, record);
    }
}

void loadReplica(Session& session, Record& record) {
    WorldState& world = session.world;
    if (!record.entity) {
        loadCommons(session, record);
        return;
    }
    Slot slot = session.slotOf(record);
    if ((record.placed && slot == noSlot) || !tryOut(session, *record.latest).loads) return;
    if (slot == noSlot) slot = makeRoomFor(session, record);
    if (slot == noSlot) return;

    const Pose shown = world.sim.entities.pose(slot);
    const bool wasDead = world.combat.isDead(slot);
    loadInto(world, slot, *record.latest, session.now());
    record.revision = record.latest->heading.revision;
    world.motion.stop(slot);
    if (senses::Sensor* sensor = world.senses.sensors.find(slot)) sensor->spots.clear();
    if (record.course && world.motion.agents.has(slot)) world.sim.entities.pose(slot) = shown;
    if (!wasDead && world.combat.isDead(slot)) world.senses.witnessDeaths({&record.entity, 1});
    showHeard(session, record);
}

void resume(Session& session, Record& record) {
    WorldState& world = session.world;
    const Slot slot = session.slotOf(record);
    const Pose shown = world.sim.entities.pose(slot);
    if (!record.latest || !changesByItself(world, slot)) return;
    // If it cannot be loaded, it goes on as it is shown.
    if (tryOut(session, *record.latest).loads) {
        loadInto(world, slot, *record.latest, session.now());
        record.revision = record.latest->heading.revision;
    }
    world::setAuthority(world, slot, session.self(), false);
    const motion::NavAgent* agent = world.motion.agents.find(slot);
    if (agent == nullptr || !record.course) return;

    // Reckoning may have carried it through a wall. If no time has passed, it has not yet been moved at all.
    const Vec3 reported = record.course->position;
    const bool believable = session.stepLength > Duration{} &&
                            world.level.isClear(raised(reported, 1), raised(shown.position, 1), Passage::walk);
    Pose& pose = world.sim.entities.pose(slot);
    const Vec3 saved = std::exchange(pose.position, believable ? shown.position : reported);
    pose.yaw = shown.yaw;
    world::flushPending(world);
    if (pose.position != saved && agent->followsPath()) {
        world.motion.relocateToGround(slot);
    } else {
        world.motion.revalidatePath(slot);
    }
}

} // namespace wits::net
