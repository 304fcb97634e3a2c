// Generates the declared parts of the JavaScript binding, which calls the C API in WebAssembly.
import { join } from 'node:path';
import { events, slots } from '../../api/events.js';
import { body, enumerations, records, spot, subsystem } from '../../api/records.js';
import { cMindFunctions, cQueries, flagOf } from './c_layout.js';
import { camelCase, indent, itemOf, lines, notice, pascalCase, sentence, snakeCase, wrap } from './text.js';
import { readLayouts } from './wasm_layout.js';

/** @typedef {import('../../api/types.js').Field} Field */
/** @typedef {import('../../api/types.js').Type} Type */
/** @typedef {Record<string, import('./wasm_layout.js').Layout>} Layouts */

/**
 * For each scalar, by its C# name: its type in JavaScript, its size, and what follows `get` and `set` in `Heap`.
 * @type {Record<string, [string, number, string]>}
 */
const scalars = {
  bool: ['boolean', 4, 'Bool'],
  int: ['number', 4, 'Int'],
  ulong: ['number', 8, 'Id'],
  float: ['number', 4, 'Float'],
  double: ['number', 8, 'Double'],
  string: ['string', 4, 'Text'],
  Vec3: ['Vec3', 12, 'Vector'],
  Value: ['Value', 0, 'Value'],
};

/** @param {Type} type */
const isJson = (type) => type.ts === 'Json' && type.cs === 'string';
/** @param {Type} type */
const accessorOf = (type) => (isJson(type) ? 'Json' : scalars[type.cs][2]);
/** @param {Type} type */
const valuesOf = (type) => `${camelCase(type.cs)}Values`;

/** @param {Type} type @param {string} [space] What qualifies the names of records @returns {string} */
function typeName(type, space = '') {
  if (type.kind === 'list') return `${typeName(itemOf(type), space)}[]`;
  if (type.kind === 'optional') return `${typeName(itemOf(type), space)} | null`;
  if (type.kind !== 'scalar') return space + type.cs;
  return isJson(type) ? 'any' : scalars[type.cs][0];
}

/** @param {Type} type @param {Layouts} layouts */
const sizeOf = (type, layouts) => layouts[type.c]?.size ?? (type.kind === 'enum' ? 4 : scalars[type.cs][1]);

/** Returns the expression that reads a value. @param {Type} type @param {string} at @param {string} [space] */
function read(type, at, space = '') {
  if (type.kind === 'record') return `${space}read${type.cs}(heap, ${at})`;
  return type.kind === 'enum' ? `${space}${valuesOf(type)}[heap.getInt(${at})]` : `heap.get${accessorOf(type)}(${at})`;
}

/** @param {...unknown} parts */
const comment = (...parts) => lines('/**', lines(...parts).replace(/^/gm, ' * '), ' */');
/** @param {string} help */
const helpText = (help) => wrap('', sentence(help), 110);
/** @param {string} heading @param {...unknown} statements */
const block = (heading, ...statements) => lines(`${heading} {`, indent(lines(...statements).trim(), '  '), '}', '');
/** @param {string} name @param {string} type @param {string} help */
const property = (name, type, help) => wrap('', `@property {${type}} ${name} ${help}`.trim(), 110);

/** @param {Type} type */
const enumeration = (type) => [
  comment(helpText(type.help ?? ''), `@typedef {${type.ts}} ${type.cs}`),
  `/** @type {readonly ${type.cs}[]} */`,
  `export const ${valuesOf(type)} = [${type.ts.replaceAll(' |', ',')}];`,
  '',
];

/** @param {Field} field @param {Record<string, number>} offsets @param {Layouts} layouts */
function readField(field, offsets, layouts) {
  const [name, item, flag] = [snakeCase(field.name), itemOf(field.type), flagOf(field)];
  const at = `at + ${offsets[name]}`;
  if (field.type.kind === 'list') {
    const count = `heap.getInt(at + ${offsets[`${name}_count`]})`;
    return `heap.getArray(heap.getInt(${at}), ${count}, ${sizeOf(item, layouts)}, (item) => ${read(item, 'item')})`;
  }
  return flag ? `heap.getBool(at + ${offsets[flag]}) ? ${read(item, at)} : null` : read(item, at);
}

/** Returns a function that copies a record into temporary memory. @param {Type} type @param {Layouts} layouts */
function writer(type, layouts) {
  const { size, offsets } = layouts[type.c];
  // The library finds a spot by these two fields.
  const fields = (type.fields ?? []).filter((each) => type !== spot || ['who', 'position'].includes(each.name));
  const statements = fields.map((field) => {
    const set = `heap.set${accessorOf(field.type)}(at + ${offsets[snakeCase(field.name)]}, value.${field.name});`;
    const flag = flagOf(field);
    return flag
      ? block(`if (value.${field.name} !== undefined)`, set, `heap.setBool(at + ${offsets[flag]}, true);`).trim()
      : set;
  });
  return [
    `/** @param {Heap} heap @param {${type.cs}} value */`,
    block(
      `export function put${type.cs}(heap, value)`,
      type === spot
        ? "if (!value?.position) refuse('a spot', value);"
        : `withKeys(value, [${fields.map((each) => `'${each.name}'`).join(', ')}]);`,
      `const at = heap.temporary(${size});`,
      statements,
      'return at;',
    ),
  ];
}

