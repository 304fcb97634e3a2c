#pragma once

#include "level/level.hpp"
#include "level/light_system.hpp"
#include "senses/target_index.hpp"

namespace wits::senses {

/// Sight: tests of distance, view cone, line of sight and light, and the awareness that grows from them. Touch is
/// tested in the same update.
class SightSense {
public:
    SightSense(SimContext& sim, const level::Level& level, const level::LightSystem& lights,
               const SparseSet<StimulusSource>& stimulusSources)
        : sim_(sim), level_(level), lights_(lights), stimulusSources_(stimulusSources), targets_(sim, stimulusSources) {
    }

    [[nodiscard]] TargetIndex& targets() { return targets_; }
    /// Runs one sight update, and writes the results to the sensor's memory. Returns whether any target was in range.
    bool update(Sensor& sensor);
    /// Returns whether a sensor sees a body that stands at `feet` at this moment, whatever its awareness of that body.
    [[nodiscard]] bool canSee(const Sensor& sensor, Vec3 feet, float height, bool inAnyLight = false) const;
    /// The part of `canSee` that needs no ray.
    [[nodiscard]] bool isInCone(const Sensor& sensor, Vec3 feet) const;
    /// Sends the host one batch of the rays and one of the light probes that these sensors' updates may need.
    void prefetchHostQueries(std::span<Sensor* const> dueSensors);

    /// Each NPC that has just seen a corpse of which it had no record, with that corpse. `ClueSystem` takes them.
    std::vector<std::pair<Slot, Entity>> corpseSightings;

private:
    /// The result of the range and cone tests for one target.
    struct ViewTest {
        /// The target's index in its bucket's `grid.points()`.
        std::uint32_t index;
        float distance;
        bool inFocus;
        bool inCone;
        bool inTouch;
    };
    /// A target that has passed the broad phase.
    struct Candidate {
        /// The sort key. The candidates with the lowest keys are kept.
        std::uint64_t order;
        Slot slot;
        float distance;
        Relation relation;
        Stance stance;
        bool inFocus;
    };
    /// The first `limit` candidates, in order.
    class Candidates {
    public:
        // NOLINTNEXTLINE(*-member-init): zeroing `items_` would cost more than most sight updates do.
        explicit Candidates(std::size_t limit) : limit_(limit) {}

        void insert(const Candidate& each) {
            insertSortedUpTo(limit_, items_.data(), size_, each,
                             [](const Candidate& a, const Candidate& b) { return a.order < b.order; });
        }
        [[nodiscard]] std::span<const Candidate> all() const { return {items_.data(), size_}; }

    private:
        std::size_t limit_;
        std::uint32_t size_ = 0;
        std::array<Candidate, limits::spots> items_;
    };
    /// The working state of one sight update.
    struct SightQuery {
        Sensor& sensor;
        const Sight& sight;
        Vec3 position;
        float yaw;
        /// The time since the previous update.
        float seconds;
        /// The maximum number of visible targets that one update processes.
        std::size_t budget;
        /// These two are computed on first use, since most updates find nobody in range.
        std::optional<Vec3> facing{};
        Entity nearestEnemy{};
        /// The players, the NPC's attackers, its target and its nearest enemy, which are tested on every update.
        Candidates priority{budget};
        /// The other candidates, which are tested in round-robin order.
        Candidates others{budget};
        /// One bit for each of the sensor's records, which is set if its entity lies in the view cones.
        std::uint64_t inCone = 0;
        Candidates touched{4};
    };

    [[nodiscard]] SightQuery makeQuery(Sensor& sensor) const;
    /// Runs the broad phase, which fills in the query's lists of candidates.
    void gatherCandidates(SightQuery& query);
    /// Returns whether `test(eye, point)` is true for any of the source's sample points.
    template <class Test>
    bool anySightLine(const SightQuery& query, const StimulusSource& source, Test test) const;
    void gatherCandidates(SightQuery& query, const TeamBucket& bucket, Relation relation) const;
    /// Takes the indices of at most 64 of the bucket's points, and tests four at a time.
    void testCones(SightQuery& query, const TeamBucket& bucket, Relation relation,
                   std::span<const std::uint32_t> inRange) const;
    /// Adds a target to the query's lists, unless the NPC ignores it.
    void addCandidate(SightQuery& query, const TeamBucket& bucket, Relation relation, const ViewTest& view) const;
    /// Runs the narrow phase: line of sight and light. Returns whether the candidate is visible.
    bool testVisibility(SightQuery& query, const Candidate& candidate);
    void raiseAwareness(const SightQuery& query, const Candidate& candidate, float light);
    void testTouch(const SightQuery& query, const Candidate& candidate);
    void decayAwareness(Sensor& sensor, Spot& spot, float seconds);

    SimContext& sim_;
    const level::Level& level_;
    const level::LightSystem& lights_;
    const SparseSet<StimulusSource>& stimulusSources_;
    SourceNames sourceNames_;
    TargetIndex targets_;
    JobOutput<std::pair<Slot, Entity>> corpseOutput_{sim_.jobs, corpseSightings};
    std::vector<Ray> rays_;
    std::vector<LightProbe> probes_;
};

} // namespace wits::senses
