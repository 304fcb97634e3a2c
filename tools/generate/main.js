// Writes everything that is generated from the declarations in api/. With --check it writes nothing, lists the stale
// files, and fails if there are any.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cOutputs } from './c.js';
import { cppOutputs } from './cpp.js';
import { csharpOutputs } from './csharp.js';
import { javascriptOutputs } from './javascript.js';
import { luaOutputs } from './lua.js';
import { manualOutputs } from './manual.js';
import { typescriptOutputs } from './typescript.js';
import { unityMetaOutputs } from './unity_meta.js';

/** @typedef {import('./text.js').Output} Output */

const root = fileURLToPath(new URL('../..', import.meta.url));
const checking = process.argv.includes('--check');

/** Replaces the lines between a region's markers. @param {string} file @param {Output} output */
function withRegion(file, { path, region, text }) {
  const pattern = new RegExp(`(BEGIN GENERATED ${region}\\b.*\\n)[^]*?(.*END GENERATED ${region}\\b)`);
  if (!pattern.test(file)) throw new Error(`${path} has no markers for the generated region "${region}".`);
  return file.replace(pattern, (_, begin, end) => `${begin}${text}\n${end}`);
}

/** @param {string} path @param {string} text */
const formatted = (path, text) =>
  /\.(h|[ch]pp)$/.test(path)
    ? execFileSync('clang-format-19', [`--assume-filename=${join(root, path)}`], { input: text, encoding: 'utf8' })
    : text;

/** @param {Output[]} outputs */
function update(outputs) {
  for (const path of new Set(outputs.map((each) => each.path))) {
    const file = join(root, path);
    const before = existsSync(file) ? readFileSync(file, 'utf8') : '';
    const own = outputs.filter((each) => each.path === path);
    const after = formatted(path, own[0].region ? own.reduce(withRegion, before) : `${own[0].text}\n`);
    if (after === before) continue;
    if (checking) {
      console.error(`${path} is stale; run ./dev generate`);
      process.exitCode = 1;
    } else {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, after);
    }
  }
}

update(
  [cppOutputs, cOutputs, csharpOutputs, luaOutputs, typescriptOutputs, manualOutputs].flatMap((outputs) => outputs()),
);
// These are derived from files that have just been written.
update([...unityMetaOutputs(root), ...javascriptOutputs(root)]);
