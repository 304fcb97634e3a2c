// The interface that every part of the simulation implements. docs/architecture.md shows how to add a system.
#pragma once

#include "core/affine_transform.hpp"
#include "core/memory_scope.hpp"
#include "model/command_call.hpp"
#include "model/entity_spec.hpp"
#include "wits/bearing.hpp"

namespace wits::inline model {

class AnyComponentPool;
struct SimContext;

/// The parts of a step in which systems run, in order. Only `endOfStep` runs in a step that does not advance time.
enum class Phase : std::uint8_t { schedule, sense, share, plan, think, route, move, act, endOfStep };

/// A component that is being added to an entity, or that replaces one of its type.
struct Attachment {
    Slot slot;
    const Component& component;
    /// The world transform of the entity's node.
    const AffineTransform& frame;
    /// The ticket of the command that adds the component.
    Ticket ticket;

    /// Returns the component if it is a `Type`, or else null.
    template <class Type>
    [[nodiscard]] const Type* as() const {
        return std::get_if<Type>(&component.kind);
    }
};

/// Whether an entity takes part in the simulation.
struct Activity {
    /// No player is near, so the entity neither thinks, moves nor is perceived.
    bool asleep = false;
    /// Another peer has authority. The entity is perceived and avoided here, but it does not think here.
    bool remote = false;
};

/// A named value for the viewer's inspector, as UTF-8 text.
struct DebugValue {
    std::string key;
    std::string value;
    /// The heading to list it under, which must be a literal. By default it is listed with the custom state.
    std::string_view section{};
};

/// One part of the simulation. A system keeps its per-entity state in `ComponentPool`s, which are saved, made dormant
/// and cleared on despawn without any code of its own. It overrides only the hooks that it needs.
///
/// Hooks run on the stepping thread, in the order in which the systems were constructed. `onDeath` and `onDespawn` run
/// in reverse order, so that a system shuts down while those that it depends on are still intact.
class System {
public:
    /// Appends the system to the world's list. What its hooks allocate counts toward `subsystem`.
    explicit System(SimContext& sim, Subsystem subsystem = Subsystem::world);
    System(const System&) = delete;
    System& operator=(const System&) = delete;
    virtual ~System() = default;

    /// Does the system's work in a phase of the step.
    virtual void run(Phase /*phase*/) {}
    /// Applies a command if it is one of this system's. See `CommandCall::dispatch`.
    virtual void apply(CommandCall& /*call*/) {}

    // Components. Every system is offered every component.

    /// Returns why a component cannot be attached, such as a missing asset. It runs before any `attach` of the command.
    virtual Rejection validate(const Component& /*component*/) { return {}; }
    virtual void attach(const Attachment& /*attachment*/) {}
    /// Removes the entity's component of the same type as `type`, and returns whether this system held one.
    virtual bool detach(Slot /*slot*/, const Component& /*type*/) { return false; }

    // Derived state. Both hooks run for each entity that has been marked dirty or loaded.

    /// Adds what this system knows about an entity to `spec`.
    virtual void describeEntity(EntitySpec& /*spec*/) const {}
    /// Brings the entity's derived rows in line with `spec`, after every system has described the entity.
    virtual void rebuild(EntitySpec& /*spec*/) {}
    /// A document or preset has been defined or replaced. Every entity is rebuilt afterwards.
    virtual void onDefinitionsChanged() {}
    /// The time of day has been set. With `skipped`, it has jumped by half an hour or more.
    virtual void onClockSet(bool /*skipped*/) {}

    // The life cycle of an entity.

    /// The entity has taken damage and survived. `by` may be null.
    virtual void onHurt(Slot /*slot*/, Entity /*by*/) {}
    virtual void onDeath(Slot /*slot*/) {}
    /// The entity is alive again, and stands at its home.
    virtual void onRespawn(Slot /*slot*/) {}
    /// The entity has just fallen asleep or woken up.
    virtual void onSleepChanged(Slot /*slot*/) {}
    /// The entity's door has opened or closed, or its light has been switched. `by` may be null.
    virtual void onSwitched(Slot /*slot*/, Entity /*by*/) {}
    /// Reports an entity's activity, which may be unchanged, just before the pools follow it.
    virtual void onActivity(Slot /*slot*/, Activity /*activity*/) {}
    /// The entity is being despawned, and still has all its rows. Game code, such as a node's `abort`, may run here.
    virtual void onDespawn(Slot /*slot*/) {}
    /// The entity's rows are about to be removed, or replaced by a load. Drop every other reference to them.
    virtual void beforeRowsRemoved(Slot /*slot*/) {}

    /// Saves, loads or hashes the state that is not in a pool. It runs after the system's pools.
    virtual void serialize(Archive& /*archive*/, SerializeScope /*scope*/) {}

    // What other peers and the viewer see.

    /// Returns a summary of the entity's state that replicas must stay current with. When it changes, the authority
    /// sends the entity's saved state at once. Other saved state reaches a peer only when that peer takes authority.
    [[nodiscard]] virtual std::uint64_t replicationKey(Slot /*slot*/) const { return 0; }
    /// Fills in this system's part of `World::bearing`.
    virtual void inspect(Slot /*slot*/, Bearing& /*bearing*/) const {}
    /// Appends values for the viewer to show. It must not change the simulation.
    virtual void listDebugValues(Slot /*slot*/, std::vector<DebugValue>& /*values*/) const {}

private:
    friend class AnyComponentPool;
    friend class SystemList;

    Subsystem subsystem_;
    /// In the order of their construction.
    std::vector<AnyComponentPool*> pools_;
};

} // namespace wits::inline model
