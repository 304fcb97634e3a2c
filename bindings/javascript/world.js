import { asBoolean, asCount, asNumber, bytesOf, indexIn, toJson, withKeys, WitsError } from './checks.js';
import { Bodies, copyBodies } from './generated/bodies.js';
import { eventReaders } from './generated/events.js';
import { WitsBody, WitsEvent, WitsPose, WitsRecording, WitsShape, WitsTicket } from './generated/layouts.js';
import { Queries } from './generated/queries.js';
/** @import { Command } from '../typescript/wits.js' */
/** @import { Callbacks } from './callbacks.js' */
/** @import { WorldEvent } from './generated/events.js' */
/** @import { Heap, Point, Vec3 } from './heap.js' */

/**
 * One shape of the debug view, in world space.
 * @typedef {object} DebugShape
 * @property {(typeof forms)[number]} form A fill is a triangle fan around its first point
 * @property {(typeof topics)[number]} topic
 * @property {number} entity
 * @property {number[]} color sRGB red, green, blue and alpha, from 0 to 255
 * @property {Vec3[]} points
 * @property {string} text The text of a label
 */

const styles = /** @type {const} */ (['full', 'minimal', 'cones']);
const forms = /** @type {const} */ (['fill', 'line', 'dashedLine', 'label']);
const topics = /** @type {const} */ (['state', 'sight', 'hearing', 'spot', 'plan', 'noise']);
/** @type {readonly WorldEvent[]} */
const noEvents = Object.freeze([]);

/** @param {Heap} heap @param {number} at @returns {DebugShape} */
const readShape = (heap, at) => ({
  form: forms[heap.getInt(at + WitsShape.form)],
  topic: topics[heap.getInt(at + WitsShape.topic)],
  entity: heap.getId(at + WitsShape.entity),
  color: heap.getArray(at + WitsShape.color, 4, 1, (channel) => heap.view.getUint8(channel)),
  points: heap.getArray(heap.getInt(at + WitsShape.points), heap.getInt(at + WitsShape.count), 12, (point) =>
    heap.getVector(point),
  ),
  text: heap.getText(at + WitsShape.text),
});

/**
 * A deterministic simulation of a level and the entities in it. An entity is a number, and 0 is none. `step`, `setPose`
 * and `bodies` create no garbage, and nor does `events` while there are none.
 */
export class World extends Queries {
  #callbacks;
  #bodies = new Bodies();
  /** Memory for the calls of every frame: a count, and then `#bufferSize` bytes at an offset of 8. */
  #buffer = 0;
  #bufferSize = 0;

  /** @param {Callbacks} callbacks @param {bigint} handle @param {string} warnings */
  constructor(callbacks, handle, warnings) {
    super(callbacks.heap, handle);
    this.#callbacks = callbacks;
    /** The scene's warnings, one per line. */
    this.warnings = warnings;
  }

