// What this page has chosen to look at, and what it has been told. The world itself is in the program.
import { ask, Refusal } from './protocol.js';

/** @import { Frame, Hello, Style } from './protocol.js' */
/** @typedef {'inspect' | 'why' | 'tune' | 'story' | 'profile'} Panel */

export const app = {
  /** @type {Hello} */
  game: { title: '', debug: 'full', shared: false, canRestart: false },
  /** @type {Frame | null} */
  frame: null,
  lost: false,
  debugOn: true,
  /** @type {Style} */
  style: 'full',
  /** @type {Panel} */
  panel: 'inspect',
  /** Entity ids; 0 is nobody. With no target, the question is about the player. */
  selected: 0,
  target: 0,
  /** @type {'player' | 'selected' | null} */
  follow: 'player',
  /** @type {number | 'auto' | 'all'} */
  storey: 'auto',
  speaking: false,
  notice: '',
};

const changes = new EventTarget();

/** @param {'change' | 'stale'} kind The page must be drawn again; or it also needs a new frame. @param {() => void} listener */
export function on(kind, listener) {
  changes.addEventListener(kind, listener);
}

export function redraw() {
  changes.dispatchEvent(new Event('change'));
}

/** @param {Partial<typeof app>} [choices] */
export function update(choices) {
  Object.assign(app, choices);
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
let lastAct = Promise.resolve();

/**
 * Asks for something to be done, after all that was asked before, and shows why if it is refused.
 * @param {string} name
 * @param {object | (() => object)} [body] A function is called when its turn comes.
 * @returns {Promise<any>} Its answer, or undefined.
 */
export function act(name, body) {
  lastAct = lastAct
    .then(() => ask(name, typeof body === 'function' ? body() : body))
    .catch((error) => (error instanceof Refusal ? notify(error.message) : undefined))
    .finally(update);
  return lastAct;
}

/**
 * An answer that is asked for again whenever its key changes. The old one serves until the new one comes.
 * @template T
 */
export class Remote {
  /** @type {T | null} */
  value = null;
  #key = '';
  #busy = false;

  /** @param {string} name @param {(answer: any) => T} [prepare] @param {number} [rest] Milliseconds between requests. */
  constructor(name, prepare = (answer) => answer, rest = 0) {
    this.name = name;
    this.prepare = prepare;
    this.rest = rest;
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
      this.value = this.prepare(await ask(this.name, body));
      redraw();
    } catch (error) {
      if (error instanceof Refusal) notify(error.message);
      else this.#key = '';
    }
    await new Promise((resolve) => setTimeout(resolve, this.rest));
    this.#busy = false;
    redraw();
  }
}
