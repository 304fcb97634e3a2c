// The toolbar above the canvas.
import { actions, saveRecording } from '../actions.js';
import { h } from '../dom.js';
import { save } from '../edit/documents.js';
import { ground } from '../level.js';
import { sendAction, app, update } from '../state.js';
import { ask } from './ask.js';
import { clockTime, keyCap, menu } from './widgets.js';

/** @import { Frame } from '../protocol.js' */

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

/** @param {Frame['editor']} editor */
function saveButton({ changed }) {
  const title = `Save ${changed.join(', ')} (Ctrl+S)`;
  const text = changed.length === 1 ? 'Save 1 file' : `Save ${changed.length} files`;
  return changed.length > 0 && h('button.primary', { onclick: save, title }, text);
}

async function saveAsTest() {
  const changed = app.frame?.editor.changed.join(', ');
  const name = await ask('Save as test', 'Name', 'played', changed && `This also saves your changes to ${changed}.`);
  const file = name && (await sendAction('addTest', { id: name }));
  if (file) await save();
}

/** @param {Frame['earlierRuns']} runs */
function recordingButtons(runs) {
  /** @type {[number, string][]} */
  const options = runs.map(({ number, restarted, seconds }) => [
    number,
    `Download run ${number}: ${clockTime(seconds)}, before a ${restarted ? 'restart' : 'rewind'}`,
  ]);
  const title = 'Download a recording for wits replay or wits play --replay';
  return [
    h('button', { onclick: () => saveRecording(0), title }, 'Save recording'),
    runs.length > 0 && menu('Earlier runs', 0, [[0, 'Earlier runs'], ...options], (run) => saveRecording(Number(run))),
    app.game.canRestart &&
      h(
        'button',
        { onclick: saveAsTest, title: 'Save what you have played as a test, with your other changes' },
        'Save as test',
      ),
  ];
}

/** @param {Frame} frame */
export function toolbar({ editor, earlierRuns }) {
  const follows = app.follow === (app.selected ? 'selected' : 'player');
  return [
    h('img', { src: 'icon.svg', alt: '', width: 22, height: 22 }),
    h('b', null, 'Wits'),
    h('h1', null, app.game.title),
    h('div.group', null, tool('debug', 'Debug view', app.debugOn), tool('style', `Style: ${app.style}`)),
    h('div.group', null, tool('follow', 'Follow', follows), tool('fit', 'Fit'), storeyMenu()),
    h('span.grow'),
    saveButton(editor),
    app.game.canRestart &&
      h(
        'button',
        { onclick: () => sendAction('restart'), title: 'Start the scene again, with your unsaved changes' },
        'Restart',
      ),
    app.game.mode === 'local' && recordingButtons(earlierRuns),
    tool('help', 'Help'),
  ];
}
