// The types that declarations are written with, and how each language spells them.

/**
 * @typedef {object} Type
 * @property {'scalar' | 'enum' | 'record' | 'optional' | 'list'} kind
 * @property {string} cpp
 * @property {string} c
 * @property {string} cs
 * @property {string} lua The Lua annotation
 * @property {string} ts The TypeScript type of its JSON form
 * @property {string} shown How the manual names it
 * @property {string} [cppParameter] The C++ parameter type, if it is not passed by value
 * @property {string} [native] The blittable C# type, if that is not `cs`
 * @property {string} [form] A struct of src/model/command_forms.hpp that gives a command's field its JSON form
 * @property {Type} [item] The contents of an optional or a list
 * @property {string} [help]
 * @property {string[]} [values] An enumeration's values, in order from 0
 * @property {string} [prefix] What follows `WITS_` in the names of an enumeration's C constants
 * @property {Field[]} [fields] A record's fields
 * @property {boolean} [input] Whether a record is passed to the library, and not returned by it
 * @property {boolean} [sized] Whether a record's C struct starts with a `size` member
 * @property {string[]} [releasedOrder] The leading C members, where their order is not that of `fields`
 */

/**
 * @typedef {object} Bounds
 * @property {number} [least]
 * @property {number} [above] An exclusive minimum
 * @property {number} [most]
 * @property {string} [unit]
 */

/**
 * A field of a command or a record, or a parameter of a function.
 * @typedef {object} Field
 * @property {string} name
 * @property {Type} type
 * @property {string} help
 * @property {boolean} [required] Whether a command's JSON must have it
 * @property {string | number | boolean} [byDefault]
 * @property {Bounds} [bounds] The range that a command accepts, or that Lua clamps an argument to
 * @property {string} [names] What a command's text refers to: a value of `wits::Names`
 * @property {string} [key] Its JSON or Lua key, if that is not derived from `name`
 * @property {(help: string) => string} [statement] The C++ that adds a command's field to its field table by hand
 * @property {boolean} [cppOnly]
 * @property {string} [from] The C++ that computes a record's field from `value`, and the world time `now`
 * @property {string} [flag] The bool field that says whether an optional is set, instead of a `has_` member
 * @property {boolean | string} [traced] For a status field: true to trace it if it is set, or a C++ condition
 * @property {boolean} [mustExist] For a query's entity: the C API reports WITS_STALE if there is none
 */

/**
 * @param {string} cpp
 * @param {string} c
 * @param {string} cs
 * @param {string} lua
 * @param {string} ts
 * @param {string} shown
 * @returns {Type}
 */
const scalar = (cpp, c, cs, lua, ts, shown) => ({ kind: 'scalar', cpp, c, cs, lua, ts, shown });

export const bool = { ...scalar('bool', 'int32_t', 'bool', 'boolean', 'boolean', 'true or false'), native: 'int' };
export const int = scalar('int', 'int32_t', 'int', 'integer', 'number', 'whole number');
export const uint64 = {
  ...scalar('std::uint64_t', 'uint64_t', 'ulong', 'integer', 'number', 'whole number'),
  form: 'UnsignedForm',
};
export const float = scalar('float', 'float', 'float', 'number', 'number', 'number');
export const double = scalar('double', 'double', 'double', 'number', 'number', 'number');
export const duration = scalar('Duration', 'double', 'double', 'number', 'number', 'seconds');
/** Hours after midnight. JSON may give them as text, such as "08:30". */
export const timeOfDay = {
  ...scalar('double', 'double', 'double', 'number|string', 'number | string', 'time of day'),
  form: 'TimeOfDayForm',
};
export const vector = scalar('Vec3', 'WitsVec3', 'Vec3', 'wits.Vector', 'Vector', 'vector');
export const entity = scalar('Entity', 'WitsEntity', 'ulong', 'integer', 'EntityRef', 'entity');
/** An entity in a command. JSON may give its name. */
export const entityRef = { ...entity, cpp: 'EntityRef', lua: 'string|integer' };

export const symbol = { ...scalar('Symbol', 'const char*', 'string', 'string', 'string', 'text'), native: 'IntPtr' };
export const text = { ...symbol, cpp: 'std::string', cppParameter: 'const std::string&' };
export const textView = { ...symbol, cpp: 'std::string_view' };
/** Any JSON. C and C# pass it as text. */
export const json = { ...symbol, cpp: 'Json', cppParameter: 'const Json&', lua: 'any', ts: 'Json', shown: 'JSON' };

