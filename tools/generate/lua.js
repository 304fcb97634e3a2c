// Generates the Lua modules `mind` and `world`, and the annotations of those and of commands and events.
import { commands } from '../../api/commands.js';
import { events, slots } from '../../api/events.js';
import { mindFunctions } from '../../api/mind.js';
import { queries } from '../../api/queries.js';
import { enumerations, records, spot } from '../../api/records.js';
import { bool, optional } from '../../api/types.js';
import { cppCall, cppDefault, cppFile } from './cpp.js';
import { itemOf, lines, pascalCase, respell, sentence, snakeCase, wrap } from './text.js';

/** @typedef {import('../../api/types.js').Field} Field */
/** @typedef {import('../../api/types.js').Type} Type */
/** @typedef {import('../../api/types.js').ApiFunction} ApiFunction */

const returned = records.filter((each) => !each.input);
/** @param {Field} field */
export const luaKey = (field) => field.key ?? snakeCase(field.name);
/** @param {ApiFunction} declared */
export const luaParameters = (declared) => declared.lua?.parameters ?? declared.parameters ?? [];
/** @param {Field} field */
const isOptional = (field) => field.byDefault !== undefined || field.type.kind === 'optional';
/** @param {ApiFunction} declared */
const spotParameter = (declared) => luaParameters(declared).find((each) => each.type === spot);

/** A script may name a spot that the NPC does not have, which gives false or nil. @param {ApiFunction} declared */
function luaResult(declared) {
  const { returns, lua } = declared;
  if (lua?.returns || !spotParameter(declared) || lua?.withoutSpot) return lua?.returns ?? returns;
  return !returns || returns === bool ? bool : optional(itemOf(returns));
}

/** @param {Field} field @param {Field} [original] The C++ parameter in its place */
function argument(field, original) {
  if (field.type === spot) return `*${field.name}.found`;
  if (field.name === 'key' && original?.name === 'value') return 'mind.blackboard().get(key)';
  const value = field.byDefault === undefined ? field.name : `${field.name}.value_or(${cppDefault(field)})`;
  return field.bounds ? `std::clamp(${value}, ${field.bounds.least}.F, ${field.bounds.most}.F)` : value;
}

/** @param {Field} field */
function parameter({ name, type, byDefault }) {
  if (type === spot) return `const SpotArgument& ${name}`;
  return `${byDefault === undefined ? (type.cppParameter ?? type.cpp) : `std::optional<${type.cpp}>`} ${name}`;
}

/** @param {ApiFunction} declared @param {string} call */
function lambdaBody(declared, call) {
  const guarded = spotParameter(declared);
  if (!guarded) return `${declared.returns ? 'return ' : ''}${call};`;
  const found = `${guarded.name}.found`;
  if (!declared.returns) return `if (${found}) ${call}; return ${found}.has_value();`;
  if (declared.returns === bool) return `return ${found} && ${call};`;
  const otherwise = declared.lua?.withoutSpot;
  return `return ${found} ? ${otherwise ? `${call} : ${otherwise}` : `std::optional(${call}) : std::nullopt`};`;
}

/** @param {string} subject @param {string} type @param {ApiFunction[]} functions */
const module = (subject, type, functions) => [
  `void bindDeclared${pascalCase(subject)}Functions(lua_State* lua) {`,
  functions
    .filter((each) => !each.lua?.byHand && !each.lua?.omitted)
    .map((declared) => {
      const parameters = luaParameters(declared);
      const call = cppCall(
        subject,
        declared,
        parameters.map((each, index) => argument(each, declared.parameters?.[index])),
      );
      return `bindMethod<${declared.cost ?? 10}>(lua, "${snakeCase(declared.name)}", [](${[`${type}& ${subject}`, ...parameters.map(parameter)].join(', ')}) { ${lambdaBody(declared, call)} });`;
    }),
  '}',
  '',
];

/** @param {Type} type */
const pushSignature = ({ kind, cpp }) =>
  `void pushConverted(lua_State* lua, ${kind === 'enum' ? cpp : `const ${cpp}&`} value)`;

/** @param {Type} type */
const pushEnum = (type) => [
  `${pushSignature(type)} {`,
  `pushName(lua, value, {${type.values?.map((each) => `"${snakeCase(each)}"`).join(', ')}});`,
  '}',
  '',
];

/** @param {Type} type */
function pushRecord(type) {
  const fields = type.fields ?? [];
  return [
    `${pushSignature(type)} {`,
    fields.some((each) => /\bnow\b/.test(each.from ?? '')) && 'const Duration now = currentTime(lua);',
    `charge(lua, ${fields.length});`,
    `lua_createtable(lua, 0, ${fields.length});`,
    fields.map((each) => `putConverted(lua, "${luaKey(each)}", ${each.from ?? `value.${each.name}`});`),
    '}',
    '',
  ];
}

