// The colours and canvas helpers that every layer uses.

/** @typedef {CanvasRenderingContext2D} Context */

export const palette = {
  green: '#4ade80',
  yellow: '#facc15',
  red: '#f85858',
  blue: '#56a8ff',
  orange: '#fb923c',
  white: '#ebf0f8',
  ink: '#0b0e14',
};

export const typeface = 'system-ui, "Segoe UI", "Liberation Sans", sans-serif';

/**
 * Returns an alert level's colour, as in the library's debug view, and a mark that repeats it for colour-blind users.
 * @param {number} alert
 */
export function alertStyleOf(alert) {
  if (alert >= 1) return { color: palette.red, mark: '!' };
  return alert >= 0.25 ? { color: palette.yellow, mark: '?' } : { color: palette.green, mark: '' };
}

/** @param {number} rgb @param {number} [alpha] From 0 to 255. */
export function cssColor(rgb, alpha = 255) {
  return `#${(rgb * 256 + alpha).toString(16).padStart(8, '0')}`;
}

/** Begins a path with a circle or an arc. @param {Context} context @param {number[]} centre @param {number} radius */
export function circle(context, [x, y], radius, from = 0, to = 2 * Math.PI) {
  context.beginPath();
  context.arc(x, y, Math.max(radius, 0), from, to);
}

/** Begins a path through the points. @param {Context} context @param {number[][]} points */
export function polyline(context, points) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
}

/** @param {Context} context @param {string | CanvasGradient} color */
export function fill(context, color) {
  context.fillStyle = color;
  context.fill();
}

/** @param {Context} context @param {string} color @param {number} width @param {number[]} [dashes] */
export function stroke(context, color, width, dashes = []) {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.setLineDash(dashes);
  context.stroke();
}

/** @param {Context} context @param {number[]} centre @param {number} size @param {string} color */
export function cross(context, [x, y], size, color) {
  context.beginPath();
  for (const side of [-size, size]) {
    context.moveTo(x - size, y + side);
    context.lineTo(x + size, y - side);
  }
  stroke(context, color, 2.5);
}

/** @param {Context} context @param {number[]} centre @param {number} radius @param {string} color Eight hex digits. */
export function glow(context, [x, y], radius, color) {
  const fade = context.createRadialGradient(x, y, 0, x, y, radius);
  fade.addColorStop(0, color);
  fade.addColorStop(1, `${color.slice(0, 7)}00`);
  circle(context, [x, y], radius);
  fill(context, fade);
}
