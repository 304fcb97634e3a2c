// The functions of `Mind`, through which a node or a script perceives and acts as one NPC.
import {
  advice,
  ally,
  blackboardEntry,
  cover,
  gait,
  lineOfFire,
  nodeStatus,
  passage,
  progress,
  queryResult,
  searchGoal,
  spot,
  threatEntry,
} from './records.js';
import {
  bool,
  document,
  double,
  duration,
  entity,
  field,
  float,
  int,
  json,
  list,
  optional,
  positionQuery,
  span,
  spelled,
  symbol,
  text,
  textView,
  uint64,
  value,
  vector,
} from './types.js';

/** @typedef {import('./types.js').ApiFunction} ApiFunction */

// What Lua is charged for a call that tests the level, affects another entity, or searches.
const query = 100;
const action = 500;
const search = 2000;

const ownSpot = spelled(optional(spot), 'const Spot*');
const target = field('spot', spot);
const goal = field('goal', vector);
const threat = field('threat', vector);
const key = field('key', symbol);
/** @param {string} name @param {number} [byDefault] */
const distance = (name, byDefault) => field(name, float, '', { byDefault, bounds: { least: 0, most: 16384 } });
const arrival = field('radius', float, '', { byDefault: 0.5 });
/** Lua has no value type, so a script names the blackboard key that holds the value. */
const heldValue = { parameters: [field('value', value)], lua: { parameters: [key] } };
const request = [field('action', symbol), field('target', entity, '', { byDefault: 0 })];

const luaSpeed = field('speed', { ...float, lua: '"walk"|"run"|number' }, '', { byDefault: 'walk' });
const wantedAbility = [field('name', symbol, '', { byDefault: '' }), field('target', entity, '', { byDefault: 0 })];
/** @param {number} radius */
const luaMove = (radius) => ({
  byHand: true,
  parameters: [goal, luaSpeed, { ...arrival, byDefault: radius }],
  note: 'The NPC keeps moving between hook calls.',
});

/** @type {ApiFunction[]} */
const state = [
  { name: 'self', returns: entity, help: "Returns the NPC's entity." },
  { name: 'now', returns: duration, help: 'Returns the world time.' },
  { name: 'position', returns: vector, help: "Returns the position of the NPC's feet." },
  { name: 'yaw', returns: float, help: 'Returns the direction that the NPC faces.' },
  { name: 'home', returns: vector, help: "Returns the NPC's home position: where it was spawned." },
  { name: 'homeYaw', returns: float, help: 'Returns the direction that the NPC faced when it was spawned.' },
  {
    name: 'preset',
    returns: spelled(document('Preset', 'JSON'), 'const Preset&'),
    cost: action,
    help: "Returns the NPC's preset, with its own overrides applied. An entity with no `brain` component has the default settings.",
  },
  {
    name: 'presetValue',
    parameters: [field('path', text)],
    returns: value,
    cost: action,
    call: (path) => `inspect::presetValue(mind.preset(), ${path})`,
    help: "Returns one number, boolean, text or vector of the NPC's preset, such as `move.run`, or an empty value.",
  },
  {
    name: 'health',
    returns: float,
    help: 'Returns the fraction of maximum health, from 0 to 1. It is 1 if the NPC has no health.',
  },
  {
    name: 'sinceDamage',
    returns: optional(duration),
    help: 'Returns the time since the NPC last took damage, or nothing if it has taken none in this life.',
  },
  { name: 'route', returns: list(vector), help: "Returns the points of the NPC's patrol route." },
  { name: 'hasRoute', returns: bool, help: 'Returns whether the NPC has a patrol route.' },
  {
    name: 'find',
    parameters: [field('name', text)],
    returns: entity,
    help: 'Returns the entity with this name, or a null entity. The NPC need not have perceived it.',
  },
  {
    name: 'customJson',
    parameters: [field('name', text)],
    returns: json,
    cost: action,
    help: "Returns the NPC's custom component of that name as JSON, or else its preset's block of that name, or else null.",
  },
  {
    name: 'setCustomJson',
    changes: true,
    parameters: [field('name', text), field('changes', json)],
    returns: bool,
    cost: search,
    help: "Merges `changes` into the NPC's custom component of that name. Returns false, and changes nothing, if it has no such component or the result is invalid.",
  },
];

