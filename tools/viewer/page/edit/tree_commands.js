// What the buttons and keys of the tree editor do to the selected node.
import { focusSoon } from '../dom.js';
import { redraw } from '../state.js';
import { change, editing } from './documents.js';
import { openPalette } from './palette.js';
import { added, destinationOf, inserted, movedNode, parentOf, removed, unwrapped } from './tree_changes.js';
import { pathOf, valueAt, withValue } from './values.js';

/** @import { Path, Settings } from '../protocol.js' */
/** @import { Side } from './tree_changes.js' */

/** It outlasts a document, so that a branch can be copied from one to another. @type {Settings | null} */
let clipboard = null;

const current = () => editing.doc?.value ?? {};

/** @param {Path | null} path */
export function selectRow(path) {
  editing.selected = path;
  focusSoon('.graph [aria-selected=true]');
  redraw();
}

/** Makes `value` the document, and selects `node` in it. @param {Settings | null} value @param {Settings | Path | null} node */
export function apply(value, node) {
  if (!value) return;
  change([], value);
  selectRow(Array.isArray(node) || !node ? node : pathOf(value, node));
}

/** @param {Path} from @param {Path} to @param {Side} side */
export function moveNode(from, to, side) {
  const result = movedNode(current(), from, to, side);
  if (result) apply(result.value, result.node);
}

/** @param {Path} path @param {string} key An arrow key. */
export function nudge(path, key) {
  const destination = destinationOf(current(), path, key);
  if (destination) moveNode(path, ...destination);
}

/** @param {Path} path */
function remove(path) {
  const value = removed(current(), path);
  const neighbour =
    typeof path.at(-1) === 'number' && !valueAt(value, path) ? path.with(-1, Number(path.at(-1)) - 1) : path;
  apply(value, valueAt(value, neighbour) ? neighbour : (parentOf(path) ?? path));
}

/** @type {Record<string, (path: Path) => void>} */
export const commands = {
  add: (path) =>
    openPalette(
      'Add a node',
      () => true,
      (node) => apply(added(current(), path, node), node),
    ),
  wrap(path) {
    const isBranch = (/** @type {string} */ role) => role === 'composite' || role === 'decorator';
    openPalette('Wrap in', isBranch, (node) =>
      apply(withValue(current(), path, { ...node, children: [valueAt(current(), path)] }), path),
    );
  },
  unwrap: (path) => apply(unwrapped(current(), path), path),
  remove,
  copy(path) {
    clipboard = valueAt(current(), path);
    redraw();
  },
  cut(path) {
    commands.copy(path);
    remove(path);
  },
  paste(path) {
    const node = structuredClone(clipboard);
    if (node) apply(added(current(), path, node), node);
  },
  duplicate(path) {
    const node = structuredClone(valueAt(current(), path));
    apply(inserted(current(), path, 'after', node), node);
  },
};

/** Returns whether a command applies to a node, which is undefined in an empty slot. @param {string} name @param {Settings | undefined} node */
export function canRun(name, node) {
  if (name === 'add' || name === 'paste') return name === 'add' || clipboard !== null;
  return name === 'unwrap' ? node?.children?.length === 1 : Boolean(node);
}
