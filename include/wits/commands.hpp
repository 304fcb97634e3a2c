// Commands: the only way to modify a world. Each struct has the same fields as the JSON command of the same name.
//
// Pass a command to `World::send`, `World::schedule` or `Mind::send`. A command that is invalid or cannot be applied
// produces a `rejected` event. The member `entity` is the entity that the command acts on, which must exist when the
// command is applied. Positions are in world space, in metres.
#pragma once

#include "wits/components.hpp"
#include "wits/value.hpp"

namespace wits {

/// The target of a shot or a throw: a position or an entity.
struct Aim {
    Aim() = default;
    Aim(Vec3 position) : point(position) {}
    Aim(EntityRef who) : entity(std::move(who)) {}

    /// The position to aim at. Ignored if `entity` is set.
    Vec3 point;
    EntityRef entity;
};

/// Applies one of the game's own commands to an entity: see `Registry::addCommand`.
struct CustomCommand {
    EntityRef entity;
    CustomData command;
};

// BEGIN GENERATED commands, from api/commands.js. Do not edit.
/// Removes an entity, and the entities that were spawned from its child nodes.
struct Despawn {
    EntityRef entity;
};

/// Creates an entity from a scene node, and one from each of its children. The command's ticket holds the new entity.
struct Spawn {
    /// The scene node to spawn.
    Node node;
    /// An opaque integer for the game's use, returned with the entity's body.
    std::uint64_t userData = 0;
    /// The entity that the new ones belong to, which has nothing to do with `setOwner`. Hazards spare its friends, NPCs
    /// start with its enemies, and with `evade` it removes them when it evades or dies.
    EntityRef owner;
};

/// Moves or turns an entity instantly, without footstep noise. At least one of `to` and `yaw` is required.
struct Teleport {
    EntityRef entity;
    /// The entity's new position.
    std::optional<Vec3> to;
    /// The entity's new facing (radians).
    std::optional<float> yaw;
};

/// Reports the pose of an entity that the game moves. Velocity and footstep noise are derived from successive poses. At
/// least one of `to` and `yaw` is required.
struct SetPose {
    EntityRef entity;
    /// The entity's new position.
    std::optional<Vec3> to;
    /// The entity's new facing (radians).
    std::optional<float> yaw;
};

/// Makes a player or a plain body find a path and follow it. It is rejected if the entity has no body, is dead or has
/// an active brain, or if the world has no navigation.
struct Walk {
    EntityRef entity;
    /// The destination to find a path to.
    Vec3 to;
    /// The movement speed; by default the body's speed (m/s).
    std::optional<float> speed;
};

/// Adds a component to an entity, or replaces its component of the same type.
struct SetComponent {
    EntityRef entity;
    /// The component to add or replace.
    Component component;
};

/// Removes a component from an entity. It is rejected if the entity has no such component.
struct RemoveComponent {
    EntityRef entity;
    /// The name of the component to remove, such as `physics_body`.
    std::string component;
};

/// Makes a noise that NPCs can hear. The built-in types (`noise`, `footstep`, `run`, `door`, `bottle`, `shout`,
/// `gunshot` and `explosion`) have defaults for `radius` and `alarming`. Any other type requires a `radius`.
struct Noise {
    /// The position of the noise.
    Vec3 position;
    /// The noise type.
    Symbol kind = "noise";
    /// How far a listener of sensitivity 1 hears it; by default the radius of its type (m).
    std::optional<float> radius;
    /// The entity that made the noise, which listeners then identify.
    EntityRef by;
    /// Whether the maker's own team also reacts to the noise.
    std::optional<bool> alarming;
};

/// Writes a key on an entity's blackboard. In JSON, the value `{"entity": NAME}` stores an entity, and `{"entity": ID,
/// "sensed": true}` one that the NPC finds at its last known position.
struct Set {
    EntityRef entity;
    /// The blackboard key.
    Symbol key;
    /// The value to write; null removes the key.
    Value value;
    /// The time until the key expires; by default it never does (s).
    std::optional<Duration> lifetime;
    /// If set, this entity is stored instead of `value`.
    EntityRef refersTo;
};

/// Replaces the patrol route of an entity's `brain` or `patrol` component.
struct SetRoute {
    EntityRef entity;
    /// The new patrol route.
    Route route;
};

/// Moves an entity to another team (faction).
struct SetTeam {
    EntityRef entity;
    /// The entity's new team.
    Symbol team;
};

/// Enables or disables an entity's perception and decision making. Disabling them aborts the running actions. A state
/// machine stays in its state, and resumes there without rerunning its entry actions. It is rejected if the entity is
/// dead, or has no brain, behaviour tree, state machine or perceiver.
struct SetActive {
    EntityRef entity;
    /// Whether perception and decision making are enabled.
    bool active = true;
};

/// Sets the target of an entity's `chase` component or, if it has none, the threat of its `flee` component.
struct SetTarget {
    EntityRef entity;
    /// The entity to chase or flee from; null for none.
    EntityRef target;
};

/// Forces an entity's state machine into a state. It is rejected if the entity runs no state machine with that state.
struct SetState {
    EntityRef entity;
    /// The state to enter.
    Symbol state;
    /// The reason to report in the `stateChanged` event.
    Symbol reason;
};

/// Adds or replaces a behaviour tree, a state machine, a perception or factions document, or a Lua script. Entities
/// that use it switch to the new version immediately. Hot reload uses this command.
struct Define {
    /// The name by which components and presets refer to the document; for a script, its path in the project.
    std::string name;
    /// The behaviour tree, state machine or settings, or the source code of a script as a string.
    Json document;
};

/// Opens or closes a door, even a locked one. Paths and lines of sight are updated in the same step.
struct SetDoor {
    EntityRef entity;
    /// True opens the door, and false closes it.
    bool open = true;
    /// The character that works the door, which then makes the `door` noise.
    EntityRef by;
    /// Whether the door is locked from now on; by default unchanged.
    std::optional<bool> locked;
};

/// Switches a `light` component on or off.
struct SetLight {
    EntityRef entity;
    /// True switches the light on, and false switches it off.
    bool on = true;
    /// The character that switches the light.
    EntityRef by;
};

/// Fires a hitscan shot with a range of 200 m, and makes a `gunshot` noise. A shot that is aimed at the height of the
/// shooter's feet travels horizontally. It is rejected if the shooter is dead.
struct Shoot {
    EntityRef entity;
    /// The position or entity to aim at.
    Aim toward;
    /// The `physical` damage of a hit, before resistances.
    float damage = 25;
};

/// Throws an object over any obstacles. It lands within one second, and makes a noise that does not reveal the thrower.
/// It is rejected if the thrower is dead.
struct Throw {
    EntityRef entity;
    /// The position or entity to aim at.
    Aim toward;
    /// The built-in noise type that the object makes on landing.
    Symbol kind = "bottle";
};

/// Gives an NPC a perception record (spot) from a sense that the game implements, such as smell. It is rejected if the
/// entity has no brain or perceiver.
struct Stimulus {
    EntityRef entity;
    /// The name of the game's custom sense.
    Symbol source;
    /// The perceived position.
    Vec3 position;
    /// The perceived entity, if it is known.
    EntityRef who;
    /// The stimulus strength.
    float strength = 1;
};

/// Gives an NPC an alarming perception record with the source `told`, as if an ally had reported it. At least one of
/// `who` and `position` is required. It is rejected if the entity has no brain or perceiver.
struct Alert {
    EntityRef entity;
    /// The entity that the NPC is alerted to.
    EntityRef who;
    /// The reported position; by default that entity's current position.
    std::optional<Vec3> position;
};

/// Erases one of an NPC's perception records, or all of them.
struct Forget {
    EntityRef entity;
    /// The entity to forget; by default all perception records are erased.
    EntityRef who;
};

/// Completes an action that an `actionRequested` event asked the game to carry out. It is rejected if the action is no
/// longer pending.
struct FinishAction {
    /// The ticket of the `actionRequested` event.
    std::uint64_t ticket = 0;
    /// Whether the action succeeded.
    bool succeeded = true;
};

/// Makes an entity speak. This fires a `said` event, which nearby Lua brains hear.
struct Say {
    EntityRef entity;
    /// The text to say.
    std::string text;
    /// A category of speech that the game defines.
    Symbol speechType;
};

/// Reduces an entity's health. Damage from a friendly entity is ignored unless `friendlyFire` is on. It is rejected if
/// the entity has no health or is dead.
struct Damage {
    EntityRef entity;
    /// The health to remove, before resistances.
    float amount = 0;
    /// The attacker.
    EntityRef by;
    /// The damage type, which selects the resistance that applies.
    Symbol damageType = "physical";
};

/// Restores an entity's health, up to its maximum. It is rejected if the entity has no health or is dead.
struct Heal {
    EntityRef entity;
    /// The health to restore.
    float amount = 0;
    /// The healer.
    EntityRef by;
    /// The type to report in the `healed` event. Resistances do not apply.
    Symbol damageType;
};

/// Switches an NPC to another preset. The NPC keeps its home, its perception records, its fraction of maximum health
/// and its brain's `settings`.
struct SetPreset {
    EntityRef entity;
    /// The NPC's new preset.
    Symbol preset;
};

/// Sets the entity that an NPC follows.
struct SetLeader {
    EntityRef entity;
    /// The entity that the NPC follows; null for none.
    EntityRef leader;
};

/// Sets the relation of `from` toward `to`. A name refers to an entity or, if no entity has that name, to a team.
struct SetRelation {
    /// The team or entity that holds the relation.
    EntityRef from;
    /// The team or entity that the relation is toward.
    EntityRef to;
    /// The relation of the first toward the second.
    Relation relation = Relation::hostile;
    /// Whether the relation also holds in the opposite direction.
    bool mutual = true;
};

/// Adds or replaces a preset.
struct DefinePreset {
    /// The name of the preset.
    std::string name;
    /// The preset's settings, as in a preset file.
    Json settings;
};

/// Changes a preset, the presets that derive from it, and the existing NPCs that use them.
struct TunePreset {
    /// The preset to change.
    std::string name;
    /// The keys to change, as in a preset file.
    Json settings;
};

/// Gives an NPC a Lua brain, with a new `state` table and a new home position.
struct SetScript {
    EntityRef entity;
    /// The id of the NPC's new Lua brain; null for its preset's brain.
    Symbol script;
};

/// Moves an NPC into a squad. It is rejected if the entity has no brain.
struct JoinSquad {
    EntityRef entity;
    /// The squad to join.
    Symbol squad;
    /// The NPC's role in the squad; by default unchanged.
    Symbol role;
};

/// Removes an NPC from its squad. It is rejected if the NPC is in none.
struct LeaveSquad {
    EntityRef entity;
};

/// Moves every member of one squad to another. It is rejected if the first has no members.
struct MergeSquads {
    /// The squad whose members move.
    Symbol squad;
    /// The squad that they join.
    Symbol into;
};

/// Transfers ownership of an entity, and with it authority, to a peer. The hosting peer simulates the entities that
/// have no owner. It is rejected outside a multiplayer session.
struct SetOwner {
    EntityRef entity;
    /// The peer that becomes the entity's owner; 0 for none.
    int peer = 0;
};

/// Digs out or walls up a rectangle of cells, on the grid of the scene or of its chunks. Paths and lines of sight are
/// updated in the same step. It is rejected if the rectangle covers no cell.
struct SetCells {
    /// A point in the cell at one corner of the rectangle.
    Vec3 from;
    /// A point in the cell at the opposite corner; by default the same cell.
    std::optional<Vec3> to;
    /// True makes the cells walkable, and false makes them walls.
    bool open = true;
};

/// Makes an NPC say one of its preset's `barks`. It says nothing if it has no line for the situation, or must keep
/// quiet for now. It is rejected if the entity has no brain.
struct Bark {
    EntityRef entity;
    /// A key of the preset's `barks`.
    Symbol situation;
};

/// Starts one of an NPC's or a player's abilities. With neither `target` nor `position`, an NPC chooses by the
/// ability's rule, and a player aims ahead. It is rejected if the ability is not ready or its target is out of range,
/// or if the entity is dead, stunned or busy with another.
struct UseAbility {
    EntityRef entity;
    /// The name of the ability.
    Symbol ability;
    /// The entity to use it on.
    EntityRef target;
    /// The place to aim it at, instead of an entity.
    std::optional<Vec3> position;
};

/// Cancels an entity's wind-up. It is rejected if there is none, or if the ability is not `interruptible`.
struct Interrupt {
    EntityRef entity;
};

/// Changes an enemy's threat on an NPC's threat table, and adds that enemy if need be. It is rejected if the NPC has no
/// table.
struct AddThreat {
    EntityRef entity;
    /// The enemy.
    EntityRef who;
    /// The threat to add; negative to take some away.
    float amount = 0;
};

/// Makes an NPC attack an enemy for a while, and raises that enemy's threat to the highest on its table. It is rejected
/// if the NPC has no table.
struct Taunt {
    EntityRef entity;
    /// The enemy that taunts.
    EntityRef who;
    /// How long the NPC must attack it; by default 3 s (s).
    std::optional<Duration> seconds;
};

/// Moves the clock forward to a time of day, or back if that time is less than half an hour ago. After a skip of half
/// an hour or more, each NPC is where its schedule says. To own the clock, a game stops it and sends its own time as
/// often as it likes.
struct SetClock {
    /// The time of day.
    double time;
    /// The length of a day from now on; 0 stops the clock (s).
    std::optional<Duration> dayLength;
};

/// Any command. Later releases may add alternatives.
using Command =
    std::variant<Despawn, Spawn, Teleport, SetPose, Walk, SetComponent, RemoveComponent, Noise, Set, SetRoute, SetTeam,
                 SetActive, SetTarget, SetState, Define, SetDoor, SetLight, Shoot, Throw, Stimulus, Alert, Forget,
                 FinishAction, Say, Damage, Heal, SetPreset, SetLeader, SetRelation, DefinePreset, TunePreset,
                 SetScript, JoinSquad, LeaveSquad, MergeSquads, SetOwner, SetCells, Bark, UseAbility, Interrupt,
                 AddThreat, Taunt, SetClock, CustomCommand>;
// END GENERATED commands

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
