// Generates a form for part of the open document from its JSON Schema.
import { h, withValue } from '../dom.js';
import { redraw } from '../state.js';
import { menu, note } from '../ui/widgets.js';
import { controls } from './controls.js';
import { change } from './documents.js';
import { blankOf, resolve, shapeOf, shapesOf, withRequired } from './schema.js';
import { changesIn, isGroup, moved, startsWith, valueAt, withValue as withValueAt } from './values.js';

/** @import { Content } from '../dom.js' */
/** @import { Doc, Path, Schema } from '../protocol.js' */
/** @import { Definitions, Shape } from './schema.js' */

/**
 * @typedef {object} Form
 * @property {Doc} doc
 * @property {Definitions} definitions
 * @property {Path} root The path of what the form is about. Labels are relative to it
 * @property {(path: Path, value: any) => void} [set] Takes the place of `change`
 *
 * @typedef {{ form: Form, id: string, path: Path, key: string, label: string, schema: Schema, value: any, original: any,
 *   isOptional: boolean, set: (value: any) => void }} Field
 */

/** Whether the user has opened or closed a group, by the id of its field. @type {Map<string, boolean>} */
const opened = new Map();
const maxListItems = 200;

/** @param {Form} form @param {Path} path @param {Schema} schema @param {boolean} isOptional @returns {Field} */
function fieldAt(form, path, schema, isOptional) {
  const value = valueAt(form.doc.value, path) ?? undefined;
  return {
    form,
    path,
    value,
    isOptional,
    id: JSON.stringify([form.doc.id, path]),
    key: String(path.at(-1)),
    label: path.slice(form.root.length).join('.'),
    schema: resolve(schema, value, form.definitions),
    original: valueAt(form.doc.original, path) ?? undefined,
    set: (changed) => (form.set ?? change)(path, changed),
  };
}

/** @param {string} label @param {string} sign @param {() => unknown} act */
function smallButton(label, sign, act) {
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault(); // In a summary, a click would also open or close the group.
    act();
  };
  return h('button.quiet', { 'aria-label': label, title: label, onclick }, sign);
}

/** @param {Field} field */
const isTuned = ({ form, value, original }) => Boolean(form.doc.original) && changesIn(value, original) !== undefined;

/** Returns the button that takes a preset's value back to the saved one, or that unsets any other. @param {Field} field */
function resetButton(field) {
  const { form, label, value, original, isOptional, path, set } = field;
  if (form.doc.original && path.every((step) => typeof step === 'string'))
    return isTuned(field) && smallButton(`Reset ${label}`, '↺', () => set(original));
  return isOptional && value !== undefined && smallButton(`Unset ${label}`, '↺', () => set(undefined));
}

/** Returns a menu of the forms that a value can take, if there are several. @param {Field} field @param {Shape} shape */
function shapeMenu({ form, label, schema, set }, shape) {
  const shapes = shapesOf(schema).filter((each) => each !== 'switch' || !schema.properties);
  const choose = (/** @type {string} */ chosen) =>
    set(blankOf(schema, form.definitions, /** @type {Shape} */ (chosen)));
  const options = shapes.map((each) => /** @type {[string, string]} */ ([each, each]));
  return shapes.length > 1 && h('span.shape', null, menu(`Type of ${label}`, shape, options, choose));
}

/** @param {Field} field @param {keyof controls} shape @param {Content} buttons */
function row(field, shape, buttons) {
  const { form, key, path, schema, value } = field;
  const problem = form.doc.problems.find((each) => each.path && startsWith(each.path, path));
  const classes = [isTuned(field) && 'changed', value === undefined && 'unset', problem && 'invalid', `is-${shape}`];
  return h(
    'div.field',
    { class: classes.filter(Boolean).join(' '), title: problem?.message },
    h('span', null, key, h('small', null, schema.description?.replaceAll('`', ''))),
    h('span.buttons', null, shapeMenu(field, shape), buttons ?? resetButton(field)),
    controls[shape](field),
    h('span.note', null, schema['x-unit']?.replace('degrees', '°').replace(' a second', '/s').replace('hours', 'h')),
  );
}

/** @param {Field} field @param {string[]} [hidden] The keys to leave out. @returns {Content} */
function members({ form, path, schema, value, set }, hidden = []) {
  const { properties = {}, required = [] } = schema;
  const tag = Object.keys(schema.allOf?.[0].if.properties ?? {})[0];
  const keys = Object.keys({ ...properties, ...(isGroup(value) ? value : {}) });
  return keys
    .filter((key) => !hidden.includes(key) && key !== 'layout')
    .map((key) => {
      const field = fieldAt(form, [...path, key], valueAt(properties, [key]) ?? {}, !required.includes(key));
      // The other keys belong to the old type.
      if (key === tag && field.schema.enum) {
        const bare = { ...schema, properties: { [tag]: properties[tag] }, required: [tag] };
        field.set = (chosen) => set(withRequired({ [tag]: chosen }, bare, form.definitions));
      }
      return anyField(field);
    });
}

