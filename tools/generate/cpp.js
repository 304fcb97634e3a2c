// Generates the C++ declarations of commands, events, the status and functions, and the tables behind their JSON forms.
import { commands } from '../../api/commands.js';
import { events, slots } from '../../api/events.js';
import { mindSections } from '../../api/mind.js';
import { queries } from '../../api/queries.js';
import { status } from '../../api/status.js';
import { lines, listOf, notice, pascalCase, sentence, wrap } from './text.js';

/** @typedef {import('../../api/types.js').Field} Field */
/** @typedef {import('../../api/types.js').ApiFunction} ApiFunction */

/** @param {string} help @param {number} [depth] */
const comment = (help, depth = 1) => wrap('/// ', sentence(help), 120 - 4 * depth);
/** @param {string} text */
const quoted = (text) => JSON.stringify(text);

/**
 * Returns a whole C++ source file.
 * @param {string} purpose
 * @param {string[]} includes
 * @param {string} body
 */
export const cppFile = (purpose, includes, body) =>
  lines(
    `// ${purpose}`,
    `// ${notice}`,
    includes.map((each) => `#include "${each}"`),
    '',
    '// NOLINTBEGIN(readability-function-*): these are tables.',
    body,
    '// NOLINTEND(readability-function-*)',
  );

/** Returns a field's default as a C++ expression. @param {Field} field */
export function cppDefault({ type, byDefault }) {
  if (type.kind === 'enum') return `${type.cpp}::${byDefault}`;
  if (type.cpp === 'float') return Number.isInteger(byDefault) ? `${byDefault}.F` : `${byDefault}F`;
  return byDefault || type.cpp === 'bool' ? JSON.stringify(byDefault) : `${type.cpp}()`;
}

/**
 * Returns the C++ expression that calls a function on `mind` or `world`.
 * @param {string} subject
 * @param {ApiFunction} declared
 * @param {string[]} values
 */
export const cppCall = (subject, declared, values) =>
  declared.call?.(...values) ?? `${subject}.${declared.cppName ?? declared.name}(${values.join(', ')})`;

/** @param {Field} field */
function member(field) {
  const zero = { bool: 'false', int: '0', float: '0', 'std::uint64_t': '0' }[field.type.cpp];
  const initial = field.byDefault === undefined ? zero : cppDefault(field).replace(/\.F$/, '');
  const help = field.bounds?.unit ? `${field.help} (${field.bounds.unit})` : field.help;
  return lines(
    field.name !== 'entity' && comment(help),
    `${field.type.cpp} ${field.name}${initial ? ` = ${initial}` : ''};`,
  );
}

/** @param {ApiFunction} declared */
function memberFunction(declared) {
  if (declared.call && !declared.cppDeclaration) return false;
  const parameters = (declared.parameters ?? []).map((each) => {
    const initial =
      each.byDefault === undefined
        ? ''
        : ` = ${cppDefault(each)
            .replace(/\.F$/, '')
            .replace(/^\w+\(\)$/, '{}')}`;
    return `${each.type.cppParameter ?? each.type.cpp} ${each.name}${initial}`;
  });
  const signature = `${declared.returns?.cpp ?? 'void'} ${declared.cppName ?? declared.name}(${parameters.join(', ')})`;
  return lines(
    comment(declared.help),
    declared.cppDeclaration ?? (declared.changes ? `${signature};` : `[[nodiscard]] ${signature} const;`),
  );
}

const commandStructs = () =>
  lines(
    commands.map(({ name, help, fields }) => [
      comment(help, 0),
      `struct ${pascalCase(name)} {`,
      fields.map(member),
      '};',
      '',
    ]),
    '/// Any command. Later releases may add alternatives.',
    `using Command = std::variant<${commands.map((each) => pascalCase(each.name)).join(', ')}, CustomCommand>;`,
  );

/** Returns the argument that gives a field its bounds in a field table, after a comma. @param {Field} field */
function boundsArgument({ bounds, names }) {
  if (names) return `, naming(Names::${names})`;
  if (!bounds) return '';
  const unit = quoted(bounds.unit ?? '');
  if (bounds.above !== undefined) return `, above(${bounds.above}, ${unit}, ${bounds.most ?? 'HUGE_VAL'})`;
  return bounds.most === undefined
    ? `, atLeast(${bounds.least}, ${unit})`
    : `, between(${bounds.least}, ${bounds.most}, ${unit})`;
}

/** @param {Field} field */
function tableEntry(field) {
  const help = quoted(field.help.replaceAll('`', ''));
  if (field.statement) return field.statement(help);
  const { form } = field.type;
  return [
    form && `${form} ${field.name}{command.${field.name}};`,
    `f.${field.required ? 'need' : 'add'}(${quoted(field.key ?? field.name)}, ${form ? '' : 'command.'}${field.name}, ${help}${boundsArgument(field)});`,
  ];
}

/** @param {import('../../api/commands.js').Command} command */
function fieldTable({ name, fields, rules }) {
  const entries = fields.filter((each) => !each.cppOnly).map(tableEntry);
  return [`void addKeys(Fields& f, ${pascalCase(name)}& command) {`, entries, rules, '}', ''];
}