/** @type {ApiFunction[]} */
const blackboard = [
  {
    name: 'blackboard',
    returns: list(blackboardEntry),
    cost: query,
    call: () => 'mind.blackboard().entries()',
    cppDeclaration: '[[nodiscard]] Blackboard& blackboard() const;',
    help: "Returns the blackboard that the NPC's brain, behaviour tree and state machine share.",
  },
  {
    name: 'get',
    parameters: [key],
    returns: value,
    call: (name) => `mind.blackboard().get(${name})`,
    help: "Returns the value of a key of the NPC's blackboard or its squad's, or an empty value.",
  },
  {
    name: 'age',
    parameters: [key],
    returns: optional(duration),
    call: (name) => `mind.blackboard().age(${name})`,
    help: 'Returns the time since a blackboard key was written, or nothing if it is absent.',
  },
  {
    name: 'set',
    parameters: [key, field('value', value), field('lifetime', optional(duration))],
    call: (...values) => `mind.blackboard().set(${values.join(', ')})`,
    help: 'Writes a blackboard key, which expires after `lifetime` if that is given. An empty value removes the key.',
    lua: { byHand: true, note: 'It raises an error if the blackboard would exceed 256 keys.' },
  },
  {
    name: 'locate',
    ...heldValue,
    returns: optional(vector),
    help: 'Converts a blackboard value to a position: a vector as it is, a sensed entity to its last known position, and any other entity to its true position. Returns nothing for other types, and for an entity that is forgotten or gone.',
  },
  {
    name: 'spotFor',
    ...heldValue,
    returns: optional(spot),
    help: 'Like `locate`, but returns a whole record for the combat functions. A vector, or an entity that is not sensed, gives a record that counts as in sight.',
  },
];

/** @type {ApiFunction[]} */
const perception = [
  {
    name: 'spots',
    returns: span(spot),
    help: "Returns the NPC's perception records, of which there are at most `memory.spots`.",
  },
  {
    name: 'enemy',
    returns: ownSpot,
    help: 'Returns `target` if the NPC currently sees or touches it, or else the nearest enemy that it does. An enemy is an entity toward which its stance is to attack.',
  },
  {
    name: 'target',
    returns: ownSpot,
    help: 'Returns the enemy that target selection has chosen. With no enemy in view and no recent attacker, it is the remembered enemy that was seen last.',
  },
  {
    name: 'lead',
    returns: ownSpot,
    help: 'Returns the point of interest to investigate: an alarming stimulus, or an entity to attack or approach, that has not been passed to `dealWith`. Records in view come first, and then the most recent.',
  },
  {
    name: 'threat',
    returns: ownSpot,
    help: 'Returns the entity to flee from: the nearest one with the stance `flee` that the NPC has seen within 3 s, or else the most recent. A hazard counts only while the NPC is inside it.',
  },
  {
    name: 'threatTable',
    returns: list(threatEntry),
    cost: query,
    help: "Returns the NPC's threat table, highest threat first. It is empty if the NPC has none.",
  },
  {
    name: 'attacker',
    returns: ownSpot,
    help: 'Returns the record of the entity that last damaged the NPC, for as long as the NPC remembers it.',
  },
  {
    name: 'spotOf',
    parameters: [field('who', entity)],
    returns: ownSpot,
    help: "Returns the NPC's perception record of `who`.",
  },
  {
    name: 'sinceNoise',
    returns: optional(duration),
    help: 'Returns the time since the NPC last heard a noise, or nothing if it remembers none.',
  },
  {
    name: 'dealWith',
    changes: true,
    parameters: [target],
    help: 'Marks a perception record as handled, so that `lead` no longer returns it.',
  },
];

/** @type {ApiFunction[]} */
const allies = [
  {
    name: 'allies',
    parameters: [distance('radius')],
    returns: span(ally),
    cost: action,
    help: 'Returns up to eight friendly entities within `radius` that have health and are alive, nearest first. They need not be perceived. The list is valid until the next call.',
  },
  {
    name: 'leader',
    returns: optional(vector),
    help: "Returns the true position of the NPC's leader, or nothing if it has none.",
  },
  {
    name: 'advice',
    returns: optional(advice),
    help: "Returns the NPC's squad assignment, or nothing if it should act alone. The assigned position follows the target's position as this NPC knows it.",
  },
  { name: 'squad', returns: symbol, help: "Returns the name of the NPC's squad, which is empty if it is in none." },
  { name: 'role', returns: symbol, help: "Returns the NPC's squad role, such as `melee`, `ranged` or `healer`." },
  {
    name: 'groupSeed',
    returns: uint64,
    help: 'Returns a seed that all NPCs of one `group` share, for random choices that they must agree on.',
  },
];

