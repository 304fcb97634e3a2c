// The layout in 32-bit WebAssembly of each struct of the C header.
import { readFileSync } from 'node:fs';

/** @typedef {{ size: number, alignment: number, offsets: Record<string, number> }} Layout */

/** @type {Record<string, number>} */
const scalarSizes = { uint8_t: 1, int64_t: 8, uint64_t: 8, double: 8, WitsEntity: 8, WitsMind: 8 };
for (const name of ['int32_t', 'uint32_t', 'float', 'size_t', 'pointer']) scalarSizes[name] = 4;

/** @param {number} offset @param {number} alignment */
const alignUp = (offset, alignment) => Math.ceil(offset / alignment) * alignment;

/** Splits a declaration such as `uint8_t color[4], backing[4]` into members. @param {string} declaration */
function membersIn(declaration) {
  const callback = declaration.match(/\(\*(\w+)\)/);
  if (callback) return [{ type: 'pointer', name: callback[1], count: '1' }];
  const [, type, names] = declaration.match(/^(.*?[\w*]) (\w+(?:\[\w+\])?(?:, .*)?)$/) ?? [];
  return names.split(', ').map((each) => {
    const [name, count = '1'] = each.split(/[[\]]/);
    return { type: type.includes('*') ? 'pointer' : type, name, count };
  });
}

/** @param {string} headerPath @returns {Record<string, Layout>} */
export function readLayouts(headerPath) {
  const header = readFileSync(headerPath, 'utf8')
    .replace(/\/\*[^]*?\*\//g, '')
    .replace(/\s+/g, ' ');
  /** @type {Record<string, Layout>} */
  const layouts = {};
  for (const [, struct, body] of header.matchAll(/typedef struct (\w+) \{(.*?); \}/g)) {
    /** @type {Layout} */
    const layout = { size: 0, alignment: 1, offsets: {} };
    for (const { type, name, count } of body.split(';').flatMap((each) => membersIn(each.trim()))) {
      const { size, alignment } = layouts[type] ?? { size: scalarSizes[type], alignment: scalarSizes[type] };
      if (!size) throw new Error(`The size of ${type}, in ${struct}, is not known.`);
      layout.offsets[name] = alignUp(layout.size, alignment);
      layout.size = layout.offsets[name] + size * Number(header.match(`\\b${count} = (\\d+)`)?.[1] ?? count);
      layout.alignment = Math.max(layout.alignment, alignment);
    }
    layouts[struct] = { ...layout, size: alignUp(layout.size, layout.alignment) };
  }
  return layouts;
}
