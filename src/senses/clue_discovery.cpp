// How `ClueSystem` decides who sees a clue, and who gets a lead to it.
#include "senses/clue_system.hpp"
#include "senses/memory.hpp"

namespace wits::senses {
namespace {

constexpr Duration clueTestInterval = Duration::seconds(0.2);
/// Each test of a clue casts rays for a limited number of NPCs in each of these radii, in metres.
constexpr std::array clueRadii{8.F, 50.F};
constexpr int maxClueRays = 32;
/// An NPC that was kept from a clue gets another lead to it after this long.
constexpr Duration secondLeadDelay = Duration::seconds(30);
/// A new lead counts as being followed for this long, before the NPC has set off.
constexpr Duration leadHeadStart = Duration::seconds(3);

} // namespace

void ClueSystem::run(Phase phase) {
    if (phase == Phase::schedule) updateFinders();
    if (phase != Phase::share) return;
    for (const auto& [slot, body] : senses_.sight().corpseSightings) findBody(*senses_.sensors.find(slot), body);
    senses_.sight().corpseSightings.clear();
    const Clock before{sim_.now() - sim_.clock.dt};
    for (Noticed& thing : noticed_) {
        if (before.nextStaggeredTick(clueTestInterval, sim_.seedOf(thing.slot)) > sim_.now()) continue;
        const Vec3 position = sim_.entities.position(thing.slot);
        if (thing.kind == Kind::object && length(position - thing.position) > 1) {
            thing.position = position;
            ++thing.version;
        } else if (isOutOfPlace(thing)) {
            show(thing);
        }
    }
}

void ClueSystem::show(const Noticed& thing) {
    const Entity entity = sim_.entities.id(thing.slot);
    const Vec3 position = sim_.entities.position(thing.slot);
    for (const float radius : clueRadii) {
        int rays = 0;
        const auto test = [&](Sensor& sensor) {
            const KnownClue* known = findKnown(sensor.slot, entity);
            const bool needsLead = known == nullptr || (!known->investigated && !known->explained &&
                                                        sim_.now() >= known->leadAt + secondLeadDelay);
            if (!needsLead || sensor.profile->keys || !sensor.territory.contains(position)) return;
            if (thing.changedBy == sim_.entities.id(sensor.slot)) {
                remember(sensor.slot, entity, thing.version).explained = true;
            } else if (sensor.nearestEnemy({}) == nullptr && senses_.sight().isInCone(sensor, position)) {
                ++rays;
                if (sees(sensor, thing)) notice(sensor, thing);
            }
        };
        senses_.forEachSensorNear(position, radius, test, [&] { return rays < maxClueRays; });
    }
}

bool ClueSystem::sees(const Sensor& sensor, const Noticed& thing) const {
    const Vec3 position = sim_.entities.position(thing.slot);
    const Vec3 toViewer = normalized(flat(sim_.entities.position(sensor.slot) - position));
    if (thing.kind == Kind::object)
        return senses_.sight().canSee(sensor, position, senses_.stimulusSources.find(thing.slot)->height);
    // The ray ends short of the thing, which may block sight itself. The darkness where a lamp should be is visible.
    const level::Obstacle* box = level_.obstacles().find(thing.slot);
    const Vec3 axis = box != nullptr ? level::passageAxisOf(box->box) : toViewer;
    const float depth = box != nullptr ? std::min(box->box.half.x, box->box.half.z) : 0;
    const Vec3 face = position + axis * std::copysign(depth + 0.1F, dot(axis, toViewer));
    return senses_.sight().canSee(sensor, face, 0.1F, thing.kind == Kind::light);
}

bool ClueSystem::sawFriendDoIt(const Sensor& sensor, const Noticed& thing) const {
    const Slot by = sim_.entities.find(thing.changedBy);
    if (by == noSlot || sim_.relation(sensor.slot, by) != Relation::friendly) return false;
    const Vec3 position = sim_.entities.position(by);
    return groundDistance(position, sim_.entities.position(thing.slot)) < 4 ||
           (sim_.now() < thing.changedAt + Duration::seconds(5) &&
            senses_.sight().canSee(sensor, position, nav::AgentProfile::usualHeight));
}

void ClueSystem::notice(Sensor& sensor, const Noticed& thing) {
    static const std::array<Symbol, 3> tags{"door", "light", "object"};
    const Entity entity = sim_.entities.id(thing.slot);
    // A door or a light that an ally has been to, and that is still out of place, is one that the ally could not
    // restore.
    const auto hasSettledIt = [&](Slot /*ally*/, const KnownClue& clue) {
        return clue.investigated && thing.kind == Kind::object;
    };
    const auto isOnTheWay = [&](Slot ally, const KnownClue& clue) {
        Sensor* theirs = senses_.sensors.find(ally);
        const Spot* lead = theirs != nullptr ? theirs->spotOf(entity) : nullptr;
        return !clue.investigated &&
               (sim_.now() < clue.leadAt + leadHeadStart || (lead != nullptr && lead->attended) ||
                (lead != nullptr && groundDistance(sim_.entities.position(ally), lead->position) < 3));
    };
    if (sawFriendDoIt(sensor, thing) || anyAlly(sensor.slot, entity, hasSettledIt)) {
        remember(sensor.slot, entity, thing.version).explained = true;
        return;
    }
    if (anyAlly(sensor.slot, entity, isOnTheWay)) return;
    const Symbol tag = tags[static_cast<std::size_t>(thing.kind)];
    Vec3 position = sim_.entities.position(thing.slot);
    if (thing.kind == Kind::door) {
        // The NPC stays on its own side of the door, and out of its way.
        const level::Obb& box = level_.obstacles().find(thing.slot)->box;
        const Vec3 axis = level::passageAxisOf(box);
        const float side = dot(axis, sim_.entities.position(sensor.slot) - position);
        position = raised(flat(position), box.bounds().low.y) + axis * std::copysign(1.2F, side);
    }
    if (findKnown(sensor.slot, entity) == nullptr) {
        raiseWariness(sensor, 0.5F);
        sim_.report(EventType::noticed, sensor.slot, {.other = entity, .position = position, .name = tag});
    }
    remember(sensor.slot, entity, thing.version).leadAt = sim_.now();
    forget(sim_, sensor, [&](const Spot& spot) { return spot.who == entity; });
    addRecord(sim_, sensor,
              {.who = entity,
               .position = position,
               .source = names_.sight,
               .time = sim_.now(),
               .seenAt = distantPast,
               .until = sim_.now() + sensor.profile->memory.forget,
               .strength = 0.5F,
               .relation = Relation::neutral,
               .stance = Stance::approach,
               .tag = tag});
}

void ClueSystem::findBody(Sensor& sensor, Entity body) {
    Spot* spot = sensor.spotOf(body);
    if (spot == nullptr || sensor.profile->keys) return;
    const bool isNew = findKnown(sensor.slot, body) == nullptr;
    const auto hasBeenThere = [](Slot /*ally*/, const KnownClue& clue) { return clue.investigated; };
    const bool isSettled = anyAlly(sensor.slot, body, hasBeenThere);
    KnownClue& known = remember(sensor.slot, body, 0);
    known.explained |= isSettled;
    spot->dealtWith |= known.investigated || known.explained;
    if (!isNew) return;
    raiseWariness(sensor, 1);
    if (isSettled) return;
    sim_.report(EventType::noticed, sensor.slot, {.other = body, .position = spot->position, .name = names_.body});
    tellOfBody(sensor, Spot(*spot));
}

void ClueSystem::tellOfBody(const Sensor& finder, const Spot& body) {
    constexpr int maxTold = 16;
    int told = 0;
    const auto tell = [&](Sensor& ally) {
        if (ally.profile->keys || findKnown(ally.slot, body.who) != nullptr ||
            sim_.relation(finder.slot, ally.slot) != Relation::friendly)
            return;
        ++told;
        remember(ally.slot, body.who, 0);
        raiseWariness(ally, 1);
        if (!ally.territory.contains(body.position)) return;
        recordStimulus(sim_, ally,
                       {.who = body.who,
                        .position = body.position,
                        .source = names_.told,
                        .time = sim_.now(),
                        .seenAt = distantPast,
                        .until = sim_.now() + ally.profile->memory.forget,
                        .strength = 1,
                        .relation = body.relation,
                        .stance = Stance::ignore,
                        .dead = true,
                        .alarming = true,
                        .tag = names_.body});
    };
    if (finder.profile->memory.share > 0)
        senses_.forEachSensorNear(sim_.entities.position(finder.slot), finder.profile->memory.share, tell,
                                  [&] { return told < maxTold; });
    for (Sensor& member : finder.group ? senses_.sensors.live() : std::span<Sensor>()) {
        if (member.group == finder.group && member.active && told < maxTold) tell(member);
    }
}

} // namespace wits::senses
