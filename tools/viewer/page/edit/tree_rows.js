// Draws the nodes of a behaviour tree for editing: each can be selected, dragged and worked by keyboard.
import { focusSoon, h } from '../dom.js';
import { redraw } from '../state.js';
import { formatValue, statusOf } from '../ui/tree.js';
import { choose, editing } from './documents.js';
import { problemsAt } from './form.js';
import { parentOf, roleOf, takesChild } from './tree_changes.js';
import { canRun, commands, moveNode, nudge, selectRow } from './tree_commands.js';
import { samePath, valueAt } from './values.js';

/** @import { Content } from '../dom.js' */
/** @import { Doc, GraphNode, Path, Problem, Settings } from '../protocol.js' */
/** @import { Side } from './tree_changes.js' */
/** @typedef {{ doc: Doc, statuses: string }} Drawing */

/** @type {Path | null} */
let dragged = null;
/** @type {{ path: Path, side: Side } | null} */
let dropTarget = null;

/** @type {Record<string, string>} */
const plainKeys = { a: 'add', insert: 'add', w: 'wrap', u: 'unwrap', delete: 'remove', backspace: 'remove' };
/** @type {Record<string, string>} */
const controlKeys = { c: 'copy', x: 'cut', v: 'paste', d: 'duplicate' };

/** Handles the keys that every row has. @param {KeyboardEvent} event @returns {boolean} Whether it did. */
export function navigate({ key, currentTarget, shiftKey }) {
  if (key === 'Enter') {
    focusSoon('.properties :is(input, select)');
    redraw();
    return true;
  }
  if (shiftKey || (key !== 'ArrowUp' && key !== 'ArrowDown')) return false;
  const rows = [...document.querySelectorAll('.graph [role=treeitem]')];
  const next = rows[rows.indexOf(/** @type {Element} */ (currentTarget)) + (key === 'ArrowUp' ? -1 : 1)];
  /** @type {HTMLElement | undefined} */ (next)?.click();
  return true;
}

/** @param {KeyboardEvent} event @param {Path} path @param {Settings | undefined} node @returns {boolean} */
function handleKey(event, path, node) {
  const { key, shiftKey } = event;
  const command = (event.ctrlKey || event.metaKey ? controlKeys : plainKeys)[key.toLowerCase()];
  if (command && canRun(command, node)) commands[command](path);
  else if (key === 'Enter' && !node) commands.add(path);
  else if (key.startsWith('Arrow') && shiftKey && node) nudge(path, key);
  else if (key === 'ArrowLeft') selectRow(parentOf(path) ?? path);
  else if (key === 'ArrowRight') selectRow(node?.children?.length ? [...path, 'children', 0] : path);
  else return navigate(event);
  return true;
}

/** @param {Path} path @param {Settings | undefined} node */
function dragProps(path, node) {
  const endDrag = () => {
    dragged = dropTarget = null;
    redraw();
  };
  const aim = (/** @type {DragEvent} */ event) => {
    const { top, height } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const fraction = (event.clientY - top) / height;
    const isInto = !node || (takesChild(node) && fraction > 0.25 && fraction < 0.8);
    if (dragged) event.preventDefault();
    dropTarget = dragged && { path, side: isInto ? 'into' : fraction < 0.5 ? 'before' : 'after' };
    redraw();
  };
  const ondrop = (/** @type {DragEvent} */ event) => {
    aim(event);
    if (dragged && dropTarget) moveNode(dragged, path, dropTarget.side);
    endDrag();
  };
  const ondragstart = (/** @type {DragEvent} */ event) => {
    event.dataTransfer?.setData('text/plain', JSON.stringify(node));
    dragged = path;
  };
  return { draggable: String(Boolean(node)), ondragstart, ondragover: aim, ondrop, ondragend: endDrag };
}

/**
 * Returns a row that can be selected, with its problems below it.
 * @param {Path} path @param {Record<string, any>} props @param {Problem[]} problems @param {...Content} content
 */
export function selectableRow(path, props, problems, ...content) {
  const isSelected = samePath(path, editing.selected);
  const own = {
    role: 'treeitem',
    tabindex: isSelected ? 0 : -1,
    'aria-selected': isSelected,
    'aria-invalid': problems.length > 0,
  };
  return [
    h('div.node', { ...own, onclick: () => selectRow(path), ...props }, content),
    problems.map(({ message }) => h('p.fault', null, message.replace(/ \(in [^()]*\)$/, ''))),
  ];
}

/** @param {Path} path @param {Settings | undefined} node @param {string} status */
function rowProps(path, node, status) {
  const drop = dropTarget && samePath(dropTarget.path, path) && `drop-${dropTarget.side}`;
  return {
    ...dragProps(path, node),
    class: [status, roleOf(node), drop].filter(Boolean).join(' '),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (handleKey(event, path, node)) event.preventDefault();
    },
  };
}

/** @param {Drawing} drawing @param {Path} path @param {GraphNode | undefined} running @returns {Content} */
function nodeItem(drawing, path, running) {
  const node = valueAt(drawing.doc.value, path);
  const live = running?.kind === node?.kind ? running : undefined;
  const { name, sign } = live ? statusOf(live, drawing.statuses) : { name: 'unknown', sign: '·' };
  const asset = node?.params?.asset;
  const row = selectableRow(
    path,
    { ...rowProps(path, node, name), ondblclick: () => typeof asset === 'string' && choose(asset) },
    problemsAt(drawing.doc, path, ['children']),
    h('span.sign', { 'aria-hidden': true }, sign),
    h('b', null, String(node?.kind ?? '?').replace(/^ai\./, '')),
    (node?.label || node?.id) && h('span.tag', null, String(node.label || node.id)),
    h('span.params', null, formatValue(node?.params ?? {})),
  );
  const children = Array.isArray(node?.children) ? [...node.children.keys()] : [];
  const items = children.map((index) => nodeItem(drawing, [...path, 'children', index], live?.children[index]));
  return h('li', { class: name, role: 'none' }, row, items.length > 0 && h('ul', { role: 'group' }, items));
}

/**
 * Draws the node at `path`, or a row that adds one there.
 * @param {Drawing} drawing @param {Path} path @param {GraphNode | undefined} running @param {string} ifEmpty
 */
export function nodeSlot(drawing, path, running, ifEmpty) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    selectRow(path);
    if (event.isTrusted) commands.add(path); // The arrow keys only select.
  };
  const empty = () =>
    h(
      'li',
      { role: 'none' },
      selectableRow(path, { ...rowProps(path, undefined, 'empty'), onclick }, [], `+ ${ifEmpty}`),
    );
  return h('ul.tree', { role: 'group' }, valueAt(drawing.doc.value, path) ? nodeItem(drawing, path, running) : empty());
}
