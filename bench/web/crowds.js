// The baselines from npm. Each only moves agents on an empty floor, to random goals within 20 m, and avoids collisions.
import { Crowd, init } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { CellSpacePartitioning, EntityManager, SeekBehavior, SeparationBehavior, Vehicle } from 'yuka';

const agentCount = 10_000;
const halfSide = 150;
const [radius, speed, stepSeconds] = [0.4, 1.8, 1 / 30];

let state = 1;
/** Returns a seeded number from -1 to 1. */
const random = () => (2 * (state = (state * 48271) % 2147483647)) / 2147483647 - 1;
const onFloor = (/** @type {number} */ at) => Math.max(2 - halfSide, Math.min(halfSide - 2, at));
/** @param {{ x: number, z: number }} from @param {number} reach */
const pointNear = ({ x, z }, reach) => ({ x: onFloor(x + reach * random()), y: 0, z: onFloor(z + reach * random()) });
const anywhere = () => pointNear({ x: 0, z: 0 }, halfSide);

/** Returns a function that steps DetourCrowd, with the settings of the native baseline. */
export async function recastCrowd() {
  await init();
  const corners = [-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1].map((each) => each * halfSide);
  const { navMesh } = generateSoloNavMesh(corners, [0, 1, 2, 0, 2, 3], { cs: 1, walkableRadius: 0, maxEdgeLen: 0 });
  if (!navMesh) throw new Error('The floor could not be baked.');
  const crowd = new Crowd(navMesh, { maxAgents: agentCount, maxAgentRadius: radius });
  const avoidance = crowd.raw.getObstacleAvoidanceParams(0);
  Object.assign(avoidance, { velBias: 0.5, adaptiveDivs: 5, adaptiveRings: 2, adaptiveDepth: 2 });
  crowd.raw.setObstacleAvoidanceParams(0, avoidance);
  const anticipateTurnsAndAvoid = 3;
  for (let count = 0; count < agentCount; count++) {
    const start = anywhere();
    const settings = { radius, maxSpeed: speed, maxAcceleration: 8, collisionQueryRange: 3 * radius };
    crowd
      .addAgent(start, { ...settings, updateFlags: anticipateTurnsAndAvoid })
      .requestMoveTarget(pointNear(start, 20));
  }
  return () => crowd.update(stepSeconds);
}

/** Returns a function that steps Yuka's vehicles, which seek and separate, with its spatial index. */
export function yukaCrowd() {
  const manager = new EntityManager();
  manager.spatialIndex = new CellSpacePartitioning(2 * halfSide, 10, 2 * halfSide, 16, 1, 16);
  for (let count = 0; count < agentCount; count++) {
    const vehicle = Object.assign(new Vehicle(), {
      maxSpeed: speed,
      updateNeighborhood: true,
      neighborhoodRadius: 3 * radius,
    });
    const seek = new SeekBehavior();
    Object.assign(vehicle.position, anywhere());
    Object.assign(seek.target, pointNear(vehicle.position, 20));
    vehicle.steering.add(seek).add(new SeparationBehavior());
    manager.add(vehicle);
  }
  return () => manager.update(stepSeconds);
}
