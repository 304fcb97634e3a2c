// Inspecting, asking why and rewinding.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  box,
  eventually,
  guard,
  node,
  open,
  openScene,
  play,
  player,
  sceneOf,
  scratch,
  sourcePath,
} from './support.js';

const timeline = (...commands) => ({ components: [{ component: 'timeline', commands }] });
/** The player turns up in front of the guard after a second. */
const ambush = (brain = guard()) => [
  node('Guard', [0, 0, -8], brain),
  node('Player', [-17, 0, -13], player, { component: 'health', max: 1e6 }),
  timeline(
    { at: 1, do: 'teleport', entity: 'Player', to: [0, 0, -2] },
    { at: 1, do: 'set', entity: 'Guard', key: 'mood', value: 'grim' },
  ),
];
const stepShown = async (page) => Number((await page.locator('#step').textContent()).split(' ')[1]);

test('a selected guard shows its live machine, spots and blackboard', async (t) => {
  const { page } = await openScene(t, ambush(), '--paused');
  const active = (state) => page.locator('.state[aria-current=true]', { hasText: state }).waitFor();
  await page.select('Guard');
  for (let step = 0; step < 4; step++) await page.button('Step on').click();
  await active('patrol');
  await page.locator('.node.running', { hasText: 'patrol' }).waitFor();
  await page.locator('.node.failure', { hasText: '→ chase' }).waitFor();
  await page.keyboard.press('Space');
  await active('attack');
  await page.locator('.node.running', { hasText: 'parallel' }).waitFor();
  await page.getByRole('region', { name: 'Spots' }).getByText('Player').waitFor();
  await page.getByRole('region', { name: 'Blackboard' }).getByText('"grim"').waitFor();
  await page.tab('Ask why');
  await page.button('chase → attack in reach').waitFor();
  await page.tab('Profile');
  await page.getByLabel('characters').filter({ hasText: /^2$/ }).waitFor();
  await page
    .getByLabel('sense')
    .filter({ hasText: /\d [µm]s/ })
    .waitFor();
});

test('the town shows its clock, and the smith his schedule, needs and plan', async (t) => {
  const game = await play(t, sourcePath('examples/town'), '--paused');
  for (let step = 0; step < 56 * 30; step++) await game.ask('step');
  const page = await open(t, game, { width: 1600, height: 900 });
  await page.select('Smith');
  const shows = (name, text) => page.getByRole('region', { name, exact: true }).getByText(text).first().waitFor();
  await shows('Plan', /else dig ore, .* at a cost of 8/);
  await shows('Schedule', '07:30 smithing');
  await shows('Needs', 'hunger');
  assert.equal(await page.locator('#time-of-day').textContent(), '07:52');
});

test('a Lua brain shows its state, as text and within bounds', async (t) => {
  const files = scratch(t);
  files.write(
    'scripts/brains/clerk.lua',
    `return {id = "clerk", default_tick_ms = 100, perception_range = 1, hearing_range = 1, think = function(_, state)
      state.thinks = (state.thinks or 0) + 1
      state.mood, state[2.5], state.call = "<b>\\xff", true, print
      state.order = {"ale", at = {x = 1.5}}
      state.ring = {} state.ring[1] = state.ring
      state.long = {("x"):rep(50):byte(1, -1)}
    end}`,
  );
  const clerk = node('Clerk', [0, 0, 0], { component: 'brain', script: 'clerk', sleeps: false });
  const game = await play(t, files.write('inn.scene.json', sceneOf(clerk)), '--paused');
  await game.ask('step');
  const hash = async () => (await game.frame({ panel: 'profile' })).profile.hash;
  const before = await hash();
  const page = await open(t, game);
  await page.select('Clerk');
  const rows = await page.getByRole('region', { name: 'Custom state' }).getByRole('row').allInnerTexts();
  assert.deepEqual(rows.slice(1), [
    '[2.5]\ttrue',
    'call\tfunction',
    `long\t{${'120, '.repeat(10)}…}`,
    'mood\t"<b>\uFFFD"',
    'order\t{"ale", at = {x = 1.5}}',
    'ring\t{{{…}}}',
    'thinks\t1',
  ]);
  assert.equal(await hash(), before);
});

test('a view that is panned out of the world still gets its frames', async (t) => {
  const { page } = await openScene(t, [node('Guard', [0, 0, 0], guard())], '--paused');
  await page.evaluate(async () => ((await import('./camera.js')).camera.x = 20_000));
  await page.keyboard.press('Period');
  await page.keyboard.press('Period');
  await eventually(async () => assert.equal(await stepShown(page), 2));
  assert.deepEqual(await page.getByRole('alert').allTextContents(), []);
});

test('a tree shows its parameters, and its changes of state have reasons too', async (t) => {
  const { page } = await openScene(t, ambush(guard({ preset: 'chaser' })), '--paused');
  await page.select('Guard');
  await page.keyboard.press('Space');
  await page.locator('.node.running', { hasText: 'asset brawl' }).waitFor();
  await page.tab('Ask why');
  await page
    .button(/→ attack in-reach succeeded/)
    .first()
    .waitFor();
});

