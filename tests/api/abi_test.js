// Programs that were compiled against the header of release 0.1.0 run with today's library.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build, root, run, scratch } from './support.js';

const released = join(root, 'tests/compat/release-0.1.0');

function compileAndRun(folder, source, headers) {
  run(folder, 'cc', '-Werror', source, `-I${headers}`, `-L${build}/src`, '-lwits', '-o', 'program');
  return run(folder, './program');
}

test("the released guard.c prints the same with the released header as with today's", (t) => {
  const [old, current] = [released, join(root, 'include')].map((headers) =>
    compileAndRun(scratch(t), join(released, 'examples/guard/guard.c'), headers),
  );
  assert.match(old, /Guard spots Player\n[^]*-> chase/);
  assert.equal(old, current);
});

test('every released member keeps its place, every constant its value and every function its signature', (t) => {
  const header = readFileSync(join(released, 'wits/wits.h'), 'utf8').replace(/\/\*[^]*?\*\//g, '');
  const members = [...header.matchAll(/typedef struct (\w+) \{([^}]*)\}/g)].flatMap(([, struct, body]) =>
    [...body.replace(/\(\*(\w+)\)\([^;]*/g, ' $1').matchAll(/(\w+)(?:\[\w+\])?\s*[,;]/g)].flatMap(([, name]) => [
      `offsetof(${struct}, ${name})`,
      `sizeof(((${struct}*)0)->${name})`,
    ]),
  );
  const constants = [...header.matchAll(/(WITS_\w+) =/g)].map((match) => match[1]);
  const prototypes = header.match(/^WITS_API [^;]*;/gm);
  assert.ok(members.length > 200 && constants.length > 50 && prototypes.length > 15);

  const folder = scratch(t);
  writeFileSync(
    join(folder, 'layout.c'),
    `#include <wits/wits.h>
    #include <stdio.h>
    ${prototypes.join('\n')}
    int main(void) { ${[...members, ...constants].map((each) => `printf("${each} %d\\n", (int)${each});`).join('\n')} }`,
  );
  assert.equal(compileAndRun(folder, 'layout.c', join(root, 'include')), compileAndRun(folder, 'layout.c', released));
});
