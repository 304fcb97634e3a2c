// A tree as a graph that grows down and to the right, with each node's last answer.
import { h } from '../dom.js';
import { redraw } from '../state.js';

/** @import { GraphNode } from '../protocol.js' */

/** In the order of the library's `Answer`. */
const answerLooks = [
  ['success', '✓'],
  ['failure', '✕'],
  ['running', '▶'],
  ['aborted', '■'],
  ['none', '·'],
];

/** @param {GraphNode} node @param {string} answers A digit for each node. */
export function answerOf(node, answers) {
  const [name, sign] = answerLooks[Number(answers[node.index])] ?? answerLooks[4];
  return { name, sign };
}

/** @param {unknown} value @returns {string} */
function inShort(value) {
  if (Array.isArray(value)) return `[${value.map(inShort).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  return Object.entries(value)
    .map(([key, each]) => (each === true ? key : `${key} ${inShort(each)}`))
    .join(', ');
}

/** @param {GraphNode} node */
function kindOf(node) {
  return node.kind === 'ai.state' ? 'state' : node.kind.replace(/^ai\./, '');
}

/** On one line, such as `inverter(in-reach margin 0.75)`. @param {GraphNode} node @returns {string} */
export function inWords(node) {
  const under = node.children.length > 0 ? `(${node.children.map(inWords).join(', ')})` : '';
  return `${kindOf(node)} ${inShort(node.params ?? {})}`.trim() + under;
}

/** The nodes whose children are hidden or shown against the default. @type {WeakSet<GraphNode>} */
const toggled = new WeakSet();

/** @param {GraphNode} node @param {string} answers @returns {import('../dom.js').Part} */
function branch(node, answers) {
  const { name, sign } = answerOf(node, answers);
  // Other documents and other states stay folded until they run, so that a large brain fits.
  const foldsByItself =
    name !== 'running' && (node.kind === 'ai.subtree' || node.kind === 'ai.state' || node.children.length > 30);
  const folded = node.children.length > 0 && foldsByItself !== toggled.has(node);
  const box = h(
    'button.node',
    {
      class: name,
      title: `${node.kind} ${JSON.stringify(node.params ?? {})}: ${name === 'none' ? 'not ticked' : name}`,
      'aria-expanded': node.children.length > 0 ? !folded : undefined,
      onclick: () => {
        if (!toggled.delete(node)) toggled.add(node);
        redraw();
      },
    },
    h('span.sign', null, sign),
    node.role && h('i', null, `on ${node.role}`),
    h('b', null, kindOf(node)),
    (node.label || node.id) && h('span.tag', null, node.label || node.id),
    h('span.params', null, inShort(node.params ?? {})),
    folded && h('span.tag', null, '…'),
  );
  return h(
    'li',
    { class: name },
    box,
    !folded &&
      node.children.length > 0 &&
      h(
        'ul',
        null,
        node.children.map((child) => branch(child, answers)),
      ),
  );
}

/** @param {GraphNode} root @param {string} answers */
export function treeGraph(root, answers) {
  return h('ul.tree', null, branch(root, answers));
}
