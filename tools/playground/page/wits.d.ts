// Emscripten generates wits.js from playground.cpp.
export default function createModule(settings: { timePhases: boolean }): Promise<any>;
