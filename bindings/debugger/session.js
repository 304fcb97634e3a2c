// What the debugger has in common in Node and in browsers.

/** @import { World } from '../javascript/world.js' */

/**
 * The viewer, attached to a world. Viewing never changes the simulation.
 * @typedef {object} Debugger
 * @property {string} address The URL to open, which includes a secret token
 * @property {() => boolean} wantsPause Returns whether the user has paused, is viewing the past or has hit a
 *   breakpoint. A game honours that by skipping its step
 * @property {() => void} stop Call it before `world.destroy`
 */

/**
 * @typedef {object} DebuggerOptions
 * @property {number} [port] In Node, the port to listen on; by default any free one
 * @property {string | URL} [viewerUrl] In a browser, where the package's `viewer/index.html` is, if a bundler has moved
 *   the package's code. It must have the game's origin
 */

/** Returns 128 random bits in hexadecimal. @param {Pick<Crypto, 'getRandomValues'>} source */
export const randomToken = (source) =>
  Array.from(source.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');

/** Starts the library's side of the debugger. @param {World} world */
export function attach(world) {
  // These members are closed to games, but not to the rest of the package.
  const [heap, handle] = [world['heap'], world['handle']];
  const { wasm } = heap;
  if (!wasm._wits_start_debugger) throw new Error('the small build has no debugger; import the world from "wits"');
  heap.call(() => wasm._wits_start_debugger(handle, 0, heap.temporary(4)));
  const flag = heap.allocate(4);
  let isStopped = false;
  return {
    /** Takes and returns JSON. @param {string} name @param {string} body @returns {string} */
    answer: (name, body) =>
      heap.callFor(
        4,
        (reply) => wasm._wits_debugger_request(handle, heap.putText(name), heap.putText(body), reply),
        (at) => heap.getText(at),
      ),
    wantsPause() {
      if (isStopped) return false;
      heap.check(wasm._wits_debugger_wants_pause(handle, flag));
      return heap.getInt(flag) !== 0;
    },
    stop() {
      if (isStopped) return;
      isStopped = true;
      wasm._wits_stop_debugger(handle);
      wasm._free(flag);
    },
  };
}
