// The events. Append new ones, because an event's position in this list is its number in every language.
import { bool, entity, float, int, json, symbol, textView, uint64, vector } from './types.js';

/**
 * Where an event stores a value. `cpp` reads it from `detail::EventDetails`, and `member` is its name in `WitsEvent`.
 * The names are those of `EventKey::Source`.
 */
export const slots = {
  who: { type: entity, cpp: 'details_.other', member: 'other' },
  position: { type: vector, cpp: 'details_.position', member: 'position' },
  amount: { type: float, cpp: 'details_.amount', member: 'amount' },
  flag: { type: bool, cpp: 'details_.amount != 0', member: 'amount' },
  kind: { type: symbol, cpp: 'details_.name', member: 'name' },
  from: { type: symbol, cpp: 'details_.from', member: 'from' },
  to: { type: symbol, cpp: 'details_.to', member: 'to' },
  ticket: { type: uint64, cpp: 'details_.ticket', member: 'ticket' },
  peer: { type: int, cpp: 'static_cast<int>(details_.ticket)', member: 'ticket' },
  payload: { type: { ...json, cpp: 'const Json&' }, cpp: 'data()', member: 'text' },
  text: { type: textView, cpp: 'data().text()', member: 'text' },
  message: { type: textView, cpp: 'data()["message"].text()', member: 'text' },
  file: { type: textView, cpp: 'data()["file"].text()', member: 'file' },
  line: { type: int, cpp: 'static_cast<int>(data()["line"].integer())', member: 'line' },
};

/**
 * @typedef {object} EventKey
 * @property {string} name Every key of this name must have the same slot
 * @property {keyof typeof slots} slot
 * @property {string} help
 * @property {boolean} [optional] A trace leaves it out if it is empty
 * @property {boolean} [untraced] Traces and scripts leave it out
 */

/**
 * @typedef {object} Event
 * @property {string} name
 * @property {string} help
 * @property {EventKey[]} keys
 * @property {boolean} [replicated] The other peers of a multiplayer session get it too
 */

/**
 * @param {string} name
 * @param {keyof typeof slots} slot
 * @param {string} help
 * @param {Partial<EventKey>} [options]
 * @returns {EventKey}
 */
const key = (name, slot, help, options = {}) => ({ name, slot, help, ...options });

const perception = [
  key('who', 'who', 'The perceived entity, if the NPC knows it', { optional: true }),
  key('position', 'position', 'The perceived position'),
];
const goal = key('position', 'position', 'The goal');
const action = [
  key('action', 'kind', 'The name of the action, such as `attack`'),
  key('target', 'who', 'The target of the action, if any'),
];
const aimedAt = key('position', 'position', 'Where the action is aimed', { untraced: true });
const actionTicket = key('ticket', 'ticket', 'The id of the action, for `finishAction`');
const healthChange = [
  key('by', 'who', 'The attacker or healer, if any'),
  key('amount', 'amount', 'The amount of health'),
  key('damageType', 'kind', 'The damage type'),
];
const source = [
  key('file', 'file', 'The source file, if it is known'),
  key('line', 'line', 'The line in that file, counted from 1, or 0'),
];
const usedObject = key('target', 'who', 'The smart object');
const operator = key('by', 'who', 'Who did it, if the command says');
const problem = key('message', 'message', 'What went wrong');

