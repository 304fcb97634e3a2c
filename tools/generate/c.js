// Generates the declared parts of the C header, and their implementation.
import { commands } from '../../api/commands.js';
import { events, slots } from '../../api/events.js';
import { enumerations, gait, records, spot, subsystem } from '../../api/records.js';
import { cConstant, cMindFunctions, cQueries, commandRecords, flagOf, membersOf, outputsOf } from './c_layout.js';
import { cppCall, cppFile } from './cpp.js';
import { camelCase, itemOf, lines, respell, sentence, snakeCase, wrap } from './text.js';

/** @typedef {import('../../api/types.js').Field} Field */
/** @typedef {import('../../api/types.js').Type} Type */
/** @typedef {import('./c_layout.js').CFunction} CFunction */

/** @param {string} help */
const comment = (help) => `/*${wrap(' * ', respell(sentence(help), snakeCase), 113).slice(2)} */`;

/** @param {Type} type */
const constantsNote = (type) => (type.kind === 'enum' ? ` (a WITS_${type.prefix}_ value)` : '');

/** @param {Type} type */
const enumeration = ({ prefix = '', help = '', values = [] }) => [
  comment(help),
  `enum { ${values.map((each, index) => `${cConstant(prefix, each)} = ${index}`).join(', ')} };`,
];

/** @param {Field} field */
function memberHelp({ help, type, bounds, byDefault, required }) {
  const initial = byDefault === undefined || required ? '' : `. The default is ${byDefault}`;
  const asJson = type.ts === 'Json' && type.c === 'const char*' ? ', as JSON' : '';
  return `${help}${asJson}${bounds?.unit ? ` (${bounds.unit})` : ''}${constantsNote(type)}${initial}`;
}

/** @param {Type} type */
const struct = (type) => [
  '',
  comment(type.help ?? ''),
  `typedef struct ${type.c} {`,
  membersOf(type).map(({ name, c, field }) => [field && comment(memberHelp(field)), `${c} ${name};`]),
  `} ${type.c};`,
];

const eventTypes = () =>
  events.map(({ name, help, keys }, index) => {
    const members = keys.map(
      (each) => ` \`${slots[each.slot].member}\`: ${each.help[0].toLowerCase()}${each.help.slice(1)}.`,
    );
    return [comment(`${help}.${members.join('')}`), `${cConstant('EVENT', name)} = ${index},`];
  });

const commandTypes = () => commands.map(({ name }, index) => `${cConstant('COMMAND', name)} = ${index},`);

/** @param {CFunction} each @param {(name: string) => string} spell */
const signature = ({ name, parameters }, spell) =>
  `WitsStatus ${name}(${parameters.map((each) => `${each.c} ${spell(each.name)}`).join(', ')})`;

/** @param {CFunction} each */
function prototype(each) {
  const { help, returns, parameters = [] } = each.declared;
  const typed = [...parameters, ...(returns ? [{ name: 'result', type: returns }] : [])].filter(
    ({ type }) => type.kind === 'enum',
  );
  return [
    comment(help + typed.map(({ name, type }) => ` \`${name}\` is a WITS_${type.prefix}_ value.`).join('')),
    `WITS_API ${signature(each, snakeCase)};`,
  ];
}

/** Returns the C++ that converts a C value. @param {Type} type @param {string} value */
function fromC(type, value) {
  if (type === spot) return `resolveSpot(subject, ${value})`;
  if (type === gait) return `gaitFromC(readInput<WitsGait>(${value}, 0, ${value}Size))`;
  if (type.kind === 'enum') return `checkedEnum<${type.cpp}>(${value}, ${type.values?.length})`;
  return `convert<${type.cpp.replace('string_view', 'string')}>(${value})`;
}

/** @param {Type} type */
function inputConversion(type) {
  const assignments = (type.fields ?? []).map((field) => {
    const member = `from.${snakeCase(field.name)}`;
    const flag = flagOf(field);
    const test = flag
      ? `from.${flag} != 0`
      : !field.required && field.type.c === 'const char*' && `${member} != nullptr`;
    return `${test ? `if (${test}) ` : ''}to.${field.name} = ${fromC(itemOf(field.type), member)};`;
  });
  return [
    `${type.cpp} ${camelCase(type.cpp)}FromC(const ${type.c}& from) {`,
    `${type.cpp} to;`,
    assignments,
    'return to;',
    '}',
    '',
  ];
}

