// Draws a state machine as a ring of states. Below it are one state's behavior tree and outgoing transitions.
import { h } from '../dom.js';
import { update } from '../state.js';
import { statusOf, formatSubtree, treeGraph } from './tree.js';

/** @import { GraphNode, Selected, Transition } from '../protocol.js' */

const width = 372;
const boxHeight = 26;

/** The state that the user clicked, which is shown instead of the active one. @type {GraphNode | null} */
let pinned = null;

/** @typedef {{ x: number, y: number, halfWidth: number, text: string }} StateBox */

/** @param {GraphNode[]} states */
function layOut(states) {
  const height = states.length < 3 ? 90 : Math.max(170, states.length * 32);
  const layout = states.map(({ id }, index) => {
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

/** @param {GraphNode} machine @param {number} active @param {number} shown @param {Selected} selection */
function ring({ children: states, transitions = [] }, active, shown, { changes: [latest] }) {
  const { height, layout } = layOut(states);
  const arrows = transitions.flatMap(({ from, to }) => {
    // An any-state transition is drawn from the state that is shown, and from the one where it was last taken.
    const wasTaken = (/** @type {number} */ start) =>
      states[start]?.id === latest?.from && states[to].id === latest?.to;
    const starts =
      from === undefined ? [...states.keys()].filter((start) => start === shown || wasTaken(start)) : [from];
    return starts
      .filter((start) => start !== to)
      .map((start) => arrow(layout[start], layout[to], wasTaken(start) ? 'taken' : start === shown ? 'open' : ''));
  });
  const boxes = layout.map(({ x, y, halfWidth, text }, index) => {
    const onclick = () => {
      pinned = index === active || pinned === states[index] ? null : states[index];
      update();
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key !== 'Enter' || onclick();
    const props = {
      role: 'button',
      tabindex: 0,
      'aria-current': index === active,
      class: index === shown && 'shown',
      onclick,
      onkeydown,
    };
    return h(
      'g.state',
      { ...props, transform: `translate(${x},${y})` },
      h('rect', { x: -halfWidth, y: -boxHeight / 2, width: 2 * halfWidth, height: boxHeight, rx: 13 }),
      h('text', null, text),
    );
  });
  return h('svg.machine', { viewBox: `0 0 ${width} ${height}` }, arrows, boxes);
}

/** @param {Transition} transition @param {GraphNode[]} states @param {string} statuses */
function transitionRow({ to, reason, after, onTree, condition }, states, statuses) {
  const triggers = [
    after > 0 && `after ${after} s`,
    onTree && `on tree ${onTree}`,
    condition && formatSubtree(condition),
  ];
  const { name, sign } = condition ? statusOf(condition, statuses) : { name: 'none', sign: '·' };
  return h(
    'div.node',
    { class: name, title: reason },
    h('span.sign', null, sign),
    h('b', null, `→ ${states[to].id}`),
    h('span.params', null, triggers.filter(Boolean).join(', ')),
  );
}

/** @param {GraphNode} machine @param {string} statuses @param {Selected} selection */
export function machineGraph(machine, statuses, selection) {
  const { children: states, transitions = [] } = machine;
  const running = states.findIndex((state) => statusOf(state, statuses).name === 'running');
  const last = running >= 0 ? running : states.findIndex((state) => state.id === selection.state);
  const active = selection.dead ? -1 : last;
  const shown = pinned && states.includes(pinned) ? states.indexOf(pinned) : Math.max(last, 0);
  const outgoing = transitions.filter(({ from, to }) => (from === undefined ? to !== shown : from === shown));
  return [
    ring(machine, active, shown, selection),
    h('h4', null, `${shown === active ? 'In' : 'Not in'} ${states[shown].id}`),
    states[shown].children.map((tree) => treeGraph(tree, statuses)),
    outgoing.length > 0 && h('h4', null, 'Transitions, in priority order'),
    h(
      'div.ways',
      null,
      outgoing.map((transition) => transitionRow(transition, states, statuses)),
    ),
  ];
}
