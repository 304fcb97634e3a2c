// The viewer changes no result, and what is played can be replayed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, open, play, runWits, scratch, sourcePath } from './support.js';

async function pausedHash(game) {
  await game.ask('pause', { on: true });
  const { clock, profile } = await game.frame({ panel: 'profile' });
  return { step: clock.step, hash: profile.hash };
}

const reaches = (game, step) => eventually(async () => assert.ok((await game.frame()).clock.step >= step));

test('hashes are the same with the viewer attached and without', async (t) => {
  const scene = sourcePath('examples/showcase/showcase.scene.json');
  const game = await play(t, scene, '--seed', '4');
  const page = await open(t, game);
  await page.keyboard.press('Digit0');
  await page.button('Guard guard').click();
  for (const name of ['Ask why', 'Tune', 'Story', 'Profile']) await page.tab(name);
  await reaches(game, 30);
  await game.ask('seek', { step: 10 });
  await game.ask('speed', { speed: 8 });
  await game.ask('takeOver');
  await reaches(game, 600);
  const { step, hash } = await pausedHash(game);

  const { stdout } = runWits('run', scene, '--seed', '4', '--steps', `${step}`, '--every', `${step}`, '--trace', '-');
  assert.equal(JSON.parse(stdout.trim().split('\n').at(-1)).hash, hash);
});

test('a recording of a played game replays to the same hashes, and opens in the viewer', async (t) => {
  const files = scratch(t);
  const game = await play(t, sourcePath('examples/manor'), '--record', files.path('played'));
  const page = await open(t, game);
  await page.keyboard.down('KeyD');
  await eventually(async () => assert.ok((await game.figure('Player')).at[0] > -11));
  await game.ask('seek', { step: 5 });
  await game.edit('preset:guard', 'move.walk', 3);
  await page.button(/^Play$/).click();
  await page.pointAt([0, 0, 3]);
  for (const key of ['KeyG', 'KeyF']) await page.keyboard.press(key);
  await page.tab('Story');
  await page.locator('button.row', { hasText: 'Guard hears a gunshot' }).waitFor();
  await page.keyboard.up('KeyD');
  const end = await pausedHash(game);
  const downloading = page.waitForEvent('download');
  await page.button('Save recording').click();
  await (await downloading).saveAs(files.path('downloaded'));
  await game.stop();

  for (const name of ['played', 'downloaded']) {
    const { stdout, status } = runWits('replay', files.path(name));
    assert.equal(status, 0);
    assert.match(stdout, new RegExp(`${end.step} steps of Manor. Every hash is the same; the last is ${end.hash}`));
  }
  const replay = await play(t, '--replay', files.path('played'), '--paused');
  const again = await open(t, replay);
  await again.locator('.mark').first().waitFor();
  await replay.ask('speed', { speed: 8 });
  await again.keyboard.press('Space');
  await again.getByText('The recording ends here').waitFor();
  assert.deepEqual(await pausedHash(replay), end);
});

test("once it is steered, the player leaves the scene's timeline", async (t) => {
  const game = await play(t, sourcePath('examples/courtyard/courtyard.scene.json'), '--paused');
  await game.frame();
  await game.ask('steer', { point: [0, 0, 1], pace: 'sneak' });
  await game.ask('step');
  await game.ask('steer', { point: [0, 0, 0] });
  const { at } = await game.figure('Player');
  for (let step = 0; step < 200; step++) await game.ask('step');
  assert.deepEqual((await game.figure('Player')).at, at);
});
