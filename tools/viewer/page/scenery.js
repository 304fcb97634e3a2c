// The level, fetched when it changes and kept ready to draw.
import { camera, clamp } from './camera.js';
import { prepareGround, prepareLight } from './draw/ground.js';
import { app, Remote } from './state.js';

/** @import { Fixture, Frame, Vec3, Window } from './protocol.js' */

export const ground = new Remote('ground', prepareGround);
/** @type {Remote<Fixture[]>} */
export const fixtures = new Remote('fixtures', undefined, 30);
export const light = new Remote('light', prepareLight, 120);

/** The one that the camera is set to follow, if it is there. */
export function followed() {
  return app.follow === 'selected' ? app.frame?.subject : app.follow && app.frame?.player;
}

/** The height of the floor that is shown, or null for all. */
export function storey() {
  const storeys = ground.value?.mesh?.storeys ?? [];
  if (app.storey === 'all' || storeys.length === 0) return null;
  if (app.storey !== 'auto') return app.storey;
  const height = (followed() || app.frame?.subject || app.frame?.player)?.at[1];
  if (height === undefined) return null;
  const below = storeys.findLast((each) => each < height + 1) ?? storeys[0];
  // Between two storeys, as on a long ramp, it keeps up in steps.
  return Math.abs(height - below) < 1 ? below : Math.round(height);
}

/** The program refuses a vector that leaves the world, and the camera may. @param {Vec3} vector */
export function withinWorld(vector) {
  return /** @type {Vec3} */ (vector.map((metres) => clamp(metres, -16_384, 16_384)));
}

/** @param {Vec3} centre @param {Vec3} half @returns {Window} */
function windowOf(centre, half) {
  return { centre: withinWorld(centre), half: withinWorld(half), storey: storey() };
}

export function windowShown() {
  return windowOf([camera.x, 0, camera.z], camera.half);
}

/** A little more than is on screen, and the same until the camera has moved some way. @returns {Window} */
function windowToLight() {
  const size = 1.25 ** Math.ceil(Math.log(camera.half[0]) / Math.log(1.25));
  const snap = (/** @type {number} */ metres) => (Math.round((metres * 4) / size) * size) / 4;
  return windowOf([snap(camera.x), 0, snap(camera.z)], [size * 1.25, 0, size * (camera.height / camera.width + 0.25)]);
}

/** @param {Frame} frame */
export function refreshScenery(frame) {
  ground.get([storey(), frame.groundKey], { window: windowShown() });
  fixtures.get([frame.fixturesKey]);
  const window = windowToLight();
  if (frame.lightKey && ground.value) light.get([frame.lightKey, window], { window });
}