const source = () =>
  cppFile(
    'The Lua forms of the queries and of the functions of `Mind`.',
    ['inspect/bound_calls.hpp', 'script/modules/conversions.hpp'],
    lines(
      'namespace wits::lua {',
      '',
      enumerations.map(pushEnum),
      returned.map(pushRecord),
      module('mind', 'Mind', mindFunctions),
      module('world', 'const World', queries),
      '} // namespace wits::lua',
    ),
  );

/** @param {string} help */
const doc = (help) => wrap('---', respell(sentence(help), snakeCase));

/** @param {string} name @param {string} type @param {string} help @param {boolean} mayBeNil */
function fieldLine(name, type, help, mayBeNil) {
  const start = `---@field ${name}${mayBeNil ? '?' : ''} ${type}`;
  return start.length + help.length < 119 ? `${start} ${respell(help, snakeCase)}` : [doc(help), start];
}

/** Lua gives nil for a null entity and for an empty name. @param {Type} type */
const mayBeNil = (type) => type.kind === 'optional' || ['Entity', 'Symbol'].includes(type.cpp);

/** @param {Type} type */
const recordClass = ({ lua, help = '', fields = [] }) => [
  doc(help),
  `---@class ${lua}`,
  fields.map((each) => fieldLine(luaKey(each), each.type.lua.replace(/\?$/, ''), each.help, mayBeNil(each.type))),
  '',
];

/** @param {Type} type */
const enumAlias = ({ lua, help = '', values = [] }) => [
  doc(help),
  `---@alias ${lua}`,
  values.map((each) => `---| "${snakeCase(each)}"`),
  '',
];

/** Returns a function's help, with what differs in Lua. @param {ApiFunction} declared */
export function luaHelp(declared) {
  const noSpot = spotParameter(declared) && !declared.returns && 'It returns false if the NPC has no such record.';
  return [declared.help, declared.lua?.note, noSpot].filter(Boolean).join(' ');
}

/** @param {string} subject @param {ApiFunction[]} functions */
const functionStubs = (subject, functions) =>
  functions
    .filter((each) => !each.lua?.omitted)
    .map((declared) => {
      const parameters = luaParameters(declared);
      const result = luaResult(declared);
      const nameOf = (/** @type {Field} */ each) => snakeCase(each.name);
      return [
        doc(luaHelp(declared)),
        parameters.map(
          (each) =>
            `---@param ${nameOf(each)}${isOptional(each) ? '?' : ''} ${each.type === spot ? 'wits.Sensed' : itemOf(each.type).lua}${each.byDefault ? ` ${each.byDefault} by default` : ''}`,
        ),
        result &&
          `---@return ${result.lua}${result.kind !== 'optional' && mayBeNil(result) && declared.name !== 'self' ? '?' : ''}`,
        `function ${subject}.${snakeCase(declared.name)}(${parameters.map(nameOf).join(', ')}) end`,
        '',
      ];
    });

const commandClasses = () => [
  commands.map(({ name, help, fields }) => [
    wrap('---', help),
    `---@class wits.${pascalCase(name)}Command`,
    `---@field ["do"] "${name}"`,
    fields
      .filter((each) => !each.cppOnly)
      .map((each) => fieldLine(each.key ?? each.name, itemOf(each.type).lua, each.help, !each.required)),
    '',
  ]),
  "---A command for `mind.send`. The game's own commands are tables of the same form.",
  '---@alias wits.Command',
  commands.map((each) => `---| wits.${pascalCase(each.name)}Command`),
  '---| table',
  '',
];

const eventClasses = () => [
  events.map(({ name, help, keys }) => [
    doc(help),
    `---@class wits.${pascalCase(name)}Event`,
    `---@field type "${name}"`,
    '---@field entity? integer The entity that it happened to',
    keys
      .filter((each) => !each.untraced)
      .map((each) =>
        fieldLine(snakeCase(each.name), slots[each.slot].type.lua, each.help, mayBeNil(slots[each.slot].type)),
      ),
    '',
  ]),
  '---An event of the world, as `events.subscribe` delivers it.',
  '---@alias wits.WorldEvent',
  events.map((each) => `---| wits.${pascalCase(each.name)}Event`),
  '',
];

/** @returns {import('./text.js').Output[]} */
export const luaOutputs = () => [
  { path: 'src/script/modules/declared_functions.cpp', text: source() },
  {
    path: 'src/script/modules/conversions.hpp',
    region: 'results',
    text: lines([...enumerations, ...returned].map((each) => `${pushSignature(each)};`)),
  },
  {
    path: 'content/lua/wits.d.lua',
    region: 'declarations',
    text: lines(
      '',
      enumerations.map(enumAlias),
      returned.map(recordClass),
      commandClasses(),
      eventClasses(),
      functionStubs('mind', mindFunctions),
      functionStubs('world', queries),
    ),
  },
];
