// Commands: the only way to modify a world. Each struct has the same fields as the JSON command of the same name.
//
// Pass a command to `World::send`, `World::schedule` or `Mind::send`. A command that is invalid or cannot be applied
// produces a `rejected` event. The member `entity` is the entity that the command acts on, which must exist when the
// command is applied. Positions are in world space, in metres.
#pragma once

#include "wits/components.hpp"
#include "wits/value.hpp"

namespace wits {

/// Creates an entity from a scene node, and one from each of its children. The returned `Ticket` holds the new entity.
struct Spawn {
    Node node;
    /// An opaque value for the game's use, returned in `Body::userData`.
    std::uint64_t userData = 0;
};

/// Removes an entity, and the entities that were spawned from its child nodes.
struct Despawn {
    EntityRef entity;
};

/// Moves or turns an entity instantly, without footstep noise. At least one of `to` and `yaw` is required.
struct Teleport {
    EntityRef entity;
    std::optional<Vec3> to;
    /// The new facing, in radians.
    std::optional<float> yaw;
};

/// Reports the pose of an entity that the game moves. Velocity and footstep noise are derived from successive poses. At
/// least one of `to` and `yaw` is required.
struct SetPose {
    EntityRef entity;
    std::optional<Vec3> to;
    /// The new facing, in radians.
    std::optional<float> yaw;
};

/// Makes a player or a plain body find a path to `to` and follow it. Rejected if the entity has no body, is dead or has
/// an active brain, or if the world has no navigation.
struct Walk {
    EntityRef entity;
    Vec3 to;
    /// Metres per second. Defaults to the body's speed.
    std::optional<float> speed;
};

/// Adds a component to an entity, or replaces its component of the same type.
struct SetComponent {
    EntityRef entity;
    Component component;
};

/// Removes a component from an entity. Rejected if the entity has no such component.
struct RemoveComponent {
    EntityRef entity;
    /// The component's JSON name, such as `physics_body`.
    std::string component;
};

/// Makes a noise that NPCs can hear.
struct Noise {
    Vec3 position;
    /// The noise type. The built-in types (`noise`, `footstep`, `run`, `door`, `bottle`, `shout`, `gunshot` and
    /// `explosion`) have defaults for `radius` and `alarming`. Any other type requires `radius`.
    Symbol kind = "noise";
    /// The distance at which a listener of sensitivity 1 stops hearing the noise, in metres.
    std::optional<float> radius;
    /// The entity that made the noise, if listeners are to know it.
    EntityRef by;
    /// Whether the maker's own team also reacts to the noise.
    std::optional<bool> alarming;
};

/// Writes a key on an entity's blackboard.
struct Set {
    EntityRef entity;
    Symbol key;
    /// The value to store. An empty value removes the key.
    Value value;
    /// The time until the key expires. By default it never does.
    std::optional<Duration> lifetime;
    /// If set, this entity is stored instead of `value`.
    EntityRef refersTo;
};

/// Replaces the patrol route of an entity's `Brain` or `Patrol` component.
struct SetRoute {
    EntityRef entity;
    Route route;
};

/// Moves an entity to another team (faction).
struct SetTeam {
    EntityRef entity;
    Symbol team;
};

/// Enables or disables an entity's perception and decision making. Rejected if the entity is dead, or has no brain,
/// behaviour tree, state machine or perceiver.
struct SetActive {
    EntityRef entity;
    bool active = true;
};

/// Sets the target of an entity's `Chase` component or, if it has none, the threat of its `Flee` component.
struct SetTarget {
    EntityRef entity;
    /// An empty reference clears the target.
    EntityRef target;
};

/// Opens or closes a door. Paths and lines of sight are updated in the same step.
struct SetDoor {
    EntityRef entity;
    bool open = true;
};

/// Forces an entity's state machine into a state. Rejected if the entity runs no state machine with that state.
struct SetState {
    EntityRef entity;
    Symbol state;
    /// Reported as the reason of the `stateChanged` event.
    Symbol reason;
};

/// Adds or replaces a behaviour tree, state machine, perception document, factions document or Lua script. Entities
/// that use it switch to the new version immediately (hot reload).
struct Define {
    /// The name by which components and presets refer to the document. For a script, its path in the project.
    std::string name;
    /// The JSON document. For a script, its source code as a JSON string.
    Json document;
};

/// Switches a `Light` component on or off.
struct SetLight {
    EntityRef entity;
    bool on = true;
};

/// The target of a shot or a throw: a position or an entity.
struct Aim {
    Aim() = default;
    Aim(Vec3 position) : point(position) {}
    Aim(EntityRef who) : entity(std::move(who)) {}

