// Describing elements, and bringing the document in line. Text only ever becomes text nodes, so no name is markup.

/** @typedef {{ tag: string, props: Record<string, any>, children: (Part | string)[] }} Part */
/** @typedef {Part | string | number | false | null | undefined | any[]} Content */

/** @param {Content} content @returns {(Part | string)[]} */
function partsOf(content) {
  if (Array.isArray(content)) return content.flatMap(partsOf);
  // What is absent keeps its place, so that those after it keep their elements, and so their focus.
  if (content === false || content === null || content === undefined) return [''];
  return [typeof content === 'object' ? content : String(content)];
}

/**
 * @param {string} selector A tag and its classes, such as `div.card.wide`.
 * @param {Record<string, any> | null} [props] Attributes and handlers. An element whose `key` changes is made afresh.
 * @param {...Content} children
 * @returns {Part}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split('.');
  const className = [...classes, props?.class].filter(Boolean).join(' ') || undefined;
  return { tag, props: { ...props, class: className }, children: partsOf(children) };
}

/** @type {WeakMap<Node, Part>} */
const madeFrom = new WeakMap();

/** @param {any} element @param {string} name @param {any} value @param {any} old */
function setProp(element, name, value, old) {
  if (name === 'value' || name === 'checked') {
    const beingEdited = value === old && element === document.activeElement && name === 'value';
    if (!beingEdited && String(element[name]) !== String(value)) element[name] = value;
  } else if (value === old || name === 'key') {
    return;
  } else if (name.startsWith('on')) {
    element[name] = value;
  } else if (name === 'style') {
    element.style.cssText = value ?? '';
  } else if (value === undefined || (value === false && !name.startsWith('aria-'))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value);
  }
}

/** @param {Element} parent @param {Part | string} part @param {ChildNode | undefined} node */
function nodeFor(parent, part, node) {
  if (typeof part === 'string') {
    if (!(node instanceof Text)) return new Text(part);
    if (node.data !== part) node.data = part;
    return node;
  }
  const old = node && madeFrom.get(node);
  const fits = old?.tag === part.tag && old.props.key === part.props.key;
  const space = part.tag === 'svg' ? 'http://www.w3.org/2000/svg' : parent.namespaceURI;
  const element = fits ? /** @type {Element} */ (node) : document.createElementNS(space, part.tag);
  const oldProps = fits ? old.props : {};
  render(element, part.children);
  for (const name in { ...oldProps, ...part.props }) setProp(element, name, part.props[name], oldProps[name]);
  madeFrom.set(element, part);
  return element;
}

/** @param {Element} parent @param {Content} content */
export function render(parent, content) {
  const parts = partsOf(content);
  const old = [...parent.childNodes];
  parts.forEach((part, index) => {
    const node = nodeFor(parent, part, old[index]);
    if (!old[index]) parent.append(node);
    else if (node !== old[index]) old[index].replaceWith(node);
  });
  for (const node of old.slice(parts.length)) node.remove();
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {(value: string) => unknown} take @returns {(event: Event) => void} */
export function withValue(take) {
  return (event) => take(/** @type {HTMLInputElement} */ (event.target).value);
}

/** @param {string} name @param {BlobPart} contents */
export function download(name, contents) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([contents]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
