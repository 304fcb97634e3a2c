// Floors, the walls of a map, and light. All of it is drawn in metres.
import { camera } from '../camera.js';
import { bytesOf, floatsOf } from '../protocol.js';
import { stroke } from './pen.js';

/** @import { Cells, Ground, Mesh } from '../protocol.js' */
/** @import { Pen } from './pen.js' */

const wallColor = [122, 133, 154];
const lowFloor = [49, 56, 68];
const highFloor = [112, 128, 112];

/** @param {number[]} from @param {number[]} to @param {number} share */
function blend(from, to, share) {
  return from.map((part, index) => Math.round(part + (to[index] - part) * share));
}

/** @param {Cells} grid @param {(cell: number) => number[]} colorOf Red, green, blue and alpha. */
function imageOf({ corner, cellSize, width, cells }, colorOf) {
  const bytes = bytesOf(cells);
  const palette = new Uint32Array(Uint8Array.from([...Array(256).keys()].flatMap(colorOf)).buffer);
  const pixels = new ImageData(new Uint8ClampedArray(Uint32Array.from(bytes, (cell) => palette[cell]).buffer), width);
  const canvas = Object.assign(document.createElement('canvas'), { width, height: pixels.height });
  canvas.getContext('2d')?.putImageData(pixels, 0, 0);
  return { canvas, x: corner[0], z: corner[2], cellSize };
}

/** @typedef {ReturnType<typeof imageOf>} Image */

/** @param {Pen} pen @param {Image} image @param {boolean} smooth */
function drawImage(pen, { canvas, x, z, cellSize }, smooth) {
  pen.imageSmoothingEnabled = smooth;
  pen.drawImage(canvas, x, z, canvas.width * cellSize, canvas.height * cellSize);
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

/** The floors in bands of height, from the lowest. @param {Mesh} mesh @param {Ground} ground */
function meshPaths(mesh, { low, high }) {
  const corners = floatsOf(mesh.floors);
  /** @type {Map<string, Path2D>} */
  const bands = new Map();
  for (let first = 0; first < corners.length; first += 9) {
    const [ax, ay, az, bx, by, bz, cx, cy, cz] = corners.subarray(first, first + 9);
    const share = Math.round((((ay + by + cy) / 3 - low[1]) / Math.max(high[1] - low[1], 4)) * 24) / 24;
    const color = `rgb(${blend(lowFloor, highFloor, share).join()})`;
    const path = bands.get(color) ?? new Path2D();
    bands.set(color, path);
    path.moveTo(ax, az);
    path.lineTo(bx, bz);
    path.lineTo(cx, cz);
    path.lineTo(ax, az);
  }
  return { bands, margin: mesh.margin, walls: linesOf(floatsOf(mesh.walls)), links: linesOf(floatsOf(mesh.links)) };
}

/** @param {Ground} ground */
export function prepareGround(ground) {
  const { grid, mesh } = ground;
  return {
    ...ground,
    floor: grid && imageOf(grid, (cell) => [...blend(lowFloor, highFloor, cell / 255), 255]),
    walls: grid && imageOf(grid, (cell) => [...wallColor, cell === 0 ? 255 : 0]),
    paths: mesh && meshPaths(mesh, ground),
  };
}

/** Night blue where it is dark, and a warm wash where it is bright. @param {Cells} levels */
export function prepareLight(levels) {
  const image = imageOf(levels, (cell) => {
    const level = cell / 255;
    return [...blend([4, 7, 20], [255, 186, 96], level ** 1.8), Math.round(205 * (1 - level) ** 1.8 + 44 * level)];
  });
  // A blur hides the steps along a shadow's edge.
  const pen = /** @type {Pen} */ (image.canvas.getContext('2d'));
  Object.assign(pen, { filter: 'blur(0.8px)', globalCompositeOperation: 'copy' });
  pen.drawImage(image.canvas, 0, 0);
  return image;
}

/** Lines a round number of metres apart. @param {Pen} pen */
function drawRuling(pen) {
  const gap = [1, 5, 10, 50, 100, 500].find((metres) => metres * camera.scale >= 16) ?? 1000;
  const [left, , top] = camera.toWorld(0, 0);
  const [right, , bottom] = camera.toWorld(camera.width, camera.height);
  const hair = 1 / camera.scale;
  pen.fillStyle = '#ffffff0a';
  for (let x = Math.ceil(left / gap) * gap; x < right; x += gap) pen.fillRect(x, top, hair, bottom - top);
  for (let z = Math.ceil(top / gap) * gap; z < bottom; z += gap) pen.fillRect(left, z, right - left, hair);
}

/** @typedef {ReturnType<typeof prepareGround>} ReadyGround */

/** Onto an empty canvas. @param {Pen} pen @param {ReadyGround} ground @param {Image | null} light */
export function drawFloor(pen, { floor, paths, low, high }, light) {
  if (floor) drawImage(pen, floor, true);
  pen.fillStyle = `rgb(${lowFloor.join()})`;
  if (!floor && !paths) pen.fillRect(low[0], low[2], high[0] - low[0], high[2] - low[2]);
  // A navmesh stops short of the walls by a body's radius, which the outline makes up.
  pen.lineWidth = 2 * (paths?.margin ?? 0);
  pen.setLineDash([]);
  for (const [color, path] of paths?.bands ?? []) {
    pen.fillStyle = pen.strokeStyle = color;
    pen.fill(path);
    pen.stroke(path);
  }
  pen.globalCompositeOperation = 'source-atop';
  if (light) drawImage(pen, light, true);
  drawRuling(pen);
  pen.globalCompositeOperation = 'source-over';
}

/** @param {Pen} pen @param {ReadyGround} ground */
export function drawWalls(pen, { walls, paths, low, high }) {
  const pixel = 1 / camera.scale;
  if (walls) drawImage(pen, walls, walls.cellSize < pixel);
  pen.beginPath();
  if (!paths) pen.rect(low[0], low[2], high[0] - low[0], high[2] - low[2]);
  stroke(pen, '#3b4456', 1.5 * pixel);
  if (!paths) return;
  pen.strokeStyle = `rgb(${wallColor.join()})`;
  pen.lineWidth = Math.max(0.15, 1.5 * pixel);
  pen.stroke(paths.walls);
  pen.strokeStyle = '#b284ff';
  pen.setLineDash([5 * pixel, 4 * pixel]);
  pen.stroke(paths.links);
}
