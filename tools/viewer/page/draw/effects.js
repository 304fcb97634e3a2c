// Draws shots, throws, hits and damage numbers. Each depends only on its age, so it looks the same after a rewind.
import { camera } from '../camera.js';
import { circle, fill, glow, polyline, stroke, palette, typeface } from './primitives.js';

/** @import { Effect } from '../protocol.js' */
/** @import { Context } from './primitives.js' */
/** @typedef {(context: Context, from: number[], to: number[], fraction: number, effect: Effect) => void} Painter */

/** @param {string} color @param {number} metres @returns {Painter} */
const ripple = (color, metres) => (context, from, _to, fraction) => {
  circle(context, from, metres * camera.scale * Math.sqrt(fraction));
  fill(context, `${color}30`);
  stroke(context, color, 3);
};

/** @param {string} color @returns {Painter} */
const beam = (color) => (context, from, to) => {
  polyline(context, [from, to]);
  stroke(context, color, 2.5);
  glow(context, to, 12, `${color}ff`);
};

/** @param {string} color @param {string} sign @returns {Painter} */
const number = (color, sign) => (context, from, _to, fraction, effect) => {
  const text = sign + Math.ceil(effect.amount ?? 0);
  const [x, y] = [from[0] + 24, from[1] + 6 - 22 * fraction];
  context.font = `bold 13px ${typeface}`;
  context.beginPath();
  stroke(context, palette.ink, 3);
  context.strokeText(text, x, y);
  context.fillStyle = color;
  context.fillText(text, x, y);
};

/** @type {Painter} */
function swing(context, from, to) {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  circle(context, from, 1.1 * camera.scale, angle - 0.7, angle + 0.7);
  stroke(context, palette.white, 3);
}

/** Draws a thrown object. As in the simulation, it flies at 15 m/s for at most a second. @type {Painter} */
function lob(context, from, to, _share, { age }) {
  const pixels = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const progress = age / Math.min(Math.max(pixels / camera.scale / 15, 0.01), 1);
  circle(context, to, progress < 1 ? 6 : 10);
  stroke(context, '#8be0b0', progress < 1 ? 1 : 5, [2, 4]);
  if (progress >= 1) return;
  const lift = pixels * 0.6 * progress * (1 - progress);
  context.globalAlpha = 1;
  circle(context, [from[0] + (to[0] - from[0]) * progress, from[1] + (to[1] - from[1]) * progress - lift], 4);
  fill(context, '#8be0b0');
}

/** The lifetime in seconds and the painter of each type of effect. @type {Record<string, [number, Painter]>} */
const painters = {
  shoot: [0.3, beam('#ffe9a3')],
  heal: [0.6, beam(palette.green)],
  extinguish: [0.6, beam(palette.blue)],
  attack: [0.3, swing],
  throw: [1.6, lob],
  slam: [0.5, ripple(palette.orange, 4)],
  explode: [0.7, ripple(palette.red, 4)],
  shout: [0.6, ripple(palette.white, 3)],
  damaged: [1, number('#ff8f8f', '−')],
  healed: [1, number(palette.green, '+')],
};

/** Merges the damage or healing numbers of hits that are close in time. @param {Effect[]} effects Newest first. */
function mergeNumbers(effects) {
  /** @type {Effect[]} */
  const kept = [];
  for (const effect of effects) {
    const later = kept.findLast((each) => each.amount && each.kind === effect.kind && each.entity === effect.entity);
    if (later && effect.age - later.age < 0.5) later.amount = (later.amount ?? 0) + (effect.amount ?? 0);
    else kept.push({ ...effect });
  }
  return kept;
}

/** @param {Context} context @param {Effect[]} effects */
export function drawEffects(context, effects) {
  for (const effect of mergeNumbers(effects)) {
    if (!Object.hasOwn(painters, effect.kind)) continue;
    const [lifetime, paint] = painters[effect.kind];
    const fraction = effect.age / lifetime;
    if (fraction >= 1) continue;
    context.globalAlpha = 1 - fraction ** 2;
    paint(context, camera.toScreen(effect.at), camera.toScreen(effect.to ?? effect.at), fraction, effect);
  }
  context.globalAlpha = 1;
}
