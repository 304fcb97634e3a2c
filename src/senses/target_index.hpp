#pragma once

#include <list>

#include "core/lazy.hpp"
#include "level/spatial_grid.hpp"
#include "senses/sensor.hpp"

namespace wits::senses {

/// What the broad phase of sight needs to know about a target.
struct TargetSummary {
    Entity who;
    bool player = false;
    /// False if the target can be touched but not seen.
    bool visible = false;
};

/// The perceivable members of one team.
struct TeamBucket {
    TeamBucket(Symbol bucketTeam, bool areDead, bool areAsleep) : team(bucketTeam), dead(areDead), asleep(areAsleep) {}

    Symbol team;
    /// Visible corpses have buckets of their own, which every sensor tests.
    bool dead = false;
    /// Sleeping entities have buckets of their own, which need not be rebuilt on each step.
    bool asleep = false;
    /// Whether it has held an entity with senses.
    bool hasSensors = false;
    /// In no particular order, which sight must not depend on.
    std::vector<Slot> slots{};

    /// The item of each point is a slot.
    level::SpatialGrid grid{};
    /// One entry for each of `grid.points()`.
    std::vector<TargetSummary> summaries{};
    LazyFlag indexed{};
};

/// A spatial index of all the perceivable entities, split by team.
class TargetIndex {
public:
    TargetIndex(const SimContext& sim, const SparseSet<StimulusSource>& stimulusSources)
        : sim_(sim), stimulusSources_(stimulusSources) {}

    /// Moves an entity to the bucket that it now belongs in, if any. Call it whenever the entity has changed.
    void update(Slot slot, bool asleep, bool hasSensor);
    void remove(Slot slot);
    /// Call this once before a step's sight updates.
    void invalidatePositions();
    /// Builds a bucket's grid and summaries. This waits for the first use, since most sensors need only a few teams.
    void ensureIndexed(TeamBucket& bucket) const;

    std::list<TeamBucket> buckets;

private:
    const SimContext& sim_;
    const SparseSet<StimulusSource>& stimulusSources_;
    /// For each slot that is in a bucket, its index in `TeamBucket::slots`.
    std::vector<std::uint32_t> indexInBucket_;
};

} // namespace wits::senses
