// The HUD over the canvas: the player's gauges, key hints, the kill feed, errors and notices.
import { lostMessage } from '../connection.js';
import { camera } from '../camera.js';
import { h } from '../dom.js';
import { isEditingScene, sceneHint } from '../edit/scene_tools.js';
import { sendAction, app, canPlay, update } from '../state.js';
import { gauge, keyCap, percent } from './widgets.js';

/** @import { Clock, Frame, Player } from '../protocol.js' */

/** @param {Player} player */
function gauges({ name, health, light, noise }) {
  return h(
    'div.card.gauges',
    { role: 'group', 'aria-label': 'Player' },
    h('b', null, name),
    health && gauge('Health', health[0] / health[1], Math.ceil(health[0]), 'green'),
    gauge('Light', light, percent(light), 'yellow'),
    gauge('Noise', noise / 11, noise ? `${noise} m` : 'none', 'blue'),
  );
}

/** @param {Player | null} player */
function keyHints(player) {
  const hint = (/** @type {string} */ text, /** @type {string[]} */ ...keys) => h('span', null, keys.map(keyCap), text);
  const walking = hint(player ? 'walk' : 'walk, to bring in a player', 'up', 'left', 'down', 'right');
  const others = [
    hint('run', 'run'),
    hint('sneak', 'sneak'),
    hint('bottle', 'throw'),
    hint('fire', 'shoot'),
    hint('use', 'use'),
    hint('speak', 'speak'),
  ];
  return h('div.hints', null, walking, player && others);
}

/** @param {Player | null} player */
function hints(player) {
  if (isEditingScene()) return h('div.hints', null, sceneHint());
  const isEditing = document.activeElement?.closest('.graph');
  return canPlay() && (isEditing ? h('div.hints', null, 'The keys now edit. Press Esc to play') : keyHints(player));
}

function speechBox() {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const text = /** @type {HTMLInputElement} */ (event.target).value.trim();
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    if (event.key === 'Enter' && text) sendAction('say', { text });
    update({ speaking: false });
  };
  const onblur = () => update({ speaking: false });
  return h('input', {
    id: 'speech',
    'aria-label': 'Speech',
    placeholder: 'Say something, and press Enter',
    maxlength: 500,
    onkeydown,
    onblur,
  });
}

/** @param {Frame['problems'][0]} problem */
function problemCard({ file, line, message }) {
  return h(
    'div.card.problem',
    { role: 'alert' },
    h('div.grow', null, h('b', null, `⚠ ${file}${line ? `:${line}` : ''}`), h('p', null, message)),
    h('button', { onclick: () => sendAction('dismiss', { text: file }), 'aria-label': 'Dismiss' }, '✕'),
  );
}

function playOnButton() {
  const onclick = () => sendAction('takeOver');
  const title = 'Set the later steps aside, under Earlier runs, and keep the edits made in them';
  if (app.game.mode === 'attached') return h('button.primary', { onclick }, 'Go live');
  return app.game.mode === 'local' && h('button.primary', { onclick, title }, 'Play on from here');
}

/** @param {Frame['editor']['conflicts'][0]} conflict */
function conflictCard({ file, values }) {
  const choice = (/** @type {boolean} */ keepMine, /** @type {string} */ text) =>
    h('button', { onclick: () => sendAction('resolve', { id: file, keepMine }) }, text);
  return h(
    'div.card.problem',
    { role: 'alert' },
    h(
      'div.grow',
      null,
      h('b', null, `⚠ ${file}`),
      h(
        'p',
        null,
        `You have changed what has also changed on disk: ${values.slice(0, 5).join(', ')}${values.length > 5 ? '…' : '.'}`,
      ),
    ),
    choice(true, 'Keep mine'),
    choice(false, 'Use the file'),
  );
}

/** @param {Clock} clock */
function timeBanner({ step, last, dt, paused, pauseReason, differsAt, waitingEdits }) {
  const messages = [
    pauseReason,
    step < last &&
      app.game.mode !== 'recorded' &&
      `${paused ? 'Rewound by' : 'Replaying, behind by'} ${((last - step) * dt).toFixed(1)} s`,
    waitingEdits > 0 && 'Your changes apply when you play on',
    differsAt > 0 && `⚠ Step ${differsAt} differs from the recording`,
  ].filter(Boolean);
  if (messages.length === 0 && !paused) return null;
  return h('div.card.banner', { role: 'status' }, messages.join(' · ') || 'Paused', step < last && playOnButton());
}

function ruler() {
  const metres = [0.5, 1, 2, 5, 10, 20, 50, 100, 200].find((each) => each * camera.scale >= 50) ?? 500;
  return h('div.ruler', { style: `width: ${metres * camera.scale}px` }, `${metres} m`);
}

/** @param {Frame | null} frame */
export function overlays(frame) {
  const lost = app.lost && h('div.card.problem', { role: 'alert' }, `⚠ ${lostMessage}`);
  const waiting =
    app.waiting && h('div.card.banner', { role: 'status' }, 'Waiting for the game to step, or to call wantsPause');
  if (!frame) return h('div.top', null, lost, waiting);
  const { player, clock, debug } = frame;
  const deaths = frame.deaths.filter((line) => clock.time - line.time < 8);
  return [
    h(
      'div.top',
      null,
      h('div.strip', null, player && gauges(player), timeBanner(clock)),
      lost,
      waiting,
      frame.editor.conflicts.map(conflictCard),
      app.notice && h('div.card.banner.notice', { role: 'alert' }, app.notice),
      frame.problems.slice(0, 4).map(problemCard),
      h(
        'div.feed',
        { role: 'log', 'aria-label': 'Deaths' },
        deaths.map((line) => h('div.card', null, `✕ ${line.text}`)),
      ),
    ),
    h(
      'div.bottom',
      null,
      ruler(),
      player?.dead && h('div.card.banner', null, `${player.name} is dead`),
      player?.canUse && h('div.card.banner', null, keyCap('use'), player.canUse),
      app.speaking && speechBox(),
      Boolean(debug?.leftOut) &&
        h('div.hints', null, `The debug view leaves out ${debug?.leftOut} characters that are further from the centre`),
      hints(player),
    ),
  ];
}
