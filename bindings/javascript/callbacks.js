// Adapts the game's callbacks and files to the function pointers of WitsOptions.
import { asBoolean, asNumber, bytesOf, refuse } from './checks.js';
import { WitsBlow, WitsLightProbe, WitsOptions, WitsRay, WitsRoute } from './generated/layouts.js';
import { collisionChannelValues } from './generated/types.js';
/** @import { CollisionChannel } from './generated/types.js' */
/** @import { Heap, Point, Vec3 } from './heap.js' */

/**
 * Engine callbacks, each of which replaces a built-in service. None may use the world.
 * @typedef {object} Host
 * @property {(from: Vec3, to: Vec3, channel: CollisionChannel) => boolean} [ray] Returns whether anything other than a
 *   character blocks the segment
 * @property {(point: Vec3) => number} [light] Returns the light level, from 0 to 1
 * @property {(query: { entity: number, from: Vec3, to: Vec3, radius: number }) => { corners: Point[], partial?: boolean }} [route]
 *   Returns a path's corners, without `from`. There are none if the goal is unreachable
 * @property {(hit: { target: number, by: number, damageType: string, amount: number }) => number} [damage] Returns the
 *   damage to apply. A negative amount heals
 * @property {(level: 'debug' | 'info' | 'warning' | 'error', text: string) => void} [log]
 * @property {(phase: string) => void} [beginPhase] A profiler hook, called before each phase of a step
 * @property {(phase: string) => void} [endPhase]
 */

/** Files by path, with `/` between folders. @typedef {Record<string, string | ArrayBuffer | ArrayBufferView>} Files */

const logLevels = /** @type {const} */ (['debug', 'info', 'warning', 'error']);
const maxCorners = Math.floor((WitsRoute.sizeof - WitsRoute.corners) / 12);

/** The function pointers of one world, and the memory that they last returned. */
export class Callbacks {
  /** @type {number[]} */
  #pointers = [];
  #returned = 0;

  /** @param {Heap} heap */
  constructor(heap) {
    this.heap = heap;
  }

  /**
   * Stores a function pointer in a struct.
   * @param {number} at
   * @param {Parameters<Heap['addFunction']>} callback
   */
  set(at, ...callback) {
    const pointer = this.heap.addFunction(...callback);
    this.#pointers.push(pointer);
    this.heap.setInt(at, pointer);
  }

  /** Copies bytes and a null to memory that lasts until the next call of this function. @param {Uint8Array} bytes */
  keep(bytes) {
    const at = this.heap.allocate(bytes.length + 1);
    this.heap.wasm.HEAPU8.set(bytes, at);
    this.heap.wasm._free(this.#returned);
    return (this.#returned = at);
  }

  release() {
    for (const pointer of this.#pointers.splice(0)) this.heap.wasm.removeFunction(pointer);
    this.heap.wasm._free(this.#returned);
    this.#returned = 0;
  }
}

/** @param {Heap} heap @param {number} at @param {NonNullable<Host['route']>} route */
function answerRoute(heap, at, route) {
  const answer = route({
    entity: heap.getId(at + WitsRoute.entity),
    from: heap.getVector(at + WitsRoute.from),
    to: heap.getVector(at + WitsRoute.to),
    radius: heap.getFloat(at + WitsRoute.radius),
  });
  if (!Array.isArray(answer?.corners)) refuse('an object with corners from host.route', answer);
  const { corners, partial = false } = answer;
  corners.slice(0, maxCorners).forEach((corner, index) => heap.setVector(at + WitsRoute.corners + 12 * index, corner));
  heap.setInt(at + WitsRoute.count, corners.length);
  heap.setBool(at + WitsRoute.partial, partial);
}

/** @param {Callbacks} callbacks @param {number} options @param {Host} host */
export function setHost(callbacks, options, host) {
  const heap = callbacks.heap;
  /** @param {number} member @param {(at: number) => void} answer */
  const setBatch = (member, answer) =>
    callbacks.set(options + member, 'viiii', (_, first, count, stride) => {
      for (let index = 0; index < count; index++) answer(first + index * stride);
    });
  const { ray, light, route, damage, log, beginPhase, endPhase } = host;
  if (ray) {
    setBatch(WitsOptions.rays, (at) => {
      const channel = collisionChannelValues[heap.getInt(at + WitsRay.passage)];
      const blocked = ray.call(host, heap.getVector(at + WitsRay.from), heap.getVector(at + WitsRay.to), channel);
      heap.setBool(at + WitsRay.blocked, asBoolean(blocked, 'true or false from host.ray'));
    });
  }
  if (light) {
    setBatch(WitsOptions.light, (at) => {
      const level = light.call(host, heap.getVector(at + WitsLightProbe.point));
      heap.setFloat(at + WitsLightProbe.level, asNumber(level, 'a number from host.light'));
    });
  }
  if (route) setBatch(WitsOptions.routes, (at) => answerRoute(heap, at, route.bind(host)));
  if (damage) {
    setBatch(WitsOptions.damage, (at) => {
      const amount = damage.call(host, {
        target: heap.getId(at + WitsBlow.target),
        by: heap.getId(at + WitsBlow.by),
        damageType: heap.getText(at + WitsBlow.damageType),
        amount: heap.getFloat(at + WitsBlow.amount),
      });
      heap.setFloat(at + WitsBlow.amount, asNumber(amount, 'a number from host.damage'));
    });
  }
  if (log)
    callbacks.set(options + WitsOptions.log, 'viii', (_, level, text) =>
      log.call(host, logLevels[level], heap.textAt(text)),
    );
  if (beginPhase)
    callbacks.set(options + WitsOptions.beginPhase, 'vii', (_, name) => beginPhase.call(host, heap.textAt(name)));
  if (endPhase)
    callbacks.set(options + WitsOptions.endPhase, 'vii', (_, name) => endPhase.call(host, heap.textAt(name)));
}

/** @param {Callbacks} callbacks @param {number} options @param {Files} files */
export function setFiles(callbacks, options, files) {
  const heap = callbacks.heap;
  if (typeof files !== 'object' || files instanceof Map) refuse('a plain object for files', files);
  const wrong = Object.keys(files).find((path) => /(^|\/)\.\/|\\/.test(path));
  if (wrong) refuse('paths in files to have no "./" and no backslash', wrong);
  callbacks.set(options + WitsOptions.readFile, 'iiii', (_, path, size) => {
    const name = heap.textAt(path);
    if (!Object.hasOwn(files, name)) return 0;
    const bytes = bytesOf(files[name]);
    heap.setInt(size, bytes.length);
    return callbacks.keep(bytes);
  });
  callbacks.set(options + WitsOptions.listFiles, 'iii', (_, folder) => {
    const prefix = heap.textAt(folder).replace(/[^/]$/, '$&/');
    const paths = Object.keys(files).filter((each) => each.startsWith(prefix));
    return callbacks.keep(bytesOf(paths.join('\n')));
  });
}
