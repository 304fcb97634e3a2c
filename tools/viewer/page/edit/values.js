// Reading and changing JSON values by path. Nothing here changes its argument.

/** @import { Path, Settings } from '../protocol.js' */

/** @param {unknown} value @returns {value is Settings} */
export function isGroup(value) {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** @param {any} root @param {Path} path @returns {any} */
export function valueAt(root, path) {
  return path.reduce((value, step) => (Object.hasOwn(Object(value), step) ? value[step] : undefined), root);
}

/**
 * Returns `root` with one value replaced, added or, if `value` is undefined, removed. An index past the end appends.
 * @param {any} root @param {Path} path @param {unknown} value @returns {any}
 */
export function withValue(root, [step, ...rest], value) {
  if (step === undefined) return value;
  const inner = withValue(valueAt(root, [step]), rest, value);
  if (typeof step === 'number')
    return (Array.isArray(root) ? root : []).toSpliced(step, 1, ...(inner === undefined ? [] : [inner]));
  const changed = { ...(isGroup(root) ? root : {}), [step]: inner };
  if (inner === undefined) delete changed[step];
  return changed;
}

/** Returns the path of an object within `root`, by identity. @param {any} root @param {object} wanted @returns {Path | null} */
export function pathOf(root, wanted) {
  if (root === wanted) return [];
  for (const [key, child] of typeof root === 'object' && root ? Object.entries(root) : []) {
    const rest = pathOf(child, wanted);
    if (rest) return [Array.isArray(root) ? Number(key) : key, ...rest];
  }
  return null;
}

/**
 * Returns where `path` leads once `before` has become `after`. An item with a name is followed to its new index.
 * @param {Path} path @param {any} before @param {any} after @returns {Path}
 */
export function followedPath([step, ...rest], before, after) {
  if (step === undefined) return [];
  const name = valueAt(before, [step, 'name']);
  const hasShifted = name && Array.isArray(after) && valueAt(after, [step, 'name']) !== name;
  const index = hasShifted ? after.findIndex((each) => each?.name === name) : -1;
  const next = index < 0 ? step : index;
  return [next, ...followedPath(rest, valueAt(before, [step]), valueAt(after, [next]))];
}

/** @param {Path} path @param {Path} start */
export const startsWith = (path, start) => start.every((step, index) => path[index] === step);

/** @param {Path | null} a @param {Path | null} b */
export const samePath = (a, b) => a !== null && b !== null && a.length === b.length && startsWith(a, b);

/** Returns a list with one item moved. @template T @param {T[]} list @param {number} from @param {number} to */
export const moved = (list, from, to) => list.toSpliced(from, 1).toSpliced(to, 0, list[from]);

/** Returns `wanted`, or else the first free name with a number after it. @param {string} wanted @param {Set<unknown>} taken */
export function freeName(wanted, taken) {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
  return name;
}

/**
 * Returns the patch that turns `original` into `value`, or undefined if they are equal. A null removes a key.
 * @param {any} value @param {any} original @returns {any}
 */
export function changesIn(value, original) {
  if (!isGroup(value) || !isGroup(original))
    return JSON.stringify(value ?? null) === JSON.stringify(original ?? null) ? undefined : (value ?? null);
  const changed = Object.keys({ ...value, ...original })
    .map((key) => [key, changesIn(valueAt(value, [key]), valueAt(original, [key]))])
    .filter(([, change]) => change !== undefined);
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}
