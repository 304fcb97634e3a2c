// Which key does what. Keys go by their place on the keyboard, so WASD is the same shape on every layout.

/** By group: each action's name, what it does, and its keys. @type {Record<string, [string, string, ...string[]][]>} */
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
    ['use', 'Work a door or lamp', 'KeyE'],
    ['speak', 'Speak', 'Enter'],
  ],
  View: [
    ['debug', 'Debug view on or off', 'KeyV'],
    ['style', 'Next debug style', 'KeyB'],
    ['follow', 'Follow the selected, or the player', 'KeyL'],
    ['fit', 'Show the whole level', 'Digit0'],
    ['zoomIn', 'Zoom in', 'Equal'],
    ['zoomOut', 'Zoom out', 'Minus'],
    ['deselect', 'Select nobody', 'Escape'],
    ['help', 'This help', 'KeyH'],
  ],
  Time: [
    ['pause', 'Pause or play', 'Space'],
    ['back', 'One step back', 'Comma'],
    ['forward', 'One step on', 'Period'],
    ['slower', 'Slower', 'BracketLeft'],
    ['faster', 'Faster', 'BracketRight'],
  ],
};

const defaults = Object.fromEntries(
  Object.values(keyGroups)
    .flat()
    .map(([action, , ...keys]) => [action, keys]),
);

/** Kept in a cookie, since other storage belongs to a port and the port changes from run to run. */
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

/** Any other action loses that key. @param {string} action @param {string} key */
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

/** As they are written on the keys. @param {string} action */
export function keysOf(action) {
  return [...new Set(bindings[action].map((key) => keyNames[key] ?? key.replace(/^Key|^Digit|Left$|Right$/, '')))];
}
