// A stealth game: take the gem from the vault, and bring it back to the porch. three.js and Wits read the same glTF file.
import { loadWits } from 'wits';
import { Controls } from './controls.js';
import { View } from './view.js';
/** @import { Vec3 } from 'wits' */

const stepSeconds = 1 / 30;
const topSpeed = 4.5;
const heading = /** @type {HTMLElement} */ (document.querySelector('h1'));
const playAgain = /** @type {HTMLElement} */ (document.querySelector('button'));

const download = async (/** @type {string} */ path) => (await fetch(path)).arrayBuffer();
const [wits, scene, level] = await Promise.all([loadWits(), download('vault.scene.json'), download('level.gltf')]);
export const world = wits.createWorld({
  scene: 'vault.scene.json',
  files: { 'vault.scene.json': scene, 'level.gltf': level },
});
const thief = world.find('Thief');
const positionOf = (/** @type {number} */ entity) => /** @type {Vec3} */ (world.body(entity)?.position);
const porch = positionOf(thief);
const start = world.save();

const view = new View();
await view.addLevel(level);
view.gem.position.copy(positionOf(world.find('Gem')));
document.body.append(view.renderer.domElement);

const controls = new Controls(view.renderer.domElement, (event) => {
  const toward = view.floorAt(event);
  if (toward) world.send({ do: 'throw', entity: thief, toward });
});

let moving = false;

function steer() {
  const { x, z, effort } = controls.read();
  const at = positionOf(thief);
  if (effort > 0) world.send({ do: 'walk', entity: thief, to: [at.x + x, at.y, at.z + z], speed: effort * topSpeed });
  else if (moving) world.send({ do: 'walk', entity: thief, to: at });
  moving = effort > 0;
}

/** @param {string} text */
function endGame(text) {
  heading.textContent = text;
  playAgain.hidden = false;
}

function step() {
  steer();
  world.step(stepSeconds);
  for (const event of world.events()) {
    if (event.type === 'heard') heading.textContent = `The ${world.name(event.entity).toLowerCase()} heard something`;
    if (event.type === 'spotted') heading.textContent = `The ${world.name(event.entity).toLowerCase()} has seen you`;
    if (event.type === 'died' && event.entity === thief) endGame('Caught');
  }
  const at = positionOf(thief);
  const isAt = (/** @type {Vec3} */ place) => Math.hypot(place.x - at.x, place.z - at.z) < 1.2;
  if (view.gem.visible && isAt(view.gem.position)) {
    view.gem.visible = false;
    heading.textContent = 'Now get back to the porch';
  }
  if (!view.gem.visible && isAt(porch)) endGame('You got away with the gem');
}

function restart() {
  world.restore(start);
  heading.textContent = 'Take the gem from the vault';
  view.gem.visible = playAgain.hidden = true;
}

let simulatedUntil = 0;
playAgain.addEventListener('click', restart);
restart();
view.renderer.setAnimationLoop((milliseconds) => {
  const now = milliseconds / 1000;
  for (simulatedUntil = Math.max(simulatedUntil, now - 0.25); simulatedUntil < now; simulatedUntil += stepSeconds) {
    if (playAgain.hidden) step();
  }
  view.draw(world, positionOf(thief));
});
