// The side panel: its tabs, the list of characters and the heading of the selected one.
import { actions, select } from '../actions.js';
import { camera } from '../camera.js';
import { h, withValue } from '../dom.js';
import { alertStyleOf } from '../draw/primitives.js';
import { editor } from '../edit/editor.js';
import { clampToWorld } from '../level.js';
import { sendAction, app, CachedRequest, update } from '../state.js';
import { inspect } from './inspect.js';
import { logRow, note, section, swatch } from './widgets.js';
import { profile } from './profile.js';
import { tune } from './tune.js';
import { why } from './why.js';

/** @import { Character, Frame, Roster, Selected } from '../protocol.js' */

/** @type {[import('../state.js').Panel, string][]} */
const tabs = [
  ['inspect', 'Inspect'],
  ['why', 'Ask why'],
  ['tune', 'Tune'],
  ['edit', 'Edit'],
  ['story', 'Story'],
  ['profile', 'Profile'],
];

/** @type {CachedRequest<Roster>} */
const roster = new CachedRequest('roster', undefined, 300);
let search = '';

/** @param {Character & { state: string }} character */
function stateBadge({ alert, state, dead }) {
  const { color, mark } = alertStyleOf(alert);
  return state && h('span.badge', { style: dead ? '' : `color: ${color}` }, `${mark} ${state}`.trim());
}

/** @param {Roster['rows'][0]} row */
function rosterRow(row) {
  const onclick = () => {
    select(row.id);
    update({ follow: 'selected' });
  };
  return h(
    'button.row',
    { onclick },
    swatch(row),
    h('span.name', null, row.name),
    h('span.note.grow', null, row.player ? 'player' : row.preset),
    stateBadge(row),
  );
}

/** @param {Frame} frame */
function characterList(frame) {
  const point = clampToWorld([Math.round(camera.x), 0, Math.round(camera.z)]);
  const { rows = [], count = 0 } = roster.get([frame.version, search, point], { text: search, point }) ?? {};
  const oninput = withValue((text) => {
    search = text;
    update();
  });
  return section(
    'Characters',
    note(
      app.selected
        ? 'The selected character does not exist at this step.'
        : 'Click a character, here or in the scene, to inspect it.',
    ),
    h('input.wide', {
      type: 'search',
      placeholder: 'Find by name, preset or state',
      'aria-label': 'Find',
      value: search,
      oninput,
    }),
    rows.map(rosterRow),
    count > rows.length && note(`These are the nearest ${rows.length} of ${count}.`),
  );
}

/** @param {Selected} selection @param {Frame} frame */
function heading(selection, frame) {
  const { preset, script, team, squad, role, runner } = selection;
  const facts = [
    preset,
    script && `script ${script}`,
    team && `team ${team}`,
    squad && `${role} in ${squad}`,
    runner && `simulated by peer ${runner}`,
    selection.asleep && 'asleep',
  ];
  const canBePlayed = selection.player && selection.id !== frame.player?.id && app.game.mode === 'local';
  return h(
    'div.heading',
    null,
    h(
      'div.row',
      null,
      swatch(selection),
      h('h2', null, selection.name),
      stateBadge(selection),
      h('span.grow'),
      canBePlayed && h('button', { onclick: () => sendAction('playAs', { entity: selection.id }) }, 'Play as this'),
      h('button.quiet', { onclick: actions.deselect, 'aria-label': 'Clear the selection' }, '✕'),
    ),
    note(facts.filter(Boolean).join(' · ')),
  );
}

/** @param {Frame} frame */
function story({ story: lines = [] }) {
  const maxLines = 100;
  return section(
    'Story',
    lines.length === 0 && note('Nothing has happened yet.'),
    lines.slice(0, maxLines).map((line) => logRow(line, line.text.replace(' -> ', ' → '))),
    lines.length > maxLines &&
      note(`These are the last ${maxLines} events. Select a character or rewind to see others.`),
  );
}

/** @param {Frame} frame @param {Selected | null} selection */
function contents(frame, selection) {
  if (app.panel === 'profile') return frame.profile && profile(frame.profile, frame.clock);
  if (app.panel === 'edit') return editor(frame, selection);
  if (app.panel === 'story') return story(frame);
  return selection ? { inspect, why, tune }[app.panel](selection, frame) : characterList(frame);
}

/** @param {Frame} frame */
export function panel(frame) {
  const selection = frame.selection?.id === app.selected ? frame.selection : null;
  return [
    h(
      'nav',
      { role: 'tablist' },
      tabs.map(([name, title]) =>
        h(
          'button',
          { role: 'tab', 'aria-selected': app.panel === name, onclick: () => update({ panel: name }) },
          title,
        ),
      ),
    ),
    selection && app.panel !== 'profile' && app.panel !== 'edit' && heading(selection, frame),
    h(
      'div.contents',
      { role: 'tabpanel', key: app.panel === 'edit' ? 'edit' : `${app.panel} ${selection?.id}` },
      contents(frame, selection),
    ),
  ];
}
