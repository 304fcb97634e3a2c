import { Wits } from './library.js';
import createModule from './wasm/small.js';

export * from './library.js';

/** Loads the library without Lua and the readers of OBJ, glTF, PNG and Tiled files. @param {import('./library.js').LoadOptions} [options] */
export const loadWits = (options = {}) => Wits.load(createModule, options);
