// Converts a world's options to a WitsOptions.
import { setFiles, setHost } from './callbacks.js';
import { asCount, bytesOf, toJson, withKeys, WitsError } from './checks.js';
import { WitsLevel, WitsOptions } from './generated/layouts.js';
import { setNodeTypes } from './node_types.js';
/** @import { Callbacks, Files, Host } from './callbacks.js' */
/** @import { Heap } from './heap.js' */
/** @import { NodeType } from './node_types.js' */

/**
 * A level of triangles, from which a navmesh is baked.
 * @typedef {object} Level
 * @property {ArrayLike<number>} vertices x, y and z for each, in world space
 * @property {ArrayLike<number>} indices Three for each triangle, anticlockwise as seen from its walkable side
 * @property {ArrayLike<number>} [areas] An index into `areaTags` for each triangle
 * @property {string[]} [areaTags] The tags that a preset's `move.costs` can price. An empty one is plain ground
 * @property {object} [settings] Keys of the `navigation` component, such as `agentRadius`
 */

/**
 * @typedef {object} WorldOptions
 * @property {string | object} [scene] A scene, or the path in `files` of a scene file or a project folder
 * @property {Files} [files] The files that the scene uses. Wits reads no others
 * @property {number} [seed] The seed of all random numbers; 1 by default
 * @property {Level} [level] The level, if the scene has none
 * @property {Record<string, NodeType>} [nodeTypes] The game's own node types, by the name that a tree uses as `kind`
 * @property {Host} [host]
 * @property {string[]} [components] The names of the game's own components, which may have any keys
 * @property {string[]} [presetBlocks] The names of the game's own preset blocks
 * @property {boolean} [watchFiles] Whether `reload` may be used
 */

const optionNames = [
  'scene',
  'files',
  'seed',
  'level',
  'nodeTypes',
  'host',
  'components',
  'presetBlocks',
  'watchFiles',
];
const levelNames = ['vertices', 'indices', 'areas', 'areaTags', 'settings'];
const hostNames = ['ray', 'light', 'route', 'damage', 'log', 'beginPhase', 'endPhase'];

/** @param {Heap} heap @param {Level} level */
function putLevel(heap, { vertices, indices, areas, areaTags = [], settings }) {
  if (vertices.length % 3 !== 0 || indices.length % 3 !== 0 || (areas && areas.length !== indices.length / 3))
    throw new WitsError(
      'badArgument',
      'a level needs three numbers a vertex, and three indices and one area a triangle',
    );
  const at = heap.put(WitsLevel.sizeof, heap.setInt, WitsLevel.sizeof);
  heap.setInt(at + WitsLevel.vertices, heap.putBytes(bytesOf(Float32Array.from(vertices))));
  heap.setInt(at + WitsLevel.vertexCount, vertices.length / 3);
  heap.setInt(at + WitsLevel.vertexStride, 12);
  heap.setInt(at + WitsLevel.indices, heap.putBytes(bytesOf(Uint32Array.from(indices))));
  heap.setInt(at + WitsLevel.triangleCount, indices.length / 3);
  if (areas) heap.setInt(at + WitsLevel.areas, heap.putBytes(Uint8Array.from(areas)));
  heap.setInt(at + WitsLevel.areaTags, heap.putBytes(bytesOf(Uint32Array.from(areaTags, (tag) => heap.putText(tag)))));
  heap.setInt(at + WitsLevel.areaTagCount, areaTags.length);
  if (settings) heap.setText(at + WitsLevel.settings, toJson(settings));
  return at;
}

/** Returns the address of a temporary WitsOptions. @param {Callbacks} callbacks @param {WorldOptions} options */
export function putOptions(callbacks, options) {
  withKeys(options, optionNames);
  const { scene, files = {}, seed = 1, level, nodeTypes = {}, host = {}, components = [], presetBlocks = [] } = options;
  if (host.constructor === Object) withKeys(host, hostNames); // An instance of a class may have fields of its own.
  const heap = callbacks.heap;
  const at = heap.put(WitsOptions.sizeof, heap.setInt, WitsOptions.sizeof);
  if (typeof scene === 'string') heap.setText(at + WitsOptions.scenePath, scene || '.');
  else if (scene) heap.setText(at + WitsOptions.sceneText, toJson(scene, 1));
  heap.setId(at + WitsOptions.seed, asCount(seed, 'a whole number for seed'));
  if (level) heap.setInt(at + WitsOptions.level, putLevel(heap, withKeys(level, levelNames)));
  heap.setText(at + WitsOptions.components, components.join('\n'));
  heap.setText(at + WitsOptions.presetBlocks, presetBlocks.join('\n'));
  heap.setBool(at + WitsOptions.watchFiles, options.watchFiles ?? false);
  setFiles(callbacks, at, files);
  setHost(callbacks, at, host);
  setNodeTypes(callbacks, at, nodeTypes);
  return at;
}
