#pragma once

#include "brain/character.hpp"
#include "combat/combat_system.hpp"
#include "model/custom_components.hpp"
#include "senses/clue_system.hpp"
#include "squad/squad_system.hpp"
#include "squad/token_system.hpp"
#include "wits/logic.hpp"
#include "wits/mind.hpp"

namespace wits::brain {

class AbilitySystem;
class ConversationSystem;
class CrouchSystem;
class DormancySystem;
class FormationSystem;
class NeedSystem;
class QuerySystem;
class ScheduleSystem;
class ScriptSystem;
class SearchSystem;
class SmartObjectSystem;
class ThreatSystem;

/// A shot flies this many times `Preset::Combat::range`.
inline constexpr float shotRangeFactor = 1.5F;

/// A command that a brain has sent. It is applied after all brains have ticked.
struct BrainCommand {
    Entity from;
    Command command;
};

/// The systems and shared buffers that `Mind` is implemented with.
struct BrainServices {
    SimContext& sim;
    const Registry& registry;
    CustomComponents& customComponents;
    senses::PerceptionSystem& senses;
    senses::ClueSystem& clues;
    const level::LightSystem& lights;
    motion::MotionSystem& motion;
    combat::CombatSystem& combat;
    squad::SquadSystem& squads;
    squad::TokenSystem& tokens;
    std::uint64_t lastActionTicket = 0;
    /// The storage for the result of `Mind::allies`.
    PerJob<FixedVector<Ally, 8>> allies{};
    std::vector<BrainCommand> commands{};
    JobOutput<BrainCommand> commandOutput{sim.jobs, commands};
    /// The value of `Tick::user`.
    void* user = nullptr;
    /// It is null in a world without Lua.
    ScriptSystem* scripts = nullptr;
    /// These systems run after the brains, and set their pointers when they are constructed.
    SmartObjectSystem* objects = nullptr;
    SearchSystem* searches = nullptr;
    ThreatSystem* threat = nullptr;
    AbilitySystem* abilities = nullptr;
    QuerySystem* queries = nullptr;
    FormationSystem* formations = nullptr;
    CrouchSystem* crouching = nullptr;
    NeedSystem* needs = nullptr;
    ScheduleSystem* schedules = nullptr;
    ConversationSystem* conversations = nullptr;
    DormancySystem* dormancy = nullptr;
};

/// Returns an entity's custom component of the type that `tag` identifies, or else its preset's block, or null.
const void* findCustomData(const CustomComponents& components, Slot slot, const Brain* brain, const void* tag);

} // namespace wits::brain

namespace wits {

/// The context of one AI tick. It owns the `Mind` and the `Tick` that nodes receive, and observes the runner.
struct MindImpl final : Observer {
    MindImpl(brain::BrainServices& brainServices, brain::Character& who, brain::Brain* ownBrain,
             brain::Controller owningController, std::uint64_t seed)
        : services(brainServices), character(who), slot(who.slot), brain(ownBrain),
          sensor(services.senses.sensors.find(slot)), controller(owningController),
          tick{.blackboard = who.blackboard, .seed = seed, .observer = this, .mind = &mind, .user = services.user} {
        who.blackboard.setTime(services.sim.now() + who.clockLead);
    }

    static MindImpl& of(Mind& mind) { return *mind.impl_; }

    void emitted(Symbol event, const std::shared_ptr<const Json>& payload) override;
    void stateChanged(Symbol from, Symbol to, Symbol reason) override;
    void left(std::uint32_t node) override;
    void threw(std::string_view what) override;

    /// Reports the `acted` event.
    void reportAction(Symbol action, Entity target, Vec3 position) const;
    /// Drops the host action that `owner` requested, and tells the host if it was still pending.
    void cancelAction(motion::RequestOwner owner) const;

    /// These return the shape of a body that stands upright.
    [[nodiscard]] combat::BodyShape shapeOf(Entity entity) const;
    [[nodiscard]] combat::BodyShape shapeOf(Slot body) const;
    [[nodiscard]] combat::BodyShape ownShape() const { return shapeOf(slot); }
    /// Returns the shape of the entity of `spot`, which is lower if the NPC sees it crouch.
    [[nodiscard]] combat::BodyShape seenShapeOf(const Spot& spot) const;
    /// Returns the position of the eyes of a character that stands at `feet`.
    [[nodiscard]] Vec3 eyeOf(Vec3 feet) const;
    /// Returns the height above its feet of a part of `spot` that the NPC could hit if it stood at `feet`.
    [[nodiscard]] std::optional<float> exposedHeight(Vec3 feet, const Spot& spot) const;
    /// Returns whether `exposedHeight` has a result. It is faster on a level where heights make no difference.
    [[nodiscard]] bool isExposed(Vec3 feet, const Spot& spot) const;
    /// Returns the most by which a shot can stray from its line, in metres for each metre that it flies.
    [[nodiscard]] float spread() const;
    /// Computes `Mind::aimPoint` for a projectile of this speed.
    [[nodiscard]] Vec3 aimPoint(const Spot& spot, float speed) const;
    /// Computes `Mind::lineOfFire` for the NPC standing at `feet`.
    [[nodiscard]] LineOfFire lineOfFire(Vec3 feet, const Spot& spot) const;
    /// Returns whether the NPC, standing at `feet`, would be hidden from a character at `threat`.
    [[nodiscard]] bool isHidden(Vec3 feet, Vec3 threat, bool crouched = false) const;
    /// Computes `Mind::canEngage`, with the NPC's reach or range reduced by `margin` metres for places that it must
    /// first walk to.
    [[nodiscard]] bool testEngagement(const Spot& spot, float margin = 0) const;

    /// Returns until when a request that is repeated on every tick stays in force, if it is not repeated again.
    [[nodiscard]] Duration leaseEnd() const;
    [[nodiscard]] motion::RequestOwner requestOwner() const { return brain::requestOwnerOf(controller, tick.node); }

    brain::BrainServices& services;
    brain::Character& character;
    Slot slot;
    brain::Brain* brain;
    senses::Sensor* sensor;
    brain::Controller controller;
    /// Perceptions do not change during a tick, so the target is picked once: see target_selection.hpp.
    bool picked = false;
    const Spot* pickedTarget = nullptr;
    /// The last result of `Mind::coverAt`. A tree asks the same in several branches, and the level is fixed during a
    /// tick.
    struct CoverAnswer {
        Vec3 point;
        Vec3 threat;
        std::optional<Cover> cover;
    };
    std::optional<CoverAnswer> lastCover;
    Mind mind{*this};
    Tick tick;
};

} // namespace wits
