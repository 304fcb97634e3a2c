// The editor of a behaviour tree or a state machine: its graph, and beside it the palette or the form of what is selected.
import { h } from '../dom.js';
import { notify } from '../state.js';
import { graphOf } from '../ui/inspect.js';
import { note } from '../ui/widgets.js';
import { change, choose, editing, schemas } from './documents.js';
import { formRows } from './form.js';
import { machineRows, moveTransition, removePart, stateNames, withStateName } from './machine_rows.js';
import { summaryOf } from './node_summaries.js';
import { closePalette, palette } from './palette.js';
import { canRun, commands, nudge, selectRow } from './tree_commands.js';
import { nodeSlot } from './tree_rows.js';
import { valueAt } from './values.js';

/** @import { Doc, GraphNode, Path, Schema, Selected } from '../protocol.js' */

/** Returns where the selected character runs a document, as its brain or a subtree. @param {GraphNode} node @param {string} id @returns {GraphNode | undefined} */
function findRunning(node, id) {
  if (valueAt(node.params, ['asset']) === id) return node.children[0];
  return node.children.map((child) => findRunning(child, id)).find(Boolean);
}

/** Returns whether a path leads to a state or a transition, and not to a node. @param {Path} path */
const isPart = (path) => path.length === 2 && path[0] !== 'root';

/** Selects the node, state or transition in which a problem lies. @param {Path} path */
export function showProblem(path) {
  const params = path.indexOf('params');
  const within = path.slice(0, params < 0 ? undefined : params);
  const isNode = (/** @type {unknown} */ _, /** @type {number} */ last) =>
    isPart(within.slice(0, last + 1)) ||
    valueAt(editing.doc?.value, [...within.slice(0, last + 1), 'kind']) !== undefined;
  const length = within.findLastIndex(isNode) + 1;
  if (length > 0) selectRow(within.slice(0, length));
}

/** @param {string} text @param {string} title @param {() => unknown} onclick @param {boolean} [enabled] */
const tool = (text, title, onclick, enabled = true) => h('button', { title, onclick, disabled: !enabled }, text);

/** @param {Doc} doc @param {Path} path */
function nodeTools(doc, path) {
  const node = valueAt(doc.value, path);
  const command = (/** @type {string[]} */ [name, text, key]) =>
    tool(text, key, () => commands[name](path), canRun(name, node));
  return [
    [
      ['add', 'Add', 'A'],
      ['wrap', 'Wrap', 'W'],
      ['unwrap', 'Unwrap', 'U'],
      ['copy', 'Copy', 'Ctrl+C'],
      ['paste', 'Paste', 'Ctrl+V'],
      ['remove', 'Delete', 'Delete'],
    ].map(command),
    tool('Up', 'Shift+↑', () => nudge(path, 'ArrowUp'), Boolean(node)),
    tool('Down', 'Shift+↓', () => nudge(path, 'ArrowDown'), Boolean(node)),
  ];
}

/** @param {Doc} doc @param {Path} path */
function partTools({ value }, path) {
  const index = Number(path[1]);
  const name = stateNames(value)[index];
  return [
    path[0] === 'states'
      ? tool('Make initial', 'Start in this state', () => change(['initial'], name), value.initial !== name)
      : [
          tool('Up', 'Shift+↑', () => moveTransition(value, index, -1)),
          tool('Down', 'Shift+↓', () => moveTransition(value, index, 1)),
        ],
    tool('Delete', 'Delete', () => removePart(value, path)),
  ];
}

/** @param {Doc} doc @param {Path} path */
function nodeForm(doc, path) {
  const { kind, params } = valueAt(doc.value, path);
  const type = valueAt(schemas.value?.nodes, [kind]);
  const definitions = schemas.value?.files.tree.definitions ?? {};
  /** @type {Schema} */
  const common =
    Object.values(definitions)
      .map((each) => each.items ?? each)
      .find((each) => each.properties?.kind) ?? {};
  return [
    h('h3', null, String(kind)),
    note(summaryOf(kind)),
    typeof params?.asset === 'string' &&
      params.asset &&
      tool(`Open ${params.asset}`, 'Double-click', () => choose(params.asset)),
    formRows({ doc, definitions, root: [...path, 'params'] }, [...path, 'params'], type?.params ?? {}),
    formRows({ doc, definitions, root: path }, path, { properties: common.properties }, [
      'params',
      'children',
      ...(type ? ['kind'] : []),
    ]),
  ];
}

