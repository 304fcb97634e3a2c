// The JSON forms of Wits: commands, and the lines of a trace.
// Generated from api/ by ./dev generate. Do not edit.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
/** A position or direction in metres, with Y up. A trace always has the first form. */
export type Vector = [number, number, number] | { x?: number; y?: number; z?: number };
/** An entity's name or id. */
export type EntityRef = string | number;

/** What every command may have. */
export interface Timed {
  /** The world time at which to apply the command, in seconds. */
  at?: number;
}

/** Removes an entity, and the entities that were spawned from its child nodes. */
export interface DespawnCommand extends Timed {
  do: 'despawn';
  /** The entity that the command acts on. */
  entity: EntityRef;
}

/**
 * Creates an entity from a scene node, and one from each of its children. The command's ticket holds the new entity.
 */
export interface SpawnCommand extends Timed {
  do: 'spawn';
  /** The scene node to spawn. */
  node: Json;
  /** An opaque integer for the game's use, returned with the entity's body. */
  userData?: number;
  /**
   * The entity that the new ones belong to, which has nothing to do with `setOwner`. Hazards spare its friends, NPCs
   * start with its enemies, and with `evade` it removes them when it evades or dies.
   */
  owner?: EntityRef | null;
}

/** Moves or turns an entity instantly, without footstep noise. At least one of `to` and `yaw` is required. */
export interface TeleportCommand extends Timed {
  do: 'teleport';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The entity's new position. */
  to?: Vector;
  /** The entity's new facing. */
  yaw?: number;
}

/**
 * Reports the pose of an entity that the game moves. Velocity and footstep noise are derived from successive poses.
 * At least one of `to` and `yaw` is required.
 */
export interface SetPoseCommand extends Timed {
  do: 'setPose';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The entity's new position. */
  to?: Vector;
  /** The entity's new facing. */
  yaw?: number;
}

/**
 * Makes a player or a plain body find a path and follow it. It is rejected if the entity has no body, is dead or has
 * an active brain, or if the world has no navigation.
 */
export interface WalkCommand extends Timed {
  do: 'walk';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The destination to find a path to. */
  to: Vector;
  /** The movement speed; by default the body's speed. */
  speed?: number;
}

/** Adds a component to an entity, or replaces its component of the same type. */
export interface SetComponentCommand extends Timed {
  do: 'setComponent';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The component to add or replace. */
  component: Json;
}

/** Removes a component from an entity. It is rejected if the entity has no such component. */
export interface RemoveComponentCommand extends Timed {
  do: 'removeComponent';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The name of the component to remove, such as `physics_body`. */
  component: string;
}

/**
 * Makes a noise that NPCs can hear. The built-in types (`noise`, `footstep`, `run`, `door`, `bottle`, `shout`,
 * `gunshot` and `explosion`) have defaults for `radius` and `alarming`. Any other type requires a `radius`.
 */
export interface NoiseCommand extends Timed {
  do: 'noise';
  /** The position of the noise. */
  position: Vector;
  /** The noise type. */
  kind?: string | null;
  /** How far a listener of sensitivity 1 hears it; by default the radius of its type. */
  radius?: number;
  /** The entity that made the noise, which listeners then identify. */
  by?: EntityRef | null;
  /** Whether the maker's own team also reacts to the noise. */
  alarming?: boolean;
}

/**
 * Writes a key on an entity's blackboard. In JSON, the value `{"entity": NAME}` stores an entity, and `{"entity": ID,
 * "sensed": true}` one that the NPC finds at its last known position.
 */
export interface SetCommand extends Timed {
  do: 'set';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The blackboard key. */
  key: string;
  /** The value to write; null removes the key. */
  value?: Json;
  /** The time until the key expires; by default it never does. */
  lifetime?: number;
}

/** Replaces the patrol route of an entity's `brain` or `patrol` component. */
export interface SetRouteCommand extends Timed {
  do: 'setRoute';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The new patrol route. */
  route: Json;
}

