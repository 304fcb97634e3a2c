// The timeline bar: playback controls, the scrubber and its event markers.
import { actions, seek, speeds } from '../actions.js';
import { h, withValue } from '../dom.js';
import { keysOf } from '../keys.js';
import { sendAction, app, CachedRequest, update } from '../state.js';
import { clockTime, menu, signOf } from './widgets.js';

/** @import { Clock, Frame, LogLine } from '../protocol.js' */

/** @type {CachedRequest<LogLine[]>} */
const marks = new CachedRequest('marks', undefined, 400);
/** The step to which the slider is being dragged, which the world may not have reached yet. @type {number | null} */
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

/**
 * Returns the markers of the selected character's events, or of all. Where two overlap, the higher priority wins.
 * @param {Frame} frame
 */
function markButtons({ clock: { first, last }, definitionsVersion }) {
  const lines = marks.get([first, last, definitionsVersion, app.selected], { entity: app.selected }) ?? [];
  const fractionOf = (/** @type {LogLine} */ line) => Math.min((line.step - first) / Math.max(last - first, 1), 1);
  /** @type {LogLine[]} */
  const shown = [];
  for (const line of lines.toSorted((a, b) => (b.weight ?? 0) - (a.weight ?? 0))) {
    if (shown.every((other) => Math.abs(fractionOf(other) - fractionOf(line)) > 0.011)) shown.push(line);
  }
  return shown.map((line) => {
    const props = {
      style: `left: ${fractionOf(line) * 100}%`,
      title: `${clockTime(line.time)} ${line.text}`,
      tabindex: -1,
    };
    return h('button.mark', { ...props, onclick: () => seek(line.step) }, signOf(line));
  });
}

/** @param {Clock} clock */
function slider({ first, last, step }) {
  const value = heldAt ?? step;
  const release = () => {
    heldAt = null;
    update();
  };
  return h('input', {
    type: 'range',
    'aria-label': 'Timeline',
    min: first,
    max: last,
    value,
    style: `--progress: ${((value - first) / Math.max(last - first, 1)) * 100}%`,
    onpointerdown: () => sendAction('pause', { on: true }),
    oninput: withValue((text) => seek((heldAt = Number(text)))),
    onchange: release,
    onpointerup: release,
  });
}

/** @param {Frame} frame */
export function timeline(frame) {
  const { clock } = frame;
  const readout = h(
    'div.reading',
    null,
    h('time', null, clockTime(clock.time)),
    h('span', { id: 'step' }, `step ${clock.step}`),
  );
  const timeOfDay =
    clock.timeOfDay !== '' &&
    h('div.reading', null, h('time', { id: 'time-of-day' }, clock.timeOfDay), h('span', null, 'time of day'));
  if (app.game.mode === 'shared')
    return [readout, timeOfDay, h('p.note', null, 'This world is shared, so it cannot be paused or rewound.')];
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
      (speed) => sendAction('speed', { speed: Number(speed) }),
    ),
    readout,
    timeOfDay,
    h('div.track', null, h('div.marks', null, markButtons(frame)), slider(clock)),
    h('time.note', null, clockTime(clock.time + (clock.last - clock.step) * clock.dt)),
  ];
}
