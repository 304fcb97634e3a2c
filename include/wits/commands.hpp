// The only way to change a world. Each struct mirrors the JSON command of the same name, key for key.
#pragma once

#include "wits/components.hpp"
#include "wits/value.hpp"

namespace wits {

struct Spawn {
    Node node;
    /// The game's own, handed back with the entity's body.
    std::uint64_t userData = 0;
};

/// Removes its child nodes too.
struct Despawn {
    EntityRef entity;
};

/// Moves without a sound.
struct Teleport {
    EntityRef entity;
    std::optional<Vec3> to;
    std::optional<float> yaw;
};

/// Where the game has moved something. Speed and footsteps are inferred from one pose to the next.
struct SetPose {
    EntityRef entity;
    std::optional<Vec3> to;
    std::optional<float> yaw;
};

/// Routes a player or a plain body.
struct Walk {
    EntityRef entity;
    Vec3 to;
    std::optional<float> speed;
};

struct SetComponent {
    EntityRef entity;
    Component component;
};

struct RemoveComponent {
    EntityRef entity;
    std::string component;
};

/// A named kind has a radius of its own, and may be alarming.
struct Noise {
    Vec3 position;
    Symbol kind = "noise";
    std::optional<float> radius;
    EntityRef by;
    std::optional<bool> alarming;
};

/// Writes a blackboard key. An empty value removes it.
struct Set {
    EntityRef entity;
    Symbol key;
    Value value;
    std::optional<Duration> lifetime;
    /// If given, the value is this entity.
    EntityRef refersTo;
};

struct SetRoute {
    EntityRef entity;
    Route route;
};

struct SetTeam {
    EntityRef entity;
    Symbol team;
};

struct SetActive {
    EntityRef entity;
    bool active = true;
};

/// Of a `chase` or `flee` component.
struct SetTarget {
    EntityRef entity;
    EntityRef target;
};

struct SetDoor {
    EntityRef entity;
    bool open = true;
};

/// Forces a machine into a state.
struct SetState {
    EntityRef entity;
    Symbol state;
    Symbol reason;
};

/// A new or changed tree, machine, perception or factions document; or, under its path in the project, the text of a
/// script. Those who run it change over at once.
struct Define {
    std::string name;
    Json document;
};

struct SetLight {
    EntityRef entity;
    bool on = true;
};

/// Where to aim: at a position, or at an entity.
struct Aim {
    Aim() = default;
    Aim(Vec3 position) : point(position) {}
    Aim(EntityRef who) : entity(std::move(who)) {}

    Vec3 point;
    EntityRef entity;
};

/// An instant shot, and the noise of it. One aimed at the ground flies level.
struct Shoot {
    EntityRef entity;
    Aim toward;
    float damage = 25;
};

/// Makes a noise where it lands, which tells nothing of who threw it.
struct Throw {
    EntityRef entity;
    Aim toward;
    Symbol kind = "bottle";
};

/// Writes a spot from a game's own sense, such as smell.
struct Stimulus {
    EntityRef entity;
    Symbol source;
    Vec3 position;
    EntityRef who;
    float strength = 1;
};

/// Writes a `told` spot: of `who`, at `position`, or both.
struct Alert {
    EntityRef entity;
    EntityRef who;
    std::optional<Vec3> position;
};

/// Everything, unless `who` is given.
struct Forget {
    EntityRef entity;
    EntityRef who;
};

/// Answers an `actionRequested` event.
struct FinishAction {
    std::uint64_t ticket = 0;
    bool succeeded = true; ///< `result` in JSON: "success" or "failure".
};

struct Say {
    EntityRef entity;
    std::string text;
    Symbol speechType;
};

struct Damage {
    EntityRef entity;
    float amount = 0;
    EntityRef by;
    Symbol damageType = "physical";
};

struct Heal {
    EntityRef entity;
    float amount = 0;
    EntityRef by;
    Symbol damageType;
};

struct SetPreset {
    EntityRef entity;
    Symbol preset;
};

struct SetLeader {
    EntityRef entity;
    EntityRef leader;
};

/// Each side is an entity, or else, if its name is no entity's, a team.
struct SetRelation {
    EntityRef from;
    EntityRef to;
    Relation relation = Relation::hostile;
    bool mutual = true;
};

struct DefinePreset {
    std::string name;
    Json settings;
};

/// Changes a preset, all that derive from it, and their living characters.
struct TunePreset {
    std::string name;
    Json settings;
};

/// Gives a character a Lua brain, with a fresh `state` and home; with none it goes back to its preset's.
struct SetScript {
    EntityRef entity;
    Symbol script;
};

struct JoinSquad {
    EntityRef entity;
    Symbol squad;
    /// As it was, unless given.
    Symbol role;
};

struct LeaveSquad {
    EntityRef entity;
};

struct MergeSquads {
    Symbol squad;
    Symbol into;
};

/// Hands a character to a peer; 0 is for no owner.
struct SetOwner {
    EntityRef entity;
    int peer = 0;
};

/// Any one command. More kinds will be added.
using Command =
    std::variant<Despawn, Spawn, Teleport, SetPose, Walk, SetComponent, RemoveComponent, Noise, Set, SetRoute, SetTeam,
                 SetActive, SetTarget, SetState, Define, SetDoor, SetLight, Shoot, Throw, Stimulus, Alert, Forget,
                 FinishAction, Say, Damage, Heal, SetPreset, SetLeader, SetRelation, DefinePreset, TunePreset,
                 SetScript, JoinSquad, LeaveSquad, MergeSquads, SetOwner>;

struct TimedCommand {
    Command command;
    /// Applied at the start of the first step that begins at or after this.
    Duration at;
    /// Where it was written, for a `rejected` event to give.
    std::string file;
    std::uint32_t line = 0;
    /// Why it could not be read. It is then rejected with this message.
    std::string problem;
};

/// The receipt for a command.
struct Ticket {
    /// What a `rejected` event echoes.
    std::uint64_t number = 0;
    /// For a spawn, the entity that it will make.
    Entity entity;
};

} // namespace wits