/** A blackboard value. */
export const value = {
  ...scalar('Value', 'WitsValue', 'Value', 'any', 'Json', 'blackboard value'),
  cppParameter: 'const Value&',
  native: 'Native.Value',
};
export const aim = scalar(
  'Aim',
  'WitsAim',
  'Aim',
  'wits.Vector|string|integer',
  'Vector | EntityRef',
  'vector or entity',
);
/** An entity or a team. */
export const party = {
  ...scalar('EntityRef', 'WitsParty', 'Party', 'string|integer', 'EntityRef', 'team or entity'),
  native: 'Native.Party',
  form: 'PartyForm',
};

/**
 * A C++ type with a field table, which the other languages pass as JSON.
 * @param {string} cpp
 * @param {string} shown
 * @returns {Type}
 */
export const document = (cpp, shown) => ({ ...json, cpp, cppParameter: `const ${cpp}&`, lua: 'table', shown });

export const positionQuery = document('PositionQuery', '[position query](../tactics.md#position-queries)');

/**
 * Returns the same type under another C++ spelling, such as a pointer for an optional or a span for a list.
 * @param {Type} type
 * @param {string} cpp
 * @returns {Type}
 */
export const spelled = (type, cpp) => ({ ...type, cpp });

/** @param {Type} item @returns {Type} */
export const optional = (item) => ({
  ...scalar(`std::optional<${item.cpp}>`, item.c, `${item.cs}?`, `${item.lua}?`, item.ts, item.shown),
  kind: 'optional',
  item,
});

/** @param {Type} item @returns {Type} */
export const list = (item) => ({
  ...scalar(
    `std::vector<${item.cpp}>`,
    item.c,
    `ArraySegment<${item.cs}>`,
    `${item.lua}[]`,
    `${item.ts}[]`,
    `list of ${item.shown}`,
  ),
  kind: 'list',
  item,
});

/** A list that C++ returns without copying. @param {Type} item @returns {Type} */
export const span = (item) => spelled(list(item), `std::span<const ${item.cpp}>`);

/**
 * @param {string} cpp
 * @param {string} cs
 * @param {string} prefix
 * @param {string} help
 * @param {string[]} values
 * @returns {Type}
 */
export const enumeration = (cpp, cs, prefix, help, values) => ({
  ...scalar(
    cpp,
    'int32_t',
    cs,
    `wits.${cs}`,
    values.map((each) => `'${each}'`).join(' | '),
    values.map((each) => `\`${each}\``).join(', '),
  ),
  kind: 'enum',
  prefix,
  help,
  values,
});

/**
 * @param {string} name What follows `Wits` in C, and `wits.` in Lua annotations
 * @param {string} help
 * @param {Field[]} fields Append new ones, because C programs rely on the order
 * @param {Partial<Type>} [options]
 * @returns {Type}
 */
export const record = (name, help, fields, options = {}) => ({
  ...scalar(name, `Wits${name}`, name, `wits.${name}`, name, `[${name}](types.md#${name.toLowerCase()})`),
  kind: 'record',
  cppParameter: `const ${name}&`,
  native: `Native.${name}`,
  help,
  fields,
  ...options,
});

/**
 * @param {string} name
 * @param {Type} type
 * @param {string} [help]
 * @param {Partial<Field>} [options]
 * @returns {Field}
 */
export const field = (name, type, help = '', options = {}) => ({ name, type, help, ...options });

/** A field that a command must have. @type {typeof field} */
export const required = (name, type, help, options) => field(name, type, help, { ...options, required: true });

/**
 * A function of `Mind`, or a query of `World`.
 * @typedef {object} ApiFunction
 * @property {string} name
 * @property {string} help
 * @property {Field[]} [parameters]
 * @property {Type} [returns]
 * @property {boolean} [changes] Whether it changes anything, so that the C++ member is not const
 * @property {(...values: string[]) => string} [call] Its C++ expression, if it is not a member to be declared
 * @property {string} [cppName]
 * @property {string} [cppDeclaration] The member's declaration, if its C++ result is not that of the bindings
 * @property {string} [cName] What follows the prefix of its C name
 * @property {boolean} [cByHand] Whether src/capi defines the C function by hand
 * @property {number} [cost] The Lua instructions that a call is charged; 10 by default
 * @property {LuaForm} [lua]
 */

/**
 * How a function differs in Lua.
 * @typedef {object} LuaForm
 * @property {boolean} [byHand] Whether src/script/modules defines it by hand
 * @property {Field[]} [parameters]
 * @property {Type} [returns]
 * @property {string} [note] A sentence that is added to its help
 * @property {string} [withoutSpot] The C++ result for a spot that the NPC does not have, if not false or nil
 * @property {string} [omitted] Why scripts cannot have it
 */
