// Building a scene and its brains in the page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, guard, node, open, play, player, readJson, runWits, sceneOf, scratch } from './support.js';

const size = { width: 1400, height: 850 };
const tool = (page, name) =>
  page
    .getByRole('toolbar')
    .getByRole('button', { name: new RegExp(`${name}$`) })
    .click();
const row = (page, name) => page.getByRole('treeitem', { name });

async function pick(page, search) {
  await page.field('Node type').fill(search);
  await page.keyboard.press('Enter');
  await page.field('Node type').waitFor({ state: 'detached' });
}

/** Presses a key once the selected row has the focus. */
async function press(page, key) {
  await page.locator('.graph [aria-selected=true]:focus').waitFor();
  await page.keyboard.press(key);
}

async function saveAll(page) {
  await page.button(/^Save \d/).click();
  await page.button(/^Save \d/).waitFor({ state: 'detached' });
}

/** A tree on one line, such as `selector(wait patrol)`. */
const outline = ({ kind, children }) => kind.slice(3) + (children ? `(${children.map(outline).join(' ')})` : '');

async function openEditor(t, files, scene) {
  const game = await play(t, files.write('test.scene.json', scene));
  const page = await open(t, game, size);
  await page.select('Guard');
  await page.tab('Edit');
  return { game, page };
}

test('a designer builds a room and a guard with a patrol and a new branch, from wits new, with no text editor', async (t) => {
  const files = scratch(t);
  assert.equal(runWits('new', files.path()).status, 0);
  const before = files.read('manor.scene.json');
  const game = await play(t, files.path());
  const page = await open(t, game, size);
  const spawned = (name) => eventually(async () => assert.ok(await game.ask('find', { text: name })));
  await page.tab('Edit');
  await tool(page, 'Room');
  await page.button('Fit').click();
  await page.dragBetween([-3, 0, 9.5], [4, 0, 14]);
  await spawned('Room north wall');
  await tool(page, 'Door');
  await page.clickAt([0, 0, 9.5]);
  await spawned('Door');
  await tool(page, 'Light');
  await page.clickAt([2, 0, 12]);
  await spawned('Lamp');
  await tool(page, 'Character');
  await page.clickAt([-1, 0, 12]);
  await spawned('Guard 2');
  await page.enter('name', 'Warden');
  await spawned('Warden');
  await tool(page, 'Waypoint');
  for (const waypoint of [
    [2, 0, 11],
    [1, 0, 6],
  ])
    await page.clickAt(waypoint);
  await tool(page, 'Select');
  await eventually(async () =>
    assert.equal((await game.valueOf('manor.scene.json')).nodes.at(-1).components[0].route.length, 2),
  );
  await page.dragBetween([1, 0, 6], [0, 0, 7]);
  await game.ask('speed', { speed: 4 });
  await eventually(async () => assert.ok((await game.figure('Warden')).at[2] < 9, 'he walks out through the door'));

  await page.button('Brain of Warden').click();
  await page.locator('g.state', { hasText: 'patrol' }).click();
  await row(page, /^patrol/).click();
  await tool(page, 'Wrap');
  await pick(page, 'selector');
  await page.field('reactive').check();
  await tool(page, 'Add');
  await pick(page, 'cooldown');
  await tool(page, 'Up');
  await page.getByRole('tree').getByText('needs exactly one child').waitFor();
  await page.enter('seconds', '4');
  await tool(page, 'Add');
  await pick(page, 'say');
  await page.enter('text', 'All is well.');
  await page.label('Warden says: All is well.');
  await saveAll(page);

  assert.equal(runWits('check', '--strict', files.path()).stdout, 'No problems.\n');
  const brain = readJson(files.path('brains/guard.machine.json'));
  assert.deepEqual([brain.base, outline(brain.states[0].tree)], ['guard', 'selector(cooldown(say) patrol)']);
  assert.deepEqual(readJson(files.path('manor.scene.json')).nodes.at(-1).components[0].route, [
    [2, 0, 11],
    [0, 0, 7],
  ]);
  const lines = new Set(files.read('manor.scene.json').split('\n'));
  assert.equal(
    before.split('\n').filter((line) => !lines.has(line)).length,
    2,
    'the presets and the last node gain a comma',
  );
  assert.match(runWits('run', files.path(), '--seconds', '5').stdout, /Warden says "All is well."/);
});

