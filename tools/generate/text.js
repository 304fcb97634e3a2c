// Names, comments and the other text helpers that every language's generator uses.
import { mindFunctions } from '../../api/mind.js';
import { queries } from '../../api/queries.js';

/**
 * A generated file, or the generated region of a file that is otherwise written by hand.
 * @typedef {{ path: string, region?: string, text: string }} Output
 */

export const notice = 'Generated from api/ by ./dev generate. Do not edit.';

/** @param {string} name */
export const snakeCase = (name) => name.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase();
/** @param {string} name */
export const pascalCase = (name) => name.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());
/** @param {string} name */
export const camelCase = (name) => name[0].toLowerCase() + pascalCase(name).slice(1);

/** @param {string} help */
export const sentence = (help) => (help.endsWith('.') ? help : `${help}.`);

/** Joins lines. It flattens lists, and skips false and undefined. @param {...unknown} parts */
export const lines = (...parts) =>
  parts
    .flat(Infinity)
    .filter((each) => typeof each === 'string')
    .join('\n');

/** @param {string} text @param {string} [by] */
export const indent = (text, by = '    ') => text.replace(/^(?=.)/gm, by);

/**
 * Breaks text into lines that each start with `prefix`.
 * @param {string} prefix
 * @param {string} text
 * @param {number} [width]
 */
export function wrap(prefix, text, width = 120) {
  const rows = [''];
  for (const word of text.split(' ')) {
    const row = rows[rows.length - 1];
    if (row && prefix.length + row.length + 1 + word.length > width) rows.push(word);
    else rows[rows.length - 1] = row ? `${row} ${word}` : word;
  }
  return rows.map((row) => prefix + row).join('\n');
}

/** Returns names as "`a`, `b` and `c`". @param {string[]} names */
export const listOf = (names) =>
  names
    .map((name) => `\`${name}\``)
    .join(', ')
    .replace(/, (?=[^,]*$)/, ' and ');

const functionNames = new Set([...mindFunctions, ...queries].map((each) => each.name));

/**
 * Respells the compound function names that a help text mentions.
 * @param {string} help
 * @param {(name: string) => string} spell
 */
export const respell = (help, spell) =>
  help.replace(/`([a-z]+[A-Z]\w*)`/g, (whole, name) => (functionNames.has(name) ? `\`${spell(name)}\`` : whole));

/** Returns the contents of an optional or a list, or else the type itself. @param {import('../../api/types.js').Type} type */
export const itemOf = (type) => type.item ?? type;
