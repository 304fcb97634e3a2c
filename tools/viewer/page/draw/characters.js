// Draws characters.
import { camera } from '../camera.js';
import { floatsOf } from '../protocol.js';
import { circle, cross, fill, alertStyleOf, polyline, stroke, palette } from './primitives.js';

/** @import { Character, Packed } from '../protocol.js' */
/** @import { Context } from './primitives.js' */

/**
 * Returns a character's radius in pixels, with a minimum that keeps it visible and clickable.
 * @param {Character} character
 */
export function sizeOf(character) {
  return Math.max((character.radius || 0.35) * camera.scale, Math.min(5, 1.5 + camera.scale / 2));
}

/**
 * Caches the validation of preset colours, which may be any text. `CSS.supports` is slow.
 * @type {Map<string, string>}
 */
const usableColors = new Map();

/** @param {Character} character */
export function colorOf({ player, color = '' }) {
  if (player) return palette.white;
  const usable = usableColors.get(color) ?? (CSS.supports('color', color) ? color : '#8a8f98');
  usableColors.set(color, usable);
  return usable;
}

/** @param {Context} context @param {Character} character @param {number} size */
function drawBody(context, character, size) {
  context.rotate(-character.yaw);
  polyline(context, [
    [-0.75 * size, 0.75 * size],
    [0, 1.9 * size],
    [0.75 * size, 0.75 * size],
  ]);
  fill(context, palette.white);
  context.beginPath();
  context.roundRect(-size, -size, 2 * size, 2 * size, character.shape === 'box' ? size / 4 : size);
  stroke(context, palette.ink, size / 2.2);
  fill(context, colorOf(character));
  stroke(context, '#ffffffb0', size / 7);
  circle(context, [0, 0], size * 0.42);
  if (character.player) fill(context, '#2f7fe0');
  context.rotate(character.yaw);
}

/**
 * Draws a ring that fills with the alert level, a dashed ring that telegraphs an attack, and the health bar.
 * @param {Context} context
 * @param {Character} character
 * @param {number} size
 */
function drawIndicators(context, { alert, pose, health }, size) {
  if (alert > 0.02) {
    circle(context, [0, 0], size * 1.25 + 1, -Math.PI / 2, Math.PI * (2 * alert - 0.5));
    stroke(context, alertStyleOf(Math.max(alert, 0.25)).color, Math.min(size / 3, 2.5));
  }
  if (pose) {
    circle(context, [0, 0], size * 2.2);
    stroke(context, palette.orange, 2, [4, 3]);
  }
  if (!health || health[0] >= health[1] || size < 5) return;
  const fraction = health[0] / health[1];
  context.fillStyle = palette.ink;
  context.fillRect(-15, size + 5, 30, 5);
  context.fillStyle = fraction > 0.35 ? palette.green : palette.red;
  context.fillRect(-14, size + 6, 28 * fraction, 3);
}

/** @param {Context} context @param {number} size */
function drawBrackets(context, size) {
  for (let corner = 0; corner < 4; corner++) {
    polyline(context, [
      [size - 5, size],
      [size, size],
      [size, size - 5],
    ]);
    stroke(context, palette.white, 1.5);
    context.rotate(Math.PI / 2);
  }
}

/** @param {Context} context @param {Character} character @param {boolean} selected */
export function drawCharacter(context, character, selected) {
  const position = camera.toScreen(character.at);
  const size = sizeOf(character);
  if (character.aim) {
    polyline(context, [position, camera.toScreen(character.aim)]);
    stroke(context, '#f85858c0', 1.25, [10, 3]);
  }
  context.save();
  context.translate(...position);
  context.globalAlpha = character.asleep ? 0.5 : 1;
  if (character.dead) {
    cross(context, [0, 0], size * 0.7, '#8d98ac');
  } else {
    drawBody(context, character, character.crouched ? 0.65 * size : size);
    drawIndicators(context, character, size);
  }
  if (selected) drawBrackets(context, size + 8);
  context.restore();
}

/** Draws a large crowd as dots. Alert characters get larger ones. @param {Context} context @param {Packed} packed */
export function drawDots(context, packed) {
  const dots = floatsOf(packed);
  const [left, top] = camera.toScreen([0, 0, 0]);
  /** @type {[string, number, (status: number) => boolean][]} */
  const kinds = [
    ['#59627380', 0.6, (status) => status < 0],
    ['#7fa6d6', 0.7, (status) => status >= 0 && status < 0.25],
    [palette.yellow, 0.9, (status) => status >= 0.25 && status < 1],
    [palette.red, 1.1, (status) => status === 1],
    [palette.white, 1.6, (status) => status > 1],
  ];
  for (const [color, metres, matches] of kinds) {
    const size = metres * Math.max(camera.scale, 2.5);
    context.fillStyle = color;
    for (let dot = 0; dot < dots.length; dot += 3) {
      if (!matches(dots[dot + 2])) continue;
      context.fillRect(
        left + dots[dot] * camera.scale - size / 2,
        top + dots[dot + 1] * camera.scale - size / 2,
        size,
        size,
      );
    }
  }
}
