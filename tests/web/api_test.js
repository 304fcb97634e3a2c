// The JavaScript API, in Node.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mindFunctions } from '../../api/mind.js';
import { queries } from '../../api/queries.js';
import { guard, node, player, runWits, sceneOf, scratch } from '../viewer/support.js';
import { filesOf, importPackage } from './support.js';

const { loadWits, WitsError } = await importPackage();
const wits = await loadWits();
const yard = sceneOf(node('Guard', [0, 0, 0], guard()), node('Ann', [0, 0, 6], player, { component: 'health' }));
const treeOf = (root) => JSON.stringify({ root });
const withTree = (root, nodeTypes) => ({
  scene: sceneOf(node('Guard', [0, 0, 0], guard({ settings: { brain: 'own.tree.json' } })), yard.nodes[2]),
  files: { 'own.tree.json': treeOf(root) },
  nodeTypes,
});

function create(t, options) {
  const world = wits.createWorld(options);
  t.after(() => world.destroy());
  return world;
}

/** Returns the events of that many seconds. */
const play = (world, seconds) =>
  Array.from({ length: seconds * 30 }, () => (world.step(1 / 30), world.events())).flat();

test('commands, events, bodies and queries agree with each other', (t) => {
  const world = create(t, { scene: yard });
  const [npc, ann] = [world.find('Guard'), world.find('Ann')];
  assert.deepEqual([world.find('Nobody'), world.name(npc), world.body(99)], [0, 'Guard', null]);
  world.setPose(ann, { x: 1, y: 0, z: 5 }, 2);
  world.send({ do: 'set', entity: npc, key: 'größe', value: '猫' });
  const { ticket } = world.send({ do: 'despawn', entity: 'Nobody' });
  const events = play(world, 1);
  assert.equal(events.find((each) => each.type === 'rejected').ticket, ticket);
  assert.deepEqual(
    events.find((each) => each.type === 'spotted'),
    { type: 'spotted', entity: npc, who: ann, position: { x: 1, y: 0, z: 5 } },
  );
  assert.deepEqual(
    [world.bearing(npc).state, world.bearing(ann).health > 0, world.spots(npc)[0].relation],
    ['chase', true, 'hostile'],
  );
  assert.equal(world.blackboardValue(npc, 'größe'), '猫');
  assert.equal(world.explainSight(npc, ann).verdict, 'inView');
  assert.deepEqual(world.findPath([0, 0, 0], [3, 0, 4]).points.at(-1), { x: 3, y: 0, z: 4 });

  world.send({ do: 'spawn', node: { components: [{ component: 'spawner', count: 300, components: [guard()] }] } });
  world.step(0);
  world.phases();
  world.step(1 / 30);
  assert.ok(world.phases().some((phase) => phase.micros > 0));
  const bodies = world.bodies();
  assert.equal(bodies.count, 302);
  bodies.entity.forEach((entity, index) => {
    const { position, yaw } = world.body(entity);
    assert.deepEqual(
      [...bodies.position.subarray(3 * index, 3 * index + 3), bodies.yaw[index]],
      [position.x, position.y, position.z, yaw],
    );
  });
  assert.ok(world.entities().length > 302);
});

test('every declared query and function of Mind can be called', (t) => {
  const samples = (world, mind) => ({
    Entity: world.ann,
    Vec3: [1, 0, 2],
    Spot: mind?.spots()[0],
    Gait: { speed: 2, arriveRadius: 1 },
    Value: { entity: world.ann },
    Command: { do: 'noise', position: [0, 0, 0] },
    Json: {},
    Symbol: 'guard',
    'std::string': 'guard',
    'std::string_view': 'hello',
    Passage: 'shot',
    bool: true,
    PositionQuery: { points: { shape: 'ring', radius: 3 } },
  });
  const called = [];
  const callAll = (subject, declarations, values) => {
    for (const { name, parameters = [], returns } of declarations) {
      const result = subject[name](...parameters.map((each) => values[each.type.cpp] ?? 1));
      assert.equal(result !== undefined, returns !== undefined, name);
      called.push(name);
    }
  };
  const ids = {};
  const tick = (mind) => {
    if (mind.spots().length > 0 && called.length === 0) callAll(mind, mindFunctions, samples(ids, mind));
  };
  const world = create(t, withTree({ kind: 'game.all' }, { 'game.all': { tick } }));
  ids.ann = world.find('Ann');
  play(world, 1);
  callAll(world, queries, samples(ids));
  assert.equal(called.length, mindFunctions.length + queries.length);
});

