// Generated from api/ by ./dev generate. Do not edit.
/** @import { Heap, Value, Vec3 } from '../heap.js' */

/**
 * The NPC becomes fully aware of an entity that it sees.
 * @typedef {object} SpottedEvent
 * @property {'spotted'} type
 * @property {number} entity The entity that it happened to
 * @property {number} who The perceived entity, if the NPC knows it
 * @property {Vec3} position The perceived position
 */
/**
 * The NPC loses sight of an entity that it had spotted.
 * @typedef {object} LostEvent
 * @property {'lost'} type
 * @property {number} entity The entity that it happened to
 * @property {number} who The perceived entity, if the NPC knows it
 * @property {Vec3} position The perceived position
 */
/**
 * A perception record expires or is removed.
 * @typedef {object} ForgotEvent
 * @property {'forgot'} type
 * @property {number} entity The entity that it happened to
 * @property {number} who The perceived entity, if the NPC knows it
 * @property {Vec3} position The perceived position
 */
/**
 * The NPC hears a noise.
 * @typedef {object} HeardEvent
 * @property {'heard'} type
 * @property {number} entity The entity that it happened to
 * @property {string} kind The noise type, such as `footstep`
 * @property {number} strength The loudness at the listener, from 0 to 1
 * @property {number} who The perceived entity, if the NPC knows it
 * @property {Vec3} position The perceived position
 */
/**
 * The NPC's state machine changes state, or the label of its behaviour tree changes.
 * @typedef {object} StateChangedEvent
 * @property {'stateChanged'} type
 * @property {number} entity The entity that it happened to
 * @property {string} from The previous state
 * @property {string} to The new state
 * @property {string} reason The reason that the transition or the `setState` command gives, if any
 */
/**
 * The entity reaches its goal, or gets as close as earlier arrivals allow.
 * @typedef {object} ArrivedEvent
 * @property {'arrived'} type
 * @property {number} entity The entity that it happened to
 * @property {Vec3} position The goal
 */
/**
 * No path leads to the goal, and the entity stands still. If its behaviour keeps requesting the move, it starts
 * when a path opens.
 * @typedef {object} UnreachableEvent
 * @property {'unreachable'} type
 * @property {number} entity The entity that it happened to
 * @property {Vec3} position The goal
 * @property {string} reason `start` or `goal` if that end of the move is not on walkable ground, and otherwise
 * `noPath`
 */
/**
 * Neither the entity nor any that it is queued behind has made progress for 5 s.
 * @typedef {object} StuckEvent
 * @property {'stuck'} type
 * @property {number} entity The entity that it happened to
 * @property {Vec3} position Where the entity is
 */
/**
 * A behaviour tree or a script emits a custom event.
 * @typedef {object} EmittedEvent
 * @property {'emitted'} type
 * @property {number} entity The entity that it happened to
 * @property {string} event The name of the custom event
 * @property {any} payload The data that was sent with it, or null
 */
/**
 * A command cannot be applied, or a changed file is invalid.
 * @typedef {object} RejectedEvent
 * @property {'rejected'} type
 * @property {number} entity The entity that it happened to
 * @property {number} ticket The number of the command's ticket
 * @property {string} file The source file, if it is known
 * @property {number} line The line in that file, counted from 1, or 0
 * @property {string} message What went wrong
 */
/**
 * The entity attacks, shoots, heals, slams, shouts, throws, explodes, extinguishes a hazard or performs a custom
 * action.
 * @typedef {object} ActedEvent
 * @property {'acted'} type
 * @property {number} entity The entity that it happened to
 * @property {string} action The name of the action, such as `attack`
 * @property {number} target The target of the action, if any
 * @property {Vec3} position Where the action is aimed
 */
/**
 * The entity loses health.
 * @typedef {object} DamagedEvent
 * @property {'damaged'} type
 * @property {number} entity The entity that it happened to
 * @property {number} by The attacker or healer, if any
 * @property {number} amount The amount of health
 * @property {string} damageType The damage type
 */
