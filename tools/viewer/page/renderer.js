// Draws a frame on the canvas, layer by layer.
import { camera, clamp } from './camera.js';
import { byId, h, render } from './dom.js';
import { drawDebugShapes, drawSightLine } from './draw/debug.js';
import { drawEffects } from './draw/effects.js';
import { drawDots, drawCharacter, sizeOf } from './draw/characters.js';
import { drawFixtures, drawProps } from './draw/fixtures.js';
import { drawFloor, drawWalls } from './draw/ground.js';
import { drawSceneEditor } from './draw/handles.js';
import { drawLabels } from './draw/labels.js';
import { fixtures, followed, ground, light, storey } from './level.js';
import { app, update } from './state.js';

/** @import { Character, Frame, Vec3 } from './protocol.js' */

export const canvas = /** @type {HTMLCanvasElement} */ (byId('stage'));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));

/** The characters as they were last drawn, by id. @type {Map<number, Character>} */
let characters = new Map();
/** Characters are interpolated from where they were drawn when the latest step arrived, over the length of a step. */
let interpolation = { from: characters, step: -1, startTime: 0 };
let drawnAt = 0;
let cameraPlaced = false;

export function fitCanvas() {
  camera.width = canvas.clientWidth;
  camera.height = canvas.clientHeight;
  canvas.width = Math.round(camera.width * devicePixelRatio);
  canvas.height = Math.round(camera.height * devicePixelRatio);
}

/**
 * Returns the character nearest to a pixel, if one is close enough to click.
 * @param {number} left
 * @param {number} top
 */
export function characterAt(left, top) {
  let nearest;
  let minDistance = 10;
  for (const character of characters.values()) {
    const [x, y] = camera.toScreen(character.at);
    const distance = Math.hypot(x - left, y - top) - sizeOf(character);
    if (distance < minDistance) [nearest, minDistance] = [character, distance];
  }
  return nearest;
}

/** @param {Frame} frame @param {number} now @returns {boolean} Whether the interpolation is still in progress. */
function interpolateCharacters({ clock, characters: latest }, now) {
  if (clock.step !== interpolation.step) interpolation = { from: characters, step: clock.step, startTime: drawnAt };
  const fraction = clock.paused ? 1 : clamp((now - interpolation.startTime) / ((1000 * clock.dt) / clock.speed), 0, 1);
  characters = new Map(
    latest.map((character) => {
      const old = interpolation.from.get(character.id);
      if (!old || Math.hypot(old.at[0] - character.at[0], old.at[2] - character.at[2]) > 2)
        return [character.id, character];
      const at = /** @type {Vec3} */ (old.at.map((part, axis) => part + (character.at[axis] - part) * fraction));
      const turn = Math.atan2(Math.sin(character.yaw - old.yaw), Math.cos(character.yaw - old.yaw));
      return [character.id, { ...character, at, yaw: old.yaw + turn * fraction }];
    }),
  );
  return fraction < 1;
}

/** @param {Pick<import('./protocol.js').Ground, 'low' | 'high'>} level @param {number} now */
function moveCamera(level, now) {
  const target = followed();
  if (!cameraPlaced) {
    camera.fit(level);
    if (target && camera.scale < 12) camera.scale = 18;
  }
  const fraction = cameraPlaced ? 1 - Math.exp(-Math.min(now - drawnAt, 100) / 140) : 1;
  const moved = target && camera.moveToward((characters.get(target.id) ?? target).at, level, fraction);
  if (moved || !cameraPlaced) update();
  cameraPlaced = true;
}

/** @param {() => void} draw */
function inMetres(draw) {
  context.save();
  context.translate(...camera.toScreen([0, 0, 0]));
  context.scale(camera.scale, camera.scale);
  draw();
  context.restore();
}

/** @param {Frame} frame @param {number} now In milliseconds. @returns {boolean} Whether it should be drawn again. */
export function drawFrame(frame, now) {
  const level = ground.value;
  if (!level) return false;
  const moving = interpolateCharacters(frame, now);
  moveCamera(level, now);
  drawnAt = now;

  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  Object.assign(context, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round' });
  context.clearRect(0, 0, camera.width, camera.height);
  inMetres(() => drawFloor(context, level, frame.lightKey ? light.value : null));
  if (frame.debug) drawDebugShapes(context, frame.debug);
  inMetres(() => drawWalls(context, level));
  drawFixtures(context, fixtures.value ?? [], storey());
  drawProps(context, frame.props, frame.clock.time);
  if (frame.selection) drawSightLine(context, frame.selection);
  drawDots(context, frame.dots);
  for (const character of characters.values()) drawCharacter(context, character, character.id === app.selected);
  drawEffects(context, frame.effects);
  const labels = drawLabels(context, frame, characters);
  drawSceneEditor(context);
  render(
    canvas,
    h(
      'ul',
      null,
      labels.map((text) => h('li', null, text)),
    ),
  );
  return moving;
}