/** @type {ApiFunction[]} */
const places = [
  {
    name: 'canReach',
    parameters: [goal],
    returns: bool,
    cost: query,
    help: "Returns whether a path to `goal` exists for the NPC's body.",
  },
  {
    name: 'isAt',
    parameters: [goal, arrival],
    returns: bool,
    help: 'Returns whether the NPC is within `radius` of `goal` horizontally, on the same storey, and with no wall between them.',
  },
  {
    name: 'hasReached',
    parameters: [goal, arrival],
    returns: bool,
    cost: query,
    help: 'Returns whether the NPC is within `radius` of `goal`, or of the nearest point to `goal` where its body fits.',
  },
  {
    name: 'faces',
    parameters: [field('yaw', float)],
    returns: bool,
    help: "Returns whether the NPC's facing is within 0.02 radians of `yaw`.",
  },
  {
    name: 'hasLineTo',
    parameters: [field('feet', vector), field('passage', passage, '', { byDefault: 'sight' })],
    returns: bool,
    cost: query,
    help: "Returns whether nothing blocks `passage` between the NPC's chest and that of a character standing at `feet`. That character is the one that the NPC perceives there, or else 1.8 m tall.",
  },
  {
    name: 'isHiddenFrom',
    parameters: [threat],
    returns: bool,
    cost: query,
    help: "Returns whether a character standing at `threat` can see neither the NPC's chest nor its head.",
  },
  {
    name: 'hazardRadius',
    parameters: [target],
    returns: optional(float),
    help: 'Returns the radius of the hazard that `spot` records, or nothing if that entity is not a hazard now.',
  },
  {
    name: 'nearHazard',
    parameters: [field('tag', symbol), distance('margin')],
    returns: bool,
    cost: action,
    help: 'Returns whether the NPC is within `margin` of a hazard that no obstacle shields it from. The hazard need not be perceived. Unless `tag` is empty, the hazard must have that tag.',
  },
  {
    name: 'randomPointNear',
    parameters: [field('centre', vector), distance('radius'), field('seed', uint64)],
    returns: optional(vector),
    help: 'Returns a random reachable point within `radius` of `centre`, or nothing if none is found. The same seed gives the same point.',
    lua: {
      byHand: true,
      parameters: [field('centre', vector), distance('radius')],
      note: "The seed comes from the NPC's `math.random` sequence.",
    },
  },
  {
    name: 'fleePoint',
    parameters: [
      threat,
      distance('distance'),
      field('widest', float, '', { byDefault: 90, bounds: { least: 0, most: 180 } }),
    ],
    returns: optional(vector),
    cost: search,
    help: "Returns a reachable point up to about `distance` away that is further from `threat`, in a direction at most `widest` degrees from directly away, or nothing. Like `coverFrom` and `firingPoint`, it keeps to the NPC's territory and out of the areas that it fears.",
  },
  {
    name: 'coverFrom',
    parameters: [threat, distance('radius', 12)],
    returns: optional(vector),
    cost: search,
    help: 'Returns a reachable point within `radius` that a character standing at `threat` cannot see, or nothing. It samples 48 points in four rings, nearest first. Within 2 s of being hurt, the NPC needs cover that also stops shots, and samples 192 more. Unlike `coverAt`, it counts only places that hide a standing body.',
  },
  {
    name: 'firingPoint',
    parameters: [target, distance('radius', 30)],
    returns: optional(vector),
    cost: search,
    help: 'Returns a reachable point within `radius` from which `spot` is in range and the line of fire is clear, or nothing. It samples 48 points around the NPC, nearest first, and then 12 around `spot`.',
  },
];