/** @param {Field} field @returns {Content} */
function items({ form, path, label, schema, value, set }) {
  /** @type {any[]} */
  const list = value ?? schema.default ?? [];
  // A default list is not in the document yet, so each change writes all of it.
  const shown = value ? form : { ...form, doc: { ...form.doc, value: withValueAt(form.doc.value, path, list) } };
  const rows = list.slice(0, maxListItems).map((_, index) => {
    const item = fieldAt(shown, [...path, index], schema.items ?? {}, false);
    if (!value) item.set = (changed) => set(list.with(index, changed));
    return anyField(item, [
      index > 0 && smallButton(`Move up ${item.label}`, '↑', () => set(moved(list, index, index - 1))),
      smallButton(`Remove ${item.label}`, '✕', () => set(list.toSpliced(index, 1))),
    ]);
  });
  const add = () => {
    opened.set(JSON.stringify([form.doc.id, [...path, list.length]]), true);
    set([...list, blankOf(schema.items ?? {}, form.definitions)]);
  };
  return [
    rows,
    list.length > maxListItems && note(`These are the first ${maxListItems} of ${list.length}.`),
    h('button.add', { 'aria-label': `Add to ${label}`, onclick: add }, '+ Add'),
  ];
}

/** @param {Field} field @returns {Content} */
function entries({ form, path, label, schema, value }) {
  const entrySchema = /** @type {Schema} */ (schema.additionalProperties);
  const entryAt = (/** @type {string} */ key) => fieldAt(form, [...path, key], entrySchema, false);
  // A preset needs a null to remove an entry that it inherits.
  const removed = form.doc.kind === 'preset' && path.every((step) => typeof step === 'string') ? null : undefined;
  const onchange = withValue((key) => {
    if (key === '' || entryAt(key).value !== undefined) return;
    opened.set(entryAt(key).id, true);
    entryAt(key).set(blankOf(entrySchema, form.definitions));
  });
  const keys = Object.keys(value ?? {});
  return [
    keys.map(entryAt).map((entry) =>
      anyField(
        entry,
        smallButton(`Remove ${entry.label}`, '✕', () => entry.set(removed)),
      ),
    ),
    h('input.add', {
      key: keys.length,
      'aria-label': `Add to ${label}`,
      placeholder: '+ Name of a new entry',
      onchange,
    }),
  ];
}

/** Returns a few words that tell a closed group from its neighbours. @param {Field} field */
function summaryOf({ value, schema }) {
  if (schema.description) return schema.description.replaceAll('`', '');
  const plain = Object.values(value ?? {}).filter((each) => typeof each !== 'object');
  return plain.slice(0, 3).join(' · ');
}

/** @param {Field} field @param {'group' | 'list' | 'map'} shape @param {Content} buttons */
function group(field, shape, buttons) {
  const { form, id, key, label, path, schema, value } = field;
  const hasProblem = form.doc.problems.some((each) => each.path && startsWith(each.path, path));
  const isSwitch = shape === 'group' && shapesOf(schema).includes('switch');
  const open = opened.get(id) ?? (hasProblem || /^(senses|senses\.sight|points|tests|transform)$/.test(label));
  const ontoggle = (/** @type {Event} */ event) => {
    opened.set(id, /** @type {HTMLDetailsElement} */ (event.target).open);
    redraw();
  };
  const isOff = isSwitch && !(value ?? schema.default);
  return h(
    'details',
    { key: id, open, ontoggle, class: hasProblem && 'invalid' },
    h(
      'summary',
      { 'aria-label': `Group ${label}` },
      h('b', { class: value === undefined && 'faint' }, key, isTuned(field) && ' •'),
      h('span.note.grow', null, summaryOf(field)),
      shapeMenu(field, shape),
      buttons ?? resetButton(field),
      isSwitch && controls.switch(field),
    ),
    open && !isOff && { group: members, list: items, map: entries }[shape](field),
  );
}

/** @param {Field} field @param {Content} [buttons] They take the place of the reset button. @returns {Content} */
function anyField(field, buttons) {
  const shape = shapeOf(field.schema, field.value);
  return shape === 'group' || shape === 'list' || shape === 'map'
    ? group(field, shape, buttons)
    : row(field, shape, buttons);
}

/**
 * Returns the rows for the object at `path`.
 * @param {Form} form @param {Path} path @param {Schema} schema @param {string[]} [hidden] The keys to leave out.
 */
export function formRows(form, path, schema, hidden) {
  return members(fieldAt(form, path, schema, false), hidden);
}

/** Returns the problems that lie at `path`, and not in one of its `nested` keys. @param {Doc} doc @param {Path} path @param {string[]} nested */
export function problemsAt(doc, path, nested) {
  return doc.problems.filter(
    (each) => each.path && startsWith(each.path, path) && !nested.includes(String(each.path[path.length])),
  );
}

/** @param {Doc} doc @param {(path: Path) => void} [show] Selects what a problem is about. */
export function problemList({ problems }, show) {
  const rows = problems
    .slice(0, 5)
    .map(({ path, isError, message }) =>
      h('button.row', { class: isError ? 'red' : 'yellow', onclick: () => path && show?.(path) }, `⚠ ${message}`),
    );
  const isBroken = problems.some((each) => each.isError);
  return (
    rows.length > 0 &&
    h('div.problems', { role: 'alert' }, rows, isBroken && note('The game keeps running the last valid version.'))
  );
}