    /// The position to aim at. Ignored if `entity` is set.
    Vec3 point;
    EntityRef entity;
};

/// Fires a hitscan shot with a range of 200 m, and makes a `gunshot` noise. A shot that is aimed at the height of the
/// shooter's feet travels horizontally. Rejected if the shooter is dead.
struct Shoot {
    EntityRef entity;
    Aim toward;
    /// The `physical` damage of a hit, before resistances.
    float damage = 25;
};

/// Throws an object over any obstacles. It lands within one second and makes a noise that does not reveal the thrower.
/// Rejected if the thrower is dead.
struct Throw {
    EntityRef entity;
    Aim toward;
    /// The noise on landing: one of the built-in types of `Noise::kind`.
    Symbol kind = "bottle";
};

/// Gives an NPC a perception record (`Spot`) from a sense that the game implements, such as smell. Rejected if the
/// entity has no brain or perceiver.
struct Stimulus {
    EntityRef entity;
    /// The name of the sense, stored in `Spot::source`.
    Symbol source;
    /// Where the stimulus was perceived to be.
    Vec3 position;
    /// The perceived entity, if known.
    EntityRef who;
    /// The stimulus strength, from 0 to 1.
    float strength = 1;
};

/// Alerts an NPC by giving it an alarming perception record with the source `told`. At least one of `who` and
/// `position` is required. Rejected if the entity has no brain or perceiver.
struct Alert {
    EntityRef entity;
    /// The entity that the NPC is alerted to.
    EntityRef who;
    /// The reported position. Defaults to the current position of `who`.
    std::optional<Vec3> position;
};

/// Erases an NPC's perception record of `who`, or all of its records if `who` is empty.
struct Forget {
    EntityRef entity;
    EntityRef who;
};

/// Completes an action that an `actionRequested` event asked the game to carry out. Rejected if the action is no longer
/// pending.
struct FinishAction {
    /// The `Event::ticket` of the request.
    std::uint64_t ticket = 0;
    /// Written in JSON as `result`: "success" or "failure".
    bool succeeded = true;
};

/// Makes an entity speak. This fires a `said` event, which nearby Lua brains hear.
struct Say {
    EntityRef entity;
    std::string text;
    /// A category that the game defines, passed on in the event.
    Symbol speechType;
};

/// Reduces an entity's health. Rejected if the entity has no health or is dead.
struct Damage {
    EntityRef entity;
    /// The health to remove, before resistances. Must not be negative.
    float amount = 0;
    /// The attacker, if any. Damage from a friendly entity is ignored unless `friendlyFire` is on.
    EntityRef by;
    /// Selects the `Resistance` that applies.
    Symbol damageType = "physical";
};

/// Restores an entity's health, up to its maximum. Rejected if the entity has no health or is dead.
struct Heal {
    EntityRef entity;
    /// The health to restore. Must not be negative.
    float amount = 0;
    /// The healer, if any.
    EntityRef by;
    /// Reported in the `healed` event. Resistances do not apply to healing.
    Symbol damageType;
};

/// Switches an NPC to another preset. The NPC keeps its home, its perception records, its fraction of maximum health
/// and its `Brain::settings`.
struct SetPreset {
    EntityRef entity;
    Symbol preset;
};

/// Sets the entity that an NPC follows. An empty `leader` clears it.
struct SetLeader {
    EntityRef entity;
    EntityRef leader;
};

/// Sets the relation of `from` toward `to`. Each is an entity or, if no entity has that name, a team.
struct SetRelation {
    EntityRef from;
    EntityRef to;
    Relation relation = Relation::hostile;
    /// Whether to set the relation in the opposite direction too.
    bool mutual = true;
};

/// Adds or replaces a preset.
struct DefinePreset {
    std::string name;
    /// The preset, in the format of a `*.preset.json` file.
    Json settings;
};

/// Modifies a preset. The change also applies to the presets derived from it, and to existing NPCs that use any of
/// them.
struct TunePreset {
    std::string name;
    /// The keys to change, in the format of a `*.preset.json` file.
    Json settings;
};

/// Gives an NPC a Lua brain, with a new `state` table and a new home position.
struct SetScript {
    EntityRef entity;
    /// The id of the Lua brain. If empty, the NPC returns to its preset's brain.
    Symbol script;
};

/// Moves an NPC into a squad. Rejected if the entity has no brain.
struct JoinSquad {
    EntityRef entity;
    Symbol squad;
    /// The NPC's role in the squad: see `component::Brain::role`. If empty, the role is unchanged.
    Symbol role;
};

/// Removes an NPC from its squad. Rejected if it is in none.
struct LeaveSquad {
    EntityRef entity;
};

/// Moves every member of `squad` to the squad `into`. Rejected if `squad` has no members.
struct MergeSquads {
    Symbol squad;
    Symbol into;
};

/// Transfers ownership of an entity, and with it authority, to a peer. Rejected outside a multiplayer session.
struct SetOwner {
    EntityRef entity;
    /// The new owner, or 0 for none. The hosting peer simulates entities that have no owner.
    int peer = 0;
};

/// Applies one of the game's own commands to an entity: see `Registry::addCommand`.
struct CustomCommand {
    EntityRef entity;
    CustomData command;
};

/// Any command. Later releases may add alternatives.
using Command =
    std::variant<Despawn, Spawn, Teleport, SetPose, Walk, SetComponent, RemoveComponent, Noise, Set, SetRoute, SetTeam,
                 SetActive, SetTarget, SetState, Define, SetDoor, SetLight, Shoot, Throw, Stimulus, Alert, Forget,
                 FinishAction, Say, Damage, Heal, SetPreset, SetLeader, SetRelation, DefinePreset, TunePreset,
                 SetScript, JoinSquad, LeaveSquad, MergeSquads, SetOwner, CustomCommand>;

/// A command with the time at which to apply it, and its source location.
struct TimedCommand {
    Command command;
    /// A world time. The command is applied at the start of the first step that begins at or after it.
    Duration at;
    /// The file and line that the command was read from, reported in a `rejected` event.
    std::string file;
    std::uint32_t line = 0;
    /// An error from reading the command. If not empty, the command is rejected with this message.
    std::string problem;
};

/// A handle to a queued command.
struct Ticket {
    /// Identifies the command. A `rejected` event reports it as `Event::ticket`.
    std::uint64_t number = 0;
    /// For a `Spawn`, the id reserved for the entity, which exists once the command is applied. Otherwise null.
    Entity entity;
};

} // namespace wits
