#pragma once

#include "core/branchless.hpp"
#include "core/prefetch.hpp"
#include "senses/hearing_sense.hpp"
#include "senses/sight_sense.hpp"

namespace wits::senses {

/// An entity that makes a sound at regular intervals, at a random point within `scatter` metres.
struct NoiseMaker {
    Slot slot = noSlot;
    Duration interval;
    Duration next;
    float scatter = 0;
    Sound sound;
};

void serialize(Columns<NoiseMaker>& columns);

/// Runs sight, hearing and touch, and writes the results to each NPC's memory of perception records (`Spot`s).
class PerceptionSystem final : public System {
public:
    PerceptionSystem(SimContext& sim, const level::Level& level, const level::LightSystem& lights,
                     nav::NavProvider& nav)
        : System(sim, Subsystem::perception), sim_(sim), sight_(sim, level, lights, stimulusSources),
          hearing_(sim, level, nav, changed_) {}

    /// Gives an entity a sensor, or changes the sensor's settings and keeps its memory.
    void configure(Slot slot, std::shared_ptr<const SenseProfile> profile);
    /// Switches an entity's senses on or off. Returns false if it has no sensor.
    bool setActive(Slot slot, bool active);
    /// Ends all of a sensor's sightings and clears its awareness, for when its senses stop or restart.
    void resetSightings(Sensor& sensor);
    void setWariness(Slot slot, float wariness);
    /// Queues a sound, which is heard in the next sense phase. A job may call it.
    void makeNoise(const Sound& sound) { soundOutput_.push(sound); }
    /// Propagates a sound to one listener immediately. This is how a sound from another peer reaches an NPC.
    void deliverSound(Slot slot, const Sound& sound);
    /// Queues a replica's report, which its allies get in the next share phase.
    void deliverReport(const Report& report) { receivedReports_.push_back(report); }

    /// Records a stimulus from outside the built-in senses: a hit, a command or a custom sense. `who` may be `noSlot`.
    void addStimulus(Slot slot, Slot who, Spot spot);
    /// Erases an NPC's record of `who`, or all its records if `who` is null.
    void forget(Slot slot, Entity who);
    /// Makes each NPC that saw one of these entities die stop treating it as a target. This visits every sensor, so
    /// pass all the deaths in one call.
    void witnessDeaths(std::span<const Entity> dead);
    /// Lets the victim's allies see an injury or a death in the next sense phase.
    void showHarm(Slot victim, Entity by);
    /// Adds `fraction` of an NPC's maximum health to its record of the damage that `by` has dealt.
    void recordDamage(Slot slot, Entity by, float fraction);

    /// Calls `visit(sensor)` for each live, active sensor within `radius` metres on the XZ plane, while `wanted()` is
    /// true. Returns a value of `from` with which a later call in the same phase continues where this one stopped.
    template <class Visit, class Wanted = std::true_type>
    std::size_t forEachSensorNear(Vec3 centre, float radius, Visit visit, Wanted wanted = {}, std::size_t from = 0) {
        ensureIndex();
        const std::span<const level::SpatialGrid::Point> points = sensorGrid_.points();
        // A sensor is visited well after it is found, so that the cache misses on the rows and records overlap.
        std::array<std::pair<Sensor*, std::size_t>, 8> pipeline{};
        std::size_t found = 0;
        std::size_t visited = 0;
        const auto visitNext = [&] {
            if (visited + 3 < found) pipeline[(visited + 3) % pipeline.size()].first->spots.prefetchSpilled();
            const auto [sensor, index] = pipeline[visited++ % pipeline.size()];
            if (sensor->active) visit(*sensor);
            from = index + 1;
        };
        const auto add = [&](std::size_t index) {
            Sensor* sensor = sensors.find(points[index].item);
            if (sensor == nullptr) return;
            prefetch(sensor, Sensor::hotBytes);
            pipeline[found++ % pipeline.size()] = {sensor, index};
            if (found - visited > 7) visitNext();
        };
        sensorGrid_.scan(centre, radius, add, wanted, from);
        while (visited < found && wanted()) visitNext();
        return from;
    }

    /// Returns the perceivers whose memory may have changed in the last sense phase.
    [[nodiscard]] std::span<const Slot> changedPerceivers() const { return changed_; }
    [[nodiscard]] std::span<const Sound> sounds() const { return sounds_; }
    [[nodiscard]] SightSense& sight() { return sight_; }
    /// Returns whether the entity's team or one of its tags is among `names`.
    [[nodiscard]] bool isAnyOf(Slot slot, std::span<const Symbol> names) const;

