// Draws labels at a fixed size, whatever the zoom. Placement is greedy: later labels move up or are dropped.
import { camera } from '../camera.js';
import { sizeOf } from './characters.js';
import { cssColor, fill, alertStyleOf, polyline, stroke, palette, typeface } from './primitives.js';

/** @import { Character, DebugLabel, Frame } from '../protocol.js' */
/** @import { Context } from './primitives.js' */

/**
 * @typedef {{ font: string, height: number, color: string, backing?: string, outline?: string, rows: number,
 *   always?: boolean }} LabelStyle
 */

class LabelLayout {
  /** @type {number[][]} */
  #taken = [];
  /** @type {{ text: string, x: number, y: number, width: number, style: LabelStyle }[]} */
  #placed = [];

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
  }

  /**
   * Keeps labels out of a box centred on (x, y).
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   */
  reserve(x, y, width, height) {
    this.#taken.push([x, y, width, height]);
  }

  /**
   * Places a label in the first free one of `style.rows` rows above a point, with a leader line down to the point.
   * A label with `style.always` takes the lowest row if none is free.
   * @param {string} fullText @param {number[]} point @param {LabelStyle} style
   * @returns {boolean} Whether there was room.
   */
  place(fullText, [x, bottom], style) {
    const { font, height, backing, outline, rows } = style;
    const context = this.context;
    const text = fullText.length > 70 ? `${fullText.slice(0, 69)}…` : fullText;
    if (x < -20 || x > camera.width + 20 || bottom < -20 || bottom > camera.height + 40) return false;
    context.font = `${font} ${typeface}`;
    const width = context.measureText(text).width + (backing ? 12 : 2);
    const isFree = (/** @type {number} */ y) =>
      this.#taken.every(
        (box) => Math.abs(box[0] - x) * 2 >= box[2] + width || Math.abs(box[1] - y) * 2 >= box[3] + height,
      );
    const choices = Array.from({ length: rows }, (_, row) => bottom - height / 2 - row * (height + 2));
    const y = choices.find(isFree) ?? (style.always ? choices[0] : undefined);
    if (y === undefined) return false;
    this.reserve(x, y, width, height);
    this.#placed.push({ text, x, y, width, style });
    polyline(context, [
      [x, y],
      [x, bottom + 3],
    ]);
    if (backing) stroke(context, outline ?? backing, 1);
    return true;
  }

  /** Draws the labels. Call it after all are placed, so that no leader line is drawn over a label. */
  paint() {
    const context = this.context;
    for (const { text, x, y, width, style } of this.#placed) {
      context.font = `${style.font} ${typeface}`;
      context.beginPath();
      if (style.backing) {
        context.roundRect(x - width / 2, y - style.height / 2, width, style.height, 5);
        fill(context, style.backing);
        stroke(context, style.outline ?? style.backing, 1);
      } else {
        stroke(context, '#0b0e14c0', 3);
        context.strokeText(text, x, y + 0.5);
      }
      context.fillStyle = style.color;
      context.fillText(text, x, y + 0.5);
    }
  }
}

/** @param {Character} character @param {number} side -1 for above, 1 for below. */
function beside(character, side) {
  const [x, y] = camera.toScreen(character.at);
  return [x, y + side * (sizeOf(character) + 9)];
}

/**
 * @param {LabelLayout} layout
 * @param {Frame} frame
 * @param {Map<number, Character>} characters
 * @param {boolean} isState
 */
function placeDebugLabels(layout, frame, characters, isState) {
  const seen = new Set();
  const rank = (/** @type {DebugLabel} */ label) => Number(label.entity !== frame.selection?.id);
  const selectedFirst = (frame.debug?.labels ?? []).toSorted((a, b) => rank(a) - rank(b));
  return selectedFirst.flatMap((label) => {
    // Characters that share the same perception get one label between them.
    const key = isState ? label.entity : label.text + label.at.map(Math.round);
    if (label.isState !== isState || seen.has(key)) return [];
    seen.add(key);
    const character = isState ? characters.get(label.entity) : undefined;
    const [x, y] = character ? beside(character, -1) : camera.toScreen(label.at);
    const colors = {
      color: cssColor(label.color),
      backing: cssColor(label.backing, 235),
      outline: cssColor(label.color, 110),
    };
    const style =
      isState && camera.scale > 8 ? { font: '600 12px', height: 20, rows: 4 } : { font: '10px', height: 15, rows: 2 };
    const always = isState && rank(label) === 0;
    if (!layout.place(label.text, [x, character ? y : y - 14], { ...colors, ...style, always })) return [];
    return character ? [`${character.name}: ${label.text}`] : [];
  });
}

/** @param {LabelLayout} layout @param {Frame} frame @param {Map<number, Character>} characters */
function placeSpeech(layout, frame, characters) {
  const style = { font: '13px', height: 24, color: palette.ink, backing: palette.white, rows: 5 };
  return frame.effects.flatMap(({ kind, entity, text = '' }, index) => {
    const character = characters.get(entity);
    const isLatest = frame.effects.findIndex((each) => each.kind === 'said' && each.entity === entity) === index;
    if (kind !== 'said' || !character || !isLatest || !layout.place(text, beside(character, -1), style)) return [];
    return [`${character.name} says: ${text}`];
  });
}

/**
 * @param {Context} context @param {Frame} frame @param {Map<number, Character>} characters
 * @returns {string[]} The states and speech that were drawn, for screen readers.
 */
export function drawLabels(context, frame, characters) {
  const layout = new LabelLayout(context);
  const isCrowd = characters.size > 80 || camera.scale < 6;
  for (const character of characters.values()) {
    if (!isCrowd || character.player)
      layout.reserve(...camera.toScreen(character.at), 2 * sizeOf(character), 2 * sizeOf(character));
  }
  const drawn = [...placeDebugLabels(layout, frame, characters, true), ...placeSpeech(layout, frame, characters)];
  const labelled = new Set(frame.debug?.labels.map((label) => label.entity));
  for (const character of isCrowd ? [] : characters.values()) {
    const { mark, color } = alertStyleOf(character.dead ? 0 : character.alert);
    if (mark && !labelled.has(character.id))
      layout.place(mark, beside(character, -1), { font: 'bold 18px', height: 18, color, rows: 1 });
    const [x, y] = beside(character, 1);
    layout.place(character.name, [x, y + 15], { font: '11px', height: 13, color: '#d5dceb', rows: 1 });
  }
  if (!isCrowd) placeDebugLabels(layout, frame, characters, false);
  layout.paint();
  return drawn;
}
