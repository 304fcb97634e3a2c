#include "nav/joint.hpp"

#include "core/memory_scope.hpp"

namespace wits::nav {

Joint::Joint(GroundNav& a, GroundNav& b) : pieces{&a, &b} {
    const Vec3 gap{maxGap, 0, maxGap};
    contact_ = level::Aabb{componentMax(a.ground->bounds.low, b.ground->bounds.low) - gap,
                           componentMin(a.ground->bounds.high, b.ground->bounds.high) + gap}
                   .flattened();
}

level::Aabb Joint::boundsFor(const AgentProfile& agent) const {
    // A walkable area stops short of its edge by the radius of the agent's class, and by a few cells.
    float reach = 0;
    for (const GroundNav* piece : pieces)
        reach = std::max(reach, 1.25F * piece->classOf(agent).radius + 2 * piece->ground->geometry.layout().cellSize);
    const Vec3 margin{reach, 0, reach};
    return link ? level::Aabb{componentMin(link->from, link->to), componentMax(link->from, link->to)}.flattened().grown(
                      margin)
                : contact_.grown(margin);
}

bool Joint::admits(const AgentProfile& agent, std::size_t side) const {
    return !link || (agent.usesLinks && (side == 0 || link->twoWay) && agent.radius <= link->maxRadius &&
                     !std::isinf(agent.costOf(link->tag)) &&
                     (!link->isDoor || pieces[0]->level.expectsToOpen(agent.body, traits.entity)));
}

float Joint::costOf(Vec3 from, Vec3 to, const AgentProfile& agent) const {
    // A second spent on a link counts as much as this many metres on foot.
    constexpr float nominalSpeed = 2.5F;
    if (!link) return length(to - from);
    const float metres =
        link->seconds >= 0 ? link->seconds * nominalSpeed : (traits.teleports() ? 0 : length(to - from));
    // Even an instant link costs something, so that a multiplier has an effect.
    return std::max(metres, 1.F) * agent.costOf(link->tag);
}

std::vector<Gate> Joint::findLinkGate(const GateSet& set) const {
    Gate gate{};
    for (const std::size_t side : {0U, 1U}) {
        const AgentProfile& size = set.sizes[side];
        const Vec3 end = raised(side == 0 ? link->from : link->to, size.fly);
        const std::optional<Vec3> ground = pieces[side]->snap(end, size);
        // On a mesh each end needs ground at its own height, so that a ladder whose top is covered does not lead to the
        // floor below.
        if (!ground ||
            (pieces[side]->kind == GroundNav::Kind::mesh && std::abs(ground->y - end.y) > size.radius + snapDistance))
            return {};
        gate.starts[side] = *ground;
    }
    return {gate};
}

Joint::GateSet& Joint::gatesOf(const AgentProfile& agent) {
    const std::array sizes{pieces[0]->classOf(agent), pieces[1]->classOf(agent)};
    GateSet& set = sets_.find(
        [&](const GateSet& each) { return each.sizes[0].isSameClass(sizes[0]) && each.sizes[1].isSameClass(sizes[1]); },
        [&] { return GateSet{sizes}; });
    set.hasGates.ensure([&] {
        const MemoryScope scope(Subsystem::navigation);
        set.gates = link ? findLinkGate(set) : findGates(pieces, boundsFor(agent), agent);
    });
    return set;
}

std::span<const Gate> Joint::gatesFor(const AgentProfile& agent) {
    GateSet& set = gatesOf(agent);
    set.hasRegions.ensure([&] {
        for (Gate& gate : set.gates) {
            for (const std::size_t side : {0U, 1U})
                gate.regions[side] = pieces[side]->regionAt(gate.pointOn(side, 0.5F), set.sizes[side]);
        }
    });
    return set.gates;
}

void Joint::invalidate(std::span<const level::Aabb> changed, bool pieceDiffers) {
    sets_.forEach([&](GateSet& set) {
        // A cut anywhere in a polygon may alter the heights along its edges, and a polygon may span a tile.
        const bool hasMesh = pieces[0]->kind == GroundNav::Kind::mesh || pieces[1]->kind == GroundNav::Kind::mesh;
        const float reach = hasMesh && pieceDiffers
                                ? 4 * worldExtent
                                : 3 * std::max(set.sizes[0].radius, set.sizes[1].radius) + snapDistance;
        const level::Aabb near = boundsFor(set.sizes[0]).grown({reach, 0, reach});
        const bool isNear =
            std::ranges::any_of(changed, [&](const level::Aabb& each) { return near.overlaps(each.flattened()); });
        if (isNear) set.hasGates.invalidate();
        if (isNear || pieceDiffers) set.hasRegions.invalidate();
    });
}

void Joint::invalidateUnfinished() {
    sets_.forEach([&](GateSet& set) {
        if (!set.sizes[0].waitsForBake && !set.sizes[1].waitsForBake) return;
        set.hasGates.invalidate();
        set.hasRegions.invalidate();
    });
}

} // namespace wits::nav
