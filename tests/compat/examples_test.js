// The examples of release 0.1.0 build and run unchanged against an installation of today's Wits.
import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { build, root, run } from '../api/support.js';

const released = join(root, 'tests/compat/release-0.1.0');
const examples = join(released, 'examples');
const work = mkdtempSync(join(tmpdir(), 'wits-released-'));
const prefix = join(work, 'prefix');
after(() => rmSync(work, { recursive: true }));
run(work, 'cmake', '--install', build, '--prefix', prefix);
process.env.PKG_CONFIG_PATH = join(prefix, 'lib/pkgconfig');

const wits = (...args) => run(work, join(prefix, 'bin/wits'), ...args);
const filesIn = (folder, suffix, recursive = false) =>
  readdirSync(folder, { recursive })
    .filter((name) => name.endsWith(suffix))
    .map((name) => join(folder, name));

function compileAndRun(name, packages, ...args) {
  const flags = run(work, 'pkg-config', '--cflags', '--libs', ...packages).trim();
  run(work, 'c++', '-std=c++20', ...filesIn(join(examples, name), '.cpp'), ...flags.split(/\s+/), '-o', name);
  return run(work, join(work, name), ...args);
}

test('the guard finds the package as version 0.1, in C++ and in C', () => {
  run(work, 'cmake', '-S', join(examples, 'guard'), '-B', 'guard', '-G', 'Ninja', `-DCMAKE_PREFIX_PATH=${prefix}`);
  run(work, 'cmake', '--build', 'guard');
  for (const program of ['guard/guard', 'guard/guard_c']) assert.match(run(work, program), /Guard spots Player/);
});

test('the tree runs without a world', () => {
  assert.match(
    compileAndRun('tree_alone', ['wits-cpp']),
    /2 s: kettle heating, cook reading\n2.5 s: kettle boiled, cook pouring\n[^]*3.5 s: kettle boiled, cook reading/,
  );
});

test("the lich's brain runs in C++", () => {
  const output = compileAndRun('lich', ['wits-cpp'], join(examples, 'lich/lich.scene.json'));
  assert.match(output, /Too slow[^]*Rise![^]*Rise![^]*Lich falls/);
});

test('the game with its own physics and health runs, and its recording replays', () => {
  const output = compileAndRun('host_game', ['wits-cpp', 'sdl2'], '--headless', '--record', 'game.rec');
  assert.match(output, /spots Player/);
  assert.doesNotMatch(output, /Hearts left: 5/);
  assert.match(wits('replay', 'game.rec'), /600 steps/);
});

const runtime = join(root, 'bindings/csharp/Runtime');
const todaysBinding = [
  '-unsafe',
  ...filesIn(runtime, '.cs', true).filter((file) => !file.endsWith('ColliderLevel.cs')),
  join(root, 'tests/compat/StandInForSample.cs'),
];
for (const [name, binding] of [
  [
    'its own copy of the binding',
    [...filesIn(join(released, 'csharp'), '.cs'), join(released, 'csharp/sample/StandIn.cs')],
  ],
  ["today's binding", todaysBinding],
]) {
  test(`the C# sample runs with ${name}`, () => {
    run(work, 'mcs', '-out:sample.exe', ...binding, join(released, 'csharp/sample/Sample.cs'));
    const output = run(work, 'mono', 'sample.exe');
    for (const line of [
      /Spotted at x = [5-7],/,
      /-> attack/,
      /guard is at x = [3-6], the player has [1-9]\d /,
      /^[1-9]\d+ debug/m,
      /Restored: patrol/,
      /first step the guard has 0 health/,
      /once said: Who goes there/,
    ])
      assert.match(output, line);
  });
}

for (const [scene, expected] of [
  ['courtyard/courtyard.scene.json', /spots/],
  ['showcase/showcase.scene.json', /spots/],
  ['manor', /Hound: doze -> sniff/],
  ['crypt', /spots/],
  ['village', /says/],
]) {
  test(`the scene ${scene} is valid and runs`, () => {
    wits('check', join(examples, scene));
    const output = wits('run', join(examples, scene), '--seconds', '30');
    assert.match(output, expected);
    assert.doesNotMatch(output, /rejected|fails|failed/i);
  });
}
