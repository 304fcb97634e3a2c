// From what a squad's members know to the advice that each gets.
#include "core/catch_all.hpp"
#include "core/text.hpp"
#include "squad/squad_system.hpp"

namespace wits::squad {
namespace {

/// Once nobody has sensed a target for this long there is no plan for it, and each goes after it alone.
constexpr Duration trailGoesCold = Duration::seconds(1.5);
/// A member whose own word of its target is this much older than the squad's is told.
constexpr Duration outOfDate = Duration::seconds(0.3);
constexpr Duration retryAfter = Duration::seconds(4);
constexpr std::size_t mostQuarries = 16;
/// Nobody is sent to a target that is this many metres further off than the nearest.
constexpr float longestDetour = 20;

bool isQuarry(const Spot& spot) {
    return spot.who && spot.stance == Stance::attack && !spot.dead && spot.seenAt > distantPast;
}

} // namespace

} // namespace wits::squad

namespace wits {

Fight FightImpl::fight(const Spot& quarry, std::span<Fighter> fighters, const component::Squad& settings) const {
    Fight made(settings, *this);
    made.target = quarry.who;
    made.position = quarry.position;
    made.radius = motion.paramsOf(sim.entities.find(quarry.who)).radius;
    made.fighters = fighters;
    made.now = sim.now();
    return made;
}

bool Fight::canStand(const Fighter& fighter, Vec3 place) const {
    nav::NavProvider* nav = parts_.motion.nav();
    const std::optional<Vec3> snapped =
        nav != nullptr && lengthSquared(place) < 1e12F ? nav->snap(position + place, fighter.radius) : std::nullopt;
    if (!snapped || groundDistance(*snapped, position + place) > 0.15F ||
        !nav->isReachable(fighter.position, *snapped, fighter.radius))
        return false;
    const motion::AgentParams params = parts_.motion.paramsOf(parts_.sim.entities.find(fighter.entity));
    return parts_.level.isClear(raised(*snapped, 1), raised(position, 1), Passage::shot) &&
           (params.costs.empty() ||
            level::CostSampler(parts_.level.areaMap(), fighter.radius, params.costs).at(*snapped) < level::fearedCost);
}

} // namespace wits

