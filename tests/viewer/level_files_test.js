// Playing a Tiled map, and saving it while the game runs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, play, scratch } from './support.js';

const mapOf = (objects) => `<map width="8" height="8" tilewidth="10" tileheight="10">
<objectgroup name="Collision">
${objects}</objectgroup></map>`;
const dummy = (x) => `<object name="Bob" type="dummy" x="${x}" y="15"/>`;

test('a saved map restarts the game, and a broken one leaves the old game with an error', async (t) => {
  const files = scratch(t);
  const game = await play(t, files.write('level.tmx', mapOf(dummy(15))), '--paused');
  const isAt = async (x) => assert.equal((await game.figure('Bob')).at[0], x);
  await isAt(1);

  files.write('level.tmx', mapOf(dummy(45)));
  await eventually(() => isAt(4));
  assert.equal((await game.frame()).clock.paused, true);

  files.write('level.tmx', mapOf(dummy('far')));
  await eventually(async () => assert.equal((await game.frame()).problems[0]?.line, 3));
  await isAt(4);

  files.write('level.tmx', mapOf(dummy(65)));
  await eventually(() => isAt(6));
  assert.deepEqual((await game.frame()).problems, []);
});

test("saving a template of a scene's map restarts the game", async (t) => {
  const files = scratch(t);
  const wall = (width) => files.write('wall.tx', `<template><object width="${width}" height="10"/></template>`);
  wall(10);
  files.write('level.tmx', mapOf('<object template="wall.tx"/>'));
  const scene = { nodes: [{ components: [{ component: 'navigation', map: 'level.tmx' }] }] };
  const game = await play(t, files.write('test.scene.json', scene));
  const before = (await game.frame()).groundKey;
  wall(400);
  await eventually(async () => assert.notEqual((await game.frame()).groundKey, before));
});
