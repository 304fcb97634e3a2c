#include "brain/hazard_escape_system.hpp"

namespace wits::brain {

bool toleratesHazard(const Engagement& engagement, std::span<const Symbol> tags) {
    const auto rule = std::ranges::find_if(
        engagement.rules, [&](const Engagement::Rule& each) { return std::ranges::count(tags, each.when.tag) > 0; });
    return rule != engagement.rules.end() && (rule->stance == Stance::ignore || rule->stance == Stance::approach);
}

void HazardEscapeSystem::run(Phase phase) {
    if (phase != Phase::share) return;
    for (const combat::Hazard& hazard : services_.combat.hazards) {
        // Each hazard is tested in the step after it has dealt its damage.
        const level::Area* area = services_.combat.level().areas().find(hazard.slot);
        if (area == nullptr || area->tags.empty() || hazard.lastDamageAt + services_.sim.clock.dt < services_.sim.now())
            continue;
        const Entity entity = services_.sim.entities.id(hazard.slot);
        services_.senses.forEachSensorNear(area->box.centre, hazard.radius + 1, [&](senses::Sensor& sensor) {
            const Spot* spot = sensor.spotOf(entity);
            if (spot != nullptr && spot->stance == Stance::flee &&
                !area->costIn(services_.motion.paramsOf(sensor.slot).costs))
                detours_.avoid(sensor.slot, {area->tags.front(), level::fearedCost});
        });
    }
}

void HazardEscapeSystem::onHurt(Slot slot, Entity by) {
    const Slot hazard = services_.sim.entities.find(by);
    if (!services_.combat.hazards.has(hazard)) return;
    const Brain* brain = brains_.brains.find(slot);
    const level::Area* area = services_.combat.level().areas().find(hazard);
    if (brain == nullptr || !brain->active || area == nullptr || area->tags.empty()) return;
    const Preset& preset = brain->resolved->preset;
    if (preset.move.run <= 0 || toleratesHazard(preset.engagement, area->tags)) return;

    const AreaCost feared{area->tags.front(), level::fearedCost};
    detours_.avoid(slot, feared);
    // A path that was found with that cost crosses the hazard only because there is no other way.
    const motion::NavAgent& agent = services_.motion.agents.ensure(slot);
    const bool crosses = area->costIn(agent.params.costs).value_or(1) >= level::fearedCost && agent.followsPath() &&
                         length(services_.sim.entities.pose(slot).velocity) > 0.5F * agent.gait.speed;
    if (crosses || agent.inReflex()) return;
    if (const std::optional<Vec3> exit = findExit(slot, *area, feared)) {
        services_.motion.stop(slot);
        services_.motion.moveTo(slot, *exit, {.speed = preset.move.run, .arriveRadius = 0.1F, .reportsArrival = false},
                                motion::reflex);
    }
}

std::optional<Vec3> HazardEscapeSystem::findExit(Slot slot, const level::Area& area, const AreaCost& feared) const {
    constexpr int spokes = 12;
    const motion::AgentParams params = services_.motion.paramsOf(slot);
    const Vec3 position = services_.sim.entities.position(slot);
    const float radius = params.radius;
    level::CostSampler costs(services_.combat.level().areaMap(), radius, {&feared, 1});
    const float outward = yawOf(position - area.box.centre);
    // The wider rings serve a field of overlapping hazards.
    for (const float gap : {0.6F, 3.F, 6.F, 12.F}) {
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const int turns = (spoke + 1) / 2 * (spoke % 2 == 0 ? 1 : -1);
            const Vec3 direction = forward(outward + static_cast<float>(turns) * 2 * pi / spokes);
            // The way out of a box may be short on one side and long on another, so its rings are around the NPC.
            const Vec3 point = area.round ? area.box.centre + direction * (area.box.half.x + radius + gap)
                                          : position + direction * (2 * radius + gap);
            const auto place = services_.motion.nav().snap(raised(flat(point), position.y), params);
            if (place && costs.at(*place) < level::fearedCost && services_.motion.canReach(slot, *place)) return place;
        }
    }
    return std::nullopt;
}

} // namespace wits::brain
