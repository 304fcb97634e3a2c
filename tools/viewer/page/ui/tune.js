// The "Tune" panel, which swaps and edits presets.
import { download, h } from '../dom.js';
import { catalogue, editing, openDocument } from '../edit/documents.js';
import { historyButtons, presetForm, suggestionLists } from '../edit/editor.js';
import { problemList } from '../edit/form.js';
import { changesIn } from '../edit/values.js';
import { notify, sendAction } from '../state.js';
import { menu, note, section } from './widgets.js';

/** @import { Doc, Frame, Selected } from '../protocol.js' */

/** Asks for the preset again, because the click itself may have committed an edit. @param {string} name */
async function downloadChanges(name) {
  /** @type {Doc | undefined} */
  const preset = await sendAction('document', { id: `preset:${name}` });
  if (!preset) return;
  const changes = changesIn(preset.value, preset.original);
  if (!changes) return notify(`the preset ${name} has no changes to download`);
  download(`${name}-tuned.preset.json`, `${JSON.stringify({ ...changes, base: name }, null, 2)}\n`);
}

/** @param {Selected} selection @param {Doc} doc @param {Frame} frame */
function presetEditor({ preset, ownSettings }, doc, frame) {
  return [
    note(`Edits apply to every character with the preset ${preset}.`),
    h(
      'div.row',
      null,
      historyButtons(frame),
      h('span.grow'),
      h('button', { onclick: () => downloadChanges(preset) }, 'Download changes'),
    ),
    Object.keys(ownSettings ?? {}).length > 0 &&
      note('This character’s own settings override the preset: ', h('span.code', null, JSON.stringify(ownSettings))),
    presetForm(doc, ['base']),
    suggestionLists(),
  ];
}

/** @param {Selected} selection @param {Frame} frame */
export function tune(selection, frame) {
  const { id, preset, script } = selection;
  if (!preset && !script) return section('Preset', note('This character has no brain component, so it has no preset.'));
  const doc = openDocument(`preset:${preset}`, frame);
  const names = catalogue.value?.presets ?? [];
  const swap = (/** @type {string} */ text) => sendAction('setPreset', { entity: id, text });
  return [
    section(
      'Preset',
      menu(
        'Preset',
        preset,
        names.map((name) => [name, name]),
        swap,
      ),
      doc ? presetEditor(selection, doc, frame) : preset && note(editing.error),
    ),
    doc && problemList(doc),
  ];
}
