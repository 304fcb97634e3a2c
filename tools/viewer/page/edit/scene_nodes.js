// Where the nodes of a scene document stand, and the nodes that the scene editor makes.
import { freeName, isGroup, samePath, withValue } from './values.js';

/** @import { Path, Settings, Vec3 } from '../protocol.js' */

/**
 * A node's own space, as seen from above. Tilts are ignored.
 * @typedef {{ at: Vec3, yaw: number, scale: Vec3 }} Space
 * @typedef {{ path: Path, node: Settings, parent: Space, space: Space, box: { path: Path, half: Vec3 } | null }} Placed
 */

/** @type {Space} */
const worldSpace = { at: [0, 0, 0], yaw: 0, scale: [1, 1, 1] };

/** @param {any} value A vector in either of its JSON forms. @param {number} [absent] @returns {Vec3} */
export const vectorOf = (value, absent = 0) =>
  /** @type {Vec3} */ (
    ['x', 'y', 'z'].map((axis, index) => Number(value ? (value[index] ?? value[axis] ?? 0) : absent))
  );

/** Returns a vector rounded to the millimetre, in the form that `like` has. @param {number[]} vector @param {any} [like] */
export function written(vector, like) {
  const [x, y, z] = vector.map((part) => Math.round(part * 1000) / 1000 + 0);
  if (!like || Array.isArray(like)) return [x, y, z];
  return Object.fromEntries(Object.entries({ x, y, z }).filter(([axis, part]) => part !== 0 || axis in like));
}

/** @param {Space} space @param {number[]} point @returns {Vec3} */
export function toWorld({ at, yaw, scale }, point) {
  const [x, y, z] = point.map((part, axis) => part * scale[axis]);
  return [at[0] + x * Math.cos(yaw) + z * Math.sin(yaw), at[1] + y, at[2] - x * Math.sin(yaw) + z * Math.cos(yaw)];
}

/** @param {Space} space @param {number[]} point @returns {Vec3} */
export function toLocal({ at, yaw, scale }, point) {
  const [x, y, z] = point.map((part, axis) => part - at[axis]);
  const turned = [x * Math.cos(yaw) - z * Math.sin(yaw), y, x * Math.sin(yaw) + z * Math.cos(yaw)];
  return /** @type {Vec3} */ (turned.map((part, axis) => part / (scale[axis] || 1)));
}

/** @param {Settings} node @returns {Settings[]} */
export const componentsOf = (node) => (Array.isArray(node.components) ? node.components.map(Object) : []);

/** Returns the index of a node's first component of one of these types, or -1. @param {Settings} node @param {...string} types */
export const componentIndex = (node, ...types) =>
  componentsOf(node).findIndex(({ component }) => types.includes(String(component).toLowerCase()));

/** @param {Settings} node @param {Path} path */
function boxOf(node, path) {
  const [door, body] = [componentIndex(node, 'door'), componentIndex(node, 'physics_body')];
  const component = componentsOf(node)[door >= 0 ? door : body];
  if (!component) return null;
  const half = door >= 0 ? (component.halfExtents ?? [0.5, 1, 0.1]) : (component.shape?.halfExtents ?? [0.5, 0.5, 0.5]);
  return {
    path: [...path, 'components', ...(door >= 0 ? [door] : [body, 'shape']), 'halfExtents'],
    half: vectorOf(half),
  };
}

/** @param {any} nodes @param {Path} list @param {Space} parent @returns {Placed[]} */
function place(nodes, list, parent) {
  return (Array.isArray(nodes) ? nodes.map(Object) : []).flatMap((node, index) => {
    const { position, rotation, scale } = node.transform ?? {};
    const space = {
      at: toWorld(parent, vectorOf(position)),
      yaw: parent.yaw + vectorOf(rotation)[1],
      scale: /** @type {Vec3} */ (vectorOf(scale, 1).map((part, axis) => part * parent.scale[axis])),
    };
    const path = [...list, index];
    return [
      { path, node, parent, space, box: boxOf(node, path) },
      ...place(node.children, [...path, 'children'], space),
    ];
  });
}

/** @type {WeakMap<Settings, Placed[]>} */
const cache = new WeakMap();

/** Returns every node of a scene, each before its children. @param {Settings} scene */
export function placedNodes(scene) {
  if (!cache.has(scene)) cache.set(scene, place(scene.nodes, ['nodes'], worldSpace));
  return cache.get(scene) ?? [];
}

/** Returns whether a node stands anywhere. One that only holds settings does not. @param {Placed} placed */
export const hasPlace = ({ node, box }) =>
  Boolean(node.transform?.position || box) || componentIndex(node, 'brain', 'player', 'smart_object', 'spawner') >= 0;

/** Returns a function that gives each new node of a scene a name of its own. @param {Settings} scene */
export function namerFor(scene) {
  const taken = new Set(placedNodes(scene).map(({ node }) => node.name));
  return (/** @type {string} */ wanted) => {
    const name = freeName(wanted, taken);
    taken.add(name);
    return name;
  };
}

/** @param {string} name @param {number[]} position @param {...Settings} components */
export const nodeAt = (name, position, ...components) => ({
  name,
  transform: { position: written(position) },
  components,
});

const wallHeight = 3;
const wallThickness = 0.5;