test('asking why the player is not seen gives the name of the wall', async (t) => {
  const nodes = [
    node('Guard', [0, 0, -8], guard()),
    node('Garden wall', [0, 1.5, -3], box(4, 1.5, 0.5)),
    node('Player', [0, 0, 2], player),
    node('Scout', [-15, 0, 12], player),
  ];
  const { page } = await openScene(t, nodes);
  await page.select('Guard');
  await page.tab('Ask why');
  await page.getByText('No. Garden wall is in the way.').waitFor();
  await page.pointAt([-15, 0, 12]);
  await page.mouse.down({ button: 'right' });
  await page.mouse.up({ button: 'right' });
  await page.getByText('Scout is 25.0 m away, and Guard sees 18 m').waitFor();
});

test('a dead guard is in no state, and one who looks at it is said to look at the dead', async (t) => {
  const nodes = [node('Guard', [0, 0, -8], guard()), node('Victim', [0, 0, -2], guard())];
  const { page } = await openScene(t, [...nodes, timeline({ at: 0.5, do: 'damage', entity: 'Victim', amount: 1e4 })]);
  await page.select('Victim');
  await page.getByText('Not in patrol').waitFor();
  assert.equal(await page.locator('.state[aria-current=true]').count(), 0);
  await page.button('Pause').click();
  await page.select('Guard');
  await page.tab('Ask why');
  await page.getByRole('combobox', { name: 'Target' }).selectOption({ label: 'Victim' });
  await page.getByText('Victim is dead.').waitFor();
});

test('the selected character keeps its label in a crowd, and a long story says that it is cut', async (t) => {
  const place = (index) => [(index % 8) * 0.8, 0, Math.floor(index / 8) * 0.8];
  const crowd = Array.from({ length: 64 }, (_, index) => node(`G${index}`, place(index), guard()));
  const hits = crowd.flatMap(({ name }) => [1, 2].map((amount) => ({ at: 0, do: 'damage', entity: name, amount })));
  const { page } = await openScene(t, [...crowd, timeline(...hits)], '--paused');
  await page.button('Step on').click();
  await page.tab('Story');
  await page.getByText('These are the last 100 events').waitFor();
  assert.ok(!(await page.labels()).some((label) => label.startsWith('G60:')));
  await page.select('G60');
  await page.label('G60:');
});

test('dragging the timeline back shows the earlier state, and play goes on from there', async (t) => {
  const { page, game } = await openScene(t, ambush());
  await page.label('Guard: ! attack');
  await page.button('Pause').click();
  await page.button(/^Play$/).waitFor();
  await page.locator('.mark[title*="Guard spots Player"]').waitFor();
  const { last } = (await game.frame()).clock;

  const track = await page.getByRole('slider').boundingBox();
  await page.mouse.move(track.x + track.width - 7, track.y + track.height / 2);
  await page.mouse.down();
  await page.mouse.move(track.x + 7 + ((track.width - 14) * 15) / last, track.y + track.height / 2, { steps: 5 });
  await page.mouse.up();
  await page.label('Guard: patrol');
  await eventually(async () => assert.ok(Math.abs((await stepShown(page)) - 15) <= 1));
  assert.deepEqual((await game.figure('Player')).at, [-17, 0, -13]);

  const step = await stepShown(page);
  await page.keyboard.press('Period');
  await eventually(async () => assert.equal(await stepShown(page), step + 1));
  assert.equal((await game.frame()).clock.last, last, 'looking costs no history');
  await page.button('Play on from here').click();
  await page.label('Guard: ! attack');
  const { clock, story } = await game.frame({ panel: 'story' });
  assert.equal(clock.step, clock.last);
  assert.equal(story.filter((line) => line.type === 'spotted').length, 1);
});

test('it pauses on the step in which a chosen state is entered', async (t) => {
  const { page, game } = await openScene(t, ambush(), '--paused');
  await page.select('Guard');
  await page.getByRole('combobox', { name: 'Pause when' }).selectOption({ label: 'Guard enters chase' });
  await page.getByLabel('Speed').selectOption('8');
  await page.button(/^Play$/).click();
  await page.getByText('Guard entered chase').waitFor();
  await page.label('Guard: ! chase');
  await page.keyboard.press('Comma');
  await page.label('Guard: ? suspicious');
  assert.equal((await game.frame()).clock.speed, 8);
});

test('a storey can be chosen on a mesh', async (t) => {
  const files = scratch(t);
  const floor = (y, side) => `v 0 ${y} 0\nv 0 ${y} ${side}\nv ${side} ${y} ${side}\nv ${side} ${y} 0\nf -4 -3 -2 -1\n`;
  files.write('house.obj', floor(0, 20) + floor(4, 10));
  const scene = sceneOf(node('Below', [15, 0, 15], guard()), node('Above', [5, 4, 5], guard()));
  scene.nodes[0].components = [{ component: 'navigation', mesh: 'house.obj' }];
  const page = await open(t, await play(t, files.write('house.scene.json', scene)));
  const shows = (...names) =>
    eventually(async () => assert.deepEqual((await page.labels()).map((text) => text.split(':')[0]).sort(), names));
  await shows('Above', 'Below');
  await page.getByLabel('Storey').selectOption('0');
  await shows('Below');
  await page.getByLabel('Storey').selectOption('4');
  await shows('Above');
});
