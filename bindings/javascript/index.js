import { Wits } from './library.js';
import createModule from './wasm/full.js';

export * from './library.js';

/** Loads the library, with Lua and the readers of level files. @param {import('./library.js').LoadOptions} [options] */
export const loadWits = (options = {}) => Wits.load(createModule, options);
