// The changes that can be made to the nodes of a behaviour. A node is in a list, or alone in a slot such as `root`.
// Each function takes the document's value, and returns a new one, or null if it does not apply.
import { schemas } from './documents.js';
import { pathOf, startsWith, valueAt, withValue } from './values.js';

/** @import { Path, Settings } from '../protocol.js' */
/** @typedef {'before' | 'after' | 'into'} Side */

/** @param {Settings | undefined} node */
export const roleOf = (node) => valueAt(schemas.value?.nodes, [node?.kind])?.role;

/** @param {Settings} node */
export const takesChild = (node) =>
  roleOf(node) === 'composite' || (roleOf(node) === 'decorator' && !node.children?.length);

/** @param {Path} path */
const indexOf = (path) => (typeof path.at(-1) === 'number' ? Number(path.at(-1)) : null);

/** @param {Path} path */
export const parentOf = (path) => (path.at(-2) === 'children' ? path.slice(0, -2) : null);

/** @param {Settings} value @param {Path} path @param {Side} side @param {Settings} node */
export function inserted(value, path, side, node) {
  const target = valueAt(value, path);
  if (!target) return withValue(value, path, node);
  if (side === 'into') return withValue(value, [...path, 'children', target.children?.length ?? 0], node);
  const [index, parent] = [indexOf(path), parentOf(path)];
  // Where there is room for only one node, the two share a sequence.
  if (index === null || (parent && roleOf(valueAt(value, parent)) === 'decorator'))
    return withValue(value, path, {
      kind: 'ai.sequence',
      children: side === 'before' ? [node, target] : [target, node],
    });
  const list = path.slice(0, -1);
  return withValue(value, list, valueAt(value, list).toSpliced(index + Number(side === 'after'), 0, node));
}

/** Adds a node as the last child of the one at `path` if that takes one, or else after it. @param {Settings} value @param {Path} path @param {Settings} node */
export const added = (value, path, node) =>
  inserted(value, path, takesChild(valueAt(value, path)) ? 'into' : 'after', node);

/** @param {Settings} value @param {Path} path */
export function removed(value, path) {
  const list = path.slice(0, -1);
  const isLast = indexOf(path) !== null && valueAt(value, list).length === 1;
  return withValue(value, isLast ? list : path, undefined);
}

/** Puts a node's only child in its place. @param {Settings} value @param {Path} path */
export function unwrapped(value, path) {
  const { children } = valueAt(value, path);
  return children?.length === 1 ? withValue(value, path, children[0]) : null;
}

/** Moves the node at `from`, and returns the result with the node's new path. @param {Settings} value @param {Path} from @param {Path} to @param {Side} side */
export function movedNode(value, from, to, side) {
  if (startsWith(to, from)) return null;
  const node = valueAt(value, from);
  const copy = { ...node };
  const withBoth = inserted(value, to, side, copy);
  return { value: removed(withBoth, pathOf(withBoth, node) ?? from), node: copy };
}

/**
 * Returns where a node goes when it is moved by an arrow key.
 * @param {Settings} value @param {Path} path @param {string} key @returns {[Path, Side] | null}
 */
export function destinationOf(value, path, key) {
  const index = indexOf(path);
  if (index === null) return null;
  const neighbour = path.with(-1, index + (key === 'ArrowDown' ? 1 : -1));
  const parent = parentOf(path);
  if (key === 'ArrowLeft') return parent && indexOf(parent) !== null ? [parent, 'after'] : null;
  if (!valueAt(value, neighbour)) return null;
  if (key === 'ArrowRight') return takesChild(valueAt(value, neighbour)) ? [neighbour, 'into'] : null;
  return [neighbour, key === 'ArrowUp' ? 'before' : 'after'];
}
