// Generates a form from a JSON Schema.
import { h, withValue } from '../dom.js';
import { notify } from '../state.js';
import { menu } from './widgets.js';

/** @import { Content } from '../dom.js' */
/** @import { Schema, Settings } from '../protocol.js' */

/**
 * @typedef {{ owner: string, key: string, path: string, schema: Schema, value: any, original: any,
 *   set: (value: any) => void }} Field
 */

/** @param {unknown} value @returns {value is Settings} */
function isGroup(value) {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * Returns the patch that turns `original` into `value`, or undefined if they are equal.
 * @param {any} value
 * @param {any} original
 * @returns {any}
 */
export function changesIn(value, original) {
  if (!isGroup(value) || !isGroup(original))
    return JSON.stringify(value) === JSON.stringify(original) ? undefined : value;
  const changed = Object.keys(value)
    .map((key) => [key, changesIn(value[key], original[key])])
    .filter(([, change]) => change !== undefined);
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}

/** @param {Schema} schema @param {'enum' | 'properties'} keyword */
function variantWith(schema, keyword) {
  return [schema, ...(schema.anyOf ?? [])].find((each) => each[keyword]);
}

/** The values that groups such as senses had when they were switched off. @type {Map<string, unknown>} */
const switchedOff = new Map();

/** @param {Field} field */
function checkbox({ owner, path, value, original, set }) {
  const id = JSON.stringify([owner, path]);
  const onchange = () => {
    if (value) switchedOff.set(id, value);
    set(value ? false : (switchedOff.get(id) ?? (original || true)));
  };
  return h('input', { type: 'checkbox', 'aria-label': path, checked: Boolean(value), onchange });
}

/** Returns a text box in which a list or a map is edited as JSON. @param {Field} field */
function jsonBox({ path, value, set }) {
  const onchange = withValue((text) => {
    try {
      set(JSON.parse(text));
    } catch (error) {
      notify(`"${path}" is not JSON: ${/** @type {Error} */ (error).message}`);
    }
  });
  return h('input.code', { 'aria-label': path, value: JSON.stringify(value), onchange });
}

/** @param {Field} field */
function control(field) {
  const { path, schema, value, set } = field;
  const choices = variantWith(schema, 'enum')?.enum;
  if (choices)
    return menu(
      path,
      value ?? '',
      choices.map((choice) => [choice, choice]),
      set,
    );
  if (typeof value === 'boolean') return checkbox(field);
  if (typeof value === 'object') return jsonBox(field);
  if (typeof value !== 'number')
    return h('input', { 'aria-label': path, value: value ?? '', onchange: withValue(set) });
  const onchange = withValue((text) => (text === '' ? notify(`"${path}" must be a number`) : set(Number(text))));
  const step = schema.maximum === 1 ? 0.05 : 'any';
  return h('input', {
    type: 'number',
    'aria-label': path,
    min: schema.minimum,
    max: schema.maximum,
    step,
    value,
    onchange,
  });
}

/** @param {Field} field */
function row(field) {
  const { key, path, schema, value, original, set } = field;
  const changed = changesIn(value, original) !== undefined && original !== undefined;
  const reset = {
    onclick: () => set(original),
    title: `Reset to ${JSON.stringify(original)}`,
    'aria-label': `Reset ${path}`,
  };
  const unit = schema['x-unit']?.replace('degrees', '°').replace(' a second', '/s');
  return h(
    'div.field',
    { class: changed && 'changed' },
    h('span', null, key, h('small', null, schema.description)),
    h('span', null, changed && h('button.quiet', reset, '↺')),
    control(field),
    h('span.note', null, unit),
  );
}

/** @param {Field} field @returns {Content} */
function fieldOrGroup(field) {
  const { owner, key, path, schema, value, original, set } = field;
  const group = variantWith(schema, 'properties');
  if (!group) return row(field);
  return h(
    'details',
    { open: path === 'senses' || path === 'senses.sight' },
    h(
      'summary',
      null,
      h('b', null, key, changesIn(value, original) !== undefined && ' •'),
      h('span.note.grow', null, schema.description),
      group.type?.includes('boolean') && checkbox(field),
    ),
    value && form(owner, group, value, original, set, `${path}.`),
  );
}

/**
 * Returns the form's rows. At the top level, groups come before plain fields. Inside a group, the order is the
 * schema's.
 * @param {string} owner The name of what is edited.
 * @param {Schema} schema @param {Settings} values @param {Settings | undefined} originals
 * @param {(changes: Settings) => void} change
 */
export function form(owner, { properties = {} }, values, originals, change, prefix = '') {
  const fields = Object.entries(properties).map(([key, schema]) => {
    const set = (/** @type {unknown} */ value) => change({ [key]: value });
    return { owner, key, path: prefix + key, schema, value: values[key], original: originals?.[key], set };
  });
  const rank = (/** @type {Field} */ field) =>
    field.key === 'look' ? 1 : variantWith(field.schema, 'properties') ? 0 : 2;
  return (prefix ? fields : fields.sort((a, b) => rank(a) - rank(b))).map(fieldOrGroup);
}
