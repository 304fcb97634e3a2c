// Checks what a game passes in, because JavaScript would otherwise convert a mistake to 0, null or true.

const encoder = new TextEncoder();

/** A call has failed. The message names the place and the cause. */
export class WitsError extends Error {
  name = 'WitsError';

  /** @param {'badArgument' | 'badInput' | 'stale' | 'busy' | 'failed'} code @param {string} message */
  constructor(code, message) {
    super(message);
    /** `badInput` is an error in a scene, command or snapshot, and `stale` means that an entity or world is gone. */
    this.code = code;
  }
}

/** Throws a `badArgument` error. @param {string} expected @param {unknown} value @returns {never} */
export function refuse(expected, value) {
  const type = Object.prototype.toString.call(value);
  const shown = typeof value === 'string' ? `"${value}"` : Object(value) === value ? type : String(value);
  throw new WitsError('badArgument', `expected ${expected}, not ${shown}`);
}

/** @param {unknown} value @param {string} [expected] */
export const asNumber = (value, expected = 'a number') => (typeof value === 'number' ? value : refuse(expected, value));

/** @param {unknown} value @param {string} [expected] */
export const asBoolean = (value, expected = 'true or false') =>
  typeof value === 'boolean' ? value : refuse(expected, value);

/** @param {number} value @param {string} [expected] */
export const asCount = (value, expected = 'an id or a whole number') =>
  Number.isSafeInteger(value) && value >= 0 ? value : refuse(expected, value);

/** Returns an object, if it has no other keys than `names`. @template T @param {T} value @param {string[]} names */
export function withKeys(value, names) {
  if (typeof value !== 'object' || !value) refuse(`an object with any of ${names.join(', ')}`, value);
  for (const key of Object.keys(value)) indexIn(names, key);
  return value;
}

/** Returns the C value of an enumeration's name. @param {readonly string[]} names @param {string} name */
export function indexIn(names, name) {
  if (!names.includes(name)) throw new WitsError('badArgument', `"${name}" is not one of: ${names.join(', ')}`);
  return names.indexOf(name);
}

/** @param {string | ArrayBuffer | ArrayBufferView} data */
export function bytesOf(data) {
  if (typeof data === 'string') return encoder.encode(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  return refuse('text or bytes', data);
}

/** Like `JSON.stringify`, but it takes an engine's vectors, and refuses what JSON cannot hold. @param {unknown} data @param {number} [indent] */
export function toJson(data, indent) {
  const convert = (/** @type {string} */ key, /** @type {any} */ value) => {
    if ((typeof value === 'number' && !Number.isFinite(value)) || value instanceof Map || value instanceof Set)
      refuse(`a value that JSON can hold for "${key}"`, value);
    if (ArrayBuffer.isView(value)) return Array.from(/** @type {Float32Array} */ (value));
    const isEngineVector =
      value?.constructor !== Object && [value?.x, value?.y, value?.z].every((each) => typeof each === 'number');
    return isEngineVector ? { x: value.x, y: value.y, z: value.z } : value;
  };
  return JSON.stringify(data, convert, indent);
}
