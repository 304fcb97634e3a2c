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

/** Passes datagrams between one guest and `target`, and drops every fifth each way. Returns its own address. */
async function lossyLinkTo(t, target) {
  const socket = createSocket('udp4').bind(0, '127.0.0.1');
  await once(socket, 'listening');
  t.after(() => socket.close());
  const hostPort = Number(target.split(':')[1]);
  const counts = [0, 0];
  let guestPort = 0;
  socket.on('message', (bytes, { port }) => {
    const isFromHost = port === hostPort;
    if (!isFromHost) guestPort = port;
    if (++counts[Number(isFromHost)] % 5 !== 0) socket.send(bytes, isFromHost ? guestPort : hostPort, '127.0.0.1');
  });
  return `127.0.0.1:${socket.address().port}`;
}

for (const link of ['direct', 'lossy']) {
  test(`a guest sees the host’s characters as they are, and hears of changes, over a ${link} link`, async (t) => {
    const scene = scratch(t).write(
      'test.scene.json',
      sceneOf(node('Guard', [0, 0, -14], guard({ settings: { senses: { sight: { range: 1 } } } }))),
    );
    const address = await freeAddress();
    const host = await play(t, scene, '--host', address);
    const guest = await play(t, scene, '--join', link === 'lossy' ? await lossyLinkTo(t, address) : address);
    const page = await open(t, guest);
    await eventually(async () => {
      const [one, other] = (await host.frame()).characters.filter((each) => each.player).map((each) => each.at);
      assert.ok(Math.hypot(one[0] - other[0], one[2] - other[2]) > 1, 'the players stand apart');
    });

    await page.select('Guard');
    await page.getByRole('heading', { name: 'In patrol' }).waitFor();
    await host.ask('throw', { point: [0, 0, -10] });
    await page.getByRole('heading', { name: 'In suspicious' }).waitFor();
    await page.locator('.tree .node.running').first().waitFor();
    await page.tab('Ask why');
    await page.getByText('patrol → suspicious').waitFor();

    await page.tab('Tune');
    await page.field('Group move').click();
    await host.edit('preset:guard', 'move.walk', 1.25);
    await eventually(async () => assert.equal(await page.field('move.walk').inputValue(), '1.25'));
    await guest.ask('setPreset', { entity: (await guest.frame()).player.id, text: 'guard' });
    await page.getByRole('alert').getByText(/brain/).waitFor();
    await host.stop();
    await page
      .getByRole('alert')
      .getByText(/peer 1/i)
      .waitFor();
    await guest.stop();
  });
}

test('each player has a body, a view and a style of their own', async (t) => {
  const scene = scratch(t).write('test.scene.json', sceneOf(node('Guard', [14, 0, -8], guard())));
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
