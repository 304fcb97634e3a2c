// Two viewers of one world.
import assert from 'node:assert/strict';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { test } from 'node:test';
import { eventually, guard, node, open, play, sceneOf, scratch } from './support.js';

async function freeAddress() {
  const socket = createSocket('udp4').bind(0, '127.0.0.1');
  await once(socket, 'listening');
  const { port } = socket.address();
  await once(socket.close(), 'close');
  return `127.0.0.1:${port}`;
}

test('each player has a body, a view and a style of their own', async (t) => {
  const scene = scratch(t).write('test.scene.json', sceneOf(node('Guard', [12, 0, -8], guard())));
  const address = await freeAddress();
  const host = await play(t, scene, '--host', address, '--debug', 'off');
  const guest = await play(t, scene, '--join', address);
  const [hostPage, guestPage] = [await open(t, host), await open(t, guest)];
  const { id } = (await guest.frame()).player;
  assert.notEqual((await host.frame()).player.id, id);

  await guestPage.label('Guard: patrol');
  assert.deepEqual(await hostPage.labels(), []);
  await guestPage.keyboard.down('KeyD');
  await eventually(async () => assert.ok((await host.frame()).characters.find((each) => each.id === id).at[0] > 3));
  await guestPage.label('Guard: !');
  await guestPage.select('Guard');
  await guestPage
    .getByRole('region', { name: 'Spots' })
    .getByText(/sight|touch/)
    .first()
    .waitFor();

  await guestPage.getByText('cannot be paused or rewound').waitFor();
  await assert.rejects(host.ask('seek', { step: 1 }), /shared world/);
  await guest.stop();
});
