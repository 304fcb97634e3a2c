// Generates the .meta files without which Unity ignores the contents of an installed package.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { lines } from './text.js';

/**
 * Returns a .meta file for everything under `folder` that Unity imports. Each GUID is a hash of the path, so renaming
 * a component's file breaks the scenes that use it.
 * @param {string} root
 * @param {string} [folder]
 * @returns {import('./text.js').Output[]}
 */
export function unityMetaOutputs(root, folder = 'bindings/csharp') {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => !/^\.|~$|\.meta$/.test(name))
    .flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      const guid = createHash('md5').update(`wits/${path}`).digest('hex');
      const meta = {
        path: `${path}.meta`,
        text: lines('fileFormatVersion: 2', `guid: ${guid}`, entry.isDirectory() && 'folderAsset: yes'),
      };
      return [meta, ...(entry.isDirectory() ? unityMetaOutputs(root, path) : [])];
    });
}
