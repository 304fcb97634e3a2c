// The per-entity state of `BrainSystem`.
#pragma once

#include "brain/patrol_state.hpp"
#include "brain/preset_store.hpp"
#include "core/rare.hpp"

namespace wits::brain {

/// An action that the host has been asked to carry out.
struct HostAction {
    std::uint64_t ticket = 0;
    motion::RequestOwner owner = motion::noOwner;
    Symbol action;
    Entity target;
    Duration deadline;
    Status result = Status::running;
};

/// The state that an entity's brain, tree and state machine share. Every entity with a blackboard has one.
struct Character {
    /// The bytes from the start that most ticks read. This is the amount to prefetch.
    static constexpr std::size_t hotBytes = 72;

    Slot slot = noSlot;
    bool aiming = false;
    /// Whether the last test found that the NPC cannot engage `target`.
    bool targetOutOfReach = false;
    /// The number of shots of the current burst that have been fired.
    std::uint8_t burstShots = 0;
    /// How far the character's time is ahead of the world's. Timers inside a runner's memory cannot be shifted, so a
    /// character that is restored at a different world time keeps its own clock.
    Duration clockLead;
    Blackboard blackboard;

    /// The current target, and when it was acquired.
    Entity target;
    Duration targetAt;
    Duration nextAttack;
    std::uint32_t shots = 0;

    int phase = 0;
    Symbol pose;
    /// The node that set `pose` or the aim.
    motion::RequestOwner poseOwner = motion::noOwner;
    Vec3 aimPoint;
    Vec3 home;
    float homeYaw = 0;
};

/// The `blackboard` of a `brain` component, which is kept for respawning.
struct InitialValues {
    Slot slot = noSlot;
    Blackboard values;
};

void serialize(Columns<InitialValues>& columns);

/// One running behaviour tree or state machine.
struct BehaviorSlot {
    Slot slot = noSlot;
    bool active = true;
    Duration nextTick;
    Duration lastTick;
    std::uint64_t seed = 0;
    Runner runner;
};

/// The behaviour that a `brain` component runs, with its preset and its settings.
struct Brain : BehaviorSlot {
    std::shared_ptr<const ResolvedPreset> resolved;
    /// The state that is reported to the game. A tree keeps its last state while no leaf is active.
    Symbol state;
    /// The state that was set with `Mind::showState`, if any. It overrides the runner's.
    Symbol namedState;
    Agency actedBy = Agency::wits;
    bool hasLeashCenter = false;
    bool addHealth = true;
    /// Whether the team was set explicitly, and so does not follow the preset's.
    bool ownTeam = false;
    /// Whether the component gave a value for `sleeps`. Otherwise only scripted brains sleep.
    bool overridesSleep = false;
    bool sleeps = false;
    PatrolState patrol;
    Rare<std::vector<Symbol>> tags;
    Symbol group;
    Rare<EntityRef> leader;
    Rare<std::vector<HostAction>> actions;
    /// The entity's own script, which overrides its preset's brain.
    Symbol ownScript;
    Rare<Vec3> leashCenter;

    [[nodiscard]] Symbol script() const { return ownScript ? ownScript : resolved->script; }
    [[nodiscard]] Behavior behavior() const { return ownScript ? Behavior() : resolved->behavior; }
};

/// The parts of an entity that can make move and facing requests.
enum class Controller : std::uint8_t {
    brain = 1,
    tree = 2,
    machine = 3,
    patrol = 4,
    chase = 5,
    flee = 6,
    link = 7,
    command = 8,
    /// The tree of a smart object that the entity is using.
    object = 9,
    door = 10,
    ability = 11,
    evade = 12,
    /// The tree of the schedule's current entry.
    schedule = 13
};

/// Returns the request owner that identifies one node of one controller.
constexpr motion::RequestOwner requestOwnerOf(Controller controller, std::uint32_t node = 0) {
    return (static_cast<motion::RequestOwner>(controller) << 24U) | node;
}

} // namespace wits::brain
