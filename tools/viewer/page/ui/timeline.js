import { actions, seek, speeds } from '../actions.js';
import { h, withValue } from '../dom.js';
import { keysOf } from '../keys.js';
import { act, app, Remote, update } from '../state.js';
import { clockTime, menu, signOf } from './parts.js';

/** @import { Clock, Frame, Line } from '../protocol.js' */

/** @type {Remote<Line[]>} */
const marks = new Remote('marks', undefined, 400);
/** Where the thumb is held, which the world may not have reached yet. @type {number | null} */
let heldAt = null;

const icons = {
  back: 'M3 3h2v10H3zM13 3v10L5.5 8z',
  forward: 'M11 3h2v10h-2zM3 3v10l7.5-5z',
  play: 'M4 2v12l10-6z',
  pause: 'M3.5 2.5h3v11h-3zM9.5 2.5h3v11h-3z',
};

/** @param {keyof actions} action @param {string} label @param {string} icon */
function transport(action, label, icon) {
  const props = { onclick: actions[action], 'aria-label': label, title: `${label} (${keysOf(action).join(' or ')})` };
  return h('button.icon', props, h('svg', { viewBox: '0 0 16 16' }, h('path', { d: icon })));
}

/** Those of the selected character, or of all. Where two would overlap, the graver shows. @param {Frame} frame */
function markButtons({ clock: { first, last }, edition }) {
  const lines = marks.get([first, last, edition, app.selected], { entity: app.selected }) ?? [];
  const shareOf = (/** @type {Line} */ line) => (line.step - first) / Math.max(last - first, 1);
  /** @type {Line[]} */
  const shown = [];
  for (const line of lines.filter((each) => each.step <= last).sort((a, b) => (b.weight ?? 0) - (a.weight ?? 0))) {
    if (shown.every((other) => Math.abs(shareOf(other) - shareOf(line)) > 0.011)) shown.push(line);
  }
  return shown.map((line) => {
    const props = {
      style: `left: ${shareOf(line) * 100}%`,
      title: `${clockTime(line.time)} ${line.text}`,
      tabindex: -1,
    };
    return h('button.mark', { ...props, onclick: () => seek(line.step) }, signOf(line));
  });
}

/** @param {Clock} clock */
function slider({ first, last, step }) {
  const value = heldAt ?? step;
  const letGo = () => {
    heldAt = null;
    update();
  };
  return h('input', {
    type: 'range',
    'aria-label': 'Timeline',
    min: first,
    max: last,
    value,
    style: `--share: ${((value - first) / Math.max(last - first, 1)) * 100}%`,
    onpointerdown: () => act('pause', { on: true }),
    oninput: withValue((text) => seek((heldAt = Number(text)))),
    onchange: letGo,
    onpointerup: letGo,
  });
}

/** @param {Frame} frame */
export function timeline(frame) {
  const { clock } = frame;
  const reading = h(
    'div.reading',
    null,
    h('time', null, clockTime(clock.time)),
    h('span', { id: 'step' }, `step ${clock.step}`),
  );
  if (app.game.shared) return [reading, h('p.note', null, 'This world is shared, so it cannot be paused or rewound.')];
  return [
    h(
      'div.group',
      null,
      transport('back', 'Step back', icons.back),
      clock.paused ? transport('pause', 'Play', icons.play) : transport('pause', 'Pause', icons.pause),
      transport('forward', 'Step on', icons.forward),
    ),
    menu(
      'Speed',
      clock.speed,
      speeds.map((speed) => [speed, `${speed}×`]),
      (speed) => act('speed', { speed: Number(speed) }),
    ),
    reading,
    h('div.track', null, h('div.marks', null, markButtons(frame)), slider(clock)),
    h('time.note', null, clockTime(clock.time + (clock.last - clock.step) * clock.dt)),
  ];
}