/** @type {ApiFunction[]} */
const readiness = [
  {
    name: 'contactDistance',
    parameters: [target],
    returns: float,
    help: "Returns the distance between the centres of the NPC and of `spot`'s entity when their bodies touch.",
  },
  {
    name: 'meleeRange',
    parameters: [target],
    returns: float,
    help: 'Returns the distance between centres within which the NPC can strike `spot`: its `combat.reach`, or 0.5 m more than `contactDistance` if that is longer.',
  },
  {
    name: 'inReach',
    parameters: [target, field('margin', float, '', { byDefault: 0 })],
    returns: bool,
    help: 'Returns whether `spot` is within `meleeRange` plus `margin`, and a part of it is exposed to a blow.',
  },
  {
    name: 'canEngage',
    parameters: [target],
    returns: bool,
    cost: search,
    help: 'Returns whether the NPC can attack `spot` from here, or from a place in its territory that it can walk to. An NPC whose brain shoots or heals, and never strikes, needs a line of fire; any other needs to get in reach. For the current target, the result is up to 0.5 s old.',
  },
  {
    name: 'lineOfFire',
    parameters: [target],
    returns: lineOfFire,
    cost: action,
    lua: { withoutSpot: 'LineOfFire::blocked' },
    help: 'Tests whether the NPC could hit `spot` with a shot from where it stands, at any range.',
  },
  {
    name: 'aimPoint',
    parameters: [target],
    returns: vector,
    help: "Returns the point to shoot at: the first exposed one of the target's chest, head and legs, led by its velocity in proportion to the NPC's `aimSkill`.",
  },
  {
    name: 'hasReacted',
    returns: bool,
    help: 'Returns whether the NPC has a target, and its `reactionTime` has passed since it acquired that target.',
  },
  { name: 'onCooldown', returns: bool, help: 'Returns true until the attack cooldown has ended.' },
  {
    name: 'readyToStrike',
    returns: bool,
    help: 'Returns whether `hasReacted` is true and the attack cooldown has ended.',
  },
  {
    name: 'readyToShoot',
    returns: bool,
    help: 'Like `readyToStrike`, with a seeded random extra delay so that shots are not evenly spaced.',
  },
  {
    name: 'readyAbility',
    parameters: wantedAbility,
    returns: symbol,
    cost: search,
    help: 'Returns the ability that `useAbility` would start or continue now, or an empty name.',
  },
];

/** @type {ApiFunction[]} */
const movement = [
  {
    name: 'moveTo',
    cName: 'move',
    parameters: [goal, field('gait', gait)],
    returns: progress,
    lua: luaMove(0.5),
    help: "Finds a path to `goal`, follows it, and returns the status of the move. Call it on every tick, with a new goal if that moves. A goal outside the NPC's territory is clamped to it. If the goal is not finite or the gait is invalid, the NPC stops and the result is `unreachable`. While the NPC steps out of a hazard, this and the other movement functions wait, and the result is `walking`.",
  },
  {
    name: 'follow',
    parameters: [goal, field('gait', gait)],
    returns: progress,
    lua: luaMove(2),
    help: 'Like `moveTo`, for staying near a moving goal. While the goal is within the arrival radius, the NPC stands still and the result is `arrived`. No `arrived` event fires.',
  },
  {
    name: 'patrol',
    parameters: [field('gait', gait)],
    lua: { byHand: true, parameters: [luaSpeed] },
    help: "Continues along the patrol route, and waits for the preset's `patrol.wait` at each waypoint. Call it on every tick. It does nothing if the NPC has no route, or if the gait is invalid.",
  },
  {
    name: 'rejoinRoute',
    returns: optional(vector),
    cost: search,
    help: 'Makes the nearest reachable waypoint the next one of the patrol, and returns it, or nothing if there is none.',
  },
  {
    name: 'reportUnreachable',
    parameters: [goal],
    cost: action,
    help: 'Fires an `unreachable` event for a goal that the NPC will not try to move to. Repeated calls for one goal fire one event.',
  },
  {
    name: 'steer',
    parameters: [field('velocity', vector)],
    help: 'Moves at `velocity`, in metres per second, without pathfinding.',
  },
  { name: 'stop', help: 'Cancels the current move or steering.' },
  {
    name: 'face',
    parameters: [field('point', vector)],
    help: 'Turns toward `point`, and holds the resulting yaw even while moving.',
    lua: {
      byHand: true,
      parameters: [field('point', { ...vector, lua: 'wits.Vector|number' })],
      note: 'It also accepts a yaw.',
    },
  },
  {
    name: 'faceYaw',
    cppName: 'face',
    parameters: [field('yaw', float)],
    help: "Turns toward `yaw` at the NPC's turn rate, and holds that facing even while moving.",
  },
  { name: 'faceAhead', help: 'Cancels `face`, so that the NPC faces its direction of movement again.' },
];

