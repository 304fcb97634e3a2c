#pragma once

#include "brain/mind_parts.hpp"

namespace wits {

/// The `patrol`, `chase` and `flee` components: one fixed behaviour each, with no tree and no senses.
class Habits {
public:
    struct Patroller {
        Slot slot = noSlot;
        Round round;
        Duration dwell;
        Gait gait;
    };
    struct Chaser {
        Slot slot = noSlot;
        EntityRef target;
        Gait gait;
    };
    struct Fleer {
        Slot slot = noSlot;
        EntityRef threat;
        float panicRadius = 0;
        float safeRadius = 0;
        float distance = 0;
        Gait gait;
        bool fleeing = false;
        Vec3 refuge;
        Duration rethinkAt;
    };

    explicit Habits(Surroundings& around) : around_(around) {}

    void add(Slot slot, const component::Patrol& patrol);
    void add(Slot slot, const component::Chase& chase);
    void add(Slot slot, const component::Flee& flee);
    /// Answers whether the entity had that habit.
    bool remove(Slot slot, Channel habit);
    [[nodiscard]] bool has(Slot slot) const { return patrollers.has(slot) || chasers.has(slot) || fleers.has(slot); }

    /// On one entity, fleeing comes before chasing and chasing before a patrol.
    void think();

    void serialize(Archive& archive, Scope scope);

    Table<Patroller> patrollers;
    Table<Chaser> chasers;
    Table<Fleer> fleers;

private:
    void run(Chaser& chaser);
    void run(Fleer& fleer);
    [[nodiscard]] bool isFleeing(Slot slot) const { return fleers.has(slot) && fleers.find(slot)->fleeing; }

    Surroundings& around_;
};

} // namespace wits
