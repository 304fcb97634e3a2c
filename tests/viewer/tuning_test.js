// Editing presets and files while the game runs.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { eventually, guard, node, open, openScene, play, player, runWits, sceneOf, scratch } from './support.js';

/** The player stands 22 m ahead, which is 4 m too far. */
const standoff = [node('Guard', [0, 0, -12], guard()), node('Player', [0, 0, 10], player)];

async function type(page, path, text) {
  await page.getByLabel(path, { exact: true }).fill(text);
  await page.keyboard.press('Tab');
}

test('an edit of a preset shows at once, and can be downloaded as a preset file', async (t) => {
  const { page } = await openScene(t, standoff);
  await page.select('Guard');
  await page.tab('Tune');
  await type(page, 'senses.sight.angle', '400');
  await page
    .getByRole('alert')
    .getByText(/"angle".*360/)
    .waitFor();
  await page.label('Guard: patrol');
  await type(page, 'senses.sight.range', '30');
  await page.label('Guard: ! chase');

  const downloading = page.waitForEvent('download');
  await page.button('Download changes').click();
  const download = await downloading;
  const file = scratch(t).path(download.suggestedFilename());
  await download.saveAs(file);
  assert.deepEqual(JSON.parse(readFileSync(file)), { base: 'guard', senses: { sight: { range: 30 } } });
  assert.equal(runWits('check', '--strict', file).status, 0);

  await page.getByRole('combobox', { name: 'Preset' }).selectOption('dummy');
  await page.label('(dummy)');
});

test('a download has the value that was typed just before the click', async (t) => {
  const { page } = await openScene(t, standoff, '--paused');
  await page.select('Guard');
  await page.tab('Tune');
  await page.button('Download changes').click();
  await page.getByRole('alert').getByText('has no changes').waitFor();
  await page.getByLabel('senses.sight.range', { exact: true }).fill('30');
  const downloading = page.waitForEvent('download');
  await page.button('Download changes').click();
  assert.equal(JSON.parse(readFileSync(await (await downloading).path())).senses.sight.range, 30);
});

test('a sense that is switched off and on keeps its tuning', async (t) => {
  const { page } = await openScene(t, standoff, '--paused');
  const range = page.getByLabel('senses.sight.range', { exact: true });
  await page.select('Guard');
  await page.tab('Tune');
  await type(page, 'senses.sight.range', '30');
  await page.button('Reset senses.sight.range').waitFor();
  await page.getByLabel('senses.sight', { exact: true }).click();
  await range.waitFor({ state: 'detached' });
  await page.getByLabel('senses.sight', { exact: true }).click();
  assert.equal(await range.inputValue(), '30');
});

test('a menu that is closed with Esc gives the keyboard back to the game', async (t) => {
  const { page, game } = await openScene(t, standoff);
  await page.select('Guard');
  await page.tab('Tune');
  const menu = page.getByRole('combobox', { name: 'Preset' });
  await menu.focus();
  await page.keyboard.press('Escape');
  await page.keyboard.down('KeyD');
  await eventually(async () => assert.ok((await game.figure('Player')).at[0] > 1));
  assert.equal(await menu.inputValue(), 'guard');
});

test('an edit is made again when play goes on from before it', async (t) => {
  const game = await play(t, scratch(t).write('test.scene.json', sceneOf(...standoff)), '--paused');
  const entity = (await game.figure('Guard')).id;
  const range = async () => (await game.ask('preset', { entity })).values.senses.sight.range;
  for (let step = 0; step < 5; step++) await game.ask('step');
  await game.ask('tune', { text: 'guard', settings: { senses: { sight: { range: 30 } } } });
  await game.ask('seek', { step: 2 });
  assert.equal(await range(), 18);
  await game.ask('takeOver', { on: true });
  assert.equal(await range(), 30);
});

test('a saved file reloads, and a broken one shows its error until it is mended', async (t) => {
  const files = scratch(t);
  const tree = (kind, label) => files.write('idle.tree.json', { root: { kind, label, params: { seconds: 999 } } });
  const idler = node('Idler', [0, 0, 0], guard({ settings: { brain: 'idle.tree.json' } }));
  tree('ai.wait', 'first');
  const page = await open(t, await play(t, files.write('test.scene.json', sceneOf(idler))));
  await page.label('Idler: first');
  tree('ai.wiat', 'second');
  await page.getByRole('alert').filter({ hasText: 'idle.tree.json:3' }).getByText('did you mean "ai.wait"').waitFor();
  await page.label('Idler: first');
  tree('ai.wait', 'third');
  await page.label('Idler: third');
  await page.getByRole('alert').waitFor({ state: 'detached' });

  files.write('test.scene.json', '{ "nodes": [');
  await page.getByRole('alert').filter({ hasText: 'test.scene.json:1' }).waitFor();
  files.write('test.scene.json', sceneOf({ ...idler, name: 'Renamed' }));
  await eventually(async () => assert.equal(await page.getByRole('alert').count(), 0));
  await page.button('Restart').click();
  await page.label('Renamed: third');
});
