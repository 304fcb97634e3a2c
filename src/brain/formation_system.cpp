#include "brain/formation_system.hpp"

#include "core/curve.hpp"
#include "core/sort.hpp"

namespace wits::brain {
namespace {

using Formation = component::Squad::Formation;

constexpr Duration formationInterval = Duration::seconds(0.25);
/// A column that is longer than this many metres follows a straight line beyond it.
constexpr float maxTrailLength = 200;
/// Slower movement than this, in metres per second, counts as standing.
constexpr float minLeaderSpeed = 0.2F;

Vec3 columnOffset(std::size_t rank, float spacing) {
    return {0, 0, -spacing * static_cast<float>(rank + 1)};
}

/// Followers for whom a list has no offset line up behind the others.
Vec3 offsetOf(const Formation& formation, std::size_t rank, float spacing) {
    if (rank < formation.offsets.size()) return formation.offsets[rank];
    if (!formation.offsets.empty()) {
        const float last = std::min(0.F, std::ranges::min(formation.offsets, {}, &Vec3::z).z);
        return columnOffset(rank - formation.offsets.size(), spacing) + Vec3{0, 0, last};
    }
    if (formation.shape == Formation::Shape::column) return columnOffset(rank, spacing);
    const std::size_t pair = rank / 2 + 1;
    const float out = spacing * static_cast<float>(pair);
    return {rank % 2 == 0 ? out : -out, 0, formation.shape == Formation::Shape::wedge ? -out : 0};
}

} // namespace

FormationSystem::FormationSystem(BrainServices& services, BrainSystem& brains, ControlSystem& control)
    : System(services.sim, Subsystem::decisions), services_(services), sim_(services.sim), brains_(brains),
      control_(control) {
    services.formations = this;
}

void FormationSystem::run(Phase phase) {
    if (phase != Phase::plan) return;
    const Clock before{sim_.now() - sim_.clock.dt};
    for (const squad::SquadSystem::Squad& squad : services_.squads.squads()) {
        const Formation& formation = squad.settings.formation;
        if (formation.shape == Formation::Shape::none && formation.offsets.empty()) continue;
        if (sim_.clock.steps == 1 || before.nextStaggeredTick(formationInterval, squad.seed) <= sim_.now())
            update(squad);
    }
    for (std::size_t row = leaders_.size(); row-- > 0;) {
        Leader& leader = leaders_.row(row);
        const Pose& pose = sim_.entities.pose(leader.slot);
        leader.trail.extend(pose.position, pose.yaw, leader.length);
        if (leader.until < sim_.now()) leaders_.remove(leader.slot);
    }
    for (std::size_t row = followers_.size(); row-- > 0;) {
        if (followers_.row(row).until < sim_.now()) followers_.remove(followers_.row(row).slot);
    }
}

Slot FormationSystem::gather(const squad::SquadSystem::Squad& squad) {
    members_.clear();
    for (const Slot slot : squad.members) {
        if (!services_.combat.isDead(slot) && services_.motion.paramsOf(slot).speed > 0) members_.push_back(slot);
    }
    if (members_.empty()) return noSlot;
    const std::string& name = squad.settings.formationLeader;
    Slot leader = name.empty() ? noSlot : sim_.entities.findByName(name);
    if (leader == noSlot || services_.combat.isDead(leader)) leader = members_.front();
    std::erase(members_, leader);

    followers_.remove(leader);
    for (const Slot slot : members_) followers_.ensure(slot);
    sortBy(members_, [&](Slot slot) { return std::pair(followers_.find(slot)->rank, sim_.entities.id(slot)); });
    return leader;
}

void FormationSystem::passOnRoute(Slot slot) {
    const Brain* old = leaders_.has(slot) ? brains_.brains.find(slot) : nullptr;
    if (old == nullptr) return;
    Entity first{UINT64_MAX};
    for (const Follower& follower : followers_) {
        if (follower.leader == sim_.entities.id(slot) && !services_.combat.isDead(follower.slot))
            first = std::min(first, sim_.entities.id(follower.slot));
    }
    Brain* heir = brains_.brains.find(sim_.entities.find(first));
    if (heir != nullptr && heir->patrol.waypoints.empty()) heir->patrol = old->patrol;
}

void FormationSystem::update(const squad::SquadSystem::Squad& squad) {
    const Slot slot = gather(squad);
    if (slot == noSlot) return;
    float radius = services_.motion.paramsOf(slot).radius;
    for (const Slot member : members_) radius = std::max(radius, services_.motion.paramsOf(member).radius);
    const float spacing = 2 * radius + 0.8F;
    offsets_.clear();
    float depth = 0;
    for (std::size_t rank = 0; rank < members_.size(); ++rank) {
        offsets_.push_back(offsetOf(squad.settings.formation, rank, spacing));
        depth = std::max({depth, -offsets_.back().z, -columnOffset(rank, spacing).z});
    }
    Leader& leader = leaders_.ensure(slot);
    leader.length = std::min(depth, maxTrailLength);
    leader.until = sim_.now() + formationInterval + formationInterval;
    leader.trail.extend(sim_.entities.position(slot), sim_.entities.pose(slot).yaw, leader.length);
    if (!hasRoom(leader)) {
        for (std::size_t rank = 0; rank < offsets_.size(); ++rank) offsets_[rank] = columnOffset(rank, spacing);
    }
    assignPlaces(leader);
    waitForStragglers(leader);
}

bool FormationSystem::hasRoom(const Leader& leader) const {
    constexpr float lookAhead = 4;
    Interval sides;
    for (const Vec3 offset : offsets_) sides = {std::min(sides.low, offset.x), std::max(sides.high, offset.x)};
    nav::NavProvider& nav = services_.motion.nav();
    if (sides.low == sides.high || !nav.hasGround()) return true;
    const Pose& pose = sim_.entities.pose(leader.slot);
    const motion::AgentParams params = services_.motion.paramsOf(members_.front());
    const motion::NavAgent* agent = services_.motion.agents.find(leader.slot);
    const bool hasPath = agent != nullptr && agent->followsPath() && !agent->corners.empty();
    const float moving = length(flat(pose.velocity)) > minLeaderSpeed ? lookAhead : 0;
    const float ahead = hasPath ? std::min(lookAhead, agent->remainingLength(pose.position)) : moving;
    for (int sample = -floorToInt(ahead / squad::Trail::stride);
         sample <= ceilToInt(leader.length / squad::Trail::stride); ++sample) {
        const float z = -squad::Trail::stride * static_cast<float>(sample);
        const Vec3 middle = nav.projectToGround(leader.trail.placeOf(pose.position, {0, 0, z}), params);
        if (!nav.canWalkStraight(middle, middle, params)) continue;
        for (const float x : {sides.low, sides.high}) {
            const Vec3 side = nav.projectToGround(leader.trail.placeOf(pose.position, {x, 0, z}), params);
            if (!nav.canWalkStraight(middle, side, params)) return false;
        }
    }
    return true;
}

/// Two followers trade places if that lowers the sum of their squared distances, which it does if their ways cross.
void FormationSystem::assignPlaces(const Leader& leader) {
    constexpr std::size_t maxRanksApart = 16;
    constexpr float minGain = 1.5F;
    places_.clear();
    for (const Vec3 offset : offsets_)
        places_.push_back(leader.trail.placeOf(sim_.entities.position(leader.slot), offset));
    const auto costOf = [&](std::size_t member, std::size_t place) {
        return lengthSquared(flat(sim_.entities.position(members_[member]) - places_[place]));
    };
    for (std::size_t first = 0; first < members_.size(); ++first) {
        for (std::size_t second = first + 1; second < std::min(members_.size(), first + maxRanksApart); ++second) {
            if (costOf(first, second) + costOf(second, first) + minGain < costOf(first, first) + costOf(second, second))
                std::swap(members_[first], members_[second]);
        }
        Follower& follower = *followers_.find(members_[first]);
        follower.leader = sim_.entities.id(leader.slot);
        follower.rank = static_cast<std::uint32_t>(first);
        follower.offset = offsets_[first];
        follower.until = leader.until;
    }
}

void FormationSystem::waitForStragglers(Leader& leader) {
    const float maxLag = leader.waits ? 1.5F : 4;
    const Vec3 head = sim_.entities.position(leader.slot);
    const Character* character = brains_.characters.find(leader.slot);
    const bool mayWait = !services_.motion.paramsOf(leader.slot).player && !(character != nullptr && character->target);
    leader.waits = false;
    for (std::size_t rank = 0; rank < members_.size() && mayWait; ++rank) {
        const motion::NavAgent* agent = services_.motion.agents.find(members_[rank]);
        const Vec3 position = sim_.entities.position(members_[rank]);
        const bool isComing = followers_.find(members_[rank])->keepsUntil >= sim_.now() && agent != nullptr &&
                              agent->progress == Progress::walking;
        leader.waits |= isComing && groundDistance(position, places_[rank]) > maxLag &&
                        groundDistance(position, head) > groundDistance(places_[rank], head);
    }
    if (leader.waits) control_.root(leader.slot, sim_.now() + formationInterval + sim_.clock.dt);
}

std::optional<Vec3> FormationSystem::placeOf(Slot slot) const {
    const Follower* follower = followers_.find(slot);
    const Leader* leader = follower != nullptr ? leaders_.find(sim_.entities.find(follower->leader)) : nullptr;
    if (leader == nullptr || leader->trail.empty()) return std::nullopt;
    return leader->trail.placeOf(sim_.entities.position(leader->slot), follower->offset);
}

bool FormationSystem::keep(MindImpl& tick) {
    // The follower heads for where its place will be after this many seconds, at the speed that gets it there then.
    constexpr float leadTime = 0.6F;
    if (!placeOf(tick.slot)) return false;
    Mind& mind = tick.mind;
    Follower& follower = *followers_.find(tick.slot);
    follower.keepsUntil = tick.leaseEnd();
    const Leader& leader = *leaders_.find(sim_.entities.find(follower.leader));
    const Pose& pose = sim_.entities.pose(leader.slot);
    const float pace = length(flat(pose.velocity));
    const bool isMoving = pace > minLeaderSpeed;
    const Vec3 heading = leader.trail.headingAt(pose.position, -follower.offset.z);
    const Vec3 wanted =
        leader.trail.placeOf(pose.position, follower.offset + Vec3{0, 0, isMoving ? pace * leadTime : 0});
    const bool isReachable = mind.canReach(wanted);
    const Vec3 goal = isReachable ? wanted : pose.position;
    const Vec3 toGoal = flat(goal - mind.position());
    // A follower that is a little ahead of its place lets that place come to it.
    if (isMoving && dot(toGoal, heading) < 0 && length(toGoal) < leader.length + 2) {
        mind.stop();
        return true;
    }
    const Preset::Move& move = mind.preset().move;
    const float fastest = length(toGoal) > 3 ? std::max(move.run, move.walk) : std::max(1.4F * pace, move.walk);
    const Gait gait{.speed =
                        std::min({std::max(length(toGoal) / leadTime, 0.6F), fastest, std::max(move.run, move.walk)}),
                    .arriveRadius = isReachable ? (isMoving ? 0.05F : 0.3F) : length(follower.offset),
                    .repathInterval = Duration::seconds(0.12)};
    if (mind.follow(goal, gait) == Progress::walking || heading == Vec3{}) {
        mind.faceAhead();
    } else {
        mind.face(yawOf(heading));
    }
    return true;
}

void FormationSystem::inspect(Slot slot, Bearing& bearing) const {
    const Follower* follower = followers_.find(slot);
    if (follower != nullptr && follower->keepsUntil >= sim_.now() && !bearing.squadPosition)
        bearing.squadPosition = placeOf(slot);
}

void FormationSystem::listLeaderColumns(Columns<Leader>& columns) {
    columns.add("trail", &Leader::trail);
    columns.add("length", &Leader::length, ValidRange{0, maxTrailLength});
    columns.add("waits", &Leader::waits);
    columns.addTimestamp("until", &Leader::until);
}

void FormationSystem::listFollowerColumns(Columns<Follower>& columns) {
    columns.add("leader", &Follower::leader);
    columns.add("rank", &Follower::rank);
    columns.add("offset", &Follower::offset);
    columns.addTimestamp("keepsUntil", &Follower::keepsUntil);
    columns.addTimestamp("until", &Follower::until);
}

} // namespace wits::brain
