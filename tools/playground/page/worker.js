// Runs one game off the page's thread. Each message is a call with an `id`, and gets one answer with the same id.
import createModule from './wits.js';

const loading = createModule({ timePhases: true });
/** @type {any} */
let playground;
let timer = 0;

function update() {
  clearTimeout(timer);
  const error = playground.update();
  if (error) throw new Error(error);
  timer = setTimeout(update, playground.millisecondsToNextUpdate());
}

/** @param {string} scene @param {import('./projects.js').ProjectFile[]} files */
async function open(scene, files) {
  const wasm = await loading;
  wasm.FS.chdir(files.length > 0 ? '/home' : '/examples');
  for (const { path, file } of files) {
    wasm.FS.mkdirTree(`/home/${path}`.replace(/\/[^/]*$/, ''));
    wasm.FS.writeFile(path, new Uint8Array(await file.arrayBuffer()));
  }
  playground = new wasm.Playground();
  return { problems: playground.open(scene), opened: playground.isOpen() };
}

addEventListener('message', ({ data: { id, scene, files, name, body } }) => {
  const answer = (/** @type {unknown} */ value) => postMessage({ id, value });
  if (scene) {
    open(scene, files).then(answer, (error) =>
      answer({ problems: `${scene}: error: ${error.message}`, opened: false }),
    );
  } else {
    playground.request(name, body, answer);
    update();
  }
});
