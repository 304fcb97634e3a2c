// Generated from api/ by ./dev generate. Do not edit.
import { refuse, withKeys } from '../checks.js';
/** @import { Heap, Value, Vec3 } from '../heap.js' */

/**
 * A collision channel: something that an obstacle can block.
 * @typedef {'walk' | 'sight' | 'shot' | 'light' | 'sound'} CollisionChannel
 */
/** @type {readonly CollisionChannel[]} */
export const collisionChannelValues = ['walk', 'sight', 'shot', 'light', 'sound'];

/**
 * The status of a node or an action. `running` means that it continues on the next tick.
 * @typedef {'success' | 'failure' | 'running'} NodeStatus
 */
/** @type {readonly NodeStatus[]} */
export const nodeStatusValues = ['success', 'failure', 'running'];

/**
 * The status of a move.
 * @typedef {'idle' | 'walking' | 'arrived' | 'unreachable' | 'stuck'} MoveStatus
 */
/** @type {readonly MoveStatus[]} */
export const moveStatusValues = ['idle', 'walking', 'arrived', 'unreachable', 'stuck'];

/**
 * Whether a shot could hit its target. An ally is in the way only with `friendlyFire`.
 * @typedef {'clear' | 'blocked' | 'allyInWay'} LineOfFire
 */
/** @type {readonly LineOfFire[]} */
export const lineOfFireValues = ['clear', 'blocked', 'allyInWay'];

/**
 * How one team or entity regards another.
 * @typedef {'hostile' | 'neutral' | 'friendly'} Relation
 */
/** @type {readonly Relation[]} */
export const relationValues = ['hostile', 'neutral', 'friendly'];

/**
 * An NPC's attitude toward an entity, from its engagement rules.
 * @typedef {'attack' | 'flee' | 'ignore' | 'approach'} Stance
 */
/** @type {readonly Stance[]} */
export const stanceValues = ['attack', 'flee', 'ignore', 'approach'];

/**
 * Whether a path reaches its goal, ends short of it or does not exist.
 * @typedef {'found' | 'partial' | 'unreachable'} PathStatus
 */
/** @type {readonly PathStatus[]} */
export const pathStatusValues = ['found', 'partial', 'unreachable'];

/**
 * The result of a node's last tick.
 * @typedef {'success' | 'failure' | 'running' | 'aborted' | 'none'} NodeOutcome
 */
/** @type {readonly NodeOutcome[]} */
export const nodeOutcomeValues = ['success', 'failure', 'running', 'aborted', 'none'];

/**
 * That a target is in view, or else the first test of sight that it fails.
 * @typedef {'inView' | 'noEyes' | 'inactive' | 'invisible' | 'ignored' | 'outsideTerritory' | 'tooFar' | 'outsideCone' | 'blocked' | 'tooDark'} SightVerdict
 */
/** @type {readonly SightVerdict[]} */
export const sightVerdictValues = ['inView', 'noEyes', 'inactive', 'invisible', 'ignored', 'outsideTerritory', 'tooFar', 'outsideCone', 'blocked', 'tooDark'];

/**
 * What a block of memory is for.
 * @typedef {'other' | 'world' | 'level' | 'navigation' | 'perception' | 'decisions' | 'movement' | 'combat' | 'scripts' | 'network' | 'recording' | 'symbols'} Subsystem
 */
/** @type {readonly Subsystem[]} */
export const subsystemValues = ['other', 'world', 'level', 'navigation', 'perception', 'decisions', 'movement', 'combat', 'scripts', 'network', 'recording', 'symbols'];

