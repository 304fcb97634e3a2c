// Shots, throws, blows and their numbers. Each is drawn from its age, so a rewind shows it as it was.
import { camera } from '../camera.js';
import { circle, fill, glow, polyline, stroke, tint, typeface } from './pen.js';

/** @import { Effect } from '../protocol.js' */
/** @import { Pen } from './pen.js' */
/** @typedef {(pen: Pen, from: number[], to: number[], share: number, effect: Effect) => void} Painter */

/** @param {string} color @param {number} metres @returns {Painter} */
const ripple = (color, metres) => (pen, from, _to, share) => {
  circle(pen, from, metres * camera.scale * Math.sqrt(share));
  fill(pen, `${color}30`);
  stroke(pen, color, 3);
};

/** @param {string} color @returns {Painter} */
const beam = (color) => (pen, from, to) => {
  polyline(pen, [from, to]);
  stroke(pen, color, 2.5);
  glow(pen, to, 12, `${color}ff`);
};

/** @param {string} color @param {string} sign @returns {Painter} */
const number = (color, sign) => (pen, from, _to, share, effect) => {
  const text = sign + Math.ceil(effect.amount ?? 0);
  const [x, y] = [from[0] + 24, from[1] + 6 - 22 * share];
  pen.font = `bold 13px ${typeface}`;
  pen.beginPath();
  stroke(pen, tint.ink, 3);
  pen.strokeText(text, x, y);
  pen.fillStyle = color;
  pen.fillText(text, x, y);
};

/** @type {Painter} */
function swing(pen, from, to) {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  circle(pen, from, 1.1 * camera.scale, angle - 0.7, angle + 0.7);
  stroke(pen, tint.white, 3);
}

/** It flies at 15 m/s, for a second at most, as the library's does. @type {Painter} */
function lob(pen, from, to, _share, { age }) {
  const pixels = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const flown = age / Math.min(Math.max(pixels / camera.scale / 15, 0.01), 1);
  circle(pen, to, flown < 1 ? 6 : 10);
  stroke(pen, '#8be0b0', flown < 1 ? 1 : 5, [2, 4]);
  if (flown >= 1) return;
  const lift = pixels * 0.6 * flown * (1 - flown);
  pen.globalAlpha = 1;
  circle(pen, [from[0] + (to[0] - from[0]) * flown, from[1] + (to[1] - from[1]) * flown - lift], 4);
  fill(pen, '#8be0b0');
}

/** How many seconds each lasts, and what draws it. @type {Record<string, [number, Painter]>} */
const painters = {
  shoot: [0.3, beam('#ffe9a3')],
  heal: [0.6, beam(tint.green)],
  extinguish: [0.6, beam(tint.blue)],
  attack: [0.3, swing],
  throw: [1.6, lob],
  slam: [0.5, ripple(tint.orange, 4)],
  explode: [0.7, ripple(tint.red, 4)],
  shout: [0.6, ripple(tint.white, 3)],
  damaged: [1, number('#ff8f8f', '−')],
  healed: [1, number(tint.green, '+')],
};

/** Blows that fall close together give one number. @param {Effect[]} effects The latest first. */
function summed(effects) {
  /** @type {Effect[]} */
  const kept = [];
  for (const effect of effects) {
    const later = kept.findLast((each) => each.amount && each.kind === effect.kind && each.entity === effect.entity);
    if (later && effect.age - later.age < 0.5) later.amount = (later.amount ?? 0) + (effect.amount ?? 0);
    else kept.push({ ...effect });
  }
  return kept;
}

/** @param {Pen} pen @param {Effect[]} effects */
export function drawEffects(pen, effects) {
  for (const effect of summed(effects)) {
    if (!Object.hasOwn(painters, effect.kind)) continue;
    const [life, paint] = painters[effect.kind];
    const share = effect.age / life;
    if (share >= 1) continue;
    pen.globalAlpha = 1 - share ** 2;
    paint(pen, camera.toScreen(effect.at), camera.toScreen(effect.to ?? effect.at), share, effect);
  }
  pen.globalAlpha = 1;
}
