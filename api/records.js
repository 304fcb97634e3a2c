// The enumerations and records that functions take and return. Their C++ types are written by hand, except `Bearing`.
import {
  bool,
  double,
  duration,
  entity,
  enumeration,
  field,
  float,
  int,
  list,
  optional,
  record,
  symbol,
  textView,
  uint64,
  value,
  vector,
} from './types.js';
import { status } from './status.js';

export const passage = enumeration(
  'Passage',
  'CollisionChannel',
  'PASSAGE',
  'A collision channel: something that an obstacle can block.',
  ['walk', 'sight', 'shot', 'light', 'sound'],
);
export const nodeStatus = enumeration(
  'Status',
  'NodeStatus',
  'TICK',
  'The status of a node or an action. `running` means that it continues on the next tick.',
  ['success', 'failure', 'running'],
);
export const progress = enumeration('Progress', 'MoveStatus', 'MOVE', 'The status of a move.', [
  'idle',
  'walking',
  'arrived',
  'unreachable',
  'stuck',
]);
export const lineOfFire = enumeration(
  'LineOfFire',
  'LineOfFire',
  'FIRE',
  'Whether a shot could hit its target. An ally is in the way only with `friendlyFire`.',
  ['clear', 'blocked', 'allyInWay'],
);
export const relation = enumeration('Relation', 'Relation', 'RELATION', 'How one team or entity regards another.', [
  'hostile',
  'neutral',
  'friendly',
]);
const stance = enumeration(
  'Stance',
  'Stance',
  'STANCE',
  "An NPC's attitude toward an entity, from its engagement rules.",
  ['attack', 'flee', 'ignore', 'approach'],
);
const pathStatus = enumeration(
  'Path::Status',
  'PathStatus',
  'PATH',
  'Whether a path reaches its goal, ends short of it or does not exist.',
  ['found', 'partial', 'unreachable'],
);
const answer = enumeration('Answer', 'NodeOutcome', 'OUTCOME', "The result of a node's last tick.", [
  'success',
  'failure',
  'running',
  'aborted',
  'none',
]);
const verdict = enumeration(
  'SightReport::Verdict',
  'SightVerdict',
  'SIGHT',
  'That a target is in view, or else the first test of sight that it fails.',
  [
    'inView',
    'noEyes',
    'inactive',
    'invisible',
    'ignored',
    'outsideTerritory',
    'tooFar',
    'outsideCone',
    'blocked',
    'tooDark',
  ],
);

export const spot = record('Spot', 'A perception record: what an NPC knows about one entity or noise.', [
  field('who', entity, 'The perceived entity; none for a noise whose source is unknown'),
  field('source', symbol, 'The sense: `sight`, `glimpse`, `told`, `sound`, `touch` or one that the game defines'),
  field('position', vector, 'The last known position'),
  field('age', float, 'The seconds since the entity was at that position', {
    from: 'static_cast<float>((now - value.time).inSeconds())',
  }),
  field('strength', float, 'The current strength of the stimulus, from 0 to 1', { from: 'value.strengthAt(now)' }),
  field('inSight', bool, 'Whether the entity has been spotted and is still visible', { from: 'value.inSight()' }),
  field('present', bool, 'Whether the NPC currently sees or touches the entity', { from: 'value.present()' }),
  field('velocity', vector, 'The velocity when it was last seen, in metres per second'),
  field('seenAt', duration, 'The world time of the last confirmed contact; far in the past if there has been none'),
  field('expiresAt', duration, 'The world time at which the record expires', { from: 'value.until' }),
  field('awareness', float, 'The detection progress of sight, from 0 to 1'),
  field('relation', relation, "The NPC's relation toward the entity"),
  field('stance', stance, "The NPC's attitude toward it"),
  field('attacker', bool, 'Whether the entity has damaged the NPC'),
  field('dead', bool, 'Whether it was found dead'),
  field('player', bool, 'Whether it has been seen to be a player'),
  field('hazard', bool, 'Whether it is a hazard, such as a fire'),
  field('alarming', bool, 'Whether the stimulus calls for investigation whoever caused it'),
  field('dealtWith', bool, 'Whether `dealWith` has marked the record as handled'),
  field('touching', bool, 'Whether the entity is within touch range'),
  field('inView', bool, 'Whether it is visible, at any level of awareness'),
  field('inFocus', bool, 'Whether it is in the main view cone, and not only in the peripheral one'),
  field('tag', symbol, 'The kind of lead: `body`, `door`, `light`, `object`, `alarm` or the type of a noise'),
]);

export const ally = record('Ally', 'A nearby friendly entity.', [
  field('entity', entity, 'The ally', { key: 'id' }),
  field('position', vector, 'Its position'),
  field('velocity', vector, 'Its velocity, in metres per second'),
  field('health', float, 'Its fraction of maximum health, from 0 to 1'),
  field('sameGroup', bool, "Whether its brain has the same `group` as the NPC's"),
  field('yaw', float, 'The direction that it faces'),
]);

export const searchGoal = record('SearchGoal', "Where a squad's search sends one member.", [
  field('position', vector, 'The place to look at'),
  field('hidingPlace', entity, 'The smart object to check there, if any'),
]);

export const queryResult = record('QueryResult', 'The answer to a position query.', [
  field('status', nodeStatus, 'Whether a point has been found, or the query is still running'),
  field('position', vector, 'The best point'),
]);

export const queryPoint = record('QueryPoint', 'One point of a position query.', [
  field('position', vector, 'The point'),
  field('passed', bool, 'Whether it passed every filter'),
  field('score', float, 'The sum of its weighted scores, if it passed'),
  field(
    'lostOn',
    symbol,
    'The test that it failed, or else the one in which it fell furthest behind the winner; or `claimed` or `reachable`',
  ),
]);

