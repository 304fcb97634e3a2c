// Draws a state machine for editing: its graph, and the trees and transitions of one state.
import { h } from '../dom.js';
import { stateGraph } from '../ui/state_graph.js';
import { statusOf } from '../ui/tree.js';
import { editing } from './documents.js';
import { problemsAt } from './form.js';
import { apply, selectRow } from './tree_commands.js';
import { navigate, nodeSlot, selectableRow } from './tree_rows.js';
import { freeName, moved, withValue } from './values.js';

/** @import { GraphNode, Path, Selected, Settings } from '../protocol.js' */
/** @import { Drawing } from './tree_rows.js' */

/** The name of the state whose trees and transitions are listed. */
let shownName = '';

/** @param {Settings} machine @param {'states' | 'transitions'} key @returns {Settings[]} */
const listOf = (machine, key) => (Array.isArray(machine[key]) ? machine[key].map(Object) : []);

/** @param {Settings} machine @returns {string[]} */
export const stateNames = (machine) => listOf(machine, 'states').map((state) => String(state.name));

/** Returns the machine with a state renamed everywhere. @param {Settings} machine @param {number} index @param {string} name */
export function withStateName(machine, index, name) {
  const rename = (/** @type {string | undefined} */ each) => (each === machine.states[index].name ? name : each);
  const transitions = listOf(machine, 'transitions').map((each) => ({
    ...each,
    from: rename(each.from),
    to: rename(each.to),
  }));
  const renamed = { ...withValue(machine, ['states', index, 'name'], name), initial: rename(machine.initial) };
  return machine.transitions ? { ...renamed, transitions } : renamed;
}

/** @param {Settings} machine */
function addState(machine) {
  const state = { name: freeName('new state', new Set(stateNames(machine))) };
  apply(withValue(machine, ['states', stateNames(machine).length], state), state);
}

/** A new transition is tested first. @param {Settings} machine @param {string} from @param {string} to */
function addTransition(machine, from, to) {
  shownName = from;
  apply({ ...machine, transitions: [{ from, to }, ...listOf(machine, 'transitions')] }, ['transitions', 0]);
}

/** Removes a transition, or a state with its transitions. @param {Settings} machine @param {Path} path */
export function removePart(machine, path) {
  const name = path[0] === 'states' ? stateNames(machine)[Number(path[1])] : null;
  const changed = withValue(machine, path, undefined);
  if (changed.transitions)
    changed.transitions = listOf(changed, 'transitions').filter(({ from, to }) => from !== name && to !== name);
  if (changed.initial === name) changed.initial = stateNames(changed)[0];
  apply(changed, null);
}

/** @param {Settings} machine @param {Path} path @param {(offset: number) => void} [move] */
function partKeys(machine, path, move) {
  return (/** @type {KeyboardEvent} */ event) => {
    if (event.key === 'Delete' || event.key === 'Backspace') removePart(machine, path);
    else if (event.shiftKey && /^Arrow(Up|Down)$/.test(event.key)) move?.(event.key === 'ArrowUp' ? -1 : 1);
    else if (!navigate(event)) return;
    event.preventDefault();
  };
}

/** Returns the indices of the transitions that can leave the state that is shown. @param {Settings} machine */
function outgoing(machine) {
  const transitions = listOf(machine, 'transitions');
  return [...transitions.keys()].filter((index) => {
    const { from, to } = transitions[index];
    return (
      (from ? from === shownName : to !== shownName) ||
      (editing.selected?.[0] === 'transitions' && editing.selected[1] === index)
    );
  });
}

/** Moves a transition past its neighbour among those that are listed. @param {Settings} machine @param {number} index @param {number} offset */
export function moveTransition(machine, index, offset) {
  const listed = outgoing(machine);
  const to = listed[listed.indexOf(index) + offset];
  if (to !== undefined) apply({ ...machine, transitions: moved(machine.transitions, index, to) }, ['transitions', to]);
}

