#pragma once

#include "brain/mind_impl.hpp"

namespace wits::brain {

/// The `patrol`, `chase` and `flee` components: one fixed behaviour each, with no tree and no senses.
class SimpleBehaviors final : public System {
public:
    struct Patroller {
        Slot slot = noSlot;
        PatrolState patrol;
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
        Duration replanAt;
    };

    explicit SimpleBehaviors(BrainServices& services)
        : System(services.sim, Subsystem::decisions), services_(services) {}

    /// Runs the behaviours. On one entity, fleeing overrides chasing, and chasing overrides a patrol.
    void run(Phase phase) override;
    void apply(CommandCall& call) override;
    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;
    void describeEntity(EntitySpec& spec) const override { spec.walks |= has(spec.slot); }

    [[nodiscard]] bool has(Slot slot) const { return patrollers.has(slot) || chasers.has(slot) || fleers.has(slot); }

    ComponentPool<Patroller> patrollers{*this, {"patrollers", Dormant::whileAsleepOrRemote}, listPatrollerColumns};
    ComponentPool<Chaser> chasers{*this, {"chasers", Dormant::whileAsleepOrRemote}, listChaserColumns};
    ComponentPool<Fleer> fleers{*this, {"fleers", Dormant::whileAsleepOrRemote}, listFleerColumns};

private:
    static void listPatrollerColumns(Columns<Patroller>& columns);
    static void listChaserColumns(Columns<Chaser>& columns);
    static void listFleerColumns(Columns<Fleer>& columns);
    void chase(Chaser& chaser);
    void flee(Fleer& fleer);
    [[nodiscard]] bool isFleeing(Slot slot) const { return fleers.has(slot) && fleers.find(slot)->fleeing; }

    BrainServices& services_;
};

} // namespace wits::brain
