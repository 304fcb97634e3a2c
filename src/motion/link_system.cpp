#include "motion/link_system.hpp"

namespace wits::motion {
namespace {

/// An agent looks up its link when it is this near, in metres. No queue is longer.
constexpr float approachDistance = 20;
/// An agent whose turn it is goes to the back of the queue if it has not entered the link after this long.
constexpr Duration maxTurn = Duration::seconds(6);

/// Returns how far from a link an agent waits in the given place of its queue, counting from 1.
float waitingDistanceOf(const NavAgent& agent, std::size_t place) {
    // The first leaves room for a body that arrives over the link.
    return std::min(approachDistance - 2, 0.6F + (2 * agent.params.radius + 0.15F) * static_cast<float>(place));
}

} // namespace

void serialize(Columns<LinkUse>& columns) {
    columns.add("start", &LinkUse::start, valid::position);
    columns.add("end", &LinkUse::end, valid::position);
    columns.add("link", &LinkUse::link);
    columns.add("tag", &LinkUse::tag);
    columns.add("seconds", &LinkUse::seconds, ValidRange{-1, 3'600});
    columns.add("crossing", &LinkUse::crossing);
    columns.addTimestamp("since", &LinkUse::since);
}

void LinkSystem::run(Phase phase) {
    if (phase == Phase::route && (motion_.nav().hasLinks() || !motion_.linkUses.empty())) {
        for (NavAgent& agent : motion_.agents.live()) {
            if (agent.linkMask != 0) admit(agent);
        }
    }
    if (phase != Phase::move) return;
    for (std::size_t row = motion_.linkUses.size(); row-- > 0;) track(motion_.linkUses.row(row).slot);
}

void LinkSystem::admit(NavAgent& agent) {
    agent.linkWait = 0;
    if (agent.onLink || !agent.followsPath() || !agent.approachesLink()) return;
    const Vec3 start = agent.corners.back();
    const Vec3 finish = agent.corners[agent.corners.size() - 2];
    const float distance = groundDistance(sim_.entities.position(agent.slot), start);
    if (distance > approachDistance) return;
    const std::optional<nav::LinkTraits> link = motion_.nav().linkBetween(start, finish, agent.params);
    const LinkUse* previous = motion_.linkUses.find(agent.slot);
    if (previous != nullptr && (!link || previous->link != link->entity || previous->start != start)) end(agent.slot);
    if (!link) {
        agent.corners.clear();
        motion_.pathRequests.request(agent);
        return;
    }
    LinkUse& use = motion_.linkUses.ensure(agent.slot);
    use = {agent.slot, start, finish, link->entity, link->tag, link->seconds, false, use.since};
    const std::size_t place = use.link ? takePlace(agent, use) : 0;
    const std::span<const Slot> queue = reservations_.queueOf({use.link});
    // The first in the queue at a door goes up to it, where `DoorSystem` has it open the door.
    const bool mayEnter = !use.link || (!queue.empty() && queue.front() == agent.slot && !link->isDoor);
    agent.linkWait =
        mayEnter ? NavAgent::mayEnter : static_cast<std::uint8_t>(place > 0 ? 10 * waitingDistanceOf(agent, place) : 0);
    if (use.link) motion_.setQueuing(agent, place > 0);
}

std::size_t LinkSystem::takePlace(const NavAgent& agent, LinkUse& use) {
    const Resource resource{use.link};
    const auto placeAmong = [&](std::span<const Slot> queue) {
        // The holder is on the link or about to enter it, so it takes no place in the line.
        const auto waitsHere = [&](Slot other) {
            const LinkUse* theirs = motion_.linkUses.find(other);
            return theirs != nullptr && length(theirs->start - use.start) < length(theirs->start - use.end);
        };
        if (queue.empty() || queue.front() == agent.slot) return std::size_t{0};
        return 1 + static_cast<std::size_t>(
                       std::count_if(queue.begin() + 1, std::ranges::find(queue, agent.slot), waitsHere));
    };
    const float distance = groundDistance(sim_.entities.position(agent.slot), use.start);
    const bool isQueued = std::ranges::count(reservations_.queueOf(resource), agent.slot) > 0;
    if (!isQueued && distance > waitingDistanceOf(agent, placeAmong(reservations_.queueOf(resource))) + 1) return 0;
    if (isQueued && sim_.now() >= use.since + maxTurn) reservations_.release(agent.slot, resource);
    reservations_.join(agent.slot, resource);
    const std::size_t place = placeAmong(reservations_.queueOf(resource));
    if (place > 0 || !isQueued || sim_.now() >= use.since + maxTurn) use.since = sim_.now();
    return place;
}

void LinkSystem::track(Slot slot) {
    if (sim_.entities.identity(slot).remote) return;
    LinkUse& use = *motion_.linkUses.find(slot);
    const NavAgent* agent = motion_.agents.find(slot);
    if (agent != nullptr && agent->onLink && !use.crossing) {
        use.crossing = true;
        use.since = sim_.now();
        if (!agent->params.linksByHost) reportCrossing(use);
    }
    if (agent != nullptr && agent->onLink && use.teleports(*agent) &&
        sim_.now() >= use.since + Duration::seconds(std::max(use.seconds, 0.F)))
        motion_.finishLink(slot);
    if (agent != nullptr && agent->onLink) return;
    if (agent != nullptr && use.crossing && agent->params.linksByHost && !agent->params.dead) reportCrossing(use);
    // An agent that waits for a new path keeps its place.
    const bool stillWaits = agent != nullptr && !use.crossing && agent->followsPath() &&
                            (agent->corners.empty() || (agent->approachesLink() && agent->corners.back() == use.start));
    if (!stillWaits) end(slot);
}

void LinkSystem::reportCrossing(const LinkUse& use) {
    sim_.report(EventType::acted, use.slot, {.other = use.link, .position = use.end, .name = use.tag});
}

void LinkSystem::end(Slot slot) {
    reservations_.release(slot, {motion_.linkUses.find(slot)->link});
    motion_.linkUses.remove(slot);
}

void LinkSystem::inspect(Slot slot, Bearing& bearing) const {
    const LinkUse* use = motion_.linkUses.find(slot);
    if (use != nullptr && use->crossing && !sim_.entities.identity(slot).remote) bearing.pose = use->tag;
}

void LinkSystem::listDebugValues(Slot slot, std::vector<DebugValue>& values) const {
    const LinkUse* use = motion_.linkUses.find(slot);
    if (use == nullptr) return;
    const std::span<const Slot> queue = reservations_.queueOf({use->link});
    const auto ahead = std::ranges::find(queue, slot) - queue.begin();
    const bool waits = ahead > 0 && ahead < std::ssize(queue);
    values.push_back(
        {std::string(use->tag.text()),
         use->crossing ? "crossing" : (waits ? "waiting behind " + std::to_string(ahead) : "approaching")});
}

} // namespace wits::motion