/**
 * A perception record: what an NPC knows about one entity or noise.
 * @typedef {object} Spot
 * @property {number} who The perceived entity; none for a noise whose source is unknown
 * @property {string} source The sense: `sight`, `glimpse`, `told`, `sound`, `touch` or one that the game defines
 * @property {Vec3} position The last known position
 * @property {number} age The seconds since the entity was at that position
 * @property {number} strength The current strength of the stimulus, from 0 to 1
 * @property {boolean} inSight Whether the entity has been spotted and is still visible
 * @property {boolean} present Whether the NPC currently sees or touches the entity
 * @property {Vec3} velocity The velocity when it was last seen, in metres per second
 * @property {number} seenAt The world time of the last confirmed contact; far in the past if there has been none
 * @property {number} expiresAt The world time at which the record expires
 * @property {number} awareness The detection progress of sight, from 0 to 1
 * @property {Relation} relation The NPC's relation toward the entity
 * @property {Stance} stance The NPC's attitude toward it
 * @property {boolean} attacker Whether the entity has damaged the NPC
 * @property {boolean} dead Whether it was found dead
 * @property {boolean} player Whether it has been seen to be a player
 * @property {boolean} hazard Whether it is a hazard, such as a fire
 * @property {boolean} alarming Whether the stimulus calls for investigation whoever caused it
 * @property {boolean} dealtWith Whether `dealWith` has marked the record as handled
 * @property {boolean} touching Whether the entity is within touch range
 * @property {boolean} inView Whether it is visible, at any level of awareness
 * @property {boolean} inFocus Whether it is in the main view cone, and not only in the peripheral one
 * @property {string} tag The kind of lead: `body`, `door`, `light`, `object`, `alarm` or the type of a noise
 */
/** @param {Heap} heap @param {number} at @returns {Spot} */
export const readSpot = (heap, at) => ({
  who: heap.getId(at + 0),
  source: heap.getText(at + 8),
  position: heap.getVector(at + 12),
  age: heap.getFloat(at + 24),
  strength: heap.getFloat(at + 28),
  inSight: heap.getBool(at + 32),
  present: heap.getBool(at + 36),
  velocity: heap.getVector(at + 40),
  seenAt: heap.getDouble(at + 56),
  expiresAt: heap.getDouble(at + 64),
  awareness: heap.getFloat(at + 72),
  relation: relationValues[heap.getInt(at + 76)],
  stance: stanceValues[heap.getInt(at + 80)],
  attacker: heap.getBool(at + 84),
  dead: heap.getBool(at + 88),
  player: heap.getBool(at + 92),
  hazard: heap.getBool(at + 96),
  alarming: heap.getBool(at + 100),
  dealtWith: heap.getBool(at + 104),
  touching: heap.getBool(at + 108),
  inView: heap.getBool(at + 112),
  inFocus: heap.getBool(at + 116),
  tag: heap.getText(at + 120),
});

/** @param {Heap} heap @param {Spot} value */
export function putSpot(heap, value) {
  if (!value?.position) refuse('a spot', value);
  const at = heap.temporary(128);
  heap.setId(at + 0, value.who);
  heap.setVector(at + 12, value.position);
  return at;
}

/**
 * A nearby friendly entity.
 * @typedef {object} Ally
 * @property {number} entity The ally
 * @property {Vec3} position Its position
 * @property {Vec3} velocity Its velocity, in metres per second
 * @property {number} health Its fraction of maximum health, from 0 to 1
 * @property {boolean} sameGroup Whether its brain has the same `group` as the NPC's
 * @property {number} yaw The direction that it faces
 */
/** @param {Heap} heap @param {number} at @returns {Ally} */
export const readAlly = (heap, at) => ({
  entity: heap.getId(at + 0),
  position: heap.getVector(at + 8),
  velocity: heap.getVector(at + 20),
  health: heap.getFloat(at + 32),
  sameGroup: heap.getBool(at + 36),
  yaw: heap.getFloat(at + 40),
});

/**
 * A squad assignment: the target, slot and attack token that a squad gives to one member.
 * @typedef {object} Advice
 * @property {number} target The enemy to engage
 * @property {Vec3} position Where the member should stand
 * @property {boolean} mayAttack False while the member waits for its turn
 */
/** @param {Heap} heap @param {number} at @returns {Advice} */
export const readAdvice = (heap, at) => ({
  target: heap.getId(at + 0),
  position: heap.getVector(at + 8),
  mayAttack: heap.getBool(at + 20),
});

/**
 * Where a squad's search sends one member.
 * @typedef {object} SearchGoal
 * @property {Vec3} position The place to look at
 * @property {number} hidingPlace The smart object to check there, if any
 */
/** @param {Heap} heap @param {number} at @returns {SearchGoal} */
export const readSearchGoal = (heap, at) => ({
  position: heap.getVector(at + 0),
  hidingPlace: heap.getId(at + 16),
});

/**
 * One row of a threat table.
 * @typedef {object} ThreatEntry
 * @property {number} who The enemy
 * @property {number} threat Its threat
 */
