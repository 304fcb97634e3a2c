#pragma once

#include "model/sim_context.hpp"

namespace wits::world {

/// What an entity's authority reports about it, where a replica cannot work that out without simulating the entity.
struct ReplicaState {
    Slot slot = noSlot;
    Symbol state;
    Symbol label;
    float alert = 0;
};

/// The display state of the entities that other peers simulate. The network layer fills it in, and it is not saved.
class Replicas final : public System {
public:
    using System::System;

    void onActivity(Slot slot, Activity activity) override {
        if (!activity.remote) states.remove(slot);
    }
    void inspect(Slot slot, Bearing& bearing) const override {
        const ReplicaState* reported = states.find(slot);
        if (reported == nullptr) return;
        bearing.state = reported->state;
        bearing.label = reported->label.text();
        bearing.alert = reported->alert;
    }

    ComponentPool<ReplicaState> states{*this, {}, nullptr};
};

} // namespace wits::world
