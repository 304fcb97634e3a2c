// Draws the level's fixtures (boxes, doors and areas) and its props (lamps, hazards and projectiles).
import { camera } from '../camera.js';
import { circle, fill, glow, polyline, stroke, palette, typeface } from './primitives.js';

/** @import { Fixture, Prop } from '../protocol.js' */
/** @import { Context } from './primitives.js' */

/**
 * The fill, outline and dashes of each style. Outlines differ too, so that colour is not the only cue.
 * @type {Record<string, [string, string, number[]]>}
 */
const styles = {
  wall: ['#7a859a', '#7a859a', []],
  low: ['#454e5e', '#8d98ac', []],
  hedge: ['#2f6246', '#5fae7f', [2, 3]],
  glass: ['#7dd3fc30', '#7dd3fc', []],
  door: ['#c08a4a', '#f0c48a', []],
  openDoor: ['#c08a4a18', '#c08a4a', [4, 3]],
  roof: ['#ffffff06', '#ffffff38', [10, 6]],
  area: ['#56a8ff1c', '#56a8ff70', [2, 4]],
};

/**
 * Draws a fixture's name inside it, if the name fits.
 * @param {Context} context
 * @param {Fixture} fixture
 * @param {number[][]} corners
 */
function drawName(context, { name, look }, [a, b, c]) {
  const width = Math.abs(b[0] - a[0]) + Math.abs(c[0] - b[0]);
  const height = Math.abs(b[1] - a[1]) + Math.abs(c[1] - b[1]);
  if (!name || height < 15 || look === 'roof' || context.measureText(name).width > width - 6) return;
  context.fillStyle = look === 'wall' ? '#1b212c' : '#ffffffa8';
  context.fillText(name, (a[0] + c[0]) / 2, (a[1] + c[1]) / 2 + 0.5);
}

/** @param {Context} context @param {Fixture[]} fixtures @param {number | null} storey */
export function drawFixtures(context, fixtures, storey) {
  context.font = `10px ${typeface}`;
  for (const fixture of fixtures) {
    if (storey !== null && (fixture.bottom > storey + 2 || fixture.top < storey)) continue;
    const corners = fixture.corners.map((corner) => camera.toScreen(corner));
    const isBeyond = (/** @type {number} */ axis, /** @type {number} */ size) =>
      corners.every((each) => each[axis] < 0) || corners.every((each) => each[axis] > size);
    if (isBeyond(0, camera.width) || isBeyond(1, camera.height)) continue;
    const [a, b, c] = corners;
    const [inside, outline, dashes] = styles[fixture.look] ?? styles.area;
    if (fixture.look === 'roundArea')
      circle(context, [(a[0] + c[0]) / 2, (a[1] + c[1]) / 2], Math.hypot(b[0] - a[0], b[1] - a[1]) / 2);
    else polyline(context, [...corners, a]);
    fill(context, inside);
    stroke(context, outline, 1.25, dashes);
    drawName(context, fixture, corners);
  }
}

/** Draws a lamp, with rays if it is on. @param {Context} context @param {number[]} at @param {boolean} isOn */
function drawLamp(context, at, isOn) {
  if (isOn) glow(context, at, 1.3 * camera.scale, '#ffd98c70');
  circle(context, at, 4);
  fill(context, isOn ? '#fff1c7' : '#1b212c');
  stroke(context, isOn ? '#fff1c7' : '#8d98ac', 1.25);
  circle(context, at, 8);
  if (isOn) stroke(context, '#ffe2a3', 3.5, [1, 5.28]);
}

/** @param {Context} context @param {Prop[]} props @param {number} time In seconds. */
export function drawProps(context, props, time) {
  for (const { kind, at, size } of props) {
    const position = camera.toScreen(at);
    const radius = size * camera.scale;
    if (kind.startsWith('lamp')) {
      drawLamp(context, position, kind === 'lamp');
    } else if (kind === 'shot') {
      glow(context, position, 10, '#facc1590');
      circle(context, position, 2.5);
      fill(context, palette.white);
    } else {
      const color = kind === 'fire' ? palette.orange : '#a3e635';
      glow(context, position, radius * (1.5 + 0.08 * Math.sin(time * 9 + at[0])), `${color}d0`);
      circle(context, position, radius);
      stroke(context, color, 1.5, [3, 3]);
    }
  }
}
