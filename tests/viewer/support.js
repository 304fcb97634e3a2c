// Starting `wits play`, and a browser on its page.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { after } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const sourcePath = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
export const program = process.env.WITS ?? sourcePath('build/release/wits');
const patience = Number(process.env.WITS_PATIENCE ?? 60_000);

export function runWits(...words) {
  return spawnSync(program, words, { encoding: 'utf8', timeout: patience, maxBuffer: 2 ** 28 });
}

/** Without its comment lines. */
export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8').replace(/^\s*\/\/.*$/gm, ''));

/** A folder that lasts as long as the test. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), 'wits-test-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = (name = '') => join(folder, name);
  const write = (name, contents) => {
    const isRaw = typeof contents === 'string' || ArrayBuffer.isView(contents);
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), isRaw ? contents : JSON.stringify(contents, null, 2));
    return path(name);
  };
  return { path, write, read: (name) => readFileSync(path(name), 'utf8') };
}

export const node = (name, position, ...components) => ({ name, transform: { position }, components });
export const guard = (more) => ({ component: 'brain', preset: 'guard', ...more });
export const player = { component: 'player' };
export const box = (...halfExtents) => ({ component: 'physics_body', shape: { halfExtents } });

/** On a floor of 40 x 30 m. */
export function sceneOf(...nodes) {
  return { name: 'Test', nodes: [{ components: [{ component: 'navigation', size: { x: 40, z: 30 } }] }, ...nodes] };
}

/** Tries until `check` stops throwing. */
export async function eventually(check) {
  for (const deadline = Date.now() + patience; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** `wits play`, until the test ends. It must then stop cleanly, which is also where a sanitizer would speak up. */
export function play(t, ...words) {
  // Unsaved changes are left in the temporary folder.
  const temporary = mkdtempSync(join(tmpdir(), 'wits-play-'));
  const env = { ...process.env, TMPDIR: temporary };
  const game = serve(t, spawn(program, ['play', '--no-open', ...words], { env }));
  t.after(() => rmSync(temporary, { recursive: true }));
  return game;
}

/** The viewer of a process that prints its address first, and that SIGINT stops. */
export async function serve(t, child) {
  const ended = once(child, 'close');
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const stop = async () => {
    child.kill('SIGINT');
    assert.deepEqual(await ended, [0, null], errors);
    return errors;
  };
  t.after(stop);
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), ended]);
  const address = new URL(String(line).match(/http:\S+$/)?.[0] ?? assert.fail(errors));

  const ask = async (name, body = {}) => {
    const reply = await (await fetch(address + name, { method: 'POST', body: JSON.stringify(body) })).json();
    if (reply.error) throw new Error(reply.error);
    return reply.value;
  };
  const frame = (more) => ask('frame', { window: { centre: [0, 0, 0], half: [100, 0, 100] }, ...more });
  const figure = async (name) => (await frame()).characters.find((each) => each.name === name);
  /** Sets one value of a document, as the editor does. `path` has dots between its keys. */
  const edit = (id, path, value, more) => {
    const steps = path.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step));
    return ask('edit', { id, path: path ? steps : [], value, ...more });
  };
  const valueOf = async (id) => (await ask('document', { id })).value;
  const steps = async (count) => {
    for (let step = 0; step < count; step++) await ask('step');
  };
  return { address, ask, frame, figure, edit, valueOf, steps, stop };
}

let browser;
after(() => browser?.close());

/** The page of a game. The test fails if that throws, breaks its content policy or asks another server for anything. */
export async function open(t, game, viewport = { width: 1200, height: 700 }) {
  browser ??= await chromium.launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
    args: ['--disable-gpu'],
  });
  const page = await browser.newPage({ viewport });
  const faults = [];
  page.setDefaultTimeout(patience);
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  page.on('request', (request) => request.url().includes(game.address.origin) || faults.push(request.url()));
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(faults, []);
  });
  await page.goto(game.address.href);
  await page.locator('canvas ul').waitFor({ state: 'attached' });

  return Object.assign(page, {
    button: (name) => page.getByRole('button', { name }),
    tab: (name) => page.getByRole('tab', { name }).click(),
    /** The states and speech that are drawn on the canvas. */
    labels: () => page.locator('canvas li').allTextContents(),
    label: (text) => page.locator('canvas li', { hasText: text }).waitFor({ state: 'attached' }),
    /** Puts the pointer on a place in the world. */
    async pointAt(point) {
      const [left, top] = await page.evaluate(async (at) => (await import('./camera.js')).camera.toScreen(at), point);
      const corner = await page.locator('canvas').boundingBox();
      await page.mouse.move(corner.x + left, corner.y + top);
    },
    async clickAt(point) {
      await page.pointAt(point);
      await page.mouse.down();
      await page.mouse.up();
    },
    async dragBetween(from, to) {
      await page.pointAt(from);
      await page.mouse.down();
      await page.pointAt(to);
      await page.mouse.up();
    },
    field: (label) => page.getByLabel(label, { exact: true }),
    async enter(label, text) {
      await page.field(label).fill(text);
      await page.keyboard.press('Tab');
    },
    /** Clicks a character, and again if it has moved meanwhile. */
    select: (name) =>
      eventually(async () => {
        await page.clickAt((await game.figure(name)).at);
        await page.getByRole('heading', { name, exact: true }).waitFor({ timeout: 3000 });
      }),
    /** Red, green and blue. */
    colorAt: (point) =>
      page.evaluate(async (at) => {
        const [left, top] = (await import('./camera.js')).camera.toScreen(at);
        return [...document.querySelector('canvas').getContext('2d').getImageData(left, top, 1, 1).data].slice(0, 3);
      }, point),
  });
}

/** A game of those nodes, and its page. */
export async function openScene(t, nodes, ...words) {
  const game = await play(t, scratch(t).write('test.scene.json', sceneOf(...nodes)), ...words);
  return { game, page: await open(t, game) };
}
