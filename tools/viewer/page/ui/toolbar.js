// The toolbar above the canvas.
import { actions, saveRecording } from '../actions.js';
import { h } from '../dom.js';
import { ground } from '../level.js';
import { sendAction, app, update } from '../state.js';
import { keyCap, menu } from './widgets.js';

/** @param {keyof actions} action @param {import('../dom.js').Content} text @param {boolean} [pressed] */
function tool(action, text, pressed) {
  return h('button', { onclick: actions[action], 'aria-pressed': pressed }, text, keyCap(action));
}

function storeyMenu() {
  const storeys = ground.value?.mesh?.storeys;
  if (!storeys) return null;
  /** @type {[string | number, string][]} */
  const options = [
    ['auto', 'Storey: follow'],
    ['all', 'Storey: all'],
  ];
  for (const height of storeys.toReversed()) options.push([height, `Storey at ${height} m`]);
  return menu('Storey', app.storey, options, (value) =>
    update({ storey: value === 'auto' || value === 'all' ? value : Number(value) }),
  );
}

export function toolbar() {
  const follows = app.follow === (app.selected ? 'selected' : 'player');
  return [
    h('img', { src: 'icon.svg', alt: '', width: 22, height: 22 }),
    h('b', null, 'Wits'),
    h('h1', null, app.game.title),
    h('div.group', null, tool('debug', 'Debug view', app.debugOn), tool('style', `Style: ${app.style}`)),
    h('div.group', null, tool('follow', 'Follow', follows), tool('fit', 'Fit'), storeyMenu()),
    h('span.grow'),
    app.game.canRestart &&
      h(
        'button',
        { onclick: () => sendAction('restart'), title: 'Reload the scene and start from the beginning' },
        'Restart',
      ),
    !app.game.shared &&
      h(
        'button',
        { onclick: saveRecording, title: 'Download a recording for wits replay or wits play --replay' },
        'Save recording',
      ),
    tool('help', 'Help'),
  ];
}
