// What one character is doing, and what it knows.
import { h } from '../dom.js';
import { act, app, Remote } from '../state.js';
import { machineGraph } from './machine.js';
import { bar, gauge, menu, note, percent, section } from './parts.js';
import { treeGraph } from './tree.js';

/** @import { Frame, Graph, GraphNode, Spot, Subject } from '../protocol.js' */

/** @type {Remote<Graph | null>} */
const graphs = new Remote('graph');

/** @param {Subject} subject */
function graphOf({ id, graphKey }) {
  const graph = graphKey ? graphs.get([graphKey], { entity: id }) : null;
  return graph && graphKey?.startsWith(`${graph.key} `) ? graph : null;
}

/** @param {Subject} subject @param {Graph | null} graph */
function brain(subject, graph) {
  if (!graph)
    return section(
      'Brain',
      note(subject.script ? `The Lua script ${subject.script} decides for it.` : 'It runs no tree or machine.'),
    );
  const answers = subject.answers ?? '';
  const drawing = graph.root.transitions ? machineGraph(graph.root, answers, subject) : treeGraph(graph.root, answers);
  return section(graph.root.transitions ? 'Machine' : 'Tree', h('span.aside', null, graph.name), drawing);
}

/** The states that it can show. @param {GraphNode} node @returns {string[]} */
function statesUnder(node) {
  if (node.transitions) return node.children.map((state) => state.id);
  return [
    node.label || node.id || (node.children.length ? '' : node.kind),
    ...node.children.flatMap((child) =>
      statesUnder(child).filter((state) => !(node.label || node.id) || !state.startsWith('ai.')),
    ),
  ];
}

/** @param {Subject} subject @param {Graph | null} graph @param {Frame} frame */
function breakpoints(subject, graph, frame) {
  const seen = subject.changes.flatMap((line) => [line.from ?? '', line.to ?? '']);
  const states = [...new Set([...(graph ? statesUnder(graph.root) : []), ...seen])].filter(Boolean);
  /** @type {[string, string][]} */
  const options = [['', 'Choose a state…']];
  for (const state of states) options.push([`${subject.id} ${state}`, `${subject.name} enters ${state}`]);
  for (const state of states) options.push([`0 ${state}`, `Anyone enters ${state}`]);
  const add = (/** @type {string} */ choice) =>
    act('breakpoint', { entity: parseInt(choice), text: choice.slice(choice.indexOf(' ') + 1), on: true });
  const rows = frame.clock.breakpoints.map(({ entity, name, state }) =>
    h(
      'div.row',
      null,
      h('span.sign.red', null, '●'),
      h('span.grow', null, `${name} enters ${state}`),
      h('button.quiet', { onclick: () => act('breakpoint', { entity, text: state }), 'aria-label': 'Remove' }, '✕'),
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
      title: `At ${at[0].toFixed(1)}, ${at[2].toFixed(1)}${dealtWith ? '; dealt with' : ''}`,
    },
    h('td', null, who || 'unknown'),
    h('td', { class: color }, source),
    h('td.number', null, `${age.toFixed(1)} s`),
    h('td', null, bar(strength, color)),
    h('td.number', null, percent(awareness)),
  );
}

/** @param {string[]} heads @param {import('../dom.js').Part[]} rows @param {string} ifNone */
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

/** @param {string} title @param {[string, string][]} entries */
function keysAndValues(title, entries) {
  const rows = entries.map(([key, value]) => h('tr', null, h('td.code', null, key), h('td.code', null, value)));
  return section(title, table(['Key', 'Value'], rows, 'It is empty.'));
}

/** @param {Subject} subject @param {Frame} frame */
export function inspect(subject, frame) {
  const graph = graphOf(subject);
  const { health, alert, at, speed, label } = subject;
  return [
    h(
      'section',
      null,
      gauge('Alert', alert, percent(alert), alert >= 1 ? 'red' : 'yellow'),
      health && gauge('Health', health[0] / health[1], `${Math.ceil(health[0])}/${health[1]}`, 'green'),
      note(
        label !== subject.state && label && `“${label}” · `,
        `at ${at[0].toFixed(1)}, ${at[2].toFixed(1)} · ${speed.toFixed(1)} m/s`,
      ),
    ),
    brain(subject, graph),
    (subject.script !== '' || subject.debugValues.length > 0) && keysAndValues('Custom state', subject.debugValues),
    section(
      'Spots',
      table(['Who', 'Source', 'Age', 'Strength', 'Awareness'], subject.spots.map(spotRow), 'It knows of nothing.'),
    ),
    keysAndValues('Blackboard', subject.blackboard),
    !app.game.shared && breakpoints(subject, graph, frame),
  ];
}
