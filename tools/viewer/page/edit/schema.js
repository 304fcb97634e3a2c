// What a JSON Schema from the library's field tables says about the forms that a value can take.
import { isGroup } from './values.js';

/** @import { Schema } from '../protocol.js' */
/** @typedef {'choice' | 'number' | 'text' | 'vector' | 'list' | 'group' | 'map' | 'switch' | 'json'} Shape */
/** @typedef {Record<string, Schema>} Definitions */

/**
 * Returns one schema for a value: with its reference followed, its alternatives merged, and the keys that its tag adds.
 * @param {Schema} schema @param {any} value @param {Definitions} definitions @returns {Schema}
 */
export function resolve(schema, value, definitions) {
  const named = { ...definitions[schema.$ref?.split('/').at(-1) ?? ''], ...schema };
  const merged = Object.assign({}, ...(named.anyOf ?? []), named);
  const applies = (/** @type {Schema} */ condition) =>
    Object.entries(condition.properties ?? {}).every(([key, each]) => value?.[key] === each.const);
  const rule = named.allOf?.find((each) => applies(each.if))?.then;
  if (!rule) return merged;
  const added = Object.entries(rule.properties ?? {}).filter(([, each]) => isGroup(each));
  const required = [...(merged.required ?? []), ...(rule.required ?? [])];
  return { ...merged, required, properties: { ...merged.properties, ...Object.fromEntries(added) } };
}

/** Returns the shapes that a resolved schema allows, the plainest first. @param {Schema} schema @returns {Shape[]} */
export function shapesOf(schema) {
  const has = (/** @type {string} */ type) => [schema.type].flat().includes(type);
  const isVector = schema.minItems === 3;
  const isMap = !isVector && isGroup(schema.additionalProperties);
  if (has('object') && !schema.properties && !isVector && !isMap) return ['json'];
  /** @type {[Shape, unknown][]} */
  const allowed = [
    ['choice', schema.enum],
    ['number', has('number') || has('integer')],
    ['text', has('string')],
    ['vector', isVector],
    ['list', has('array') && !isVector],
    ['group', schema.properties],
    ['map', isMap && !schema.properties],
    ['switch', has('boolean')],
  ];
  const shapes = allowed.filter(([, isAllowed]) => isAllowed).map(([shape]) => shape);
  return shapes.length > 0 ? shapes : ['json'];
}

/** Returns the shape in which to show a value. One that fits none is shown as JSON. @param {Schema} schema @param {any} value */
export function shapeOf(schema, value) {
  const shapes = shapesOf(schema);
  const shown = value ?? schema.default;
  if (shown === undefined) return shapes[0];
  /** @type {Record<string, Shape[]>} */
  const byType = {
    string: ['choice', 'text'],
    number: ['number'],
    boolean: ['group', 'switch'],
    object: Array.isArray(shown) ? ['vector', 'list'] : ['vector', 'group', 'map'],
  };
  return byType[typeof shown].find((shape) => shapes.includes(shape)) ?? 'json';
}

/**
 * Returns a value to start from, with each key that is required.
 * @param {Schema} given @param {Definitions} definitions @param {Shape} [shape] @returns {any}
 */
export function blankOf(given, definitions, shape) {
  const schema = resolve(given, undefined, definitions);
  const isSwitchedOff = schema.default === false && schema.properties;
  if (
    schema.default !== undefined &&
    !isSwitchedOff &&
    (shape ?? shapeOf(schema, undefined)) === shapeOf(schema, undefined)
  )
    return schema.default;
  const least = schema.exclusiveMinimum === undefined ? (schema.minimum ?? 0) : schema.exclusiveMinimum + 1;
  /** @type {Record<Shape, () => any>} */
  const blanks = {
    choice: () => schema.enum?.[0],
    number: () => Math.min(Math.max(least, 0), schema.maximum ?? Infinity),
    text: () => '',
    vector: () => [0, 0, 0],
    list: () => [],
    group: () => withRequired(withRequired({}, given, definitions), given, definitions),
    map: () => ({}),
    switch: () => true,
    json: () => true,
  };
  return blanks[shape ?? shapesOf(schema)[0]]();
}

/** Returns a group with the required keys that it lacks. @param {object} group @param {Schema} given @param {Definitions} definitions */
export function withRequired(group, given, definitions) {
  const { required = [], properties = {} } = resolve(given, group, definitions);
  const missing = required.filter((key) => !(key in group));
  return { ...group, ...Object.fromEntries(missing.map((key) => [key, blankOf(properties[key] ?? {}, definitions)])) };
}