/** Moves an entity to another team (faction). */
export interface SetTeamCommand extends Timed {
  do: 'setTeam';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The entity's new team. */
  team: string;
}

/**
 * Enables or disables an entity's perception and decision making. Disabling them aborts the running actions. A state
 * machine stays in its state, and resumes there without rerunning its entry actions. It is rejected if the entity is
 * dead, or has no brain, behaviour tree, state machine or perceiver.
 */
export interface SetActiveCommand extends Timed {
  do: 'setActive';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** Whether perception and decision making are enabled. */
  active: boolean;
}

/** Sets the target of an entity's `chase` component or, if it has none, the threat of its `flee` component. */
export interface SetTargetCommand extends Timed {
  do: 'setTarget';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The entity to chase or flee from; null for none. */
  target?: EntityRef | null;
}

/**
 * Forces an entity's state machine into a state. It is rejected if the entity runs no state machine with that state.
 */
export interface SetStateCommand extends Timed {
  do: 'setState';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The state to enter. */
  state: string;
  /** The reason to report in the `stateChanged` event. */
  reason?: string | null;
}

/**
 * Adds or replaces a behaviour tree, a state machine, a perception or factions document, or a Lua script. Entities
 * that use it switch to the new version immediately. Hot reload uses this command.
 */
export interface DefineCommand extends Timed {
  do: 'define';
  /** The name by which components and presets refer to the document; for a script, its path in the project. */
  name: string;
  /** The behaviour tree, state machine or settings, or the source code of a script as a string. */
  document: Json;
}

/** Opens or closes a door, even a locked one. Paths and lines of sight are updated in the same step. */
export interface SetDoorCommand extends Timed {
  do: 'setDoor';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** True opens the door, and false closes it. */
  open: boolean;
  /** The character that works the door, which then makes the `door` noise. */
  by?: EntityRef | null;
  /** Whether the door is locked from now on; by default unchanged. */
  locked?: boolean;
}

/** Switches a `light` component on or off. */
export interface SetLightCommand extends Timed {
  do: 'setLight';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** True switches the light on, and false switches it off. */
  on: boolean;
  /** The character that switches the light. */
  by?: EntityRef | null;
}

/**
 * Fires a hitscan shot with a range of 200 m, and makes a `gunshot` noise. A shot that is aimed at the height of the
 * shooter's feet travels horizontally. It is rejected if the shooter is dead.
 */
export interface ShootCommand extends Timed {
  do: 'shoot';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The position or entity to aim at. */
  toward: Vector | EntityRef;
  /** The `physical` damage of a hit, before resistances. */
  damage?: number;
}

/**
 * Throws an object over any obstacles. It lands within one second, and makes a noise that does not reveal the
 * thrower. It is rejected if the thrower is dead.
 */
export interface ThrowCommand extends Timed {
  do: 'throw';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The position or entity to aim at. */
  toward: Vector | EntityRef;
  /** The built-in noise type that the object makes on landing. */
  kind?: string | null;
}

/**
 * Gives an NPC a perception record (spot) from a sense that the game implements, such as smell. It is rejected if the
 * entity has no brain or perceiver.
 */
export interface StimulusCommand extends Timed {
  do: 'stimulus';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The name of the game's custom sense. */
  source: string;
  /** The perceived position. */
  position: Vector;
  /** The perceived entity, if it is known. */
  who?: EntityRef | null;
  /** The stimulus strength. */
  strength?: number;
}

/**
 * Gives an NPC an alarming perception record with the source `told`, as if an ally had reported it. At least one of
 * `who` and `position` is required. It is rejected if the entity has no brain or perceiver.
 */
export interface AlertCommand extends Timed {
  do: 'alert';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The entity that the NPC is alerted to. */
  who?: EntityRef | null;
  /** The reported position; by default that entity's current position. */
  position?: Vector;
}

