// Draws what the scene editor can take hold of: where each node starts, and the handles of the selected one.
import { camera } from '../camera.js';
import { editing } from '../edit/documents.js';
import { handlesOf, leashCircle } from '../edit/scene_handles.js';
import { hasPlace, placedNodes, toWorld } from '../edit/scene_nodes.js';
import { isEditingScene, sceneTools, selectedNode } from '../edit/scene_tools.js';
import { samePath, startsWith } from '../edit/values.js';
import { circle, fill, palette, polyline, stroke, typeface } from './primitives.js';

/** @import { Handle } from '../edit/scene_handles.js' */
/** @import { Placed } from '../edit/scene_nodes.js' */
/** @import { Context } from './primitives.js' */

const colors = { waypoint: palette.green, leash: palette.orange, corner: palette.white, facing: palette.blue };

/** @param {Context} context @param {Placed} placed @param {boolean} isMarked */
function drawNode(context, { space, box }, isMarked) {
  const [x, y] = camera.toScreen(space.at);
  if (box && isMarked) {
    const corners = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
      [-1, -1],
    ];
    polyline(
      context,
      corners.map(([across, down]) => camera.toScreen(toWorld(space, [across * box.half[0], 0, down * box.half[2]]))),
    );
    fill(context, '#56a8ff40');
    stroke(context, palette.blue, 2);
  } else if (!box && x > -10 && y > -10 && x < camera.width + 10 && y < camera.height + 10) {
    polyline(context, [
      [x, y - 8],
      [x + 8, y],
      [x, y + 8],
      [x - 8, y],
      [x, y - 8],
    ]);
    fill(context, isMarked ? '#56a8ffb0' : '#0b0e1470');
    stroke(context, isMarked ? palette.white : '#b4bdd0', 1.25);
  }
}

/** @param {Context} context @param {Placed} selected @param {Handle[]} handles */
function drawHandles(context, selected, handles) {
  const line = (/** @type {Handle['kind']} */ kind, /** @type {number[][]} */ points) => {
    polyline(context, points);
    stroke(context, colors[kind], 1.5, [5, 4]);
  };
  for (const kind of /** @type {const} */ (['waypoint', 'leash'])) {
    const points = handles.filter((each) => each.kind === kind && each.path).map(({ at }) => camera.toScreen(at));
    line(kind, [...points, ...points.slice(0, 1)]);
  }
  const leash = leashCircle(selected);
  if (leash) circle(context, camera.toScreen(leash.centre), leash.radius * camera.scale);
  if (leash) stroke(context, colors.leash, 1.5, [5, 4]);
  context.font = `bold 10px ${typeface}`;
  for (const { kind, at, path } of handles) {
    const position = camera.toScreen(at);
    if (kind === 'facing') line(kind, [camera.toScreen(selected.space.at), position]);
    circle(context, position, kind === 'waypoint' ? 8 : 4.5);
    fill(context, colors[kind]);
    stroke(context, samePath(path ?? null, sceneTools.point) ? palette.white : palette.ink, 2);
    context.fillStyle = palette.ink;
    if (kind === 'waypoint') context.fillText(String(Number(path?.at(-1)) + 1), position[0], position[1] + 0.5);
  }
}

/** @param {Context} context */
export function drawSceneEditor(context) {
  const scene = isEditingScene() && (sceneTools.preview ?? editing.doc?.value);
  if (!scene) return;
  const selected = selectedNode(scene);
  // What a drag is adding is marked too, since the game does not have it yet.
  const firstNew = editing.doc?.value.nodes?.length;
  for (const placed of placedNodes(scene).filter(hasPlace))
    drawNode(
      context,
      placed,
      Boolean(selected && startsWith(placed.path, selected.path)) || Number(placed.path[1]) >= firstNew,
    );
  if (selected && hasPlace(selected)) drawHandles(context, selected, handlesOf(scene, selected, camera.scale));
}
