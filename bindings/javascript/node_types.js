// Behaviour tree nodes that are written in JavaScript.
import { bytesOf, indexIn, toJson, withKeys, WitsError } from './checks.js';
import { WitsKind, WitsOptions, WitsTick } from './generated/layouts.js';
import { Mind } from './generated/mind.js';
import { nodeStatusValues } from './generated/types.js';
/** @import { Callbacks } from './callbacks.js' */
/** @import { NodeStatus } from './generated/types.js' */
/** @import { Heap } from './heap.js' */

/**
 * @typedef {object} Tick
 * @property {Record<string, any>} params The node's parameters, with their defaults
 * @property {Record<string, number>} state This NPC's own numbers for this node, which snapshots save
 * @property {number} dt The seconds since the previous tick
 * @property {number} seed The seed for the NPC's random choices. It is the same on every tick
 */

/**
 * @typedef {object} NodeType
 * @property {'action' | 'condition' | 'state' | 'brain'} [role] By default an action. A preset's `brain` can name a brain
 * @property {Record<string, any>} [params] The parameters that it accepts, with their defaults
 * @property {Record<string, number>} [state] The numbers that each NPC keeps, with their first values
 * @property {(mind: Mind, tick: Tick) => NodeStatus | boolean | null | void} [tick] True is a success, and false or null
 *   a failure. An action that returns nothing succeeds, and a condition fails
 * @property {(mind: Mind, tick: Tick) => string | void} [update] A state has this in place of `tick`. It returns the
 *   name of the next state, or nothing to stay
 * @property {(mind: Mind, tick: Tick) => void} [start] Called when an action starts or a state is entered
 * @property {(mind: Mind, tick: Tick) => void} [finish] Called when an action has succeeded or failed
 * @property {(mind: Mind, tick: Tick) => void} [abort] Called when an action is interrupted or a state is left
 */

const keyNames = ['role', 'params', 'state', 'tick', 'update', 'start', 'finish', 'abort'];
const roles = ['action', 'condition', 'state', 'brain'];

/**
 * Calls one of a node type's functions. The saved state is a flag that says whether it has been written, and then a
 * double for each key.
 * @template T
 * @param {Heap} heap
 * @param {number} at A WitsTick
 * @param {NodeType} type
 * @param {(mind: Mind, tick: Tick) => T} callback
 */
function runCallback(heap, at, type, callback) {
  const saved = heap.getInt(at + WitsTick.state);
  const state = { ...type.state };
  const keys = Object.keys(state);
  if (heap.getBool(saved)) keys.forEach((key, index) => (state[key] = heap.getDouble(saved + 8 + 8 * index)));
  const mind = new Mind(heap, heap.view.getBigUint64(at + WitsTick.mind, true));
  const params = heap.getJson(at + WitsTick.params);
  const tick = { params, state, dt: heap.getDouble(at + WitsTick.dt), seed: heap.getId(at + WitsTick.seed) };
  const result = callback.call(type, mind, tick);
  const wrong = Object.keys(tick.state).find((key) => !keys.includes(key) || typeof tick.state[key] !== 'number');
  if (wrong)
    throw new WitsError('badArgument', `a node's state holds only the numbers that it declares, not "${wrong}"`);
  heap.setBool(saved, true);
  keys.forEach((key, index) => heap.setDouble(saved + 8 + 8 * index, tick.state[key]));
  return result;
}

/** @param {Callbacks} callbacks @param {number} at A WitsKind @param {string} name @param {NodeType} type */
function setNodeType(callbacks, at, name, type) {
  const heap = callbacks.heap;
  if (type.constructor === Object) withKeys(type, keyNames);
  const { role = 'action', params = {}, state = {}, tick, update } = type;
  if (!(role === 'state' ? update : tick))
    throw new WitsError('badArgument', `the node type "${name}" has no ${role === 'state' ? 'update' : 'tick'}`);
  heap.setText(at + WitsKind.name, name);
  heap.setText(at + WitsKind.params, toJson(params));
  heap.setInt(at + WitsKind.stateSize, 8 + 8 * Object.keys(state).length);
  heap.setInt(at + WitsKind.role, indexIn(roles, role));
  if (tick) {
    const run = (/** @type {number} */ given) => {
      const returned = runCallback(heap, given, type, tick);
      const result = returned ?? (returned === undefined && role !== 'condition');
      return indexIn(nodeStatusValues, typeof result === 'boolean' ? (result ? 'success' : 'failure') : result);
    };
    callbacks.set(at + WitsKind.tick, 'ii', run, nodeStatusValues.indexOf('failure'));
  }
  if (update) {
    callbacks.set(at + WitsKind.update, 'ii', (given) => {
      const next = runCallback(heap, given, type, update);
      return next ? callbacks.keep(bytesOf(next)) : 0;
    });
  }
  for (const hook of /** @type {const} */ (['start', 'finish', 'abort'])) {
    const callback = type[hook];
    if (callback)
      callbacks.set(at + WitsKind[hook], hook === 'finish' ? 'vii' : 'vi', (given) =>
        runCallback(heap, given, type, callback),
      );
  }
}

/** @param {Callbacks} callbacks @param {number} options @param {Record<string, NodeType>} types */
export function setNodeTypes(callbacks, options, types) {
  const heap = callbacks.heap;
  const entries = Object.entries(types);
  const first = heap.temporary(entries.length * WitsKind.sizeof);
  entries.forEach(([name, type], index) => setNodeType(callbacks, first + index * WitsKind.sizeof, name, type));
  heap.setInt(options + WitsOptions.kinds, first);
  heap.setInt(options + WitsOptions.kindCount, entries.length);
  heap.setInt(options + WitsOptions.kindStride, WitsKind.sizeof);
}
