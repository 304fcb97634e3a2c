// Generates the TypeScript types of the JSON forms: commands, and the events and frames of a trace.
import { commands } from '../../api/commands.js';
import { events, slots } from '../../api/events.js';
import { status } from '../../api/status.js';
import { indent, lines, notice, pascalCase, sentence, wrap } from './text.js';

/** @param {string} help */
function doc(help) {
  const text = sentence(help);
  return text.length < 110 ? `/** ${text} */` : lines('/**', wrap(' * ', text, 118), ' */');
}

/** @param {string} name @param {boolean} optional @param {string} type @param {string} help */
const property = (name, optional, type, help) => [doc(help), `${name}${optional ? '?' : ''}: ${type};`];

/** @param {string} help @param {string} heading @param {...unknown} properties */
const declare = (help, heading, ...properties) => [
  doc(help),
  `export interface ${heading} {`,
  indent(lines(...properties), '  '),
  '}',
  '',
];

/** @param {string} name @param {{ name: string }[]} members */
const union = (name, members) => [
  `export type ${name} =`,
  `${members.map((each) => `  | ${pascalCase(each.name)}${name}`).join('\n')};`,
  '',
];

const preamble = `export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
/** A position or direction in metres, with Y up. A trace always has the first form. */
export type Vector = [number, number, number] | { x?: number; y?: number; z?: number };
/** An entity's name or id. */
export type EntityRef = string | number;
`;

/** @param {import('../../api/commands.js').Command} command */
const commandType = ({ name, help, fields }) =>
  declare(
    help,
    `${pascalCase(name)}Command extends Timed`,
    `do: '${name}';`,
    fields
      .filter((each) => !each.cppOnly)
      .map((each) =>
        property(
          each.key ?? each.name,
          !each.required,
          each.type.ts + (!each.required && ['EntityRef', 'Symbol'].includes(each.type.cpp) ? ' | null' : ''),
          each.help,
        ),
      ),
  );

/** @param {import('../../api/events.js').Event} event */
const eventType = ({ name, help, keys }) =>
  declare(
    help,
    `${pascalCase(name)}Event extends EventLine`,
    `type: '${name}';`,
    keys
      .filter((each) => !each.untraced)
      .map((each) =>
        property(
          each.name,
          each.optional ?? false,
          each.slot === 'who' ? 'string | null' : slots[each.slot].type.ts,
          each.help,
        ),
      ),
  );

const tracedStatus = () =>
  (status.fields ?? []).filter((each) => each.traced).map((each) => property(each.name, true, each.type.ts, each.help));

const text = () =>
  lines(
    '// The JSON forms of Wits: commands, and the lines of a trace.',
    `// ${notice}`,
    '',
    preamble,
    declare(
      'What every command may have',
      'Timed',
      property('at', true, 'number', 'The world time at which to apply the command, in seconds'),
    ),
    commands.map(commandType),
    union('Command', commands),
    declare(
      'What every line of a trace has',
      'TraceLine',
      'step: number;',
      property('t', false, 'number', 'The world time, in seconds'),
    ),
    declare(
      'What every event has',
      'EventLine extends TraceLine',
      property('entity', false, 'string | null', 'The name of the entity that it happened to'),
    ),
    events.map(eventType),
    union('Event', events),
    declare(
      'One entity in a frame',
      'EntityStatus',
      'name: string;',
      'position: Vector;',
      'yaw: number;',
      tracedStatus(),
      property('blackboard', true, '{ [key: string]: Json }', 'Only in a detailed trace'),
      property('spots', true, 'Json[]', 'Only in a detailed trace'),
    ),
    declare(
      'The state of the world after a step',
      'Frame extends TraceLine',
      "type: 'frame';",
      'hash: string;',
      'entities: EntityStatus[];',
    ),
  ).trim();

/** @returns {import('./text.js').Output[]} */
export const typescriptOutputs = () => [{ path: 'bindings/typescript/wits.d.ts', text: text() }];
