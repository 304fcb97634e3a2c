// The level's geometry and lighting, fetched when they change and cached in a form that is ready to draw.
import { camera, clamp } from './camera.js';
import { prepareGround, prepareLight } from './draw/ground.js';
import { app, CachedRequest } from './state.js';

/** @import { Fixture, Frame, Vec3, Viewport } from './protocol.js' */

export const ground = new CachedRequest('ground', prepareGround);
/** @type {CachedRequest<Fixture[]>} */
export const fixtures = new CachedRequest('fixtures', undefined, 30);
export const light = new CachedRequest('light', prepareLight, 120);

/** Returns the character that the camera follows, if it exists at this step. */
export function followed() {
  return app.follow === 'selected' ? app.frame?.selection : app.follow && app.frame?.player;
}

/** Returns the floor height of the storey that is shown, or null for all storeys. */
export function storey() {
  const storeys = ground.value?.mesh?.storeys ?? [];
  if (app.storey === 'all' || storeys.length === 0) return null;
  if (app.storey !== 'auto') return app.storey;
  const height = (followed() || app.frame?.selection || app.frame?.player)?.at[1];
  if (height === undefined) return null;
  const below = storeys.findLast((each) => each < height + 1) ?? storeys[0];
  // Between two storeys, as on a long ramp, follow the height in whole metres.
  return Math.abs(height - below) < 1 ? below : Math.round(height);
}

/**
 * Clamps a vector to the world's extent. The camera may leave the world, but the server rejects such a vector.
 * @param {Vec3} vector
 */
export function clampToWorld(vector) {
  return /** @type {Vec3} */ (vector.map((metres) => clamp(metres, -16_384, 16_384)));
}

/** @param {Vec3} centre @param {Vec3} half @returns {Viewport} */
function viewportOf(centre, half) {
  return { centre: clampToWorld(centre), half: clampToWorld(half), storey: storey() };
}

export function currentViewport() {
  return viewportOf([camera.x, 0, camera.z], camera.half);
}

/**
 * Returns the light map's area: the viewport with a margin, snapped so that small camera moves need no new map.
 * @returns {Viewport}
 */
function lightMapViewport() {
  const size = 1.25 ** Math.ceil(Math.log(camera.half[0]) / Math.log(1.25));
  const snap = (/** @type {number} */ metres) => (Math.round((metres * 4) / size) * size) / 4;
  return viewportOf(
    [snap(camera.x), 0, snap(camera.z)],
    [size * 1.25, 0, size * (camera.height / camera.width + 0.25)],
  );
}

/** @param {Frame} frame */
export function refreshLevel(frame) {
  ground.get([storey(), frame.groundKey], { window: currentViewport() });
  fixtures.get([frame.fixturesKey]);
  const window = lightMapViewport();
  if (frame.lightKey && ground.value) light.get([frame.lightKey, window], { window });
}
