// Everything that the full and the small build export, except `loadWits`.
import { Callbacks } from './callbacks.js';
import { bytesOf, withKeys, WitsError } from './checks.js';
import { subsystemValues } from './generated/types.js';
import { Heap } from './heap.js';
import { putOptions } from './options.js';
import { World } from './world.js';

export { WitsError } from './checks.js';

/** @typedef {import('../typescript/wits.js').Command} Command */
/** @typedef {import('./callbacks.js').Files} Files */
/** @typedef {import('./callbacks.js').Host} Host */
/** @typedef {import('./generated/bodies.js').Bodies} Bodies */
/** @typedef {import('./generated/events.js').WorldEvent} WorldEvent */
/** @typedef {import('./generated/mind.js').Mind} Mind */
/** @typedef {import('./generated/types.js').Spot} Spot */
/** @typedef {import('./heap.js').Vec3} Vec3 */
/** @typedef {import('./node_types.js').NodeType} NodeType */
/** @typedef {import('./options.js').WorldOptions} WorldOptions */
export { World };

/**
 * @typedef {object} LoadOptions
 * @property {string | URL} [wasmUrl] Where the .wasm file is, if it is not beside the package's code
 */

/** One instance of the library. It can hold any number of worlds. */
export class Wits {
  #heap;

  /** @param {unknown} wasm The Emscripten module */
  constructor(wasm) {
    this.#heap = new Heap(wasm);
  }

  /**
   * @param {(options: object) => Promise<unknown>} createModule
   * @param {LoadOptions} options
   */
  static async load(createModule, options) {
    const { wasmUrl } = withKeys(options, ['wasmUrl']);
    return new Wits(await createModule(wasmUrl ? { locateFile: () => String(wasmUrl) } : {}));
  }

  get version() {
    return this.#heap.textAt(this.#heap.wasm._wits_version());
  }

  /** Creates a world at time 0. If the scene has errors, the exception lists them all. @param {WorldOptions} [options] */
  createWorld(options = {}) {
    if (options instanceof Promise || options?.scene instanceof Promise)
      throw new WitsError('badArgument', 'the options or the scene is a Promise; await it first');
    return this.#open(options, (given, world) => this.#heap.wasm._wits_create(given, world));
  }

  /**
   * Creates a world at the start of a recording, for `seek`.
   * @param {ArrayBuffer | ArrayBufferView} recording
   * @param {WorldOptions} [options] The node types, components and preset blocks that the recorded world had
   */
  openRecording(recording, options = {}) {
    const [heap, bytes] = [this.#heap, bytesOf(recording)];
    return this.#open(options, (given, world) =>
      heap.wasm._wits_open_recording(given, heap.putBytes(bytes), bytes.length, world),
    );
  }

  /** Returns the settings of each built-in preset, by name. @returns {Record<string, any>} */
  presets() {
    const heap = this.#heap;
    return heap.callFor(4, heap.wasm._wits_presets, (at) => heap.getJson(at));
  }

  /** Returns the bytes that each subsystem holds, in all worlds. */
  bytesInUse() {
    const heap = this.#heap;
    const entries = subsystemValues.map((name, index) => [
      name,
      heap.callFor(
        4,
        (result) => heap.wasm._wits_bytes_in_use(index, result),
        (at) => heap.getInt(at),
      ),
    ]);
    return /** @type {Record<(typeof subsystemValues)[number], number>} */ (Object.fromEntries(entries));
  }

  /** @param {WorldOptions} options @param {(options: number, world: number) => number} create */
  #open(options, create) {
    const heap = this.#heap;
    const callbacks = new Callbacks(heap);
    let handle = 0n;
    try {
      heap.scoped(() => {
        const result = heap.temporary(8);
        const status = create(putOptions(callbacks, options), result);
        handle = heap.view.getBigUint64(result, true);
        heap.check(status);
      });
    } catch (error) {
      if (handle) heap.wasm._wits_destroy(handle); // It was one of the callbacks that threw.
      callbacks.release();
      throw error;
    }
    return new World(callbacks, handle, heap.textAt(heap.wasm._wits_message()));
  }
}
