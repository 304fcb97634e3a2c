// Whom the server answers, and with what.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { test } from 'node:test';
import { guard, node, play, runWits, sceneOf, scratch, sourcePath } from './support.js';

const manor = sourcePath('examples/manor');

async function statusOf({ hostname, port }, path, method, headers) {
  const [response] = await once(
    request({ hostname, port, path, method, headers }).end(method === 'POST' ? '{}' : ''),
    'response',
  );
  response.resume();
  return response.statusCode;
}

test('a request without the token, or with another Host or Origin, is refused', async (t) => {
  const { address, frame } = await play(t, manor, '--paused');
  assert.equal(address.hostname, '127.0.0.1');
  const wrongToken = address.pathname.replace(/.\/$/, 'x/');
  for (const [name, method] of [
    ['', 'GET'],
    ['main.js', 'GET'],
    ['step', 'POST'],
  ]) {
    const path = address.pathname + name;
    assert.equal(await statusOf(address, path, method, { Origin: address.origin }), 200);
    assert.equal(await statusOf(address, `/${name}`, method), 403);
    assert.equal(await statusOf(address, wrongToken + name, method), 403);
    assert.equal(await statusOf(address, path, method, { Host: `other.example:${address.port}` }), 403);
    for (const Origin of ['http://other.example', 'http://127.0.0.1:1', 'null']) {
      assert.equal(await statusOf(address, path, method, { Origin }), 403);
    }
  }
  assert.equal((await frame()).clock.step, 1, 'only the one good request took a step');
});

test('it serves no file from disk, and each run has its own token', async (t) => {
  const scene = scratch(t).write('test.scene.json', sceneOf());
  const { address } = await play(t, scene);
  for (const name of ['test.scene.json', scene, `../../../..${scene}`]) {
    assert.equal(await statusOf(address, address.pathname + name, 'GET'), 404);
  }
  assert.notEqual((await play(t, scene)).address.pathname, address.pathname);
});

test('a bad request gets a reason, and the game goes on', async (t) => {
  const game = await play(t, manor, '--paused');
  await assert.rejects(game.ask('dance'), /no request called "dance"/);
  await assert.rejects(game.ask('speed', { speed: 0 }), /"speed" must be/);
  await assert.rejects(game.ask('light', { window: { centre: [0, 0, 0], half: [0, 0, 0] } }), /"half"/);
  await assert.rejects(game.ask('edit', { id: 'preset:guard', path: [-1] }), /list of keys and indices/);
  await game.edit('preset:guard', 'sense', {});
  assert.match((await game.ask('document', { id: 'preset:guard' })).problems[0].message, /did you mean "senses"/);
  await assert.rejects(game.ask('setPreset', { entity: 9999, text: 'guard' }), /9999 does not exist/);
  assert.match((await (await fetch(`${game.address}step`, { method: 'POST', body: '{' })).json()).error, /./);
  await game.ask('step');
  assert.equal((await game.frame()).clock.step, 1);
});

test('the program says what is wrong with its flags', async (t) => {
  const { address } = await play(t, manor);
  for (const [words, status, message] of [
    [[], 2, /give a SCENE/],
    [[manor, '--debug', 'all'], 2, /--debug/],
    [[manor, '--port', address.port], 1, /cannot listen on port/],
    [[manor, '--player', 'Guard'], 1, /no player called "Guard"/],
    [['--replay', sourcePath('LICENSE')], 1, /LICENSE.*recording/],
  ]) {
    const outcome = runWits('play', '--no-open', ...words);
    assert.equal(outcome.status, status);
    assert.match(outcome.stderr, message);
  }
});

test('of 10,000 characters, a frame holds only those in view', async (t) => {
  const scene = sceneOf(node('Crowd', [0, 0, 0], { component: 'spawner', count: 10_000, components: [guard()] }));
  scene.nodes[0].components[0].size = { x: 300, z: 300 };
  const game = await play(t, scratch(t).write('crowd.scene.json', scene), '--paused');
  const near = await game.frame({ style: 'full', window: { centre: [50, 0, 50], half: [15, 0, 10] } });
  assert.ok(near.characters.length > 50 && near.dots === '');
  assert.ok(near.characters.every(({ at }) => Math.abs(at[0] - 50) <= 18 && Math.abs(at[2] - 50) <= 13));
  const all = await game.frame({ style: 'full', window: { centre: [0, 0, 0], half: [200, 0, 200] } });
  assert.equal(all.characters.length + Buffer.from(all.dots, 'base64').length / 12, 10_000);
  assert.ok(JSON.stringify(all).length < 400_000);
});