/** @type {ApiFunction[]} */
const actions = [
  {
    name: 'request',
    parameters: request,
    returns: nodeStatus,
    cost: action,
    help: 'Asks the game to carry out an action. Call it on every tick before an attack, until it stops returning `running`. With `actedBy: host`, the first call fires `actionRequested`, and the result is `running` until the game sends `finishAction` or `actionTimeout` passes. Otherwise it succeeds immediately.',
  },
  {
    name: 'perform',
    parameters: request,
    returns: nodeStatus,
    cost: action,
    help: 'Performs an action that the game defines: calls `request`, and fires an `acted` event when that succeeds.',
  },
  {
    name: 'useAbility',
    parameters: wantedAbility,
    returns: nodeStatus,
    cost: search,
    help: "Uses the preset's ability `name`, or else the best that is ready, on `target` or else on whom the ability's rule chooses. Call it on every tick, until it stops returning `running`. It fails if nothing is ready with a target in range, or if the wind-up is interrupted.",
  },
  {
    name: 'windUp',
    parameters: [
      field('action', symbol),
      field('remaining', duration),
      field('target', entity, '', { byDefault: 0 }),
      distance('radius', 0),
    ],
    returns: bool,
    cost: action,
    help: 'Telegraphs an attack that the node times itself, so that it can be seen, dodged and interrupted as an ability can. `radius` is that of the circle around the NPC that it will hit, if any. Call it on every tick of the wind-up. Returns false if that has been interrupted.',
  },
  {
    name: 'attack',
    parameters: [target],
    cost: action,
    help: 'Makes a melee attack and starts the attack cooldown. The attack misses if the target is out of reach or behind an obstacle when damage is applied.',
  },
  {
    name: 'shoot',
    parameters: [target],
    cost: action,
    help: "Fires at `aimPoint`, with the spread of the NPC's `aimAccuracy`, and starts the attack cooldown. A hitscan shot also makes a `gunshot` noise.",
  },
  {
    name: 'heal',
    parameters: [field('ally', entity)],
    cost: action,
    help: "Heals `ally` by the preset's `combat.heal` if it is in range, and starts the attack cooldown.",
  },
  {
    name: 'slam',
    parameters: [field('radius', float), field('damage', float)],
    cost: search,
    help: 'Damages every other entity within `radius` that no obstacle shields, and starts the attack cooldown. Friendly entities are spared unless `friendlyFire` is on.',
  },
  {
    name: 'explode',
    parameters: [field('radius', float), field('damage', float)],
    cost: search,
    help: 'Deals `explosion` damage as `slam` does, makes an `explosion` noise and kills the NPC. An NPC with no health is despawned.',
  },
  { name: 'shout', cost: search, help: 'Makes an alarming `shout` noise.' },
  {
    name: 'extinguish',
    parameters: [field('hazard', spot)],
    cost: action,
    help: 'Puts out a hazard if it is within reach, and marks its record as handled in either case.',
  },
];

const wantedObject = [field('tag', symbol), distance('within', 30)];
const optionalSpeed = field('speed', float, '', { byDefault: 0 });
const givenObject = field('smartObject', entity, '', { byDefault: 0 });

/** @type {ApiFunction[]} */
const level = [
  {
    name: 'claim',
    parameters: [...wantedObject, givenObject],
    returns: nodeStatus,
    cost: search,
    help: 'Reserves the free slot with the shortest path, among the smart objects with `tag` that lie within `within`, or else of `smartObject` if that is given. It fails if there is none. Claims are settled after all NPCs have ticked, so the result is `running` until the next tick. A claim that is neither repeated nor taken up by `use` lapses after a second.',
  },
  {
    name: 'use',
    parameters: [...wantedObject, givenObject, optionalSpeed, field('hold', bool, '', { byDefault: false })],
    returns: nodeStatus,
    cost: search,
    help: "Claims a slot as `claim` does, walks there at `speed` or else at the preset's `move.walk`, and uses the object. Call it on every tick, until it stops returning `running`. The slot is released when the node finishes or is aborted. With `hold` it never succeeds: the use repeats if the object has `seconds` or a `tree`, and otherwise does not end.",
  },
  { name: 'stopUsing', help: 'Interrupts `use`, and releases its slot. A node need not call it.' },
  {
    name: 'restoreClue',
    parameters: [field('clue', spot)],
    returns: bool,
    cost: action,
    help: 'Puts the door or the light that `clue` records back as it was. Returns false if it is as it was, is out of reach, or is a door that the NPC may not work.',
  },
  {
    name: 'searchGoal',
    returns: optional(searchGoal),
    cost: query,
    help: "Takes part in the search of the NPC's squad, and returns where to look next. Call it on every tick. Returns nothing once little is left to search, or if the NPC is in no squad or its preset sets `search.spots` or `search.radius`.",
  },
];

