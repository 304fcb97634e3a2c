// Calls into the WebAssembly module, and moves values in and out of its memory.
import { asBoolean, asCount, asNumber, bytesOf, refuse, WitsError } from './checks.js';
import { WitsValue } from './generated/layouts.js';

/** A position or direction in metres, with Y up. @typedef {{ x: number, y: number, z: number }} Vec3 */
/** A vector that is passed to Wits. @typedef {Vec3 | readonly number[]} Point */
/**
 * A blackboard value. An entity that is `sensed` is found at its last known position.
 * @typedef {null | boolean | number | string | Vec3 | { entity: number, sensed?: boolean }} Value
 */

const statusNames = /** @type {const} */ (['ok', 'badArgument', 'badInput', 'stale', 'busy', 'failed']);
const valueTypes = { none: 0, boolean: 1, integer: 2, number: 3, text: 4, vector: 5, entity: 6 };
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Reads the low 53 bits of a 64-bit number, which hold any id. @param {DataView} view @param {number} at */
export const idAt = (view, at) => view.getUint32(at, true) + (view.getUint32(at + 4, true) & 0x1fffff) * 2 ** 32;

export class Heap {
  #bytes = new Uint8Array();
  #view = new DataView(this.#bytes.buffer);
  /** The blocks that the calls in progress will free. @type {number[]} */
  #temporaries = [];
  #callbackDepth = 0;
  /** What a callback has thrown during the outermost call. @type {{ error: unknown } | null} */
  #thrown = null;

  /** @param {any} wasm The Emscripten module */
  constructor(wasm) {
    this.wasm = wasm;
  }

  /** Any allocation can replace the memory, so do not keep the view. */
  get view() {
    if (this.#bytes !== this.wasm.HEAPU8) {
      this.#bytes = this.wasm.HEAPU8;
      this.#view = new DataView(this.#bytes.buffer);
    }
    return this.#view;
  }

  /** Returns zeroed memory, which the caller frees. @param {number} size @returns {number} */
  allocate(size) {
    const at = this.wasm._calloc(size || 1, 1);
    if (at === 0) throw new WitsError('failed', 'there is not enough memory');
    return at;
  }

  /** Returns zeroed memory that lasts until the current call returns. @param {number} size */
  temporary(size) {
    const at = this.allocate(size);
    this.#temporaries.push(at);
    return at;
  }

  /** Throws if a call has failed, or if one of its callbacks threw. @param {number} status */
  check(status) {
    if (this.#thrown && this.#callbackDepth === 0) {
      const { error } = this.#thrown;
      this.#thrown = null;
      throw error;
    }
    const code = statusNames[status] ?? 'failed';
    if (code !== 'ok') throw new WitsError(code, this.textAt(this.wasm._wits_message()));
  }

