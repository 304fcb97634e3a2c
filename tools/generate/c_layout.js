// How declarations map to C structs and signatures. The C header, its implementation and C# all follow this.
import { commands } from '../../api/commands.js';
import { mindFunctions } from '../../api/mind.js';
import { queries } from '../../api/queries.js';
import { record } from '../../api/types.js';
import { itemOf, pascalCase, snakeCase } from './text.js';

/** @typedef {import('../../api/types.js').Field} Field */
/** @typedef {import('../../api/types.js').Type} Type */

/**
 * A member of a C struct, or a parameter of a C function.
 * @typedef {object} Member
 * @property {string} name
 * @property {string} c
 * @property {string} native Its type in C#
 */

/** @param {Type} type */
export const nativeOf = (type) => type.native ?? type.cs;
/** @param {string} name @returns {Member} */
const sizeMember = (name) => ({ name, c: 'size_t', native: 'UIntPtr' });

/** Returns the command as a record that is passed to the library. @param {import('../../api/commands.js').Command} command */
const commandRecord = ({ name, help, fields }) =>
  record(
    `${pascalCase(name)}Command`,
    help,
    fields.filter((each) => !each.cppOnly),
    { input: true, cpp: pascalCase(name) },
  );

export const commandRecords = commands.map(commandRecord);

/**
 * Returns the name of the member that says whether a field is set, if it needs one. An input needs one where zero is
 * not its default.
 * @param {Field} field
 */
export function flagOf({ name, type, flag, byDefault, required }) {
  const hasDefault = byDefault !== undefined && !required && type.c !== 'const char*';
  return flag ?? (type.kind === 'optional' || hasDefault ? `has_${snakeCase(name)}` : undefined);
}

/**
 * Returns the members of a record's C struct, in order.
 * @param {Type} declared
 * @returns {(Member & { field?: Field })[]}
 */
export function membersOf({ fields = [], sized, releasedOrder = [] }) {
  const members = fields.flatMap((field) => {
    const name = snakeCase(field.name);
    const item = itemOf(field.type);
    if (field.type.kind === 'list')
      return [{ name, c: `const ${item.c}*`, native: `${nativeOf(item)}*`, field }, sizeMember(`${name}_count`)];
    const flag = !field.flag && flagOf(field);
    return [
      { name, c: item.c, native: nativeOf(item), field },
      ...(flag ? [{ name: flag, c: 'int32_t', native: 'int' }] : []),
    ];
  });
  /** @param {Member} member */
  const rank = ({ name }) => (releasedOrder.includes(name) ? releasedOrder.indexOf(name) : releasedOrder.length);
  return [...(sized ? [sizeMember('size')] : []), ...members.sort((a, b) => rank(a) - rank(b))];
}

/** @param {Field} parameter @returns {Member[]} */
function inputsOf({ name, type }) {
  const item = itemOf(type);
  if (type.kind !== 'record' && type.kind !== 'optional') return [{ name, c: type.c, native: nativeOf(type) }];
  return [
    { name, c: `const ${item.c}*`, native: `${nativeOf(item)}*` },
    ...(type.input ? [sizeMember(`${name}Size`)] : []),
  ];
}

/** Returns the parameters through which a function returns its result. @param {Type} [type] @returns {Member[]} */
export function outputsOf(type) {
  if (!type) return [];
  const item = itemOf(type);
  const pointer = { name: 'result', c: `${item.c}*`, native: `${nativeOf(item)}*` };
  if (type.kind === 'list')
    return [pointer, sizeMember('capacity'), sizeMember('stride'), { name: 'count', c: 'size_t*', native: 'UIntPtr*' }];
  return [
    pointer,
    ...(item.kind === 'record' && !item.sized ? [sizeMember('size')] : []),
    ...(type.kind === 'optional' ? [{ name: 'found', c: 'int32_t*', native: 'int*' }] : []),
  ];
}

/**
 * @param {'mind' | 'world'} subject
 * @param {import('../../api/types.js').ApiFunction} declared
 */
function cFunction(subject, declared) {
  const handle = { name: subject, c: `Wits${pascalCase(subject)}`, native: 'ulong' };
  return {
    subject,
    declared,
    name: `wits_${subject === 'mind' ? 'mind_' : ''}${declared.cName ?? snakeCase(declared.name)}`,
    parameters: [handle, ...(declared.parameters ?? []).flatMap(inputsOf), ...outputsOf(declared.returns)],
  };
}

/** @typedef {ReturnType<typeof cFunction>} CFunction */

export const cQueries = queries.map((each) => cFunction('world', each));
export const cMindFunctions = mindFunctions.map((each) => cFunction('mind', each));

/** @param {string} prefix @param {string} name */
export const cConstant = (prefix, name) => `WITS_${prefix}_${snakeCase(name).toUpperCase()}`;
