// The commands. Append new ones, because a command's position in this list is its number in the C API.
import { relation } from './records.js';
import {
  aim,
  bool,
  document,
  duration,
  entityRef,
  field,
  float,
  int,
  json,
  optional,
  party,
  required,
  symbol,
  text,
  timeOfDay,
  uint64,
  value,
  vector,
} from './types.js';

/**
 * How a command travels in a multiplayer session. By default it goes reliably to the peer that has authority over its
 * `entity`, or to every peer if it has no such field, and a guest needs the right to send it.
 * @typedef {object} NetworkPolicy
 * @property {boolean} [local] It is applied by the peer that sends it, which replicates only the consequences
 * @property {boolean} [transient] It is dropped, and not resent, if its sender or receiver leaves
 * @property {boolean} [keepsRevision] Replicas can show its effect without loading a checkpoint
 * @property {boolean} [forOwnPlayer] A guest may always send it for its own player
 */

/**
 * @typedef {object} Command
 * @property {string} name Its `do`
 * @property {string} group Its section of the manual
 * @property {string} help
 * @property {import('./types.js').Field[]} fields Append new ones
 * @property {string[]} [rules] C++ statements that check several fields of `command` together
 * @property {NetworkPolicy} [network]
 */

export const commandGroups = ['Entities', 'Movement', 'Perception', 'Combat', 'Brains', 'Time', 'Definitions'];

const subject = required('entity', entityRef, 'The entity that the command acts on');
const amountBounds = { least: 0, most: 1e9 };
const toward = required('toward', aim, 'The position or entity to aim at');

const placement = {
  fields: [
    subject,
    field('to', optional(vector), "The entity's new position"),
    field('yaw', optional(float), "The entity's new facing", { bounds: { least: -1e6, most: 1e6, unit: 'radians' } }),
  ],
  rules: ['f.require(command.to || command.yaw, "to", R"(is missing: give a position, a "yaw" or both)");'],
};

/** @param {string} help */
const presetSettings = (help) =>
  field('settings', json, help, {
    statement: (quoted) => `addPresetChanges(f, "settings", command.settings, ${quoted});`,
  });

