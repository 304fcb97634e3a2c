// Squad planning: chooses targets from the members' memories, assigns members to them and runs the tactic.
#include "core/catch_all.hpp"
#include "core/sort.hpp"
#include "core/text.hpp"
#include "squad/squad_system.hpp"

namespace wits::squad {
namespace {

/// Once no member has sensed a target for this long, the squad stops planning for it and each member acts alone.
constexpr Duration targetTimeout = Duration::seconds(1.5);
/// A member receives the squad's record of its target if its own is older by more than this.
constexpr Duration staleAfter = Duration::seconds(0.3);
/// How long a member that could not reach its place is left out of plans.
constexpr Duration retryAfter = Duration::seconds(4);
constexpr std::size_t maxTargets = 16;
/// No member is assigned a target that is more than this many metres further away than its nearest one.
constexpr float maxDetour = 20;

bool isAttackTarget(const Spot& spot) {
    return spot.who && spot.stance == Stance::attack && !spot.dead && spot.seenAt > distantPast;
}

/// Returns whether a member's way to its place is blocked, as by a target that stands in a doorway.
bool cannotGetThere(const motion::NavAgent& agent, Duration now) {
    const bool isHeldUp =
        agent.followsPath() && agent.corners.size() > 1 && now > agent.advancedAt + Duration::seconds(1);
    return isHeldUp || agent.progress == Progress::stuck || agent.progress == Progress::unreachable;
}

} // namespace

std::optional<Advice> SquadSystem::assignmentOf(Slot slot) const {
    if (squadsValid_ && squads_.empty()) return std::nullopt; // Spares a world with no squads a cache miss.
    const Member* member = members.find(slot);
    if (member == nullptr || !member->placed) return std::nullopt;
    const senses::Sensor* sensor = senses_.sensors.find(slot);
    const std::span<const Spot> spots = sensor != nullptr ? sensor->spots : std::span<const Spot>();
    const auto own = std::ranges::find(spots, member->target, &Spot::who);
    if (own == spots.end() || !isAttackTarget(*own)) return std::nullopt;
    return Advice{member->target, own->position + member->place, member->mayAttack};
}

void SquadSystem::plan(const Squad& squad) {
    findTargets(squad);
    assignTargets();
    for (Member* member : engaged_) {
        const auto assignment = std::ranges::find(assignments_, member, [](const auto& each) { return each.first; });
        const Entity target = assignment != assignments_.end() ? assignment->second->spot.who : Entity{};
        if (std::exchange(member->target, target) != target) member->placed = false;
    }
    for (const SquadTarget& target : targets_) planFight(squad, target);
}

void SquadSystem::findTargets(const Squad& squad) {
    engaged_.clear();
    targets_.clear();
    for (const Slot slot : squad.members) {
        Member& member = *members.find(slot);
        const motion::NavAgent* agent = fightImpl_.motion.agents.find(slot);
        if (member.placed && agent != nullptr && cannotGetThere(*agent, sim_.now()))
            member.excludedUntil = sim_.now() + retryAfter;
        const MemberInfo info = memberInfoOf(slot);
        const bool available = squad.tactic != nullptr && member.squad == squad.name && info.canFight &&
                               sim_.now() >= member.excludedUntil;
        if (available && collectTargets(member, info.giveUp)) {
            engaged_.push_back(&member);
        } else {
            member.target = {};
            member.placed = false;
        }
    }
    // Surrounding takes two, so keep one target for every two members: the nearest, with a bias toward current targets.
    const auto rank = [&](const SquadTarget& target) {
        const bool isCurrent = std::ranges::count(engaged_, target.spot.who, &Member::target) > 0;
        return std::pair(target.nearest * (isCurrent ? 0.5F : 1), target.spot.who);
    };
    sortBy(targets_, rank);
    targets_.resize(std::min(targets_.size(), std::max<std::size_t>(1, engaged_.size() / 2)));
}

/// Adds a member's perception records to `targets_`, and returns whether the member has a target.
bool SquadSystem::collectTargets(const Member& member, Duration giveUp) {
    const senses::Sensor* sensor = senses_.sensors.find(member.slot);
    bool hasTarget = false;
    for (const Spot& spot : sensor != nullptr ? sensor->spots : std::span<const Spot>()) {
        if (!isAttackTarget(spot)) continue;
        hasTarget |= spot.present() || sim_.now() < spot.seenAt + giveUp;
        if (!spot.present() && sim_.now() >= spot.seenAt + targetTimeout) continue;
        auto known = std::ranges::find(targets_, spot.who, [](const SquadTarget& each) { return each.spot.who; });
        if (known == targets_.end() && targets_.size() == maxTargets) continue;
        if (known == targets_.end()) known = targets_.insert(known, {spot});
        if (spot.seenAt > known->spot.seenAt) known->spot = spot;
        known->nearest = std::min(known->nearest, length(spot.position - sim_.entities.position(member.slot)));
    }
    return hasTarget;
}

/// Assigns members to targets greedily: evenly, nearest first, and with a bias toward each member's current target.
void SquadSystem::assignTargets() {
    pairings_.clear();
    assignments_.clear();
    for (Member* member : engaged_) {
        const auto distanceTo = [&](const SquadTarget& target) {
            return length(target.spot.position - sim_.entities.position(member->slot));
        };
        float minDistance = INFINITY;
        for (const SquadTarget& target : targets_) minDistance = std::min(minDistance, distanceTo(target));
        for (SquadTarget& target : targets_) {
            const float distance = distanceTo(target);
            if (distance <= minDistance + maxDetour)
                pairings_.push_back({distance - (target.spot.who == member->target ? maxDetour : 0), member, &target});
        }
    }
    sortBy(pairings_, [&](const Pairing& each) {
        return std::tuple(each.cost, sim_.entities.id(each.member->slot), each.target->spot.who);
    });
    const std::size_t evenSplit = engaged_.size() / std::max<std::size_t>(1, targets_.size());
    for (const std::size_t quota : {evenSplit, evenSplit + 1, engaged_.size()}) {
        for (const Pairing& each : pairings_) {
            if (each.target->fighters >= quota || assignments_.size() == engaged_.size()) continue;
            if (std::ranges::count(assignments_, each.member, [](const auto& pair) { return pair.first; }) > 0 ||
                !acceptsTarget(*each.member, *each.target))
                continue;
            assignments_.emplace_back(each.member, each.target);
            ++each.target->fighters;
        }
    }
}

/// Shares the target with the member if necessary, and returns whether the member's own rules make it attack that
/// target.
bool SquadSystem::acceptsTarget(Member& member, const SquadTarget& target) {
    senses::Sensor& sensor = *senses_.sensors.find(member.slot);
    const Spot& latest = target.spot;
    const Spot* own = sensor.spotOf(latest.who);
    const Slot who = sim_.entities.find(latest.who);
    if (who != noSlot && sensor.territory.contains(latest.position) &&
        (own == nullptr || own->seenAt + staleAfter < latest.seenAt)) {
        senses_.addStimulus(member.slot, who,
                            {.position = latest.position,
                             .velocity = latest.velocity,
                             .source = toldSource_,
                             .time = latest.time,
                             .seenAt = latest.seenAt,
                             .strength = 1});
        own = sensor.spotOf(latest.who);
    }
    return own != nullptr && isAttackTarget(*own);
}

void SquadSystem::planFight(const Squad& squad, const SquadTarget& target) {
    fighters_.clear();
    for (Member* member : engaged_) {
        if (member->target != target.spot.who) continue;
        const MemberInfo info = memberInfoOf(member->slot);
        const Symbol role = member->assignedRole ? member->assignedRole : info.role;
        if (role == soldierRole_ && squad.tactic == &encircle_) {
            member->placed = false;
            continue;
        }
        fighters_.push_back({sim_.entities.id(member->slot), role, info.state, sim_.entities.position(member->slot),
                             fightImpl_.motion.paramsOf(member->slot).radius, info.reach, info.range, info.keepAway,
                             member->placed ? std::optional(member->place) : std::nullopt});
    }
    if (fighters_.empty()) return;
    Fight fight = fightImpl_.fight(target.spot, fighters_, squad.settings);
    if (const std::optional<std::string> error = catchAllButOutOfMemory([&] { squad.tactic->plan(fight); })) {
        sim_.hostBridge.log({.level = LogLine::Level::error,
                             .text = "the tactic " + inQuotes(squad.settings.tactic.text()) + " threw: " + *error});
        for (Fighter& fighter : fighters_) fighter.place.reset(); // Discard the incomplete plan.
    }
    for (const Fighter& fighter : fighters_) {
        Member* member = members.find(sim_.entities.find(fighter.entity));
        if (member == nullptr) continue;
        member->placed = fighter.place && fight.canStand(fighter, *fighter.place);
        member->place = member->placed ? *fighter.place : Vec3{};
        member->mayAttack = fighter.mayAttack;
    }
}

} // namespace wits::squad

namespace wits {

Fight FightImpl::fight(const Spot& spot, std::span<Fighter> fighters, const component::Squad& settings) const {
    Fight result(settings, *this);
    result.target = spot.who;
    result.position = spot.position;
    result.radius = motion.paramsOf(sim.entities.find(spot.who)).radius;
    result.fighters = fighters;
    result.now = sim.now();
    return result;
}

bool Fight::canStand(const Fighter& fighter, Vec3 place) const {
    nav::NavProvider& nav = impl_.motion.nav();
    motion::AgentParams params = impl_.motion.paramsOf(impl_.sim.entities.find(fighter.entity));
    params.radius = fighter.radius;
    const std::optional<Vec3> snapped =
        lengthSquared(place) < 1e12F ? nav.snap(position + place, params) : std::nullopt;
    if (!snapped || groundDistance(*snapped, position + place) > 0.15F ||
        !nav.isReachable(fighter.position, *snapped, params))
        return false;
    return impl_.level.isClear(raised(*snapped, 1), raised(position, 1), Passage::shot) &&
           (params.costs.empty() ||
            level::CostSampler(impl_.level.areaMap(), fighter.radius, params.costs, params.fly).at(*snapped) <
                level::fearedCost);
}

} // namespace wits
