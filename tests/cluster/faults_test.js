// Kills, stops and resumes real servers, and restarts their broker, while characters cross borders all the time.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Cluster, totalCharacters, until } from './processes.js';

const walkers = 90;
const faults = 50;
const zones = ['0_0', '1_0', '2_0', '0_1', '1_1', '2_1'];
const brain = { component: 'brain', preset: 'guard', settings: { move: { walk: 4 } } };
const files = {
  'wits.project.json': { entryScene: 'main.scene.json', zones: { size: 16, margin: 6, sleeps: false } },
  'main.scene.json': {
    nodes: [
      { components: [{ component: 'navigation', size: { x: 48, z: 32 }, cellSize: 1 }] },
      { name: 'Walker', components: [{ component: 'spawner', count: walkers, routeStops: 4, components: [brain] }] },
    ],
  },
};

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/** The zones answer at different moments, so one census may miss a character that is crossing, or count it twice. */
async function expectEveryWalkerOnce(cluster) {
  const seenOnce = new Set();
  await until('a census of each walker in exactly one zone', async () => {
    const answers = await Promise.all(zones.map((zone) => cluster.request(zone, 'characters')));
    const ids = answers.flatMap(({ bodies }) => bodies.map(({ id }) => id));
    for (const id of ids) if (ids.indexOf(id) === ids.lastIndexOf(id)) seenOnce.add(id);
    return seenOnce.size >= walkers;
  });
  assert.equal(seenOnce.size, walkers);
  assert.equal(totalCharacters(await cluster.status()), walkers);
}

/** Returns the state of each zone that a server runs, or nothing if it has none. */
async function zonesOf(cluster, server) {
  const name = server.logged('started')[0]?.server;
  const held = (await cluster.settled()).zones.filter((zone) => zone.server === name);
  return held.length > 0 && Promise.all(held.map((zone) => cluster.request(zone.name, 'characters')));
}

/** Takes a server that has zones out with a signal, and measures how they resume. */
async function takeOut(cluster, servers, signal, figures) {
  let victim;
  const before = await until('finding a server with zones', () =>
    zonesOf(cluster, (victim = servers[Math.floor(random() * servers.length)])),
  );
  const start = Date.now();
  victim.process.kill(signal);
  for (const { zone, token, t } of before) {
    const isResumption = (line) => line.zone === zone && line.token > token;
    const loaded = await until(`the resumption of ${zone}`, () =>
      servers.flatMap((server) => server.logged('loaded')).find(isResumption),
    );
    await until(`a step of ${zone}`, async () => (await cluster.request(zone, 'characters')).t > loaded.t);
    figures.rollbacks.push(t - loaded.t);
  }
  figures.recoveries.push((Date.now() - start) / 1000);
  return victim;
}

async function injectFault(cluster, servers, project, figures, kind) {
  if (kind === 'kill') {
    const victim = await takeOut(cluster, servers, 'SIGKILL', figures);
    servers[servers.indexOf(victim)] = cluster.serve(project);
  } else if (kind === 'long stop') {
    (await takeOut(cluster, servers, 'SIGSTOP', figures)).process.kill('SIGCONT');
  } else if (kind === 'short stop') {
    const { process } = servers[Math.floor(random() * servers.length)];
    process.kill('SIGSTOP');
    await sleep(2000 + 3000 * random()); // It ends around the time that the heartbeat expires.
    process.kill('SIGCONT');
  } else {
    await cluster.broker.stop(kind === 'broker kill' ? 'SIGKILL' : 'SIGINT');
    await sleep(4000 * random());
    await cluster.startBroker();
  }
}

test(`no character is lost or duplicated by ${faults} faults`, async (context) => {
  const cluster = new Cluster();
  context.after(() => cluster.close());
  await cluster.startBroker();
  const project = cluster.project(files);
  const servers = [1, 2, 3].map(() => cluster.serve(project));
  let crossings = 0;
  const count = (_, message) => (crossings += message.json().events.filter(({ type }) => type === 'entered').length);
  (await cluster.game()).subscribe('wits.v1.wits.events.*', { callback: count });
  await cluster.settled();

  const kinds = ['kill', 'short stop', 'broker kill', 'long stop', 'broker restart'];
  const figures = { recoveries: [], rollbacks: [] };
  for (let fault = 0; fault < faults; ++fault) {
    const before = crossings;
    await until('a crossing', () => crossings > before);
    await injectFault(cluster, servers, project, figures, kinds[fault % kinds.length]);
    await cluster.settled();
    await expectEveryWalkerOnce(cluster);
  }
  const [recovery, rollback] = [figures.recoveries, figures.rollbacks].map((list) => Math.max(...list));
  context.diagnostic(`${crossings} crossings; slowest recovery ${recovery} s; oldest state ${rollback.toFixed(2)} s`);
  assert.ok(recovery <= 10, `zones took ${recovery} s to run again`);
  assert.ok(rollback <= 5, `a zone lost ${rollback} s`);

  assert.deepEqual(await Promise.all(servers.map((server) => server.stop('SIGTERM'))), [0, 0, 0]);
  assert.equal(totalCharacters(await cluster.status()), walkers);
});