/** @param {Heap} heap @param {number} at @returns {ThreatEntry} */
export const readThreatEntry = (heap, at) => ({
  who: heap.getId(at + 0),
  threat: heap.getFloat(at + 8),
});

/**
 * The parameters of a move.
 * @typedef {object} Gait
 * @property {number} speed Metres per second, above 0
 * @property {number} [arriveRadius] The distance from the goal at which the NPC stops
 * @property {number} [waypointRadius] The distance from a corner at which it turns toward the next
 * @property {boolean} [reportsArrival] Whether the `arrived` event fires
 * @property {number} [repathInterval] The minimum time between two path searches for a moving goal
 */
/** @param {Heap} heap @param {Gait} value */
export function putGait(heap, value) {
  withKeys(value, ['speed', 'arriveRadius', 'waypointRadius', 'reportsArrival', 'repathInterval']);
  const at = heap.temporary(48);
  heap.setFloat(at + 0, value.speed);
  if (value.arriveRadius !== undefined) {
    heap.setFloat(at + 4, value.arriveRadius);
    heap.setBool(at + 8, true);
  }
  if (value.waypointRadius !== undefined) {
    heap.setFloat(at + 12, value.waypointRadius);
    heap.setBool(at + 16, true);
  }
  if (value.reportsArrival !== undefined) {
    heap.setBool(at + 20, value.reportsArrival);
    heap.setBool(at + 24, true);
  }
  if (value.repathInterval !== undefined) {
    heap.setDouble(at + 32, value.repathInterval);
    heap.setBool(at + 40, true);
  }
  return at;
}

/**
 * An entity's pose, velocity and size.
 * @typedef {object} BodyState
 * @property {number} entity The entity
 * @property {number} userData The value that it was spawned with
 * @property {Vec3} position The position of its feet
 * @property {number} yaw The direction that it faces
 * @property {Vec3} velocity Its velocity, in metres per second
 * @property {number} radius The radius of its body, or 0 if it has none
 * @property {number} height The height of its body, or 0 if it has none
 * @property {Vec3} wantedVelocity With `movedBy: host`, the velocity at which the game is asked to move it
 * @property {number} wantedYaw With `movedBy: host`, the yaw to which the game is asked to turn it
 */
/** @param {Heap} heap @param {number} at @returns {BodyState} */
export const readBodyState = (heap, at) => ({
  entity: heap.getId(at + 0),
  userData: heap.getId(at + 8),
  position: heap.getVector(at + 16),
  yaw: heap.getFloat(at + 28),
  velocity: heap.getVector(at + 32),
  radius: heap.getFloat(at + 44),
  height: heap.getFloat(at + 48),
  wantedVelocity: heap.getVector(at + 52),
  wantedYaw: heap.getFloat(at + 64),
});

/**
 * An entity's status, for animation and display. A field that does not apply to the entity is empty or 0.
 * @typedef {object} EntityStatus
 * @property {string} team Its team (faction)
 * @property {boolean} player Whether it has a `player` component
 * @property {string} preset The name of its brain's preset
 * @property {string} state The current state of its brain, or else of its state machine or behaviour tree
 * @property {string} label The display text of that state. It is valid until the world's next step or restore
 * @property {number} alert How alert it is, from 0 (calm) to 1 (it sees or touches an enemy)
 * @property {number | null} health Its current health in points, if it has health
 * @property {number} maxHealth Its maximum health
 * @property {boolean} dead Whether it is dead
 * @property {number} phase The number that `showPhase` has set, such as the phase of a boss fight
 * @property {string} pose A hint for animation, such as `windUp`
 * @property {boolean} aiming Whether it is aiming
 * @property {Vec3 | null} aimPoint The point that it is aiming at, while it aims
 * @property {string} squad The name of its squad
 * @property {string} role Its role in a squad
 * @property {Vec3 | null} squadPosition The position that its squad has assigned to it
 * @property {string} script The id of its Lua brain
 * @property {boolean} asleep Whether it is dormant, because no player is near or the chunk under it has gone
 * @property {number} runner The peer that has authority over it. This is 0 in a world that is not shared
 * @property {string} name Its name, if it has one. It is valid until the world's next step or restore
 * @property {number} wariness How much the clues that it has found still sharpen its senses, from 0 to 1
 * @property {string} ability The ability, or the stock attack, that it is winding up
 * @property {number} windUpProgress The progress of that wind-up, from 0 to 1
 * @property {string} areaShape The shape of the area that it will affect: `circle`, `cone` or `line`
 * @property {Vec3} areaOrigin The centre of that circle, or the start of that cone or line
 * @property {number} areaYaw The direction of that cone or line
 * @property {number} areaLength The radius of that circle, or the length of that cone or line
 * @property {number} areaWidth The width of that line
 * @property {number} areaAngle The full angle of that cone, in degrees
 * @property {boolean} stunned Whether it is stunned
 * @property {number} slowed The fraction of its speed that a slow, a stun or a wind-up takes away
 * @property {Vec3} knockback The velocity at which it is being knocked back. A game applies it to a body that it
 * moves
 * @property {boolean} crouched Whether it crouches
 */