/** @type {Event[]} */
export const events = [
  { name: 'spotted', help: 'The NPC becomes fully aware of an entity that it sees', keys: perception },
  { name: 'lost', help: 'The NPC loses sight of an entity that it had spotted', keys: perception },
  { name: 'forgot', help: 'A perception record expires or is removed', keys: perception },
  {
    name: 'heard',
    help: 'The NPC hears a noise',
    keys: [
      key('kind', 'kind', 'The noise type, such as `footstep`'),
      key('strength', 'amount', 'The loudness at the listener, from 0 to 1'),
      ...perception,
    ],
  },
  {
    name: 'stateChanged',
    help: "The NPC's state machine changes state, or the label of its behaviour tree changes",
    keys: [
      key('from', 'from', 'The previous state'),
      key('to', 'to', 'The new state'),
      key('reason', 'kind', 'The reason that the transition or the `setState` command gives, if any'),
    ],
  },
  { name: 'arrived', help: 'The entity reaches its goal, or gets as close as earlier arrivals allow', keys: [goal] },
  {
    name: 'unreachable',
    help: 'No path leads to the goal, and the entity stands still. If its behaviour keeps requesting the move, it starts when a path opens',
    keys: [
      goal,
      key(
        'reason',
        'kind',
        '`start` or `goal` if that end of the move is not on walkable ground, and otherwise `noPath`',
      ),
    ],
  },
  {
    name: 'stuck',
    help: 'Neither the entity nor any that it is queued behind has made progress for 5 s',
    keys: [key('position', 'position', 'Where the entity is')],
  },
  {
    name: 'emitted',
    help: 'A behaviour tree or a script emits a custom event',
    keys: [
      key('event', 'kind', 'The name of the custom event'),
      key('payload', 'payload', 'The data that was sent with it, or null'),
    ],
  },
  {
    name: 'rejected',
    help: 'A command cannot be applied, or a changed file is invalid',
    keys: [key('ticket', 'ticket', "The number of the command's ticket"), ...source, problem],
  },
  {
    name: 'acted',
    help: 'The entity attacks, shoots, heals, slams, shouts, throws, explodes, extinguishes a hazard or performs a custom action',
    keys: [...action, aimedAt],
    replicated: true,
  },
  { name: 'damaged', help: 'The entity loses health', keys: healthChange, replicated: true },
  { name: 'healed', help: 'The entity is healed', keys: healthChange, replicated: true },
  { name: 'died', help: "The entity's health reaches zero", keys: healthChange, replicated: true },
  { name: 'respawned', help: 'The entity returns to life at its home position', keys: healthChange, replicated: true },
  {
    name: 'said',
    help: 'The entity speaks',
    keys: [
      key('text', 'text', 'The spoken text'),
      key('speechType', 'kind', "The category of the speech, or `broadcast` for a script's broadcast", {
        optional: true,
      }),
      key('lineId', 'from', "The `id` of the bark's line, if it has one", { optional: true }),
    ],
    replicated: true,
  },
  {
    name: 'actionRequested',
    help: 'The NPC asks the game to carry out an action, which the game completes with `finishAction`',
    keys: [actionTicket, ...action, aimedAt],
  },
  { name: 'actionCancelled', help: 'A requested action is aborted or times out', keys: [actionTicket, ...action] },
  {
    name: 'hit',
    help: 'Damage, or a heal with a negative amount, reaches an entity whose health the game manages',
    keys: healthChange,
  },
  { name: 'scriptFailed', help: "A Lua hook fails, or the game's own code throws", keys: [...source, problem] },
  {
    name: 'reloaded',
    help: 'A document, preset or script is replaced by a new version',
    keys: [...source, key('message', 'message', 'The name of what was replaced')],
    replicated: true,
  },
  {
    name: 'ownerChanged',
    help: 'The entity is transferred to another peer',
    keys: [key('peer', 'peer', 'The new owner, or 0 for none')],
  },
  {
    name: 'useStarted',
    help: 'The NPC has reached a smart object, and starts to use it',
    keys: [usedObject],
    replicated: true,
  },
  {
    name: 'useEnded',
    help: 'The NPC stops using a smart object',
    keys: [usedObject, key('completed', 'flag', 'Whether the use took effect, and was not interrupted')],
    replicated: true,
  },
  {
    name: 'doorChanged',
    help: 'The door opens or closes',
    keys: [key('open', 'flag', 'Whether the door is now open'), operator],
    replicated: true,
  },
  {
    name: 'lightChanged',
    help: 'The light is switched on or off',
    keys: [key('on', 'flag', 'Whether the light is now on'), operator],
    replicated: true,
  },
  {
    name: 'noticed',
    help: 'The NPC finds a clue',
    keys: [key('tag', 'kind', 'The kind of clue: `body`, `door`, `light` or `object`'), ...perception],
  },
  {
    name: 'abilityStarted',
    help: 'The entity begins to wind up an ability or a stock attack',
    keys: [...action, aimedAt],
    replicated: true,
  },
  { name: 'abilityInterrupted', help: 'A wind-up is cancelled', keys: action, replicated: true },
  {
    name: 'targetChanged',
    help: 'The NPC chooses another target',
    keys: [key('who', 'who', 'The new target, if there is one')],
  },
  { name: 'evaded', help: 'The NPC gives up a fight, and sets off for home', keys: [], replicated: true },
];
