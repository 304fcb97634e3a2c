// The viewer of a game that embeds Wits.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { eventually, open, play, program, scratch, serve, sourcePath } from './support.js';

const example = (name) => join(dirname(program), 'examples', name);

/** examples/host_game, with a window that SDL only pretends to open. SIGINT closes it. */
const hostGame = (t, ...words) =>
  serve(t, spawn(example('host_game'), words, { env: { ...process.env, SDL_VIDEODRIVER: 'dummy' } }));

async function scrubTo(page, step) {
  await page.getByRole('slider', { name: 'Timeline' }).fill(String(step));
  await page.getByText(`step ${step}`, { exact: true }).waitFor();
}

test('a game’s own world is inspected, asked why, tuned and scrubbed', async (t) => {
  const game = await hostGame(t);
  const page = await open(t, game);
  await page.select('Guard');
  await page.getByRole('region', { name: 'State machine' }).getByText('In patrol').waitFor();
  await page.tab('Ask why');
  await page.getByText(/m away; it sees 18 m/).waitFor();
  // The torches are the game's own: Wits has no lights.
  const [lit, dark] = [
    [24, 0, 15],
    [3, 0, 16],
  ];
  await eventually(async () => assert.ok((await page.colorAt(lit))[0] > (await page.colorAt(dark))[0] + 10));

  const { first } = (await game.frame()).clock;
  await eventually(async () => assert.ok((await game.frame()).clock.last > first + 10));
  await page.tab('Tune');
  await page.enter('senses.sight.range', '25');
  await page.tab('Ask why');
  await page.getByText(/it sees 25 m/).waitFor();

  const now = (await game.figure('Watch')).at;
  await scrubTo(page, first + 1);
  await page.getByText(/it sees 18 m/).waitFor();
  assert.notDeepEqual((await game.figure('Watch')).at, now);
  const { last } = (await game.frame()).clock;
  await page.tab('Story');
  await page.tab('Profile');
  assert.equal((await game.frame()).clock.last, last, 'the game honours the pause');
  await page.button('Go live').click();
  await eventually(async () => assert.ok((await game.frame()).clock.step > last));

  const downloading = page.waitForEvent('download');
  await page.button('Save 1 file').click();
  assert.equal((await downloading).suggestedFilename(), 'guard.preset.json');
  await assert.rejects(game.ask('shoot', { point: [1, 0, 1] }), /only the game itself/);
});

test('its hashes are the same with and without the viewer', async (t) => {
  const files = scratch(t);
  const hashes = async (name, use) => {
    const game = await hostGame(t, '--record', files.path(name));
    await use(game);
    await game.stop();
    const replay = await play(t, '--replay', files.path(name), '--paused');
    const found = [];
    for (const step of [1, 20, 40]) {
      await replay.ask('seek', { step });
      found.push((await replay.frame({ panel: 'profile' })).profile.hash);
    }
    await replay.ask('seek', { step: 1e9 });
    const { clock } = await replay.frame();
    return clock.last >= 40 && clock.differsAt === 0 && found;
  };
  const watched = await hashes('watched', async (game) => {
    const entity = (await game.figure('Guard')).id;
    for (let frame = await game.frame(); frame.clock.last < 45; await game.ask('takeOver')) {
      frame = await game.frame({ entity, style: 'full', panel: 'why', seen: (await game.frame()).version });
      await game.ask('light', { window: { centre: [16, 0, 9], half: [16, 0, 9] } });
      await game.valueOf('preset:guard');
      await game.ask('seek', { step: Math.max(frame.clock.step - 5, 0) });
      await game.frame({ entity, style: 'full', panel: 'why' });
      await game.ask('takeOver');
      await game.frame({ seen: (await game.frame()).version });
    }
  });
  let wait = 1000;
  const alone = await eventually(
    async () => (await hashes('alone', () => new Promise((done) => setTimeout(done, (wait *= 2))))) || assert.fail(),
  );
  assert.deepEqual(watched, alone);
});

test('a recording with a game’s own brain is viewed without its code', async (t) => {
  const recording = scratch(t).path('lich.recording');
  const run = spawnSync(example('lich'), [sourcePath('examples/lich/lich.scene.json'), '--record', recording], {
    encoding: 'utf8',
  });
  assert.equal(run.status, 0, run.stderr);
  const game = await play(t, '--replay', recording, '--paused');
  const page = await open(t, game);
  assert.ok(!(await game.figure('Lich')).dead);
  await page.select('Lich');
  await page.getByRole('region', { name: 'Behavior tree' }).getByText('lich').first().waitFor();
  await scrubTo(page, (await game.frame()).clock.last);
  assert.ok((await game.figure('Lich')).dead);
  await page.tab('Story');
  await page.getByText('Lich says "Rise!"').first().waitFor();
  await assert.rejects(game.edit('preset:guard', 'label', 'x'), /can only be viewed/);
});
