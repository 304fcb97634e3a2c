// Small things that every layer draws with.

/** @typedef {CanvasRenderingContext2D} Pen */

export const tint = {
  green: '#4ade80',
  yellow: '#facc15',
  red: '#f85858',
  blue: '#56a8ff',
  orange: '#fb923c',
  white: '#ebf0f8',
  ink: '#0b0e14',
};

export const typeface = 'system-ui, "Segoe UI", "Liberation Sans", sans-serif';

/** As the library's debug view has it. The mark says what the colour does. @param {number} alert */
export function moodOf(alert) {
  if (alert >= 1) return { color: tint.red, mark: '!' };
  return alert >= 0.25 ? { color: tint.yellow, mark: '?' } : { color: tint.green, mark: '' };
}

/** @param {number} rgb @param {number} [alpha] From 0 to 255. */
export function cssColor(rgb, alpha = 255) {
  return `#${(rgb * 256 + alpha).toString(16).padStart(8, '0')}`;
}

/** Starts a path. @param {Pen} pen @param {number[]} centre @param {number} radius */
export function circle(pen, [x, y], radius, from = 0, to = 2 * Math.PI) {
  pen.beginPath();
  pen.arc(x, y, Math.max(radius, 0), from, to);
}

/** Starts a path. @param {Pen} pen @param {number[][]} points */
export function polyline(pen, points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

/** @param {Pen} pen @param {string | CanvasGradient} color */
export function fill(pen, color) {
  pen.fillStyle = color;
  pen.fill();
}

/** @param {Pen} pen @param {string} color @param {number} width @param {number[]} [dashes] */
export function stroke(pen, color, width, dashes = []) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
}

/** @param {Pen} pen @param {number[]} centre @param {number} size @param {string} color */
export function cross(pen, [x, y], size, color) {
  pen.beginPath();
  for (const side of [-size, size]) {
    pen.moveTo(x - size, y + side);
    pen.lineTo(x + size, y - side);
  }
  stroke(pen, color, 2.5);
}

/** @param {Pen} pen @param {number[]} centre @param {number} radius @param {string} color Eight hex digits. */
export function glow(pen, [x, y], radius, color) {
  const fade = pen.createRadialGradient(x, y, 0, x, y, radius);
  fade.addColorStop(0, color);
  fade.addColorStop(1, `${color.slice(0, 7)}00`);
  circle(pen, [x, y], radius);
  fill(pen, fade);
}
