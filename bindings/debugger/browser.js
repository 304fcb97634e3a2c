// `wits/debugger` in a page or a worker. The viewer is a page of the same origin, and reaches the game over a channel.
import { attach, randomToken } from './session.js';

/**
 * Attaches the viewer to a world of the full build.
 * @param {import('../javascript/world.js').World} world
 * @param {import('./session.js').DebuggerOptions} [options]
 * @returns {Promise<import('./session.js').Debugger>}
 */
export async function startDebugger(world, { viewerUrl = new URL('../viewer/index.html', import.meta.url) } = {}) {
  const session = attach(world);
  const token = randomToken(crypto);
  const channel = new BroadcastChannel(`wits-${token}`);
  channel.onmessage = ({ data: { id, name, body } }) => {
    if (name === undefined) return; // It is a reply.
    try {
      channel.postMessage({ id, reply: session.answer(name, body) });
    } catch {
      channel.postMessage({ id }); // The world has been destroyed.
    }
  };
  const stop = () => {
    channel.close();
    session.stop();
  };
  return {
    address: new URL(`#${token}`, new URL(viewerUrl, location.href)).href,
    wantsPause: session.wantsPause,
    stop,
  };
}
