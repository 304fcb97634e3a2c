// The types of the server's responses. The protocol is private: the page and the server always come from one build.
import { post } from './connection.js';

/** @typedef {[number, number, number]} Vec3 */
/** @typedef {string} Packed Bytes in Base64. */
/** @typedef {'full' | 'minimal' | 'cones'} Style */
/** @typedef {'local' | 'shared' | 'attached' | 'recorded'} Mode */
/** @typedef {{ title: string, debug: Style | 'off', selected: number, mode: Mode, canRestart: boolean }} Hello */
/** @typedef {{ centre: Vec3, half: Vec3, storey: number | null }} Viewport */

/**
 * @typedef {{ id: number, name: string, at: Vec3, yaw: number, radius: number, alert: number, color?: string,
 *   shape?: string, health?: [number, number], player?: true, dead?: true, asleep?: true, pose?: string,
 *   crouched?: true,
 *   aim?: Vec3 }} Character
 * @typedef {Character & { light: number, noise: number, canUse?: string }} Player
 * @typedef {{ kind: string, at: Vec3, size: number }} Prop
 * @typedef {{ kind: string, entity: number, at: Vec3, age: number, to?: Vec3, text?: string, amount?: number }} Effect
 * @typedef {{ step: number, time: number, type: string, text: string, from?: string, to?: string,
 *   reason?: string, weight?: number }} LogLine
 * @typedef {{ entity: number, isState: boolean, at: Vec3, text: string, color: number, backing: number }} DebugLabel
 * @typedef {{ points: Packed, fills: Packed, lines: Packed, labels: DebugLabel[], leftOut: number }} Debug
 */

/**
 * @typedef {{ who: string, source: string, at: Vec3, age: number, strength: number, awareness: number,
 *   dealtWith: boolean }} Spot
 * @typedef {{ target: Character, verdict: number, text: string, distance: number, range: number, angle: number,
 *   widestAngle: number, blockedAt: Vec3 | null, blocker: string, light: number, lightNeeded: number,
 *   awareness: number }} Sight
 * @typedef {Character & { team: string, preset: string, state: string, label: string, squad: string, role: string,
 *   script: string, runner: number, speed: number, spots: Spot[], blackboard: [string, string][],
 *   debugValues: [string, string, string][], changes: LogLine[], sight?: Sight | null, statuses?: string,
 *   graphKey?: string, remote: boolean, ownSettings?: Settings | null }} Selected
 * @typedef {{ rows: (Character & { preset: string, state: string })[], count: number }} Roster
 */

/**
 * A state machine's node has `transitions`, whose `from` and `to` are indices into its children.
 * @typedef {{ index: number, kind: string, id: string, label: string, params: object | null, children: GraphNode[],
 *   role?: string, transitions?: Transition[] }} GraphNode
 * @typedef {{ from?: number, to: number, reason: string, after: number, onTree?: string,
 *   condition?: GraphNode }} Transition
 * @typedef {{ name: string, key: string, root: GraphNode }} Graph
 */

/**
 * @typedef {{ entity: number, name: string, state: string }} Breakpoint
 * @typedef {{ step: number, first: number, last: number, time: number, dt: number, paused: boolean,
 *   pauseReason: string, waitingEdits: number,
 *   speed: number, differsAt: number, timeOfDay: string, breakpoints: Breakpoint[] }} Clock
 * @typedef {{ steps: number[], phases: Record<string, number>, counts: Record<string, number>, characters: number,
 *   entities: number, routesWaiting: number, historyBytes: number, historyCap: number, hash?: string }} Profile
 * @typedef {{ version: number, definitionsVersion: number, groundKey: string, fixturesKey: string, lightKey: string,
 *   clock: Clock,
 *   player: Player | null, problems: { file: string, line: number, message: string }[], characters: Character[],
 *   dots: Packed, props: Prop[], effects: Effect[], deaths: LogLine[], debug?: Debug, selection: Selected | null,
 *   story?: LogLine[], profile?: Profile, notices: { number: number, text: string }[],
 *   earlierRuns: { number: number, restarted: boolean, seconds: number }[], editor: EditorStatus }} Frame
 */

/**
 * @typedef {{ corner: Vec3, cellSize: number, width: number, cells: Packed }} Cells
 * @typedef {{ storeys: number[], margin: number, floors: Packed }} Mesh
 * @typedef {{ low: Vec3, high: Vec3, grids: Cells[], mesh?: Mesh, wallLines: Packed, links: Packed }} Ground
 * @typedef {{ look: string, name: string, corners: Vec3[], bottom: number, top: number }} Fixture
 */

/**
 * @typedef {Record<string, any>} Settings
 * @typedef {(string | number)[]} Path The keys and indices that lead to a value.
 * @typedef {{ version: number, scene: string, changed: string[], conflicts: { file: string, values: string[] }[], broken: string[],
 *   canUndo: boolean, canRedo: boolean, needsRestart: boolean }} EditorStatus
 * @typedef {{ files: string[], presets: string[], builtIn: string[] }} Catalogue
 * @typedef {{ path: Path | null, isError: boolean, message: string }} Problem
 * @typedef {{ id: string, kind: string, file: string, base?: string, value: Settings, original?: Settings,
 *   problems: Problem[] }} Doc
 * @typedef {{ type?: string | string[], enum?: string[], const?: string, anyOf?: Schema[], $ref?: string,
 *   allOf?: { if: Schema, then: Schema }[], properties?: Record<string, Schema>, required?: string[],
 *   additionalProperties?: Schema | boolean, items?: Schema, minItems?: number, definitions?: Record<string, Schema>,
 *   description?: string, default?: any, minimum?: number, exclusiveMinimum?: number, maximum?: number,
 *   'x-unit'?: string }} Schema
 * @typedef {{ role: 'composite' | 'decorator' | 'condition' | 'action' | 'state', params: Schema }} NodeType
 * @typedef {{ files: Record<string, Schema>, nodes: Record<string, NodeType> }} Schemas
 */

/** The server received the request and rejected it. Any other error means that the request did not get through. */
export class RequestError extends Error {}

/**
 * @param {string} name
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(name, body = {}) {
  const reply = JSON.parse(await post(name, JSON.stringify(body)));
  if ('error' in reply) throw new RequestError(reply.error);
  return reply.value;
}

/** @param {Packed} packed */
export function bytesOf(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** @param {Packed} packed */
export function floatsOf(packed) {
  return new Float32Array(bytesOf(packed).buffer);
}
