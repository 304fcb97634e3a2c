#include "senses/target_index.hpp"

namespace wits::senses {

void TargetIndex::rebuild() {
    const bool sleepersChanged =
        std::exchange(indexedDormantVersion_, stimulusSources_.dormantVersion()) != stimulusSources_.dormantVersion();
    std::erase_if(buckets, [](const TeamBucket& bucket) { return bucket.slots.empty(); });
    for (TeamBucket& bucket : buckets) {
        if (bucket.asleep && !sleepersChanged) continue;
        bucket.slots.clear();
        bucket.indexed.invalidate();
    }
    addToBuckets(stimulusSources_.live(), false);
    if (sleepersChanged) addToBuckets(stimulusSources_.dormant(), true);
}

void TargetIndex::addToBuckets(std::span<const StimulusSource> stimulusSources, bool asleep) {
    auto bucket = buckets.end();
    for (const StimulusSource& source : stimulusSources) {
        if (source.dead && !source.visible) continue;
        const Symbol team = sim_.entities.team(source.slot);
        const auto matches = [&](const TeamBucket& each) {
            return each.team == team && each.dead == source.dead && each.asleep == asleep;
        };
        if (bucket == buckets.end() || !matches(*bucket)) bucket = std::ranges::find_if(buckets, matches);
        if (bucket == buckets.end()) bucket = buckets.emplace(bucket, team, source.dead, asleep);
        bucket->slots.push_back(source.slot);
    }
}

void TargetIndex::ensureIndexed(TeamBucket& bucket) const {
    bucket.indexed.ensure([&] {
        bucket.grid.clear();
        for (const Slot slot : bucket.slots) bucket.grid.add(sim_.entities.position(slot), slot);
        bucket.grid.sort(4);
        bucket.summaries.resize(bucket.slots.size());
        for (std::size_t index = 0; index < bucket.slots.size(); ++index) {
            const StimulusSource& source = *stimulusSources_.find(bucket.slots[index]);
            bucket.summaries[bucket.grid.sortedIndexOf(index)] = {sim_.entities.id(source.slot), source.player,
                                                                  source.visible && source.visibility > 0};
        }
    });
}

} // namespace wits::senses
