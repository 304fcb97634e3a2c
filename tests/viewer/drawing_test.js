// The camera, and what is drawn of a fight.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, guard, node, openScene, player } from './support.js';

const cameraOf = (page) => page.evaluate(async () => ({ ...(await import('./camera.js')).camera }));

test('the wheel zooms, a drag pans, and L follows the player again', async (t) => {
  const { page } = await openScene(t, [node('Player', [-4, 0, 3], player)], '--paused');
  const comesToThePlayer = () =>
    eventually(async () => {
      const { x, z } = await cameraOf(page);
      assert.ok(Math.hypot(x + 4, z - 3) < 0.1);
    });
  const { scale } = await cameraOf(page);
  await page.pointAt([0, 0, 0]);
  await page.mouse.wheel(0, -1000);
  await comesToThePlayer();
  assert.ok((await cameraOf(page)).scale > 3 * scale);

  await page.pointAt([-3, 0, 3]);
  await page.mouse.down();
  await page.pointAt([-5, 0, 3]);
  await page.mouse.up();
  assert.ok(Math.abs((await cameraOf(page)).x + 2) < 0.2);

  await page.keyboard.press('KeyL');
  await comesToThePlayer();
});

test('a shot shows as a beam, and the hurt have a health bar', async (t) => {
  const shot = { do: 'shoot', entity: 'Player', toward: 'Target', damage: 20 };
  const { page } = await openScene(
    t,
    [
      node('Player', [-8, 0, 0], player, { component: 'timeline', commands: [shot] }),
      node('Target', [8, 0, 0], guard({ active: false })),
    ],
    ...['--paused', '--debug', 'off'],
  );
  const { scale } = await cameraOf(page);
  const shown = async () => {
    const [beam] = await page.colorAt([0, 0, 0]);
    const [red, green] = await page.colorAt([8 - 10 / scale, 0, 0.4 + 7.5 / scale]);
    return { beam: beam > 150, bar: green > red + 60 };
  };
  assert.deepEqual(await shown(), { beam: false, bar: false });
  await page.button('Step on').click();
  await eventually(async () => assert.deepEqual(await shown(), { beam: true, bar: true }));
});
