// Text over the scene, at one size whatever the zoom. What comes first gets its place, and the rest make way.
import { camera } from '../camera.js';
import { sizeOf } from './figures.js';
import { cssColor, fill, moodOf, polyline, stroke, tint, typeface } from './pen.js';

/** @import { Figure, Frame } from '../protocol.js' */
/** @import { Pen } from './pen.js' */

/** @typedef {{ font: string, height: number, color: string, backing?: string, outline?: string, rows: number }} Look */

class Labeller {
  /** @type {number[][]} */
  #taken = [];
  /** @type {{ text: string, x: number, y: number, width: number, look: Look }[]} */
  #placed = [];

  /** @param {Pen} pen */
  constructor(pen) {
    this.pen = pen;
  }

  /** Keeps labels off a box. @param {number} x Of its middle. @param {number} y @param {number} width @param {number} height */
  reserve(x, y, width, height) {
    this.#taken.push([x, y, width, height]);
  }

  /**
   * Finds it room above a point, or up to `look.rows` rows higher, with a line down to it.
   * @param {string} whole @param {number[]} point @param {Look} look
   * @returns {boolean} Whether there was room.
   */
  place(whole, [x, bottom], look) {
    const { font, height, backing, outline, rows } = look;
    const pen = this.pen;
    const text = whole.length > 70 ? `${whole.slice(0, 69)}…` : whole;
    if (x < -20 || x > camera.width + 20 || bottom < -20 || bottom > camera.height + 40) return false;
    pen.font = `${font} ${typeface}`;
    const width = pen.measureText(text).width + (backing ? 12 : 2);
    const isFree = (/** @type {number} */ y) =>
      this.#taken.every(
        (box) => Math.abs(box[0] - x) * 2 >= box[2] + width || Math.abs(box[1] - y) * 2 >= box[3] + height,
      );
    const y = Array.from({ length: rows }, (_, row) => bottom - height / 2 - row * (height + 2)).find(isFree);
    if (y === undefined) return false;
    this.reserve(x, y, width, height);
    this.#placed.push({ text, x, y, width, look });
    polyline(pen, [
      [x, y],
      [x, bottom + 3],
    ]);
    if (backing) stroke(pen, outline ?? backing, 1);
    return true;
  }

  /** After all are placed, so that no label's line crosses another label. */
  paint() {
    const pen = this.pen;
    for (const { text, x, y, width, look } of this.#placed) {
      pen.font = `${look.font} ${typeface}`;
      pen.beginPath();
      if (look.backing) {
        pen.roundRect(x - width / 2, y - look.height / 2, width, look.height, 5);
        fill(pen, look.backing);
        stroke(pen, look.outline ?? look.backing, 1);
      } else {
        stroke(pen, '#0b0e14c0', 3);
        pen.strokeText(text, x, y + 0.5);
      }
      pen.fillStyle = look.color;
      pen.fillText(text, x, y + 0.5);
    }
  }
}

/** @param {Figure} figure @param {number} side -1 for above, 1 for below. */
function beside(figure, side) {
  const [x, y] = camera.toScreen(figure.at);
  return [x, y + side * (sizeOf(figure) + 9)];
}

/** @param {Labeller} labeller @param {Frame} frame @param {Map<number, Figure>} figures @param {boolean} ofState */
function placeDebugLabels(labeller, frame, figures, ofState) {
  const said = new Set();
  return (frame.debug?.labels ?? []).flatMap((label) => {
    // Several who know the same thing need only one label for it.
    const gist = ofState ? label.entity : label.text + label.at.map(Math.round);
    if (label.ofState !== ofState || said.has(gist)) return [];
    said.add(gist);
    const figure = ofState ? figures.get(label.entity) : undefined;
    const [x, y] = figure ? beside(figure, -1) : camera.toScreen(label.at);
    const colors = {
      color: cssColor(label.color),
      backing: cssColor(label.backing, 235),
      outline: cssColor(label.color, 110),
    };
    const look =
      ofState && camera.scale > 8 ? { font: '600 12px', height: 20, rows: 4 } : { font: '10px', height: 15, rows: 2 };
    if (!labeller.place(label.text, [x, figure ? y : y - 14], { ...colors, ...look })) return [];
    return figure ? [`${figure.name}: ${label.text}`] : [];
  });
}

/** @param {Labeller} labeller @param {Frame} frame @param {Map<number, Figure>} figures */
function placeSpeech(labeller, frame, figures) {
  const look = { font: '13px', height: 24, color: tint.ink, backing: tint.white, rows: 5 };
  return frame.effects.flatMap(({ kind, entity, text = '' }, index) => {
    const figure = figures.get(entity);
    const isLatest = frame.effects.findIndex((each) => each.kind === 'said' && each.entity === entity) === index;
    if (kind !== 'said' || !figure || !isLatest || !labeller.place(text, beside(figure, -1), look)) return [];
    return [`${figure.name} says: ${text}`];
  });
}

/**
 * @param {Pen} pen @param {Frame} frame @param {Map<number, Figure>} figures
 * @returns {string[]} The states and speech that were drawn, for those who cannot see them.
 */
export function drawLabels(pen, frame, figures) {
  const labeller = new Labeller(pen);
  const isCrowd = figures.size > 80 || camera.scale < 6;
  for (const figure of figures.values()) {
    if (!isCrowd || figure.player)
      labeller.reserve(...camera.toScreen(figure.at), 2 * sizeOf(figure), 2 * sizeOf(figure));
  }
  const drawn = [...placeDebugLabels(labeller, frame, figures, true), ...placeSpeech(labeller, frame, figures)];
  const labelled = new Set(frame.debug?.labels.map((label) => label.entity));
  for (const figure of isCrowd ? [] : figures.values()) {
    const { mark, color } = moodOf(figure.dead ? 0 : figure.alert);
    if (mark && !labelled.has(figure.id))
      labeller.place(mark, beside(figure, -1), { font: 'bold 18px', height: 18, color, rows: 1 });
    const [x, y] = beside(figure, 1);
    labeller.place(figure.name, [x, y + 15], { font: '11px', height: 13, color: '#d5dceb', rows: 1 });
  }
  if (!isCrowd) placeDebugLabels(labeller, frame, figures, false);
  labeller.paint();
  return drawn;
}
