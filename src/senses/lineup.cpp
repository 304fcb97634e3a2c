#include "senses/lineup.hpp"

namespace wits::senses {

void Lineup::survey() {
    const bool sleepersChanged =
        std::exchange(sleepersSurveyed_, stimulusSources_.dormantVersion()) != stimulusSources_.dormantVersion();
    std::erase_if(crowds, [](const Crowd& crowd) { return crowd.slots.empty(); });
    for (Crowd& crowd : crowds) {
        if (crowd.asleep && !sleepersChanged) continue;
        crowd.slots.clear();
        crowd.sorted.invalidate();
    }
    enlist(stimulusSources_.live(), false);
    if (sleepersChanged) enlist(stimulusSources_.dormant(), true);
}

void Lineup::enlist(std::span<const StimulusSource> stimulusSources, bool asleep) {
    auto crowd = crowds.end();
    for (const StimulusSource& subject : stimulusSources) {
        if (subject.dead && !subject.visible) continue;
        const Symbol team = sim_.entities.team(subject.slot);
        const auto isIts = [&](const Crowd& each) {
            return each.team == team && each.dead == subject.dead && each.asleep == asleep;
        };
        if (crowd == crowds.end() || !isIts(*crowd)) crowd = std::ranges::find_if(crowds, isIts);
        if (crowd == crowds.end()) crowd = crowds.emplace(crowd, team, subject.dead, asleep);
        crowd->slots.push_back(subject.slot);
    }
}

void Lineup::sort(Crowd& crowd) const {
    crowd.sorted.ensure([&] {
        crowd.places.clear();
        for (const Slot slot : crowd.slots) crowd.places.add(sim_.entities.position(slot), slot);
        crowd.places.sort(4);
        crowd.figures.resize(crowd.slots.size());
        for (std::size_t index = 0; index < crowd.slots.size(); ++index) {
            const StimulusSource& subject = *stimulusSources_.find(crowd.slots[index]);
            crowd.figures[crowd.places.placeOf(index)] = {sim_.entities.id(subject.slot), subject.player,
                                                          subject.visible && subject.visibility > 0};
        }
    });
}

} // namespace wits::senses
