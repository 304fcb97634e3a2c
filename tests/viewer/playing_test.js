// Playing, and the view.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { box, eventually, guard, node, openScene, play, player, sceneOf, scratch } from './support.js';

const sentinel = node('Guard', [0, 0, -8], guard());

test('walking into the view of the guard changes its label', async (t) => {
  const { page } = await openScene(t, [sentinel, node('Player', [-13, 0, -1], player)]);
  await page.label('Guard: patrol (guard)');
  await page.keyboard.down('KeyD');
  await page.label(/Guard: ! (chase|attack) \(guard\)/);
});

test('keys and buttons switch the debug view and cycle its three styles', async (t) => {
  const { page } = await openScene(t, [sentinel], '--debug', 'minimal');
  const isGreen = async () => {
    const [red, green] = await page.colorAt([0.5, 0, 2.5]);
    return green > red + 20;
  };
  const shows = (style, labels, cone) =>
    eventually(async () => {
      assert.equal(await page.button(`Style: ${style}`).count(), 1);
      assert.deepEqual([(await page.labels()).length, await isGreen()], [labels, cone]);
    });
  await shows('minimal', 1, false);
  await page.keyboard.press('KeyB');
  await shows('cones', 0, true);
  await page.button('Style').click();
  await shows('full', 1, true);
  await page.keyboard.press('KeyV');
  await shows('full', 0, false);
  await page.button('Debug view').click();
  await page.keyboard.press('KeyB');
  await shows('minimal', 1, false);
});

test('the guard goes to a bottle that is thrown at the pointer', async (t) => {
  const { page, game } = await openScene(t, [sentinel, node('Player', [-17, 0, -13], player)]);
  await page.pointAt([4, 0, -8]);
  await page.keyboard.press('KeyG');
  await page.label('Guard: ? suspicious');
  await eventually(async () => {
    const [x, , z] = (await game.figure('Guard')).at;
    assert.ok(Math.hypot(x - 4, z + 8) < 1.5);
  });
});

test('a wall stops the player, and each pace has its own noise', async (t) => {
  const { page, game } = await openScene(t, [
    node('Wall', [0, 1, -1], box(20, 1, 0.5)),
    node('Player', [-18, 0, 1], player),
  ]);
  const noise = (text) => page.getByLabel('Noise').filter({ hasText: text }).waitFor();
  await page.keyboard.down('ArrowUp');
  await page.keyboard.down('ArrowRight');
  await noise('5 m');
  await eventually(async () => assert.ok((await game.figure('Player')).at[0] > -15));
  assert.ok((await game.figure('Player')).at[2] > -0.5);
  await page.keyboard.up('ArrowUp');
  await page.keyboard.down('KeyC');
  await noise('none');
  await page.keyboard.up('KeyC');
  await page.keyboard.down('Shift');
  await noise('11 m');
});

test('a shot kills, and the feed says so', async (t) => {
  const target = node('Target', [3, 0, 0], guard({ active: false }), { component: 'health', max: 20 });
  const { page } = await openScene(t, [target, node('Player', [-3, 0, 0], player)]);
  await page.pointAt([3, 0, 0]);
  await page.keyboard.press('KeyF');
  await page.getByRole('log').getByText('Target is killed by Player').waitFor();
});

test('E works a lamp and a door, and the light shows', async (t) => {
  const lamp = node('Lamp', [0, 2, 1], { component: 'light' });
  const gate = node('Gate', [5, 1, 0], { component: 'door', halfExtents: [0.2, 1, 2] });
  const { page } = await openScene(t, [lamp, gate, node('Player', [0, 0, 0], player)]);
  const brightness = async () => (await page.colorAt([-3.5, 0, 0.5]))[0];
  await eventually(async () => assert.ok((await brightness()) > 65));
  await page.getByText('Put out Lamp').waitFor();
  await page.keyboard.press('KeyE');
  await eventually(async () => assert.ok((await brightness()) < 25));
  await page.keyboard.down('KeyD');
  await page.getByText('Open Gate').waitFor();
  await page.keyboard.up('KeyD');
  await page.keyboard.press('KeyE');
  await page.getByText('Shut Gate').waitFor();
  await page.tab('Story');
  await page.getByText('Lamp is switched off').waitFor();
  await page.getByText('Gate is opened').waitFor();
});

test('a lamp behind a wall cannot be used', async (t) => {
  const canUse = async (...more) => {
    const nodes = [node('Player', [0, 0, 0], player), node('Lamp', [2, 2, 0], { component: 'light', type: 'point' })];
    const game = await play(t, scratch(t).write('test.scene.json', sceneOf(...nodes, ...more)), '--paused');
    return (await game.frame()).player.canUse;
  };
  assert.equal(await canUse(), 'Put out Lamp');
  assert.equal(await canUse(node('Wall', [1, 1.5, 0], box(0.2, 1.5, 4))), undefined);
});

test('a key can be rebound, and stays so; walking brings in a player where there is none', async (t) => {
  const { page, game } = await openScene(t, []);
  await page.keyboard.press('KeyH');
  await page.button('Walk right').click();
  await page.keyboard.press('Control');
  await page.getByText('Press another key').waitFor();
  await page.keyboard.press('KeyG');
  await page.getByText('no longer bound to “Throw a bottle').waitFor();
  await page.button('Walk right').click();
  await page.keyboard.press('KeyK');
  await page.button('Close').click();
  await page.reload();
  await page.getByText('to bring in a player').waitFor();
  await page.keyboard.down('KeyK');
  await eventually(async () => assert.ok((await game.figure('Player')).at[0] > 1));
});

test('names and speech that are HTML show as text', async (t) => {
  const name = '<img src=x onerror="window.ran=1"><b>';
  const { page } = await openScene(
    t,
    [node(name, [0, 0, -8], guard({ team: name })), node(`${name}2`, [0, 0, -12], player)],
    '--paused',
  );
  await page.button(name).first().waitFor();
  await page.select(name);
  await page.keyboard.press('Enter');
  await page.getByLabel('Speech').fill('<script>window.ran=1</script>');
  await page.keyboard.press('Enter');
  await page.label(`${name}2 says: <script>window.ran=1</script>`);
  await page.tab('Ask why');
  await page.getByText(`and ${name} sees`).waitFor();
  assert.equal(await page.locator('body img, body script').count(), 1, 'only the logo');
  assert.equal(await page.evaluate(() => window.ran), undefined);
});

test('the page says when it has lost the program', async (t) => {
  const { page, game } = await openScene(t, [sentinel]);
  await game.stop();
  await page.getByRole('alert').getByText('connection to the game is lost').waitFor();
});
