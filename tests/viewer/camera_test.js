// Panning, zooming and following.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, node, openScene, player } from './support.js';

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
