// Asks for frames, and draws the page when anything has changed.
import { byId, render } from './dom.js';
import { listenToInput } from './input.js';
import { ask } from './protocol.js';
import { refreshScenery, windowShown } from './scenery.js';
import { canvas, drawStage, fitCanvas } from './stage.js';
import { app, on, redraw, update } from './state.js';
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
  const frame = app.frame;
  const changed = pageChanged;
  pageChanged = false;
  if (frame && drawStage(frame, now)) drawSoon();
  if (!changed) return;
  render(byId('overlays'), overlays(frame));
  if (!frame) return;
  refreshScenery(frame);
  render(byId('toolbar'), toolbar());
  render(byId('panel'), panel(frame));
  render(byId('timeline'), timeline(frame));
  render(byId('help'), help());
  if (app.speaking) byId('speech').focus();
}

function drawSoon() {
  if (!drawPending) requestAnimationFrame(draw);
  drawPending = true;
}

let stale = false;
let wake = () => {};

/** Until what is shown is out of date, or that many milliseconds. @param {number} most */
function rest(most) {
  return new Promise((resolve) => {
    wake = () => resolve(null);
    setTimeout(wake, stale ? 0 : most);
  });
}

async function greet() {
  app.game = await ask('hello');
  document.title = `${app.game.title} · Wits`;
  update(app.game.debug === 'off' ? { debugOn: false } : { style: app.game.debug });
}

/** While the game runs, the program holds the answer until it has taken a step. */
async function fetchFrame() {
  stale = false;
  app.frame = await ask('frame', {
    seen: app.frame && !app.frame.clock.paused ? app.frame.version : 0,
    window: windowShown(),
    style: app.debugOn ? app.style : null,
    entity: app.selected,
    target: app.target,
    panel: app.panel,
  });
}

async function followTheGame() {
  for (;;) {
    try {
      if (!app.frame) await greet();
      await fetchFrame();
      app.lost = false;
    } catch {
      app.lost = true;
    }
    redraw();
    if (app.lost || app.frame?.clock.paused) await rest(app.lost ? 1000 : 250);
    // It asks no faster than it draws. A hidden page draws nothing, and so its game stands still.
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
fitCanvas();
listenToInput();
followTheGame();