test('a running tree is edited by keyboard and by dragging, and shows its errors on their nodes', async (t) => {
  const files = scratch(t);
  const text = `// The top.
{ "root": { "kind": "ai.sequence", "children": [
  // He waits first.
  { "kind": "ai.wait", "label": "waiting", "params": { "seconds": 999.0 } },
  { "kind": "ai.look-around", "label": "looking" } // Then he looks.
] } }
`;
  files.write('my.tree.json', text);
  const { game, page } = await openEditor(
    t,
    files,
    sceneOf(node('Guard', [0, 0, 0], guard({ settings: { brain: 'my.tree.json' } }))),
  );
  const becomes = (expected) =>
    eventually(async () => assert.equal(outline((await game.valueOf('my.tree.json')).root), expected));
  await page.locator('.graph .node.running', { hasText: 'waiting' }).waitFor();

  await row(page, /^sequence/).click();
  for (const key of ['ArrowDown', 'Shift+ArrowDown']) await press(page, key);
  await becomes('sequence(look-around wait)');
  await page.label('Guard: looking');
  await press(page, 'w');
  await pick(page, 'too long');
  await press(page, 'Control+c');
  await press(page, 'ArrowLeft');
  await press(page, 'Control+v');
  await becomes('sequence(look-around timeout(wait) timeout(wait))');
  await press(page, 'u');
  await becomes('sequence(look-around timeout(wait) wait)');
  await press(page, 'Enter');
  await page.locator('.properties input:focus').fill('-1');
  await page.keyboard.press('Tab');
  await page.locator('[role=treeitem][aria-invalid=true] + .fault', { hasText: 'seconds' }).waitFor();
  assert.equal(await page.locator('[role=treeitem][aria-invalid=true]').count(), 1);
  await row(page, /-1/).click();
  await press(page, 'Delete');
  await row(page, /^look-around/).dragTo(row(page, /^timeout/), { targetPosition: { x: 20, y: 21 } });
  await becomes('sequence(timeout(wait) look-around)');
  await saveAll(page);
  for (const kept of ['// The top.', '// He waits first.', '// Then he looks.'])
    assert.ok(files.read('my.tree.json').includes(kept), kept);

  while ((await game.frame()).editor.canUndo) await game.ask('undo');
  await saveAll(page);
  assert.equal(files.read('my.tree.json'), text);
});

test('a built-in state machine gains a state and a transition, in a file with a base', async (t) => {
  const files = scratch(t);
  const { page } = await openEditor(t, files, sceneOf(node('Guard', [0, 0, 0], guard())));
  await page.button('Add state').click();
  await page.getByRole('alert').getByText('which is now the brain of the preset guard').waitFor();
  await page.enter('name', 'doze');
  const state = (name) => page.locator('g.state', { hasText: name });
  await row(page, '+ Tree').click();
  await pick(page, 'look');
  await state('patrol').dragTo(state('doze'));
  await page.getByRole('tree').getByText('needs a trigger').waitFor();
  await page.enter('after', '0.5');
  await page.label('Guard: doze');
  await saveAll(page);
  assert.deepEqual(readJson(files.path('brains/guard.machine.json')), {
    base: 'guard',
    states: [{ name: 'doze', tree: { kind: 'ai.look-around' } }],
    transitions: [{ from: 'patrol', to: 'doze', after: 0.5 }],
  });
  assert.deepEqual(readJson(files.path('presets/guard.preset.json')), {
    base: 'guard',
    brain: 'brains/guard.machine.json',
  });
  assert.equal(runWits('check', '--strict', files.path()).stdout, 'No problems.\n');
});

test('walls, leashes and nested nodes are dragged, and the world follows', async (t) => {
  const files = scratch(t);
  const wall = node('Wall', [5, 1, 0], { component: 'physics_body', shape: { halfExtents: [2, 1, 0.5] } });
  const group = {
    name: 'Group',
    transform: { position: { x: -8 }, rotation: [0, Math.PI / 2, 0] },
    children: [node('Inner', [0, 0, 2], guard())],
  };
  const { game, page } = await openEditor(
    t,
    files,
    sceneOf(node('Guard', [0, 0, 8], guard({ leash: 4 })), wall, group),
  );
  const fixture = async () =>
    (await game.ask('fixtures')).find((each) => each.name === 'Wall').corners.map(([x, , z]) => [x, z]);
  await page.button('Scene').click();
  await page.getByRole('toolbar').waitFor();
  await page.dragBetween([6, 0, 0], [6, 0, -3]);
  await eventually(async () => assert.deepEqual((await fixture())[0], [3, -3.5]));
  await page.dragBetween([7, 0, -3], [10, 0, -3]);
  await eventually(async () =>
    assert.deepEqual(
      [(await fixture())[0], (await fixture())[2]],
      [
        [3, -3.5],
        [10, -2.5],
      ],
    ),
  );
  await page.dragBetween([-6, 0, 0], [-6, 0, 5]);
  await eventually(async () => assert.deepEqual((await game.figure('Inner')).at, [-6, 0, 5]));
  await page.clickAt([0, 0, 8]);
  await page.dragBetween([4, 0, 8], [6, 0, 8]);
  await eventually(async () => assert.equal((await game.valueOf('test.scene.json')).nodes[1].components[0].leash, 6));
  await page.keyboard.press('Delete');
  await eventually(async () => assert.equal(await game.figure('Guard'), undefined));
  await page.keyboard.press('Control+z');
  await eventually(async () => assert.ok(await game.figure('Guard')));
});

