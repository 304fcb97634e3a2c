// Draws a running state machine. Below its graph are one state's behavior tree and outgoing transitions.
import { h } from '../dom.js';
import { update } from '../state.js';
import { stateGraph } from './state_graph.js';
import { statusOf, formatSubtree, treeGraph } from './tree.js';

/** @import { GraphNode, Selected, Transition } from '../protocol.js' */

/** The state that the user clicked, which is shown instead of the active one. @type {GraphNode | null} */
let pinned = null;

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
  // The nodes of a character that another peer simulates arrive later than its state.
  const last = running >= 0 && !selection.remote ? running : states.findIndex((state) => state.id === selection.state);
  const active = selection.dead ? -1 : last;
  const shown = pinned && states.includes(pinned) ? states.indexOf(pinned) : Math.max(last, 0);
  const outgoing = transitions.filter(({ from, to }) => (from === undefined ? to !== shown : from === shown));
  const choose = (/** @type {number} */ index) => {
    pinned = index === active || pinned === states[index] ? null : states[index];
    update();
  };
  const names = states.map((state) => state.id);
  return [
    stateGraph({ names, transitions, active, shown, latest: selection.changes[0], choose }),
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