/** Erases one of an NPC's perception records, or all of them. */
export interface ForgetCommand extends Timed {
  do: 'forget';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The entity to forget; by default all perception records are erased. */
  who?: EntityRef | null;
}

/**
 * Completes an action that an `actionRequested` event asked the game to carry out. It is rejected if the action is no
 * longer pending.
 */
export interface FinishActionCommand extends Timed {
  do: 'finishAction';
  /** The ticket of the `actionRequested` event. */
  ticket: number;
  /** Whether the action succeeded. */
  result?: boolean | 'success' | 'failure';
}

/** Makes an entity speak. This fires a `said` event, which nearby Lua brains hear. */
export interface SayCommand extends Timed {
  do: 'say';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The text to say. */
  text: string;
  /** A category of speech that the game defines. */
  speechType?: string | null;
}

/**
 * Reduces an entity's health. Damage from a friendly entity is ignored unless `friendlyFire` is on. It is rejected if
 * the entity has no health or is dead.
 */
export interface DamageCommand extends Timed {
  do: 'damage';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The health to remove, before resistances. */
  amount: number;
  /** The attacker. */
  by?: EntityRef | null;
  /** The damage type, which selects the resistance that applies. */
  damageType?: string | null;
}

/** Restores an entity's health, up to its maximum. It is rejected if the entity has no health or is dead. */
export interface HealCommand extends Timed {
  do: 'heal';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The health to restore. */
  amount: number;
  /** The healer. */
  by?: EntityRef | null;
  /** The type to report in the `healed` event. Resistances do not apply. */
  damageType?: string | null;
}

/**
 * Switches an NPC to another preset. The NPC keeps its home, its perception records, its fraction of maximum health
 * and its brain's `settings`.
 */
export interface SetPresetCommand extends Timed {
  do: 'setPreset';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The NPC's new preset. */
  preset: string;
}

/** Sets the entity that an NPC follows. */
export interface SetLeaderCommand extends Timed {
  do: 'setLeader';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The entity that the NPC follows; null for none. */
  leader?: EntityRef | null;
}

/**
 * Sets the relation of `from` toward `to`. A name refers to an entity or, if no entity has that name, to a team.
 */
export interface SetRelationCommand extends Timed {
  do: 'setRelation';
  /** The team or entity that holds the relation. */
  from: EntityRef;
  /** The team or entity that the relation is toward. */
  to: EntityRef;
  /** The relation of the first toward the second. */
  relation: 'hostile' | 'neutral' | 'friendly';
  /** Whether the relation also holds in the opposite direction. */
  mutual?: boolean;
}

/** Adds or replaces a preset. */
export interface DefinePresetCommand extends Timed {
  do: 'definePreset';
  /** The name of the preset. */
  name: string;
  /** The preset's settings, as in a preset file. */
  settings?: Json;
}

/** Changes a preset, the presets that derive from it, and the existing NPCs that use them. */
export interface TunePresetCommand extends Timed {
  do: 'tunePreset';
  /** The preset to change. */
  name: string;
  /** The keys to change, as in a preset file. */
  settings?: Json;
}

/** Gives an NPC a Lua brain, with a new `state` table and a new home position. */
export interface SetScriptCommand extends Timed {
  do: 'setScript';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The id of the NPC's new Lua brain; null for its preset's brain. */
  script?: string | null;
}

/** Moves an NPC into a squad. It is rejected if the entity has no brain. */
export interface JoinSquadCommand extends Timed {
  do: 'joinSquad';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The squad to join. */
  squad: string;
  /** The NPC's role in the squad; by default unchanged. */
  role?: string | null;
}

/** Removes an NPC from its squad. It is rejected if the NPC is in none. */
export interface LeaveSquadCommand extends Timed {
  do: 'leaveSquad';
  /** The entity that the command acts on. */
  entity: EntityRef;
}

/** Moves every member of one squad to another. It is rejected if the first has no members. */
export interface MergeSquadsCommand extends Timed {
  do: 'mergeSquads';
  /** The squad whose members move. */
  squad: string;
  /** The squad that they join. */
  into: string;
}

