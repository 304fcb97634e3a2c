// How the page reaches its game: over HTTP. The playground has its own version of this file.

export const lostMessage = 'The connection to the game is lost. If it was started again, open its new address.';

/** Sends a request, and returns the reply. Both are JSON. @param {string} name @param {string} body */
export async function post(name, body) {
  const response = await fetch(name, { method: 'POST', body, keepalive: name === 'close' });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.text();
}
