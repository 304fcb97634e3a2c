#include "world/zone_access.hpp"

#include "world/suppress_events.hpp"

namespace wits::world {

World ZoneAccess::emptyWorldLike(const World& world) {
    const WorldState& state = WorldState::of(world);
    return WorldState::toWorld(std::make_unique<WorldState>(state.level.sharedGeometry(), state.options));
}

void ZoneAccess::copyGlobalStateFrom(const ZoneAccess& source) {
    world_.definitions.addMissing(source.world_.definitions);
    sim_.settings = source.sim_.settings;
    sim_.relations = source.sim_.relations;
    sim_.dayClock = source.sim_.dayClock;
    Archive saved(Archive::Purpose::save);
    source.world_.queue.serialize(saved);
    Archive loaded(saved.bytes());
    world_.queue.serialize(loaded);
}

void ZoneAccess::defineIfMissing(const Command& command) {
    brain::Definitions& definitions = world_.definitions;
    if (const auto* define = std::get_if<Define>(&command);
        define != nullptr && !definitions.assets.contains(define->name))
        definitions.assets.add(define->name, {define->document, define->name});
    if (const auto* define = std::get_if<DefinePreset>(&command);
        define != nullptr && !definitions.presets.contains(define->name))
        definitions.presets.add(define->name, define->settings);
}

void ZoneAccess::copyEntityFrom(ZoneAccess& source, Slot slot) {
    const Identity& original = source.identity(slot);
    const Slot copy = sim_.entities.add(original.entity, original.name);
    sim_.entities.identity(copy) = original;
    loadEntity(copy, source.saveEntity(slot), now());
}

void ZoneAccess::skipIds(std::uint64_t count) {
    sim_.entities.exchangeLastId(sim_.entities.exchangeLastId(0) + count);
}

void ZoneAccess::advanceDayClock(Duration duration) {
    const SuppressEvents suppress(world_);
    world_.clocks.set({now(), sim_.dayClock.secondsAt(now() + duration), sim_.dayClock.dayLength});
}

std::size_t ZoneAccess::agentCount() const {
    return world_.motion.agents.size();
}

bool ZoneAccess::isAsleep(Slot slot) const {
    return world_.dormancy.isAsleep(slot);
}

std::vector<Slot> ZoneAccess::players() const {
    std::vector<Slot> found;
    for (const senses::StimulusSource& source : world_.senses.stimulusSources) {
        if (source.player) found.push_back(source.slot);
    }
    return found;
}

ZoneAccess::Ties ZoneAccess::tiesOf(Slot slot) const {
    const brain::Brain* brain = world_.brains.brains.find(slot);
    const Slot leader = brain != nullptr && brain->leader.get() ? resolve(brain->leader.get()) : noSlot;
    const squad::SquadSystem::Member* member = world_.squads.members.find(slot);
    if (world_.combat.isDead(slot)) return {};
    return {targetOf(slot), leader != noSlot ? idOf(leader) : Entity{}, member != nullptr ? member->squad : Symbol()};
}

float ZoneAccess::reachOf(const senses::Report& report) const {
    const senses::Sensor* sender = world_.senses.sensors.find(find(report.by));
    if (sender == nullptr) return 0;
    return sender->group ? INFINITY : sender->profile->memory.share;
}

bool ZoneAccess::isCutOffFromHome(Slot slot) const {
    const motion::NavAgent* agent = world_.motion.agents.find(slot);
    const brain::Brain* brain = world_.brains.brains.find(slot);
    if (agent == nullptr || brain == nullptr || agent->params.dead || agent->inReflex()) return false;
    const auto isGoal = [&](Vec3 point) { return groundDistance(point, agent->goal) < 1; };
    return (isGoal(world_.brains.characters.find(slot)->home) ||
            std::ranges::any_of(brain->patrol.waypoints, isGoal, &brain::PatrolState::Waypoint::position)) &&
           !world_.motion.canReach(slot, agent->goal);
}

bool ZoneAccess::wasPutAtHome(Slot slot) const {
    const brain::Character* character = world_.brains.characters.find(slot);
    if (character == nullptr || !hasAgent(slot)) return false;
    const float distance = groundDistance(pose(slot).position, character->home);
    // Where there is no ground, a body is placed on any that is near.
    return distance < 0.05F ||
           (distance < 2 * nav::snapDistance && !world_.nav.snap(character->home, world_.motion.paramsOf(slot)));
}

Bytes ZoneAccess::save(Slot slot, Archive::Purpose purpose) {
    Archive archive(purpose);
    world_.serialize(archive, slot);
    sim_.relations.serializeOverrides(archive, idOf(slot));
    return archive.bytes();
}

Rejection ZoneAccess::load(Slot slot, std::span<const std::byte> state, Archive::Purpose purpose, Duration savedAt,
                           const Relocation& relocation) {
    Archive archive(state, purpose);
    archive.timeShift = now() - savedAt;
    archive.relocation = &relocation;
    archive.adapting = true;
    const SuppressEvents suppress(world_);
    const Entity entity = idOf(slot);
    const bool wasAlive = hasAgent(slot) && !world_.combat.isDead(slot);
    loadCharacter(world_, archive, slot);
    sim_.relations.serializeOverrides(archive, {});
    if (!archive.good()) {
        removeReplica(slot);
        return archive.problem();
    }
    if (identity(slot).remote) world_.motion.stop(slot);
    if (wasAlive && world_.combat.isDead(slot)) world_.senses.witnessDeaths({&entity, 1});
    return {};
}

void ZoneAccess::removeReplica(Slot slot) {
    const SuppressEvents suppress(world_);
    sim_.systems.removeRows(slot);
    sim_.entities.remove(slot);
}

void ZoneAccess::forceWalk(Slot slot, Vec3 point) {
    world_.motion.moveTo(slot, point, {.speed = world_.motion.paramsOf(slot).speed, .reportsArrival = false},
                         motion::reflex);
}

void ZoneAccess::flush() {
    const SuppressEvents suppress(world_);
    flushPending(world_);
    world_.combat.invalidateIndex();
    invalidateBodies();
}

} // namespace wits::world