/**
 * Transfers ownership of an entity, and with it authority, to a peer. The hosting peer simulates the entities that
 * have no owner. It is rejected outside a multiplayer session.
 */
export interface SetOwnerCommand extends Timed {
  do: 'setOwner';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The peer that becomes the entity's owner; 0 for none. */
  peer?: number;
}

/**
 * Digs out or walls up a rectangle of cells, on the grid of the scene or of its chunks. Paths and lines of sight are
 * updated in the same step. It is rejected if the rectangle covers no cell.
 */
export interface SetCellsCommand extends Timed {
  do: 'setCells';
  /** A point in the cell at one corner of the rectangle. */
  from: Vector;
  /** A point in the cell at the opposite corner; by default the same cell. */
  to?: Vector;
  /** True makes the cells walkable, and false makes them walls. */
  open: boolean;
}

/**
 * Makes an NPC say one of its preset's `barks`. It says nothing if it has no line for the situation, or must keep
 * quiet for now. It is rejected if the entity has no brain.
 */
export interface BarkCommand extends Timed {
  do: 'bark';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** A key of the preset's `barks`. */
  situation: string;
}

/**
 * Starts one of an NPC's or a player's abilities. With neither `target` nor `position`, an NPC chooses by the
 * ability's rule, and a player aims ahead. It is rejected if the ability is not ready or its target is out of range,
 * or if the entity is dead, stunned or busy with another.
 */
export interface UseAbilityCommand extends Timed {
  do: 'useAbility';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The name of the ability. */
  ability: string;
  /** The entity to use it on. */
  target?: EntityRef | null;
  /** The place to aim it at, instead of an entity. */
  position?: Vector;
}

/** Cancels an entity's wind-up. It is rejected if there is none, or if the ability is not `interruptible`. */
export interface InterruptCommand extends Timed {
  do: 'interrupt';
  /** The entity that the command acts on. */
  entity: EntityRef;
}

/**
 * Changes an enemy's threat on an NPC's threat table, and adds that enemy if need be. It is rejected if the NPC has
 * no table.
 */
export interface AddThreatCommand extends Timed {
  do: 'addThreat';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The enemy. */
  who: EntityRef;
  /** The threat to add; negative to take some away. */
  amount: number;
}

/**
 * Makes an NPC attack an enemy for a while, and raises that enemy's threat to the highest on its table. It is
 * rejected if the NPC has no table.
 */
export interface TauntCommand extends Timed {
  do: 'taunt';
  /** The entity that the command acts on. */
  entity: EntityRef;
  /** The enemy that taunts. */
  who: EntityRef;
  /** How long the NPC must attack it; by default 3 s. */
  seconds?: number;
}

/**
 * Moves the clock forward to a time of day, or back if that time is less than half an hour ago. After a skip of half
 * an hour or more, each NPC is where its schedule says. To own the clock, a game stops it and sends its own time as
 * often as it likes.
 */
export interface SetClockCommand extends Timed {
  do: 'setClock';
  /** The time of day. */
  time: number | string;
  /** The length of a day from now on; 0 stops the clock. */
  dayLength?: number;
}

export type Command =
  | DespawnCommand
  | SpawnCommand
  | TeleportCommand
  | SetPoseCommand
  | WalkCommand
  | SetComponentCommand
  | RemoveComponentCommand
  | NoiseCommand
  | SetCommand
  | SetRouteCommand
  | SetTeamCommand
  | SetActiveCommand
  | SetTargetCommand
  | SetStateCommand
  | DefineCommand
  | SetDoorCommand
  | SetLightCommand
  | ShootCommand
  | ThrowCommand
  | StimulusCommand
  | AlertCommand
  | ForgetCommand
  | FinishActionCommand
  | SayCommand
  | DamageCommand
  | HealCommand
  | SetPresetCommand
  | SetLeaderCommand
  | SetRelationCommand
  | DefinePresetCommand
  | TunePresetCommand
  | SetScriptCommand
  | JoinSquadCommand
  | LeaveSquadCommand
  | MergeSquadsCommand
  | SetOwnerCommand
  | SetCellsCommand
  | BarkCommand
  | UseAbilityCommand
  | InterruptCommand
  | AddThreatCommand
  | TauntCommand
  | SetClockCommand;

