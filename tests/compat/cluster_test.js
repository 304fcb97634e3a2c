// Servers resume a world from what an earlier release stored in NATS: leases, checkpoints and transfers.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { Cluster, totalCharacters, until } from '../cluster/processes.js';

for (const format of ['format-2']) {
  test(`the farm resumes from ${format}`, async (context) => {
    const cluster = new Cluster();
    context.after(() => cluster.close());
    execFileSync('tar', ['-xzf', `tests/compat/${format}/farm.jetstream.tar.gz`, '-C', cluster.folder]);
    await cluster.startBroker();
    const server = cluster.serve('tests/compat/farm');
    await until('the loading of every zone', () => server.logged('loaded').length === 4);
    for (const { t } of server.logged('loaded')) assert.ok(t > 15, `a zone resumed from ${t} s`);
    await until('the count of the characters', async () => totalCharacters(await cluster.settled()) === 23);

    const { bodies } = await cluster.request('0_0', 'characters');
    assert.equal(bodies.find(({ name }) => name === 'Bull').health, 70);

    const events = [];
    const nats = await cluster.game();
    nats.subscribe('wits.v1.wits.events.0_0', { callback: (_, message) => events.push(...message.json().events) });
    await cluster.request('0_0', 'commands', { do: 'say', entity: 'Visitor', text: 'Good evening' });
    const answer = await until('the answer', () =>
      events.find((each) => each.type === 'said' && each.entity === 'Farmer'),
    );
    assert.equal(
      answer.text,
      'Good morning, Good evening (2)',
      'the state and the durable memory of a script are kept',
    );
    assert.deepEqual(server.logged('zoneFailed'), []);
  });
}