/** @type {Command[]} */
export const commands = [
  {
    name: 'despawn',
    group: 'Entities',
    help: 'Removes an entity, and the entities that were spawned from its child nodes.',
    fields: [subject],
  },
  {
    name: 'spawn',
    group: 'Entities',
    help: "Creates an entity from a scene node, and one from each of its children. The command's ticket holds the new entity.",
    fields: [
      required('node', document('Node', '[node](components.md#nodes)'), 'The scene node to spawn'),
      field('userData', uint64, "An opaque integer for the game's use, returned with the entity's body"),
      field(
        'owner',
        entityRef,
        'The entity that the new ones belong to, which has nothing to do with `setOwner`. Hazards spare its friends, NPCs start with its enemies, and with `evade` it removes them when it evades or dies',
      ),
    ],
  },
  {
    name: 'teleport',
    group: 'Movement',
    help: 'Moves or turns an entity instantly, without footstep noise. At least one of `to` and `yaw` is required.',
    ...placement,
    network: { forOwnPlayer: true },
  },
  {
    name: 'setPose',
    group: 'Movement',
    help: 'Reports the pose of an entity that the game moves. Velocity and footstep noise are derived from successive poses. At least one of `to` and `yaw` is required.',
    ...placement,
    network: { transient: true, forOwnPlayer: true },
  },
  {
    name: 'walk',
    group: 'Movement',
    help: 'Makes a player or a plain body find a path and follow it. It is rejected if the entity has no body, is dead or has an active brain, or if the world has no navigation.',
    fields: [
      subject,
      required('to', vector, 'The destination to find a path to'),
      field('speed', optional(float), "The movement speed; by default the body's speed", {
        bounds: { above: 0, most: 1000, unit: 'm/s' },
      }),
    ],
    network: { keepsRevision: true, forOwnPlayer: true },
  },
  {
    name: 'setComponent',
    group: 'Entities',
    help: 'Adds a component to an entity, or replaces its component of the same type.',
    fields: [
      subject,
      required('component', document('Component', '[component](components.md)'), 'The component to add or replace'),
    ],
  },
  {
    name: 'removeComponent',
    group: 'Entities',
    help: 'Removes a component from an entity. It is rejected if the entity has no such component.',
    fields: [subject, required('component', text, 'The name of the component to remove, such as `physics_body`')],
  },
  {
    name: 'noise',
    group: 'Perception',
    help: 'Makes a noise that NPCs can hear. The built-in types (`noise`, `footstep`, `run`, `door`, `bottle`, `shout`, `gunshot` and `explosion`) have defaults for `radius` and `alarming`. Any other type requires a `radius`.',
    fields: [
      required('position', vector, 'The position of the noise'),
      field('kind', symbol, 'The noise type', { byDefault: 'noise' }),
      field(
        'radius',
        optional(float),
        'How far a listener of sensitivity 1 hears it; by default the radius of its type',
        { bounds: { least: 0, most: 32768, unit: 'm' } },
      ),
      field('by', entityRef, 'The entity that made the noise, which listeners then identify'),
      field('alarming', optional(bool), "Whether the maker's own team also reacts to the noise"),
    ],
    rules: ['requireNoiseKind(f, command.kind, command.radius.has_value());'],
    network: { local: true },
  },
  {
    name: 'set',
    group: 'Entities',
    help: 'Writes a key on an entity\'s blackboard. In JSON, the value `{"entity": NAME}` stores an entity, and `{"entity": ID, "sensed": true}` one that the NPC finds at its last known position.',
    fields: [
      subject,
      required('key', symbol, 'The blackboard key', { names: 'key' }),
      field('value', value, 'The value to write; null removes the key', {
        statement: (help) => `addValueOrEntity(f, command, ${help});`,
      }),
      field('lifetime', optional(duration), 'The time until the key expires; by default it never does', {
        bounds: { least: 0, unit: 's' },
      }),
      field('refersTo', entityRef, 'If set, this entity is stored instead of `value`', { cppOnly: true }),
    ],
  },
  {
    name: 'setRoute',
    group: 'Movement',
    help: "Replaces the patrol route of an entity's `brain` or `patrol` component.",
    fields: [
      subject,
      required(
        'route',
        document('Route', 'list of vectors, or a spline, as for a [`brain`](components.md#brain)'),
        'The new patrol route',
      ),
    ],
  },
  {
    name: 'setTeam',
    group: 'Combat',
    help: 'Moves an entity to another team (faction).',
    fields: [subject, required('team', symbol, "The entity's new team")],
  },
  {
    name: 'setActive',
    group: 'Brains',
    help: "Enables or disables an entity's perception and decision making. Disabling them aborts the running actions. A state machine stays in its state, and resumes there without rerunning its entry actions. It is rejected if the entity is dead, or has no brain, behaviour tree, state machine or perceiver.",
    fields: [
      subject,
      required('active', bool, 'Whether perception and decision making are enabled', { byDefault: true }),
    ],
  },
  {
    name: 'setTarget',
    group: 'Movement',
    help: "Sets the target of an entity's `chase` component or, if it has none, the threat of its `flee` component.",
    fields: [subject, field('target', entityRef, 'The entity to chase or flee from; null for none')],
  },
  {
    name: 'setState',
    group: 'Brains',
    help: "Forces an entity's state machine into a state. It is rejected if the entity runs no state machine with that state.",
    fields: [
      subject,
      required('state', symbol, 'The state to enter'),
      field('reason', symbol, 'The reason to report in the `stateChanged` event'),
    ],
  },
  {
    name: 'define',
    group: 'Definitions',
    help: 'Adds or replaces a behaviour tree, a state machine, a perception or factions document, or a Lua script. Entities that use it switch to the new version immediately. Hot reload uses this command.',
    fields: [
      required(
        'name',
        text,
        'The name by which components and presets refer to the document; for a script, its path in the project',
        { names: 'newDocument' },
      ),
      required(
        'document',
        json,
        'The behaviour tree, state machine or settings, or the source code of a script as a string',
      ),
    ],
  },
  {
    name: 'setDoor',
    group: 'Movement',
    help: 'Opens or closes a door, even a locked one. Paths and lines of sight are updated in the same step.',
    fields: [
      subject,
      required('open', bool, 'True opens the door, and false closes it', { byDefault: true }),
      field('by', entityRef, 'The character that works the door, which then makes the `door` noise'),
      field('locked', optional(bool), 'Whether the door is locked from now on; by default unchanged'),
    ],
  },
  {
    name: 'setLight',
    group: 'Perception',
    help: 'Switches a `light` component on or off.',
    fields: [
      subject,
      required('on', bool, 'True switches the light on, and false switches it off', { byDefault: true }),
      field('by', entityRef, 'The character that switches the light'),
    ],
  },
  {
    name: 'shoot',
    group: 'Combat',
    help: "Fires a hitscan shot with a range of 200 m, and makes a `gunshot` noise. A shot that is aimed at the height of the shooter's feet travels horizontally. It is rejected if the shooter is dead.",
    fields: [
      subject,
      toward,
      field('damage', float, 'The `physical` damage of a hit, before resistances', {
        byDefault: 25,
        bounds: amountBounds,
      }),
    ],
    network: { transient: true, keepsRevision: true, forOwnPlayer: true },
  },
  {
    name: 'throw',
    group: 'Perception',
    help: 'Throws an object over any obstacles. It lands within one second, and makes a noise that does not reveal the thrower. It is rejected if the thrower is dead.',
    fields: [
      subject,
      toward,
      field('kind', symbol, 'The built-in noise type that the object makes on landing', { byDefault: 'bottle' }),
    ],
    rules: ['requireNoiseKind(f, command.kind, false);'],
    network: { transient: true, keepsRevision: true, forOwnPlayer: true },
  },
  {
    name: 'stimulus',
    group: 'Perception',
    help: 'Gives an NPC a perception record (spot) from a sense that the game implements, such as smell. It is rejected if the entity has no brain or perceiver.',
    fields: [
      subject,
      required('source', symbol, "The name of the game's custom sense"),
      required('position', vector, 'The perceived position'),
      field('who', entityRef, 'The perceived entity, if it is known'),
      field('strength', float, 'The stimulus strength', { byDefault: 1, bounds: { least: 0, most: 1 } }),
    ],
    network: { keepsRevision: true },
  },
  {
    name: 'alert',
    group: 'Perception',
    help: 'Gives an NPC an alarming perception record with the source `told`, as if an ally had reported it. At least one of `who` and `position` is required. It is rejected if the entity has no brain or perceiver.',
    fields: [
      subject,
      field('who', entityRef, 'The entity that the NPC is alerted to'),
      field('position', optional(vector), "The reported position; by default that entity's current position"),
    ],
    rules: ['f.require(command.who || command.position, "who", R"(is missing: give it, a "position" or both)");'],
    network: { keepsRevision: true },
  },
  {
    name: 'forget',
    group: 'Perception',
    help: "Erases one of an NPC's perception records, or all of them.",
    fields: [subject, field('who', entityRef, 'The entity to forget; by default all perception records are erased')],
    network: { keepsRevision: true },
  },
  {
    name: 'finishAction',
    group: 'Combat',
    help: 'Completes an action that an `actionRequested` event asked the game to carry out. It is rejected if the action is no longer pending.',
    fields: [
      required('ticket', uint64, 'The ticket of the `actionRequested` event', { bounds: { least: 0 } }),
      field(
        'succeeded',
        {
          ...bool,
          form: 'ResultForm',
          lua: 'boolean|"success"|"failure"',
          ts: "boolean | 'success' | 'failure'",
          shown: '`success`, `failure`, true or false',
        },
        'Whether the action succeeded',
        { key: 'result', byDefault: true },
      ),
    ],
    network: { local: true },
  },
  {
    name: 'say',
    group: 'Perception',
    help: 'Makes an entity speak. This fires a `said` event, which nearby Lua brains hear.',
    fields: [
      subject,
      required('text', text, 'The text to say'),
      field('speechType', symbol, 'A category of speech that the game defines'),
    ],
    network: { transient: true, keepsRevision: true, forOwnPlayer: true },
  },
  {
    name: 'damage',
    group: 'Combat',
    help: "Reduces an entity's health. Damage from a friendly entity is ignored unless `friendlyFire` is on. It is rejected if the entity has no health or is dead.",
    fields: [
      subject,
      required('amount', float, 'The health to remove, before resistances', { bounds: amountBounds }),
      field('by', entityRef, 'The attacker'),
      field('damageType', symbol, 'The damage type, which selects the resistance that applies', {
        byDefault: 'physical',
      }),
    ],
    network: { keepsRevision: true },
  },
  {
    name: 'heal',
    group: 'Combat',
    help: "Restores an entity's health, up to its maximum. It is rejected if the entity has no health or is dead.",
    fields: [
      subject,
      required('amount', float, 'The health to restore', { bounds: amountBounds }),
      field('by', entityRef, 'The healer'),
      field('damageType', symbol, 'The type to report in the `healed` event. Resistances do not apply'),
    ],
    network: { keepsRevision: true },
  },
  {
    name: 'setPreset',
    group: 'Brains',
    help: "Switches an NPC to another preset. The NPC keeps its home, its perception records, its fraction of maximum health and its brain's `settings`.",
    fields: [subject, required('preset', symbol, "The NPC's new preset", { names: 'preset' })],
  },
  {
    name: 'setLeader',
    group: 'Brains',
    help: 'Sets the entity that an NPC follows.',
    fields: [subject, field('leader', entityRef, 'The entity that the NPC follows; null for none')],
  },
  {
    name: 'setRelation',
    group: 'Combat',
    help: 'Sets the relation of `from` toward `to`. A name refers to an entity or, if no entity has that name, to a team.',
    fields: [
      required('from', party, 'The team or entity that holds the relation'),
      required('to', party, 'The team or entity that the relation is toward'),
      required('relation', relation, 'The relation of the first toward the second', { byDefault: 'hostile' }),
      field('mutual', bool, 'Whether the relation also holds in the opposite direction', { byDefault: true }),
    ],
  },
  {
    name: 'definePreset',
    group: 'Definitions',
    help: 'Adds or replaces a preset.',
    fields: [
      required('name', text, 'The name of the preset'),
      presetSettings("The preset's settings, as in a preset file"),
    ],
  },
  {
    name: 'tunePreset',
    group: 'Definitions',
    help: 'Changes a preset, the presets that derive from it, and the existing NPCs that use them.',
    fields: [
      required('name', text, 'The preset to change', { names: 'preset' }),
      presetSettings('The keys to change, as in a preset file'),
    ],
  },
  {
    name: 'setScript',
    group: 'Brains',
    help: 'Gives an NPC a Lua brain, with a new `state` table and a new home position.',
    fields: [
      subject,
      field('script', symbol, "The id of the NPC's new Lua brain; null for its preset's brain", { names: 'script' }),
    ],
  },
  {
    name: 'joinSquad',
    group: 'Brains',
    help: 'Moves an NPC into a squad. It is rejected if the entity has no brain.',
    fields: [
      subject,
      required('squad', symbol, 'The squad to join'),
      field('role', symbol, "The NPC's role in the squad; by default unchanged", {
        statement: (help) => `addRole(f, command.role, ${help});`,
      }),
    ],
    rules: ['f.require(command.squad || f.failed(), "squad", "must not be empty");'],
  },
  {
    name: 'leaveSquad',
    group: 'Brains',
    help: 'Removes an NPC from its squad. It is rejected if the NPC is in none.',
    fields: [subject],
  },
  {
    name: 'mergeSquads',
    group: 'Brains',
    help: 'Moves every member of one squad to another. It is rejected if the first has no members.',
    fields: [
      required('squad', symbol, 'The squad whose members move'),
      required('into', symbol, 'The squad that they join'),
    ],
    rules: ['f.require((command.squad && command.into) || f.failed(), {}, "needs the names of two squads");'],
    network: { local: true },
  },
  {
    name: 'setOwner',
    group: 'Brains',
    help: 'Transfers ownership of an entity, and with it authority, to a peer. The hosting peer simulates the entities that have no owner. It is rejected outside a multiplayer session.',
    fields: [
      subject,
      field('peer', int, "The peer that becomes the entity's owner; 0 for none", { bounds: { least: 0 } }),
    ],
    network: { keepsRevision: true },
  },
  {
    name: 'setCells',
    group: 'Movement',
    help: 'Digs out or walls up a rectangle of cells, on the grid of the scene or of its chunks. Paths and lines of sight are updated in the same step. It is rejected if the rectangle covers no cell.',
    fields: [
      required('from', vector, 'A point in the cell at one corner of the rectangle'),
      field('to', optional(vector), 'A point in the cell at the opposite corner; by default the same cell'),
      required('open', bool, 'True makes the cells walkable, and false makes them walls', { byDefault: true }),
    ],
  },
  {
    name: 'bark',
    group: 'Perception',
    help: "Makes an NPC say one of its preset's `barks`. It says nothing if it has no line for the situation, or must keep quiet for now. It is rejected if the entity has no brain.",
    fields: [subject, required('situation', symbol, "A key of the preset's `barks`")],
    network: { transient: true, keepsRevision: true },
  },
  {
    name: 'useAbility',
    group: 'Combat',
    help: "Starts one of an NPC's or a player's abilities. With neither `target` nor `position`, an NPC chooses by the ability's rule, and a player aims ahead. It is rejected if the ability is not ready or its target is out of range, or if the entity is dead, stunned or busy with another.",
    fields: [
      subject,
      required('ability', symbol, 'The name of the ability'),
      field('target', entityRef, 'The entity to use it on'),
      field('position', optional(vector), 'The place to aim it at, instead of an entity'),
    ],
    rules: [
      'f.require(!command.target || !command.position, "position", R"(cannot be given together with "target")");',
    ],
    network: { transient: true, forOwnPlayer: true },
  },
  {
    name: 'interrupt',
    group: 'Combat',
    help: "Cancels an entity's wind-up. It is rejected if there is none, or if the ability is not `interruptible`.",
    fields: [subject],
    network: { transient: true, forOwnPlayer: true },
  },
  {
    name: 'addThreat',
    group: 'Combat',
    help: "Changes an enemy's threat on an NPC's threat table, and adds that enemy if need be. It is rejected if the NPC has no table.",
    fields: [
      subject,
      required('who', entityRef, 'The enemy'),
      required('amount', float, 'The threat to add; negative to take some away', {
        bounds: { least: -1e9, most: 1e9 },
      }),
    ],
  },
  {
    name: 'taunt',
    group: 'Combat',
    help: "Makes an NPC attack an enemy for a while, and raises that enemy's threat to the highest on its table. It is rejected if the NPC has no table.",
    fields: [
      subject,
      required('who', entityRef, 'The enemy that taunts'),
      field('seconds', optional(duration), 'How long the NPC must attack it; by default 3 s', {
        bounds: { least: 0, most: 1e6, unit: 's' },
      }),
    ],
  },
  {
    name: 'setClock',
    group: 'Time',
    help: 'Moves the clock forward to a time of day, or back if that time is less than half an hour ago. After a skip of half an hour or more, each NPC is where its schedule says. To own the clock, a game stops it and sends its own time as often as it likes.',
    fields: [
      required('time', timeOfDay, 'The time of day'),
      field('dayLength', optional(duration), 'The length of a day from now on; 0 stops the clock', {
        bounds: { least: 0, most: 1e9, unit: 's' },
      }),
    ],
    rules: ['requireDayLength(f, command.dayLength.value_or(Duration{}));'],
  },
];