  /** Frees the world. The garbage collector cannot. */
  destroy() {
    this.heap.check(this.heap.wasm._wits_destroy(this.handle));
    this.#callbacks.release();
    this.heap.wasm._free(this.#buffer);
    this.#buffer = this.#bufferSize = 0;
  }

  /**
   * Queues a command for the next step, or for its `at` time. A malformed command throws, and one that cannot be
   * applied produces a `rejected` event.
   * @param {Command} command
   * @returns {{ ticket: number, entity: number }} `ticket` identifies it in events. `entity` is the id that a spawn will have
   */
  send(command) {
    const heap = this.heap;
    return heap.callFor(
      WitsTicket.sizeof,
      (ticket) => heap.wasm._wits_send(this.handle, heap.putText(toJson(command)), ticket),
      (at) => ({ ticket: heap.getId(at + WitsTicket.number), entity: heap.getId(at + WitsTicket.entity) }),
    );
  }

  /** Queues a `setPose` command. @param {number} entity @param {Point} position @param {number} yaw */
  setPose(entity, position, yaw) {
    const at = this.#reserve(WitsPose.sizeof);
    this.heap.setId(at + WitsPose.entity, entity);
    this.heap.setVector(at + WitsPose.position, position);
    this.heap.view.setFloat32(at + WitsPose.yaw, asNumber(yaw, 'a number for yaw'), true);
    this.heap.check(this.heap.wasm._wits_set_poses(this.handle, at, 1, WitsPose.sizeof));
  }

  /** Applies the commands that are due, and advances time. A step of 0 only applies commands. @param {number} seconds */
  step(seconds) {
    this.heap.check(this.heap.wasm._wits_step(this.handle, asNumber(seconds)));
  }

  /** Returns the events of the last step. @returns {readonly WorldEvent[]} */
  events() {
    const count = this.#fill(this.heap.wasm._wits_events, WitsEvent.sizeof);
    return count === 0 ? noEvents : this.#readEvents(count);
  }

  /**
   * Returns the pose of every entity that has a body. Each call refills the same object, whose arrays are replaced when
   * the number of bodies changes.
   */
  bodies() {
    const count = this.#fill(this.heap.wasm._wits_bodies, WitsBody.sizeof);
    copyBodies(this.#bodies, this.heap.view, this.#buffer + 8, count);
    return this.#bodies;
  }

  /** Returns how long each phase of the last step took. Timing creates garbage, so it starts only with the first call. */
  phases() {
    this.heap.wasm.timePhases = true;
    return super.phases();
  }

  /** Returns the entity with this name, or 0 if there is none. @param {string} name */
  find(name) {
    const heap = this.heap;
    try {
      return heap.callFor(
        8,
        (result) => heap.wasm._wits_find(this.handle, heap.putText(name), result),
        (at) => heap.getId(at),
      );
    } catch (error) {
      if (!(error instanceof WitsError && error.code === 'stale')) throw error;
      this.steps(); // This throws if it is the world that is gone.
      return 0;
    }
  }

  /** Returns a hash of all the state that changes, for detecting desyncs. It has 16 hexadecimal digits, as in a trace. */
  hash() {
    const heap = this.heap;
    const read = (/** @type {number} */ at) => heap.view.getBigUint64(at, true).toString(16).padStart(16, '0');
    return heap.callFor(8, (result) => heap.wasm._wits_hash(this.handle, result), read);
  }

  /** Returns the debug view within 70 m, in drawing order. @param {Point} centre @param {(typeof styles)[number]} [style] */
  debugShapes(centre, style = 'full') {
    const heap = this.heap;
    const stride = WitsShape.sizeof;
    return heap.callForList(
      stride,
      (items, capacity, count) =>
        heap.wasm._wits_debug_shapes(
          this.handle,
          heap.put(12, heap.setVector, centre),
          indexIn(styles, style),
          items,
          capacity,
          stride,
          count,
        ),
      (at) => readShape(heap, at),
    );
  }

  /** Hot reload: queues the changes that have been made to `files`. It needs the option `watchFiles`. */
  reload() {
    // A file is read once two polls have found it the same.
    for (let poll = 0; poll < 2; poll++) this.heap.check(this.heap.wasm._wits_reload(this.handle, 0));
  }

  /** Returns a snapshot, which Wits can restore on any platform. */
  save() {
    return this.#getBytes((bytes, size) => this.heap.wasm._wits_save(this.handle, bytes, size));
  }

  /**
   * Restores a snapshot of the same level. On failure the world is unchanged.
   * @param {ArrayBuffer | ArrayBufferView} snapshot
   * @param {{ adapt?: boolean }} [options] With `adapt`, it migrates one from an earlier version of the game
   */
  restore(snapshot, options = {}) {
    const { adapt = false } = withKeys(options, ['adapt']);
    const [heap, bytes] = [this.heap, bytesOf(snapshot)];
    heap.call(() => heap.wasm._wits_restore(this.handle, heap.putBytes(bytes), bytes.length, Number(asBoolean(adapt))));
  }

  /** Returns a snapshot of one entity. @param {number} entity */
  saveCharacter(entity) {
    return this.#getBytes((bytes, size) =>
      this.heap.wasm._wits_save_character(this.handle, BigInt(asCount(entity)), bytes, size),
    );
  }

  /**
   * Restores a snapshot from `saveCharacter`, and returns the entity.
   * @param {ArrayBuffer | ArrayBufferView} snapshot
   * @param {Point} [offset] Is added to its position and to those that it remembers.
   */
  restoreCharacter(snapshot, offset = [0, 0, 0]) {
    const [heap, bytes] = [this.heap, bytesOf(snapshot)];
    return heap.callFor(
      8,
      (result) =>
        heap.wasm._wits_restore_character(
          this.handle,
          heap.putBytes(bytes),
          bytes.length,
          heap.put(12, heap.setVector, offset),
          result,
        ),
      (at) => heap.getId(at),
    );
  }

  /**
   * Starts a recording.
   * @param {{ name?: string, rewindBytes?: number }} [options] With `rewindBytes`, it drops its oldest steps to stay
   *   within that much memory
   */
  record(options = {}) {
    const { name = '', rewindBytes = 0 } = withKeys(options, ['name', 'rewindBytes']);
    this.heap.call(() =>
      this.heap.wasm._wits_record(
        this.handle,
        this.heap.putText(name),
        asCount(rewindBytes, 'a whole number for rewindBytes'),
      ),
    );
  }

  stopRecording() {
    this.heap.check(this.heap.wasm._wits_stop_recording(this.handle));
  }

  /** Returns a recording file, for `openRecording` or `wits replay`. */
  saveRecording() {
    return this.#getBytes((bytes, size) => this.heap.wasm._wits_save_recording(this.handle, bytes, size));
  }

  /** Returns the steps that `seek` can reach, the current one, and the first at which a seek found a desync, or 0. */
  recording() {
    const heap = this.heap;
    return heap.callFor(
      WitsRecording.sizeof,
      (result) => heap.wasm._wits_recording(this.handle, result),
      (at) => ({
        firstStep: heap.getId(at + WitsRecording.firstStep),
        lastStep: heap.getId(at + WitsRecording.lastStep),
        step: heap.getId(at + WitsRecording.step),
        firstDifference: heap.getId(at + WitsRecording.firstDifference),
      }),
    );
  }

  /** Puts the world into its state after a recorded step. @param {number} step */
  seek(step) {
    this.heap.check(this.heap.wasm._wits_seek(this.handle, BigInt(asCount(step))));
  }

  /** Returns the address of at least `size` bytes of the buffer. @param {number} size */
  #reserve(size) {
    if (size > this.#bufferSize) {
      const larger = this.heap.allocate(8 + 2 * size);
      this.heap.wasm._free(this.#buffer);
      this.#buffer = larger;
      this.#bufferSize = 2 * size;
    }
    return this.#buffer + 8;
  }

  /** Fills the buffer from a C function that copies an array, and returns the count. @param {Function} copy @param {number} stride */
  #fill(copy, stride) {
    for (let count = 1; ;) {
      const items = this.#reserve(count * stride);
      const capacity = Math.floor(this.#bufferSize / stride);
      this.heap.check(copy(this.handle, items, capacity, stride, this.#buffer));
      count = this.heap.getInt(this.#buffer);
      if (count <= capacity) return count;
    }
  }

  /** @param {number} count */
  #readEvents(count) {
    const heap = this.heap;
    return heap.getArray(this.#buffer + 8, count, WitsEvent.sizeof, (at) => eventReaders[heap.getInt(at)](heap, at));
  }

  /** @param {(bytes: number, size: number) => number} call @returns {Uint8Array<ArrayBuffer>} */
  #getBytes(call) {
    const heap = this.heap;
    return heap.callFor(
      8,
      (result) => call(result, result + 4),
      (at) => heap.wasm.HEAPU8.slice(heap.getInt(at), heap.getInt(at) + heap.getInt(at + 4)),
    );
  }
}
