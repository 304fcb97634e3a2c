// The searchable list of node types from which a node is added.
import { focusSoon, h, withValue } from '../dom.js';
import { redraw } from '../state.js';
import { note } from '../ui/widgets.js';
import { schemas } from './documents.js';
import { summaryOf } from './node_summaries.js';
import { withRequired } from './schema.js';

/** @import { NodeType, Settings } from '../protocol.js' */

/** @type {{ title: string, accepts: (role: string) => boolean, pick: (node: Settings) => void, search: string, index: number } | null} */
let open = null;

/** @param {string} title @param {(role: string) => boolean} accepts @param {(node: Settings) => void} pick */
export function openPalette(title, accepts, pick) {
  open = { title, accepts, pick, search: '', index: 0 };
  focusSoon('.palette input');
  redraw();
}

export function closePalette() {
  open = null;
}

/** Returns the types that match every word, those with a matching name first. @returns {[string, NodeType][]} */
function matches() {
  const search = open?.search.trim().toLowerCase() ?? '';
  const nameOf = (/** @type {string} */ kind) => kind.replace(/^ai\./, '').toLowerCase();
  const rank = (/** @type {string} */ kind) =>
    [nameOf(kind) === search, nameOf(kind).startsWith(search), nameOf(kind).includes(search), true].indexOf(true);
  const roles = ['composite', 'decorator', 'condition', 'action'];
  return Object.entries(schemas.value?.nodes ?? {})
    .filter(([, { role }]) => role !== 'state' && open?.accepts(role))
    .filter(([kind, { role }]) =>
      search.split(/\s+/).every((word) => `${kind} ${role} ${summaryOf(kind)}`.toLowerCase().includes(word)),
    )
    .sort(([a, first], [b, second]) => rank(a) - rank(b) || roles.indexOf(first.role) - roles.indexOf(second.role));
}

/** @param {[string, NodeType]} type */
function pickType([kind, { params }]) {
  const { pick } = open ?? {};
  const required = withRequired({}, params, {});
  closePalette();
  pick?.(Object.keys(required).length > 0 ? { kind, params: required } : { kind });
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const found = matches();
  if (!open || !/^(Enter|Escape|ArrowUp|ArrowDown)$/.test(event.key)) return;
  event.preventDefault();
  if (event.key === 'Escape') {
    closePalette();
    focusSoon('.graph [aria-selected=true]');
  } else if (event.key !== 'Enter') {
    open.index = Math.max(0, Math.min(found.length - 1, open.index + (event.key === 'ArrowUp' ? -1 : 1)));
    document.querySelectorAll('.palette [role=option]')[open.index]?.scrollIntoView({ block: 'nearest' });
  } else if (found[open.index]) {
    pickType(found[open.index]);
  }
  redraw();
}

/** Returns the palette, or null if it is closed. */
export function palette() {
  const state = open;
  if (!state) return null;
  const oninput = withValue((search) => {
    Object.assign(state, { search, index: 0 });
    redraw();
  });
  const options = matches().map((type, index) =>
    h(
      'div.option',
      { role: 'option', 'aria-selected': index === state.index, onclick: () => pickType(type) },
      h('b', null, type[0].replace(/^ai\./, '')),
      h('span.role', { class: type[1].role }, type[1].role),
      h('small', null, summaryOf(type[0])),
    ),
  );
  return h(
    'div.palette',
    null,
    h('h3', null, state.title),
    h('input.wide', {
      type: 'search',
      'aria-label': 'Node type',
      placeholder: 'Search; Esc closes',
      value: state.search,
      oninput,
      onkeydown,
    }),
    h('div.options', { role: 'listbox', 'aria-label': 'Node types' }, options),
    options.length === 0 && note('No node type matches.'),
  );
}
