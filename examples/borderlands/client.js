// A game server with one player, Ann, who runs east past the warden, across a border and into the mine.
// usage: node client.js NATS_URL
import { connect } from '@nats-io/transport-node';
import { setTimeout as sleep } from 'node:timers/promises';

/** @typedef {{ name: string, scene: string, origin: number[] }} Zone */
/** @typedef {{ zone: string, bodies: { name: string }[] }} View */
/** @typedef {{ zone: string, events: Record<string, string>[] }} Events */

const nats = await connect({ servers: process.argv[2], maxReconnectAttempts: -1 });
/** @type {{ zones: Zone[] }} */
const { zones } = (await nats.request('wits.v1.wits.zones')).json();
let zone = 'valley_1_1';
let nearby = 0;

// The zone that has a player sends the bodies around her, so each message also says where her commands go.
const watch = JSON.stringify({ players: ['Ann'], events: ['spotted'] });
nats.publish('wits.v1.wits.watch', watch);
const watching = setInterval(() => nats.publish('wits.v1.wits.watch', watch), 1000);
nats.subscribe('wits.v1.wits.bodies.Ann', {
  callback: (_, message) => {
    const view = /** @type {View} */ (message.json());
    [zone, nearby] = [view.zone, view.bodies.length - 1];
  },
});
nats.subscribe('wits.v1.wits.events.*', {
  callback: (_, message) => {
    const batch = /** @type {Events} */ (message.json());
    for (const { type, entity, who } of batch.events) {
      if (type === 'entered' && !entity.startsWith('Sheep')) console.log(`${entity} enters ${batch.zone}`);
      if (type === 'spotted' && who === 'Ann' && entity === 'Warden') console.log('Warden spots Ann');
    }
  },
});

const node = { name: 'Ann', transform: { position: [0, 0, 20] }, components: [{ component: 'player' }] };
await nats.request(`wits.v1.wits.zone.${zone}.commands`, JSON.stringify({ do: 'spawn', node }), { timeout: 10_000 });

// The game has one set of coordinates for the whole world, and a zone has those of its scene.
for (let x = 0; x < 110; x += 0.225) {
  const origin = zones.find(({ name }) => name === zone)?.origin ?? [0, 0, 0];
  const pose = { do: 'setPose', entity: 'Ann', to: [x - origin[0], 0, 20 - origin[2]], yaw: Math.PI / 2 };
  nats.publish(`wits.v1.wits.zone.${zone}.commands`, JSON.stringify(pose));
  await sleep(50);
}
console.log(`Ann stops in ${zone}, with ${nearby} others nearby`);
clearInterval(watching);
await nats.drain();
