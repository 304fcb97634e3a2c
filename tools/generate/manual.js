// Generates the reference pages of commands, events, functions and their types.
import { commandGroups, commands } from '../../api/commands.js';
import { events } from '../../api/events.js';
import { mindSections } from '../../api/mind.js';
import { queries } from '../../api/queries.js';
import { enumerations, records } from '../../api/records.js';
import { luaHelp, luaKey, luaParameters } from './lua.js';
import { itemOf, lines, sentence, snakeCase, wrap } from './text.js';

/** @typedef {import('../../api/types.js').Field} Field */

/** @param {string[]} headings @param {string[][]} rows */
const table = (headings, rows) => [
  `| ${headings.join(' | ')} |`,
  `|${'---|'.repeat(headings.length)}`,
  rows.map((row) => `| ${row.join(' | ')} |`),
  '',
];
/** @param {string} text */
const paragraph = (text) => [wrap('', text, 130), ''];

/** @param {Field} field */
function takes({ type, bounds }) {
  if (!bounds) return type.shown;
  const least =
    bounds.above === undefined ? `${bounds.most === undefined ? '≥ ' : ''}${bounds.least}` : `> ${bounds.above}`;
  return [least, bounds.most !== undefined && `to ${bounds.most}`, bounds.unit].filter(Boolean).join(' ');
}

/** @param {Field} field */
const defaultOf = ({ required, byDefault }) =>
  required ? 'required' : byDefault === undefined ? '' : `\`${byDefault}\``;

/** @param {import('../../api/commands.js').Command} command */
function commandSection({ name, help, fields, network = {} }) {
  const inSession = [
    network.local && 'the peer that sends it applies it',
    network.forOwnPlayer && 'a guest may always send it for its own player',
    network.transient && 'it is not resent if a peer leaves',
  ].filter(Boolean);
  const rows = fields
    .filter((each) => !each.cppOnly)
    .map((each) => [`\`${each.key ?? each.name}\``, takes(each), defaultOf(each), each.help]);
  return [
    `### \`${name}\``,
    '',
    paragraph(inSession.length ? `${help} In multiplayer, ${inSession.join(', and ')}.` : help),
    table(['Key', 'Takes', 'Default', 'Meaning'], rows),
  ];
}

const commandSections = () =>
  commandGroups.map((group) => [
    `## ${group}`,
    '',
    commands.filter((each) => each.group === group).map(commandSection),
  ]);

const eventTable = () =>
  table(
    ['Event', 'Fires when', 'Sent to peers', 'Keys'],
    events.map(({ name, help, keys, replicated }) => [
      `\`${name}\``,
      help,
      replicated ? 'Yes' : '',
      keys
        .filter((each) => !each.untraced)
        .map((each) => `\`${each.name}\``)
        .join(', '),
    ]),
  );

/** @param {string} name @param {Field[]} parameters @param {(name: string) => string} spell */
function signature(name, parameters, spell) {
  const shown = parameters.map((each) => {
    const isOptional = each.byDefault !== undefined || each.type.kind === 'optional';
    return spell(each.name) + (each.byDefault ? ` = ${each.byDefault}` : isOptional ? '?' : '');
  });
  return `\`${spell(name)}(${shown.join(', ')})\``;
}

/** @param {import('../../api/types.js').ApiFunction[]} functions */
const functionTable = (functions) =>
  table(
    ['Function', 'In Lua', 'Result', 'Meaning'],
    functions.map((each) => {
      const inLua = each.lua?.omitted ?? luaHelp(each).slice(each.help.length).trim();
      return [
        signature(each.name, each.parameters ?? [], (name) => name) + (each.cName ? `, in C \`${each.cName}\`` : ''),
        each.lua?.omitted ? 'None' : signature(each.name, luaParameters(each), snakeCase),
        each.returns?.shown ?? '',
        inLua ? `${each.help} *Lua:* ${inLua}` : each.help,
      ];
    }),
  );

/** @param {import('../../api/types.js').Type} type */
function recordSection({ c, cs, help = '', fields = [] }) {
  const name = c.replace('Wits', '');
  const rows = fields.map((each) => [
    `\`${each.name}\`${each.key ? `, in Lua \`${luaKey(each)}\`` : ''}`,
    itemOf(each.type).kind === 'enum' ? `\`${each.type.cs}\`` : each.type.shown,
    each.help + (each.byDefault ? `. The default is ${each.byDefault}` : ''),
  ]);
  return [
    `## ${name}`,
    '',
    paragraph(cs === name ? help : `${help} In C# it is \`${cs}\`.`),
    table(['Field', 'Type', 'Meaning'], rows),
  ];
}

const enumerationTable = () =>
  table(
    ['In C#', 'In C', 'Values', 'Meaning'],
    enumerations.map(({ cs, prefix, shown, help = '' }) => [
      `\`${cs}\``,
      `\`WITS_${prefix}_*\``,
      shown,
      sentence(help),
    ]),
  );

/** @returns {import('./text.js').Output[]} */
export const manualOutputs = () => [
  { path: 'docs/reference/commands.md', region: 'commands', text: lines('', commandSections()) },
  { path: 'docs/reference/commands.md', region: 'events', text: lines('', eventTable()) },
  {
    path: 'docs/reference/mind.md',
    region: 'functions',
    text: lines(
      '',
      mindSections.map(({ title, help, functions }) => [
        `## ${title}`,
        '',
        help && paragraph(help),
        functionTable(functions),
      ]),
    ),
  },
  { path: 'docs/reference/queries.md', region: 'queries', text: lines('', functionTable(queries)) },
  {
    path: 'docs/reference/types.md',
    region: 'types',
    text: lines('', records.map(recordSection), '## Enumerations', '', enumerationTable()),
  },
];
