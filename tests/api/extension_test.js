// Adds declarations to a copy of the project, and nothing else, and uses them from C++, C and C#.
import assert from 'node:assert/strict';
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { compileCSharpCore, root, run, scratch } from './support.js';

test('an event and forty commands need only their declarations', (t) => {
  const copy = scratch(t);
  for (const part of [
    '.clang-format',
    'package.json',
    'api',
    'bindings',
    'content',
    'docs',
    'include',
    'src',
    'tools/generate',
  ])
    cpSync(join(root, part), join(copy, part), { recursive: true });
  appendFileSync(
    join(copy, 'api/events.js'),
    `events.push({ name: 'tripped', help: 'The entity trips', replicated: true,
    keys: [key('hurdle', 'who', 'What it trips over'), key('dropHeight', 'amount', 'How far it falls')] });`,
  );
  appendFileSync(
    join(copy, 'api/commands.js'),
    `for (let count = 0; count < 40; ++count) commands.push({ name: 'trip' + count, group: 'Movement',
    help: 'Trips an entity.', fields: [subject, field('force', float, 'How hard', { byDefault: 2, bounds: { least: 0, most: 9 } })] });`,
  );
  assert.throws(() => run(copy, 'node', 'tools/generate/main.js', '--check'), /include\/wits\/wits.h is stale/);
  run(copy, 'node', 'tools/generate/main.js');

  const users = [
    'model/command_table',
    'model/event_table',
    'capi/command_structs',
    'net/protocol/rights',
    'inspect/event_log',
  ];
  writeFileSync(
    join(copy, 'use.cpp'),
    `${users.map((each) => `#include "${each}.cpp"`).join('\n')}
    static_assert(std::variant_size_v<wits::Command> > 64 && WITS_COMMAND_TRIP39 > 64 && WITS_EVENT_TRIPPED == int(wits::EventType::tripped));
    wits::Command use(const wits::Event& event) { return wits::Trip39{event.hurdle(), event.dropHeight()}; }`,
  );
  run(copy, 'c++', '-std=c++20', '-fsyntax-only', '-Wswitch', '-Werror', '-Iinclude', '-Isrc', 'use.cpp');

  compileCSharpCore(copy, copy);
  writeFileSync(
    join(copy, 'Use.cs'),
    `class Use { static void Trip(Wits.Core.Mind mind, Wits.Core.SimEvent told) {
    if (told.Type == Wits.WitsEventType.Tripped) mind.Commands.Trip39(told.Hurdle, force: told.DropHeight); } }`,
  );
  run(copy, 'mcs', '-r:Wits.Core.dll', '-target:library', 'Use.cs');

  for (const page of ['content/lua/wits.d.lua', 'bindings/typescript/wits.d.ts', 'docs/reference/commands.md'])
    assert.match(readFileSync(join(copy, page), 'utf8'), /trip39[^]*tripped/);
});
