// The generators of a position query's points.
#include "brain/queries/point_judge.hpp"
#include "brain/smart_objects/smart_object_system.hpp"
#include "core/limits.hpp"
#include "core/sort.hpp"

namespace wits::brain {
namespace {

/// A point of a lattice is moved by at most this many times the spacing. Any place further away has a point of its own.
constexpr float latticeSlack = 0.75F;

float snapRangeOf(const MindImpl& npc) {
    return 2 * (npc.ownShape().radius + nav::snapDistance);
}

/// Passes on the points of entities in the order of their ids, which does not depend on the world's history.
void addInOrder(std::vector<std::pair<Resource, Vec3>>& points, float slack, FunctionRef<void(Vec3, float)> add) {
    sortBy(points, &std::pair<Resource, Vec3>::first);
    for (const auto& point : points) add(point.second, slack);
}

} // namespace

void PointJudge::generate(std::vector<ScoredPoint>& points) {
    const auto add = [&](Vec3 position, float slack) {
        if (std::ssize(points) < 2 * std::ptrdiff_t{limits::queryPoints})
            points.push_back(
                {.position = position, .slack = slack, .order = static_cast<std::uint32_t>(points.size())});
    };
    switch (source_.shape) {
    case PointSource::Shape::ring:
    case PointSource::Shape::disc: addRings(add); break;
    case PointSource::Shape::grid: addLattice(add, latticeSlack * source_.spacing); break;
    case PointSource::Shape::cover: addCover(add); break;
    case PointSource::Shape::objects: addObjects(source_.tag, add); break;
    case PointSource::Shape::entities: addEntities(add); break;
    }
    otherWork_ += 20 + 2 * std::ssize(points);
}

void PointJudge::addRings(AddPoint add) const {
    const auto count = static_cast<float>(source_.count);
    const int rings = source_.shape == PointSource::Shape::ring ? 1 : std::max(1, floorToInt(std::sqrt(count / 3)));
    const float slack = snapRangeOf(npc_);
    for (int ring = 1; ring <= rings; ++ring) {
        const int spokes = source_.count * ring / rings - source_.count * (ring - 1) / rings;
        const float radius = source_.radius * static_cast<float>(ring) / static_cast<float>(rings);
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const int turns = (spoke + 1) / 2 * (spoke % 2 == 0 ? 1 : -1);
            const float turn = static_cast<float>(turns) * 2 * pi / static_cast<float>(spokes);
            if (std::abs(turn) > source_.widest + 1e-3F) break;
            add(source_.centre + forward(source_.yaw + turn) * radius, slack);
        }
    }
}

/// The lattice is fixed in the world, so that a query finds the same points wherever the NPC stands.
void PointJudge::addLattice(AddPoint add, float slack, const std::optional<std::vector<level::Aabb>>& regions) const {
    const Vec3 centre = source_.centre;
    const float spacing = source_.spacing;
    const float radius = std::min(source_.radius, PointSource::maxGridRadius * spacing);
    for (int row = ceilToInt((centre.z - radius) / spacing); row <= floorToInt((centre.z + radius) / spacing); ++row) {
        const float z = static_cast<float>(row) * spacing;
        const float half = std::sqrt(std::max(0.F, squared(radius) - squared(z - centre.z)));
        const int last = floorToInt((centre.x + half) / spacing);
        int column = ceilToInt((centre.x - half) / spacing);
        const auto addUpTo = [&](int end) {
            for (; column <= end; ++column) add({static_cast<float>(column) * spacing, centre.y, z}, slack);
        };
        if (!regions) addUpTo(last);
        for (const level::Aabb& region : regions ? std::span(*regions) : std::span<const level::Aabb>()) {
            if (z < region.low.z || z > region.high.z) continue;
            column = std::max(column, ceilToInt(std::max(region.low.x, centre.x - half) / spacing));
            addUpTo(floorToInt(std::min(region.high.x, centre.x + half) / spacing));
        }
    }
}

/// A point that was placed by hand replaces the derived ones around it.
void PointJudge::addCover(AddPoint add) const {
    static const Symbol coverTag = "cover";
    constexpr float replacedRadius = 2;
    std::vector<Vec3> placed;
    addObjects(coverTag, [&](Vec3 position, float slack) {
        placed.push_back(position);
        add(position, slack);
    });
    const auto addDerived = [&](Vec3 position, float slack) {
        const auto isNear = [&](Vec3 other) { return groundDistance(position, other) < replacedRadius; };
        if (std::ranges::none_of(placed, isNear)) add(position, slack);
    };
    addLattice(addDerived, latticeSlack * source_.spacing + CoverProbe::maxSlide,
               cover_.shieldedRegions(source_.centre, source_.radius));
}

void PointJudge::addObjects(Symbol tag, AddPoint add) const {
    const SmartObjectSystem& objects = *services_.objects;
    if (objects.objects().empty()) return;
    std::vector<std::pair<Resource, Vec3>> points;
    objects.forEachObjectNear(source_.centre, source_.radius, [&](const SmartObjectSystem::Object& object) {
        const std::vector<Symbol>& usableBy = object.settings->usableBy;
        if (!object.hasTag(tag) || (!usableBy.empty() && !services_.senses.isAnyOf(npc_.slot, usableBy))) return;
        for (std::uint32_t place = 0; place < object.slotCount(); ++place) {
            const Slot holder = objects.holderOf(object, place);
            if (holder == noSlot || holder == npc_.slot)
                points.emplace_back(Resource{services_.sim.entities.id(object.slot), place},
                                    objects.placementOf(object, place).position);
        }
    });
    addInOrder(points, snapRangeOf(npc_), add);
}

void PointJudge::addEntities(AddPoint add) const {
    std::vector<std::pair<Resource, Vec3>> points;
    const auto note = [&](Entity who, Vec3 position) {
        if (groundDistance(position, source_.centre) <= source_.radius) points.emplace_back(Resource{who}, position);
    };
    if (source_.relation == Relation::friendly) {
        services_.combat.forEachLivingNear(
            source_.centre, source_.radius, [&](const combat::HealthState& each, Vec3 feet) {
                if (each.slot != npc_.slot && services_.sim.relation(npc_.slot, each.slot) == Relation::friendly)
                    note(services_.sim.entities.id(each.slot), feet);
            });
    }
    for (const Spot& spot : npc_.mind.spots()) {
        if (spot.who && !spot.dead && spot.relation == source_.relation && spot.relation != Relation::friendly)
            note(spot.who, spot.position);
    }
    addInOrder(points, snapRangeOf(npc_), add);
}

} // namespace wits::brain
