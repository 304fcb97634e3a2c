import { testParity } from '../ports/parity.js';
import { filesOf, importPackage } from './support.js';

const wits = await (await importPackage()).loadWits();
const files = filesOf('examples');

testParity('WebAssembly', (t, scene, steps, snapshot) => {
  const world = wits.createWorld({ scene, files });
  t.after(() => world.destroy());
  if (snapshot) world.restore(snapshot);
  const hashes = [];
  for (let step = 1; step <= steps; step++) {
    world.step(1 / 30);
    if (step % 30 === 0) hashes.push(world.hash());
  }
  return { hashes, snapshot: world.save() };
});
