// Draws the floors, the walls of a map and the light map. All coordinates are in metres.
import { camera } from '../camera.js';
import { bytesOf, floatsOf } from '../protocol.js';
import { stroke } from './primitives.js';

/** @import { Cells, Ground, Mesh } from '../protocol.js' */
/** @import { Context } from './primitives.js' */

const wallColor = [122, 133, 154];
const lowFloor = [49, 56, 68];
const highFloor = [112, 128, 112];

/** @param {number[]} from @param {number[]} to @param {number} fraction */
function blend(from, to, fraction) {
  return from.map((part, index) => Math.round(part + (to[index] - part) * fraction));
}

/**
 * Turns a grid of bytes into an image.
 * @param {Cells} grid
 * @param {(cell: number) => number[]} colorOf Returns red, green, blue and alpha.
 */
function imageOf({ corner, cellSize, width, cells }, colorOf) {
  const bytes = bytesOf(cells);
  const palette = new Uint32Array(Uint8Array.from([...Array(256).keys()].flatMap(colorOf)).buffer);
  const pixels = new ImageData(new Uint8ClampedArray(Uint32Array.from(bytes, (cell) => palette[cell]).buffer), width);
  const canvas = Object.assign(document.createElement('canvas'), { width, height: pixels.height });
  canvas.getContext('2d')?.putImageData(pixels, 0, 0);
  return { canvas, x: corner[0], z: corner[2], cellSize };
}

/** @typedef {ReturnType<typeof imageOf>} Image */

/** @param {Context} context @param {Image} image @param {boolean} smooth */
function drawImage(context, { canvas, x, z, cellSize }, smooth) {
  context.imageSmoothingEnabled = smooth;
  context.drawImage(canvas, x, z, canvas.width * cellSize, canvas.height * cellSize);
}

/** @param {Float32Array} ends Two points for each line. */
function linesOf(ends) {
  const path = new Path2D();
  for (let index = 0; index < ends.length; index += 6) {
    path.moveTo(ends[index], ends[index + 2]);
    path.lineTo(ends[index + 3], ends[index + 5]);
  }
  return path;
}

/**
 * Builds a mesh's canvas paths, with the floors in bands of height from the lowest.
 * @param {Mesh} mesh
 * @param {Ground} ground
 */
function meshPaths(mesh, { low, high }) {
  const corners = floatsOf(mesh.floors);
  /** @type {Map<string, Path2D>} */
  const bands = new Map();
  for (let first = 0; first < corners.length; first += 9) {
    const [ax, ay, az, bx, by, bz, cx, cy, cz] = corners.subarray(first, first + 9);
    const fraction = Math.round((((ay + by + cy) / 3 - low[1]) / Math.max(high[1] - low[1], 4)) * 24) / 24;
    const color = `rgb(${blend(lowFloor, highFloor, fraction).join()})`;
    const path = bands.get(color) ?? new Path2D();
    bands.set(color, path);
    path.moveTo(ax, az);
    path.lineTo(bx, bz);
    path.lineTo(cx, cz);
    path.lineTo(ax, az);
  }
  return { bands, margin: mesh.margin };
}

/** @param {Ground} ground */
export function prepareGround(ground) {
  const { grids, mesh } = ground;
  return {
    ...ground,
    floors: grids.map((grid) => imageOf(grid, (cell) => [...blend(lowFloor, highFloor, cell / 255), 255])),
    walls: grids.map((grid) => imageOf(grid, (cell) => [...wallColor, cell === 0 ? 255 : 0])),
    wallLines: linesOf(floatsOf(ground.wallLines)),
    links: linesOf(floatsOf(ground.links)),
    paths: mesh && meshPaths(mesh, ground),
  };
}

/** Turns the light map into an overlay: dark blue in shadow, and warm in light. @param {Cells} levels */
export function prepareLight(levels) {
  const image = imageOf(levels, (cell) => {
    const level = cell / 255;
    return [...blend([4, 7, 20], [255, 186, 96], level ** 1.8), Math.round(205 * (1 - level) ** 1.8 + 44 * level)];
  });
  // A blur hides the aliasing along the edges of shadows.
  const context = /** @type {Context} */ (image.canvas.getContext('2d'));
  Object.assign(context, { filter: 'blur(0.8px)', globalCompositeOperation: 'copy' });
  context.drawImage(image.canvas, 0, 0);
  return image;
}

/** Draws grid lines, a round number of metres apart. @param {Context} context */
function drawGridLines(context) {
  const gap = [1, 5, 10, 50, 100, 500].find((metres) => metres * camera.scale >= 16) ?? 1000;
  const [left, , top] = camera.toWorld(0, 0);
  const [right, , bottom] = camera.toWorld(camera.width, camera.height);
  const lineWidth = 1 / camera.scale;
  context.fillStyle = '#ffffff0a';
  for (let x = Math.ceil(left / gap) * gap; x < right; x += gap) context.fillRect(x, top, lineWidth, bottom - top);
  for (let z = Math.ceil(top / gap) * gap; z < bottom; z += gap) context.fillRect(left, z, right - left, lineWidth);
}

/** @typedef {ReturnType<typeof prepareGround>} PreparedGround */

/**
 * Draws the lit floor. The canvas must be empty.
 * @param {Context} context
 * @param {PreparedGround} ground
 * @param {Image | null} light
 */
export function drawFloor(context, { floors, paths, low, high }, light) {
  for (const floor of floors) drawImage(context, floor, true);
  context.fillStyle = `rgb(${lowFloor.join()})`;
  if (floors.length === 0 && !paths) context.fillRect(low[0], low[2], high[0] - low[0], high[2] - low[2]);
  // A navmesh is inset from the walls by the agent's radius, so an outline of that width fills the gap.
  context.lineWidth = 2 * (paths?.margin ?? 0);
  context.setLineDash([]);
  for (const [color, path] of paths?.bands ?? []) {
    context.fillStyle = context.strokeStyle = color;
    context.fill(path);
    context.stroke(path);
  }
  context.globalCompositeOperation = 'source-atop';
  if (light) drawImage(context, light, true);
  drawGridLines(context);
  context.globalCompositeOperation = 'source-over';
}

/** @param {Context} context @param {PreparedGround} ground */
export function drawWalls(context, { walls, wallLines, links, paths, low, high }) {
  const pixel = 1 / camera.scale;
  for (const image of walls) drawImage(context, image, image.cellSize < pixel);
  context.beginPath();
  if (!paths && walls.length <= 1) context.rect(low[0], low[2], high[0] - low[0], high[2] - low[2]);
  stroke(context, '#3b4456', 1.5 * pixel);
  context.strokeStyle = `rgb(${wallColor.join()})`;
  context.lineWidth = Math.max(0.15, 1.5 * pixel);
  context.stroke(wallLines);
  context.strokeStyle = '#b284ff';
  context.setLineDash([5 * pixel, 4 * pixel]);
  context.stroke(links);
}
