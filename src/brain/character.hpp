// The state of those who think.
#pragma once

#include "brain/patrol_state.hpp"
#include "brain/preset_store.hpp"

namespace wits::brain {

/// Something that the host has been asked to carry out.
struct HostAction {
    std::uint64_t ticket = 0;
    motion::RequestOwner owner = motion::noOwner;
    Symbol action;
    Entity target;
    Duration deadline;
    Status result = Status::running;
};

/// What an entity's brain, tree and machine share. Anything that has a blackboard has one.
struct Character {
    Slot slot = noSlot;
    Vec3 home;
    float homeYaw = 0;
    /// The node that set its pose or its aim.
    motion::RequestOwner poser = motion::noOwner;
    /// How far its own time runs ahead of the world's. Timers inside a runner's memory cannot be moved, so a character
    /// that is restored into another time keeps its own.
    Duration clockLead;
    Blackboard blackboard;

    /// Whom it is after, and since when.
    Entity target;
    Duration targetAt;
    Duration nextAttack;
    std::uint32_t shots = 0;

    int phase = 0;
    Symbol pose;
    bool aiming = false;
    Vec3 aimPoint;
};

/// One tree or machine that a character runs.
struct BehaviorSlot {
    Slot slot = noSlot;
    bool active = true;
    Duration nextThink;
    Duration lastThink;
    std::uint64_t seed = 0;
    Runner runner;
};

struct Brain : BehaviorSlot {
    std::shared_ptr<const ResolvedPreset> resolved;
    /// What it shows. A tree keeps its last while no leaf is active.
    Symbol state;
    PatrolState patrol;
    std::vector<Symbol> tags;
    /// What its code has said that its state is, if it has.
    Symbol namedState;
    Symbol group;
    EntityRef leader;
    std::vector<HostAction> actions;
    /// Its own, which comes before its preset's brain.
    Symbol ownScript;
    Vec3 leashCenter;
    bool hasLeashCenter = false;
    bool addHealth = true;
    /// Its team was given to it, and does not follow its preset's.
    bool ownTeam = false;
    Agency actedBy = Agency::wits;
    /// What its component said of sleep, if it said.
    bool hasSleeps = false;
    bool sleeps = false;

    [[nodiscard]] Symbol script() const { return ownScript ? ownScript : resolved->script; }
    [[nodiscard]] Behavior behavior() const { return ownScript ? Behavior() : resolved->behavior; }
};

/// The things on one entity that can give its body orders.
enum class Controller : std::uint8_t {
    brain = 1,
    tree = 2,
    machine = 3,
    patrol = 4,
    chase = 5,
    flee = 6,
    link = 7,
    command = 8
};

constexpr motion::RequestOwner requestOwnerOf(Controller controller, std::uint32_t node = 0) {
    return (static_cast<motion::RequestOwner>(controller) << 24U) | node;
}

} // namespace wits::brain
