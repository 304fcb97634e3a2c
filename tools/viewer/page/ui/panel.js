// The side panel: its tabs, and whom it is about.
import { actions, select } from '../actions.js';
import { camera } from '../camera.js';
import { h, withValue } from '../dom.js';
import { moodOf } from '../draw/pen.js';
import { withinWorld } from '../scenery.js';
import { act, app, Remote, update } from '../state.js';
import { inspect } from './inspect.js';
import { moment, note, section, swatch } from './parts.js';
import { profile } from './profile.js';
import { tune } from './tune.js';
import { why } from './why.js';

/** @import { Figure, Frame, Roster, Subject } from '../protocol.js' */

/** @type {[import('../state.js').Panel, string][]} */
const tabs = [
  ['inspect', 'Inspect'],
  ['why', 'Ask why'],
  ['tune', 'Tune'],
  ['story', 'Story'],
  ['profile', 'Profile'],
];

/** @type {Remote<Roster>} */
const roster = new Remote('roster', undefined, 300);
let search = '';

/** @param {Figure & { state: string }} figure */
function stateBadge({ alert, state, dead }) {
  const { color, mark } = moodOf(alert);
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
function chooseSomeone(frame) {
  const point = withinWorld([Math.round(camera.x), 0, Math.round(camera.z)]);
  const { rows = [], count = 0 } = roster.get([frame.version, search, point], { text: search, point }) ?? {};
  const oninput = withValue((text) => {
    search = text;
    update();
  });
  return section(
    'Characters',
    note(
      app.selected
        ? 'The one that is selected is not there at this step.'
        : 'Click one, here or in the scene, to see what it knows.',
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

/** @param {Subject} subject @param {Frame} frame */
function heading(subject, frame) {
  const { preset, script, team, squad, role, runner } = subject;
  const facts = [
    preset,
    script && `script ${script}`,
    team && `team ${team}`,
    squad && `${role} in ${squad}`,
    runner && `run by peer ${runner}`,
    subject.asleep && 'asleep',
  ];
  const canBePlayed = subject.player && subject.id !== frame.player?.id && !app.game.shared;
  return h(
    'div.heading',
    null,
    h(
      'div.row',
      null,
      swatch(subject),
      h('h2', null, subject.name),
      stateBadge(subject),
      h('span.grow'),
      canBePlayed && h('button', { onclick: () => act('playAs', { entity: subject.id }) }, 'Play as this'),
      h('button.quiet', { onclick: actions.deselect, 'aria-label': 'Select nobody' }, '✕'),
    ),
    note(facts.filter(Boolean).join(' · ')),
  );
}

/** @param {Frame} frame */
function story({ story: lines = [] }) {
  return section(
    'Story',
    lines.length === 0 && note('Nothing has happened yet.'),
    lines.map((line) => moment(line, line.text.replace(' -> ', ' → '))),
  );
}

/** @param {Frame} frame @param {Subject | null} subject */
function contents(frame, subject) {
  if (app.panel === 'profile') return frame.profile && profile(frame.profile, frame.clock);
  if (app.panel === 'story') return story(frame);
  return subject ? { inspect, why, tune }[app.panel](subject, frame) : chooseSomeone(frame);
}

/** @param {Frame} frame */
export function panel(frame) {
  const subject = frame.subject?.id === app.selected ? frame.subject : null;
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
    subject && app.panel !== 'profile' && heading(subject, frame),
    h('div.contents', { role: 'tabpanel', key: `${app.panel} ${subject?.id}` }, contents(frame, subject)),
  ];
}
