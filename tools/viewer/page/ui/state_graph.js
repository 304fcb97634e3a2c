// Draws the states of a state machine in a ring, with an arrow for each transition.
import { h } from '../dom.js';

const width = 372;
const boxHeight = 26;

/** @typedef {{ x: number, y: number, halfWidth: number, text: string }} StateBox */

/** @param {string[]} states */
function layOut(states) {
  const height = states.length < 3 ? 90 : Math.max(170, states.length * 32);
  const layout = states.map((id, index) => {
    const angle = Math.PI * (1 + (2 * index) / states.length);
    const text = id.length > 14 ? `${id.slice(0, 13)}…` : id;
    const y = height / 2 + Math.sin(angle) * (height / 2 - 14);
    return { x: width / 2 + Math.cos(angle) * (width / 2 - 52), y, halfWidth: 14 + text.length * 3.4, text };
  });
  return { height, layout };
}

/**
 * Returns where the line from a box's centre toward a point leaves the box.
 * @param {StateBox} box
 * @param {number} x
 * @param {number} y
 */
function edgeOf(box, x, y) {
  const fraction = Math.min((box.halfWidth + 3) / Math.abs(x - box.x), (boxHeight / 2 + 3) / Math.abs(y - box.y));
  return [box.x + (x - box.x) * fraction, box.y + (y - box.y) * fraction];
}

/**
 * Returns a transition's arrow. It curves to one side, so that it does not overlap the opposite transition.
 * @param {StateBox} from
 * @param {StateBox} to
 * @param {string} kind
 */
function arrow(from, to, kind) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const x = (from.x + to.x) / 2 + ((to.y - from.y) / length) * 14;
  const y = (from.y + to.y) / 2 - ((to.x - from.x) / length) * 14;
  const end = edgeOf(to, x, y);
  const degrees = (Math.atan2(end[1] - y, end[0] - x) * 180) / Math.PI;
  return h(
    'g.way',
    { class: kind },
    h('path', { d: `M${edgeOf(from, x, y)}Q${x},${y} ${end}` }),
    h('polygon', { points: '1,0 -7,-3.5 -7,3.5', transform: `translate(${end}) rotate(${degrees})` }),
  );
}

/** The state on which the pointer was pressed, from which a drag makes a transition. */
let dragStart = -1;

/**
 * States are given by index.
 * @typedef {object} StateGraph
 * @property {string[]} names
 * @property {{ from?: number, to: number }[]} transitions One with no `from` leads from any state
 * @property {number} active The state that the character is in
 * @property {number} shown The state whose tree and transitions are listed
 * @property {{ from?: string, to?: string }} [latest] The transition that was taken last
 * @property {(state: number) => boolean} [isInvalid]
 * @property {(state: number) => void} choose
 * @property {(from: number, to: number) => void} [connect]
 */

/** @param {StateGraph} graph */
export function stateGraph({ names, transitions, active, shown, latest, isInvalid, choose, connect }) {
  const { height, layout } = layOut(names);
  const arrows = transitions.flatMap(({ from, to }) => {
    // An any-state transition is drawn from the state that is shown, and from the one where it was last taken.
    const wasTaken = (/** @type {number} */ start) => names[start] === latest?.from && names[to] === latest?.to;
    const starts =
      from === undefined ? [...names.keys()].filter((start) => start === shown || wasTaken(start)) : [from];
    return starts
      .filter((start) => start !== to && layout[start] && layout[to])
      .map((start) => arrow(layout[start], layout[to], wasTaken(start) ? 'taken' : start === shown ? 'open' : ''));
  });
  const boxes = layout.map(({ x, y, halfWidth, text }, index) => {
    const props = {
      role: 'button',
      tabindex: 0,
      'aria-current': index === active,
      class: [index === shown && 'shown', isInvalid?.(index) && 'invalid'].filter(Boolean).join(' '),
      onclick: () => choose(index),
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key !== 'Enter' || choose(index),
      onpointerdown: () => (dragStart = index),
      onpointerup: () => dragStart < 0 || dragStart === index || connect?.(dragStart, index),
    };
    return h(
      'g.state',
      { ...props, transform: `translate(${x},${y})` },
      h('rect', { x: -halfWidth, y: -boxHeight / 2, width: 2 * halfWidth, height: boxHeight, rx: 13 }),
      h('text', null, text),
    );
  });
  const endDrag = () => (dragStart = -1);
  return h(
    'svg.machine',
    { viewBox: `0 0 ${width} ${height}`, onpointerup: endDrag, onpointerleave: endDrag },
    arrows,
    boxes,
  );
}
