#pragma once

#include "model/component_pool.hpp"
#include "script/script_instance.hpp"
#include "wits/events.hpp"

namespace wits::lua {

/// Turns world events and agents' movements into `ScriptEvent`s, and queues them for the scripted characters that they
/// concern.
class EventDispatcher {
public:
    EventDispatcher(System& owner, const ScriptWorld& world, EntityGrid& grid, SparseSet<ScriptInstance>& instances)
        : world_(world), grid_(grid), instances_(instances), lastSeen_(owner, {}, nullptr) {}

    /// Returns whether the character has an active Lua brain, is alive, and is simulated by this peer.
    [[nodiscard]] bool isListening(const ScriptInstance& instance) const;
    /// Queues an event, unless the brain has no hook for it.
    void send(ScriptInstance& instance, ScriptEvent queued) const;

    /// Queues the hits and speech among this step's events, continuing from where the last call stopped.
    void dispatchEvents();
    /// Dispatches the remaining events of the step, and starts over for the next step.
    void endStep();
    /// Queues an event for each agent that has entered a brain's perception range, moved within it or left it.
    void compareRanges();
    /// Forgets the entity's last position if it is no longer an agent.
    void forgetIfGone(Slot slot);

    void serialize(Archive& archive, SerializeScope scope);

private:
    [[nodiscard]] ScriptEvent eventAbout(Hook hook, Entity who) const;
    void sendHit(const Event& event);
    void sendSpeech(const Event& event);
    void compareRange(ScriptInstance& instance, const EntitySnapshot& self);
    void sendMove(ScriptInstance& instance, Hook hook, Entity who, const EntitySnapshot* from,
                  const EntitySnapshot* to) const;

    const ScriptWorld& world_;
    EntityGrid& grid_;
    SparseSet<ScriptInstance>& instances_;
    /// How many of this step's events have been dispatched.
    std::size_t dispatched_ = 0;
    /// Each agent's tile at the last comparison, which gives the `from_position` of an agent that enters a range. It is
    /// kept only while some brain has a range hook.
    ComponentPool<EntitySnapshot> lastSeen_;
    /// Scratch space for `compareRange`.
    std::vector<EntitySnapshot> before_;
};

} // namespace wits::lua
