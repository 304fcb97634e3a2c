// Generated from api/ by ./dev generate. Do not edit.
import { idAt } from '../heap.js';

/** Every body, as one typed array for each field. A vector takes three elements: x, y and z. */
export class Bodies {
  count = 0;
  /** The entity. */
  entity = new Float64Array(0);
  /** The value that it was spawned with. */
  userData = new Float64Array(0);
  /** The position of its feet. */
  position = new Float32Array(0);
  /** The direction that it faces. */
  yaw = new Float32Array(0);
  /** Its velocity, in metres per second. */
  velocity = new Float32Array(0);
  /** The radius of its body, or 0 if it has none. */
  radius = new Float32Array(0);
  /** The height of its body, or 0 if it has none. */
  height = new Float32Array(0);
  /** With `movedBy: host`, the velocity at which the game is asked to move it. */
  wantedVelocity = new Float32Array(0);
  /** With `movedBy: host`, the yaw to which the game is asked to turn it. */
  wantedYaw = new Float32Array(0);
}

/** @param {Bodies} bodies @param {DataView} view @param {number} at @param {number} count */
export function copyBodies(bodies, view, at, count) {
  if (bodies.count !== count) {
    bodies.count = count;
    bodies.entity = new Float64Array(count);
    bodies.userData = new Float64Array(count);
    bodies.position = new Float32Array(count * 3);
    bodies.yaw = new Float32Array(count);
    bodies.velocity = new Float32Array(count * 3);
    bodies.radius = new Float32Array(count);
    bodies.height = new Float32Array(count);
    bodies.wantedVelocity = new Float32Array(count * 3);
    bodies.wantedYaw = new Float32Array(count);
  }
  for (let index = 0; index < count; index++, at += 72) {
    bodies.entity[index] = idAt(view, at + 0);
    bodies.userData[index] = idAt(view, at + 8);
    bodies.position[3 * index + 0] = view.getFloat32(at + 16, true);
    bodies.position[3 * index + 1] = view.getFloat32(at + 20, true);
    bodies.position[3 * index + 2] = view.getFloat32(at + 24, true);
    bodies.yaw[index] = view.getFloat32(at + 28, true);
    bodies.velocity[3 * index + 0] = view.getFloat32(at + 32, true);
    bodies.velocity[3 * index + 1] = view.getFloat32(at + 36, true);
    bodies.velocity[3 * index + 2] = view.getFloat32(at + 40, true);
    bodies.radius[index] = view.getFloat32(at + 44, true);
    bodies.height[index] = view.getFloat32(at + 48, true);
    bodies.wantedVelocity[3 * index + 0] = view.getFloat32(at + 52, true);
    bodies.wantedVelocity[3 * index + 1] = view.getFloat32(at + 56, true);
    bodies.wantedVelocity[3 * index + 2] = view.getFloat32(at + 60, true);
    bodies.wantedYaw[index] = view.getFloat32(at + 64, true);
  }
}
