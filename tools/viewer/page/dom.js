// A minimal virtual DOM. Strings only ever become text nodes, so a user's names can never inject markup.

/** @typedef {{ tag: string, props: Record<string, any>, children: (VNode | string)[] }} VNode */
/** @typedef {VNode | string | number | false | null | undefined | any[]} Content */

/** @param {Content} content @returns {(VNode | string)[]} */
function vnodesOf(content) {
  if (Array.isArray(content)) return content.flatMap(vnodesOf);
  // Absent content becomes an empty text node, so that later siblings keep their elements and their focus.
  if (content === false || content === null || content === undefined) return [''];
  return [typeof content === 'object' ? content : String(content)];
}

/**
 * @param {string} selector A tag and its classes, such as `div.card.wide`.
 * @param {Record<string, any> | null} [props] Attributes and handlers. An element whose `key` changes is recreated.
 * @param {...Content} children
 * @returns {VNode}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split('.');
  const className = [...classes, props?.class].filter(Boolean).join(' ') || undefined;
  return { tag, props: { ...props, class: className }, children: vnodesOf(children) };
}

/** @type {WeakMap<Node, VNode>} */
const vnodeOf = new WeakMap();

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

/** @param {Element} parent @param {VNode | string} vnode @param {ChildNode | undefined} node */
function nodeFor(parent, vnode, node) {
  if (typeof vnode === 'string') {
    if (!(node instanceof Text)) return new Text(vnode);
    if (node.data !== vnode) node.data = vnode;
    return node;
  }
  const old = node && vnodeOf.get(node);
  const reusable = old?.tag === vnode.tag && old.props.key === vnode.props.key;
  const namespace = vnode.tag === 'svg' ? 'http://www.w3.org/2000/svg' : parent.namespaceURI;
  const element = reusable ? /** @type {Element} */ (node) : document.createElementNS(namespace, vnode.tag);
  const oldProps = reusable ? old.props : {};
  render(element, vnode.children);
  for (const name in { ...oldProps, ...vnode.props }) setProp(element, name, vnode.props[name], oldProps[name]);
  vnodeOf.set(element, vnode);
  return element;
}

/** @param {Element} parent @param {Content} content */
export function render(parent, content) {
  const vnodes = vnodesOf(content);
  const old = [...parent.childNodes];
  vnodes.forEach((vnode, index) => {
    const node = nodeFor(parent, vnode, old[index]);
    if (!old[index]) parent.append(node);
    else if (node !== old[index]) old[index].replaceWith(node);
  });
  for (const node of old.slice(vnodes.length)) node.remove();
}

/** @type {string | null} */
let wantsFocus = null;

/** Gives an element the focus once the page has next been drawn. @param {string} selector */
export function focusSoon(selector) {
  wantsFocus = selector;
}

export function moveFocus() {
  if (wantsFocus) /** @type {HTMLElement | null} */ (document.querySelector(wantsFocus))?.focus();
  wantsFocus = null;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {(value: string) => unknown} handle @returns {(event: Event) => void} */
export function withValue(handle) {
  return (event) => handle(/** @type {HTMLInputElement} */ (event.target).value);
}

/** @param {string} name @param {BlobPart} contents */
export function download(name, contents) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([contents]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
