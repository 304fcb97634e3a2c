// The page's main loop: it polls the server for frames, and redraws when anything has changed.
import { byId, moveFocus, render } from './dom.js';
import { listenToShortcuts } from './edit/documents.js';
import { listenToInput } from './input.js';
import { request } from './protocol.js';
import { refreshLevel, currentViewport } from './level.js';
import { canvas, drawFrame, fitCanvas } from './renderer.js';
import { app, notify, on, redraw, update } from './state.js';
import { help } from './ui/help.js';
import { overlays } from './ui/overlays.js';
import { panel } from './ui/panel.js';
import { timeline } from './ui/timeline.js';
import { toolbar } from './ui/toolbar.js';

let drawPending = false;
let pageChanged = false;

/** @param {number} now */
function draw(now) {
  drawPending = false;
  if (app.frame && drawFrame(app.frame, now)) drawSoon();
  drawControls();
}

function drawControls() {
  if (!pageChanged) return;
  pageChanged = false;
  const { frame } = app;
  render(byId('overlays'), overlays(frame));
  if (!frame) return;
  refreshLevel(frame);
  render(byId('toolbar'), toolbar(frame));
  render(byId('panel'), panel(frame));
  render(byId('timeline'), timeline(frame));
  render(byId('help'), help());
  if (app.speaking) byId('speech').focus();
  moveFocus();
}

// The next key may come before the next animation frame, and must find the editor's focus where this one has put it.
addEventListener('keydown', ({ target }) => target instanceof Element && target.closest('.editor') && drawControls());

function drawSoon() {
  if (!drawPending) requestAnimationFrame(draw);
  drawPending = true;
}

let stale = false;
let wake = () => {};

/** Waits until the frame is stale, or until the timeout. @param {number} timeout In milliseconds. */
function waitUntilStale(timeout) {
  return new Promise((resolve) => {
    wake = () => resolve(null);
    setTimeout(wake, stale ? 0 : timeout);
  });
}

async function fetchGameInfo() {
  app.game = await request('hello');
  document.title = `${app.game.title} · Wits`;
  update(app.game.debug === 'off' ? { debugOn: false } : { style: app.game.debug });
  if (app.game.selected) update({ selected: app.game.selected, follow: 'selected' });
}

/** Fetches a frame. While the game runs this is a long poll, which the server completes after its next step. */
async function fetchFrame() {
  stale = false;
  const seenNotice = app.frame ? (app.frame.notices.at(-1)?.number ?? 0) : Infinity;
  app.frame = await request('frame', {
    seen: app.frame && !app.frame.clock.paused ? app.frame.version : 0,
    window: currentViewport(),
    style: app.debugOn ? app.style : null,
    entity: app.selected,
    target: app.target,
    panel: app.panel,
  });
  const news = app.frame?.notices.filter(({ number }) => number > seenNotice) ?? [];
  if (news.length > 0) notify(news.map(({ text }) => text).join(' · '));
}

async function pollFrames() {
  for (;;) {
    const watchdog = setTimeout(() => update({ waiting: true }), 3000);
    try {
      if (!app.frame) await fetchGameInfo();
      await fetchFrame();
      app.lost = false;
    } catch {
      app.lost = true;
    }
    clearTimeout(watchdog);
    app.waiting = false;
    redraw();
    if (app.lost || app.frame?.clock.paused) await waitUntilStale(app.lost ? 1000 : 250);
    // Poll no faster than the page draws. A hidden page draws nothing, so its game stops advancing.
    await new Promise(requestAnimationFrame);
  }
}

on('change', () => {
  pageChanged = true;
  drawSoon();
});
on('stale', () => {
  stale = true;
  wake();
});
new ResizeObserver(() => {
  fitCanvas();
  update();
}).observe(canvas);
// An attached game keeps its history for as long as a page is open, even one that is hidden and so asks for no frames.
setInterval(() => request('ping').catch(() => {}), 20_000);
addEventListener('pagehide', () => request('close').catch(() => {}));
fitCanvas();
listenToInput();
listenToShortcuts();
pollFrames();
