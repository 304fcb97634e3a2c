// What the editor writes to a project's files.
import assert from 'node:assert/strict';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { eventually, guard, node, play, player, readJson, runWits, sceneOf, scratch, sourcePath } from './support.js';

/** Returns the path, with dots, and the value of a document's last number. */
function lastNumberIn(value, path = []) {
  if (typeof value === 'number') return [path.join('.'), value];
  const entries = typeof value === 'object' && value ? Object.entries(value) : [];
  return entries
    .filter(([key]) => !/\.|^\d+$/.test(key) || Array.isArray(value))
    .map(([key, each]) => lastNumberIn(each, [...path, key]))
    .findLast(Boolean);
}

const changedLines = (before, after) => {
  const [old, now] = [before, after].map((text) => String(text).split('\n'));
  return old.length === now.length ? now.filter((line, index) => line !== old[index]).length : Infinity;
};

async function project(t, contents = {}) {
  const files = scratch(t);
  for (const [name, text] of Object.entries(contents)) files.write(name, text);
  const scene = files.write('test.scene.json', sceneOf(node('Guard', [0, 0, 0], guard({ preset: 'chaser' }))));
  return { files, game: await play(t, scene, '--paused') };
}

test('every JSON file of the examples goes through open, edit, undo and save with no byte changed', async (t) => {
  const { files, game } = await project(t);
  const isJson = (name) => name.endsWith('.json') && !name.includes('node_modules');
  const names = readdirSync(sourcePath('examples'), { recursive: true }).filter(isJson);
  assert.ok(names.length > 40);
  for (const name of names) {
    const id = `copy/${name}`.replace('/.', '/'); // The editor leaves hidden files alone.
    const path = files.path(id);
    cpSync(sourcePath(`examples/${name}`), path);
    const before = readFileSync(path);
    const number = lastNumberIn(readJson(path));
    await game.edit(id, ...(number ? [number[0], number[1] + 1] : ['added', 1]));
    await game.ask('save');
    assert.ok(number ? changedLines(before, readFileSync(path)) === 1 : readJson(path).added === 1, name);
    await game.ask('undo');
    await game.ask('save');
    assert.deepEqual(readFileSync(path), before, name);
  }
});

test('a file keeps its encoding, its line ends, its trailing commas and its spelling of numbers', async (t) => {
  const lines = (seconds) => [
    '/* Ünï */ {',
    '\t"root" : {"kind":"ai.wait", "label":"\\u0061", // 1, }',
    `\t\t"params": {"seconds": ${seconds},},`,
    '\t}, "formatVersion": 1.0,',
    '}',
  ];
  const forms = {
    crlf: (text) => Buffer.from(text.join('\r\n')),
    bom: (text) => Buffer.from(`\ufeff${text.join('\n')}`),
    utf16: (text) => Buffer.from(`\ufeff${text.join('\r\n')}`, 'utf16le'),
    utf16be: (text) => Buffer.from(`\ufeff${text.join('\n')}`, 'utf16le').swap16(),
  };
  const { files, game } = await project(t);
  for (const [name, encode] of Object.entries(forms)) {
    const path = files.write(`${name}.tree.json`, encode(lines('1e0')));
    const value = await game.valueOf(`${name}.tree.json`);
    value.root.params.seconds = 2.5;
    await game.edit(`${name}.tree.json`, '', value);
    await game.ask('save');
    assert.deepEqual(readFileSync(path), encode(lines('2.5')), name);
  }
});

test('random edits of a commented file give the value that was asked for, and keep its headings', async (t) => {
  let seed = 1;
  const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const containers = (value) =>
    typeof value === 'object' && value ? [value, ...Object.values(value).flatMap(containers)] : [];
  const text = `{ // a
  "list": [ // b
    1, // c
    /* d */ [ ], { /* e */ },
    // f
    { "x": [1, 2 /* g */, 3], "y": "/* , ] \\" */" // h
    },
  ],
  // heading
  "map": {"k": {"deep": [[0, 0, 5]]}, "l": null} }`;
  const { files, game } = await project(t, { 'any.json': text });
  for (let round = 0; round < 150; round++) {
    const value = await game.valueOf('any.json');
    const all = containers(value);
    const [target, other] = [all[random(all.length)], structuredClone(all[1 + random(all.length - 1)] ?? 0)];
    const keys = Object.keys(target);
    const key = keys[random(keys.length || 1)];
    const fresh = [round, 'a "text"', [], {}, other, { wrapped: [target[key] ?? 1] }][random(6)];
    if (Array.isArray(target)) target.splice(random(target.length + 1), random(2), ...(random(3) ? [fresh] : []));
    else if (random(3) === 0) delete target[key];
    else target[random(2) && key ? key : `k${round}`] = fresh;
    await game.edit('any.json', '', value);
    assert.deepEqual(await game.valueOf('any.json'), value, `round ${round}`);
    if (round % 10 < 9) continue;
    await game.ask('save');
    assert.match(files.read('any.json'), /\/\/ heading/);
    while ((await game.frame()).editor.canUndo) await game.ask('undo');
  }
});

const commentedTree = `{ "root": { "kind": "ai.sequence", "children": [
  // first
  { "kind": "ai.wait", "params": { "seconds": 1.50 } }, // trailing
  // second
  { "kind": "ai.wait", "params": { "seconds": 2 } },
  { "kind": "ai.selector", "children": [
    // inner
    { "kind": "ai.patrol" }
  ] }
] } }`;