/** @param {Type} type @param {Layouts} layouts */
function record(type, layouts) {
  const fields = type.fields ?? [];
  const reader = [
    `/** @param {Heap} heap @param {number} at @returns {${type.cs}} */`,
    `export const read${type.cs} = (heap, at) => ({`,
    fields.map((each) => `  ${each.name}: ${readField(each, layouts[type.c].offsets, layouts)},`),
    '});',
    '',
  ];
  const nameOf = (/** @type {Field} */ field) => (type.input && flagOf(field) ? `[${field.name}]` : field.name);
  return [
    comment(
      helpText(type.help ?? ''),
      `@typedef {object} ${type.cs}`,
      fields.map((each) => property(nameOf(each), typeName(each.type), each.help)),
    ),
    !type.input && reader,
    (type.input || type === spot) && writer(type, layouts),
  ];
}

/** @param {import('../../api/events.js').Event} event @param {Record<string, number>} offsets */
function eventParts({ name, help, keys }, offsets) {
  const typeOf = (/** @type {keyof typeof slots} */ slot) => slots[slot].type;
  const values = keys.map((key) => `${key.name}: ${read(typeOf(key.slot), `at + ${offsets[slots[key.slot].member]}`)}`);
  return {
    type: comment(
      helpText(help),
      `@typedef {object} ${pascalCase(name)}Event`,
      property('type', `'${name}'`, ''),
      property('entity', 'number', 'The entity that it happened to'),
      keys.map((each) => property(each.name, typeName(typeOf(each.slot)), each.help)),
    ),
    reader: `  (heap, at) => ({ ${[`type: '${name}'`, `entity: heap.getId(at + ${offsets.entity})`, ...values].join(', ')} }),`,
  };
}

/** @param {Layouts} layouts */
function eventsText(layouts) {
  const parts = events.map((each) => eventParts(each, layouts.WitsEvent.offsets));
  return [
    parts.map((each) => each.type),
    comment(`@typedef {${events.map((each) => `${pascalCase(each.name)}Event`).join('\n  | ')}} WorldEvent`),
    '/** The readers of a WitsEvent, by its type. @type {((heap: Heap, at: number) => WorldEvent)[]} */',
    'export const eventReaders = [',
    parts.map((each) => each.reader),
    '];',
  ];
}

/** Returns the class that holds each field of every body in a typed array. @param {Layouts} layouts */
function bodiesText(layouts) {
  const columns = (body.fields ?? []).map(({ name, type, help }) => ({
    name,
    help,
    isId: type.cs === 'ulong',
    width: type.cs === 'Vec3' ? 3 : 1,
    offset: layouts[body.c].offsets[snakeCase(name)],
  }));
  /** @param {(typeof columns)[number]} column @param {string} count */
  const create = ({ isId, width }, count) => `new Float${isId ? 64 : 32}Array(${width > 1 ? `${count} * 3` : count})`;
  const copies = columns.flatMap(({ name, isId, width, offset }) =>
    Array.from({ length: width }, (_, lane) => {
      const at = `at + ${offset + 4 * lane}`;
      const index = width > 1 ? `3 * index + ${lane}` : 'index';
      return `bodies.${name}[${index}] = ${isId ? `idAt(view, ${at})` : `view.getFloat32(${at}, true)`};`;
    }),
  );
  return [
    '/** Every body, as one typed array for each field. A vector takes three elements: x, y and z. */',
    block(
      'export class Bodies',
      'count = 0;',
      columns.map((each) => [
        `/** ${sentence(each.help)} */`,
        `${each.name} = ${create(each, '0').replace('0 * 3', '0')};`,
      ]),
    ),
    '/** @param {Bodies} bodies @param {DataView} view @param {number} at @param {number} count */',
    block(
      'export function copyBodies(bodies, view, at, count)',
      block(
        'if (bodies.count !== count)',
        'bodies.count = count;',
        columns.map((each) => `bodies.${each.name} = ${create(each, 'count')};`),
      ).trim(),
      block(`for (let index = 0; index < count; index++, at += ${layouts[body.c].size})`, copies),
    ),
  ];
}

/** Returns the C arguments for a parameter. @param {Field} field @param {Layouts} layouts */
function argument({ name, type }, layouts) {
  const item = itemOf(type);
  if (type.kind === 'optional')
    return `${name} === null ? 0 : heap.put(${sizeOf(item, layouts)}, heap.set${accessorOf(item)}, ${name})`;
  if (type.kind === 'enum') return `indexIn(types.${valuesOf(type)}, ${name})`;
  if (type.kind === 'record')
    return `types.put${type.cs}(heap, ${name})${type.input ? `, ${sizeOf(type, layouts)}` : ''}`;
  if (type.cs === 'string') return `heap.putText(${isJson(type) ? `toJson(${name})` : name})`;
  // WebAssembly passes a struct by its address.
  if (layouts[type.c]) return `heap.put(${sizeOf(type, layouts)}, heap.set${accessorOf(type)}, ${name})`;
  if (type.cs === 'ulong') return `BigInt(asCount(${name}))`;
  return `${type.cs === 'bool' ? 'asBoolean' : 'asNumber'}(${name})`;
}

