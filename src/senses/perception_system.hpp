#pragma once

#include "core/branchless.hpp"
#include "core/prefetch.hpp"
#include "senses/ears.hpp"
#include "senses/eyes.hpp"

namespace wits::senses {

struct NoiseMaker {
    Slot slot = noSlot;
    Duration interval;
    Duration next;
    float scatter = 0;
    Sound sound;
};

void serialize(Columns<NoiseMaker>& columns);

/// Sight, hearing and touch, written into each character's memory of spots.
class PerceptionSystem final : public System {
public:
    PerceptionSystem(SimContext& sim, const level::Level& level, const level::LightSystem& lights,
                     nav::NavProvider* nav)
        : System(sim), sim_(sim), eyes_(sim, level, lights, stimulusSources), ears_(sim, level, nav) {}

    /// Gives a character senses, or changes them and leaves it its spots.
    void configure(Slot slot, std::shared_ptr<const SenseProfile> profile);
    /// Answers whether it has senses to switch.
    bool setActive(Slot slot, bool active);
    /// Ends its sightings, for a character whose senses stop or start again.
    void blink(Sensor& sensor);
    /// Heard in the next `sense`.
    void makeNoise(const Sound& sound) { made_.push(sound); }
    /// At once, and to that one alone: how a noise that another peer made reaches a character.
    void deliverSound(Slot slot, const Sound& sound);

    /// Word from outside the senses: a blow, a command or a game's own sense. `who` may be no slot.
    void addStimulus(Slot slot, Slot who, Spot spot);
    /// Of everything, if `who` is nobody.
    void forget(Slot slot, Entity who);
    /// Those who have someone in view as it dies think no more of it. It asks everyone, so give it all the dead at
    /// once.
    void witnessDeaths(std::span<const Entity> dead);

    /// Calls `visit(sensor)` for everyone awake within `radius`, for as long as `wanted()`.
    template <class Visit, class Wanted = std::true_type>
    void forEachSensorNear(Vec3 centre, float radius, Visit visit, Wanted wanted = {}) {
        if (!std::exchange(surveyed_, true)) survey();
        const std::span<const level::SpatialGrid::Point> points = everyone_.points();
        // In batches, so that their rows, and then their spots, are waited for together.
        std::array<Sensor*, 12> batch{};
        std::size_t count = 0;
        const auto visitBatch = [&] {
            const std::span<Sensor* const> all(batch.data(), std::exchange(count, 0));
            for (const Sensor* sensor : all) sensor->spots.prefetchSpilled();
            for (Sensor* sensor : all) {
                if (wanted() && sensor->active) visit(*sensor);
            }
        };
        everyone_.forEachSpan(centre - Vec3{radius, 0, radius}, centre + Vec3{radius, 0, radius},
                              [&](std::size_t first, std::size_t end) {
                                  for (std::size_t place = first; place < end && wanted(); ++place) {
                                      const bool isNear =
                                          lengthSquared(flat(points[place].position - centre)) <= squared(radius);
                                      Sensor* sensor = isNear ? sensors.find(points[place].item) : nullptr;
                                      if (sensor == nullptr) continue;
                                      prefetch(sensor, Sensor::hotBytes);
                                      batch[count++] = sensor;
                                      if (count == batch.size()) visitBatch();
                                  }
                              });
        visitBatch();
    }
    /// Call when they may have moved.
    void outdate() { surveyed_ = false; }

    /// The perceivers whose knowledge may have changed in the last `sense`.
    [[nodiscard]] std::span<const Slot> changedPerceivers() const { return changed_; }
    [[nodiscard]] std::span<const Sound> sounds() const { return sounds_; }

    void run(Phase phase) override;
    void apply(CommandCall& call) override;
    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;
    void rebuild(EntitySpec& spec) override;
    void onDeath(Slot slot) override;
    void onSleepChanged(Slot slot) override;
    void serialize(Archive& archive, SerializeScope scope) override;
    void inspect(Slot slot, Bearing& bearing) const override;

    ComponentPool<NoiseMaker> noiseMakers{*this, {"noiseMakers"}};
    ComponentPool<Sensor> sensors{*this,
                                  {.tag = "sensors", .dormant = Dormant::whileAsleepOrRemote, .simulated = true}};
    ComponentPool<StimulusSource> stimulusSources{*this, {.tag = "subjects", .dormant = Dormant::whileAsleep}};

private:
    /// It brings a group's members together. The order of the groups reaches nothing.
    static std::uintptr_t groupKey(Symbol group) { return reinterpret_cast<std::uintptr_t>(group.text().data()); }

    /// Lists the players' positions, which AI LOD measures distances from.
    void collectViewpoints();
    /// Runs sight, hearing and touch, and returns how many sensors were updated.
    std::size_t sense();
    /// Has the NPCs whose sight was just updated tell their allies what they see.
    void share();
    void survey();
    void tell(const Sensor& teller, const Spot& sighting);
    void makeFootsteps();
    void runNoiseMakers();
    void hear();
    [[nodiscard]] bool isDue(const Sensor& sensor) const { return allOf(sensor.nextLook <= sim_.now(), sensor.active); }
    std::size_t lookInJobs();
    std::size_t lookInTurn();
    void look(Sensor& sensor);
    void scheduleLook(Sensor& sensor) const;

    SimContext& sim_;
    Eyes eyes_;
    Ears ears_;
    std::vector<Sound> sounds_;
    std::vector<Sensor*> lookers_;
    std::vector<Slot> changed_;
    /// Those who have just looked, and have an enemy to tell of.
    std::vector<Sensor*> tellers_;
    /// Those who have a group, and which, in the order of `groupKey`.
    std::vector<std::pair<std::uintptr_t, Slot>> grouped_;
    JobOutput<Sound> made_{sim_.jobs, sounds_};
    JobOutput<Slot> change_{sim_.jobs, changed_};
    JobOutput<Sensor*> teller_{sim_.jobs, tellers_};
    JobOutput<std::pair<std::uintptr_t, Slot>> group_{sim_.jobs, grouped_};
    std::vector<Ray> rays_;
    level::SpatialGrid everyone_;
    bool surveyed_ = false;
    float keenest_ = 0;
    SourceNames sources_;
    Symbol footstep_ = "footstep";
    Symbol run_ = "run";
};

} // namespace wits::senses
