// What the pointer does on the canvas while the scene is being edited.
import { camera } from '../camera.js';
import { clampToWorld, ground, storey } from '../level.js';
import { app, notify, redraw, sendAction, update } from '../state.js';
import { change, editing } from './documents.js';
import { handlesOf, routePath } from './scene_handles.js';
import * as nodes from './scene_nodes.js';
import { samePath, valueAt, withValue } from './values.js';

/** @import { Path, Settings, Vec3 } from '../protocol.js' */
/** @import { Change } from './scene_handles.js' */
/** @import { Placed } from './scene_nodes.js' */
/** @typedef {(from: Vec3, to: Vec3) => (Change & { selects?: Path }) | null} Edit What a drag, or a click, changes. */

/** Each tool's name, and what the user does with it. */
export const tools = {
  select: ['Select', 'Drag a node or a handle. Alt turns off the grid, and Delete removes'],
  room: ['Room', 'Drag from one corner to the opposite one'],
  wall: ['Wall', 'Drag from one end to the other'],
  door: ['Door', 'Click a wall to put a door in it'],
  character: ['Character', 'Click to place a character with the chosen preset'],
  waypoint: ['Waypoint', 'Click to add waypoints to the selected character’s route'],
  player: ['Player', 'Click to place a player'],
  light: ['Light', 'Click to place a lamp'],
  object: ['Smart object', 'Click to place something that characters can use'],
};

export const sceneTools = {
  /** @type {keyof tools} */
  tool: 'select',
  preset: 'guard',
  /** The waypoint or corner of a leash that Delete removes. @type {Path | null} */
  point: null,
  /** The scene as the drag in progress would leave it. @type {Settings | null} */
  preview: null,
};

export const isEditingScene = () =>
  app.panel === 'edit' && editing.doc?.kind === 'scene' && editing.doc.id === app.frame?.editor.scene;

export const sceneHint = () => tools[sceneTools.tool][1];

/** @param {Settings} scene */
export const selectedNode = (scene) => nodes.placedNodes(scene).find(({ path }) => samePath(path, editing.selected));

/** Selects a node, and its character in the game. @param {Path | null} path */
export async function selectNode(path) {
  editing.selected = path;
  editing.chosen = editing.doc?.id ?? ''; // Otherwise the panel would follow the character to its brain.
  sceneTools.point = null;
  update({ follow: null });
  const node = path && valueAt(editing.doc?.value, path);
  if (!node?.name || nodes.componentIndex(node, 'brain', 'behavior_tree', 'state_machine') < 0) return;
  const entity = await sendAction('find', { text: node.name });
  if (entity) update({ selected: entity });
}

/** Changes the scene. A node that changes is spawned again, so its character is then selected again. @param {Path} path @param {unknown} value */
export async function changeScene(path, value) {
  await change(path, value);
  const { point } = sceneTools;
  selectNode(editing.selected);
  sceneTools.point = point;
}

export function deleteSelection() {
  const path = sceneTools.point ?? editing.selected;
  if (!isEditingScene() || !path) return;
  if (!sceneTools.point) editing.selected = null;
  sceneTools.point = null;
  changeScene(path, undefined);
}

/** @param {Vec3} a @param {Vec3} b */
const pixelsBetween = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]) * camera.scale;

/** Returns the node at a point: one that is only a point if there is one near, or else the smallest box. @param {Settings} scene @param {Vec3} point */
function nodeUnder(scene, point, boxesOnly = false) {
  const rank = (/** @type {Placed} */ { node, space, box }) => {
    const distance = pixelsBetween(space.at, point);
    // The middle of a group may lie on one of its parts, which then comes first.
    if (!box) return distance > 11 || boxesOnly ? Infinity : distance + (node.components ? -11 : 1e12);
    const local = nodes.toLocal(space, point);
    const isInside = [0, 2].every((axis) => Math.abs(local[axis]) <= box.half[axis] + 4 / camera.scale);
    return isInside ? box.half[0] * box.half[2] : Infinity;
  };
  const height = storey();
  return nodes
    .placedNodes(scene)
    .filter((each) => nodes.hasPlace(each) && (height === null || Math.abs(each.space.at[1] - height - 1) < 2.5))
    .filter((each) => rank(each) < Infinity)
    .sort((a, b) => rank(a) - rank(b))[0];
}

/** @param {Vec3} point @param {Vec3} from @param {Vec3} to @returns {Vec3} */
const shifted = ([x, y, z], from, to) => [x + to[0] - from[0], y + to[1] - from[1], z + to[2] - from[2]];