test('comments go with a node that is moved, wrapped or unwrapped', async (t) => {
  const { files, game } = await project(t, { 'a.tree.json': commentedTree });
  const [first, second, selector] = (await game.valueOf('a.tree.json')).root.children;
  const [inner] = selector.children;
  for (const children of [
    [second, { ...selector, children: [inner, first] }],
    [inner, { kind: 'ai.sequence', children: [second] }, first],
    [first, second, inner],
  ]) {
    await game.edit('a.tree.json', 'root.children', children);
    await game.ask('save');
    const text = files.read('a.tree.json');
    assert.deepEqual((await game.valueOf('a.tree.json')).root.children, children);
    for (const kept of [/first\s+{.*1\.50.* \/\/ trailing/, /second\s+{.*"seconds": 2/, /inner\s+{ "kind": "ai.patrol/])
      assert.match(text, kept);
    assert.equal(text.match(/\/\//g).length, 4, text);
  }
});

test('a conflict with the disk is about one value, and the other changes and the undo history stay', async (t) => {
  for (const keepMine of [true, false]) {
    const { files, game } = await project(t, { 'a.tree.json': commentedTree });
    await game.edit('a.tree.json', 'root.children.2.label', 'mine');
    await game.edit('a.tree.json', 'root.children.0.params.seconds', 9);
    files.write('a.tree.json', commentedTree.replace('1.50', '7').replace(': 2', ': 3').replace('inner', 'theirs'));
    const conflicts = [{ file: 'a.tree.json', values: ['root/children/0/params/seconds'] }];
    await eventually(async () => assert.deepEqual((await game.frame()).editor.conflicts, conflicts));
    await assert.rejects(game.ask('save'), /changed on disk/);
    await game.ask('resolve', { id: 'a.tree.json', keepMine });
    await game.ask('save');
    const values = async () =>
      (await game.valueOf('a.tree.json')).root.children.map((each) => each.params?.seconds ?? each.label);
    assert.deepEqual(await values(), [keepMine ? 9 : 7, 3, 'mine']);
    assert.match(files.read('a.tree.json'), /\/\/ theirs/);
    while ((await game.frame()).editor.canUndo) await game.ask('undo');
    assert.deepEqual(await values(), [7, 3, undefined]);
  }
});

test('a test is valid and passes, whichever step it is saved at', async (t) => {
  const files = scratch(t);
  const scene = sceneOf(node('Guard', [0, 0, -8], guard()), node('Player', [0, 0, 6], player));
  const game = await play(t, files.write('test.scene.json', scene), '--paused');
  for (let count = 0; count < 4; count++) {
    await game.steps(25);
    await game.ask('addTest', { id: `played-${count}` });
  }
  await game.ask('save');
  assert.equal(runWits('check', '--strict', files.path()).stdout, 'No problems.\n');
  assert.match(runWits('test', files.path()).stdout, /4 passed, 0 failed/);
});

test('nothing outside the project is read or written, and nothing read-only', async (t) => {
  const outside = scratch(t);
  const secret = outside.write('secret.json', { secret: 1 });
  const { files, game } = await project(t, { '.hidden/a.json': {}, 'notes.txt': '{}', 'locked.json': { a: 1 } });
  symlinkSync(outside.path(), files.path('link'));
  symlinkSync(secret, files.path('alias.json'));
  const up = `../${outside.path().split('/').at(-1)}`;
  for (const id of [secret, `${up}/secret.json`, 'link/secret.json', 'alias.json', '.hidden/a.json', 'notes.txt']) {
    await assert.rejects(game.ask('document', { id }), /not a document/, id);
    await assert.rejects(game.edit(id, 'secret', 2), /not a document/, id);
  }
  for (const id of [outside.path('a.tree.json'), `${up}/a.tree.json`, 'link/a.tree.json', '..\\a.tree.json'])
    await assert.rejects(game.ask('create', { id }), /inside the project/, id);
  await game.ask('create', { id: 'new/a.tree.json' });
  await game.edit('locked.json', 'a', 2);
  chmodSync(files.path('locked.json'), 0o444);
  await assert.rejects(game.ask('save'), /locked.json is read-only/);
  assert.ok(!existsSync(files.path('new/a.tree.json')));
  await game.ask('undo');
  await game.ask('save');
  assert.deepEqual([readdirSync(outside.path()), readdirSync(files.path('new'))], [['secret.json'], ['a.tree.json']]);
});

test('a built-in tree is changed through the ids of its nodes, and copied only where it has none', async (t) => {
  const { files, game } = await project(t);
  const entity = (await game.figure('Guard')).id;
  const { children } = (await game.valueOf('chaser')).root;
  const idle = children.findIndex((child) => child.id === 'idle');
  const { id } = await game.edit('chaser', `root.children.${idle}`, { kind: 'ai.wander', id: 'idle' }, { entity });
  await game.ask('save');
  assert.deepEqual(readJson(files.path(id)), { base: 'chaser', replace: { idle: { kind: 'ai.wander' } } });
  const running = async () => (await game.ask('graph', { entity })).root.children.map((child) => child.kind);
  assert.equal((await running())[idle], 'ai.wander');

  assert.match((await game.edit(id, `root.children.${children.length}`, { kind: 'ai.shout' })).remark, /full copy/);
  assert.deepEqual((await running()).slice(-2), ['ai.wander', 'ai.shout']);
  await game.ask('save');
  assert.equal(runWits('check', '--strict', files.path()).stdout, 'No problems.\n');
  for (let count = 0; count < 2; count++) await game.ask('undo');
  assert.equal((await game.ask('graph', { entity })).name, 'chaser');
});

test('wits play opens the only scene of a folder, and asks which of two', async (t) => {
  const { files } = await project(t);
  assert.equal((await (await play(t, files.path())).ask('hello')).title, 'Test');
  files.write('other.scene.json', sceneOf());
  assert.match(runWits('play', '--no-open', files.path()).stderr, /2 scenes, so name one/);
});
