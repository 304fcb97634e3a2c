// `wits/debugger` in Node: an HTTP server with the same rules on who can connect as that of the C++ library.
import { timingSafeEqual, webcrypto } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { attach, randomToken } from './session.js';

/** @import { IncomingMessage } from 'node:http' */

const maxBodyBytes = 1 << 20;
/** @type {Record<string, string>} */
const mediaTypes = { js: 'text/javascript', css: 'text/css', svg: 'image/svg+xml', html: 'text/html' };
const headers = {
  'Content-Security-Policy': "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'same-origin',
  'Cache-Control': 'no-store',
};

/** The `Host` check prevents DNS rebinding, and the `Origin` check cross-site requests. @param {IncomingMessage} request @param {string} root */
function isAllowed({ headers: { host, origin }, socket, url = '' }, root) {
  const start = Buffer.from(url).subarray(0, root.length);
  return (
    ['127.0.0.1', 'localhost'].some((name) => host === `${name}:${socket.localPort}`) &&
    (origin === undefined || origin === `http://${host}`) &&
    start.length === root.length &&
    timingSafeEqual(start, Buffer.from(root))
  );
}

/**
 * @param {IncomingMessage} request @param {string} root @param {ReturnType<typeof attach>} session
 * @returns {Promise<[status: number, type?: string, body?: string | Buffer]>}
 */
async function responseTo(request, root, session) {
  if (!isAllowed(request, root)) return [403, 'text/plain', 'Open the whole address, with its token.'];
  const name = request.url?.slice(root.length) || 'index.html';
  if (request.method === 'POST') {
    if (!(Number(request.headers['content-length']) <= maxBodyBytes)) return [413];
    return [200, 'application/json', session.answer(name, await text(request))];
  }
  const extension = name.match(/^(?:\w+\/)?\w+\.(js|css|svg|html)$/)?.[1];
  const file = extension && (await readFile(new URL(`../viewer/${name}`, import.meta.url)).catch(() => null));
  return extension && file ? [200, `${mediaTypes[extension]}; charset=utf-8`, file] : [404];
}

/**
 * Attaches the viewer to a world of the full build, and serves it on the loopback interface. The server does not keep
 * the process running.
 * @param {import('../javascript/world.js').World} world
 * @param {import('./session.js').DebuggerOptions} [options]
 * @returns {Promise<import('./session.js').Debugger>}
 */
export async function startDebugger(world, { port = 0 } = {}) {
  const root = `/${randomToken(/** @type {Crypto} */ (webcrypto))}/`;
  const server = createServer().unref();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const session = attach(world);
  server.on('connection', (socket) => socket.unref());
  server.on('request', async (request, response) => {
    const [status, type, body] = await responseTo(request, root, session).catch(() => /** @type {[number]} */ ([503]));
    response.writeHead(status, { ...headers, 'Content-Type': type ?? 'text/plain' }).end(body);
  });
  const stop = () => {
    server.close().closeAllConnections();
    session.stop();
  };
  const { port: chosen } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { address: `http://127.0.0.1:${chosen}${root}`, wantsPause: session.wantsPause, stop };
}
