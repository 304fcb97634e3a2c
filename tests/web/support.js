// The npm tarball as a user gets it, and a browser on static files. `./dev ports web` builds both, and runs these tests.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join, normalize } from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';
import { sourcePath } from '../viewer/support.js';

export const run = (cwd, program, ...words) => execFileSync(program, words, { cwd, encoding: 'utf8' });

/** Installs the tarball in an empty folder, and returns that. */
export function installPackage() {
  const folder = mkdtempSync(join(tmpdir(), 'wits-web-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  const tarball = readdirSync(sourcePath('build')).find((name) => name.endsWith('.tgz'));
  run(folder, 'npm', 'install', '--offline', '--no-audit', '--no-fund', sourcePath(`build/${tarball}`));
  return folder;
}

export const importPackage = (entry = 'index') =>
  import(join(installPackage(), `node_modules/wits/javascript/${entry}.js`));

/** The files of a folder of the repository, for `createWorld`. */
export function filesOf(folder) {
  const paths = readdirSync(sourcePath(folder), { recursive: true }).map((path) => [
    path,
    sourcePath(`${folder}/${path}`),
  ]);
  return Object.fromEntries(
    paths.filter(([, full]) => statSync(full).isFile()).map(([path, full]) => [path, readFileSync(full)]),
  );
}

const mediaTypes = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
};

let browser;
after(() => browser?.close());

/** Serves a folder on loopback, and opens its index.html. The test fails if the page throws or asks for anything else. */
export async function openSite(t, folder, options = {}) {
  const faults = [];
  const server = createServer(async (request, response) => {
    const path = normalize(request.url);
    const body = await readFile(join(folder, path)).catch(() => faults.push(`${path} is missing`) && '');
    response.writeHead(body ? 200 : 404, { 'Content-Type': mediaTypes[extname(path)] ?? 'text/plain' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  browser ??= await chromium.launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  });
  const page = await browser.newPage({ viewport: { width: 1200, height: 740 }, ...options });
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on(
    'request',
    (request) => /^(data|blob):/.test(request.url()) || request.url().startsWith(origin) || faults.push(request.url()),
  );
  t.after(async () => {
    await page.context().close();
    server.close().closeAllConnections();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${origin}/index.html`);
  return page;
}