/** What every line of a trace has. */
export interface TraceLine {
  step: number;
  /** The world time, in seconds. */
  t: number;
}

/** What every event has. */
export interface EventLine extends TraceLine {
  /** The name of the entity that it happened to. */
  entity: string | null;
}

/** The NPC becomes fully aware of an entity that it sees. */
export interface SpottedEvent extends EventLine {
  type: 'spotted';
  /** The perceived entity, if the NPC knows it. */
  who?: string | null;
  /** The perceived position. */
  position: Vector;
}

/** The NPC loses sight of an entity that it had spotted. */
export interface LostEvent extends EventLine {
  type: 'lost';
  /** The perceived entity, if the NPC knows it. */
  who?: string | null;
  /** The perceived position. */
  position: Vector;
}

/** A perception record expires or is removed. */
export interface ForgotEvent extends EventLine {
  type: 'forgot';
  /** The perceived entity, if the NPC knows it. */
  who?: string | null;
  /** The perceived position. */
  position: Vector;
}

/** The NPC hears a noise. */
export interface HeardEvent extends EventLine {
  type: 'heard';
  /** The noise type, such as `footstep`. */
  kind: string;
  /** The loudness at the listener, from 0 to 1. */
  strength: number;
  /** The perceived entity, if the NPC knows it. */
  who?: string | null;
  /** The perceived position. */
  position: Vector;
}

/** The NPC's state machine changes state, or the label of its behaviour tree changes. */
export interface StateChangedEvent extends EventLine {
  type: 'stateChanged';
  /** The previous state. */
  from: string;
  /** The new state. */
  to: string;
  /** The reason that the transition or the `setState` command gives, if any. */
  reason: string;
}

/** The entity reaches its goal, or gets as close as earlier arrivals allow. */
export interface ArrivedEvent extends EventLine {
  type: 'arrived';
  /** The goal. */
  position: Vector;
}

/**
 * No path leads to the goal, and the entity stands still. If its behaviour keeps requesting the move, it starts when
 * a path opens.
 */
export interface UnreachableEvent extends EventLine {
  type: 'unreachable';
  /** The goal. */
  position: Vector;
  /** `start` or `goal` if that end of the move is not on walkable ground, and otherwise `noPath`. */
  reason: string;
}

/** Neither the entity nor any that it is queued behind has made progress for 5 s. */
export interface StuckEvent extends EventLine {
  type: 'stuck';
  /** Where the entity is. */
  position: Vector;
}

/** A behaviour tree or a script emits a custom event. */
export interface EmittedEvent extends EventLine {
  type: 'emitted';
  /** The name of the custom event. */
  event: string;
  /** The data that was sent with it, or null. */
  payload: Json;
}

/** A command cannot be applied, or a changed file is invalid. */
export interface RejectedEvent extends EventLine {
  type: 'rejected';
  /** The number of the command's ticket. */
  ticket: number;
  /** The source file, if it is known. */
  file: string;
  /** The line in that file, counted from 1, or 0. */
  line: number;
  /** What went wrong. */
  message: string;
}

/**
 * The entity attacks, shoots, heals, slams, shouts, throws, explodes, extinguishes a hazard or performs a custom
 * action.
 */
export interface ActedEvent extends EventLine {
  type: 'acted';
  /** The name of the action, such as `attack`. */
  action: string;
  /** The target of the action, if any. */
  target: string | null;
}

/** The entity loses health. */
export interface DamagedEvent extends EventLine {
  type: 'damaged';
  /** The attacker or healer, if any. */
  by: string | null;
  /** The amount of health. */
  amount: number;
  /** The damage type. */
  damageType: string;
}

