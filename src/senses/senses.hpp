#pragma once

#include "senses/ears.hpp"
#include "senses/eyes.hpp"

namespace wits {

/// Sight and hearing, written into each character's memory of spots.
class Senses {
public:
    Senses(Stage& stage, const Level& level) : stage_(stage), eyes_(stage, level, subjects), ears_(stage, level) {}

    /// Gives a character senses, or changes them and leaves it its spots.
    void equip(Slot slot, std::shared_ptr<const SenseProfile> profile);
    /// Answers whether it has senses to switch.
    bool setActive(Slot slot, bool active);
    /// Heard in the next `sense`.
    void makeNoise(const Sound& sound) { sounds_.push_back(sound); }

    /// The sense phase. Answers with how many looked.
    std::size_t sense();

    /// The perceivers whose knowledge may have changed in the last `sense`.
    [[nodiscard]] std::span<const Slot> changedPerceivers() const { return changed_; }
    [[nodiscard]] std::span<const Sound> sounds() const { return sounds_; }

    void visit(Archive& archive, Scope scope);

    Table<Sensor> sensors;
    Table<Subject> subjects;

private:
    void makeFootsteps();
    void hear();
    void pickLookers();
    void scheduleLook(Sensor& sensor) const;

    Stage& stage_;
    Eyes eyes_;
    Ears ears_;
    std::vector<Sound> sounds_;
    std::vector<Sensor*> lookers_;
    std::vector<Slot> changed_;
    Symbol footstep_ = "footstep";
    Symbol run_ = "run";
};

} // namespace wits