/** @type {ApiFunction[]} */
const dailyLife = [
  { name: 'timeOfDay', returns: double, help: 'Returns the time on the clock, in hours after midnight.' },
  {
    name: 'followSchedule',
    changes: true,
    parameters: [optionalSpeed],
    returns: nodeStatus,
    cost: action,
    help: "Does what the preset's `schedule` says, walking at `speed` or else at the preset's `move.walk`. Call it on every tick. It is `running`, or fails in free time and while no object is free.",
  },
  {
    name: 'activity',
    returns: symbol,
    help: "Returns the `label` of the schedule's entry that the NPC is following, or an empty name.",
  },
  {
    name: 'need',
    parameters: [field('name', symbol)],
    returns: float,
    help: "Returns the level of one of the preset's `needs`, from 0 to 1. It is 0 for a need that the NPC does not have.",
  },
  {
    name: 'objectForNeeds',
    parameters: [distance('within', 50)],
    returns: entity,
    cost: search,
    help: 'Returns the free smart object that best satisfies the needs that have reached their `threshold`, by urgency and distance. Returns a null entity if there is none, or during a `strict` entry of the schedule.',
  },
  {
    name: 'converse',
    changes: true,
    returns: nodeStatus,
    help: 'Shows that the NPC would stop to talk with one that it meets. Call it on every tick. It fails until the NPC has a partner, is `running` while the two talk, and succeeds as they part.',
  },
];

/** @type {ApiFunction[]} */
const tactics = [
  {
    name: 'query',
    changes: true,
    parameters: [field('query', positionQuery), field('claim', bool, '', { byDefault: false })],
    returns: queryResult,
    cost: search,
    help: "Asks a position query. Call it on every tick, until it stops returning `running`: queries run after all NPCs have ticked, within `queryBudget`. With `claim`, the best point replaces the NPC's claimed one, and no ally's query chooses a point there.",
  },
  {
    name: 'claimedPoint',
    returns: optional(vector),
    help: 'Returns the point that the NPC has claimed, or nothing. A claim lapses once the NPC is neither within 3 m of the point nor on its way there.',
  },
  {
    name: 'coverAt',
    parameters: [field('point', vector), threat],
    returns: optional(cover),
    cost: action,
    help: 'Returns the cover that the NPC would have at `point` from the shots of a character at `threat`, or nothing.',
  },
  {
    name: 'crouch',
    changes: true,
    parameters: [field('down', bool, '', { byDefault: true })],
    help: 'Crouches or stands up. A crouching body is 0.55 times as high for sight and shots. The NPC stands up by itself to move or to attack.',
  },
  {
    name: 'sinceShotAt',
    returns: optional(duration),
    help: "Returns the time since an enemy's shot hit the NPC or its cover, or passed within 1.5 m. Returns nothing after 10 s.",
  },
  {
    name: 'takeToken',
    changes: true,
    parameters: [field('name', symbol)],
    returns: bool,
    cost: query,
    help: "Takes or keeps one of the squad's tokens, and returns whether the NPC has it. An NPC with no squad always has. Call it on every tick: the token is released when the node finishes or is aborted, or stops asking. Do not call it from a node type that is marked as thread-safe.",
  },
  {
    name: 'releaseToken',
    changes: true,
    parameters: [field('name', symbol), field('delay', duration, '', { byDefault: 0 })],
    help: 'Gives a token back. Nobody can take it until `delay` has passed. Do not call it from a node type that is marked as thread-safe.',
  },
  {
    name: 'keepFormation',
    changes: true,
    returns: bool,
    cost: action,
    help: "Moves to the NPC's place in its squad's formation. Call it on every tick. Returns false, and does nothing, if the NPC has no place, as the leader has none.",
  },
];

