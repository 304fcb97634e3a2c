// Generated from api/ by ./dev generate. Do not edit.
import { asBoolean, asCount, asNumber, indexIn, toJson } from '../checks.js';
import { Handle } from '../heap.js';
import * as types from './types.js';
/** @import { Point, Value, Vec3 } from '../heap.js' */
/** @import { Command } from '../../typescript/wits.js' */

/** The queries of a world. None changes the simulation. */
export class Queries extends Handle {
  /**
   * Returns the world time, which is the sum of the lengths of all steps.
   * @returns {number}
   */
  now() {
    const heap = this.heap;
    return heap.callFor(8, (result) => heap.wasm._wits_now(this.handle, result), (at) => heap.getDouble(at));
  }

  /**
   * Returns the number of steps that have advanced time.
   * @returns {number}
   */
  steps() {
    const heap = this.heap;
    return heap.callFor(8, (result) => heap.wasm._wits_steps(this.handle, result), (at) => heap.getId(at));
  }

  /**
   * Returns profiling figures for the last step.
   * @returns {types.StepStats}
   */
  stats() {
    const heap = this.heap;
    return heap.callFor(40, (result) => heap.wasm._wits_stats(this.handle, result, 40), (at) => types.readStepStats(heap, at));
  }

  /**
   * Returns the wall-clock time of each phase of the last step, in order.
   * @returns {types.PhaseTime[]}
   */
  phases() {
    const heap = this.heap;
    return heap.callForList(16, (items, capacity, count) => heap.wasm._wits_phases(this.handle, items, capacity, 16, count), (at) => types.readPhaseTime(heap, at));
  }

  /**
   * Returns all entities, in the order in which they were spawned.
   * @returns {number[]}
   */
  entities() {
    const heap = this.heap;
    return heap.callForList(8, (items, capacity, count) => heap.wasm._wits_entities(this.handle, items, capacity, 8, count), (at) => heap.getId(at));
  }

