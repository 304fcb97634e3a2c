// The benchmarks of `wits serve`, with real processes and a real broker. They read /proc, so they need Linux.
// usage: node bench/cluster/main.js [awake] [million]
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Cluster, totalCharacters, until, wits } from '../../tests/cluster/processes.js';

/** @typedef {import('../../tests/cluster/processes.js').Child} Child */
/** @typedef {{ zones: { characters: number, t: number, state: string }[] }} Status */

const warmUp = 10;
const measured = 20;
const ticksPerSecond = Number(execFileSync('getconf', ['CLK_TCK']));

/** Returns the horde's town: one house in each block of 15 m, and a guard for each 9 square metres. */
function town(/** @type {number} */ guards, /** @type {number} */ players) {
  const block = 15;
  const side = block * Math.round(20 * Math.sqrt(guards / 10_000));
  let seed = 7;
  const below = (/** @type {number} */ count) => (seed = (seed * 48271) % 2147483647) % count;
  const rows = Array.from({ length: side }, () => Array(side).fill('.'));
  for (let index = 0; index < (side / block) ** 2; ++index) {
    const [width, depth] = [3 + below(5), 5 + below(6)];
    const x = ((index * block) % side) + 1 + below(block - 1 - width);
    const z = Math.floor((index * block) / side) * block + 1 + below(block - 1 - depth);
    for (const row of rows.slice(z, z + depth)) row.fill('#', x, x + width);
  }
  const runner = [
    { component: 'player' },
    { component: 'health', death: 'respawn', respawnAfter: 1 },
    { component: 'patrol', speed: 5 },
  ];
  const spawners = [
    { name: 'Guard', count: guards, components: [{ component: 'brain' }] },
    { name: 'Player', count: players, components: runner, routeRadius: 150 },
  ].map(({ name, ...keys }) => ({ name, components: [{ component: 'spawner', routeStops: 4, ...keys }] }));
  return { nodes: [{ components: [{ component: 'navigation', rows: rows.map((row) => row.join('')) }] }, ...spawners] };
}

/** Returns the seconds of CPU that a process has used. @param {Child} child */
function cpuOf({ process: { pid } }) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ');
  return (Number(fields[13]) + Number(fields[14])) / ticksPerSecond;
}

/** Returns a process's memory in MiB. @param {Child} child @param {'VmRSS' | 'VmHWM'} key */
function memoryOf({ process: { pid } }, key) {
  return Math.round(Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(`${key}:\\s*(\\d+)`)?.[1]) / 1024);
}

/** Returns the seconds that the steps of one world take for each second of world time, after the warm-up. */
function oneWorld(/** @type {string} */ project) {
  const [short, long] = [warmUp, warmUp + measured].map((seconds) => {
    const file = join(project, 'stats.json');
    execFileSync(wits, ['run', project, '--seconds', String(seconds), '--stats', file], { stdio: 'ignore' });
    return JSON.parse(readFileSync(file, 'utf8')).stepMicros.mean * 1e-6 * 30 * seconds;
  });
  return (long - short) / measured;
}

/** Waits until the awake zones have run for so long on average, and samples every process. */
async function sampleAt(/** @type {Cluster} */ cluster, /** @type {number} */ seconds) {
  for (const end = Date.now() + 600_000; Date.now() < end; await sleep(2000)) {
    /** @type {Status} */
    const status = await cluster.status();
    const zones = status.zones.filter(({ state }) => state !== 'asleep');
    const awake = totalCharacters({ zones });
    const time = zones.reduce((sum, { t, characters }) => sum + t * characters, 0) / awake;
    if (time >= seconds) return { status, awake, time, wall: Date.now() / 1000, cpu: cluster.children.map(cpuOf) };
  }
  throw new Error('the zones do not run');
}

/** Serves a project on two servers, and returns the CPU seconds of the broker and of each for a second of world time. */
async function twoServers(/** @type {Cluster} */ cluster, /** @type {string} */ project) {
  await cluster.startBroker();
  const start = Date.now();
  const servers = [1, 2].map(() => cluster.serve(project));
  await until('the start of the servers', () => servers.every((server) => server.logged('joined').length > 0), 120);
  await cluster.settled(900);
  const startUp = (Date.now() - start) / 1000;
  const first = await sampleAt(cluster, (await sampleAt(cluster, 0)).time + warmUp);
  const last = await sampleAt(cluster, first.time + measured);
  const seconds = last.time - first.time;
  const cpu = last.cpu.map((each, index) => (each - first.cpu[index]) / seconds);
  return {
    ...last,
    servers,
    startUp,
    cpu,
    total: cpu.reduce((a, b) => a + b),
    speed: seconds / (last.wall - first.wall),
  };
}

/** @param {(cluster: Cluster) => Promise<void>} work */
async function withCluster(work) {
  const cluster = new Cluster();
  await work(cluster).finally(() => cluster.close());
}

async function awakeBenchmark() {
  const scene = town(100_000, 200);
  let baseline = 0;
  for (const size of [473, 256]) {
    await withCluster(async (cluster) => {
      const zones = { size, sleeps: false };
      const project = cluster.project({
        'wits.project.json': { entryScene: 'a.scene.json', zones },
        'a.scene.json': scene,
      });
      baseline ||= oneWorld(project);
      const { total, cpu, status, speed, servers } = await twoServers(cluster, project);
      console.log(
        `awake: ${totalCharacters(status)} characters in ${status.zones.length} zones take ${(total / baseline).toFixed(2)}x ` +
          `the CPU of one world (target 1.3x): ${total.toFixed(2)} cores against ${baseline.toFixed(2)}, of which the broker ` +
          `has ${cpu[0].toFixed(2)}; ${speed.toFixed(2)}x real time; ${servers.map((each) => memoryOf(each, 'VmRSS')).join(' + ')} MiB`,
      );
    });
  }
}

/** Sixteen towns of 62,500 guards lie along 150 km, and one has players. */
async function millionBenchmark() {
  await withCluster(async (cluster) => {
    const scenes = Array.from({ length: 16 }, (_, index) => ({
      name: `town${index}`,
      scene: index === 0 ? 'played.scene.json' : 'empty.scene.json',
      origin: { x: 10_000 * index },
    }));
    const project = cluster.project({
      'wits.project.json': { entryScene: 'played.scene.json', zones: { size: 256, scenes } },
      'played.scene.json': town(62_500, 2),
      'empty.scene.json': town(62_500, 0),
    });
    const { total, status, awake, speed, servers, startUp } = await twoServers(cluster, project);
    const memory = (/** @type {'VmRSS' | 'VmHWM'} */ key) => servers.map((each) => memoryOf(each, key)).join(' + ');
    const disk = execFileSync('du', ['-sm', join(cluster.folder, 'jetstream')], { encoding: 'utf8' }).split('\t')[0];
    console.log(
      `million: ${totalCharacters(status)} characters in ${status.zones.length} zones, ${awake} awake, take ` +
        `${total.toFixed(2)} cores at ${speed.toFixed(2)}x real time; first start ${startUp.toFixed(0)} s; ` +
        `${memory('VmRSS')} MiB (peak ${memory('VmHWM')}); ${disk} MiB in JetStream`,
    );
  });
}

const benchmarks = { awake: awakeBenchmark, million: millionBenchmark };
const names = process.argv.slice(2);
const unknown = names.find((name) => !(name in benchmarks));
if (unknown) throw new Error(`${unknown} is neither awake nor million`);
for (const [name, run] of Object.entries(benchmarks)) if (names.length === 0 || names.includes(name)) await run();