test('a door slides along its wall, a name takes its references along, and a new need is switched on', async (t) => {
  const files = scratch(t);
  const wall = node('Wall', [0, 1.5, 5], { component: 'physics_body', shape: { halfExtents: [6, 1.5, 0.25] } });
  const timeline = { components: [{ component: 'timeline', commands: [{ at: 900, do: 'despawn', entity: 'Guard' }] }] };
  const { game, page } = await openEditor(t, files, sceneOf(node('Guard', [0, 0, -5], guard()), wall, timeline));
  const nodeAt = async (index) => (await game.valueOf('test.scene.json')).nodes[index];
  await page.button('Scene').click();
  await tool(page, 'Door');
  await page.button('Fit').click();
  await page.clickAt([0, 0, 5]);
  await page.getByRole('group', { name: 'door', exact: true }).waitFor();
  await page.keyboard.press('Escape');
  await page.dragBetween([0, 0, 5], [2, 0, 5]);
  const extent = ({ transform, components: [each] }) => [transform.position[0], (each.shape ?? each).halfExtents[0]];
  await eventually(async () => assert.equal((await nodeAt(2)).children.map(extent).join(' '), '-2.5,3.5 4.5,1.5 2,1'));

  await page.field('Node').selectOption({ label: 'Guard' });
  await page.enter('name', 'Warden');
  await eventually(async () => assert.equal((await nodeAt(3)).components[0].commands[0].entity, 'Warden'));
  await page.enter('transform.position.x', '3');
  await page.keyboard.press('Control+z');
  await page.getByText('Undid a change to test.scene.json').waitFor();
  assert.deepEqual((await nodeAt(1)).transform.position, [0, 0, -5]);

  await page.field('Document').selectOption('preset:guard');
  await page.field('Group needs').click();
  await page.enter('Add to needs', 'hunger');
  await page.field('needs.hunger.perHour').waitFor();
});

test('what was just played is saved as a test, which passes and can fail', async (t) => {
  const files = scratch(t);
  const scene = (more) =>
    files.write('test.scene.json', sceneOf(node('Guard', [0, 0, -12], guard(more)), node('Player', [0, 0, 9], player)));
  const game = await play(t, scene());
  const page = await open(t, game);
  await page.keyboard.down('KeyW');
  await page.label('Guard: ! chase');
  await page.keyboard.up('KeyW');
  await page.button('Save as test').click();
  await page.field('Name').fill('caught');
  await page.keyboard.press('Enter');
  await page.getByText('Saved.').waitFor();
  assert.ok(
    readJson(files.path('caught.test.json')).expect.some(({ event, who }) => event === 'spotted' && who === 'Player'),
  );
  assert.equal(runWits('check', '--strict', files.path()).stdout, 'No problems.\n');
  assert.match(runWits('test', files.path()).stdout, /1 passed, 0 failed/);
  scene({ preset: 'dummy' });
  assert.match(runWits('test', files.path(), '--out', files.path('out')).stdout, /0 passed, 1 failed/);
});

test('the palette says what every node type does, and every built-in document has a form', async (t) => {
  const { game, page } = await openEditor(t, scratch(t), sceneOf(node('Guard', [0, 0, 0], guard())));
  await page.field('Document').selectOption('soldier');
  await row(page, /^take-cover/).click();
  await page.field('Group query').click();
  await page.field('query.points.radius').or(page.field('Group query.points')).first().waitFor();
  await tool(page, 'Add');
  const summaries = await page.getByRole('listbox').locator('small').allTextContents();
  assert.equal(summaries.length, Object.keys((await game.ask('schemas')).nodes).length);
  assert.ok(summaries.every(Boolean));
  for (const [preset, group] of [
    ['villager', 'needs'],
    ['raid-boss', 'abilities'],
  ]) {
    await page.field('Document').selectOption(`preset:${preset}`);
    await page.field(`Group ${group}`).click();
    await page.getByLabel(`Group ${group}.`).first().waitFor();
  }
});

test('no control overlaps another in a small window', async (t) => {
  const game = await play(
    t,
    scratch(t).write('test.scene.json', sceneOf(node('Player', [0, 0, 0], player))),
    '--paused',
  );
  await game.steps(3);
  await game.ask('seek', { step: 1 });
  const page = await open(t, game);
  await page.button('Play on from here').waitFor();
  for (const viewport of [
    { width: 800, height: 450 },
    { width: 640, height: 480 },
    { width: 380, height: 700 },
  ]) {
    await page.setViewportSize(viewport);
    const faults = await page.evaluate(() => {
      const controls = [
        ...document.querySelectorAll(
          '#toolbar button, #timeline :is(.icon, select, input, .reading), nav button, #overlays :is(.card, .hints, .ruler)',
        ),
      ];
      const boxes = controls
        .map((each) => [each.textContent || each.ariaLabel, each.getBoundingClientRect()])
        .filter(([, box]) => box.width > 0);
      const overlap = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
      return boxes.flatMap(([name, box], index) => [
        ...(box.right > innerWidth + 1 ? [`${name} is off the edge`] : []),
        ...boxes
          .slice(0, index)
          .filter(([, other]) => overlap(box, other))
          .map(([other]) => `${name} overlaps ${other}`),
      ]);
    });
    assert.deepEqual(faults, [], JSON.stringify(viewport));
  }
});