/** Returns a wall between two points on the ground. @param {string} name @param {number[]} from @param {number[]} to */
export function wallBetween(name, from, to) {
  const [x, z] = [to[0] - from[0], to[2] - from[2]];
  const isAlongZ = x === 0 && z !== 0;
  const half = [Math.hypot(x, z) / 2 + wallThickness / 2, wallHeight / 2, wallThickness / 2];
  const shape = { halfExtents: written(isAlongZ ? half.toReversed() : half) };
  const wall = nodeAt(name, [from[0] + x / 2, from[1] + wallHeight / 2, from[2] + z / 2], {
    component: 'physics_body',
    shape,
  });
  if (x === 0 || z === 0) return wall;
  return { ...wall, transform: { ...wall.transform, rotation: written([0, Math.atan2(-z, x), 0]) } };
}

/** Returns a group of four walls. @param {(wanted: string) => string} nameOf @param {number[]} from @param {number[]} to */
export function roomBetween(nameOf, from, to) {
  const name = nameOf('Room');
  const [x, z] = [Math.abs(to[0] - from[0]) / 2, Math.abs(to[2] - from[2]) / 2];
  const sides = { north: [-x, -z, x, -z], east: [x, -z, x, z], south: [-x, z, x, z], west: [-x, -z, -x, z] };
  const children = Object.entries(sides).map(([side, [x1, z1, x2, z2]]) =>
    wallBetween(nameOf(`${name} ${side} wall`), [x1, 0, z1], [x2, 0, z2]),
  );
  return { name, transform: { position: written([(from[0] + to[0]) / 2, from[1], (from[2] + to[2]) / 2]) }, children };
}

/** @param {number[]} halfExtents */
export const doorComponent = (halfExtents) => ({
  component: 'door',
  halfExtents: written(halfExtents),
  opensFor: ['enemies', 'neutral', 'players'],
});

/**
 * Returns a group that takes a wall's place: a door near `point`, and what is left of the wall on each side.
 * @param {(wanted: string) => string} nameOf @param {Placed} wall @param {Vec3} half @param {Vec3} point
 */
export function wallWithDoor(nameOf, { node, space }, half, point) {
  const along = half[0] >= half[2] ? 0 : 2;
  const halfDoor = Math.min(1 / space.scale[along], half[along]);
  const middle = Math.min(Math.max(toLocal(space, point)[along], halfDoor - half[along]), half[along] - halfDoor);
  const at = (/** @type {number} */ offset) => [0, 0, 0].with(along, offset);
  const components = componentsOf(node);
  const body = components[componentIndex(node, 'physics_body')];
  const pieces = [
    [-half[along], middle - halfDoor],
    [middle + halfDoor, half[along]],
  ].flatMap(([start, end]) => {
    const shape = { ...body.shape, halfExtents: written(half.with(along, (end - start) / 2)) };
    return end - start > 0.01
      ? [
          nodeAt(nameOf(`${String(node.name ?? 'Wall').replace(/ part( \d+)?$/, '')} part`), at((start + end) / 2), {
            ...body,
            shape,
          }),
        ]
      : [];
  });
  const door = nodeAt(
    nameOf('Door'),
    at(middle),
    doorComponent(half.with(along, halfDoor).with(2 - along, 0.15 / space.scale[2 - along])),
  );
  const others = components.filter((each) => each !== body);
  return {
    ...node,
    components: others.length > 0 ? others : undefined,
    children: [...(node.children ?? []), ...pieces, door],
  };
}

/**
 * Returns a door's parent with the door moved along its wall, and the wall on each side resized to fit. Returns null
 * unless the door stands between two boxes of the same parent.
 * @param {Settings} scene @param {Placed} door @param {Vec3} position The wanted one, relative to the parent.
 */
export function wallWithDoorMoved(scene, door, position) {
  const group = placedNodes(scene).find(({ path }) => samePath(path, door.path.slice(0, -2)));
  if (!group || !door.box || componentIndex(door.node, 'door') < 0 || door.space.yaw !== group.space.yaw) return null;
  const along = door.box.half[0] >= door.box.half[2] ? 0 : 2;
  const middleOf = (/** @type {Placed} */ { node }) => vectorOf(node.transform?.position);
  const halfOf = (/** @type {Placed} */ { box }) => box?.half[along] ?? 0;
  const siblings = placedNodes(scene).filter((each) => each.box && each.parent === group.space);
  const [left, right] = [-1, 1].map((side) =>
    siblings.find((each) => {
      const offset = middleOf(each).map((part, axis) => part - middleOf(door)[axis]);
      return Math.hypot(side * offset[along] - halfOf(each) - halfOf(door), offset[2 - along]) < 0.01;
    }),
  );
  if (!left || !right) return null;
  const wanted = position[along] - middleOf(door)[along];
  const shift = Math.min(Math.max(wanted, 0.1 - 2 * halfOf(left)), 2 * halfOf(right) - 0.1);
  /** @type {[Placed, number, number][]} */
  const changes = [
    [door, shift, 0],
    [left, shift / 2, shift / 2],
    [right, shift / 2, -shift / 2],
  ];
  let value = group.node;
  const set = (/** @type {Path} */ path, /** @type {Vec3} */ vector, /** @type {number} */ more) =>
    (value = withValue(value, path.slice(group.path.length), written(vector.with(along, vector[along] + more))));
  for (const [each, moves, grows] of changes) {
    set([...each.path, 'transform', 'position'], middleOf(each), moves);
    if (each.box) set(each.box.path, each.box.half, grows);
  }
  return { path: group.path, value };
}

/** Returns `value` with each reference to an entity renamed. @param {any} value @param {string} from @param {string} to @returns {any} */
export function withReferencesRenamed(value, from, to) {
  if (Array.isArray(value)) return value.map((each) => withReferencesRenamed(each, from, to));
  if (!isGroup(value)) return value;
  const refers = /^(entity|target|by|who|leader|formationLeader)$/;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [
      key,
      each === from && refers.test(key) ? to : withReferencesRenamed(each, from, to),
    ]),
  );
}