/**
 * The entity is healed.
 * @typedef {object} HealedEvent
 * @property {'healed'} type
 * @property {number} entity The entity that it happened to
 * @property {number} by The attacker or healer, if any
 * @property {number} amount The amount of health
 * @property {string} damageType The damage type
 */
/**
 * The entity's health reaches zero.
 * @typedef {object} DiedEvent
 * @property {'died'} type
 * @property {number} entity The entity that it happened to
 * @property {number} by The attacker or healer, if any
 * @property {number} amount The amount of health
 * @property {string} damageType The damage type
 */
/**
 * The entity returns to life at its home position.
 * @typedef {object} RespawnedEvent
 * @property {'respawned'} type
 * @property {number} entity The entity that it happened to
 * @property {number} by The attacker or healer, if any
 * @property {number} amount The amount of health
 * @property {string} damageType The damage type
 */
/**
 * The entity speaks.
 * @typedef {object} SaidEvent
 * @property {'said'} type
 * @property {number} entity The entity that it happened to
 * @property {string} text The spoken text
 * @property {string} speechType The category of the speech, or `broadcast` for a script's broadcast
 * @property {string} lineId The `id` of the bark's line, if it has one
 */
/**
 * The NPC asks the game to carry out an action, which the game completes with `finishAction`.
 * @typedef {object} ActionRequestedEvent
 * @property {'actionRequested'} type
 * @property {number} entity The entity that it happened to
 * @property {number} ticket The id of the action, for `finishAction`
 * @property {string} action The name of the action, such as `attack`
 * @property {number} target The target of the action, if any
 * @property {Vec3} position Where the action is aimed
 */
/**
 * A requested action is aborted or times out.
 * @typedef {object} ActionCancelledEvent
 * @property {'actionCancelled'} type
 * @property {number} entity The entity that it happened to
 * @property {number} ticket The id of the action, for `finishAction`
 * @property {string} action The name of the action, such as `attack`
 * @property {number} target The target of the action, if any
 */
/**
 * Damage, or a heal with a negative amount, reaches an entity whose health the game manages.
 * @typedef {object} HitEvent
 * @property {'hit'} type
 * @property {number} entity The entity that it happened to
 * @property {number} by The attacker or healer, if any
 * @property {number} amount The amount of health
 * @property {string} damageType The damage type
 */
/**
 * A Lua hook fails, or the game's own code throws.
 * @typedef {object} ScriptFailedEvent
 * @property {'scriptFailed'} type
 * @property {number} entity The entity that it happened to
 * @property {string} file The source file, if it is known
 * @property {number} line The line in that file, counted from 1, or 0
 * @property {string} message What went wrong
 */
/**
 * A document, preset or script is replaced by a new version.
 * @typedef {object} ReloadedEvent
 * @property {'reloaded'} type
 * @property {number} entity The entity that it happened to
 * @property {string} file The source file, if it is known
 * @property {number} line The line in that file, counted from 1, or 0
 * @property {string} message The name of what was replaced
 */
/**
 * The entity is transferred to another peer.
 * @typedef {object} OwnerChangedEvent
 * @property {'ownerChanged'} type
 * @property {number} entity The entity that it happened to
 * @property {number} peer The new owner, or 0 for none
 */
/**
 * The NPC has reached a smart object, and starts to use it.
 * @typedef {object} UseStartedEvent
 * @property {'useStarted'} type
 * @property {number} entity The entity that it happened to
 * @property {number} target The smart object
 */
/**
 * The NPC stops using a smart object.
 * @typedef {object} UseEndedEvent
 * @property {'useEnded'} type
 * @property {number} entity The entity that it happened to
 * @property {number} target The smart object
 * @property {boolean} completed Whether the use took effect, and was not interrupted
 */
/**
 * The door opens or closes.
 * @typedef {object} DoorChangedEvent
 * @property {'doorChanged'} type
 * @property {number} entity The entity that it happened to
 * @property {boolean} open Whether the door is now open
 * @property {number} by Who did it, if the command says
 */
/**
 * The light is switched on or off.
 * @typedef {object} LightChangedEvent
 * @property {'lightChanged'} type
 * @property {number} entity The entity that it happened to
 * @property {boolean} on Whether the light is now on
 * @property {number} by Who did it, if the command says
 */
