// What keys and buttons do.
import { camera } from './camera.js';
import { byId, download } from './dom.js';
import { bytesOf } from './protocol.js';
import { ground } from './scenery.js';
import { act, app, update } from './state.js';

/** @import { Style } from './protocol.js' */

export const speeds = [0.25, 0.5, 1, 2, 4, 8];
/** @type {Style[]} */
const styles = ['full', 'minimal', 'cones'];

/** Where it was last over the canvas, in pixels. */
export const pointer = { left: 0, top: 0 };

/** @type {number | null} */
let soughtNext = null;

/** While one seek waits its turn, later ones only change where it goes. @param {number} step */
export function seek(step) {
  const waiting = soughtNext !== null;
  soughtNext = Math.max(step, 0);
  const takeLatest = () => {
    const body = { step: soughtNext };
    soughtNext = null;
    return body;
  };
  if (!waiting) act('seek', takeLatest);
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
  if (speed) act('speed', { speed });
}

/** @param {number} factor */
function zoom(factor) {
  camera.zoom(factor);
  update();
}

/** @param {string} name */
const atPointer = (name) => () => act(name, { point: camera.toWorld(pointer.left, pointer.top) });

export const actions = {
  throw: atPointer('throw'),
  shoot: atPointer('shoot'),
  use: () => act('use'),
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
  pause: () => act('pause', { on: !app.frame?.clock.paused }),
  back: () => seek((soughtNext ?? app.frame?.clock.step ?? 0) - 1),
  forward: () => act('step'),
  slower: () => shiftSpeed(-1),
  faster: () => shiftSpeed(1),
  help: () => /** @type {HTMLDialogElement} */ (byId('help')).showModal(),
};

export async function saveRecording() {
  const packed = await act('recording');
  if (packed) download(`${app.game.title.replace(/[^\p{L}\p{N}]+/gu, '-').toLowerCase()}.recording`, bytesOf(packed));
}
