// Keyboard and pointer input.
import { actions, pointer, select } from './actions.js';
import { camera } from './camera.js';
import { deleteSelection, isEditingScene, sceneGesture, sceneTools } from './edit/scene_tools.js';
import { actionOf } from './keys.js';
import { currentViewport } from './level.js';
import { canvas, characterAt } from './renderer.js';
import { sendAction, app, canPlay, update } from './state.js';

/** The movement keys that are down. @type {Set<string>} */
const held = new Set();

function steer() {
  if (!canPlay()) return;
  const wanted = new Set([...held].map(actionOf));
  const axis = (/** @type {string} */ less, /** @type {string} */ more) =>
    Number(wanted.has(more)) - Number(wanted.has(less));
  const point = [axis('left', 'right'), 0, axis('up', 'down')];
  if (point.some(Boolean) && !app.follow) update({ follow: 'player' });
  sendAction('steer', {
    point,
    pace: ['sneak', 'run'].find((pace) => wanted.has(pace)) ?? 'walk',
    window: currentViewport(),
  });
}

/** Returns whether a key press belongs to the focused control, and not to the game. @param {KeyboardEvent} event */
function isForAControl({ target, code }) {
  if (!(target instanceof Element)) return false;
  if (document.querySelector('dialog[open]')) return true;
  if (target.closest('.editor, select, textarea, input:not([type=range], [type=checkbox])')) return true;
  return target.matches('button, summary, input, [tabindex]') && /^(Space|Enter|Arrow)/.test(code);
}

/** Puts down a scene tool, or gives the keyboard back to the game. Returns whether it did. @param {KeyboardEvent} event */
function leaveEditing({ target }) {
  const isInGraph = target instanceof Element && target.closest('.graph');
  const hasTool = isEditingScene() && sceneTools.tool !== 'select' && !document.querySelector('dialog[open]');
  if (!isInGraph && !hasTool) return false;
  if (hasTool) sceneTools.tool = 'select';
  else /** @type {HTMLElement} */ (target).blur();
  update();
  return true;
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (event.code === 'Escape' && leaveEditing(event)) return;
  if (event.code === 'Delete' && !isForAControl(event)) deleteSelection();
  const action = actionOf(event.code);
  if (!action || event.ctrlKey || event.metaKey || event.altKey || isForAControl(event)) return;
  event.preventDefault();
  if (!(action in actions)) {
    if (!held.has(event.code) && held.add(event.code)) steer();
  } else if (!event.repeat || /^(back|forward|zoom)/.test(action)) {
    actions[/** @type {keyof actions} */ (action)]();
  }
}

/**
 * Where the pointer was pressed, and whether the press has become a drag.
 * @type {{ left: number, top: number, isDrag: boolean } | null}
 */
let pointerPress = null;

/** What the scene editor does with the press, if it is the editor's. @type {ReturnType<typeof sceneGesture>} */
let gesture = null;

/** @param {PointerEvent} event */
function movePointer({ offsetX: left, offsetY: top, altKey }) {
  if (pointerPress && Math.hypot(left - pointerPress.left, top - pointerPress.top) > 4) pointerPress.isDrag = true;
  if (pointerPress?.isDrag && gesture) {
    gesture.move(camera.toWorld(left, top), altKey);
  } else if (pointerPress?.isDrag) {
    camera.x -= (left - pointer.left) / camera.scale;
    camera.z -= (top - pointer.top) / camera.scale;
    update({ follow: null });
  }
  Object.assign(pointer, { left, top });
  canvas.style.cursor = pointerPress?.isDrag ? 'grabbing' : characterAt(left, top) ? 'pointer' : 'crosshair';
}

/**
 * Returns the id of the dot at a pixel, or 0. Dots carry no id, so this asks the server for nearby characters.
 * @param {number} left
 * @param {number} top
 */
async function dotAt(left, top) {
  const point = camera.toWorld(left, top);
  /** @type {import('./protocol.js').Character[]} */
  const near = (app.frame?.dots && (await sendAction('roster', { point }))?.rows) || [];
  const distanceTo = (/** @type {(typeof near)[0]} */ { at }) =>
    Math.hypot(at[0] - point[0], at[2] - point[2]) * camera.scale;
  return near.sort((a, b) => distanceTo(a) - distanceTo(b)).find((character) => distanceTo(character) < 12)?.id ?? 0;
}

/** @param {PointerEvent} event */
async function release(event) {
  const clicked = pointerPress && !pointerPress.isDrag;
  const edit = gesture;
  pointerPress = gesture = null;
  if (edit) return edit.finish();
  if (!clicked) return;
  const entity = characterAt(event.offsetX, event.offsetY)?.id ?? (await dotAt(event.offsetX, event.offsetY));
  if ((event.button === 2 || event.shiftKey) && app.selected) update({ target: entity, panel: 'why' });
  else select(entity);
}

function listenToPointer() {
  canvas.onpointerdown = (event) => {
    pointerPress = { left: event.offsetX, top: event.offsetY, isDrag: false };
    Object.assign(pointer, { left: pointerPress.left, top: pointerPress.top });
    canvas.setPointerCapture(event.pointerId);
    gesture = event.button === 0 ? sceneGesture(camera.toWorld(event.offsetX, event.offsetY), event.altKey) : null;
  };
  canvas.onpointermove = movePointer;
  canvas.onpointerup = release;
  canvas.onpointercancel = () => {
    gesture?.cancel();
    pointerPress = gesture = null;
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    camera.zoom(Math.exp(-event.deltaY * (event.deltaMode === 0 ? 0.0015 : 0.05)), event.offsetX, event.offsetY);
    update();
  };
  // After a click, a control loses focus so that keys go to the game again. One that was tabbed to keeps the focus.
  addEventListener('pointerup', () => {
    const focused = document.activeElement;
    if (
      focused?.matches('button, summary, [tabindex], [type=range], [type=checkbox]') &&
      !focused.closest('.graph, .palette')
    )
      /** @type {HTMLElement} */ (focused).blur();
  });
}

export function listenToInput() {
  addEventListener('keydown', press);
  addEventListener('keyup', ({ code, target }) => {
    // An open menu swallows the key press that closes it, and would then take the movement keys as a choice.
    if (code === 'Escape' && target instanceof HTMLSelectElement) target.blur();
    if (held.delete(code)) steer();
  });
  addEventListener('blur', () => {
    if (held.size === 0) return;
    held.clear();
    steer();
  });
  listenToPointer();
}
