// Draws the library's debug view, and the line of sight that the "Ask why" panel explains.
import { camera } from '../camera.js';
import { floatsOf } from '../protocol.js';
import { circle, cross, cssColor, fill, polyline, stroke, palette } from './primitives.js';

/** @import { Debug, Selected } from '../protocol.js' */
/** @import { Context } from './primitives.js' */

/**
 * Batches the shapes of each style into one path, so that overlapping view cones do not become opaque.
 * @param {Float32Array} points
 * @param {Float32Array} shapes
 */
function pathsOf(points, shapes) {
  const [left, top] = camera.toScreen([0, 0, 0]);
  /** @type {Map<string, { color: string, dashed: boolean, path: Path2D }>} */
  const batches = new Map();
  for (let shape = 0; shape < shapes.length; shape += 5) {
    const [first, count, rgb, alpha, dashed] = shapes.subarray(shape, shape + 5);
    const color = cssColor(rgb, alpha);
    const batch = batches.get(color + dashed) ?? { color, dashed: dashed !== 0, path: new Path2D() };
    batches.set(color + dashed, batch);
    for (let point = first; point < first + count; point++) {
      batch.path[point === first ? 'moveTo' : 'lineTo'](
        left + points[3 * point] * camera.scale,
        top + points[3 * point + 2] * camera.scale,
      );
    }
  }
  return batches.values();
}

/** @param {Context} context @param {Debug} debug */
export function drawDebugShapes(context, debug) {
  const points = floatsOf(debug.points);
  for (const { color, path } of pathsOf(points, floatsOf(debug.fills))) {
    context.fillStyle = color;
    context.fill(path);
  }
  context.lineWidth = 1;
  for (const { color, dashed, path } of pathsOf(points, floatsOf(debug.lines))) {
    context.strokeStyle = color;
    context.setLineDash(dashed ? [5, 5] : []);
    context.stroke(path);
  }
}

/**
 * Draws the line of sight: solid as far as it is clear, with a cross where it is blocked.
 * @param {Context} context
 * @param {Selected} selection
 */
export function drawSightLine(context, { at, sight }) {
  if (!sight) return;
  const [eye, stop, target] = [at, sight.blockedAt ?? sight.target.at, sight.target.at].map((point) =>
    camera.toScreen(point),
  );
  polyline(context, [eye, target]);
  stroke(context, '#ffffff90', 1.5, [2, 5]);
  polyline(context, [eye, stop]);
  if (sight.blockedAt || sight.verdict === 0) stroke(context, palette.white, 2);
  if (!sight.blockedAt) return;
  circle(context, stop, 9);
  fill(context, palette.ink);
  cross(context, stop, 4, palette.red);
}
