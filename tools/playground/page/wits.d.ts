// Emscripten generates wits.js from playground.cpp.
export default function createModule(): Promise<any>;
