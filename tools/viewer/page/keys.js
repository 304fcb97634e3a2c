// Key bindings. They use physical key codes, so WASD has the same shape on every keyboard layout.

/**
 * Each action's name, description and default keys, by group.
 * @type {Record<string, [string, string, ...string[]][]>}
 */
export const keyGroups = {
  Play: [
    ['up', 'Walk up', 'KeyW', 'ArrowUp'],
    ['left', 'Walk left', 'KeyA', 'ArrowLeft'],
    ['down', 'Walk down', 'KeyS', 'ArrowDown'],
    ['right', 'Walk right', 'KeyD', 'ArrowRight'],
    ['run', 'Run, while held', 'ShiftLeft', 'ShiftRight'],
    ['sneak', 'Sneak, while held', 'KeyC'],
    ['throw', 'Throw a bottle at the pointer', 'KeyG'],
    ['shoot', 'Fire at the pointer', 'KeyF'],
    ['use', 'Use a door or lamp', 'KeyE'],
    ['ability1', 'Use the first ability at the pointer', 'Digit1'],
    ['ability2', 'Use the second ability', 'Digit2'],
    ['ability3', 'Use the third ability', 'Digit3'],
    ['speak', 'Speak', 'Enter'],
  ],
  View: [
    ['debug', 'Toggle the debug view', 'KeyV'],
    ['style', 'Next debug style', 'KeyB'],
    ['follow', 'Follow the selection or the player', 'KeyL'],
    ['fit', 'Show the whole level', 'Digit0'],
    ['zoomIn', 'Zoom in', 'Equal'],
    ['zoomOut', 'Zoom out', 'Minus'],
    ['deselect', 'Clear the selection', 'Escape'],
    ['help', 'Show this help', 'KeyH'],
  ],
  Time: [
    ['pause', 'Pause or play', 'Space'],
    ['back', 'One step back', 'Comma'],
    ['forward', 'One step forward', 'Period'],
    ['slower', 'Slower', 'BracketLeft'],
    ['faster', 'Faster', 'BracketRight'],
  ],
};

const defaults = Object.fromEntries(
  Object.values(keyGroups)
    .flat()
    .map(([action, , ...keys]) => [action, keys]),
);

/** Loads the bindings from a cookie. Local storage would not do: it is per port, and the port changes between runs. */
function storedKeys() {
  const stored = new URLSearchParams(document.cookie.match(/(?:^|; )wits-keys=([^;]*)/)?.[1]);
  return Object.fromEntries(
    Object.entries(defaults).map(([action, keys]) => [action, stored.get(action)?.split('.').filter(Boolean) ?? keys]),
  );
}

let bindings = storedKeys();

/** @param {Record<string, string[]>} changed */
function store(changed) {
  bindings = changed;
  const rows = Object.entries(bindings).map(([action, keys]) => [action, keys.join('.')]);
  document.cookie = `wits-keys=${new URLSearchParams(rows)}; path=/; max-age=31536000; samesite=strict`;
}

/** Binds a key to an action, and removes it from any other action. @param {string} action @param {string} key */
export function rebind(action, key) {
  const others = Object.entries(bindings).map(([name, keys]) => [name, keys.filter((each) => each !== key)]);
  store({ ...Object.fromEntries(others), [action]: [key] });
}

export function resetKeys() {
  store(defaults);
}

/** @param {string} key */
export function actionOf(key) {
  return Object.keys(bindings).find((action) => bindings[action].includes(key));
}

/** @type {Record<string, string>} */
const keyNames = {
  ArrowUp: '↑',
  ArrowLeft: '←',
  ArrowDown: '↓',
  ArrowRight: '→',
  Equal: '+',
  Minus: '−',
  Comma: ',',
  Period: '.',
  BracketLeft: '[',
  BracketRight: ']',
  Escape: 'Esc',
};

/** Returns the labels of an action's keys, as they are printed on a keyboard. @param {string} action */
export function keysOf(action) {
  return [...new Set(bindings[action].map((key) => keyNames[key] ?? key.replace(/^Key|^Digit|Left$|Right$/, '')))];
}
