// The controls of a form that hold one plain value each.
import { h, withValue } from '../dom.js';
import { notify } from '../state.js';
import { menu } from '../ui/widgets.js';

/** @import { Field } from './form.js' */

/** The id of the list that suggests values for a key. @type {Record<string, string>} */
const suggestions = { preset: 'presets', base: 'presets', brain: 'brains', asset: 'brains', tree: 'brains' };

/** @param {Field} field */
const shownValue = ({ value, schema }) => value ?? schema.default;

/** @param {Field} field */
function choice(field) {
  const { label, schema, set } = field;
  const shown = shownValue(field) ?? '';
  const choices = [...new Set([shown, ...(schema.enum ?? [])])].sort((a, b) => rank(a) - rank(b));
  /** @param {string} each */
  function rank(each) {
    return schema.enum?.indexOf(each) ?? 0;
  }
  return menu(
    label,
    shown,
    choices.map((each) => [each, each]),
    set,
  );
}

/** @param {Field} field */
function number(field) {
  const { label, schema, set } = field;
  const onchange = (/** @type {Event} */ event) => {
    const { value, validity } = /** @type {HTMLInputElement} */ (event.target);
    if (validity.badInput) notify(`"${label}" must be a number`);
    else set(value === '' ? undefined : Number(value));
  };
  const range = { min: schema.minimum, max: schema.maximum, step: schema.maximum === 1 ? 0.05 : 'any' };
  return h('input', { type: 'number', 'aria-label': label, ...range, value: shownValue(field) ?? '', onchange });
}

/** @param {Field} field */
function text(field) {
  const { key, label, isOptional, set } = field;
  const onchange = withValue((typed) => set(typed === '' && isOptional ? undefined : typed));
  const list = Object.hasOwn(suggestions, key) ? suggestions[key] : undefined;
  return h('input', { 'aria-label': label, value: shownValue(field) ?? '', list, onchange });
}

/** A vector keeps the form in which it was written. @param {Field} field */
function vector(field) {
  const shown = shownValue(field);
  const parts = ['x', 'y', 'z'].map((axis, index) => {
    const key = Array.isArray(shown) || !shown ? index : axis;
    const onchange = withValue((typed) =>
      field.set(Object.assign(structuredClone(shown ?? [0, 0, 0]), { [key]: Number(typed) })),
    );
    const value = shown ? (shown[key] ?? 0) : '';
    return h('input', {
      type: 'number',
      step: 'any',
      'aria-label': `${field.label}.${axis}`,
      placeholder: axis,
      value,
      onchange,
    });
  });
  return h('span.vector', null, parts);
}

/** The values that groups such as senses had when they were switched off. @type {Map<string, unknown>} */
const switchedOff = new Map();

/** @param {Field} field */
function checkbox(field) {
  const { id, label, original, set } = field;
  const shown = shownValue(field);
  const onchange = () => {
    if (shown) switchedOff.set(id, shown);
    set(shown ? false : (switchedOff.get(id) ?? (original || true)));
  };
  return h('input', { type: 'checkbox', 'aria-label': label, checked: Boolean(shown), onchange });
}

/** Takes any JSON. What does not look like JSON is text. @param {Field} field */
function json({ label, value, set }) {
  const onchange = withValue((typed) => {
    try {
      set(typed.trim() === '' ? undefined : JSON.parse(typed));
    } catch (error) {
      if (/^\s*["[{]/.test(typed)) notify(`"${label}" is not JSON: ${/** @type {Error} */ (error).message}`);
      else set(typed);
    }
  });
  return h('input.code', { 'aria-label': label, value: JSON.stringify(value) ?? '', onchange });
}

export const controls = { choice, number, text, vector, switch: checkbox, json };
