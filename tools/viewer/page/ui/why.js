// The "Ask why" panel: why a character does or does not see another, and why it changed state.
import { h } from '../dom.js';
import { update } from '../state.js';
import { gauge, menu, logRow, note, percent, section } from './widgets.js';

/** @import { Frame, Sight, Selected } from '../protocol.js' */

/** @param {string} name @param {boolean} passes @param {string} finding */
function check(name, passes, finding) {
  return h(
    'div.row.check',
    null,
    h('span.sign', { class: passes ? 'green' : 'red', 'aria-label': passes ? 'passes' : 'fails' }, passes ? '✓' : '✕'),
    h('b', null, name),
    h('span.grow', null, finding),
  );
}

/** @param {Sight} sight */
function checks({ distance, range, angle, widestAngle, blockedAt, blocker, light, lightNeeded, awareness }) {
  const blockage =
    blockedAt && `${blocker || 'the level'} blocks it at ${blockedAt[0].toFixed(1)}, ${blockedAt[2].toFixed(1)}`;
  return [
    check('Range', distance <= range, `${distance.toFixed(1)} m away; it sees ${range} m`),
    check('Angle', angle <= widestAngle, `${angle.toFixed(0)}° from ahead; it sees ${widestAngle}° to each side`),
    check('Ray', !blockage, blockage || 'nothing is in the way'),
    check('Light', light >= lightNeeded, `${light.toFixed(2)}; it needs ${lightNeeded || 'none'}`),
    gauge('Awareness', awareness, percent(awareness), awareness >= 1 ? 'red' : 'yellow'),
  ];
}

/** @param {Selected} selection @param {Frame} frame */
function targetMenu({ id, sight }, { characters }) {
  const others = new Map(
    [...(sight ? [sight.target] : []), ...characters].map((character) => [character.id, character.name]),
  );
  others.delete(id);
  /** @type {[number, string][]} */
  const options = [...others].sort(([a], [b]) => a - b);
  if (!sight) options.unshift([0, 'Choose…']);
  return menu('Target', sight?.target.id ?? 0, options, (target) => update({ target: Number(target) }));
}

/** @param {Selected} selection @param {Frame} frame */
export function why(selection, frame) {
  const { sight, changes } = selection;
  const changeRows = changes.map((line) =>
    logRow(line, h('b', null, `${line.from} → ${line.to}`), h('span.note', null, ` ${line.reason}`)),
  );
  return [
    section(
      'Sight',
      h('div.row', null, 'Does it see', targetMenu(selection, frame), '?'),
      sight
        ? [
            h(
              'p.verdict',
              { class: sight.verdict === 0 && 'seen' },
              h('b', null, sight.verdict === 0 ? (sight.awareness >= 1 ? 'Yes. ' : 'Not yet. ') : 'No. '),
              sight.text,
              '.',
              sight.target.dead && ` ${sight.target.name} is dead.`,
            ),
            sight.range > 0 && checks(sight),
          ]
        : note('Choose a target, or right-click one in the scene.'),
    ),
    section('State changes', changes.length === 0 && note('No state changes yet.'), changeRows),
  ];
}
