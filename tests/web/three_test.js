// The three.js example, on the installed tarball.
import assert from 'node:assert/strict';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually, sourcePath } from '../viewer/support.js';
import { installPackage, openSite } from './support.js';

const folder = installPackage();
cpSync(sourcePath('examples/three_stealth'), folder, {
  recursive: true,
  filter: (path) => !path.endsWith('node_modules'),
});
symlinkSync(sourcePath('node_modules/three'), join(folder, 'node_modules/three'));

async function openGame(t, options) {
  const page = await openSite(t, folder, options);
  await page.getByText('Take the gem').waitFor();
  await page.evaluate(async () => void (window.world = (await import('./game.js')).world));
  const thief = () => page.evaluate(() => window.world.body(window.world.find('Thief')).position);
  const teleport = (to) => page.evaluate((at) => window.world.send({ do: 'teleport', entity: 'Thief', to: at }), to);
  return { page, thief, teleport };
}

test('on a phone, a drag moves the thief and a tap throws a stone', async (t) => {
  const { page, thief, teleport } = await openGame(t, {
    viewport: { width: 390, height: 700 },
    hasTouch: true,
    isMobile: true,
  });
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x: 200, y: 600 });
  await touch('touchMove', { x: 225, y: 600 });
  await eventually(async () => assert.ok((await thief()).x > -7.5));
  await touch('touchEnd');
  await teleport([-6, 0, 7]);
  await eventually(async () => {
    await page.touchscreen.tap(300, 330);
    await page.getByText('heard something').waitFor({ timeout: 2000 });
  });
  await page.screenshot({ path: sourcePath('build/three_phone.png') });
});

test('a thief who runs about is caught, and one who brings the gem back wins', async (t) => {
  const { page, thief, teleport } = await openGame(t, { viewport: { width: 900, height: 600 } });
  await page.keyboard.down('d');
  await eventually(async () => assert.ok((await thief()).x > -8));
  await page.keyboard.up('d');
  await teleport([1, 0, -2.5]);
  await page.getByText('has seen you').waitFor();
  await page.screenshot({ path: sourcePath('build/three_desktop.png') });
  await page.getByText('Caught').waitFor();

  await page.getByRole('button', { name: 'Play again' }).click();
  await teleport([7, 0, -9]);
  await page.getByText('get back').waitFor();
  await teleport([-9, 0, 9]);
  await page.getByText('You got away').waitFor();
});
