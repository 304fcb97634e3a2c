// The "Inspect" panel: the selected character's behavior, perception records and blackboard.
import { h } from '../dom.js';
import { sendAction, app, CachedRequest } from '../state.js';
import { machineGraph } from './machine.js';
import { bar, gauge, menu, note, percent, section } from './widgets.js';
import { treeGraph } from './tree.js';

/** @import { Frame, Graph, GraphNode, Spot, Selected } from '../protocol.js' */

/** @type {CachedRequest<Graph | null>} */
const graphs = new CachedRequest('graph');

/** @param {Selected} selection */
export function graphOf({ id, graphKey }) {
  const graph = graphKey ? graphs.get([graphKey, id], { entity: id }) : null;
  return graph && graphKey?.startsWith(`${graph.key} `) ? graph : null;
}

/** @param {Selected} selection @param {Graph | null} graph */
function brain(selection, graph) {
  if (!graph)
    return section(
      'Brain',
      note(
        selection.script
          ? `The Lua script ${selection.script} controls this character.`
          : 'This character runs no behavior tree or state machine.',
      ),
    );
  const statuses = selection.statuses ?? '';
  const drawing = graph.root.transitions
    ? machineGraph(graph.root, statuses, selection)
    : treeGraph(graph.root, statuses);
  return section(
    graph.root.transitions ? 'State machine' : 'Behavior tree',
    h('span.aside', null, graph.name),
    drawing,
  );
}

/**
 * Returns the names of the states that a tree or state machine can report.
 * @param {GraphNode} node
 * @returns {string[]}
 */
function statesUnder(node) {
  if (node.transitions) return node.children.map((state) => state.id);
  return [
    node.label || node.id || (node.children.length ? '' : node.kind),
    ...node.children.flatMap((child) =>
      statesUnder(child).filter((state) => !(node.label || node.id) || !state.startsWith('ai.')),
    ),
  ];
}

/** @param {Selected} selection @param {Graph | null} graph @param {Frame} frame */
function breakpoints(selection, graph, frame) {
  const seen = selection.changes.flatMap((line) => [line.from ?? '', line.to ?? '']);
  const states = [...new Set([...(graph ? statesUnder(graph.root) : []), ...seen])].filter(Boolean);
  /** @type {[string, string][]} */
  const options = [['', 'Choose a state…']];
  for (const state of states) options.push([`${selection.id} ${state}`, `${selection.name} enters ${state}`]);
  for (const state of states) options.push([`0 ${state}`, `Anyone enters ${state}`]);
  const add = (/** @type {string} */ choice) =>
    sendAction('breakpoint', { entity: parseInt(choice), text: choice.slice(choice.indexOf(' ') + 1), on: true });
  const rows = frame.clock.breakpoints.map(({ entity, name, state }) =>
    h(
      'div.row',
      null,
      h('span.sign.red', null, '●'),
      h('span.grow', null, `${name} enters ${state}`),
      h(
        'button.quiet',
        { onclick: () => sendAction('breakpoint', { entity, text: state }), 'aria-label': 'Remove' },
        '✕',
      ),
    ),
  );
  return states.length + rows.length > 0 && section('Pause when', menu('Pause when', '', options, add), rows);
}

/** @param {Spot} spot */
function spotRow({ who, source, at, age, strength, awareness, dealtWith }) {
  const color = { sight: 'red', touch: 'red', glimpse: 'yellow', told: 'orange', sound: 'blue' }[source] ?? 'teal';
  return h(
    'tr',
    {
      class: dealtWith && 'faint',
      title: `At ${at[0].toFixed(1)}, ${at[2].toFixed(1)}${dealtWith ? '; handled' : ''}`,
    },
    h('td', null, who || 'unknown'),
    h('td', { class: color }, source),
    h('td.number', null, `${age.toFixed(1)} s`),
    h('td', null, bar(strength, color)),
    h('td.number', null, percent(awareness)),
  );
}

/** @param {string[]} heads @param {import('../dom.js').VNode[]} rows @param {string} ifNone */
function table(heads, rows, ifNone) {
  return rows.length === 0
    ? note(ifNone)
    : h(
        'table',
        null,
        h(
          'tr',
          null,
          heads.map((head) => h('th', null, head)),
        ),
        rows,
      );
}

/** @param {string} title @param {string[][]} entries */
function keysAndValues(title, entries) {
  const rows = entries.map(([key, value]) => h('tr', null, h('td.code', null, key), h('td.code', null, value)));
  return section(title, table(['Key', 'Value'], rows, 'No entries.'));
}

/** @param {Selected} selection @param {string} title */
function debugSection({ debugValues }, title) {
  const rows = debugValues
    .filter((each) => each[2] === title)
    .map(([key, value]) => h('tr', null, h('td', null, key), h('td', null, value)));
  return rows.length > 0 && section(title, h('table', null, rows));
}

/** @param {Selected} selection @param {Frame} frame */
export function inspect(selection, frame) {
  const graph = graphOf(selection);
  const { health, alert, at, speed, label } = selection;
  const custom = selection.debugValues.filter(([, , title]) => title === '');
  return [
    h(
      'section',
      null,
      gauge('Alert', alert, percent(alert), alert >= 1 ? 'red' : 'yellow'),
      health && gauge('Health', health[0] / health[1], `${Math.ceil(health[0])}/${health[1]}`, 'green'),
      note(
        label !== selection.state && label && `“${label}” · `,
        `at ${at[0].toFixed(1)}, ${at[2].toFixed(1)} · ${speed.toFixed(1)} m/s`,
      ),
    ),
    ['Schedule', 'Needs', 'Utility', 'Plan'].map((title) => debugSection(selection, title)),
    brain(selection, graph),
    (selection.script !== '' || custom.length > 0) && keysAndValues('Custom state', custom),
    section(
      'Spots',
      table(['Who', 'Source', 'Age', 'Strength', 'Awareness'], selection.spots.map(spotRow), 'No perception records.'),
    ),
    keysAndValues('Blackboard', selection.blackboard),
    app.game.mode !== 'shared' && breakpoints(selection, graph, frame),
  ];
}
