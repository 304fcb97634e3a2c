// The page's UI state and its latest frame. The world itself lives in the server.
import { request, RequestError } from './protocol.js';

/** @import { Frame, Hello, Style } from './protocol.js' */
/** @typedef {'inspect' | 'why' | 'tune' | 'story' | 'profile' | 'edit'} Panel */

export const app = {
  /** @type {Hello} */
  game: { title: '', debug: 'full', selected: 0, mode: 'local', canRestart: false },
  /** @type {Frame | null} */
  frame: null,
  lost: false,
  /** Whether a game that the page is attached to has stopped answering. */
  waiting: false,
  debugOn: true,
  /** @type {Style} */
  style: 'full',
  /** @type {Panel} */
  panel: 'inspect',
  /** Entity ids, where 0 means none. Without a target, the "Ask why" panel is about the player. */
  selected: 0,
  target: 0,
  /** @type {'player' | 'selected' | null} */
  follow: 'player',
  /** @type {number | 'auto' | 'all'} */
  storey: 'auto',
  speaking: false,
  notice: '',
};

/** Returns whether the keyboard moves a player. In an attached game, only the game does. */
export const canPlay = () => app.game.mode === 'local' || app.game.mode === 'shared';

const changes = new EventTarget();

/**
 * Subscribes to `change` (the page needs a redraw) or `stale` (it also needs a new frame).
 * @param {'change' | 'stale'} kind
 * @param {() => void} listener
 */
export function on(kind, listener) {
  changes.addEventListener(kind, listener);
}

export function redraw() {
  changes.dispatchEvent(new Event('change'));
}

/** @param {Partial<typeof app>} [patch] */
export function update(patch) {
  Object.assign(app, patch);
  changes.dispatchEvent(new Event('stale'));
  redraw();
}

let noticeTimer = 0;

/** @param {string} notice */
export function notify(notice) {
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => update({ notice: '' }), 6000);
  update({ notice: notice.charAt(0).toUpperCase() + notice.slice(1) });
}

/** @type {Promise<unknown>} */
let lastAction = Promise.resolve();

/**
 * Sends a request after all earlier ones have finished. If the server rejects it, the error is shown as a notice.
 * @param {string} name
 * @param {object | (() => object)} [body] A function is called just before the request is sent.
 * @returns {Promise<any>} The response, or undefined if the request failed.
 */
export function sendAction(name, body) {
  lastAction = lastAction
    .then(() => request(name, typeof body === 'function' ? body() : body))
    .catch((error) => (error instanceof RequestError ? notify(error.message) : undefined))
    .finally(update);
  return lastAction;
}

/**
 * A cached response that is fetched again whenever its key changes. The old value is used until the new one arrives.
 * @template T
 */
export class CachedRequest {
  /** @type {T | null} */
  value = null;
  #key = '';
  #busy = false;

  /**
   * @param {string} name
   * @param {(response: any) => T} [prepare]
   * @param {number} [interval] The minimum time between requests, in milliseconds.
   */
  constructor(name, prepare = (response) => response, interval = 0) {
    this.name = name;
    this.prepare = prepare;
    this.interval = interval;
  }

  /** @param {unknown[]} keys @param {object} [body] */
  get(keys, body) {
    const key = JSON.stringify(keys);
    if (key !== this.#key && !this.#busy && !app.lost) this.#fetch(key, body);
    return this.value;
  }

  /** @param {string} key @param {object} [body] */
  async #fetch(key, body) {
    this.#busy = true;
    this.#key = key;
    try {
      this.value = this.prepare(await request(this.name, body));
      redraw();
    } catch (error) {
      if (error instanceof RequestError) notify(error.message);
      else this.#key = '';
    }
    await new Promise((resolve) => setTimeout(resolve, this.interval));
    this.#busy = false;
    redraw();
  }
}
