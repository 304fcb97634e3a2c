// The recordings of failed tests, in the viewer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { guard, node, open, play, runWits, sceneOf, scratch } from './support.js';

test("a failed test's recording opens at the failure, with its entity selected", async (t) => {
  const files = scratch(t);
  files.write('a.scene.json', sceneOf(node('Olga', [0, 0, 0], guard())));
  const commands = [{ at: 2, do: 'noise', position: [4, 0, 4] }];
  const path = files.write('a.test.json', {
    scene: 'a.scene.json',
    seconds: 9,
    commands,
    expect: [{ never: { event: 'heard' } }],
  });
  const [failure] = JSON.parse(runWits('test', path, '--json', '--out', files.path('out')).stdout).tests[0].failures;

  const game = await play(t, '--replay', failure.recording);
  const page = await open(t, game);
  await page.getByRole('heading', { name: 'Olga', exact: true }).waitFor();
  await page.getByText('Expected never').waitFor();
  const { clock } = await game.frame();
  assert.deepEqual([clock.step, clock.paused], [failure.step, true]);
});
