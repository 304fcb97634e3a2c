// What an operator and a game server do with real processes and a real broker.
import { Objm } from '@nats-io/obj';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Child, Cluster, totalCharacters, until, wits } from './processes.js';

const node = (name, position, components, yaw = 0) => ({
  name,
  transform: { position, rotation: [0, yaw, 0] },
  components,
});
const field = (zones, ...nodes) => ({
  'wits.project.json': { entryScene: 'main.scene.json', zones },
  'main.scene.json': { nodes: [{ components: [{ component: 'navigation', size: { x: 128, z: 64 } }] }, ...nodes] },
});
const guard = node('Guard', [-24, 0, 0], [{ component: 'brain', preset: 'guard' }], Math.PI / 2);
const twoZones = field({ size: 64, sleeps: false }, guard);

function withCluster(name, body) {
  test(name, async (context) => {
    const cluster = new Cluster();
    context.after(() => cluster.close());
    await body(cluster, context);
  });
}

async function failureOf(...args) {
  const child = new Child(wits, args);
  assert.notEqual((await child.closed)[0], 0);
  return child.lines.join('\n');
}

withCluster('a guard chases a player from one server to another', async (cluster, context) => {
  await cluster.startBroker();
  const project = cluster.project(twoZones);
  [1, 2].forEach(() => cluster.serve(project));
  await until('the sharing of the zones', async () =>
    (await cluster.settled()).servers.every(({ zones }) => zones === 1),
  );
  const nats = await cluster.game();
  const name = 'Åsa *.>';
  const views = [];
  const events = [];
  nats.subscribe('wits.v1.wits.events.*', { callback: (_, message) => events.push(...message.json().events) });
  // She runs 4 m in each second of world time, whatever the load on this machine.
  let x = -16;
  const run = (_, message) => {
    const view = message.json();
    views.push({ ...view.bodies.find((body) => body.name === 'Guard'), zone: view.zone, t: view.t });
    if (views.some(({ state }) => state === 'chase')) x = Math.min(60, x + 4 / 30);
    nats.publish(
      `wits.v1.wits.zone.${view.zone}.commands`,
      JSON.stringify({ do: 'setPose', entity: name, to: [x, 0, 0] }),
    );
  };
  const watching = setInterval(
    () =>
      nats.publish(
        'wits.v1.wits.watch',
        JSON.stringify({ players: [name], hz: 30, events: ['spotted', 'lost', 'forgot'] }),
      ),
    500,
  );
  nats.subscribe('wits.v1.wits.bodies.%C3%85sa%20%2A%2E%3E', { callback: run });
  await sleep(700);
  await cluster.request('0_0', 'commands', { do: 'spawn', node: node(name, [x, 0, 0], [{ component: 'player' }]) });
  await until('the end of the chase', () => views.at(-1).position[0] > 20, 60).finally(() => clearInterval(watching));

  const chase = views.slice(views.findIndex(({ state }) => state === 'chase'));
  const jumps = chase.slice(1).map(({ position }, index) => Math.abs(position[0] - chase[index].position[0]));
  context.diagnostic(`with this machine's timing, the longest jump is ${Math.max(...jumps).toFixed(2)} m`);
  assert.deepEqual([chase[0].zone, chase.at(-1).zone], ['0_0', '1_0']);
  const ofGuard = events.filter(({ entity }) => entity === 'Guard').map(({ type }) => type);
  assert.deepEqual(
    ofGuard.filter((type) => ['entered', 'spotted', 'lost', 'forgot'].includes(type)),
    ['spotted', 'entered'],
  );
});

withCluster('a server waits for its broker, reports on itself, shows a zone and drains', async (cluster) => {
  await cluster.startBroker();
  await cluster.broker.stop('SIGINT');
  const project = cluster.project(twoZones);
  const first = cluster.serve(project, ['--nats', cluster.url, '--metrics', '0']);
  await until('a warning', () => first.logged('brokerUnavailable').length > 0);
  const page = (path) => fetch(`http://127.0.0.1:${first.logged('started')[0].metricsPort}${path}`);
  assert.equal((await page('/health')).status, 503);
  await cluster.startBroker();
  await until('health', async () => (await page('/health')).ok);
  await until('metrics', async () =>
    (await (await page('/metrics')).text()).includes('wits_zone_characters{zone="0_0"} 1\n'),
  );

  await cluster.settled();
  const { url } = await cluster.status(['--nats', cluster.url, '--view', '1_0']);
  assert.match(await (await fetch(url)).text(), /<html/);
  assert.match(await failureOf('status', '--nats', cluster.url, '--view', '1_1'), /no zone "1_1"/);
  assert.match(await failureOf('status', '--nats', cluster.url, '--cluster', 'other'), /no server has joined/);
  assert.match(
    await failureOf('serve', cluster.project(field({ size: 32 }), 'other'), '--nats', cluster.url),
    /other zones/,
  );

  const watch = JSON.stringify({ players: ['A'.repeat(5000)] });
  assert.match((await (await cluster.game()).request('wits.v1.wits.watch', watch)).json().error, /256 bytes/);

  const second = cluster.serve(cluster.project(field({ size: 64, sleeps: false }), 'edited'));
  await until('joining', () => second.logged('joined').length > 0);
  assert.equal(second.logged('projectChanged').length, 1);
  await cluster.request('0_0', 'commands', { do: 'spawn', node: node('Late', [-5, 0, 20], [{ component: 'body' }]) });
  assert.equal(await first.stop('SIGTERM'), 0);
  const status = await cluster.settled();
  assert.deepEqual(
    status.zones.map(({ server }) => server),
    [1, 2].map(() => second.logged('started')[0].server),
  );
  await until('the count', async () => totalCharacters(await cluster.status()) === 2);
  for (const line of first.lines)
    assert.ok(
      ['time', 'server', 'level', 'event'].every((key) => key in JSON.parse(line)),
      line,
    );
});