/** @type {ApiFunction[]} */
const effects = [
  {
    name: 'say',
    parameters: [field('text', textView)],
    help: 'Fires a `said` event with `text`.',
    lua: { byHand: true, returns: bool, note: 'It is the same as `ai.say`.' },
  },
  {
    name: 'emit',
    parameters: [field('name', symbol), field('payload', json, '', { byDefault: '' })],
    call: () => '',
    cByHand: true,
    lua: { byHand: true },
    help: 'Fires an `emitted` event with a custom name and payload. In C++, a node calls `Tick::observer`.',
  },
  {
    name: 'resist',
    parameters: [field('damageType', symbol), field('multiplier', float)],
    help: 'Sets the multiplier for the damage of one type that the NPC takes from now on. It does nothing if the NPC has no health, or if `multiplier` is not between 0 and 1,000,000.',
  },
  {
    name: 'callScript',
    parameters: [field('script', text), field('function', text), field('arguments', json, '', { byDefault: '' })],
    returns: nodeStatus,
    help: 'Calls a function of a Lua brain or module, as the `ai.script` node does, and returns its status. It fails if the world has no Lua. Do not call it from a node type that is marked as thread-safe.',
    lua: { omitted: 'A script calls the functions of a module directly, after `require`.' },
  },
  {
    name: 'send',
    parameters: [
      field('command', {
        ...document('Command', '[command](commands.md)'),
        cppParameter: 'Command',
        lua: 'wits.Command',
      }),
    ],
    cByHand: true,
    help: 'Queues a command, which must not have `at`. It is applied near the end of the current step, after all NPCs have been ticked and moved and damage has been resolved, so a node can safely despawn its own NPC or replace its brain. A command that is sent later than that waits for the next step.',
    lua: {
      byHand: true,
      note: 'It raises an error if the command is malformed, or is a `define` from a script that is not trusted.',
    },
  },
];

/** @type {ApiFunction[]} */
const display = [
  {
    name: 'showState',
    parameters: [field('state', symbol)],
    help: "Sets the `state` of the NPC's status, overriding that of its behaviour. An empty name removes the override. It does nothing for an entity with no `brain` component.",
  },
  {
    name: 'showPhase',
    parameters: [field('phase', int)],
    help: "Sets the `phase` of the NPC's status, such as the phase of a boss fight.",
  },
  {
    name: 'showPose',
    parameters: [field('pose', symbol, '', { byDefault: '' })],
    help: "Sets the `pose` of the NPC's status: a hint for animation, such as `windUp`.",
  },
  {
    name: 'showAim',
    parameters: [field('point', vector)],
    help: "Sets the aim point of the NPC's status.",
    lua: { byHand: true, parameters: [field('point', optional(vector))], note: 'Nil clears it.' },
  },
  { name: 'clearAim', help: "Clears the aim point of the NPC's status." },
];

/** @param {ApiFunction[]} functions */
const changing = (functions) => functions.map((each) => ({ ...each, changes: true }));

/** @type {{ title: string, help?: string, functions: ApiFunction[] }[]} */
export const mindSections = [
  { title: 'The NPC', functions: state },
  { title: 'Blackboard', functions: blackboard },
  {
    title: 'Perception',
    help: 'A function that returns one record returns nothing if there is none.',
    functions: perception,
  },
  { title: 'Allies', functions: allies },
  { title: 'Places', functions: places },
  { title: 'Readiness for combat', functions: readiness },
  {
    title: 'Movement',
    help: 'A move or a facing belongs to the node that requested it, and is cancelled when that node finishes or is aborted.',
    functions: changing(movement),
  },
  {
    title: 'Actions',
    help: 'Each function from `attack` on fires an `acted` event, and neither checks the cooldown nor calls `request`. Damage and healing are applied later in the step, after all NPCs have been ticked and moved.',
    functions: changing(actions),
  },
  { title: 'Smart objects, clues and searches', functions: changing(level) },
  { title: 'Position queries, cover and squad tactics', functions: tactics },
  { title: 'The clock, schedules, needs and conversations', functions: dailyLife },
  { title: 'Other effects', functions: changing(effects) },
  {
    title: 'Display',
    help: 'A pose and an aim point are cleared when the node that set them finishes or is aborted.',
    functions: changing(display),
  },
];

export const mindFunctions = mindSections.flatMap((section) => section.functions);
