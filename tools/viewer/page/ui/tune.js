// The "Tune" panel, which swaps and edits presets. Its form is generated from the library's preset schema.
import { download, h } from '../dom.js';
import { sendAction, CachedRequest } from '../state.js';
import { changesIn, form } from './form.js';
import { menu, note, section } from './widgets.js';

/** @import { Frame, Preset, Schema, Selected } from '../protocol.js' */

/** @type {CachedRequest<Schema>} */
const presetSchema = new CachedRequest('schema');
/** @type {CachedRequest<Preset | null>} */
const presets = new CachedRequest('preset', undefined, 50);

/** @param {Preset} preset @param {Schema} schema */
function editor({ name, values, original, own }, schema) {
  const changes = changesIn(values, original);
  const save = () => download(`${name}-tuned.preset.json`, `${JSON.stringify({ base: name, ...changes }, null, 2)}\n`);
  const properties = { ...schema.properties };
  delete properties.base;
  return [
    h(
      'div.row',
      null,
      h('span.note.grow', null, `Edits apply to every character with the preset ${name}.`),
      h('button.primary', { onclick: save, disabled: !changes }, 'Download changes'),
    ),
    own &&
      Object.keys(own).length > 0 &&
      note('This character’s own settings override the preset: ', h('span.code', null, JSON.stringify(own))),
    form({ properties }, values, original, (settings) => sendAction('tune', { text: name, settings })),
  ];
}

/** @param {Selected} selection @param {Frame} frame */
export function tune(selection, { clock, definitionsVersion }) {
  const schema = presetSchema.get([]);
  const preset = presets.get(
    [selection.id, selection.preset, definitionsVersion, clock.step < clock.last && clock.step],
    {
      entity: selection.id,
    },
  );
  if (!selection.preset && !selection.script)
    return section('Preset', note('This character has no brain component, so it has no preset.'));
  if (!schema || !preset) return null;
  const swap = (/** @type {string} */ text) => sendAction('setPreset', { entity: selection.id, text });
  return section(
    'Preset',
    menu(
      'Preset',
      selection.preset,
      preset.names.map((name) => [name, name]),
      swap,
    ),
    preset.name === selection.preset && preset.name && editor(preset, schema),
  );
}
