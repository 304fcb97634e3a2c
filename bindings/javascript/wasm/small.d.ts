// Emscripten generates small.js and small.wasm.
export default function createModule(options: object): Promise<unknown>;
