// The actions that keys and toolbar buttons trigger.
import { camera } from './camera.js';
import { byId, download } from './dom.js';
import { bytesOf } from './protocol.js';
import { ground } from './level.js';
import { sendAction, app, update } from './state.js';

/** @import { Style } from './protocol.js' */

export const speeds = [0.25, 0.5, 1, 2, 4, 8];
/** @type {Style[]} */
const styles = ['full', 'minimal', 'cones'];

/** The pointer's last position over the canvas, in pixels. */
export const pointer = { left: 0, top: 0 };

/** @type {number | null} */
let pendingSeek = null;

/**
 * Seeks to a step. Seeks are coalesced: while one is queued, later ones only change its target.
 * @param {number} step
 */
export function seek(step) {
  const waiting = pendingSeek !== null;
  pendingSeek = Math.max(step, 0);
  const takeLatest = () => {
    const body = { step: pendingSeek };
    pendingSeek = null;
    return body;
  };
  if (!waiting) sendAction('seek', takeLatest);
}

/** @param {number} entity */
export function select(entity) {
  const stopsFollowing = entity === 0 && app.follow === 'selected';
  const panel = entity !== 0 && app.panel === 'profile' ? 'inspect' : app.panel;
  update({ selected: entity, panel, follow: stopsFollowing ? null : app.follow });
}

/** @param {number} change */
function shiftSpeed(change) {
  const speed = speeds[speeds.indexOf(app.frame?.clock.speed ?? 1) + change];
  if (speed) sendAction('speed', { speed });
}

/** @param {number} factor */
function zoom(factor) {
  camera.zoom(factor);
  update();
}

/** @param {string} name */
const atPointer = (name) => () => sendAction(name, { point: camera.toWorld(pointer.left, pointer.top) });

/** @param {number} index */
const ability = (index) => () =>
  sendAction('ability', { step: index, point: camera.toWorld(pointer.left, pointer.top) });

export const actions = {
  throw: atPointer('throw'),
  shoot: atPointer('shoot'),
  ability1: ability(0),
  ability2: ability(1),
  ability3: ability(2),
  use: () => sendAction('use'),
  speak: () => update({ speaking: true }),
  debug: () => update({ debugOn: !app.debugOn }),
  style: () =>
    update({ debugOn: true, style: styles[(styles.indexOf(app.style) + Number(app.debugOn)) % styles.length] }),
  follow() {
    const wanted = app.selected ? 'selected' : 'player';
    update({ follow: app.follow === wanted ? null : wanted });
  },
  fit() {
    if (ground.value) camera.fit(ground.value);
    update({ follow: null });
  },
  zoomIn: () => zoom(1.25),
  zoomOut: () => zoom(0.8),
  deselect: () => select(0),
  pause: () => sendAction('pause', { on: !app.frame?.clock.paused }),
  back: () => seek((pendingSeek ?? app.frame?.clock.step ?? 0) - 1),
  forward: () => sendAction('step'),
  slower: () => shiftSpeed(-1),
  faster: () => shiftSpeed(1),
  help: () => /** @type {HTMLDialogElement} */ (byId('help')).showModal(),
};

/** @param {number} run The number of an earlier run, or 0 for the present one. */
export async function saveRecording(run) {
  const packed = await sendAction('recording', { step: run });
  const name = app.game.title.replace(/[^\p{L}\p{N}]+/gu, '-').toLowerCase();
  if (packed) download(`${name}${run ? `-${run}` : ''}.recording`, bytesOf(packed));
}
