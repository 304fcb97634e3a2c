// Walks the declarations, and looks for each in what C, C#, Lua and TypeScript programs really get.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { commands } from '../../api/commands.js';
import { events } from '../../api/events.js';
import { mindFunctions } from '../../api/mind.js';
import { queries } from '../../api/queries.js';
import { status } from '../../api/status.js';
import { pascalCase, snakeCase } from '../../tools/generate/text.js';
import { build, compileCSharpCore, root, run, scratch } from './support.js';

const expectAll = (found, wanted) =>
  assert.deepEqual(
    wanted.filter((each) => !found.includes(each)),
    [],
  );
const namesOf = (declared, spell) => declared.map((each) => spell(each.name));

test('no generated file is stale', () => {
  run(root, 'node', 'tools/generate/main.js', '--check');
});

test('C++ has no function of Mind or query of World that is not declared', () => {
  const handWritten = (header, name) => {
    const body = readFileSync(join(root, 'include/wits', header), 'utf8')
      .split(`class ${name} {`)[1]
      .split('private:')[0];
    const code = body.replace(/BEGIN GENERATED[^]*END GENERATED/, '').replace(/\/\/.*/g, '');
    return [...code.matchAll(/^ {4}\S.*? (\w+)\(/gm)].map((match) => match[1]);
  };
  assert.deepEqual(handWritten('mind.hpp', 'Mind'), ['customData', 'setCustomData']);
  assert.deepEqual(handWritten('world.hpp', 'World'), [
    'create',
    'send',
    'schedule',
    'step',
    'damaged',
    'events',
    'runner',
    'customData',
    'save',
    'restore',
    'adapt',
    'saveCharacter',
    'restoreCharacter',
  ]);
});

test('a C program can name and link everything', (t) => {
  const folder = scratch(t);
  const constant = (prefix) => (name) => `WITS_${prefix}_${snakeCase(name).toUpperCase()}`;
  const functions = [
    ...mindFunctions.map((each) => `mind_${each.cName ?? snakeCase(each.name)}`),
    ...queries.map((each) => each.cName ?? snakeCase(each.name)),
  ];
  const numbers = [
    ...namesOf(commands, constant('COMMAND')),
    ...namesOf(commands, (name) => `sizeof(Wits${pascalCase(name)}Command)`),
    ...namesOf(events, constant('EVENT')),
    ...namesOf(status.fields, (name) => `offsetof(WitsBearing, ${snakeCase(name)})`),
  ];
  writeFileSync(
    join(folder, 'all.c'),
    `#include <wits/wits.h>
    void* functions[] = {${functions.map((each) => `wits_${each}`)}};
    size_t numbers[] = {${numbers}};
    int main(void) { return 0; }`,
  );
  run(folder, 'cc', 'all.c', `-I${root}/include`, `-L${build}/src`, '-lwits', '-o', 'all');
  run(folder, './all');
});

test('C# has everything, and each of its imports is in the library', (t) => {
  const folder = scratch(t);
  compileCSharpCore(folder, root);
  writeFileSync(
    join(folder, 'List.cs'),
    `class List { static void Main() {
    foreach (var type in typeof(Wits.Core.Mind).Assembly.GetTypes()) {
      System.Runtime.InteropServices.Marshal.PrelinkAll(type);
      foreach (var member in type.GetMembers()) System.Console.WriteLine(type.Name + "." + member.Name); } } }`,
  );
  run(folder, 'mcs', '-r:Wits.Core.dll', 'List.cs');
  const member = (type) => (name) => `${type}.${pascalCase(name)}`;
  expectAll(run(folder, 'mono', 'List.exe').split('\n'), [
    ...namesOf(commands, member('Commands')),
    ...namesOf(events, member('WitsEventType')),
    ...namesOf(
      events.flatMap((each) => each.keys),
      member('SimEvent'),
    ),
    ...namesOf(mindFunctions, member('Mind')),
    ...namesOf(queries, member('Simulation')),
    ...namesOf(status.fields, member('EntityStatus')),
  ]);
});

/** Returns the words that a brain says. */
function saidBy(folder, code) {
  mkdirSync(join(folder, 'scripts/brains'), { recursive: true });
  writeFileSync(
    join(folder, 'scripts/brains/npc.lua'),
    `return { id = "npc", default_tick_ms = 9000, perception_range = 1, hearing_range = 1, think = function() ${code} end }`,
  );
  const components = [
    { component: 'settings', scripts: { instructionBudget: 1e6 } },
    { component: 'brain', script: 'npc', sleeps: false },
  ];
  writeFileSync(
    join(folder, 'a.scene.json'),
    JSON.stringify({ nodes: components.map((each) => ({ components: [each] })) }),
  );
  const trace = run(folder, join(build, 'wits'), 'run', 'a.scene.json', '--seconds', '0.2', '--trace', '-');
  return trace
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).text);
}

test('Lua has every command and function, except three that a script cannot use', (t) => {
  const said = saidBy(
    scratch(t),
    `
    for name in pairs(mind) do ai.say("mind." .. name) end
    for name in pairs(world) do ai.say("world." .. name) end
    for _, name in ipairs({${namesOf(commands, JSON.stringify)}, "nonsense"}) do
      local _, problem = pcall(mind.send, { ["do"] = name })
      if not tostring(problem):find("cannot be") then ai.say(name) end
    end`,
  );
  const omitted = [...mindFunctions, ...queries].filter((each) => each.lua?.omitted);
  assert.deepEqual(namesOf(omitted, String), ['callScript', 'phases', 'hash']);
  const inLua = (module, functions) =>
    namesOf(
      functions.filter((each) => !omitted.includes(each)),
      (name) => `${module}.${snakeCase(name)}`,
    );
  expectAll(said, [...namesOf(commands, String), ...inLua('mind', mindFunctions), ...inLua('world', queries)]);
  assert.ok(!said.includes('nonsense'));
});

test('the TypeScript types fit a real trace and real commands, and reject mistakes', (t) => {
  const folder = scratch(t);
  const trace = run(
    folder,
    join(build, 'wits'),
    'run',
    join(root, 'examples/showcase/showcase.scene.json'),
    '--seconds',
    '20',
    '--trace',
    '-',
    '--every',
    '200',
  );
  const lines = trace
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const samples = [...new Map(lines.map((line) => [line.type, line])).values()];
  assert.ok(samples.length > 8);
  writeFileSync(
    join(folder, 'use.ts'),
    `import type { Command, Event, Frame } from ${JSON.stringify(join(root, 'bindings/typescript/wits'))};
    export const lines: (Event | Frame)[] = ${JSON.stringify(samples)};
    export const good: Command[] = [{ at: 2, do: 'shoot', entity: 'Player', toward: [1, 0, 2] }, { do: 'setLeader', entity: 7, leader: null }];
    // @ts-expect-error
    export const bad: Command = { do: 'setDoor', entity: 'Gate' };`,
  );
  run(folder, join(root, 'node_modules/.bin/tsc'), '--strict', '--noEmit', '--lib', 'es5', 'use.ts');
});
