// Swapping and editing presets. The form is made from the schema that the library's field tables give.
import { download, h } from '../dom.js';
import { act, Remote } from '../state.js';
import { changesIn, form } from './form.js';
import { menu, note, section } from './parts.js';

/** @import { Frame, Preset, Schema, Subject } from '../protocol.js' */

/** @type {Remote<Schema>} */
const presetSchema = new Remote('schema');
/** @type {Remote<Preset | null>} */
const presets = new Remote('preset', undefined, 50);

/** @param {Preset} preset @param {Schema} schema */
function editor({ name, values, untuned, own }, schema) {
  const changes = changesIn(values, untuned);
  const save = () => download(`${name}-tuned.preset.json`, `${JSON.stringify({ base: name, ...changes }, null, 2)}\n`);
  const properties = { ...schema.properties };
  delete properties.base;
  return [
    h(
      'div.row',
      null,
      h('span.note.grow', null, `Edits change everyone made from ${name}.`),
      h('button.primary', { onclick: save, disabled: !changes }, 'Download changes'),
    ),
    own &&
      Object.keys(own).length > 0 &&
      note('This character’s own settings come first: ', h('span.code', null, JSON.stringify(own))),
    form({ properties }, values, untuned, (settings) => act('tune', { text: name, settings })),
  ];
}

/** @param {Subject} subject @param {Frame} frame */
export function tune(subject, { clock, edition }) {
  const schema = presetSchema.get([]);
  const preset = presets.get([subject.id, subject.preset, edition, clock.step < clock.last && clock.step], {
    entity: subject.id,
  });
  if (!subject.preset && !subject.script)
    return section('Preset', note('It has no brain component, and so no preset.'));
  if (!schema || !preset) return null;
  const swap = (/** @type {string} */ text) => act('setPreset', { entity: subject.id, text });
  return section(
    'Preset',
    menu(
      'Preset',
      subject.preset,
      preset.names.map((name) => [name, name]),
      swap,
    ),
    preset.name === subject.preset && preset.name && editor(preset, schema),
  );
}
