// Reorders a WebAssembly module's functions in place, so that similar ones lie within gzip's window of each other.
// Usage: node order_functions.js MODULE WASM_OPT
import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';

const shingleBytes = 6;
/** A shingle counts if it is in gzip's window, and for more if it is near, since a short distance takes fewer bits. */
const windows = [
  { bytes: 32_500, weight: 10 },
  { bytes: 2_000, weight: 3 },
];
/** The functions up to this index are called with one byte. */
const lastShortIndex = 127;
const codeSection = 10;

/**
 * Returns the body of each function that the module defines.
 * @param {Buffer} wasm
 */
function readBodies(wasm) {
  let at = 8;
  /** @returns {number} */
  const readNumber = () => (wasm[at] < 128 ? wasm[at++] : wasm[at++] - 128 + 128 * readNumber());
  const readBlock = () => {
    const size = readNumber();
    return wasm.subarray(at, (at += size));
  };
  while (wasm[at++] !== codeSection) readBlock();
  readNumber();
  return Array.from({ length: readNumber() }, readBlock);
}

/** @typedef {{size: number, shingles: Shingle[], weight: number, shared: number}} Body `shared` weighs its shingles in the windows. */
/** @typedef {{users: Body[], inWindow: number[]}} Shingle A short run of bytes, and its count in each window. */

/** @param {Buffer[]} codes */
function indexShingles(codes) {
  /** @type {Map<string, Shingle>} */
  const known = new Map();
  return codes.map((code) => {
    /** @type {Body} */
    const body = { size: code.length, shingles: [], weight: 0, shared: 0 };
    for (let end = shingleBytes; end <= code.length; end++) {
      const key = code.toString('latin1', end - shingleBytes, end);
      const shingle = known.get(key) ?? { users: [], inWindow: windows.map(() => 0) };
      known.set(key, shingle);
      if (shingle.users.at(-1) === body) continue;
      shingle.users.push(body);
      body.shingles.push(shingle);
    }
    return body;
  });
}

/** A common shingle is in the window whatever the order, so it counts for less. @param {Shingle} shingle */
const weightOf = ({ users }) => (users.length > 1 ? Math.round(1000 / Math.cbrt(users.length)) : 0);

/**
 * @param {Body} body
 * @param {number} window
 * @param {1 | -1} change Whether the body enters the window or leaves it.
 */
function updateWindow(body, window, change) {
  for (const shingle of body.shingles) {
    const wasInWindow = shingle.inWindow[window] > 0;
    shingle.inWindow[window] += change;
    if (wasInWindow === shingle.inWindow[window] > 0) continue;
    const weight = change * windows[window].weight * weightOf(shingle);
    for (const user of shingle.users) user.shared += weight;
  }
}

/**
 * Returns the bodies in an order in which each is the one that has the most in common with those just before it.
 * @param {Body[]} bodies
 */
function orderBySimilarity(bodies) {
  const similarity = (/** @type {Body} */ body) => body.shared / body.weight;
  // The constant keeps tiny functions, which match easily, from deciding the order.
  for (const body of bodies) body.weight = body.shingles.reduce((sum, shingle) => sum + weightOf(shingle), 16_000);
  const left = [...bodies];
  /** @type {Body[]} */
  const order = [];
  const spans = windows.map(() => ({ oldest: 0, bytes: 0 }));
  while (left.length > 0) {
    const best = left.reduce((a, b) => (similarity(b) > similarity(a) ? b : a));
    left.splice(left.indexOf(best), 1);
    order.push(best);
    spans.forEach((span, window) => {
      updateWindow(best, window, 1);
      span.bytes += best.size;
      while (span.bytes > windows[window].bytes && order[span.oldest] !== best) {
        updateWindow(order[span.oldest], window, -1);
        span.bytes -= order[span.oldest++].size;
      }
    });
  }
  return order;
}

/**
 * Returns a custom section that names the functions, from the one with the index `first` on.
 * @param {string[]} names
 * @param {number} first
 */
function nameSection(names, first) {
  /** @type {(value: number) => number[]} */
  const number = (value) => (value < 128 ? [value] : [128 + (value % 128), ...number(value >> 7)]);
  const block = (/** @type {number[]} */ bytes) => [...number(bytes.length), ...bytes];
  const text = (/** @type {string} */ name) => block([...Buffer.from(name)]);
  const entries = names.flatMap((name, index) => [...number(first + index), ...text(name)]);
  return Buffer.from([0, ...block([...text('name'), 1, ...block([...number(names.length), ...entries])])]);
}

const [path, wasmOpt] = process.argv.slice(2);
const wasm = readFileSync(path);
const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).filter(({ kind }) => kind === 'function');
const bodies = indexShingles(readBodies(wasm));
// The linker has put the most called functions first, and those keep their short indices.
const shortCount = lastShortIndex + 1 - imports.length;
const order = [...bodies.slice(0, shortCount), ...orderBySimilarity(bodies.slice(shortCount))];
// Binaryen renumbers the calls. It sorts by name, so each function is named after its place, and the names are dropped.
const names = bodies.map((body) => `f${String(order.indexOf(body)).padStart(7, '0')}`);
appendFileSync(path, nameSection(names, imports.length));
// The levels make Binaryen optimise the stack code again as it writes it.
const levels = ['--optimize-level=2', '--shrink-level=2'];
// Reading the module adds locals, which these passes merge again.
const passes = ['--coalesce-locals', '--reorder-locals', '--reorder-functions-by-name'];
execFileSync(wasmOpt, [path, '--all-features', '--disable-gc', ...levels, ...passes, '-o', path]);