namespace wits::squad {

std::optional<Advice> SquadSystem::assignmentOf(Slot slot) const {
    if (mustered_ && squads_.empty()) return std::nullopt; // Spares a world with no squads a cache miss.
    const Member* member = members.find(slot);
    if (member == nullptr || !member->placed) return std::nullopt;
    const senses::Sensor* sensor = senses_.sensors.find(slot);
    const std::span<const Spot> spots = sensor != nullptr ? sensor->spots : std::span<const Spot>();
    const auto own = std::ranges::find(spots, member->target, &Spot::who);
    if (own == spots.end() || !isQuarry(*own)) return std::nullopt;
    return Advice{member->target, own->position + member->place, member->mayAttack};
}

void SquadSystem::plan(const Squad& squad) {
    findQuarries(squad);
    shareOut();
    for (Member* member : engaged_) {
        const auto share = std::ranges::find(shares_, member, [](const auto& each) { return each.first; });
        const Entity target = share != shares_.end() ? share->second->spot.who : Entity{};
        if (std::exchange(member->target, target) != target) member->placed = false;
    }
    for (const Quarry& quarry : quarries_) planFight(squad, quarry);
}

void SquadSystem::findQuarries(const Squad& squad) {
    engaged_.clear();
    quarries_.clear();
    for (const Slot slot : squad.members) {
        Member& member = *members.find(slot);
        const motion::NavAgent* agent = parts_.motion.agents.find(slot);
        if (member.placed && agent != nullptr &&
            (agent->progress == Progress::stuck || agent->progress == Progress::unreachable))
            member.aloneUntil = sim_.now() + retryAfter;
        const MemberInfo kit = memberInfoOf(slot);
        const bool available =
            squad.tactic != nullptr && member.squad == squad.name && kit.able && sim_.now() >= member.aloneUntil;
        if (available && noteSpots(member, kit.giveUp)) {
            engaged_.push_back(&member);
        } else {
            member.target = {};
            member.placed = false;
        }
    }
    // It takes two to surround someone, so the nearest are kept, and those that they already have before others.
    const auto rank = [&](const Quarry& quarry) {
        const bool held = std::ranges::count(engaged_, quarry.spot.who, &Member::target) > 0;
        return std::pair(quarry.nearest * (held ? 0.5F : 1), quarry.spot.who);
    };
    std::ranges::sort(quarries_, {}, rank);
    quarries_.resize(std::min(quarries_.size(), std::max<std::size_t>(1, engaged_.size() / 2)));
}

/// Answers whether it has a target.
bool SquadSystem::noteSpots(const Member& member, Duration giveUp) {
    const senses::Sensor* sensor = senses_.sensors.find(member.slot);
    bool hasTarget = false;
    for (const Spot& spot : sensor != nullptr ? sensor->spots : std::span<const Spot>()) {
        if (!isQuarry(spot)) continue;
        hasTarget |= spot.present() || sim_.now() < spot.seenAt + giveUp;
        if (!spot.present() && sim_.now() >= spot.seenAt + trailGoesCold) continue;
        auto known = std::ranges::find(quarries_, spot.who, [](const Quarry& each) { return each.spot.who; });
        if (known == quarries_.end() && quarries_.size() == mostQuarries) continue;
        if (known == quarries_.end()) known = quarries_.insert(known, {spot});
        if (spot.seenAt > known->spot.seenAt) known->spot = spot;
        known->nearest = std::min(known->nearest, length(spot.position - sim_.entities.position(member.slot)));
    }
    return hasTarget;
}

/// Evenly, nearest first, and with a liking for whom each already has.
void SquadSystem::shareOut() {
    pairings_.clear();
    shares_.clear();
    for (Member* member : engaged_) {
        const auto distanceTo = [&](const Quarry& quarry) {
            return length(quarry.spot.position - sim_.entities.position(member->slot));
        };
        float least = INFINITY;
        for (const Quarry& quarry : quarries_) least = std::min(least, distanceTo(quarry));
        for (Quarry& quarry : quarries_) {
            const float distance = distanceTo(quarry);
            if (distance <= least + longestDetour)
                pairings_.push_back(
                    {distance - (quarry.spot.who == member->target ? longestDetour : 0), member, &quarry});
        }
    }
    std::ranges::sort(pairings_, {}, [&](const Pairing& each) {
        return std::tuple(each.cost, sim_.entities.id(each.member->slot), each.quarry->spot.who);
    });
    const std::size_t fair = engaged_.size() / std::max<std::size_t>(1, quarries_.size());
    for (const std::size_t most : {fair, fair + 1, engaged_.size()}) {
        for (const Pairing& each : pairings_) {
            if (each.quarry->fighters >= most || shares_.size() == engaged_.size()) continue;
            if (std::ranges::count(shares_, each.member, [](const auto& share) { return share.first; }) > 0 ||
                !takesOn(*each.member, *each.quarry))
                continue;
            shares_.emplace_back(each.member, each.quarry);
            ++each.quarry->fighters;
        }
    }
}

/// Tells it of the quarry if need be, and answers whether its own rules have it attack that.
bool SquadSystem::takesOn(Member& member, const Quarry& quarry) {
    senses::Sensor& sensor = *senses_.sensors.find(member.slot);
    const Spot& word = quarry.spot;
    const Spot* own = sensor.spotOf(word.who);
    const Slot who = sim_.entities.find(word.who);
    if (who != noSlot && sensor.territory.contains(word.position) &&
        (own == nullptr || own->seenAt + outOfDate < word.seenAt)) {
        senses_.addStimulus(member.slot, who,
                            {.position = word.position,
                             .velocity = word.velocity,
                             .source = told_,
                             .time = word.time,
                             .seenAt = word.seenAt,
                             .strength = 1});
        own = sensor.spotOf(word.who);
    }
    return own != nullptr && isQuarry(*own);
}

void SquadSystem::planFight(const Squad& squad, const Quarry& quarry) {
    fighters_.clear();
    for (const Member* member : engaged_) {
        if (member->target != quarry.spot.who) continue;
        const MemberInfo kit = memberInfoOf(member->slot);
        fighters_.push_back({sim_.entities.id(member->slot), member->ownRole ? member->ownRole : kit.role, kit.state,
                             sim_.entities.position(member->slot), parts_.motion.paramsOf(member->slot).radius,
                             kit.reach, kit.range, kit.keepAway,
                             member->placed ? std::optional(member->place) : std::nullopt});
    }
    if (fighters_.empty()) return;
    Fight fight = parts_.fight(quarry.spot, fighters_, squad.settings);
    if (const std::optional<std::string> why = catchAllButOutOfMemory([&] { squad.tactic->plan(fight); })) {
        sim_.hostBridge.log({.level = LogLine::Level::error,
                             .text = "the tactic " + inQuotes(squad.settings.tactic.text()) + " threw: " + *why});
        for (Fighter& fighter : fighters_) fighter.place.reset(); // Half a plan is worse than none.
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
