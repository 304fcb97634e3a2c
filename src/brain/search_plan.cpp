// How the members of a search rule out cells, and where each is sent next.
#include "brain/search_system.hpp"
#include "core/sort.hpp"

namespace wits::brain {
namespace {

using Map = squad::OccupancyMap;

/// A look leaves this fraction of a cell's probability, since someone beside the cell's centre may have been hidden.
constexpr float leftAfterLook = 0.35F;
/// A cell with less probability than this is ruled out.
constexpr float negligibleProbability = 0.06F;
/// The search ends when less than this fraction of the probability is left.
constexpr float littleLeft = 0.01F;
constexpr int raysPerLook = 200;
constexpr int cellsPerSpread = 200;
/// The cells within this many steps of one searcher's goal are left to that searcher.
constexpr squad::OccupancyMap::Index goalSpacing = 7;
/// A hiding place is worth as much as this value of `OccupancyMap::blurred`, whose greatest is about 81.
constexpr float hidingPlaceValue = 60;

/// Returns a weight for each cell that falls with the length of the walk from `from`.
std::vector<float> nearnessOfCells(const Map& map, Vec3 from) {
    const std::vector<Map::Index> steps = map.stepsFrom(map.nearestCell(from));
    std::vector<float> nearness(steps.size());
    std::ranges::transform(steps, nearness.begin(),
                           [](Map::Index count) { return 1 / squared(static_cast<float>(count) + 6); });
    return nearness;
}

void forEachCellNear(const Map& map, Map::Index centre, Map::Index maxSteps, FunctionRef<void(Map::Index)> visit) {
    const std::vector<Map::Index> steps = map.stepsFrom(centre, maxSteps);
    for (std::size_t cell = 0; cell < steps.size(); ++cell) {
        if (steps[cell] != Map::noCell) visit(static_cast<Map::Index>(cell));
    }
}

} // namespace

int SearchSystem::update(Search& search) {
    const std::vector<Searcher*> all = searchersOf(search);
    const nav::AgentProfile body = services_.motion.paramsOf(all.front()->slot);
    int work = 20 + 8 * search.map.spread({services_.combat.level(), services_.motion.nav(), body},
                                          search.speed * toSeconds(sim_.now() - search.evidenceAt), cellsPerSpread);
    for (Searcher* searcher : all) work += look(search, *searcher);
    for (Searcher* searcher : all) {
        if (needsGoal(search, *searcher)) work += assign(search, *searcher, all);
    }
    return work;
}

int SearchSystem::look(Search& search, Searcher& searcher) {
    const senses::Sensor& sensor = *services_.senses.sensors.find(searcher.slot);
    const senses::SightSense& sight = services_.senses.sight();
    const Vec3 position = sim_.entities.position(searcher.slot);
    const std::span<const Map::Cell> cells = search.map.cells();
    int rays = 0;
    for (std::size_t count = 0; count < cells.size() && rays < raysPerLook; ++count) {
        const auto index = searcher.cursor = static_cast<Map::Index>((searcher.cursor + 1U) % cells.size());
        const Map::Cell& cell = cells[index];
        if (cell.probability == 0) continue;
        if (lengthSquared(cell.position - position) < squared(0.8F)) {
            search.map.scale(index, 0);
        } else if (sight.isInCone(sensor, cell.position)) {
            ++rays;
            if (sight.canSee(sensor, cell.position, nav::AgentProfile::usualHeight))
                search.map.scale(index, cell.probability * leftAfterLook < negligibleProbability ? 0 : leftAfterLook);
        }
    }
    return rays + static_cast<int>(cells.size() / 50);
}

bool SearchSystem::needsGoal(Search& search, const Searcher& searcher) {
    if (searcher.cell == Map::noCell) return !searcher.finished;
    const motion::NavAgent* agent = services_.motion.agents.find(searcher.slot);
    const bool hasStopped = agent == nullptr || (agent->progress != Progress::walking &&
                                                 sim_.now() >= searcher.assignedAt + Duration::seconds(0.5));
    // A searcher that chose again whenever it had turned to look at its goal would never leave the spot.
    if (!searcher.hidingPlace && !hasStopped && sim_.now() < searcher.assignedAt + Duration::seconds(0.7)) return false;
    const bool isOverdue = sim_.now() >= searcher.assignedAt + Duration::seconds(30);
    if (searcher.hidingPlace) {
        if (isOverdue || !objects_.isAvailable(searcher.slot, {.object = searcher.hidingPlace}))
            search.checked.push_back(searcher.hidingPlace);
        return std::ranges::count(search.checked, searcher.hidingPlace) > 0;
    }
    if (hasStopped || isOverdue) search.map.scale(searcher.cell, 0); // It is as near as it will get.
    return search.map.cells()[searcher.cell].probability == 0;
}

std::vector<SearchSystem::HidingPlace> SearchSystem::hidingPlacesOf(const Search& search) const {
    static const Symbol hiding = "hiding";
    std::vector<HidingPlace> places;
    objects_.forEachObjectNear(search.map.origin(), Map::maxDistance, [&](const SmartObjectSystem::Object& object) {
        const Entity entity = sim_.entities.id(object.slot);
        if (!object.hasTag(hiding) || std::ranges::count(search.checked, entity) > 0) return;
        const Vec3 position = objects_.placementOf(object, 0).position;
        const Map::Index cell = search.map.nearestCell(position);
        if (search.map.cells()[cell].reached && length(search.map.cells()[cell].position - position) < 2.5F)
            places.push_back({entity, position, cell});
    });
    stableSortBy(places, &HidingPlace::object);
    return places;
}

/// Sends a searcher to the place that offers the most probability for the least walking, away from the others' goals.
int SearchSystem::assign(Search& search, Searcher& searcher, std::span<Searcher* const> all) {
    const Map& map = search.map;
    const Vec3 from = sim_.entities.position(searcher.slot);
    std::vector<float> worth = nearnessOfCells(map, from);
    for (const Searcher* other : all) {
        if (other == &searcher || other->cell == Map::noCell) continue;
        forEachCellNear(map, other->cell, goalSpacing, [&](Map::Index cell) { worth[cell] *= 0.05F; });
    }
    const senses::Territory& territory = services_.senses.sensors.find(searcher.slot)->territory;
    const std::vector<float> around = map.blurred();
    Searcher best{.slot = searcher.slot,
                  .search = searcher.search,
                  .until = searcher.until,
                  .assignedAt = sim_.now(),
                  .cursor = searcher.cursor};
    float bestScore = 0;
    const auto offer = [&](Map::Index cell, Vec3 position, Entity hidingPlace, float value) {
        if (value * worth[cell] <= bestScore || !territory.contains(position)) return;
        bestScore = value * worth[cell];
        std::tie(best.cell, best.position, best.hidingPlace) = std::tuple(cell, position, hidingPlace);
    };
    const bool isMostlyDone = !map.isSpreading() && map.remaining() < littleLeft;
    const auto cellCount = static_cast<Map::Index>(isMostlyDone ? 0 : around.size());
    for (Map::Index cell = 0; cell < cellCount; ++cell) {
        if (map.cells()[cell].probability > 0) offer(cell, map.cells()[cell].position, {}, around[cell]);
    }
    for (const HidingPlace& place : hidingPlacesOf(search)) {
        const bool isTaken = std::ranges::count(all, place.object, &Searcher::hidingPlace) > 0;
        if (!isTaken && objects_.isAvailable(searcher.slot, {.object = place.object}))
            offer(place.cell, place.position, place.object, hidingPlaceValue);
    }
    best.finished = best.cell == Map::noCell && !map.isSpreading();
    searcher = best;
    // A goal that it cannot walk to, such as one behind a locked door, rules out the cells around it too.
    if (best.cell != Map::noCell && !best.hidingPlace && !services_.motion.canReach(best.slot, best.position)) {
        forEachCellNear(map, best.cell, 2, [&](Map::Index cell) { search.map.scale(cell, 0); });
        searcher.cell = Map::noCell;
    }
    return static_cast<int>(map.cells().size() / 4);
}

} // namespace wits::brain
