// The document that is open in the Edit or Tune panel. The server has the files and the undo history. The page shows a
// change at once, and then fetches the server's version.
import { download } from '../dom.js';
import { bytesOf, request, RequestError } from '../protocol.js';
import { app, CachedRequest, notify, redraw, sendAction, update } from '../state.js';
import { followedPath, withValue } from './values.js';

/** @import { Catalogue, Doc, Frame, Path, Schemas } from '../protocol.js' */

/** @type {CachedRequest<Schemas>} */
export const schemas = new CachedRequest('schemas');
/** @type {CachedRequest<Catalogue>} */
export const catalogue = new CachedRequest('catalogue');

export const editing = {
  /** The id that the user has chosen in the Edit panel. Without one, the panel follows the selected character. */
  chosen: '',
  /** @type {Doc | null} */
  doc: null,
  /** Why the document that was asked for cannot be shown. */
  error: '',
  /** The node, state or transition whose form is shown. @type {Path | null} */
  selected: null,
};

let loadedKey = '';
let wantedId = '';
let isLoading = false;
let changesSent = 0;
let changesPending = 0;

/** @param {string} id @param {string} key */
async function load(id, key) {
  const sent = changesSent;
  isLoading = true;
  const outcome = await request('document', { id }).then(
    (doc) => ({ doc, error: '' }),
    (error) => ({ doc: null, error: error instanceof RequestError ? error.message : '' }),
  );
  isLoading = false;
  if (sent === changesSent && id === wantedId) {
    loadedKey = key;
    if (editing.selected && outcome.doc)
      editing.selected = followedPath(editing.selected, editing.doc?.value, outcome.doc.value);
    Object.assign(editing, outcome);
  }
  redraw();
}

/** Returns the document with that id once it has arrived. @param {string} id @param {Frame} frame */
export function openDocument(id, { editor, definitionsVersion }) {
  // A built-in brain goes on under the name of its new file.
  if (id !== wantedId && id !== editing.doc?.id) Object.assign(editing, { doc: null, error: '', selected: null });
  wantedId = id;
  const key = JSON.stringify([id, editor.version, definitionsVersion]);
  if (key !== loadedKey && !isLoading && changesPending === 0 && !app.lost) load(id, key);
  catalogue.get([editor.version]);
  return schemas.get([]) && editing.doc;
}

/** @param {string} id */
export function choose(id) {
  editing.chosen = id;
  update({ panel: 'edit' });
}

/** Sets one value of the open document, or without a value removes it. @param {Path} path @param {unknown} [value] */
export async function change(path, value) {
  const { doc } = editing;
  if (!doc) return;
  const before = doc.id;
  doc.value = withValue(doc.value, path, value ?? undefined);
  app.notice = '';
  changesSent++;
  changesPending++;
  redraw();
  const result = await sendAction('edit', () => ({ id: doc.id, path, value, entity: app.selected }));
  if (result && result.id !== before) editing.chosen = doc.id = result.id;
  if (result?.remark) notify(result.remark);
  changesPending--;
  loadedKey = '';
  redraw();
}

export async function save() {
  // A value that is still being typed is committed when its field loses the focus.
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  /** @type {{ file: string, bytes: string }[] | undefined} */
  const downloads = await sendAction('save');
  if (!downloads) return;
  for (const { file, bytes } of downloads)
    download(file.replace(/^.*\//, '').replace(/(\.json)?$/, '.json'), bytesOf(bytes));
  const files = downloads.map(({ file }) => file).join(', ');
  const broken = app.frame?.editor.broken.join(', ');
  const done = files ? `Downloaded, for you to put in your project: ${files}` : 'Saved.';
  notify(broken ? `${done} There are errors in ${broken}.` : done);
}

/** @param {'undo' | 'redo'} step */
export async function goThroughHistory(step) {
  const result = await sendAction(step);
  if (result) notify(result.remark);
}

export function listenToShortcuts() {
  // A text field has an undo of its own, for what has been typed and not yet entered.
  let isTyping = false;
  for (const type of ['input', 'change', 'focusout']) addEventListener(type, () => (isTyping = type === 'input'), true);
  addEventListener('keydown', (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === 's') save();
    else if ((key === 'z' || key === 'y') && !isTyping)
      goThroughHistory(key === 'y' || event.shiftKey ? 'redo' : 'undo');
    else return;
    event.preventDefault();
  });
  // In a frame, as in the playground, the game and its unsaved changes end with the page.
  addEventListener('beforeunload', (event) => {
    if (window.parent !== window && app.frame?.editor.changed.length) event.preventDefault();
  });
}
