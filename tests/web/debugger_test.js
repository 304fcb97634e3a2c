// `wits/debugger`, from the installed package.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually, guard, node, open, sceneOf, serve } from '../viewer/support.js';
import { installPackage, openSite, run } from './support.js';

const folder = installPackage();
const write = (name, text) => writeFileSync(join(folder, name), text);
const scene = sceneOf(
  node(
    'Guard',
    [0, 0, 0],
    guard({
      route: [
        [0, 0, 0],
        [15, 0, 0],
      ],
    }),
  ),
);
const gameWith = (library, entry) => `import { loadWits } from '${library}';
  import { startDebugger } from '${entry}';
  const world = (await loadWits()).createWorld({ scene: ${JSON.stringify(scene)} });
  const viewer = await startDebugger(world);
  const timer = setInterval(() => viewer.wantsPause() || world.step(1 / 30), 30);`;

async function inspectTuneAndScrub(page) {
  await page.getByRole('button', { name: /Guard/ }).click();
  await page.getByRole('heading', { name: 'In patrol' }).waitFor();
  const timeline = page.getByRole('slider', { name: 'Timeline' });
  const first = Number(await timeline.getAttribute('min'));
  await eventually(async () => assert.ok(Number(await timeline.getAttribute('max')) > first + 5));
  await page.getByRole('tab', { name: 'Tune' }).click();
  await page.getByLabel('senses.sight.range', { exact: true }).fill('7');
  await page.keyboard.press('Tab');
  await page.getByRole('tab', { name: 'Story' }).click();
  await page.getByRole('button', { name: 'Clear the selection' }).click();
  await page.getByText('guard is reloaded').waitFor();
  await timeline.fill(String(first + 1));
  await page.getByText('guard is reloaded').waitFor({ state: 'detached' });
  await page.getByRole('button', { name: 'Go live' }).waitFor();
}

test('a game in Node serves its viewer, to its own page only', async (t) => {
  const ending = "console.log(viewer.address); process.on('SIGINT', () => clearInterval(timer));";
  write('server.js', gameWith('wits', 'wits/debugger') + ending);
  const game = await serve(t, spawn('node', ['server.js'], { cwd: folder }));
  await inspectTuneAndScrub(await open(t, game));
  const statusOf = async (path, headers) => {
    const [response] = await once(get({ host: '127.0.0.1', port: game.address.port, path, headers }), 'response');
    return response.resume().statusCode;
  };
  const root = game.address.pathname;
  const refused = [
    statusOf('/'),
    statusOf(root, { Host: 'example.com' }),
    statusOf(root, { Origin: 'http://example.com' }),
  ];
  assert.deepEqual(await Promise.all([...refused, statusOf(`${root}../package.json`)]), [403, 403, 403, 404]);
});

test('a game in a browser opens its viewer in another window', async (t) => {
  const [library, entry] = ['javascript/index.js', 'debugger/browser.js'].map((file) => `./node_modules/wits/${file}`);
  write('game.js', `${gameWith(library, entry)} window.open(viewer.address);`);
  write('index.html', '<!doctype html><link rel="icon" href="data:,"><script type="module" src="game.js"></script>');
  const page = await openSite(t, folder);
  await inspectTuneAndScrub(await eventually(() => page.context().pages()[1] ?? assert.fail('no window')));
});

test('the small build says that it has no debugger', () => {
  write('small.js', gameWith('wits/small', 'wits/debugger'));
  assert.throws(() => run(folder, 'node', 'small.js'), /the small build has no debugger/);
});
