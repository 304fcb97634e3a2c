// The playground's bar, which picks what the viewer in the frame below it plays.
import { Game } from './game.js';
import { droppedFiles, pickedFiles, scenesIn } from './projects.js';
/** @import { ProjectFile } from './projects.js' */

const examples = {
  Manor: 'manor',
  Courtyard: 'courtyard/courtyard.scene.json',
  Crypt: 'crypt',
  Raid: 'raid',
  Firefight: 'firefight',
  Town: 'town',
  'Village (Lua)': 'village',
  Showcase: 'showcase/showcase.scene.json',
};

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const sceneList = /** @type {HTMLSelectElement} */ (byId('scene'));
const picker = /** @type {HTMLInputElement} */ (byId('picker'));
const viewer = /** @type {HTMLIFrameElement} */ (byId('viewer'));
const ownScenes = byId('own');

/** @type {ProjectFile[]} */
let ownFiles = [];
/** @type {Game | undefined} */
let playing;
/** @type {Game | undefined} */
let opening;

/** @param {string} text */
function showProblems(text) {
  byId('problems').textContent = text;
  byId('report').hidden = !text;
}

/** Opens the selected scene. If it has errors, the current game goes on. */
async function openSelected() {
  opening?.stop();
  const game = (opening = new Game(showProblems));
  const isOwn = sceneList.selectedOptions[0].parentNode === ownScenes;
  byId('status').textContent = 'Loading…';
  const result = await game.open(sceneList.value, isOwn ? ownFiles : []).catch(() => null);
  if (game !== opening) return;
  opening = undefined;
  byId('status').textContent = 'Drop a project folder here to play it. Your files stay in this browser.';
  if (result) showProblems(result.problems);
  if (!result?.opened) {
    sceneList.selectedIndex = -1; // It would otherwise name a scene that is not playing.
    return game.stop();
  }
  playing?.stop();
  playing = game;
  viewer.src = 'viewer/index.html';
}

/** @param {ProjectFile[]} files */
function openFiles(files) {
  const scenes = scenesIn(files);
  if (scenes.length === 0) return showProblems('There is no wits.project.json or *.scene.json among these files.');
  ownFiles = files;
  ownScenes.replaceChildren(...scenes.map((path) => new Option(path, path)));
  ownScenes.hidden = false;
  sceneList.selectedIndex = sceneList.length - scenes.length;
  openSelected();
}

/** @param {Window} target */
function acceptDrops(target) {
  target.addEventListener('dragover', (event) => event.preventDefault());
  target.addEventListener('drop', (event) => {
    event.preventDefault();
    if (event.dataTransfer) droppedFiles(event.dataTransfer).then(openFiles, (error) => showProblems(String(error)));
  });
}

Object.assign(window, {
  postToGame: (/** @type {string} */ name, /** @type {string} */ body) => playing?.post(name, body),
});
byId('examples').append(...Object.entries(examples).map(([name, path]) => new Option(name, path)));
byId('open').addEventListener('click', () => picker.click());
byId('dismiss').addEventListener('click', () => {
  showProblems('');
  viewer.contentWindow?.focus();
});
sceneList.addEventListener('change', openSelected);
picker.addEventListener('change', () => {
  if (picker.files?.length) openFiles(pickedFiles(picker.files));
  picker.value = ''; // The same folder can then be picked again.
});
viewer.addEventListener('load', () => {
  if (!viewer.contentWindow) return;
  acceptDrops(viewer.contentWindow);
  viewer.contentWindow.focus();
});
acceptDrops(window);
openSelected();