test("a node's parameters, state and blackboard values survive a save", (t) => {
  const values = {
    yes: true,
    whole: -7,
    real: 0.5,
    text: 'é',
    place: { x: 1, y: 2, z: 3 },
    who: { entity: 3, sensed: false },
  };
  const countdown = {
    params: { word: 'boom' },
    state: { left: 20 },
    start: (mind) => Object.entries(values).forEach(([key, value]) => mind.set(key, value)),
    tick: (mind, { state }) => (--state.left > 0 ? 'running' : 'success'),
    finish: (mind, { params, state }) => mind.emit(params.word, { left: state.left }),
  };
  const options = withTree({ kind: 'game.countdown', params: { word: 'ding' } }, { 'game.countdown': countdown });
  const [first, second] = [create(t, options), create(t, options)];
  play(first, 1);
  second.restore(first.save());
  const emitted = (world) =>
    play(world, 0.5)
      .filter((each) => each.type === 'emitted')
      .map(({ event, payload }) => [event, payload]);
  for (const world of [first, second]) assert.deepEqual(emitted(world)[0], ['ding', { left: 0 }]);
  assert.equal(first.hash(), second.hash());
  for (const [key, value] of Object.entries(values))
    assert.deepEqual(second.blackboardValue(second.find('Guard'), key), value);
});

test("the game's callbacks replace rays, light, paths and damage", (t) => {
  const types = (host) => play(create(t, { scene: yard, host }), 6).map((each) => each.type);
  assert.ok(types({}).includes('damaged'));
  assert.ok(!types({ ray: (from, to, channel) => channel === 'sight' }).includes('spotted'));
  assert.ok(!types({ damage: () => 0 }).includes('damaged'));
  const [phases, corners] = [
    [],
    [
      { x: 9, y: 0, z: 9 },
      { x: 3, y: 0, z: 4 },
    ],
  ];
  const world = create(t, {
    scene: yard,
    host: { route: () => ({ corners }), light: () => 0.25, endPhase: (name) => phases.push(name) },
  });
  play(world, 1);
  assert.deepEqual(world.findPath([0, 0, 0], [3, 0, 4]).points.slice(1), corners);
  assert.equal(world.explainSight(world.find('Guard'), world.find('Ann')).light, 0.25);
  assert.ok(phases.includes('think'));
});

test('an exception from a callback reaches the caller, and the world goes on', (t) => {
  let broken = true;
  const tick = (mind) => (broken ? mind.nonsense() : mind.say('mended'));
  const world = create(t, withTree({ kind: 'game.bug' }, { 'game.bug': { tick } }));
  assert.throws(() => play(world, 1), TypeError);
  broken = false;
  assert.ok(play(world, 1).some((each) => each.text === 'mended'));
});

test('mistakes throw a WitsError that says what is wrong', (t) => {
  const fails = (work, code, message) =>
    assert.throws(work, (error) => error instanceof WitsError && error.code === code && message.test(error.message));
  fails(
    () => wits.createWorld({ scene: 'a.scene.json', files: { 'a.scene.json': '{\n"nodes": 3}' } }),
    'badInput',
    /^a.scene.json:2:/,
  );
  fails(() => wits.createWorld({ scene: 'absent' }), 'badInput', /no such file/);
  fails(() => wits.createWorld({ sead: 3 }), 'badArgument', /"sead" is not one of/);
  const world = wits.createWorld({ scene: yard });
  fails(() => world.send({ do: 'wlak' }), 'badInput', /did you mean "walk"/);
  for (const options of [Promise.resolve({}), { scene: Promise.resolve({}) }])
    fails(() => wits.createWorld(options), 'badArgument', /await it first/);
  fails(() => world.step(NaN), 'badArgument', /finite/);
  fails(() => world.lightAt([1, 2]), 'badArgument', /x, y and z/);
  fails(() => world.bearing(99), 'stale', /no entity 99/);
  fails(() => world.restore(new Uint8Array(50)), 'badInput', /./);
  world.destroy();
  for (const work of [() => world.step(1), () => world.find('Ann'), () => world.bodies()])
    fails(work, 'stale', /no such world/);
  assert.match(create(t, { scene: { nodes: [{ name: 'A', colour: 1 }] } }).warnings, /colour/);
});

test('no mistake is converted to a value', (t) => {
  const refuses = (work, message) => assert.throws(work, { name: 'WitsError', code: 'badArgument', message });
  const world = create(t, { scene: yard });
  const ann = world.find('Ann');
  refuses(() => world.body('Ann'), /an id .*, not "Ann"/);
  refuses(() => world.seek(-5), /not -5/);
  refuses(() => world.findPath(ann, ann), /a vector/);
  refuses(() => world.findPath([0, 0, 0], [1, 0, 1], '2'), /a number/);
  refuses(() => world.setPose(ann, [1, 0, 1]), /yaw/);
  refuses(() => world.setPose(ann, [null, 0, 1], 0), /not null/);
  refuses(() => world.send({ do: 'set', entity: ann, key: 'k', value: NaN }), /"value", not NaN/);
  refuses(() => world.restore(world.save(), { adpat: true }), /adpat/);
  refuses(() => world.record({ rewindBytes: -1 }), /rewindBytes/);
  refuses(() => create(t, { seed: '7' }), /seed, not "7"/);
  refuses(() => create(t, { files: { './a.scene.json': '{}' } }), /no "\.\/"/);
  const playWith = (options) => () => play(create(t, options), 5);
  refuses(playWith({ scene: yard, host: { ray: async () => false } }), /host.ray, not .object Promise/);
  refuses(playWith({ scene: yard, host: { damage() {} } }), /host.damage/);
  const withNode = (type) => withTree({ kind: 'game.own' }, { 'game.own': type });
  refuses(playWith(withNode({ tick() {}, strat() {} })), /strat/);
  refuses(playWith(withNode({ tick: (mind) => mind.moveTo([5, 0, 1], 'walk') })), /speed.*not "walk"/);
  refuses(playWith(withNode({ tick: (mind) => mind.attack(null) })), /a spot/);
});