export const cover = record('Cover', 'What a place offers as cover from one threat.', [
  field('low', bool, 'Whether the NPC must crouch to be shielded'),
  field('peek', optional(vector), 'The nearest place from which it can fire toward the threat'),
]);

export const threatEntry = record('ThreatEntry', 'One row of a threat table.', [
  field('who', entity, 'The enemy'),
  field('threat', float, 'Its threat'),
]);

export const advice = record(
  'Advice',
  'A squad assignment: the target, slot and attack token that a squad gives to one member.',
  [
    field('target', entity, 'The enemy to engage'),
    field('position', vector, 'Where the member should stand'),
    field('mayAttack', bool, 'False while the member waits for its turn'),
  ],
);

export const gait = record(
  'Gait',
  'The parameters of a move.',
  [
    field('speed', float, 'Metres per second, above 0', { required: true }),
    field('arriveRadius', float, 'The distance from the goal at which the NPC stops', { byDefault: 0.5 }),
    field('waypointRadius', float, 'The distance from a corner at which it turns toward the next', { byDefault: 0.3 }),
    field('reportsArrival', bool, 'Whether the `arrived` event fires', { byDefault: true }),
    field('repathInterval', duration, 'The minimum time between two path searches for a moving goal', {
      byDefault: 0.5,
    }),
  ],
  { input: true },
);

export const body = record(
  'Body',
  "An entity's pose, velocity and size.",
  [
    field('entity', entity, 'The entity'),
    field('userData', uint64, 'The value that it was spawned with'),
    field('position', vector, 'The position of its feet'),
    field('yaw', float, 'The direction that it faces'),
    field('velocity', vector, 'Its velocity, in metres per second'),
    field('radius', float, 'The radius of its body, or 0 if it has none'),
    field('height', float, 'The height of its body, or 0 if it has none'),
    field('wantedVelocity', vector, 'With `movedBy: host`, the velocity at which the game is asked to move it'),
    field('wantedYaw', float, 'With `movedBy: host`, the yaw to which the game is asked to turn it'),
  ],
  { cs: 'BodyState' },
);

export const path = record(
  'Path',
  'The result of a pathfinding query.',
  [
    field('status', pathStatus, 'Whether it reaches the goal'),
    field('points', list(vector), 'Its corners, from the start on. In C and C#, the next such query overwrites them'),
    field('length', double, 'Its length in metres'),
    field('gridLength', optional(double), 'On a grid, the length of the best 8-way path before string pulling'),
  ],
  { cs: 'PathResult' },
);

export const blackboardEntry = record(
  'BlackboardEntry',
  'One key of a blackboard.',
  [
    field('key', symbol, 'The key'),
    field('value', value, 'Its value'),
    field('written', duration, 'The world time of the last write'),
    field('expires', duration, 'The world time at which it expires; far in the future if it has no lifetime'),
  ],
  { cpp: 'Blackboard::Entry' },
);

export const nodeReport = record('NodeReport', 'The state of one node of a behaviour tree or state machine.', [
  field('path', textView, "Its position: `0` is a tree's root, and `0.2` is the root's third child"),
  field('kind', textView, 'Its node type'),
  field('id', textView, 'Its `id`, or the name of a state'),
  field('parent', int, 'The index of its parent in the report, counted from 0. The root is its own parent', {
    from: 'static_cast<int>(value.parent)',
  }),
  field('answer', answer, 'The result of its last tick'),
]);

export const sightReport = record('SightReport', 'Why one entity does or does not see another.', [
  field('verdict', verdict, 'The outcome'),
  field('text', textView, 'The outcome as a sentence'),
  field('distance', float, 'The distance to the target'),
  field('range', float, "The watcher's sight range at the target's angle"),
  field('angle', float, "The angle between the watcher's facing and the target, in degrees"),
  field('widestAngle', float, 'The largest such angle at which the watcher sees at that distance'),
  field('blockedAt', optional(vector), 'The point at which the line of sight is blocked'),
  field('blocker', entity, 'The obstacle that blocks it, if that is an entity'),
  field('light', float, "The light level at the target's chest, from 0 to 1"),
  field('lightNeeded', float, 'The light level that the watcher requires'),
  field('awareness', float, "The watcher's awareness of the target, from 0 to 1"),
]);

export const stepStats = record('StepStats', 'Counts of the work in the last step.', [
  field('dt', duration, 'The length of the last step that advanced time'),
  field('looks', uint64, 'The number of sight updates'),
  field('thinks', uint64, 'The number of AI ticks'),
  field('routes', uint64, 'The number of path searches'),
  field('routesWaiting', uint64, 'The number of bodies that are still queued for a path search'),
]);

export const phaseTime = record(
  'PhaseTime',
  'The wall-clock time of one phase of a step.',
  [field('name', textView, 'The name of the phase'), field('micros', double, 'Its time in microseconds')],
  { cpp: 'StepStats::Phase' },
);

export const subsystem = enumeration('Subsystem', 'Subsystem', 'SUBSYSTEM', 'What a block of memory is for.', [
  'other',
  'world',
  'level',
  'navigation',
  'perception',
  'decisions',
  'movement',
  'combat',
  'scripts',
  'network',
  'recording',
  'symbols',
]);

export const enumerations = [passage, nodeStatus, progress, lineOfFire, relation, stance, pathStatus, answer, verdict];
export const records = [
  spot,
  ally,
  advice,
  searchGoal,
  threatEntry,
  gait,
  body,
  status,
  path,
  blackboardEntry,
  nodeReport,
  sightReport,
  stepStats,
  phaseTime,
  queryResult,
  queryPoint,
  cover,
];
