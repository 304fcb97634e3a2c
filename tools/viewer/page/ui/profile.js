// The "Profile" panel: step timings, work counts and the memory used by the history.
import { h } from '../dom.js';
import { gauge, note, section } from './widgets.js';

/** @import { Clock, Profile } from '../protocol.js' */

/** @type {Record<string, string>} */
const countLabels = { looks: 'sight updates', thinks: 'AI ticks', routes: 'path searches' };

/** @param {number} micros */
function duration(micros) {
  return micros < 1000 ? `${micros.toFixed(micros < 10 ? 1 : 0)} µs` : `${(micros / 1000).toFixed(2)} ms`;
}

/** @param {number[]} steps */
function chart(steps) {
  const max = Math.max(...steps, 1);
  const d = steps.map((micros, index) => `M${150 - steps.length + index + 0.5} 50v${(-50 * micros) / max}`).join('');
  return h(
    'svg.chart',
    { viewBox: '0 0 150 50', preserveAspectRatio: 'none', role: 'img', 'aria-label': 'The time of each step' },
    h('path', { d }),
  );
}

/** @param {string} name @param {string | number} value */
function stat(name, value) {
  return h(
    'div.stat',
    null,
    h('output', { 'aria-label': name, 'aria-live': 'off' }, value),
    h('span.note', null, name),
  );
}

/** @param {Profile} profile @param {Clock} clock */
export function profile(
  { steps, phases, counts, characters, entities, routesWaiting, historyBytes, historyCap, hash },
  clock,
) {
  const mean = Object.values(phases).reduce((sum, micros) => sum + micros, 0);
  const slowest = Math.max(...Object.values(phases));
  const mebibytes = (/** @type {number} */ bytes) => Number((bytes / 2 ** 20).toFixed(1));
  return [
    section(
      'Step time',
      h(
        'div.stats',
        null,
        stat('mean', duration(mean)),
        stat('longest', duration(Math.max(...steps, 0))),
        stat('of real time', `${(mean / clock.dt / 1e4).toFixed(1)}%`),
      ),
      chart(steps),
      note(`The last ${steps.length} steps, in wall-clock time.`),
    ),
    section(
      'By phase',
      Object.entries(phases).map(([name, micros]) => gauge(name, micros / slowest, duration(micros), 'blue')),
    ),
    section(
      'Counts',
      h(
        'div.stats',
        null,
        stat('characters', characters),
        stat('entities', entities),
        stat('queued path requests', routesWaiting),
        Object.entries(counts).map(([name, count]) => stat(`${countLabels[name]} per step`, count.toFixed(1))),
      ),
    ),
    section(
      'History',
      gauge('Memory', historyBytes / historyCap, `${mebibytes(historyBytes)} MiB`, 'blue'),
      note(
        `At most ${mebibytes(historyCap)} MiB is kept. `,
        hash ? ['The hash of this step is ', h('span.code', { id: 'hash' }, hash), '.'] : 'Pause to see the hash.',
      ),
    ),
  ];
}
