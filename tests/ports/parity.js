// Checks that another platform simulates grid scenes exactly as the native build does, and shares its saves.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { scratch, sourcePath } from '../viewer/support.js';

const scenes = ['showcase/showcase.scene.json', 'courtyard/courtyard.scene.json', 'crypt', 'manor', 'village'];

/**
 * A platform is a function that runs a scene for some steps, from a snapshot if one is given. It returns the hash after
 * every 30th step, and a snapshot of the end. This makes one from the words that start a `wits` program.
 */
export const platformOf =
  (program, ...first) =>
  (t, scene, steps, snapshot) => {
    const folder = scratch(t);
    const words = ['run', scene, '--steps', steps, '--save', folder.path('end')];
    if (snapshot) words.push('--load', folder.write('start', snapshot));
    // A snapshot names the files that its pending commands came from, so every platform is given the same relative path.
    const trace = execFileSync(program, [...first, ...words, '--trace', '-', '--every', 30], {
      cwd: sourcePath('examples'),
      maxBuffer: 2 ** 28,
    });
    const lines = String(trace)
      .split('\n')
      .filter((line) => line.startsWith('{"type":"frame"'));
    const frames = lines.map((line) => JSON.parse(line));
    return { hashes: frames.slice(-steps / 30).map((frame) => frame.hash), snapshot: readFileSync(folder.path('end')) };
  };

export function testParity(name, other) {
  const native = platformOf(sourcePath('build/release/wits'));
  for (const scene of scenes) {
    test(`${name} agrees with the native build on ${scene}`, (t) => {
      const expected = native(t, scene, 1800).hashes;
      assert.equal(new Set(expected).size, 60);
      assert.deepEqual(other(t, scene, 1800).hashes, expected);
      // The files are the same bytes, so any two platforms that pass this can exchange them too.
      const [ours, theirs] = [native, other].map((platform) => platform(t, scene, 450).snapshot);
      assert.ok(Buffer.from(theirs).equals(ours), 'the snapshots differ');
      assert.deepEqual(other(t, scene, 450, ours).hashes, expected.slice(15, 30));
      assert.deepEqual(native(t, scene, 450, theirs).hashes, expected.slice(15, 30));
    });
  }
}
