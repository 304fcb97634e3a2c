// The points of a selected node that can be dragged, and the change that each drag makes.
import { componentIndex, componentsOf, toLocal, toWorld, vectorOf, written } from './scene_nodes.js';
import { valueAt, withValue } from './values.js';

/** @import { Path, Settings, Vec3 } from '../protocol.js' */
/** @import { Placed } from './scene_nodes.js' */

/**
 * @typedef {{ path: Path, value: unknown }} Change
 * @typedef {object} Handle
 * @property {'waypoint' | 'leash' | 'corner' | 'facing'} kind
 * @property {Vec3} at
 * @property {(to: Vec3) => Change} drag
 * @property {Path} [path] The item of a list that the handle stands for
 */

/** Returns the path of a character's list of waypoints, which need not exist yet. @param {Placed} placed */
export function routePath({ node, path }) {
  const index = componentIndex(node, 'brain', 'patrol');
  if (index < 0) return null;
  return [
    ...path,
    'components',
    index,
    'route',
    ...(componentsOf(node)[index].route?.spline ? ['spline', 'points'] : []),
  ];
}

/** @param {Settings} scene @param {Path | null} list @param {Handle['kind']} kind @returns {Handle[]} */
function pointHandles(scene, list, kind) {
  const points = list && valueAt(scene, list);
  if (!list || !Array.isArray(points)) return [];
  return points.map((point, index) => {
    const path = [...list, index];
    return { kind, path, at: vectorOf(point), drag: (to) => ({ path, value: written(to, point) }) };
  });
}

/** Returns the centre and the radius of a character's own leash, if that is a circle. @param {Placed} placed */
export function leashCircle({ node, space }) {
  const { leash, leashCenter } = componentsOf(node)[componentIndex(node, 'brain')] ?? {};
  return typeof leash === 'number' && leash > 0
    ? { centre: leashCenter ? vectorOf(leashCenter) : space.at, radius: leash }
    : null;
}

/** @param {Settings} scene @param {Placed} placed @returns {Handle[]} */
function leashHandles(scene, placed) {
  const brain = [...placed.path, 'components', componentIndex(placed.node, 'brain')];
  const circle = leashCircle(placed);
  if (!circle) return pointHandles(scene, [...brain, 'leash'], 'leash');
  const [x, y, z] = circle.centre;
  const resize = (/** @type {Vec3} */ to) => Math.max(0.5, Math.round(Math.hypot(to[0] - x, to[2] - z) * 10) / 10);
  const centre = [...brain, 'leashCenter'];
  return [
    { kind: 'leash', at: [x + circle.radius, y, z], drag: (to) => ({ path: [...brain, 'leash'], value: resize(to) }) },
    // The handle that moves the circle is on its far side, because its centre is often the character's own place.
    {
      kind: 'leash',
      at: [x - circle.radius, y, z],
      drag: (to) => ({ path: centre, value: written([to[0] + circle.radius, to[1], to[2]], valueAt(scene, centre)) }),
    },
  ];
}

/** Each side of a box moves while the opposite one stays. @param {Settings} scene @param {Placed} placed @returns {Handle[]} */
function sideHandles(scene, { path, node, box, space, parent }) {
  if (!box) return [];
  return [0, 2].flatMap((axis) =>
    [-1, 1].map((sign) => {
      const along = (/** @type {number} */ offset) => toWorld(space, [0, 0, 0].with(axis, offset));
      const drag = (/** @type {Vec3} */ to) => {
        const size = Math.max(0.1, sign * toLocal(space, to)[axis] + box.half[axis]);
        const position = written(toLocal(parent, along(sign * (size / 2 - box.half[axis]))), node.transform?.position);
        const half = written(box.half.with(axis, size / 2), valueAt(scene, box.path));
        return {
          path,
          value: withValue(withValue(node, box.path.slice(path.length), half), ['transform', 'position'], position),
        };
      };
      return /** @type {Handle} */ ({ kind: 'corner', at: along(sign * box.half[axis]), drag });
    }),
  );
}

/** @param {Placed} placed @param {number} metres How far ahead the handle is. @returns {Handle} */
function facingHandle({ path, node, space, parent }, metres) {
  const [x, y, z] = space.at;
  const drag = (/** @type {Vec3} */ to) => {
    const notch = Math.PI / 12;
    const yaw = Math.round((Math.atan2(to[0] - x, to[2] - z) - parent.yaw) / notch) * notch;
    const { rotation } = node.transform ?? {};
    return { path: [...path, 'transform', 'rotation'], value: written(vectorOf(rotation).with(1, yaw), rotation) };
  };
  return { kind: 'facing', at: [x + Math.sin(space.yaw) * metres, y, z + Math.cos(space.yaw) * metres], drag };
}

/** @param {Settings} scene @param {Placed} placed @param {number} scale Pixels per metre. @returns {Handle[]} */
export function handlesOf(scene, placed, scale) {
  const ahead = (placed.box?.half[2] ?? 0) * placed.space.scale[2] + 34 / scale;
  return [
    ...pointHandles(scene, routePath(placed), 'waypoint'),
    ...leashHandles(scene, placed),
    ...sideHandles(scene, placed),
    facingHandle(placed, ahead),
  ];
}