test('a condition that returns null or nothing fails', (t) => {
  const saysAfter = (result) => {
    const root = { kind: 'ai.sequence', children: [{ kind: 'game.ask' }, { kind: 'game.say' }] };
    const types = {
      'game.ask': { role: 'condition', tick: () => result },
      'game.say': { tick: (mind) => mind.say('yes') },
    };
    return play(create(t, withTree(root, types)), 1).some((each) => each.type === 'said');
  };
  assert.deepEqual([true, false, null, undefined].map(saysAfter), [true, false, false, false]);
});

test("an engine's vectors and objects can be passed as they are", (t) => {
  class Vector {
    get x() {
      return 3;
    }
    y = 0;
    z = 5;
  }
  class Engine {
    calls = 0;
    light() {
      this.calls++;
      return 0.25;
    }
  }
  const host = new Engine();
  const world = create(t, { scene: yard, host });
  for (const to of [new Vector(), Float32Array.of(4, 0, 5)]) {
    world.send({ do: 'teleport', entity: 'Ann', to });
    world.step(0);
    assert.deepEqual(world.body(world.find('Ann')).position, { x: to.x ?? to[0], y: 0, z: 5 });
  }
  play(world, 1);
  assert.ok(host.calls > 0);
});

test('navmeshes come from triangles and from glTF, which only the full build reads', async (t) => {
  const level = { vertices: [-9, 0, -9, -9, 0, 9, 9, 0, 9, 9, 0, -9], indices: [0, 1, 2, 0, 2, 3] };
  const vault = { scene: 'vault.scene.json', files: filesOf('examples/three_stealth') };
  const small = await (await importPackage('small')).loadWits();
  assert.equal(small.createWorld({ level }).findPath([-5, 0, 0], [5, 0, 0]).length, 10);
  assert.throws(() => small.createWorld(vault), /WITS_LEVEL_FILES|this build/);
  assert.throws(() => small.createWorld({ scene: 'village', files: filesOf('examples') }), /Lua/);
  const path = create(t, vault).findPath([-9, 0, 9], [7, 0, -9]);
  assert.ok(path.status === 'found' && path.points.length > 3);
});

test('Lua reports its errors, stops a runaway script and reloads', (t) => {
  const brain = (body) => `local odd = { id = "odd", default_tick_ms = 100, perception_range = 4, hearing_range = 4 }
    function odd.think() ${body} end
    return odd`;
  const script = 'scripts/brains/odd.lua';
  const scene = sceneOf(node('Odd', [0, 0, 0], { component: 'brain', script: 'odd' }), yard.nodes[2]);
  const firstFailure = (body) => {
    const files = { 'a.scene.json': JSON.stringify(scene), [script]: brain(body) };
    const world = create(t, { scene: 'a.scene.json', files, watchFiles: true });
    return { world, files, failure: play(world, 1).find((each) => each.type === 'scriptFailed') };
  };
  assert.match(firstFailure('while true do end').failure.message, /budget/);
  assert.match(firstFailure('return string.rep("abcdefgh", 1 << 29)').failure.message, /string/);
  const { world, files, failure } = firstFailure('error("oh")');
  assert.deepEqual([failure.file, failure.line], [script, 2]);
  files[script] = brain('ai.say(select(2, pcall(error, "caught", 0)) .. tostring(("abc"):find("a", (1 << 32) + 1)))');
  world.reload();
  assert.ok(play(world, 2).some((each) => each.text === 'caughtnil'));
});

test('a recording seeks here, and replays in the native program', (t) => {
  const world = create(t, { scene: yard });
  world.record({ name: 'Yard' });
  play(world, 1);
  const middle = world.hash();
  world.send({ do: 'teleport', entity: 'Ann', to: [9, 0, 9] });
  play(world, 1);
  const replay = wits.openRecording(world.saveRecording());
  t.after(() => replay.destroy());
  replay.seek(30);
  assert.deepEqual(
    [replay.hash(), replay.recording()],
    [middle, { firstStep: 0, lastStep: 60, step: 30, firstDifference: 0 }],
  );
  const native = runWits('replay', scratch(t).write('yard.recording', world.saveRecording()));
  assert.deepEqual([native.status, /Replayed 60 steps/.test(native.stdout)], [0, true]);
});

test('only the symbol table is left after the last world', async () => {
  const fresh = await loadWits();
  const before = fresh.bytesInUse();
  const world = fresh.createWorld({ scene: 'village', files: filesOf('examples') });
  play(world, 2);
  assert.ok(fresh.bytesInUse().scripts > 10_000);
  world.destroy();
  assert.deepEqual({ ...fresh.bytesInUse(), symbols: 0 }, { ...before, symbols: 0 });
});