/** @param {Field} field */
function outputAssignment(field) {
  const member = `to.${snakeCase(field.name)}`;
  const source = field.from ?? `value.${field.name}`;
  if (field.type.kind === 'list') return [`${member} = toC(out, ${source});`, `${member}_count = ${source}.size();`];
  if (field.type.kind !== 'optional') return `${member} = toC(out, ${source});`;
  return [
    `if (${source}) ${member} = toC(out, *${source});`,
    !field.flag && `to.${flagOf(field)} = toC(out, ${source}.has_value());`,
  ];
}

/** @param {Type} type */
const outputConversion = ({ c, cpp, fields = [] }) => [
  `${c} toC(Output& out, const ${cpp}& value) {`,
  fields.some((each) => /\bnow\b/.test(each.from ?? '')) && 'const Duration now = out.now;',
  `${c} to{};`,
  fields.map(outputAssignment),
  'return to;',
  '}',
  '',
];

/** Returns the object that checks and fills a function's output parameters. @param {Type} [type] */
function sinkOf(type) {
  if (!type) return 'NoResult{}';
  const { kind, c, sized } = itemOf(type);
  const names = outputsOf(type).map((each) => each.name);
  if (type.kind === 'optional') return `OptionalResult<${c}>{{result${kind === 'record' ? ', size' : ''}}, found}`;
  return `${type.kind === 'list' ? 'ListResult' : sized ? 'SizedResult' : 'OneResult'}<${c}>{${names.join(', ')}}`;
}

/** @param {CFunction} each */
function definition(each) {
  const { subject, declared } = each;
  const parameters = declared.parameters ?? [];
  const values = parameters.map(({ name, type, mustExist }) =>
    mustExist ? `existingEntity(subject, ${name})` : fromC(type, name),
  );
  const call = cppCall(subject, declared, values).replace(new RegExp(`\\b${subject}\\b`, 'g'), 'subject');
  const [runner, type] = subject === 'mind' ? ['callMind', 'Mind'] : ['queryWorld', 'const World'];
  const body = `[&](${type}& subject) { ${declared.returns ? 'return ' : ''}${call}; }`;
  return [
    `${signature(each, camelCase)} {`,
    `return ${runner}(${subject}, ${sinkOf(declared.returns)}, ${body});`,
    '}',
    '',
  ];
}

function commandSource() {
  const cases = commandRecords.map(({ c, cpp, fields = [] }, index) => {
    const last = snakeCase((fields.findLast((each) => each.required) ?? fields[0]).name);
    const read = `readCommandStruct<${c}>(commands, index, stride, offsetof(${c}, ${last}) + sizeof(${c}::${last}))`;
    return `case ${cConstant('COMMAND', commands[index].name)}: return ${camelCase(cpp)}FromC(${read});`;
  });
  const body = lines(
    'namespace wits::capi {',
    'namespace {',
    '',
    commandRecords.map(inputConversion),
    '} // namespace',
    '',
    'Command commandFromC(std::int32_t type, const void* commands, std::size_t index, std::size_t stride) {',
    'switch (type) {',
    cases,
    'default: refuse(WITS_BAD_ARGUMENT, "there is no command type " + std::to_string(type));',
    '}',
    '}',
    '',
    '} // namespace wits::capi',
  );
  return cppFile("Converts the C API's command structs.", ['capi/inputs.hpp'], body);
}

function functionSource() {
  const body = lines(
    'namespace wits::capi {',
    '',
    inputConversion(gait),
    records.filter((each) => !each.input).map(outputConversion),
    '} // namespace wits::capi',
    '',
    'using namespace wits;',
    'using namespace wits::capi;',
    '',
    [...cQueries, ...cMindFunctions].filter((each) => !each.declared.cByHand).map(definition),
  );
  return cppFile(
    'The C forms of the queries and of the functions of `Mind`.',
    ['capi/calls.hpp', 'inspect/bound_calls.hpp'],
    body,
  );
}

const header = 'include/wits/wits.h';

/** @returns {import('./text.js').Output[]} */
export const cOutputs = () => [
  { path: header, region: 'records', text: lines([...enumerations, subsystem].map(enumeration), records.map(struct)) },
  { path: header, region: 'events', text: lines('enum {', eventTypes(), '};') },
  { path: header, region: 'commands', text: lines('enum {', commandTypes(), '};', commandRecords.map(struct)) },
  { path: header, region: 'queries', text: lines(cQueries.map(prototype)) },
  { path: header, region: 'mind', text: lines(cMindFunctions.map(prototype)) },
  { path: 'src/capi/command_structs.cpp', text: commandSource() },
  { path: 'src/capi/functions.cpp', text: functionSource() },
];