/**
 * The NPC finds a clue.
 * @typedef {object} NoticedEvent
 * @property {'noticed'} type
 * @property {number} entity The entity that it happened to
 * @property {string} tag The kind of clue: `body`, `door`, `light` or `object`
 * @property {number} who The perceived entity, if the NPC knows it
 * @property {Vec3} position The perceived position
 */
/**
 * The entity begins to wind up an ability or a stock attack.
 * @typedef {object} AbilityStartedEvent
 * @property {'abilityStarted'} type
 * @property {number} entity The entity that it happened to
 * @property {string} action The name of the action, such as `attack`
 * @property {number} target The target of the action, if any
 * @property {Vec3} position Where the action is aimed
 */
/**
 * A wind-up is cancelled.
 * @typedef {object} AbilityInterruptedEvent
 * @property {'abilityInterrupted'} type
 * @property {number} entity The entity that it happened to
 * @property {string} action The name of the action, such as `attack`
 * @property {number} target The target of the action, if any
 */
/**
 * The NPC chooses another target.
 * @typedef {object} TargetChangedEvent
 * @property {'targetChanged'} type
 * @property {number} entity The entity that it happened to
 * @property {number} who The new target, if there is one
 */
/**
 * The NPC gives up a fight, and sets off for home.
 * @typedef {object} EvadedEvent
 * @property {'evaded'} type
 * @property {number} entity The entity that it happened to
 */
/**
 * @typedef {SpottedEvent
 *   | LostEvent
 *   | ForgotEvent
 *   | HeardEvent
 *   | StateChangedEvent
 *   | ArrivedEvent
 *   | UnreachableEvent
 *   | StuckEvent
 *   | EmittedEvent
 *   | RejectedEvent
 *   | ActedEvent
 *   | DamagedEvent
 *   | HealedEvent
 *   | DiedEvent
 *   | RespawnedEvent
 *   | SaidEvent
 *   | ActionRequestedEvent
 *   | ActionCancelledEvent
 *   | HitEvent
 *   | ScriptFailedEvent
 *   | ReloadedEvent
 *   | OwnerChangedEvent
 *   | UseStartedEvent
 *   | UseEndedEvent
 *   | DoorChangedEvent
 *   | LightChangedEvent
 *   | NoticedEvent
 *   | AbilityStartedEvent
 *   | AbilityInterruptedEvent
 *   | TargetChangedEvent
 *   | EvadedEvent} WorldEvent
 */
