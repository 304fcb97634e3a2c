// The canvas: one frame, layer by layer.
import { camera, clamp } from './camera.js';
import { byId, h, render } from './dom.js';
import { drawDebugShapes, drawSightLine } from './draw/debug.js';
import { drawEffects } from './draw/effects.js';
import { drawDots, drawFigure, sizeOf } from './draw/figures.js';
import { drawFixtures, drawProps } from './draw/fixtures.js';
import { drawFloor, drawWalls } from './draw/ground.js';
import { drawLabels } from './draw/labels.js';
import { fixtures, followed, ground, light, storey } from './scenery.js';
import { app, update } from './state.js';

/** @import { Figure, Frame, Vec3 } from './protocol.js' */

export const canvas = /** @type {HTMLCanvasElement} */ (byId('stage'));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));

/** As they were last drawn. @type {Map<number, Figure>} */
let figures = new Map();
/** Figures glide from where they were when the latest step came, over the time that a step takes. */
let glide = { from: figures, step: -1, began: 0 };
let drawnAt = 0;
let framed = false;

export function fitCanvas() {
  camera.width = canvas.clientWidth;
  camera.height = canvas.clientHeight;
  canvas.width = Math.round(camera.width * devicePixelRatio);
  canvas.height = Math.round(camera.height * devicePixelRatio);
}

/** The nearest to a pixel, if any is near. @param {number} left @param {number} top */
export function figureAt(left, top) {
  let nearest;
  let least = 10;
  for (const figure of figures.values()) {
    const [x, y] = camera.toScreen(figure.at);
    const gap = Math.hypot(x - left, y - top) - sizeOf(figure);
    if (gap < least) [nearest, least] = [figure, gap];
  }
  return nearest;
}

/** @param {Frame} frame @param {number} now @returns {boolean} Whether they are still on their way. */
function moveFigures({ clock, figures: latest }, now) {
  if (clock.step !== glide.step) glide = { from: figures, step: clock.step, began: drawnAt };
  const share = clock.paused ? 1 : clamp((now - glide.began) / ((1000 * clock.dt) / clock.speed), 0, 1);
  figures = new Map(
    latest.map((figure) => {
      const old = glide.from.get(figure.id);
      if (!old || Math.hypot(old.at[0] - figure.at[0], old.at[2] - figure.at[2]) > 2) return [figure.id, figure];
      const at = /** @type {Vec3} */ (old.at.map((part, axis) => part + (figure.at[axis] - part) * share));
      const turn = Math.atan2(Math.sin(figure.yaw - old.yaw), Math.cos(figure.yaw - old.yaw));
      return [figure.id, { ...figure, at, yaw: old.yaw + turn * share }];
    }),
  );
  return share < 1;
}

/** @param {import('./protocol.js').Ground} level @param {number} now */
function moveCamera(level, now) {
  const leader = followed();
  if (!framed) {
    camera.fit(level);
    if (leader && camera.scale < 12) camera.scale = 18;
  }
  const share = framed ? 1 - Math.exp(-Math.min(now - drawnAt, 100) / 140) : 1;
  const moved = leader && camera.glide((figures.get(leader.id) ?? leader).at, level, share);
  if (moved || !framed) update();
  framed = true;
}

/** @param {() => void} draw */
function inMetres(draw) {
  pen.save();
  pen.translate(...camera.toScreen([0, 0, 0]));
  pen.scale(camera.scale, camera.scale);
  draw();
  pen.restore();
}

/** @param {Frame} frame @param {number} now In milliseconds. @returns {boolean} Whether it should be drawn again. */
export function drawStage(frame, now) {
  const level = ground.value;
  if (!level) return false;
  const moving = moveFigures(frame, now);
  moveCamera(level, now);
  drawnAt = now;

  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  Object.assign(pen, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round' });
  pen.clearRect(0, 0, camera.width, camera.height);
  inMetres(() => drawFloor(pen, level, frame.lightKey ? light.value : null));
  if (frame.debug) drawDebugShapes(pen, frame.debug);
  inMetres(() => drawWalls(pen, level));
  drawFixtures(pen, fixtures.value ?? [], storey());
  drawProps(pen, frame.props, frame.clock.time);
  if (frame.subject) drawSightLine(pen, frame.subject);
  drawDots(pen, frame.dots);
  for (const figure of figures.values()) drawFigure(pen, figure, figure.id === app.selected);
  drawEffects(pen, frame.effects);
  const labels = drawLabels(pen, frame, figures);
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
