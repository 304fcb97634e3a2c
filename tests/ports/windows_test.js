// The Windows program in WITS_EXE, under Wine. tests/ports/windows runs this.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { eventually, open, scratch, sourcePath } from '../viewer/support.js';
import { platformOf, testParity } from './parity.js';

const program = process.env.WITS_EXE;
const wits = (...words) => execFileSync('wine', [program, ...words], { encoding: 'utf8' });

testParity('Windows', platformOf('wine', program));

test('it makes, checks and tests a project whose path is not ASCII', (t) => {
  const project = scratch(t).path('Привет 世界');
  assert.match(wits('new', project), /Привет 世界/);
  assert.equal(wits('check', project), 'No problems.\n');
  assert.match(wits('test', project), / 0 failed/);
});

test('it refuses two outputs whose names differ only in case', (t) => {
  const folder = scratch(t);
  const words = ['run', sourcePath('examples/manor'), '--save', folder.path('A.out'), '--record', folder.path('a.OUT')];
  assert.throws(() => wits(...words), /would write over/);
});

test('it serves the viewer', async (t) => {
  const child = spawn('wine', [program, 'play', '--no-open', sourcePath('examples/manor')]);
  t.after(() => child.kill());
  const [line] = await once(createInterface(child.stdout), 'line');
  const page = await open(t, { address: new URL(line.match(/http:\S+$/)[0]) });
  await eventually(async () => assert.match(String(await page.labels()), /patrol/i));
});
