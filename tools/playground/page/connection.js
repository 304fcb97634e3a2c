// Replaces the viewer's file of this name. The viewer runs in a frame, and reaches its game through the outer page.

export const lostMessage = 'The game has stopped. Open a project again.';

/** Sends a request, and returns the reply. Both are JSON. @param {string} name @param {string} body @returns {Promise<string>} */
export const post = (name, body) => /** @type {any} */ (window.parent).postToGame(name, body);
