// `wits new`, and its schemas as an editor would use them.
import Ajv from 'ajv';
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { guard, node, readJson, runWits, sceneOf, scratch, sourcePath } from './support.js';

const kindOf = (path) => path.match(/\.(project|scene|test|preset|tree|machine|query|perception|factions)\.json$/)?.[1];
const documentsUnder = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter(kindOf)
    .map((name) => join(folder, name));

function newProject(t) {
  const files = scratch(t);
  const folder = files.path('my game');
  assert.equal(runWits('new', folder).status, 0);
  const ajv = new Ajv({ strict: false });
  const problemsOf = (kind, document) => {
    if (!ajv.getSchema(kind)) ajv.addSchema(readJson(join(folder, `schemas/${kind}.schema.json`)), kind);
    return ajv.validate(kind, document) ? '' : ajv.errorsText();
  };
  return { files, folder, problemsOf };
}

test('a new project checks, runs, records, and points each file at its schema', (t) => {
  const { files, folder, problemsOf } = newProject(t);
  assert.equal(runWits('check', '--strict', folder).stdout, 'No problems.\n');
  assert.equal(runWits('run', folder, '--seconds', '10', '--record', files.path('run')).status, 0);
  assert.equal(runWits('replay', files.path('run')).status, 0);
  assert.match(runWits('test', folder).stdout, /3 passed, 0 failed/);
  assert.equal(documentsUnder(folder).length, 12);
  for (const path of documentsUnder(folder)) {
    assert.equal(join(dirname(path), readJson(path).$schema), join(folder, `schemas/${kindOf(path)}.schema.json`));
    assert.equal(problemsOf(kindOf(path), readJson(path)), '', path);
  }
});

test('it writes what is missing, and never replaces a file', (t) => {
  const files = scratch(t);
  files.write('awake.project.json', { entryScene: 'mine.scene.json' });
  const goat = files.write('scripts/brains/goat.lua', '-- mine');
  assert.match(runWits('new', files.path()).stdout, /kept +scripts\/brains\/goat.lua/);
  assert.equal(readFileSync(goat, 'utf8'), '-- mine');
  assert.ok(existsSync(files.path('scripts/brains/innkeeper.lua')) && existsSync(files.path('schemas/wits.d.lua')));
  assert.ok(!existsSync(files.path('manor.scene.json')));

  const refused = runWits('new', goat);
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /cannot make the folder/);
});

test('the schemas accept every built-in and example file', (t) => {
  const { problemsOf } = newProject(t);
  const paths = ['content', 'examples'].flatMap((name) => documentsUnder(sourcePath(name)));
  assert.ok(paths.length > 40);
  for (const path of paths) assert.equal(problemsOf(kindOf(path), readJson(path)), '', path);
});

test('the schemas find the mistakes that wits check finds', (t) => {
  const { files, problemsOf } = newProject(t);
  const timeline = (command) => sceneOf({ components: [{ component: 'timeline', commands: [command] }] });
  const mistakes = [
    ['preset', { senses: { sight: { angle: 400 } } }, /angle must be <= 360/],
    ['preset', { sense: {} }, /additional properties/],
    ['preset', { character: 'brutal' }, /character/],
    ['scene', sceneOf(node('A', [0, 0], guard())), /position/],
    ['scene', sceneOf({ children: [node('A', [0, 0, 0], guard({ active: 'yes' }))] }), /active must be boolean/],
    ['scene', timeline({ do: 'noise' }), /required property 'position'/],
    ['tree', { root: { kind: 'ai.sequence', children: [{ kind: 'ai.wait', params: { second: 1 } }] } }, /params/],
    ['machine', { initial: 'a', states: [{ name: 'a' }], transitions: [{ to: 'a', onTree: 'won' }] }, /onTree/],
    ['test', { scene: 'a.scene.json', seconds: 1, expect: [{ event: 'seen' }] }, /event/],
    ['perception', { forgetAfter: -1 }, /forgetAfter/],
    ['factions', { otherwise: 'cross' }, /otherwise/],
  ];
  for (const [kind, document, expected] of mistakes) {
    assert.match(problemsOf(kind, document), expected);
    assert.equal(runWits('check', files.write(`bad/bad.${kind}.json`, document)).status, 1, JSON.stringify(document));
  }
});