/** The readers of a WitsEvent, by its type. @type {((heap: Heap, at: number) => WorldEvent)[]} */
export const eventReaders = [
  (heap, at) => ({ type: 'spotted', entity: heap.getId(at + 8), who: heap.getId(at + 16), position: heap.getVector(at + 48) }),
  (heap, at) => ({ type: 'lost', entity: heap.getId(at + 8), who: heap.getId(at + 16), position: heap.getVector(at + 48) }),
  (heap, at) => ({ type: 'forgot', entity: heap.getId(at + 8), who: heap.getId(at + 16), position: heap.getVector(at + 48) }),
  (heap, at) => ({ type: 'heard', entity: heap.getId(at + 8), kind: heap.getText(at + 32), strength: heap.getFloat(at + 4), who: heap.getId(at + 16), position: heap.getVector(at + 48) }),
  (heap, at) => ({ type: 'stateChanged', entity: heap.getId(at + 8), from: heap.getText(at + 36), to: heap.getText(at + 40), reason: heap.getText(at + 32) }),
  (heap, at) => ({ type: 'arrived', entity: heap.getId(at + 8), position: heap.getVector(at + 48) }),
  (heap, at) => ({ type: 'unreachable', entity: heap.getId(at + 8), position: heap.getVector(at + 48), reason: heap.getText(at + 32) }),
  (heap, at) => ({ type: 'stuck', entity: heap.getId(at + 8), position: heap.getVector(at + 48) }),
  (heap, at) => ({ type: 'emitted', entity: heap.getId(at + 8), event: heap.getText(at + 32), payload: heap.getJson(at + 44) }),
  (heap, at) => ({ type: 'rejected', entity: heap.getId(at + 8), ticket: heap.getId(at + 24), file: heap.getText(at + 64), line: heap.getInt(at + 60), message: heap.getText(at + 44) }),
  (heap, at) => ({ type: 'acted', entity: heap.getId(at + 8), action: heap.getText(at + 32), target: heap.getId(at + 16), position: heap.getVector(at + 48) }),
  (heap, at) => ({ type: 'damaged', entity: heap.getId(at + 8), by: heap.getId(at + 16), amount: heap.getFloat(at + 4), damageType: heap.getText(at + 32) }),
  (heap, at) => ({ type: 'healed', entity: heap.getId(at + 8), by: heap.getId(at + 16), amount: heap.getFloat(at + 4), damageType: heap.getText(at + 32) }),
  (heap, at) => ({ type: 'died', entity: heap.getId(at + 8), by: heap.getId(at + 16), amount: heap.getFloat(at + 4), damageType: heap.getText(at + 32) }),
  (heap, at) => ({ type: 'respawned', entity: heap.getId(at + 8), by: heap.getId(at + 16), amount: heap.getFloat(at + 4), damageType: heap.getText(at + 32) }),
  (heap, at) => ({ type: 'said', entity: heap.getId(at + 8), text: heap.getText(at + 44), speechType: heap.getText(at + 32), lineId: heap.getText(at + 36) }),
  (heap, at) => ({ type: 'actionRequested', entity: heap.getId(at + 8), ticket: heap.getId(at + 24), action: heap.getText(at + 32), target: heap.getId(at + 16), position: heap.getVector(at + 48) }),
  (heap, at) => ({ type: 'actionCancelled', entity: heap.getId(at + 8), ticket: heap.getId(at + 24), action: heap.getText(at + 32), target: heap.getId(at + 16) }),
  (heap, at) => ({ type: 'hit', entity: heap.getId(at + 8), by: heap.getId(at + 16), amount: heap.getFloat(at + 4), damageType: heap.getText(at + 32) }),
  (heap, at) => ({ type: 'scriptFailed', entity: heap.getId(at + 8), file: heap.getText(at + 64), line: heap.getInt(at + 60), message: heap.getText(at + 44) }),
  (heap, at) => ({ type: 'reloaded', entity: heap.getId(at + 8), file: heap.getText(at + 64), line: heap.getInt(at + 60), message: heap.getText(at + 44) }),
  (heap, at) => ({ type: 'ownerChanged', entity: heap.getId(at + 8), peer: heap.getInt(at + 24) }),
  (heap, at) => ({ type: 'useStarted', entity: heap.getId(at + 8), target: heap.getId(at + 16) }),
  (heap, at) => ({ type: 'useEnded', entity: heap.getId(at + 8), target: heap.getId(at + 16), completed: heap.getBool(at + 4) }),
  (heap, at) => ({ type: 'doorChanged', entity: heap.getId(at + 8), open: heap.getBool(at + 4), by: heap.getId(at + 16) }),
  (heap, at) => ({ type: 'lightChanged', entity: heap.getId(at + 8), on: heap.getBool(at + 4), by: heap.getId(at + 16) }),
  (heap, at) => ({ type: 'noticed', entity: heap.getId(at + 8), tag: heap.getText(at + 32), who: heap.getId(at + 16), position: heap.getVector(at + 48) }),
  (heap, at) => ({ type: 'abilityStarted', entity: heap.getId(at + 8), action: heap.getText(at + 32), target: heap.getId(at + 16), position: heap.getVector(at + 48) }),
  (heap, at) => ({ type: 'abilityInterrupted', entity: heap.getId(at + 8), action: heap.getText(at + 32), target: heap.getId(at + 16) }),
  (heap, at) => ({ type: 'targetChanged', entity: heap.getId(at + 8), who: heap.getId(at + 16) }),
  (heap, at) => ({ type: 'evaded', entity: heap.getId(at + 8) }),
];
