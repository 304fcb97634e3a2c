#include "brain/door_system.hpp"

namespace wits::brain {
namespace {

constexpr motion::RequestOwner doorOwner = requestOwnerOf(Controller::door);
/// How long a character remembers that a door is locked.
constexpr Duration lockMemory = Duration::seconds(60);
/// A character leaves a door to an ally whose path leads through it, if that ally is within this many metres.
constexpr float maxFollowerDistance = 7;
/// A character cannot close a door from further away than this, in metres.
constexpr float maxClosingDistance = 3.5F;

/// Returns a door's box, grown so that it holds the middle of any body that touches the door.
level::Obb doorwayOf(const level::Obb& door, float radius) {
    level::Obb doorway = door;
    doorway.half += Vec3{radius, 0.5F, radius};
    return doorway;
}

bool headsThrough(const motion::NavAgent& agent, Vec3 position, const level::Obb& door) {
    if (!agent.followsPath()) return false;
    if (agent.corners.empty()) return true; // Its new path may yet lead there.
    // The path to a goal in the doorway need not cross the door, but it needs the door open.
    if (doorwayOf(door, agent.params.radius + 0.3F).contains(raised(agent.goal, 0.5F))) return true;
    for (std::size_t corner = agent.corners.size(); corner-- > 0;) {
        if (door.hit(raised(position, 0.5F), raised(agent.corners[corner], 0.5F))) return true;
        position = agent.corners[corner];
    }
    return false;
}

/// An NPC that has just seen an enemy does not stop to close a door.
bool isInFight(const senses::Sensor* sensor, Duration now) {
    return sensor != nullptr && std::ranges::any_of(sensor->spots, [&](const Spot& spot) {
               return spot.stance == Stance::attack && now < spot.seenAt + Duration::seconds(3);
           });
}

} // namespace

DoorSystem::DoorSystem(BrainServices& services, level::Level& level, const Reservations& reservations)
    : System(services.sim, Subsystem::movement), services_(services), sim_(services.sim), level_(level),
      reservations_(reservations) {
    level.expectsToOpen = [this](Slot body, Entity door) { return expectsToOpen(body, door); };
}

bool DoorSystem::expectsToOpen(Slot body, Entity door) const {
    const level::DoorRules* rules = level_.doorRules().find(sim_.entities.find(door));
    const KnownLocks* known = knownLocks_.find(body);
    return rules != nullptr && body < sim_.entities.slots() && services_.senses.isAnyOf(body, rules->opensFor) &&
           (known == nullptr || std::ranges::count(known->doors, door, &LockedDoor::door) == 0);
}

void DoorSystem::run(Phase phase) {
    if (phase != Phase::move) return;
    for (std::size_t row = openers_.size(); row-- > 0;) {
        const Opener opener = openers_.row(row);
        const Slot door = doorBefore(opener.slot);
        if (!sim_.entities.identity(opener.slot).remote && (door == noSlot || sim_.entities.id(door) != opener.door))
            stopOpening(opener.slot);
    }
    for (const motion::LinkUse& use : services_.motion.linkUses) {
        if (const Slot door = doorBefore(use.slot); door != noSlot) open(use.slot, door);
    }
    agentRows_.clear();
    std::vector<Closer> due(closers_.begin(), closers_.end());
    for (const Closer& closer : due) {
        if (!sim_.entities.identity(closer.slot).remote && closeBehind(closer)) closers_.remove(closer.slot);
    }
    forgetLocks();
}

Slot DoorSystem::doorBefore(Slot slot) const {
    const motion::LinkUse* use = services_.motion.linkUses.find(slot);
    if (use == nullptr || sim_.entities.identity(slot).remote) return noSlot;
    const Slot door = sim_.entities.find(use->link);
    const std::span<const Slot> queue = reservations_.queueOf({use->link});
    const bool isThere = level_.links().has(door) && level_.links().find(door)->isDoor && !queue.empty() &&
                         queue.front() == slot && groundDistance(sim_.entities.position(slot), use->start) < 0.6F;
    return isThere ? door : noSlot;
}

void DoorSystem::open(Slot slot, Slot door) {
    const level::DoorRules* rules = level_.doorRules().find(door);
    if (rules == nullptr || !level_.obstacles().has(door) || !services_.motion.agents.has(slot)) return;
    motion::NavAgent& agent = *services_.motion.agents.find(slot);
    // Standing here is neither being stuck nor wasting its turn.
    agent.avoidance.lastProgressAt = agent.advancedAt = services_.motion.linkUses.find(slot)->since = sim_.now();
    if (agent.faceOwner == motion::noOwner)
        services_.motion.face(slot, yawOf(sim_.entities.position(door) - sim_.entities.position(slot)), doorOwner);
    if (!openers_.has(slot)) openers_.ensure(slot) = {slot, sim_.entities.id(door), sim_.now() + rules->openTime};
    Opener& opener = *openers_.find(slot);
    if (sim_.now() < opener.until) return;
    opener.until = sim_.now() + Duration::seconds(1); // The door's authority may take a while to answer.
    tryHandle(slot, door);
}

void DoorSystem::tryHandle(Slot slot, Slot door) {
    const Entity self = sim_.entities.id(slot);
    const Entity id = sim_.entities.id(door);
    const level::DoorRules& rules = *level_.doorRules().find(door);
    if (rules.locked) {
        knownLocks_.ensure(slot).doors.push_back({id, sim_.now() + lockMemory});
        sim_.report(EventType::acted, slot, {.other = id, .position = sim_.entities.position(door), .name = "tryDoor"});
        onSwitched(door, self);
        return;
    }
    services_.commands.push_back({self, SetDoor{id, true, self}});
    if (rules.closeBehind) takeOnClosing(slot, *level_.obstacles().find(door));
}

void DoorSystem::onSwitched(Slot slot, Entity by) {
    const level::Obstacle* door = level_.obstacles().find(slot);
    const Slot worker = sim_.entities.find(by);
    if (door == nullptr || !door->isDoor || worker == noSlot) return;
    // The noise is made on the worker's side, since one inside a closed door would be muffled on both.
    const Vec3 axis = level::passageAxisOf(door->box);
    const Vec3 feet = sim_.entities.position(worker);
    const Vec3 position =
        raised(flat(door->box.centre), feet.y) +
        axis * std::copysign(std::min(door->box.half.x, door->box.half.z) + 0.3F, dot(axis, feet - door->box.centre));
    services_.senses.makeNoise(senses::namedSound("door", position, sim_.relationKey(worker)));
}

void DoorSystem::stopOpening(Slot slot) {
    if (openers_.remove(slot)) services_.motion.release(slot, doorOwner);
}

void DoorSystem::abandon(Slot slot) {
    stopOpening(slot);
    closers_.remove(slot);
}

void DoorSystem::takeOnClosing(Slot slot, const level::Obstacle& door) {
    const bool fromFront = dot(sim_.entities.position(slot) - door.box.centre, level::passageAxisOf(door.box)) > 0;
    closers_.ensure(slot) = {slot, sim_.entities.id(door.slot), fromFront, sim_.now()};
}

bool DoorSystem::closeBehind(Closer closer) {
    const level::Obstacle* door = level_.obstacles().find(sim_.entities.find(closer.door));
    const motion::NavAgent* agent = services_.motion.agents.find(closer.slot);
    if (door == nullptr || agent == nullptr) return true;
    if (isInFight(services_.senses.sensors.find(closer.slot), sim_.now())) return true;
    if (!door->open) return sim_.now() >= closer.since + Duration::seconds(2);
    const Vec3 position = sim_.entities.position(closer.slot);
    const level::Obb doorway = doorwayOf(door->box, agent->params.radius + 0.3F);
    const bool hasPassed = (dot(position - door->box.centre, level::passageAxisOf(door->box)) > 0) != closer.fromFront;
    if (doorway.contains(raised(position, 0.5F)) || (!hasPassed && headsThrough(*agent, position, door->box)))
        return false;
    if (groundDistance(position, door->box.centre) > maxClosingDistance + length(flat(door->box.half))) return true;
    const Slot follower = findFollower(closer.slot, door->box);
    if (follower == noSlot) {
        const Entity self = sim_.entities.id(closer.slot);
        services_.commands.push_back({self, SetDoor{closer.door, false, self}});
        return true;
    }
    const bool takesOver = expectsToOpen(follower, closer.door) && !sim_.entities.identity(follower).remote &&
                           !services_.motion.paramsOf(follower).player &&
                           sim_.relation(closer.slot, follower) == Relation::friendly;
    if (takesOver && !closers_.has(follower)) takeOnClosing(follower, *door);
    return takesOver && closers_.find(follower)->door == closer.door;
}

Slot DoorSystem::findFollower(Slot slot, const level::Obb& doorway) {
    const std::span<const motion::NavAgent> agents = services_.motion.agents.live();
    if (agentRows_.empty()) {
        for (std::uint32_t row = 0; row < agents.size(); ++row)
            agentRows_.add(sim_.entities.position(agents[row].slot), row);
        agentRows_.sort(maxFollowerDistance);
    }
    Slot follower = noSlot;
    float furthest = -1;
    agentRows_.within(
        doorway.centre, maxFollowerDistance, [&](const level::SpatialGrid::Point& point, float squaredDistance) {
            const motion::NavAgent& other = agents[point.item];
            if (squaredDistance <= furthest || other.slot == slot || other.params.dead) return;
            if (doorwayOf(doorway, other.params.radius).contains(raised(point.position, 0.5F)) ||
                (sim_.relation(slot, other.slot) == Relation::friendly && headsThrough(other, point.position, doorway)))
                std::tie(follower, furthest) = std::pair(other.slot, squaredDistance);
        });
    return follower;
}

void DoorSystem::forgetLocks() {
    for (std::size_t row = knownLocks_.size(); row-- > 0;) {
        KnownLocks& known = knownLocks_.row(row);
        std::erase_if(known.doors, [&](const LockedDoor& each) { return each.until <= sim_.now(); });
        if (known.doors.empty()) knownLocks_.remove(known.slot);
    }
}

void DoorSystem::inspect(Slot slot, Bearing& bearing) const {
    if (openers_.has(slot) && !sim_.entities.identity(slot).remote) bearing.pose = "openDoor";
}

void DoorSystem::listOpenerColumns(Columns<Opener>& columns) {
    columns.add("door", &Opener::door);
    columns.addTimestamp("until", &Opener::until);
}

void DoorSystem::listCloserColumns(Columns<Closer>& columns) {
    columns.add("door", &Closer::door);
    columns.add("fromFront", &Closer::fromFront);
    columns.addTimestamp("since", &Closer::since);
}

} // namespace wits::brain
