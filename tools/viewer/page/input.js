// The keyboard and the pointer.
import { actions, pointer, select } from './actions.js';
import { camera } from './camera.js';
import { actionOf } from './keys.js';
import { windowShown } from './scenery.js';
import { canvas, figureAt } from './stage.js';
import { act, app, update } from './state.js';

/** The keys that are down, of those that steer. @type {Set<string>} */
const held = new Set();

function steer() {
  const wanted = new Set([...held].map(actionOf));
  const along = (/** @type {string} */ less, /** @type {string} */ more) =>
    Number(wanted.has(more)) - Number(wanted.has(less));
  const point = [along('left', 'right'), 0, along('up', 'down')];
  if (point.some(Boolean) && !app.follow) update({ follow: 'player' });
  act('steer', { point, pace: ['sneak', 'run'].find((pace) => wanted.has(pace)) ?? 'walk', window: windowShown() });
}

/** Whether the key is for the control that has the focus. @param {KeyboardEvent} event */
function isForAControl({ target, code }) {
  if (!(target instanceof Element)) return false;
  if (document.querySelector('dialog[open]')) return true;
  if (target.closest('select, textarea, input:not([type=range], [type=checkbox])')) return true;
  return target.matches('button, summary, input, [tabindex]') && /^(Space|Enter|Arrow)/.test(code);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const action = actionOf(event.code);
  if (!action || event.ctrlKey || event.metaKey || event.altKey || isForAControl(event)) return;
  event.preventDefault();
  if (!(action in actions)) {
    if (!held.has(event.code) && held.add(event.code)) steer();
  } else if (!event.repeat || /^(back|forward|zoom)/.test(action)) {
    actions[/** @type {keyof actions} */ (action)]();
  }
}

/** Where a press began, and whether it has become a drag. @type {{ left: number, top: number, drags: boolean } | null} */
let grip = null;

/** @param {PointerEvent} event */
function movePointer({ offsetX: left, offsetY: top }) {
  if (grip && Math.hypot(left - grip.left, top - grip.top) > 4) grip.drags = true;
  if (grip?.drags) {
    camera.x -= (left - pointer.left) / camera.scale;
    camera.z -= (top - pointer.top) / camera.scale;
    update({ follow: null });
  }
  Object.assign(pointer, { left, top });
  canvas.style.cursor = grip?.drags ? 'grabbing' : figureAt(left, top) ? 'pointer' : 'crosshair';
}

/** Dots carry no id, so the program is asked who is near. @param {number} left @param {number} top */
async function dotAt(left, top) {
  const point = camera.toWorld(left, top);
  /** @type {import('./protocol.js').Figure[]} */
  const near = (app.frame?.dots && (await act('roster', { point }))?.rows) || [];
  const gapTo = (/** @type {(typeof near)[0]} */ { at }) =>
    Math.hypot(at[0] - point[0], at[2] - point[2]) * camera.scale;
  return near.sort((a, b) => gapTo(a) - gapTo(b)).find((figure) => gapTo(figure) < 12)?.id ?? 0;
}

/** @param {PointerEvent} event */
async function release(event) {
  const clicked = grip && !grip.drags;
  grip = null;
  if (!clicked) return;
  const entity = figureAt(event.offsetX, event.offsetY)?.id ?? (await dotAt(event.offsetX, event.offsetY));
  if ((event.button === 2 || event.shiftKey) && app.selected) update({ target: entity, panel: 'why' });
  else select(entity);
}

function listenToPointer() {
  canvas.onpointerdown = (event) => {
    grip = { left: event.offsetX, top: event.offsetY, drags: false };
    Object.assign(pointer, { left: grip.left, top: grip.top });
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = movePointer;
  canvas.onpointerup = release;
  canvas.onpointercancel = () => (grip = null);
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    camera.zoom(Math.exp(-event.deltaY * (event.deltaMode === 0 ? 0.0015 : 0.05)), event.offsetX, event.offsetY);
    update();
  };
  // A control that was clicked gives the keys back to the game. One that was tabbed to keeps them.
  addEventListener('pointerup', () => {
    const focused = document.activeElement;
    if (focused?.matches('button, summary, [tabindex], [type=range], [type=checkbox]'))
      /** @type {HTMLElement} */ (focused).blur();
  });
}

export function listenToInput() {
  addEventListener('keydown', press);
  addEventListener('keyup', (event) => held.delete(event.code) && steer());
  addEventListener('blur', () => {
    if (held.size === 0) return;
    held.clear();
    steer();
  });
  listenToPointer();
}
