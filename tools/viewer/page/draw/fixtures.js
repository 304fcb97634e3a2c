// Boxes, doors, areas, lamps and hazards.
import { camera } from '../camera.js';
import { circle, fill, glow, polyline, stroke, tint, typeface } from './pen.js';

/** @import { Fixture, Prop } from '../protocol.js' */
/** @import { Pen } from './pen.js' */

/** Each differs in its outline as well as its colour. @type {Record<string, [string, string, number[]]>} */
const looks = {
  wall: ['#7a859a', '#7a859a', []],
  low: ['#454e5e', '#8d98ac', []],
  hedge: ['#2f6246', '#5fae7f', [2, 3]],
  glass: ['#7dd3fc30', '#7dd3fc', []],
  door: ['#c08a4a', '#f0c48a', []],
  openDoor: ['#c08a4a18', '#c08a4a', [4, 3]],
  roof: ['#ffffff06', '#ffffff38', [10, 6]],
  area: ['#56a8ff1c', '#56a8ff70', [2, 4]],
};

/** Along it, if it fits. @param {Pen} pen @param {Fixture} fixture @param {number[][]} corners */
function drawName(pen, { name, look }, [a, b, c]) {
  const width = Math.abs(b[0] - a[0]) + Math.abs(c[0] - b[0]);
  const height = Math.abs(b[1] - a[1]) + Math.abs(c[1] - b[1]);
  if (!name || height < 15 || look === 'roof' || pen.measureText(name).width > width - 6) return;
  pen.fillStyle = look === 'wall' ? '#1b212c' : '#ffffffa8';
  pen.fillText(name, (a[0] + c[0]) / 2, (a[1] + c[1]) / 2 + 0.5);
}

/** @param {Pen} pen @param {Fixture[]} fixtures @param {number | null} storey */
export function drawFixtures(pen, fixtures, storey) {
  pen.font = `10px ${typeface}`;
  for (const fixture of fixtures) {
    if (storey !== null && (fixture.bottom > storey + 2 || fixture.top < storey)) continue;
    const corners = fixture.corners.map((corner) => camera.toScreen(corner));
    const isBeyond = (/** @type {number} */ axis, /** @type {number} */ size) =>
      corners.every((each) => each[axis] < 0) || corners.every((each) => each[axis] > size);
    if (isBeyond(0, camera.width) || isBeyond(1, camera.height)) continue;
    const [a, b, c] = corners;
    const [inside, outline, dashes] = looks[fixture.look] ?? looks.area;
    if (fixture.look === 'roundArea')
      circle(pen, [(a[0] + c[0]) / 2, (a[1] + c[1]) / 2], Math.hypot(b[0] - a[0], b[1] - a[1]) / 2);
    else polyline(pen, [...corners, a]);
    fill(pen, inside);
    stroke(pen, outline, 1.25, dashes);
    drawName(pen, fixture, corners);
  }
}

/** One that is on has rays. @param {Pen} pen @param {number[]} at @param {boolean} isOn */
function drawLamp(pen, at, isOn) {
  if (isOn) glow(pen, at, 1.3 * camera.scale, '#ffd98c70');
  circle(pen, at, 4);
  fill(pen, isOn ? '#fff1c7' : '#1b212c');
  stroke(pen, isOn ? '#fff1c7' : '#8d98ac', 1.25);
  circle(pen, at, 8);
  if (isOn) stroke(pen, '#ffe2a3', 3.5, [1, 5.28]);
}

/** @param {Pen} pen @param {Prop[]} props @param {number} time In seconds. */
export function drawProps(pen, props, time) {
  for (const { kind, at, size } of props) {
    const place = camera.toScreen(at);
    const radius = size * camera.scale;
    if (kind.startsWith('lamp')) {
      drawLamp(pen, place, kind === 'lamp');
    } else if (kind === 'shot') {
      glow(pen, place, 10, '#facc1590');
      circle(pen, place, 2.5);
      fill(pen, tint.white);
    } else {
      const color = kind === 'fire' ? tint.orange : '#a3e635';
      glow(pen, place, radius * (1.5 + 0.08 * Math.sin(time * 9 + at[0])), `${color}d0`);
      circle(pen, place, radius);
      stroke(pen, color, 1.5, [3, 3]);
    }
  }
}
