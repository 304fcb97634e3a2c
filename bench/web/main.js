// The horde in WebAssembly, against the native build and two libraries from npm. `./dev bench web` runs it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { recastCrowd, yukaCrowd } from './crowds.js';

/** @param {string} program @param {...string} words */
function runHorde(program, ...words) {
  const [milliseconds, hash] = execFileSync(program, words, { encoding: 'utf8' }).trim().split(' ');
  return { milliseconds: Number(milliseconds), hash };
}

/** Returns the milliseconds that a step takes. @param {() => unknown} step */
function time(step) {
  for (let count = 0; count < 10; count++) step();
  const start = performance.now();
  for (let count = 0; count < 20; count++) step();
  return (performance.now() - start) / 20;
}

const [recast, yuka] = [await recastCrowd(), yukaCrowd()];
const rounds = Array.from({ length: 5 }, () => {
  const native = runHorde('build/release/bench/web/horde_steps');
  const wasm = runHorde(process.execPath, 'build/web/bench/web/horde_steps.cjs');
  assert.equal(wasm.hash, native.hash, 'the two builds did not do the same work');
  return { wasm: wasm.milliseconds, native: native.milliseconds, 'recast-navigation': time(recast), yuka: time(yuka) };
});

console.log(
  'The horde of 10,000 in WebAssembly, by wall time: the median of five rounds, then the least and the most.',
);
for (const baseline of /** @type {const} */ (['native', 'recast-navigation', 'yuka'])) {
  const sorted = rounds.toSorted((a, b) => a.wasm / a[baseline] - b.wasm / b[baseline]);
  const [least, , median, , most] = sorted.map((round) => (round.wasm / round[baseline]).toFixed(2));
  const times = `${sorted[2].wasm.toFixed(1)} ms against ${sorted[2][baseline].toFixed(1)} ms`;
  const verdict = baseline === 'native' ? `; target 2x: ${Number(median) <= 2 ? 'met' : 'MISSED'}` : '';
  console.log(`  against ${baseline.padEnd(18)} ${median}x (${least} to ${most}), ${times}${verdict}`);
}
