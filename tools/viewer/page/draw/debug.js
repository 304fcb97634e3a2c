// The library's debug view, and the line of the question why.
import { camera } from '../camera.js';
import { floatsOf } from '../protocol.js';
import { circle, cross, cssColor, fill, polyline, stroke, tint } from './pen.js';

/** @import { Debug, Subject } from '../protocol.js' */
/** @import { Pen } from './pen.js' */

/** One path for all that look alike, so that a crowd's cones do not add up to a blot. @param {Float32Array} points @param {Float32Array} shapes */
function pathsOf(points, shapes) {
  const [left, top] = camera.toScreen([0, 0, 0]);
  /** @type {Map<string, { color: string, dashed: boolean, path: Path2D }>} */
  const looks = new Map();
  for (let shape = 0; shape < shapes.length; shape += 5) {
    const [first, count, rgb, alpha, dashed] = shapes.subarray(shape, shape + 5);
    const color = cssColor(rgb, alpha);
    const look = looks.get(color + dashed) ?? { color, dashed: dashed !== 0, path: new Path2D() };
    looks.set(color + dashed, look);
    for (let point = first; point < first + count; point++) {
      look.path[point === first ? 'moveTo' : 'lineTo'](
        left + points[3 * point] * camera.scale,
        top + points[3 * point + 2] * camera.scale,
      );
    }
  }
  return looks.values();
}

/** @param {Pen} pen @param {Debug} debug */
export function drawDebugShapes(pen, debug) {
  const points = floatsOf(debug.points);
  for (const { color, path } of pathsOf(points, floatsOf(debug.fills))) {
    pen.fillStyle = color;
    pen.fill(path);
  }
  pen.lineWidth = 1;
  for (const { color, dashed, path } of pathsOf(points, floatsOf(debug.lines))) {
    pen.strokeStyle = color;
    pen.setLineDash(dashed ? [5, 5] : []);
    pen.stroke(path);
  }
}

/** Solid as far as sight gets, with a cross where it is stopped. @param {Pen} pen @param {Subject} subject */
export function drawSightLine(pen, { at, sight }) {
  if (!sight) return;
  const [eye, stop, target] = [at, sight.blockedAt ?? sight.target.at, sight.target.at].map((point) =>
    camera.toScreen(point),
  );
  polyline(pen, [eye, target]);
  stroke(pen, '#ffffff90', 1.5, [2, 5]);
  polyline(pen, [eye, stop]);
  if (sight.blockedAt || sight.verdict === 0) stroke(pen, tint.white, 2);
  if (!sight.blockedAt) return;
  circle(pen, stop, 9);
  fill(pen, tint.ink);
  cross(pen, stop, 4, tint.red);
}