withCluster("NATS's own client reads the checkpoints", async (cluster) => {
  await cluster.startBroker();
  const server = cluster.serve(cluster.project(twoZones));
  await cluster.settled();
  await sleep(500);
  assert.equal(await server.stop('SIGTERM'), 0);
  const store = await new Objm(await cluster.game()).open('wits-wits-checkpoints');
  const names = (await store.list()).map(({ name }) => name).sort();
  assert.deepEqual(
    names.map((name) => name.split('/')[0]),
    ['0_0', '1_0'],
  );
  const bytes = await store.getBlob(names[0]); // It checks the digest.
  assert.deepEqual([...bytes.subarray(0, 4)], [0x28, 0xb5, 0x2f, 0xfd], 'a Zstandard frame');
});

withCluster('a password and TLS are checked, and the password is never printed', async (cluster) => {
  const [certificate, key] = ['broker.crt', 'broker.key'].map((name) => join(cluster.folder, name));
  const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost'];
  const request = ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', certificate, ...subject];
  execFileSync('openssl', request, { stdio: 'ignore' });
  await cluster.startBroker('--tls', '--tlscert', certificate, '--tlskey', key, '--user', 'wits', '--pass', 'sesame');
  const flags = (password) => ['--nats', `tls://wits:${password}@localhost:${cluster.port}`, '--tls-ca', certificate];
  const project = cluster.project(twoZones);
  const refusal = await failureOf('serve', project, ...flags('barley'));
  assert.match(refusal, /authoriz|authenticat/i);
  assert.match(await failureOf('serve', project, ...flags('sesame').slice(0, 2)), /SSL|certificate/);
  const server = cluster.serve(project, flags('sesame'));
  assert.equal(totalCharacters(await cluster.settled(30, flags('sesame'))), 1);
  assert.doesNotMatch(refusal + server.lines.join(), /barley|sesame/);
});

withCluster('a broker without TLS, or with a small payload limit, is refused', async (cluster) => {
  const settings = join(cluster.folder, 'broker.conf');
  writeFileSync(settings, 'max_payload: 4096');
  await cluster.startBroker('--config', settings);
  assert.match(await failureOf('status', '--nats', cluster.url), /max_payload must be at least 1 MiB/);
  const secure = cluster.url.replace('nats:', 'TLS:');
  for (const urls of [secure, `${cluster.url},${secure}`])
    assert.match(await failureOf('status', '--nats', urls), /secure connection/i);
});

withCluster("an answer is not published on the broker's or the cluster's own subjects", async (cluster) => {
  await cluster.startBroker();
  cluster.serve(cluster.project(twoZones));
  await cluster.settled();
  const nats = await cluster.game();
  const answered = [];
  for (const reply of ['$KV.wits-wits-zones.probe', 'wits.v1.wits.probe', 'mine']) {
    nats.subscribe(reply, { callback: () => answered.push(reply) });
    nats.publish('wits.v1.wits.zones', '', { reply });
  }
  await until('the last answer', () => answered.includes('mine'));
  assert.deepEqual(answered, ['mine']);
});

test("OpenSSL completes a DTLS handshake with a session's host, with forward secrecy", async (context) => {
  const cluster = new Cluster();
  context.after(() => cluster.close());
  const project = cluster.project({ ...twoZones, key: 'secret' });
  const host = new Child(wits, ['run', project, '--host', '0', '--key-file', join(project, 'key')]);
  cluster.children.push(host);
  const address = await until('hosting', () => host.lines.join('\n').match(/Hosting at (\S+)/)?.[1]);
  const psk = createHash('sha256').update('"secret"').digest('hex');
  const client = new Child('openssl', [
    's_client',
    '-dtls1_2',
    '-connect',
    address,
    '-psk',
    psk,
    '-psk_identity',
    'wits',
  ]);
  cluster.children.push(client);
  client.process.stdin.end();
  assert.equal((await client.closed)[0], 0);
  assert.match(client.lines.join('\n'), /X25519[^]*Cipher is ECDHE-PSK-CHACHA20-POLY1305/);
});