/** @param {Settings} scene @param {Vec3} point @returns {Edit | null} */
function selectTool(scene, point) {
  const selected = selectedNode(scene);
  const handles = selected && nodes.hasPlace(selected) ? handlesOf(scene, selected, camera.scale) : [];
  // A first waypoint often lies under its character, which is then the one to move. A thin wall is all handles.
  const isOnNode = selected && pixelsBetween(selected.space.at, point) < 4;
  const handle = isOnNode ? undefined : handles.find(({ at }) => pixelsBetween(at, point) < 7);
  if (handle) {
    sceneTools.point = handle.path ?? null;
    return (from, to) => (to === from ? null : handle.drag([to[0], shifted(handle.at, from, to)[1], to[2]]));
  }
  const placed = nodeUnder(scene, point);
  selectNode(placed?.path ?? null);
  if (!placed) return null;
  return (from, to) => {
    const position = nodes.toLocal(placed.parent, shifted(placed.space.at, from, to));
    const value = nodes.written(position, placed.node.transform?.position);
    if (to === from) return null;
    return (
      nodes.wallWithDoorMoved(scene, placed, position) ?? { path: [...placed.path, 'transform', 'position'], value }
    );
  };
}

/** @param {Settings} scene @returns {Edit | null} */
function waypointTool(scene) {
  const selected = selectedNode(scene);
  const route = selected && routePath(selected);
  if (route) return (_, to) => ({ path: [...route, valueAt(scene, route)?.length ?? 0], value: nodes.written(to) });
  notify('Select a character first, and then add its waypoints.');
  return null;
}

/** Returns the node that a tool adds, or null if the drag is too short for it. @param {Settings} scene @param {Vec3} from @param {Vec3} to */
function newNode(scene, from, to) {
  const { tool, preset } = sceneTools;
  const nameOf = nodes.namerFor(scene);
  const [across, down] = [Math.abs(to[0] - from[0]), Math.abs(to[2] - from[2])];
  const above = (/** @type {number} */ height) => to.with(1, to[1] + height);
  if (tool === 'room') return across >= 1 && down >= 1 ? nodes.roomBetween(nameOf, from, to) : null;
  if (tool === 'wall') return across + down > 0 ? nodes.wallBetween(nameOf('Wall'), from, to) : null;
  if (tool === 'door') return nodes.nodeAt(nameOf('Door'), above(1.5), nodes.doorComponent([1, 1.5, 0.15]));
  if (tool === 'light') return nodes.nodeAt(nameOf('Lamp'), above(2.5), { component: 'light', range: 8 });
  if (tool === 'object')
    return nodes.nodeAt(nameOf('Object'), to, { component: 'smart_object', tags: ['seat'], seconds: 5 });
  if (tool === 'player') return nodes.nodeAt(nameOf('Player'), to, { component: 'player' });
  return nodes.nodeAt(nameOf(preset.charAt(0).toUpperCase() + preset.slice(1)), to, { component: 'brain', preset });
}

/** @param {Settings} scene @param {Vec3} point @returns {Edit | null} */
function editAt(scene, point) {
  const { tool } = sceneTools;
  if (tool === 'select') return selectTool(scene, point);
  if (tool === 'waypoint') return waypointTool(scene);
  const wall = tool === 'door' ? nodeUnder(scene, point, true) : undefined;
  if (wall?.box && nodes.componentIndex(wall.node, 'door') < 0) {
    const { half } = wall.box;
    if (half[1] * wall.space.scale[1] < 0.9) {
      notify(`${wall.node.name ?? 'That'} is too low for a door.`);
      return null;
    }
    return (_, to) => {
      const value = nodes.wallWithDoor(nodes.namerFor(scene), wall, half, to);
      return { path: wall.path, value, selects: [...wall.path, 'children', value.children.length - 1] };
    };
  }
  const path = ['nodes', scene.nodes?.length ?? 0];
  return (from, to) => {
    const value = newNode(scene, from, to);
    return value && { path, value, selects: path };
  };
}

/** @param {Vec3} point @param {boolean} isFree */
function snapped(point, isFree) {
  const perMetre = isFree ? 100 : 2;
  return clampToWorld(/** @type {Vec3} */ (point.map((part) => Math.round(part * perMetre) / perMetre)));
}

/** @param {Vec3} point @returns {Promise<Vec3>} */
async function onGround([x, , z]) {
  return [x, ground.value?.mesh ? (storey() ?? 0) : ((await sendAction('height', { point: [x, 0, z] })) ?? 0), z];
}

/**
 * Begins what a press on the canvas does to the scene. Returns null if it does nothing, so that a drag pans.
 * @param {Vec3} point @param {boolean} isFree Whether to ignore the grid.
 */
export function sceneGesture(point, isFree) {
  const scene = isEditingScene() ? editing.doc?.value : null;
  const edit = scene && editAt(scene, point);
  if (!scene || !edit) return null;
  const from = snapped(point, isFree);
  let to = from;
  const cancel = () => {
    sceneTools.preview = null;
    redraw();
  };
  return {
    cancel,
    /** @param {Vec3} moved @param {boolean} free */
    move(moved, free) {
      to = snapped(moved, free);
      const result = edit(from, to);
      sceneTools.preview = result && withValue(scene, result.path, result.value);
      redraw();
    },
    async finish() {
      const start = await onGround(from);
      // The scene may have changed since the press, as after a quick click before this one.
      const latest = sceneTools.tool === 'select' ? edit : editAt(editing.doc?.value ?? scene, point);
      const result = latest?.(start, to === from ? start : await onGround(to));
      cancel();
      if (!result) return;
      editing.selected = result.selects ?? editing.selected;
      await changeScene(result.path, result.value);
    },
  };
}
