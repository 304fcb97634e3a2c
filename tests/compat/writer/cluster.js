// Writes what a NATS broker has stored for tests/compat/farm, after its server was killed. usage: cluster.js FOLDER
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Cluster, until } from '../../cluster/processes.js';

const cluster = new Cluster();
try {
  await cluster.startBroker();
  const server = cluster.serve('tests/compat/farm');
  await cluster.settled();
  const player = { name: 'Visitor', transform: { position: [-10, 0, -9] }, components: [{ component: 'player' }] };
  await cluster.request('0_0', 'commands', [
    { do: 'spawn', node: player },
    { do: 'damage', entity: 'Bull', amount: 30 },
  ]);
  await sleep(500);
  await cluster.request('0_0', 'commands', { do: 'say', entity: 'Visitor', text: 'Good morning' });
  await until('20 s of world time', async () => (await cluster.status()).zones.every(({ t }) => t > 20), 60);
  // The sheep cross borders all the time, so this leaves transfers that no checkpoint includes.
  await server.stop('SIGKILL');
  await cluster.broker?.stop('SIGTERM');
  const archive = resolve(process.argv[2], 'farm.jetstream.tar.gz');
  execFileSync('tar', ['-czf', archive, '--owner=0', '--group=0', '--numeric-owner', 'jetstream'], {
    cwd: cluster.folder,
  });
} finally {
  await cluster.close();
}
