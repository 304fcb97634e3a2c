// Emscripten generates full.js and full.wasm.
export default function createModule(options: object): Promise<unknown>;