/** The entity is healed. */
export interface HealedEvent extends EventLine {
  type: 'healed';
  /** The attacker or healer, if any. */
  by: string | null;
  /** The amount of health. */
  amount: number;
  /** The damage type. */
  damageType: string;
}

/** The entity's health reaches zero. */
export interface DiedEvent extends EventLine {
  type: 'died';
  /** The attacker or healer, if any. */
  by: string | null;
  /** The amount of health. */
  amount: number;
  /** The damage type. */
  damageType: string;
}

/** The entity returns to life at its home position. */
export interface RespawnedEvent extends EventLine {
  type: 'respawned';
  /** The attacker or healer, if any. */
  by: string | null;
  /** The amount of health. */
  amount: number;
  /** The damage type. */
  damageType: string;
}

/** The entity speaks. */
export interface SaidEvent extends EventLine {
  type: 'said';
  /** The spoken text. */
  text: string;
  /** The category of the speech, or `broadcast` for a script's broadcast. */
  speechType?: string;
  /** The `id` of the bark's line, if it has one. */
  lineId?: string;
}

/** The NPC asks the game to carry out an action, which the game completes with `finishAction`. */
export interface ActionRequestedEvent extends EventLine {
  type: 'actionRequested';
  /** The id of the action, for `finishAction`. */
  ticket: number;
  /** The name of the action, such as `attack`. */
  action: string;
  /** The target of the action, if any. */
  target: string | null;
}

/** A requested action is aborted or times out. */
export interface ActionCancelledEvent extends EventLine {
  type: 'actionCancelled';
  /** The id of the action, for `finishAction`. */
  ticket: number;
  /** The name of the action, such as `attack`. */
  action: string;
  /** The target of the action, if any. */
  target: string | null;
}

/** Damage, or a heal with a negative amount, reaches an entity whose health the game manages. */
export interface HitEvent extends EventLine {
  type: 'hit';
  /** The attacker or healer, if any. */
  by: string | null;
  /** The amount of health. */
  amount: number;
  /** The damage type. */
  damageType: string;
}

/** A Lua hook fails, or the game's own code throws. */
export interface ScriptFailedEvent extends EventLine {
  type: 'scriptFailed';
  /** The source file, if it is known. */
  file: string;
  /** The line in that file, counted from 1, or 0. */
  line: number;
  /** What went wrong. */
  message: string;
}

/** A document, preset or script is replaced by a new version. */
export interface ReloadedEvent extends EventLine {
  type: 'reloaded';
  /** The source file, if it is known. */
  file: string;
  /** The line in that file, counted from 1, or 0. */
  line: number;
  /** The name of what was replaced. */
  message: string;
}

/** The entity is transferred to another peer. */
export interface OwnerChangedEvent extends EventLine {
  type: 'ownerChanged';
  /** The new owner, or 0 for none. */
  peer: number;
}

/** The NPC has reached a smart object, and starts to use it. */
export interface UseStartedEvent extends EventLine {
  type: 'useStarted';
  /** The smart object. */
  target: string | null;
}

/** The NPC stops using a smart object. */
export interface UseEndedEvent extends EventLine {
  type: 'useEnded';
  /** The smart object. */
  target: string | null;
  /** Whether the use took effect, and was not interrupted. */
  completed: boolean;
}

/** The door opens or closes. */
export interface DoorChangedEvent extends EventLine {
  type: 'doorChanged';
  /** Whether the door is now open. */
  open: boolean;
  /** Who did it, if the command says. */
  by: string | null;
}

/** The light is switched on or off. */
export interface LightChangedEvent extends EventLine {
  type: 'lightChanged';
  /** Whether the light is now on. */
  on: boolean;
  /** Who did it, if the command says. */
  by: string | null;
}