function commandTable() {
  const policies = commands.map(({ name, network = {} }) => {
    const flags = /** @type {const} */ (['local', 'transient', 'keepsRevision', 'forOwnPlayer']).filter(
      (each) => network[each],
    );
    return `{${flags.map((flag) => `.${flag} = true`).join(', ')}}, // ${name}`;
  });
  const body = lines(
    'namespace wits::inline model {',
    'namespace {',
    '',
    commands.map(fieldTable),
    'constexpr std::array<NetworkPolicy, std::variant_size_v<Command>> policies{{',
    policies,
    '}};',
    '',
    '} // namespace',
    '',
    `const Tags<Command> commandTags{${commands.map((each) => quoted(each.name)).join(', ')}, ""};`,
    '',
    'NetworkPolicy policyOf(const Command& command) { return policies[command.index()]; }',
    '',
    'void addCommandKeys(Fields& fields, Command& command) {',
    'std::visit([&](auto& kind) { addKeys(fields, kind); }, command);',
    '}',
    '',
    '} // namespace wits::inline model',
  );
  return cppFile(
    'The names, network policies and field tables of the commands.',
    ['model/command_table.hpp', 'model/command_forms.hpp'],
    body,
  );
}

/** Returns each distinct name of an event's key, with its slot and what it means for which events. */
export function eventAccessors() {
  const uses = events.flatMap((event) => event.keys.map((key) => ({ event: event.name, ...key })));
  return [...new Set(uses.map((each) => each.name))].map((name) => {
    const named = uses.filter((each) => each.name === name);
    if (named.some((each) => each.slot !== named[0].slot)) throw new Error(`The event key "${name}" has two slots.`);
    const meanings = [...new Set(named.map((each) => each.help))].map((help) => {
      const users = named.filter((each) => each.help === help).map((each) => each.event);
      return `For ${listOf(users)}: ${help[0].toLowerCase()}${help.slice(1)}.`;
    });
    return { name, slot: slots[named[0].slot], help: meanings.join(' ') };
  });
}

function eventTable() {
  const rows = events.map(({ name, keys, replicated }) => {
    const lost = keys.find((each) => replicated && ['to', 'ticket', 'peer', 'payload'].includes(each.slot));
    if (lost) throw new Error(`The event "${name}" is replicated, but the slot "${lost.slot}" is not sent to peers.`);
    const listed = keys
      .filter((each) => !each.untraced)
      .map((each) => `{${quoted(each.name)}, ${each.slot}, ${quoted(each.help)}${each.optional ? ', true' : ''}}`);
    return {
      keys: `static constexpr std::array<EventKey, ${listed.length}> ${name}Keys{{${listed.join(', ')}}};`,
      event: `{EventType::${name}, ${quoted(name)}, ${name}Keys${replicated ? ', true' : ''}},`,
    };
  });
  const body = lines(
    'namespace wits::inline model {',
    '',
    'std::span<const EventDeclaration> eventDeclarations() {',
    'using enum EventKey::Source;',
    rows.map((each) => each.keys),
    'static constexpr auto all = std::to_array<EventDeclaration>({',
    rows.map((each) => each.event),
    '});',
    'return all;',
    '}',
    '',
    '} // namespace wits::inline model',
  );
  return cppFile('The names and keys of the events.', ['model/event_table.hpp'], body);
}

const statusFields = status.fields ?? [];

/** @param {Field} field */
function tracedStatus({ name, type, from, traced }) {
  const isNumber = ['int', 'float'].includes(type.cpp);
  const condition = traced === true ? `value.${name}${isNumber ? ' != 0' : ''}` : traced;
  return (
    traced &&
    `if (${condition}) entry.set(${quoted(name)}, traceValue(${from ?? `${type.item ? '*' : ''}value.${name}`}));`
  );
}

/** @returns {import('./text.js').Output[]} */
export const cppOutputs = () => [
  { path: 'include/wits/commands.hpp', region: 'commands', text: commandStructs() },
  { path: 'src/model/command_table.cpp', text: commandTable() },
  {
    path: 'include/wits/events.hpp',
    region: 'types',
    text: lines(events.map(({ name, help }, index) => [comment(help), `${name} = ${index},`])),
  },
  {
    path: 'include/wits/events.hpp',
    region: 'accessors',
    text: lines(
      eventAccessors().map(({ name, slot, help }) => [
        comment(help),
        `[[nodiscard]] ${slot.type.cpp} ${name}() const { return ${slot.cpp}; }`,
      ]),
    ),
  },
  { path: 'src/model/event_table.cpp', text: eventTable() },
  {
    path: 'include/wits/bearing.hpp',
    region: 'status',
    text: lines(statusFields.filter((each) => !each.from).map(member)),
  },
  { path: 'src/inspect/trace.cpp', region: 'status', text: lines(statusFields.map(tracedStatus)) },
  { path: 'include/wits/world.hpp', region: 'queries', text: lines(queries.map(memberFunction)) },
  {
    path: 'include/wits/mind.hpp',
    region: 'functions',
    text: lines(
      mindSections.map(({ title, help, functions }) => [
        '',
        wrap('// ', `${title}. ${help ?? ''}`.trim(), 116),
        '',
        functions.map(memberFunction),
      ]),
    ),
  },
];
