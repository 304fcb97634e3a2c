// The tarball, installed in an empty folder.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { sourcePath } from '../viewer/support.js';
import { installPackage, openSite, run } from './support.js';

const folder = installPackage();
const write = (name, text) => writeFileSync(join(folder, name), text);
const examplesIn = (page) =>
  [...readFileSync(sourcePath(page), 'utf8').matchAll(/```js\n([^]*?)```/g)].map((match) => match[1]);
const [example] = examplesIn('README.md');
const printed = 'Guard spots you';
const tsc = (...files) =>
  run(
    folder,
    sourcePath('node_modules/.bin/tsc'),
    '--noEmit',
    '--strict',
    '--target',
    'es2022',
    '--module',
    'nodenext',
    ...files,
  );

test("the README's example runs in Node, on both builds", () => {
  for (const entry of ['wits', 'wits/small']) {
    write('example.js', example.replace("'wits'", `'${entry}'`));
    assert.equal(run(folder, 'node', 'example.js'), `${printed}\n`);
  }
});

test("the README's example runs in a page and in a worker", async (t) => {
  const entry = './node_modules/wits/javascript/index.js';
  write('example.js', example);
  write('worker.js', `console.log = postMessage.bind(self);\n${example.replace("'wits'", `'${entry}'`)}`);
  write(
    'index.html',
    `<!doctype html><link rel="icon" href="data:,"><script type="importmap">{"imports": {"wits": "${entry}"}}</script><body>
    <script>
      console.log = (text) => document.body.append('page: ' + text);
      new Worker('worker.js', { type: 'module' }).onmessage = ({ data }) => document.body.append('worker: ' + data);
    </script>
    <script type="module" src="example.js"></script>`,
  );
  const page = await openSite(t, folder);
  for (const place of ['page', 'worker']) await page.getByText(`${place}: ${printed}`).waitFor();
});

test('the examples of the manual pass tsc, and mistakes do not', () => {
  write('readme.ts', example);
  write('manual.ts', examplesIn('docs/web.md').join('\n'));
  write(
    'mistakes.ts',
    `import { loadWits } from 'wits/small';
    const world = (await loadWits()).createWorld();
    // @ts-expect-error
    world.send({ do: 'walk', entity: 1 });
    // @ts-expect-error
    world.findPath([0, 0, 0]).points;
    // @ts-expect-error
    world.bodies().position.push(1);
    for (const event of world.events()) {
      // @ts-expect-error
      if (event.type === 'said') event.amount;
    }`,
  );
  assert.equal(tsc('readme.ts', 'manual.ts', 'mistakes.ts'), '');
});

test('the small build is under 600 kB gzipped, with all the JavaScript', (t) => {
  const code = join(folder, 'node_modules/wits/javascript');
  const files = readdirSync(code, { recursive: true }).filter((path) => /\.(js|wasm)$/.test(path));
  const sizeWithout = (other) =>
    files
      .filter((path) => !path.includes(other))
      .reduce((sum, path) => sum + gzipSync(readFileSync(join(code, path)), { level: 9 }).length, 0);
  t.diagnostic(`small: ${sizeWithout('full')} bytes; full: ${sizeWithout('small')} bytes`);
  assert.ok(files.includes('wasm/small.wasm'));
  assert.ok(sizeWithout('full') < 600_000, `it is ${sizeWithout('full')} bytes`);
});

test('a steady frame makes no garbage', () => {
  write(
    'steady.js',
    `import { loadWits } from 'wits';
    const world = (await loadWits()).createWorld({ scene: { nodes: [
      { components: [{ component: 'navigation', size: { x: 800, z: 60 } }] },
      { name: 'Player', components: [{ component: 'player' }] },
      { transform: { position: [20, 0, 20] }, components: [{ component: 'brain', route: [[20, 0, 20], [390, 0, 20]] }] }] } });
    const [player, sum] = [world.find('Player'), new Float64Array(1)];
    const at = [-20.5, 0, -20.5];
    function frame() {
      world.setPose(player, at, 0);
      world.step(1 / 30);
      sum[0] += world.bodies().position[3] + world.events().length;
    }
    for (let count = 0; count < 100_000; count++) frame();
    // A scavenge may fall in one round, and a guard's arrival is an event, so this takes the median.
    const rounds = Array.from({ length: 21 }, () => {
      const before = process.memoryUsage().heapUsed;
      for (let count = 0; count < 2000; count++) frame();
      return (process.memoryUsage().heapUsed - before) / 2000;
    });
    console.log(rounds.sort((a, b) => a - b)[10]);`,
  );
  const bytesAFrame = Number(run(folder, 'node', 'steady.js'));
  assert.ok(bytesAFrame >= 0 && bytesAFrame < 4, `${bytesAFrame} bytes a frame`);
});
