#include "motion/detour_system.hpp"

#include "core/sort.hpp"

namespace wits {

void serialize(Columns<AreaCost>& columns) {
    columns.add("tag", &AreaCost::tag);
    columns.add("multiplier", &AreaCost::multiplier, ValidRange{1, level::fearedCost});
}

} // namespace wits

namespace wits::motion {
namespace {

/// The cost of a blocker's area. It is just below `fearedCost`, which would also keep goals away from the blocker.
constexpr float blockerCost = level::fearedCost - 1;
/// A blocker loses its area when it has moved this far, in metres.
constexpr float maxBlockerShift = 0.3F;

} // namespace

void DetourSystem::avoid(Slot slot, AreaCost cost) {
    std::vector<AreaCost>& learned = costs_.ensure(slot).learned;
    if (std::ranges::count(learned, cost.tag, &AreaCost::tag) > 0) return;
    learned.push_back(cost);
    sim_.systems.markDirty(slot);
}

void DetourSystem::run(Phase phase) {
    if (phase != Phase::move) return;
    removeMovedBlockers();
    // The crowd's order depends on every position, including those of unseen players.
    sortBy(motion_.blockages, &MotionSystem::Blockage::agent);
    for (const auto [agent, blocker] : motion_.blockages) {
        addBlocker(blocker);
        if (!blockers_.has(blocker)) continue;
        avoid(agent, {blockerTag_, blockerCost});
        motion_.pathRequests.request(*motion_.agents.find(agent));
    }
    motion_.blockages.clear();
}

void DetourSystem::addBlocker(Slot slot) {
    if (level_.areas().has(slot) || sim_.entities.identity(slot).remote) return;
    const Vec3 position = sim_.entities.position(slot);
    const float radius = motion_.paramsOf(slot).radius;
    blockers_.ensure(slot).position = position;
    level_.place(level::Area{slot, {blockerTag_}, {position, {radius, 0, radius}}, true});
}

void DetourSystem::removeMovedBlockers() {
    for (std::size_t row = blockers_.size(); row-- > 0;) {
        const auto [slot, position] = blockers_.row(row);
        const bool stands = motion_.agents.has(slot) && !motion_.paramsOf(slot).dead &&
                            length(sim_.entities.position(slot) - position) <= maxBlockerShift;
        if (stands) continue;
        const level::Area* area = level_.areas().find(slot);
        if (area != nullptr && std::ranges::count(area->tags, blockerTag_) > 0) level_.removeArea(slot);
        blockers_.remove(slot);
    }
}

void DetourSystem::rebuild(EntitySpec& spec) {
    LearnedCosts* row = costs_.find(spec.slot);
    NavAgent* agent = motion_.agents.find(spec.slot);
    if (row == nullptr || agent == nullptr) return;
    row->all.assign(agent->params.costs.begin(), agent->params.costs.end());
    row->all.insert(row->all.end(), row->learned.begin(), row->learned.end());
    agent->params.costs = row->all;
}

void DetourSystem::onRespawn(Slot slot) {
    if (LearnedCosts* row = costs_.find(slot)) row->learned.clear();
    sim_.systems.markDirty(slot);
}

void DetourSystem::listCostColumns(Columns<LearnedCosts>& columns) {
    columns.add("costs", &LearnedCosts::learned);
}

void DetourSystem::listBlockerColumns(Columns<Blocker>& columns) {
    columns.add("position", &Blocker::position, valid::position);
}

} // namespace wits::motion
