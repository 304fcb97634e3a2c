// Small widgets that the toolbar, the timeline and the panels share.
import { seek } from '../actions.js';
import { h, withValue } from '../dom.js';
import { colorOf } from '../draw/characters.js';
import { keysOf } from '../keys.js';
import { app } from '../state.js';

/** @import { Content } from '../dom.js' */
/** @import { Character, LogLine } from '../protocol.js' */

/** @param {string} action */
export function keyCap(action) {
  return h('kbd', { 'aria-hidden': true }, keysOf(action)[0] ?? 'unset');
}

/** @param {string} title @param {...Content} content */
export function section(title, ...content) {
  return h('section', { 'aria-label': title }, h('h3', null, title), content);
}

/** @param {...Content} content */
export function note(...content) {
  return h('p.note', null, content);
}

/** @param {number} fraction From 0 to 1. @param {string} [kind] */
export function bar(fraction, kind = '') {
  return h('span.bar', { class: kind }, h('span', { style: `width: ${Math.min(fraction, 1) * 100}%` }));
}

/** @param {string} name @param {number} fraction @param {Content} text @param {string} [kind] */
export function gauge(name, fraction, text, kind) {
  return h(
    'div.gauge',
    null,
    h('span', null, name),
    bar(fraction, kind),
    h('output', { 'aria-label': name, 'aria-live': 'off' }, text),
  );
}

/** @param {number} fraction */
export function percent(fraction) {
  return `${Math.floor(fraction * 100)}%`;
}

/** Formats a time, such as `1:05.3`. @param {number} seconds */
export function clockTime(seconds) {
  const tenths = Math.round(seconds * 10);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

/** @param {Character} character */
export function swatch(character) {
  return h('span.swatch', { style: `background-color: ${colorOf(character)}` });
}

/**
 * @param {string} label @param {string | number} value @param {[string | number, string][]} options
 * @param {(value: string) => unknown} choose
 */
export function menu(label, value, options, choose) {
  const onchange = withValue((chosen) => {
    /** @type {HTMLElement} */ (document.activeElement).blur();
    choose(chosen);
  });
  return h(
    'select',
    { 'aria-label': label, onchange, value: String(value) },
    options.map(([each, text]) => h('option', { value: String(each) }, text)),
  );
}

/** A symbol for each type of event, so that colour is not the only cue. @type {Record<string, string>} */
const signs = {
  spotted: '!',
  lost: '○',
  heard: '♪',
  damaged: '▼',
  healed: '+',
  died: '✕',
  said: '“',
  stateChanged: '›',
  reloaded: '↻',
  scriptFailed: '⚠',
  rejected: '⚠',
};

/** @param {LogLine} line */
export function signOf(line) {
  return h('span.sign', { class: line.type, 'aria-hidden': true }, signs[line.type] ?? '·');
}

/** Returns a log row that seeks to its step when it is clicked. @param {LogLine} line @param {...Content} content */
export function logRow(line, ...content) {
  // Seek on pointer down, because rows move while the game runs and a click would miss.
  const go = () => app.game.mode === 'shared' || seek(line.step);
  const onclick = (/** @type {MouseEvent} */ event) => event.detail === 0 && go();
  return h(
    'button.row',
    { onpointerdown: go, onclick, title: `Go to step ${line.step}` },
    h('time', null, clockTime(line.time)),
    signOf(line),
    h('span.grow', null, content),
  );
}
