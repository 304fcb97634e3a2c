// The playground, as static files.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { eventually, guard, node, player, sceneOf, scratch, sourcePath } from '../viewer/support.js';
import { openSite } from './support.js';

async function openPlayground(t) {
  const page = await openSite(t, sourcePath('build/playground'));
  const viewer = page.frameLocator('#viewer');
  const ask = (name, body = {}) =>
    page.evaluate(async (words) => JSON.parse(await window.postToGame(...words)).value, [name, JSON.stringify(body)]);
  const frame = () => ask('frame', { window: { centre: [0, 0, 0], half: [100, 0, 100] } });
  const plays = (title) =>
    eventually(async () => {
      assert.equal(await page.frames()[1].title(), `${title} · Wits`);
      assert.ok((await frame()).clock.step > 5);
    });
  await plays('Manor');
  return { page, viewer, ask, frame, plays };
}

/** Drops a folder on the viewer, as a file manager does. */
async function drop(page, path) {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 300,
      y: 300,
      data: { items: [], files: [path], dragOperationsMask: 1 },
    });
}

test('a designer plays, inspects, rewinds and tunes an example', async (t) => {
  const { page, viewer, ask, frame } = await openPlayground(t);
  const start = (await frame()).player.at;
  await page.keyboard.down('d');
  await eventually(async () => assert.ok((await frame()).player.at[0] > start[0] + 1));
  await page.keyboard.up('d');

  const { id, name } = (await frame()).characters.find((each) => each.name === 'Guard');
  await page.frames()[1].evaluate(async (selected) => (await import('./state.js')).update({ selected }), id);
  await viewer.getByRole('heading', { name, exact: true }).waitFor();
  await page.screenshot({ path: sourcePath('build/playground.png') });

  await ask('seek', { step: 3 });
  const rewound = await frame();
  assert.deepEqual([rewound.clock.step, rewound.clock.paused, rewound.player.at], [3, true, start]);

  await viewer.getByRole('tab', { name: 'Tune' }).click();
  await viewer.getByRole('spinbutton').first().fill('7');
  await page.keyboard.press('Enter');
  await viewer.getByRole('button', { name: 'Play on from here' }).click();
  const sightRange = async () => (await ask('frame', { entity: id, panel: 'why' })).selection.sight.range;
  await eventually(async () => assert.equal(await sightRange(), 7));

  const downloading = page.waitForEvent('download');
  await viewer.getByRole('button', { name: 'Save 1 file' }).click();
  const saved = readFileSync(await (await downloading).path(), 'utf8');
  assert.match(saved, /^\/\/ The guards share[^]*"range": 7/);
  await ask('restart');
  assert.equal(await sightRange(), 7);
});

test('every built-in example opens', async (t) => {
  const { page, plays } = await openPlayground(t);
  for (const [label, title] of [['Courtyard'], ['Crypt'], ['Village (Lua)', 'Village'], ['Showcase']]) {
    await page.getByLabel('Scene').selectOption({ label });
    await plays(title ?? label);
  }
  assert.ok(await page.locator('#report').isHidden());
});

test('a dropped folder plays, and one with an error shows it as text', async (t) => {
  const { page, plays } = await openPlayground(t);
  const folder = scratch(t);
  cpSync(sourcePath('examples/village'), folder.path('Dorf 村'), { recursive: true });
  await drop(page, folder.path('Dorf 村'));
  await plays('Village');

  folder.write(
    'bad/a.scene.json',
    sceneOf(node('Ann', [0, 0, 0], player), node('G', [1, 0, 0], guard({ preset: '<b>x</b>' }))),
  );
  await drop(page, folder.path('bad'));
  await page.getByText(/bad\/a.scene.json:\d+:\d+: error: .*<b>x<\/b>/).waitFor();
  await plays('Village');

  await page.locator('#picker').setInputFiles(sourcePath('examples/three_stealth'));
  await plays('Vault');
});