  /**
   * Returns the name of an entity that exists or was despawned recently, or else an empty string.
   * @param {number} entity
   * @returns {string}
   */
  name(entity) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_name(this.handle, BigInt(asCount(entity)), result), (at) => heap.getText(at));
  }

  /**
   * Returns an entity's pose, or nothing if the entity does not exist.
   * @param {number} entity
   * @returns {types.BodyState | null}
   */
  body(entity) {
    const heap = this.heap;
    return heap.callForOptional(72, (result, found) => heap.wasm._wits_body(this.handle, BigInt(asCount(entity)), result, 72, found), (at) => types.readBodyState(heap, at));
  }

  /**
   * Returns an entity's status, for animation and display.
   * @param {number} entity
   * @returns {types.EntityStatus}
   */
  bearing(entity) {
    const heap = this.heap;
    return heap.callFor(176, (result) => heap.wasm._wits_bearing(this.handle, BigInt(asCount(entity)), result), (at) => types.readEntityStatus(heap, at));
  }

  /**
   * Returns an entity's perception records, of which there are at most `memory.spots`.
   * @param {number} entity
   * @returns {types.Spot[]}
   */
  spots(entity) {
    const heap = this.heap;
    return heap.callForList(128, (items, capacity, count) => heap.wasm._wits_spots(this.handle, BigInt(asCount(entity)), items, capacity, 128, count), (at) => types.readSpot(heap, at));
  }

  /**
   * Returns an NPC's threat table, highest threat first. It is empty if the NPC has none.
   * @param {number} entity
   * @returns {types.ThreatEntry[]}
   */
  threatTable(entity) {
    const heap = this.heap;
    return heap.callForList(16, (items, capacity, count) => heap.wasm._wits_threat_table(this.handle, BigInt(asCount(entity)), items, capacity, 16, count), (at) => types.readThreatEntry(heap, at));
  }

  /**
   * Returns a copy of an entity's blackboard. Send a `set` command to change the original.
   * @param {number} entity
   * @returns {types.BlackboardEntry[]}
   */
  blackboard(entity) {
    const heap = this.heap;
    return heap.callForList(80, (items, capacity, count) => heap.wasm._wits_blackboard(this.handle, BigInt(asCount(entity)), items, capacity, 80, count), (at) => types.readBlackboardEntry(heap, at));
  }

  /**
   * Returns the value of one key of an entity's blackboard, or an empty value.
   * @param {number} entity
   * @param {string} key
   * @returns {Value}
   */
  blackboardValue(entity, key) {
    const heap = this.heap;
    return heap.callFor(56, (result) => heap.wasm._wits_blackboard_value(this.handle, BigInt(asCount(entity)), heap.putText(key), result), (at) => heap.getValue(at));
  }

  /**
   * Returns the entity's custom component of that name as JSON, or else its preset's block of that name, or else
   * null.
   * @param {number} entity
   * @param {string} name
   * @returns {any}
   */
  customJson(entity, name) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_custom_json(this.handle, BigInt(asCount(entity)), heap.putText(name), result), (at) => heap.getJson(at));
  }

  /**
   * Returns the last status of every node of an entity's brain, state machine or behaviour tree, in depth-first
   * order.
   * @param {number} entity
   * @returns {types.NodeReport[]}
   */
  treeReport(entity) {
    const heap = this.heap;
    return heap.callForList(20, (items, capacity, count) => heap.wasm._wits_tree_report(this.handle, BigInt(asCount(entity)), items, capacity, 20, count), (at) => types.readNodeReport(heap, at));
  }

  /**
   * Returns the keys that a preset and its bases set, or null if there is no such preset.
   * @param {string} name
   * @returns {any}
   */
  preset(name) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_preset(this.handle, heap.putText(name), result), (at) => heap.getJson(at));
  }

  /**
   * Finds a path for a body of that radius, through the game's `routes` callback if there is one. The search does
   * not count against the step's pathfinding budget.
   * @param {Point} from
   * @param {Point} to
   * @param {number} [radius]
   * @returns {types.PathResult}
   */
  findPath(from, to, radius = 0.4) {
    const heap = this.heap;
    return heap.callFor(40, (result) => heap.wasm._wits_find_path(this.handle, heap.put(12, heap.setVector, from), heap.put(12, heap.setVector, to), asNumber(radius), result, 40), (at) => types.readPathResult(heap, at));
  }

  /**
   * Casts a ray, and returns whether nothing that blocks `passage` lies between the two points. Between steps it
   * tests the level's own walls, and does not call the game's `rays`.
   * @param {Point} from
   * @param {Point} to
   * @param {types.CollisionChannel} [passage]
   * @returns {boolean}
   */
  clear(from, to, passage = 'sight') {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_is_clear(this.handle, heap.put(12, heap.setVector, from), heap.put(12, heap.setVector, to), indexIn(types.collisionChannelValues, passage), result), (at) => heap.getBool(at));
  }

  /**
   * Returns the brightness at a point, from 0 (dark) to 1 (fully lit). Between steps it uses the scene's own
   * lights, and does not call the game's `light`.
   * @param {Point} point
   * @returns {number}
   */
  lightAt(point) {
    const heap = this.heap;
    return heap.callFor(4, (result) => heap.wasm._wits_light_at(this.handle, heap.put(12, heap.setVector, point), result), (at) => heap.getFloat(at));
  }

  /**
   * Runs each sight test of `watcher` against `target`, and returns the results.
   * @param {number} watcher
   * @param {number} target
   * @returns {types.SightReport}
   */
  explainSight(watcher, target) {
    const heap = this.heap;
    return heap.callFor(64, (result) => heap.wasm._wits_explain_sight(this.handle, BigInt(asCount(watcher)), BigInt(asCount(target)), result, 64), (at) => types.readSightReport(heap, at));
  }

  /**
   * Runs a position query at once, with what an NPC knows, and returns the best point if there is one. With `all`,
   * it tests every point and returns them from the best to the worst, each with why it lost. It claims nothing,
   * and does not count against the step's budget.
   * @param {number} entity
   * @param {any} query
   * @param {boolean} [all]
   * @returns {types.QueryPoint[]}
   */
  runQuery(entity, query, all = false) {
    const heap = this.heap;
    return heap.callForList(24, (items, capacity, count) => heap.wasm._wits_run_query(this.handle, BigInt(asCount(entity)), heap.putText(toJson(query)), asBoolean(all), items, capacity, 24, count), (at) => types.readQueryPoint(heap, at));
  }

  /**
   * Returns the time on the clock, in hours after midnight.
   * @returns {number}
   */
  timeOfDay() {
    const heap = this.heap;
    return heap.callFor(8, (result) => heap.wasm._wits_time_of_day(this.handle, result), (at) => heap.getDouble(at));
  }
}
