// Editing presets and files while the game runs.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { eventually, guard, node, open, openScene, play, player, runWits, sceneOf, scratch } from './support.js';

/** The player stands 22 m ahead, which is 4 m too far. */
const standoff = [node('Guard', [0, 0, -12], guard()), node('Player', [0, 0, 10], player)];

/** The range that the guard has in the world, whatever its files say. */
async function sightRangeIn(game) {
  const { selection } = await game.frame({ entity: (await game.figure('Guard')).id, panel: 'why' });
  return selection.sight.range;
}

test('an edit of a preset shows at once, and can be downloaded as a preset file', async (t) => {
  const { page } = await openScene(t, standoff);
  await page.select('Guard');
  await page.tab('Tune');
  await page.enter('senses.sight.angle', '400');
  await page
    .getByRole('alert')
    .getByText(/"angle".*360/)
    .waitFor();
  await page.label('Guard: patrol');
  await page.enter('senses.sight.range', '30');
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
  await page.enter('senses.sight.range', '30');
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
  const range = () => sightRangeIn(game);
  await game.steps(5);
  await game.edit('preset:guard', 'senses.sight.range', 30);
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

/** A project whose guard has the preset file presets/sentry-man.preset.json. */
function withPresetFile(t, preset) {
  const files = scratch(t);
  const file = 'presets/sentry-man.preset.json';
  files.write(file, preset);
  const nodes = [
    { components: [{ component: 'presets', assets: [file] }] },
    node('Guard', [0, 0, -12], guard({ preset: 'sentry-man' })),
    standoff[1],
  ];
  return { files, file, scene: files.write('test.scene.json', sceneOf(...nodes)) };
}

test('an entry of a map can be removed, even an inherited one, and added', async (t) => {
  const files = scratch(t);
  const definitions = {
    loud: { base: 'guard', barks: { spotted: ['Halt!'], lost: ['Gone.'] } },
    quiet: { base: 'loud' },
  };
  const nodes = [
    { components: [{ component: 'presets', definitions }] },
    node('Guard', [0, 0, 0], guard({ preset: 'quiet' })),
  ];
  const game = await play(t, files.write('test.scene.json', sceneOf(...nodes)), '--paused');
  const page = await open(t, game);
  await page.select('Guard');
  await page.tab('Tune');
  await page.field('Group barks').click();
  await page.button('Remove barks.spotted').click();
  await page.field('Group barks.spotted').waitFor({ state: 'detached' });
  await page.enter('Add to barks', 'heard');
  await page.button('Add to barks.heard').click();
  await page.enter('barks.heard.0', 'Hm?');
  await page.keyboard.press('Control+s');
  await page.getByText('Saved.').waitFor();
  const saved = JSON.parse(files.read('test.scene.json')).nodes[1].components[0].definitions;
  assert.deepEqual(saved, { ...definitions, quiet: { base: 'loud', barks: { spotted: null, heard: ['Hm?'] } } });
  assert.deepEqual(Object.keys((await game.valueOf('preset:quiet')).barks), ['lost', 'heard']);
  assert.equal(runWits('check', '--strict', files.path()).status, 0);
});

test('tuning outlasts a restart and a save of the preset’s file, and a conflict is put to the user', async (t) => {
  const { files, file, scene } = withPresetFile(t, { base: 'guard', move: { walk: 1 } });
  const game = await play(t, scene, '--paused');
  const page = await open(t, game);
  await game.edit('preset:sentry-man', 'senses.sight.range', 30);
  await game.ask('restart');
  assert.equal(await sightRangeIn(game), 30);

  files.write(file, { base: 'guard', move: { walk: 1.25 } });
  await eventually(async () => assert.equal((await game.valueOf('preset:sentry-man')).move.walk, 1.25));
  assert.equal(await sightRangeIn(game), 30);

  const theirs = files.read(files.write(file, { base: 'guard', senses: { sight: { range: 9 } } }) && file);
  await assert.rejects(game.ask('save'), /has also changed on disk/);
  assert.equal(files.read(file), theirs);
  assert.equal(await sightRangeIn(game), 30);
  await page.button('Use the file').click();
  await eventually(async () => assert.equal(await sightRangeIn(game), 9));
  await game.ask('undo');
  assert.equal(await sightRangeIn(game), 30);
  assert.match(await game.stop(), /unsaved changes to presets.sentry-man.preset.json are in/);
});

test('nothing that happens while rewound discards the later steps', async (t) => {
  const { files, file, scene } = withPresetFile(t, { base: 'guard' });
  const game = await play(t, scene, '--paused');
  await game.steps(9);
  await game.ask('seek', { step: 3 });
  await assert.rejects(
    game.ask('setPreset', { entity: (await game.figure('Guard')).id, text: 'gaurd' }),
    /unknown preset/,
  );
  files.write(file, { base: 'guard', senses: { sight: { range: 7 } } });
  await eventually(async () => assert.equal((await game.frame()).clock.waitingEdits, 1));
  await assert.rejects(game.edit('preset:sentry-man', 'senses.sight.angle', 400), /at most 360/);
  const { clock } = await game.frame();
  assert.deepEqual([clock.step, clock.last, await sightRangeIn(game)], [3, 9, 18]);
  await game.ask('seek', { step: 9 });
  assert.equal(await sightRangeIn(game), 7);
});

test('a restart keeps the run so far, whose replay has its edits in its story and applies them when play goes on', async (t) => {
  const { files, scene } = withPresetFile(t, { base: 'guard' });
  const game = await play(t, scene, '--paused', '--record', files.path('run.recording'));
  await game.steps(5);
  await game.edit('preset:sentry-man', 'senses.sight.range', 12);
  await game.ask('say', { text: 'While paused' });
  await game.steps(2);
  const page = await open(t, game);
  await page.button('Restart').click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('combobox', { name: 'Earlier runs' }).selectOption('1');
  const downloaded = readFileSync(await (await downloading).path());
  await game.stop();
  assert.deepEqual(readFileSync(files.path('run-1.recording')), downloaded);

  const replay = await play(t, '--replay', files.path('run-1.recording'), '--paused');
  await replay.ask('seek', { step: 7 });
  const story = (await replay.frame({ panel: 'story' })).story.map((line) => line.text).join('\n');
  assert.match(story, /Player says "While paused"\nsentry-man is reloaded/);
  await replay.ask('seek', { step: 2 });
  assert.equal(await sightRangeIn(replay), 18);
  await replay.ask('takeOver', { on: true });
  assert.equal(await sightRangeIn(replay), 12);
  assert.equal((await replay.frame()).earlierRuns.length, 1);
});

test('an error goes when another file mends it', async (t) => {
  const { files, file, scene } = withPresetFile(t, { base: 'guard' });
  const game = await play(t, scene, '--paused');
  files.write(file, { base: 'guard', brain: 'later.tree.json' });
  await eventually(async () => assert.match((await game.frame()).problems[0].message, /later.tree.json/));
  files.write('later.tree.json', { root: { kind: 'ai.patrol' } });
  await eventually(async () => assert.deepEqual((await game.frame()).problems, []));
});
