import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const build = process.env.WITS_BUILD;

/** Returns a new folder, which is removed after the test. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), 'wits-api-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs a program in a folder, and returns its standard output. It throws if the program fails. */
export function run(cwd, program, ...args) {
  try {
    return execFileSync(program, args, {
      cwd,
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: 1 << 26,
      env: { ...process.env, LD_LIBRARY_PATH: join(build, 'src') },
    });
  } catch (failure) {
    throw new Error(`${program} failed:\n${failure.stdout}${failure.stderr}`, { cause: failure });
  }
}

export const compileCSharpCore = (folder, source) =>
  run(
    folder,
    'mcs',
    '-unsafe',
    '-warnaserror',
    '-target:library',
    '-out:Wits.Core.dll',
    `-recurse:${source}/bindings/csharp/Runtime/Core/*.cs`,
  );