/** @param {Heap} heap @param {number} at @returns {EntityStatus} */
export const readEntityStatus = (heap, at) => ({
  team: heap.getText(at + 8),
  player: heap.getBool(at + 64),
  preset: heap.getText(at + 12),
  state: heap.getText(at + 16),
  label: heap.getText(at + 20),
  alert: heap.getFloat(at + 28),
  health: heap.getBool(at + 68) ? heap.getFloat(at + 32) : null,
  maxHealth: heap.getFloat(at + 36),
  dead: heap.getBool(at + 40),
  phase: heap.getInt(at + 44),
  pose: heap.getText(at + 24),
  aiming: heap.getBool(at + 48),
  aimPoint: heap.getBool(at + 48) ? heap.getVector(at + 52) : null,
  squad: heap.getText(at + 72),
  role: heap.getText(at + 76),
  squadPosition: heap.getBool(at + 92) ? heap.getVector(at + 80) : null,
  script: heap.getText(at + 96),
  asleep: heap.getBool(at + 100),
  runner: heap.getInt(at + 104),
  name: heap.getText(at + 4),
  wariness: heap.getFloat(at + 108),
  ability: heap.getText(at + 112),
  windUpProgress: heap.getFloat(at + 116),
  areaShape: heap.getText(at + 120),
  areaOrigin: heap.getVector(at + 124),
  areaYaw: heap.getFloat(at + 136),
  areaLength: heap.getFloat(at + 140),
  areaWidth: heap.getFloat(at + 144),
  areaAngle: heap.getFloat(at + 148),
  stunned: heap.getBool(at + 152),
  slowed: heap.getFloat(at + 156),
  knockback: heap.getVector(at + 160),
  crouched: heap.getBool(at + 172),
});

/**
 * The result of a pathfinding query.
 * @typedef {object} PathResult
 * @property {PathStatus} status Whether it reaches the goal
 * @property {Vec3[]} points Its corners, from the start on. In C and C#, the next such query overwrites them
 * @property {number} length Its length in metres
 * @property {number | null} gridLength On a grid, the length of the best 8-way path before string pulling
 */
/** @param {Heap} heap @param {number} at @returns {PathResult} */
export const readPathResult = (heap, at) => ({
  status: pathStatusValues[heap.getInt(at + 0)],
  points: heap.getArray(heap.getInt(at + 4), heap.getInt(at + 8), 12, (item) => heap.getVector(item)),
  length: heap.getDouble(at + 16),
  gridLength: heap.getBool(at + 32) ? heap.getDouble(at + 24) : null,
});

/**
 * One key of a blackboard.
 * @typedef {object} BlackboardEntry
 * @property {string} key The key
 * @property {Value} value Its value
 * @property {number} written The world time of the last write
 * @property {number} expires The world time at which it expires; far in the future if it has no lifetime
 */
/** @param {Heap} heap @param {number} at @returns {BlackboardEntry} */
export const readBlackboardEntry = (heap, at) => ({
  key: heap.getText(at + 0),
  value: heap.getValue(at + 8),
  written: heap.getDouble(at + 64),
  expires: heap.getDouble(at + 72),
});

/**
 * The state of one node of a behaviour tree or state machine.
 * @typedef {object} NodeReport
 * @property {string} path Its position: `0` is a tree's root, and `0.2` is the root's third child
 * @property {string} kind Its node type
 * @property {string} id Its `id`, or the name of a state
 * @property {number} parent The index of its parent in the report, counted from 0. The root is its own parent
 * @property {NodeOutcome} answer The result of its last tick
 */
