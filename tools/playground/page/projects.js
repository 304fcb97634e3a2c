// Finds the files and the scenes of what a designer drops or picks. Nothing leaves the browser.

/** @typedef {{ path: string, file: File }} ProjectFile */

/** @param {FileSystemEntry} entry @returns {Promise<ProjectFile[]>} */
async function filesUnder(entry) {
  if (entry.name.startsWith('.')) return [];
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** A reader returns a folder in batches. @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files.flat();
    files.push(...(await Promise.all(batch.map(filesUnder))));
  }
}

/** @param {DataTransfer} dropped */
export async function droppedFiles(dropped) {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return (await Promise.all(entries.map(filesUnder))).flat();
}

/** @param {FileList} picked @returns {ProjectFile[]} */
export const pickedFiles = (picked) =>
  [...picked].map((file) => ({ path: file.webkitRelativePath, file })).filter(({ path }) => !path.includes('/.'));

/** Returns what can be played: project folders, and then scene files. @param {ProjectFile[]} files */
export function scenesIn(files) {
  const paths = files.map((each) => each.path).sort();
  const projectFile = /(^|\/)(wits|awake)\.project\.json$/;
  return [
    ...paths.filter((path) => projectFile.test(path)).map((path) => path.replace(projectFile, '') || '.'),
    ...paths.filter((path) => path.endsWith('.scene.json')),
  ];
}
