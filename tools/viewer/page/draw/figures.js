// Characters.
import { camera } from '../camera.js';
import { floatsOf } from '../protocol.js';
import { circle, cross, fill, moodOf, polyline, stroke, tint } from './pen.js';

/** @import { Figure, Packed } from '../protocol.js' */
/** @import { Pen } from './pen.js' */

/** In pixels. It stays large enough to see and to click. @param {Figure} figure */
export function sizeOf(figure) {
  return Math.max((figure.radius || 0.35) * camera.scale, Math.min(5, 1.5 + camera.scale / 2));
}

/** A preset's colour is any text, and to ask whether it is a colour is slow. @type {Map<string, string>} */
const usableColors = new Map();

/** @param {Figure} figure */
export function colorOf({ player, color = '' }) {
  if (player) return tint.white;
  const usable = usableColors.get(color) ?? (CSS.supports('color', color) ? color : '#8a8f98');
  usableColors.set(color, usable);
  return usable;
}

/** @param {Pen} pen @param {Figure} figure @param {number} size */
function drawBody(pen, figure, size) {
  pen.rotate(-figure.yaw);
  polyline(pen, [
    [-0.75 * size, 0.75 * size],
    [0, 1.9 * size],
    [0.75 * size, 0.75 * size],
  ]);
  fill(pen, tint.white);
  pen.beginPath();
  pen.roundRect(-size, -size, 2 * size, 2 * size, figure.shape === 'box' ? size / 4 : size);
  stroke(pen, tint.ink, size / 2.2);
  fill(pen, colorOf(figure));
  stroke(pen, '#ffffffb0', size / 7);
  circle(pen, [0, 0], size * 0.42);
  if (figure.player) fill(pen, '#2f7fe0');
  pen.rotate(figure.yaw);
}

/** A ring fills as it grows sure, and another shows a blow that is coming. @param {Pen} pen @param {Figure} figure @param {number} size */
function drawSigns(pen, { alert, pose, health }, size) {
  if (alert > 0.02) {
    circle(pen, [0, 0], size * 1.25 + 1, -Math.PI / 2, Math.PI * (2 * alert - 0.5));
    stroke(pen, moodOf(Math.max(alert, 0.25)).color, Math.min(size / 3, 2.5));
  }
  if (pose) {
    circle(pen, [0, 0], size * 2.2);
    stroke(pen, tint.orange, 2, [4, 3]);
  }
  if (!health || health[0] >= health[1] || size < 5) return;
  const share = health[0] / health[1];
  pen.fillStyle = tint.ink;
  pen.fillRect(-15, size + 5, 30, 5);
  pen.fillStyle = share > 0.35 ? tint.green : tint.red;
  pen.fillRect(-14, size + 6, 28 * share, 3);
}

/** @param {Pen} pen @param {number} size */
function drawBrackets(pen, size) {
  for (let corner = 0; corner < 4; corner++) {
    polyline(pen, [
      [size - 5, size],
      [size, size],
      [size, size - 5],
    ]);
    stroke(pen, tint.white, 1.5);
    pen.rotate(Math.PI / 2);
  }
}

/** @param {Pen} pen @param {Figure} figure @param {boolean} selected */
export function drawFigure(pen, figure, selected) {
  const place = camera.toScreen(figure.at);
  const size = sizeOf(figure);
  if (figure.aim) {
    polyline(pen, [place, camera.toScreen(figure.aim)]);
    stroke(pen, '#f85858c0', 1.25, [10, 3]);
  }
  pen.save();
  pen.translate(...place);
  pen.globalAlpha = figure.asleep ? 0.5 : 1;
  if (figure.dead) {
    cross(pen, [0, 0], size * 0.7, '#8d98ac');
  } else {
    drawBody(pen, figure, size);
    drawSigns(pen, figure, size);
  }
  if (selected) drawBrackets(pen, size + 8);
  pen.restore();
}

/** The rest of a crowd. Those that are alert are larger. @param {Pen} pen @param {Packed} packed */
export function drawDots(pen, packed) {
  const dots = floatsOf(packed);
  const [left, top] = camera.toScreen([0, 0, 0]);
  /** @type {[string, number, (mood: number) => boolean][]} */
  const kinds = [
    ['#59627380', 0.6, (mood) => mood < 0],
    ['#7fa6d6', 0.7, (mood) => mood >= 0 && mood < 0.25],
    [tint.yellow, 0.9, (mood) => mood >= 0.25 && mood < 1],
    [tint.red, 1.1, (mood) => mood === 1],
    [tint.white, 1.6, (mood) => mood > 1],
  ];
  for (const [color, metres, matches] of kinds) {
    const size = metres * Math.max(camera.scale, 2.5);
    pen.fillStyle = color;
    for (let dot = 0; dot < dots.length; dot += 3) {
      if (!matches(dots[dot + 2])) continue;
      pen.fillRect(
        left + dots[dot] * camera.scale - size / 2,
        top + dots[dot + 1] * camera.scale - size / 2,
        size,
        size,
      );
    }
  }
}