/** Returns the expression that makes a call and reads its result. @param {Type} type @param {string} call @param {Layouts} layouts */
function returning(type, call, layouts) {
  const item = itemOf(type);
  const size = sizeOf(item, layouts);
  const reader = `(at) => ${read(item, 'at', 'types.')}`;
  if (type.kind === 'list')
    return `heap.callForList(${size}, (items, capacity, count) => ${call}, items, capacity, ${size}, count), ${reader})`;
  const outputs = item.kind === 'record' && !item.sized ? `result, ${size}` : 'result';
  return type.kind === 'optional'
    ? `heap.callForOptional(${size}, (result, found) => ${call}, ${outputs}, found), ${reader})`
    : `heap.callFor(${size}, (result) => ${call}, ${outputs}), ${reader})`;
}

/** @param {Field} field */
function defaultOf({ type, byDefault }) {
  if (type.kind === 'optional') return 'null';
  if (byDefault === undefined) return undefined;
  if (isJson(type)) return 'null';
  return type.kind === 'enum' || type.cs === 'string' ? `'${byDefault}'` : String(byDefault);
}

/** @param {import('./c_layout.js').CFunction} each @param {Layouts} layouts */
function method({ name, declared }, layouts) {
  const { returns, help } = declared;
  const parameters = (declared.parameters ?? []).map((each) => ({
    ...each,
    name: each.name.replace(/^(function|arguments)$/, '$1_'),
  }));
  const call = `heap.wasm._${name}(${['this.handle', ...parameters.map((each) => argument(each, layouts))].join(', ')}`;
  const inputType = (/** @type {Field} */ { type }) =>
    type.cpp === 'Command' ? 'Command' : typeName(type, 'types.').replace('Vec3', 'Point');
  return [
    comment(
      helpText(help),
      parameters.map((each) => `@param {${inputType(each)}} ${defaultOf(each) ? `[${each.name}]` : each.name}`),
      returns && `@returns {${typeName(returns, 'types.')}}`,
    ),
    block(
      `${declared.name}(${parameters.map((each) => [each.name, defaultOf(each)].filter(Boolean).join(' = ')).join(', ')})`,
      'const heap = this.heap;',
      returns ? `return ${returning(returns, call, layouts)};` : `heap.call(() => ${call}));`,
    ),
  ];
}

/** World has its own forms of these: typed arrays, a hash as text, and a `find` that returns 0. */
const queriesByHand = ['bodies', 'hash', 'find'];

/** @param {string} name @param {string} help @param {import('./c_layout.js').CFunction[]} functions @param {Layouts} layouts */
function callsText(name, help, functions, layouts) {
  const text = block(
    `export class ${name} extends Handle`,
    functions.map((each) => method(each, layouts)),
  );
  const checks = ['asBoolean', 'asCount', 'asNumber', 'indexIn', 'toJson'].filter((each) => text.includes(`${each}(`));
  return [
    `import { ${checks.join(', ')} } from '../checks.js';`,
    "import { Handle } from '../heap.js';",
    "import * as types from './types.js';",
    "/** @import { Point, Value, Vec3 } from '../heap.js' */",
    "/** @import { Command } from '../../typescript/wits.js' */",
    '',
    `/** ${help} */`,
    text,
  ];
}

/** @param {Layouts} layouts */
const layoutsText = (layouts) =>
  Object.entries(layouts)
    .filter(([name]) => !name.endsWith('Command'))
    .map(([name, { size, offsets }]) => {
      const members = Object.entries(offsets).map(([member, offset]) => `${camelCase(member)}: ${offset}`);
      return `export const ${name} = { sizeof: ${size}, ${members.join(', ')} };`;
    });

/** @param {string} root @returns {import('./text.js').Output[]} */
export function javascriptOutputs(root) {
  const layouts = readLayouts(join(root, 'include/wits/wits.h'));
  const imports = "/** @import { Heap, Value, Vec3 } from '../heap.js' */\n";
  const queries = cQueries.filter((each) => !queriesByHand.includes(each.declared.name));
  const files = {
    layouts: ["// The size of each C struct, and its members' offsets.", layoutsText(layouts)],
    types: [
      "import { refuse, withKeys } from '../checks.js';",
      imports,
      [...enumerations, subsystem].map(enumeration),
      records.map((each) => record(each, layouts)),
    ],
    events: [imports, eventsText(layouts)],
    bodies: ["import { idAt } from '../heap.js';", '', bodiesText(layouts)],
    queries: callsText('Queries', 'The queries of a world. None changes the simulation.', queries, layouts),
    mind: callsText('Mind', 'What one NPC knows and can do, during one callback of a node.', cMindFunctions, layouts),
  };
  return Object.entries(files).map(([name, text]) => ({
    path: `bindings/javascript/generated/${name}.js`,
    text: lines(`// ${notice}`, text).trim(),
  }));
}
