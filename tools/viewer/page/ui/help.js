// The help dialog: the key bindings, which can be changed here, and the legend of the debug view.
import { byId, h } from '../dom.js';
import { actionOf, keyGroups, keysOf, rebind, resetKeys } from '../keys.js';
import { update } from '../state.js';
import { section } from './widgets.js';

/** The action that is waiting for the user to press its new key, if any. */
let listening = '';
/** What the user should know about the last key that was pressed for a binding. */
let remark = '';

/** @param {string} action @param {string} [message] */
function listenFor(action, message = '') {
  listening = action;
  remark = message;
  update();
}

/** @param {string} key */
function bindTo(key) {
  if (key === 'Escape') return listenFor('');
  if (/^(Control|Alt|Meta)/.test(key))
    return listenFor(listening, 'The browser needs Control, Alt and Meta. Press another key.');
  const loser = Object.values(keyGroups)
    .flat()
    .find(([action]) => action !== listening && action === actionOf(key));
  rebind(listening, key);
  listenFor('', loser && `That key is no longer bound to “${loser[1]}”.`);
}

addEventListener(
  'keydown',
  (event) => {
    if (!listening || !byId('help').matches('[open]')) return;
    event.preventDefault();
    event.stopPropagation();
    bindTo(event.code);
  },
  { capture: true },
);

/** @param {[string, string, ...string[]]} row */
function keyRow([action, meaning]) {
  const caps = listening === action ? 'Press a key…' : keysOf(action).map((key) => h('kbd', null, key));
  return h('button.row', { onclick: () => listenFor(action) }, h('span.grow', null, meaning), caps);
}

const pointing = [
  ['Click', 'Select a character'],
  ['Right-click', 'Ask whether the selected character sees it'],
  ['Drag, wheel', 'Pan and zoom'],
];

const legend = [
  ['green', '◀', 'View cone, while calm'],
  ['yellow', '?', 'Suspicious; a glimpse'],
  ['red', '!', 'Alert; a sighting'],
  ['violet', '◀', 'View cone that needs light'],
  ['blue', '○', 'Hearing range for footsteps; a heard sound'],
  ['', '○', 'Radius of a noise'],
  ['orange', '◆', 'Perception shared by others; territory'],
  ['teal', '○', 'Squad position'],
  ['', '┄', 'Patrol route and current path'],
];

export function help() {
  const close = () => {
    listenFor('');
    /** @type {HTMLDialogElement} */ (byId('help')).close();
  };
  const reset = () => {
    resetKeys();
    listenFor('');
  };
  return [
    h(
      'header',
      null,
      h('h2', null, 'Help'),
      h('p.note', { role: 'status', class: remark && 'yellow' }, remark || 'Click a row to rebind its key.'),
      h('span.grow'),
      h('button', { onclick: reset }, 'Reset keys'),
      h('button.primary', { onclick: close, autofocus: true }, 'Close'),
    ),
    h(
      'div.columns',
      null,
      Object.entries(keyGroups).map(([title, rows]) => section(title, rows.map(keyRow))),
      section(
        'Pointer',
        pointing.map(([how, what]) => h('div.row', null, h('span.grow', null, what), h('kbd', null, how))),
      ),
      section(
        'Debug view',
        legend.map(([color, sign, meaning]) => h('div.row', null, h('span.sign', { class: color }, sign), meaning)),
      ),
    ),
  ];
}