  /** Returns `work()`, and frees its temporaries. @template T @param {() => T} work */
  scoped(work) {
    const mark = this.#temporaries.length;
    try {
      return work();
    } finally {
      while (this.#temporaries.length > mark) this.wasm._free(this.#temporaries.pop());
    }
  }

  /** @param {() => number} call */
  call(call) {
    this.scoped(() => this.check(call()));
  }

  /** @template T @param {number} size @param {(result: number) => number} call @param {(at: number) => T} read */
  callFor(size, call, read) {
    return this.scoped(() => {
      const result = this.temporary(size);
      this.setInt(result, size); // A struct's `size` member. Any other result overwrites it.
      this.check(call(result));
      return read(result);
    });
  }

  /**
   * @template T
   * @param {number} size
   * @param {(result: number, found: number) => number} call
   * @param {(at: number) => T} read
   */
  callForOptional(size, call, read) {
    return this.callFor(
      size + 4,
      (result) => call(result, result + size),
      (result) => (this.getBool(result + size) ? read(result) : null),
    );
  }

  /**
   * @template T
   * @param {number} stride
   * @param {(items: number, capacity: number, count: number) => number} call
   * @param {(at: number) => T} read
   */
  callForList(stride, call, read) {
    return this.scoped(() => {
      const count = this.temporary(4);
      for (let capacity = 64; ; capacity = this.getInt(count)) {
        const items = this.temporary(capacity * stride);
        this.check(call(items, capacity, count));
        if (this.getInt(count) <= capacity) return this.getArray(items, this.getInt(count), stride, read);
      }
    });
  }

  /**
   * Returns a C function pointer. An exception cannot pass through the library, so the C function returns `failure`,
   * and the outermost call throws the exception when it ends.
   * @param {string} signature In Emscripten's notation
   * @param {(...values: any[]) => number | void} callback
   * @param {number} [failure]
   * @returns {number}
   */
  addFunction(signature, callback, failure = 0) {
    return this.wasm.addFunction((/** @type {any[]} */ ...values) => {
      this.#callbackDepth++;
      try {
        return callback(...values);
      } catch (error) {
        this.#thrown ??= { error };
        return failure;
      } finally {
        this.#callbackDepth--;
      }
    }, signature);
  }

  /** Stores a value in a temporary. @template T @param {number} size @param {(at: number, value: T) => void} set @param {T} value */
  put(size, set, value) {
    const at = this.temporary(size);
    set.call(this, at, value);
    return at;
  }

  /** Copies bytes to a temporary, with a null after them. @param {Uint8Array} bytes */
  putBytes(bytes) {
    const at = this.temporary(bytes.length + 1);
    this.wasm.HEAPU8.set(bytes, at);
    return at;
  }

  /** @param {string} text */
  putText(text) {
    if (typeof text !== 'string' || text.includes('\0')) refuse('text with no null character', text);
    return this.putBytes(bytesOf(text));
  }

  /** @param {number} at */
  textAt(at) {
    const bytes = this.wasm.HEAPU8;
    return decoder.decode(bytes.subarray(at, bytes.indexOf(0, at)));
  }

  /** @template T @param {number} first @param {number} count @param {number} stride @param {(at: number) => T} read */
  getArray(first, count, stride, read) {
    return Array.from({ length: count }, (_, index) => read(first + index * stride));
  }

  /** @param {number} at */
  getInt(at) {
    return this.view.getInt32(at, true);
  }
  /** @param {number} at @param {number} value */
  setInt(at, value) {
    this.view.setInt32(at, asNumber(value), true);
  }
  /** @param {number} at */
  getBool(at) {
    return this.getInt(at) !== 0;
  }
  /** @param {number} at @param {boolean} value */
  setBool(at, value) {
    this.setInt(at, asBoolean(value) ? 1 : 0);
  }
  /** @param {number} at */
  getId(at) {
    return idAt(this.view, at);
  }
  /** @param {number} at @param {number} value */
  setId(at, value) {
    this.#setWhole(at, asCount(value));
  }
  /** @param {number} at @param {number} value */
  #setWhole(at, value) {
    this.setInt(at, value >>> 0);
    this.setInt(at + 4, Math.floor(value / 2 ** 32));
  }
  /** @param {number} at */
  getFloat(at) {
    return this.view.getFloat32(at, true);
  }
  /** @param {number} at @param {number} value */
  setFloat(at, value) {
    this.view.setFloat32(at, asNumber(value), true);
  }
  /** @param {number} at */
  getDouble(at) {
    return this.view.getFloat64(at, true);
  }
  /** @param {number} at @param {number} value */
  setDouble(at, value) {
    this.view.setFloat64(at, asNumber(value), true);
  }
  /** @param {number} at */
  getText(at) {
    return this.textAt(this.getInt(at));
  }
  /** @param {number} at @param {string} value */
  setText(at, value) {
    this.setInt(at, this.putText(value));
  }
  /** @param {number} at */
  getJson(at) {
    return JSON.parse(this.getText(at));
  }
  /** @param {number} at @returns {Vec3} */
  getVector(at) {
    return { x: this.getFloat(at), y: this.getFloat(at + 4), z: this.getFloat(at + 8) };
  }
  /** @param {number} at @param {Point} point */
  setVector(at, point) {
    const expected = 'a vector, with numbers for x, y and z';
    if (typeof point !== 'object' || !point) refuse(expected, point);
    const named = 'x' in point;
    const x = named ? point.x : point[0];
    const y = named ? point.y : point[1];
    const z = named ? point.z : point[2];
    // This does not use `asNumber`, because a fraction is allocated when it is passed to a call that is not inlined.
    if (typeof x !== 'number') refuse(expected, x);
    if (typeof y !== 'number') refuse(expected, y);
    if (typeof z !== 'number') refuse(expected, z);
    this.view.setFloat32(at, x, true);
    this.view.setFloat32(at + 4, y, true);
    this.view.setFloat32(at + 8, z, true);
  }

  /** @param {number} at @returns {Value} */
  getValue(at) {
    const type = this.getInt(at + WitsValue.type);
    if (type === valueTypes.boolean) return this.getBool(at + WitsValue.integer);
    if (type === valueTypes.integer || type === valueTypes.number) return this.getDouble(at + WitsValue.number);
    if (type === valueTypes.text) return this.getText(at + WitsValue.text);
    if (type === valueTypes.vector) return this.getVector(at + WitsValue.vector);
    if (type !== valueTypes.entity) return null;
    return { entity: this.getId(at + WitsValue.entity), sensed: this.getBool(at + WitsValue.sensed) };
  }

  /** @param {number} at @param {Value} value */
  setValue(at, value) {
    let type = valueTypes.none;
    if (typeof value === 'boolean' || Number.isSafeInteger(value)) {
      type = typeof value === 'boolean' ? valueTypes.boolean : valueTypes.integer;
      this.#setWhole(at + WitsValue.integer, Number(value));
    } else if (typeof value === 'number') {
      type = valueTypes.number;
      this.setDouble(at + WitsValue.number, value);
    } else if (typeof value === 'string') {
      type = valueTypes.text;
      this.setText(at + WitsValue.text, value);
    } else if (value && 'entity' in value) {
      type = valueTypes.entity;
      this.setId(at + WitsValue.entity, value.entity);
      this.setBool(at + WitsValue.sensed, value.sensed ?? false);
    } else if (value) {
      type = valueTypes.vector;
      this.setVector(at + WitsValue.vector, value);
    }
    this.setInt(at + WitsValue.type, type);
  }
}

/** An object that stands for a handle of the C API. */
export class Handle {
  /** @param {Heap} heap @param {bigint} handle */
  constructor(heap, handle) {
    /** @protected */
    this.heap = heap;
    /** @protected */
    this.handle = handle;
  }
}
