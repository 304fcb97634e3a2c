#include "senses/target_index.hpp"

namespace wits::senses {

void TargetIndex::update(Slot slot, bool asleep, bool hasSensor) {
    remove(slot);
    const StimulusSource* source = stimulusSources_.find(slot);
    if (source == nullptr || (source->dead && !source->visible)) return;
    const Symbol team = sim_.entities.team(slot);
    auto bucket = std::ranges::find_if(buckets, [&](const TeamBucket& each) {
        return each.team == team && each.dead == source->dead && each.asleep == asleep;
    });
    if (bucket == buckets.end()) bucket = buckets.emplace(bucket, team, source->dead, asleep);
    if (slot >= indexInBucket_.size()) indexInBucket_.resize(sim_.entities.slots());
    indexInBucket_[slot] = static_cast<std::uint32_t>(bucket->slots.size());
    reserveOneMore(bucket->slots);
    bucket->slots.push_back(slot);
    bucket->hasSensors |= hasSensor;
    bucket->indexed.invalidate();
}

void TargetIndex::remove(Slot slot) {
    if (slot >= indexInBucket_.size()) return;
    const std::uint32_t index = indexInBucket_[slot];
    for (TeamBucket& bucket : buckets) {
        if (index >= bucket.slots.size() || bucket.slots[index] != slot) continue;
        bucket.slots[index] = bucket.slots.back();
        indexInBucket_[bucket.slots.back()] = index;
        bucket.slots.pop_back();
        bucket.indexed.invalidate();
        return;
    }
}

void TargetIndex::invalidatePositions() {
    std::erase_if(buckets, [](const TeamBucket& bucket) { return bucket.slots.empty(); });
    for (TeamBucket& bucket : buckets) {
        if (!bucket.asleep) bucket.indexed.invalidate();
    }
}

void TargetIndex::ensureIndexed(TeamBucket& bucket) const {
    bucket.indexed.ensure([&] {
        bucket.grid.clear();
        for (const Slot slot : bucket.slots) bucket.grid.add(sim_.entities.position(slot), slot);
        // A few targets share one cell, since testing them all costs less than the mispredicted branches of a look-up.
        // For the same reason, cells are about half as wide as a usual range of sight.
        bucket.grid.sort(bucket.slots.size() <= 24 ? 1e7F : 12);
        bucket.summaries.resize(bucket.slots.size());
        for (std::size_t index = 0; index < bucket.slots.size(); ++index) {
            const StimulusSource& source = *stimulusSources_.find(bucket.slots[index]);
            bucket.summaries[bucket.grid.sortedIndexOf(index)] = {sim_.entities.id(source.slot), source.player,
                                                                  source.visible && source.visibility > 0};
        }
    });
}

} // namespace wits::senses