    void run(Phase phase) override;
    void apply(CommandCall& call) override;
    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;
    void rebuild(EntitySpec& spec) override;
    void onDeath(Slot slot) override;
    void onSleepChanged(Slot slot) override;
    void onActivity(Slot slot, Activity activity) override;
    void beforeRowsRemoved(Slot slot) override;
    void serialize(Archive& archive, SerializeScope scope) override;
    void inspect(Slot slot, Bearing& bearing) const override;

    /// If it is set, each step's reports are appended to it, for allies that other worlds simulate.
    std::optional<std::vector<Report>> reports;
    ComponentPool<NoiseMaker> noiseMakers{*this, {"noiseMakers"}};
    decltype(Sensor::spots)::PoolLease spotBlocks;
    ComponentPool<Sensor> sensors{*this,
                                  {.tag = "sensors", .dormant = Dormant::whileAsleepOrRemote, .simulated = true}};
    ComponentPool<StimulusSource> stimulusSources{*this, {.tag = "subjects", .dormant = Dormant::whileAsleep}};

private:
    static constexpr std::size_t maxRecipients = 8;

    /// A report on its way to the sender's allies.
    struct Sharing {
        Sensor* sender = nullptr;
        Report report{};
        /// The first allies nearby that needed the report when the phase began, and where the search for more resumes.
        FixedVector<Sensor*, maxRecipients> shortlist{};
        std::size_t resumeAt = 0;
    };
    struct Player {
        Slot slot = noSlot;
    };

    /// Lists the players' positions, which AI LOD measures distances from.
    void collectViewpoints();
    /// Runs sight, hearing and touch, and returns how many sensors were updated.
    std::size_t sense();
    /// Has the NPCs whose sight was just updated tell their allies what they see.
    void share();
    /// Only reads the sensors, so a job may call it.
    Sharing prepareSharing(Sensor& sender);
    void deliver(const Sharing& sharing);
    [[nodiscard]] bool needsReport(Sensor& ally, const Sharing& sharing) const;
    /// Brings `sensorGrid_`, `groupMembers_` and `maxSensitivity_` up to date, once in a step.
    void ensureIndex();
    void listSensors();
    /// Alarms the NPCs that see one of `harms_`.
    void witnessHarms();
    void witness(Sensor& sensor, const Harm& harm);
    void makeFootsteps();
    void runNoiseMakers();
    /// Expires old sounds, and propagates the new ones.
    void propagateSounds();
    [[nodiscard]] bool isDue(const Sensor& sensor) const {
        return allOf(sensor.nextSightUpdate <= sim_.now(), sensor.active);
    }
    /// This and `updateSightSerially` return how many sensors were updated.
    std::size_t updateSightInParallel();
    std::size_t updateSightSerially();
    void updateSight(Sensor& sensor);
    void scheduleSightUpdate(Sensor& sensor) const;

    SimContext& sim_;
    std::vector<Slot> changed_;
    SightSense sight_;
    HearingSense hearing_;
    /// The interval of the world's `senseRate`, which saves each sight update a division.
    Duration usualInterval_;
    std::vector<Sound> sounds_;
    std::vector<Harm> harms_;
    std::vector<Report> receivedReports_;
    std::vector<Sensor*> dueSensors_;
    /// The sensors that have just been updated and have an enemy to report to their allies.
    std::vector<Sensor*> senders_;
    std::vector<Sharing> sharings_;
    /// The stimulus sources that are players. Derived state.
    ComponentPool<Player> players_{*this, {.dormant = Dormant::whileAsleep}, nullptr};
    std::vector<StimulusSource*> dueFootsteps_;
    /// The sensors that are in a group, each with the `addressKey` of that group, sorted.
    std::vector<std::pair<std::uintptr_t, Slot>> groupMembers_;
    JobOutput<Sound> soundOutput_{sim_.jobs, sounds_};
    JobOutput<Slot> changedOutput_{sim_.jobs, changed_};
    JobOutput<Sensor*> senderOutput_{sim_.jobs, senders_};
    JobOutput<std::pair<std::uintptr_t, Slot>> groupOutput_{sim_.jobs, groupMembers_};
    std::vector<Ray> rays_;
    level::SpatialGrid sensorGrid_;
    bool indexValid_ = false;
    /// Whether the index lists the right sensors, so that only their positions can be out of date.
    bool sensorsListed_ = false;
    /// No live sensor's `hearingSensitivity` is above this.
    float maxSensitivity_ = 0;
    SourceNames sourceNames_;
    Symbol footstepName_ = "footstep";
    Symbol runName_ = "run";
};

} // namespace wits::senses
