// Replaces the viewer's file of this name. An address that ends in a token is that of a game in this browser.

export const lostMessage = 'The connection to the game is lost. If it was started again, open its new address.';

const channel = location.hash ? new BroadcastChannel(`wits-${location.hash.slice(1)}`) : null;
/** @type {Map<string, (reply: string | undefined) => void>} */
const waiting = new Map();
channel?.addEventListener('message', ({ data }) => data.name === undefined && waiting.get(data.id)?.(data.reply));

/** @param {string} name @param {string} body @returns {Promise<string | undefined>} */
function postToChannel(name, body) {
  const id = Math.random().toString(36);
  return new Promise((resolve) => {
    const timer = setTimeout(() => waiting.get(id)?.(undefined), 10_000);
    waiting.set(id, (reply) => {
      clearTimeout(timer);
      waiting.delete(id);
      resolve(reply);
    });
    channel?.postMessage({ id, name, body });
  });
}

/** Sends a request, and returns the reply. Both are JSON. @param {string} name @param {string} body */
export async function post(name, body) {
  const response = channel ? null : await fetch(name, { method: 'POST', body, keepalive: name === 'close' });
  const reply = response ? response.ok && (await response.text()) : await postToChannel(name, body);
  if (!reply) throw new Error('the game did not answer');
  return reply;
}