/** @param {Heap} heap @param {number} at @returns {NodeReport} */
export const readNodeReport = (heap, at) => ({
  path: heap.getText(at + 0),
  kind: heap.getText(at + 4),
  id: heap.getText(at + 8),
  parent: heap.getInt(at + 12),
  answer: nodeOutcomeValues[heap.getInt(at + 16)],
});

/**
 * Why one entity does or does not see another.
 * @typedef {object} SightReport
 * @property {SightVerdict} verdict The outcome
 * @property {string} text The outcome as a sentence
 * @property {number} distance The distance to the target
 * @property {number} range The watcher's sight range at the target's angle
 * @property {number} angle The angle between the watcher's facing and the target, in degrees
 * @property {number} widestAngle The largest such angle at which the watcher sees at that distance
 * @property {Vec3 | null} blockedAt The point at which the line of sight is blocked
 * @property {number} blocker The obstacle that blocks it, if that is an entity
 * @property {number} light The light level at the target's chest, from 0 to 1
 * @property {number} lightNeeded The light level that the watcher requires
 * @property {number} awareness The watcher's awareness of the target, from 0 to 1
 */
/** @param {Heap} heap @param {number} at @returns {SightReport} */
export const readSightReport = (heap, at) => ({
  verdict: sightVerdictValues[heap.getInt(at + 0)],
  text: heap.getText(at + 4),
  distance: heap.getFloat(at + 8),
  range: heap.getFloat(at + 12),
  angle: heap.getFloat(at + 16),
  widestAngle: heap.getFloat(at + 20),
  blockedAt: heap.getBool(at + 36) ? heap.getVector(at + 24) : null,
  blocker: heap.getId(at + 40),
  light: heap.getFloat(at + 48),
  lightNeeded: heap.getFloat(at + 52),
  awareness: heap.getFloat(at + 56),
});

/**
 * Counts of the work in the last step.
 * @typedef {object} StepStats
 * @property {number} dt The length of the last step that advanced time
 * @property {number} looks The number of sight updates
 * @property {number} thinks The number of AI ticks
 * @property {number} routes The number of path searches
 * @property {number} routesWaiting The number of bodies that are still queued for a path search
 */
/** @param {Heap} heap @param {number} at @returns {StepStats} */
export const readStepStats = (heap, at) => ({
  dt: heap.getDouble(at + 0),
  looks: heap.getId(at + 8),
  thinks: heap.getId(at + 16),
  routes: heap.getId(at + 24),
  routesWaiting: heap.getId(at + 32),
});

/**
 * The wall-clock time of one phase of a step.
 * @typedef {object} PhaseTime
 * @property {string} name The name of the phase
 * @property {number} micros Its time in microseconds
 */
/** @param {Heap} heap @param {number} at @returns {PhaseTime} */
export const readPhaseTime = (heap, at) => ({
  name: heap.getText(at + 0),
  micros: heap.getDouble(at + 8),
});

/**
 * The answer to a position query.
 * @typedef {object} QueryResult
 * @property {NodeStatus} status Whether a point has been found, or the query is still running
 * @property {Vec3} position The best point
 */
/** @param {Heap} heap @param {number} at @returns {QueryResult} */
export const readQueryResult = (heap, at) => ({
  status: nodeStatusValues[heap.getInt(at + 0)],
  position: heap.getVector(at + 4),
});

/**
 * One point of a position query.
 * @typedef {object} QueryPoint
 * @property {Vec3} position The point
 * @property {boolean} passed Whether it passed every filter
 * @property {number} score The sum of its weighted scores, if it passed
 * @property {string} lostOn The test that it failed, or else the one in which it fell furthest behind the
 * winner; or `claimed` or `reachable`
 */
/** @param {Heap} heap @param {number} at @returns {QueryPoint} */
export const readQueryPoint = (heap, at) => ({
  position: heap.getVector(at + 0),
  passed: heap.getBool(at + 12),
  score: heap.getFloat(at + 16),
  lostOn: heap.getText(at + 20),
});

/**
 * What a place offers as cover from one threat.
 * @typedef {object} Cover
 * @property {boolean} low Whether the NPC must crouch to be shielded
 * @property {Vec3 | null} peek The nearest place from which it can fire toward the threat
 */
/** @param {Heap} heap @param {number} at @returns {Cover} */
export const readCover = (heap, at) => ({
  low: heap.getBool(at + 0),
  peek: heap.getBool(at + 16) ? heap.getVector(at + 4) : null,
});