/** @param {Drawing} drawing @param {number} index @param {GraphNode | undefined} live */
function transitionRows(drawing, index, live) {
  const { doc } = drawing;
  const { from, to, after, onTree, reason } = listOf(doc.value, 'transitions')[index];
  const path = ['transitions', index];
  const triggers = [
    !from && 'from any state',
    after !== undefined && `after ${after} s`,
    onTree && `on tree ${onTree}`,
    reason && `“${reason}”`,
  ];
  const row = selectableRow(
    path,
    { onkeydown: partKeys(doc.value, path, (offset) => moveTransition(doc.value, index, offset)) },
    problemsAt(doc, path, ['condition']),
    h('b', null, `→ ${to}`),
    h('span.params', null, triggers.filter(Boolean).join(', ')),
  );
  return h(
    'div.part',
    null,
    row,
    nodeSlot(drawing, [...path, 'condition'], live?.transitions?.[index]?.condition, 'Condition'),
  );
}

/** @param {Drawing} drawing @param {number} index @param {GraphNode | undefined} live */
function stateRows(drawing, index, live) {
  const { doc } = drawing;
  const state = listOf(doc.value, 'states')[index];
  const path = ['states', index];
  const running = (/** @type {string | undefined} */ role) =>
    live?.children.filter((child) => child.role === role) ?? [];
  const list = (/** @type {string} */ role) => {
    const count = Array.isArray(state[role]) ? state[role].length : 0;
    const slots = Array.from({ length: Math.max(count, 1) }, (_, each) =>
      nodeSlot(drawing, [...path, role, each], running(role)[each], `On ${role}`),
    );
    return [count > 0 && h('h4', null, `On ${role}`), slots];
  };
  const row = selectableRow(
    path,
    { onkeydown: partKeys(doc.value, path) },
    problemsAt(doc, path, ['enter', 'tree', 'exit']),
    h('b', null, `State ${state.name}`),
    doc.value.initial === state.name && h('span.tag', null, 'initial'),
  );
  const tree = [
    state.enter?.length > 0 && h('h4', null, 'Tree'),
    nodeSlot(drawing, [...path, 'tree'], running(undefined)[0], 'Tree'),
  ];
  return h('div.part', null, row, list('enter'), tree, list('exit'));
}

/** @param {Drawing} drawing @param {GraphNode | undefined} live @param {Selected | null} selection */
export function machineRows(drawing, live, selection) {
  const { doc, statuses } = drawing;
  const machine = doc.value;
  const names = stateNames(machine);
  const [part, index] = editing.selected ?? [];
  if (part === 'states') shownName = names[Number(index)];
  if (part === 'transitions') shownName = machine.transitions?.[index]?.from ?? shownName;
  const active = names.indexOf(live?.children.find((state) => statusOf(state, statuses).name === 'running')?.id ?? '');
  if (!names.includes(shownName)) shownName = names[Math.max(active, 0)];
  const shown = names.indexOf(shownName);
  editing.selected ??= shown >= 0 ? ['states', shown] : null;
  const graph = stateGraph({
    names,
    active,
    shown,
    latest: live && selection?.changes[0],
    transitions: listOf(machine, 'transitions').map(({ from, to }) => ({
      from: from ? names.indexOf(from) : undefined,
      to: names.indexOf(to),
    })),
    isInvalid: (each) => problemsAt(doc, ['states', each], []).length > 0,
    choose: (each) => selectRow(['states', each]),
    connect: (from, to) => addTransition(machine, names[from], names[to]),
  });
  const other = names.find((name) => name !== shownName) ?? shownName;
  return [
    graph,
    h(
      'div.row',
      null,
      h('button', { onclick: () => addState(machine) }, 'Add state'),
      h(
        'button',
        {
          onclick: () => addTransition(machine, shownName, other),
          disabled: shown < 0,
          title: 'Or drag from one state to another',
        },
        'Add transition',
      ),
    ),
    shown >= 0 &&
      stateRows(
        drawing,
        shown,
        live?.children.find((state) => state.id === shownName),
      ),
    h('h4', null, 'Transitions, in priority order'),
    outgoing(machine).map((each) => transitionRows(drawing, each, live)),
  ];
}