/** @param {Doc} doc @param {Path} path */
function partForm(doc, path) {
  const { properties = {}, definitions = {} } = schemas.value?.files.machine ?? {};
  const schema = properties[path[0]].items ?? {};
  const own = schema.properties ?? {};
  const names = stateNames(doc.value);
  const set = (/** @type {Path} */ at, /** @type {any} */ value) => {
    const renames = at.length === 3 && at[2] === 'name';
    if (renames && names.includes(value)) notify(`there is already a state called "${value}"`);
    else if (renames) change([], withStateName(doc.value, Number(at[1]), value));
    else change(at, at[2] === 'from' && value === '' ? undefined : value);
  };
  const form = { doc, definitions, root: path, set };
  const kind = valueAt(schemas.value?.nodes, [valueAt(doc.value, [...path, 'kind'])]);
  const hasKinds = Object.values(schemas.value?.nodes ?? {}).some(({ role }) => role === 'state');
  if (path[0] === 'states') {
    const hidden = ['enter', 'tree', 'exit', ...(hasKinds ? [] : ['kind', 'params'])];
    return [
      h('h3', null, 'State'),
      formRows(form, path, { ...schema, properties: { ...own, params: kind?.params ?? own.params } }, hidden),
    ];
  }
  const menus = {
    from: { description: own.from.description, enum: ['', ...names] },
    to: { description: own.to.description, enum: names },
  };
  return [
    h('h3', null, 'Transition'),
    formRows(form, path, { ...schema, properties: { ...own, ...menus } }, ['condition']),
  ];
}

/** @param {Doc} doc */
function documentForm(doc) {
  const schema = schemas.value?.files[doc.kind] ?? {};
  const form = { doc, definitions: schema.definitions ?? {}, root: [] };
  const others = Object.keys({ ...schema.properties, ...doc.value }).filter((key) => key !== 'blackboard');
  return [h('h3', null, `The whole ${doc.kind}`), formRows(form, [], schema, others)];
}

/**
 * An undo can take away what was selected. An empty slot stays selected for as long as its owner exists.
 * @param {Doc} doc @param {Path | null} path
 */
function canSelect({ value }, path) {
  if (!path || valueAt(value, path)) return true;
  return !isPart(path) && path.at(-2) !== 'children' && (path[0] === 'root' || valueAt(value, path.slice(0, 2)));
}

/** The selection for which the palette was opened. */
let paletteOwner = '';

/** @param {Doc} doc @param {Selected | null} selection */
export function behaviorEditor(doc, selection) {
  const graph = selection && graphOf(selection);
  const live = graph ? (graph.name === doc.id ? graph.root : findRunning(graph.root, doc.id)) : undefined;
  const drawing = { doc, statuses: selection?.statuses ?? '' };
  if (!canSelect(doc, editing.selected)) editing.selected = null;
  if (doc.kind === 'tree') editing.selected ??= ['root'];
  const rows = doc.kind === 'tree' ? nodeSlot(drawing, ['root'], live, 'Root') : machineRows(drawing, live, selection);
  const path = editing.selected;
  const owner = JSON.stringify([doc.id, path]);
  if (paletteOwner !== owner && path && valueAt(doc.value, path)) closePalette();
  paletteOwner = owner;
  const form = path && valueAt(doc.value, path) && (isPart(path) ? partForm : nodeForm)(doc, path);
  return [
    h('div.row.wraps.tools', { role: 'toolbar' }, path && (isPart(path) ? partTools : nodeTools)(doc, path)),
    h(
      'div.split',
      null,
      h('div.graph', { role: 'tree', 'aria-label': doc.id }, rows),
      h('div.properties', { key: owner }, palette() ?? [form, documentForm(doc)]),
    ),
  ];
}
