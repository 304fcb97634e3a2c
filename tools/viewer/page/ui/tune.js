// The "Tune" panel, which swaps and edits presets. Its form is generated from the library's preset schema.
import { download, h } from '../dom.js';
import { notify, sendAction, CachedRequest } from '../state.js';
import { changesIn, form } from './form.js';
import { menu, note, section } from './widgets.js';

/** @import { Frame, Preset, Schema, Selected } from '../protocol.js' */

/** @type {CachedRequest<Schema>} */
const presetSchema = new CachedRequest('schema');
/** @type {CachedRequest<Preset | null>} */
const presets = new CachedRequest('preset', undefined, 50);

/** Asks for the preset again, because the click itself may have committed an edit. @param {number} entity */
async function downloadChanges(entity) {
  /** @type {Preset | null | undefined} */
  const preset = await sendAction('preset', { entity });
  if (!preset) return;
  const changes = changesIn(preset.values, preset.original);
  if (!changes) return notify(`the preset ${preset.name} has no changes to download`);
  download(`${preset.name}-tuned.preset.json`, `${JSON.stringify({ base: preset.name, ...changes }, null, 2)}\n`);
}

/** @param {number} entity @param {Preset} preset @param {Schema} schema */
function editor(entity, { name, values, original, own }, schema) {
  const properties = { ...schema.properties };
  delete properties.base;
  return [
    h(
      'div.row',
      null,
      h('span.note.grow', null, `Edits apply to every character with the preset ${name}.`),
      h('button.primary', { onclick: () => downloadChanges(entity) }, 'Download changes'),
    ),
    own &&
      Object.keys(own).length > 0 &&
      note('This character’s own settings override the preset: ', h('span.code', null, JSON.stringify(own))),
    form(name, { properties }, values, original, (settings) => sendAction('tune', { text: name, settings })),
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
    preset.name === selection.preset && preset.name && editor(selection.id, preset, schema),
  );
}
