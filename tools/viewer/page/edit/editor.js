// The "Edit" panel: the choice of a document, and the editor for its type.
import { h } from '../dom.js';
import { app, sendAction } from '../state.js';
import { ask } from '../ui/ask.js';
import { graphOf } from '../ui/inspect.js';
import { menu, note } from '../ui/widgets.js';
import { behaviorEditor, showProblem } from './behavior_editor.js';
import { catalogue, choose, editing, goThroughHistory, openDocument, schemas } from './documents.js';
import { formRows, problemList } from './form.js';
import { sceneEditor, showSceneProblem } from './scene_editor.js';

/** @import { Doc, Frame, Schema, Selected } from '../protocol.js' */

/** @param {Frame} frame */
export function historyButtons({ editor: { canUndo, canRedo } }) {
  return [
    h('button', { onclick: () => goThroughHistory('undo'), disabled: !canUndo, title: 'Ctrl+Z' }, 'Undo'),
    h('button', { onclick: () => goThroughHistory('redo'), disabled: !canRedo, title: 'Ctrl+Shift+Z' }, 'Redo'),
  ];
}

/** Returns the names that text fields suggest. */
export function suggestionLists() {
  const { files = [], presets = [], builtIn = [] } = catalogue.value ?? {};
  const brains = [...files.filter((file) => /\.(tree|machine)\.json$/.test(file)), ...builtIn];
  return Object.entries({ presets, brains }).map(([id, names]) =>
    h(
      'datalist',
      { id },
      names.map((value) => h('option', { value })),
    ),
  );
}

/** Returns a preset's form, with its base first and its groups before its plain fields. @param {Doc} doc @param {string[]} hidden */
export function presetForm(doc, hidden) {
  const schema = schemas.value?.files.preset ?? {};
  const rank = (/** @type {[string, Schema]} */ [key, each]) => {
    if (key === 'base' || key === 'look') return key === 'base' ? -1 : 1;
    return each.properties || each.anyOf?.[1].properties || /^(barks|abilities|schedule|needs)$/.test(key) ? 0 : 2;
  };
  const properties = Object.fromEntries(Object.entries(schema.properties ?? {}).sort((a, b) => rank(a) - rank(b)));
  const form = { doc, definitions: schema.definitions ?? {}, root: [] };
  return formRows(form, [], { properties }, ['$schema', ...hidden]);
}

/** @param {Doc} doc */
function plainForm(doc) {
  const schema = schemas.value?.files[doc.kind] ?? {};
  const form = { doc, definitions: schema.definitions ?? {}, root: [] };
  return h(
    'section.scrolls',
    null,
    doc.kind === 'preset' ? presetForm(doc, []) : formRows(form, [], schema, ['$schema']),
  );
}

/** @param {string} kind */
async function create(kind) {
  const name = await ask(`New ${kind}`, 'Name', `my-${kind}`);
  const folder = { preset: 'presets', query: 'queries' }[kind] ?? 'brains';
  const made = name && (await sendAction('create', { id: `${folder}/${name}.${kind}.json` }));
  if (made) choose(made.id);
}

/** @param {string} id @param {Frame} frame */
function documentMenu(id, { editor: { changed, broken } }) {
  const { files = [], presets = [], builtIn = [] } = catalogue.value ?? {};
  const options = (/** @type {string} */ label, /** @type {string[]} */ names, prefix = '') =>
    h(
      'optgroup',
      { label },
      names.map((name) =>
        h(
          'option',
          { value: prefix + name },
          prefix ? `${name} (preset)` : name,
          changed.includes(name) && ' •',
          broken.includes(prefix + name) && ' ⚠',
        ),
      ),
    );
  const onchange = (/** @type {Event} */ event) => choose(/** @type {HTMLSelectElement} */ (event.target).value);
  return h(
    'select.grow',
    { 'aria-label': 'Document', value: id, onchange },
    options('Files', files),
    options('Presets', presets, 'preset:'),
    options('Built-in brains', builtIn),
  );
}

/** Returns buttons for what a designer most often edits next. @param {string} id @param {string[][]} shortcuts */
function shortcutButtons(id, shortcuts) {
  return shortcuts
    .filter(([, target]) => target)
    .map(([text, target]) => h('button', { 'aria-pressed': target === id, onclick: () => choose(target) }, text));
}

/** @param {Doc} doc */
function origin({ id, kind, file, base }) {
  if (kind === 'preset') return file ? `In ${file}.` : 'Your first change makes a file for this preset.';
  if (base) return `Based on ${base}. The file holds only what differs.`;
  return !file && catalogue.value?.builtIn.includes(id) && 'Built in. Your first change makes a file based on it.';
}

/** @param {Doc} doc @param {Selected | null} selection */
function body(doc, selection) {
  if (doc.kind === 'scene') return [sceneEditor(doc), problemList(doc, showSceneProblem)];
  if (doc.kind !== 'tree' && doc.kind !== 'machine') return [plainForm(doc), problemList(doc)];
  return [behaviorEditor(doc, selection), problemList(doc, showProblem)];
}

let lastSelected = 0;

/** @param {Frame} frame @param {Selected | null} selection @param {string} brain The selected character's. */
function idToShow(frame, selection, brain) {
  // The panel follows a newly selected character, unless the user is working on the scene.
  if (lastSelected !== app.selected && editing.doc?.kind !== 'scene') editing.chosen = '';
  lastSelected = app.selected;
  // An undo can take away the file that is open.
  if (editing.error && editing.chosen && catalogue.value?.files.includes(editing.chosen) === false) editing.chosen = '';
  const isLoading = app.selected !== 0 && (!selection || (selection.graphKey !== undefined && !brain));
  return editing.chosen || brain || (isLoading && editing.doc?.id) || frame.editor.scene || 'guard';
}

/** @param {Frame} frame @param {Selected | null} selection */
export function editor(frame, selection) {
  const brain = (selection && graphOf(selection)?.name) ?? '';
  const id = idToShow(frame, selection, brain);
  const doc = openDocument(id, frame);
  const kinds = ['tree', 'machine', 'preset', 'query'].map((kind) => /** @type {[string, string]} */ ([kind, kind]));
  const shortcuts = [
    ['Scene', frame.editor.scene],
    [`Brain of ${selection?.name}`, brain],
    [`Preset ${selection?.preset}`, selection?.preset ? `preset:${selection.preset}` : ''],
  ];
  return h(
    'div.editor',
    { class: (doc?.kind === 'tree' || doc?.kind === 'machine') && 'wide' },
    h(
      'header',
      null,
      h(
        'div.row',
        null,
        documentMenu(id, frame),
        menu('New', '', [['', 'New…'], ...kinds], create),
        historyButtons(frame),
      ),
      h('div.row.wraps', null, shortcutButtons(id, shortcuts), h('span.note', null, doc && origin(doc))),
      frame.editor.needsRestart && h('p.note.yellow', null, 'A change to the scene applies when the game next starts.'),
    ),
    doc ? body(doc, selection) : h('section', null, note(editing.error)),
    suggestionLists(),
  );
}