/** The NPC finds a clue. */
export interface NoticedEvent extends EventLine {
  type: 'noticed';
  /** The kind of clue: `body`, `door`, `light` or `object`. */
  tag: string;
  /** The perceived entity, if the NPC knows it. */
  who?: string | null;
  /** The perceived position. */
  position: Vector;
}

/** The entity begins to wind up an ability or a stock attack. */
export interface AbilityStartedEvent extends EventLine {
  type: 'abilityStarted';
  /** The name of the action, such as `attack`. */
  action: string;
  /** The target of the action, if any. */
  target: string | null;
}

/** A wind-up is cancelled. */
export interface AbilityInterruptedEvent extends EventLine {
  type: 'abilityInterrupted';
  /** The name of the action, such as `attack`. */
  action: string;
  /** The target of the action, if any. */
  target: string | null;
}

/** The NPC chooses another target. */
export interface TargetChangedEvent extends EventLine {
  type: 'targetChanged';
  /** The new target, if there is one. */
  who: string | null;
}

/** The NPC gives up a fight, and sets off for home. */
export interface EvadedEvent extends EventLine {
  type: 'evaded';
}

export type Event =
  | SpottedEvent
  | LostEvent
  | ForgotEvent
  | HeardEvent
  | StateChangedEvent
  | ArrivedEvent
  | UnreachableEvent
  | StuckEvent
  | EmittedEvent
  | RejectedEvent
  | ActedEvent
  | DamagedEvent
  | HealedEvent
  | DiedEvent
  | RespawnedEvent
  | SaidEvent
  | ActionRequestedEvent
  | ActionCancelledEvent
  | HitEvent
  | ScriptFailedEvent
  | ReloadedEvent
  | OwnerChangedEvent
  | UseStartedEvent
  | UseEndedEvent
  | DoorChangedEvent
  | LightChangedEvent
  | NoticedEvent
  | AbilityStartedEvent
  | AbilityInterruptedEvent
  | TargetChangedEvent
  | EvadedEvent;

/** One entity in a frame. */
export interface EntityStatus {
  name: string;
  position: Vector;
  yaw: number;
  /** Its team (faction). */
  team?: string;
  /** The name of its brain's preset. */
  preset?: string;
  /** The current state of its brain, or else of its state machine or behaviour tree. */
  state?: string;
  /** The display text of that state. It is valid until the world's next step or restore. */
  label?: string;
  /** How alert it is, from 0 (calm) to 1 (it sees or touches an enemy). */
  alert?: number;
  /** Its current health in points, if it has health. */
  health?: number;
  /** The number that `showPhase` has set, such as the phase of a boss fight. */
  phase?: number;
  /** A hint for animation, such as `windUp`. */
  pose?: string;
  /** Whether it is aiming. */
  aiming?: boolean;
  /** The point that it is aiming at, while it aims. */
  aimPoint?: Vector;
  /** The name of its squad. */
  squad?: string;
  /** Its role in a squad. */
  role?: string;
  /** The id of its Lua brain. */
  script?: string;
  /** Whether it is dormant, because no player is near or the chunk under it has gone. */
  asleep?: boolean;
  /** The peer that has authority over it. This is 0 in a world that is not shared. */
  runner?: number;
  /** How much the clues that it has found still sharpen its senses, from 0 to 1. */
  wariness?: number;
  /** The ability, or the stock attack, that it is winding up. */
  ability?: string;
  /** The progress of that wind-up, from 0 to 1. */
  windUpProgress?: number;
  /** The shape of the area that it will affect: `circle`, `cone` or `line`. */
  areaShape?: string;
  /** Whether it is stunned. */
  stunned?: boolean;
  /** Whether it crouches. */
  crouched?: boolean;
  /** Only in a detailed trace. */
  blackboard?: { [key: string]: Json };
  /** Only in a detailed trace. */
  spots?: Json[];
}

/** The state of the world after a step. */
export interface Frame extends TraceLine {
  type: 'frame';
  hash: string;
  entities: EntityStatus[];
}
