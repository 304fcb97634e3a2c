// Draws a behavior tree as a collapsible outline, with each node's last status.
import { h } from '../dom.js';
import { redraw } from '../state.js';

/** @import { GraphNode } from '../protocol.js' */

/** The name and symbol of each node status, in the order of the library's `Answer`. */
const statusStyles = [
  ['success', '✓'],
  ['failure', '✕'],
  ['running', '▶'],
  ['aborted', '■'],
  ['none', '·'],
];

/** @param {GraphNode} node @param {string} statuses A digit for each node. */
export function statusOf(node, statuses) {
  const [name, sign] = statusStyles[Number(statuses[node.index])] ?? statusStyles[4];
  return { name, sign };
}

/** @param {unknown} value @returns {string} */
export function formatValue(value) {
  if (Array.isArray(value)) return `[${value.map(formatValue).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  return Object.entries(value)
    .map(([key, each]) => (each === true ? key : `${key} ${formatValue(each)}`))
    .join(', ');
}

/** @param {GraphNode} node */
function kindOf(node) {
  return node.kind === 'ai.state' ? 'state' : node.kind.replace(/^ai\./, '');
}

/**
 * Formats a subtree on one line, such as `inverter(in-reach margin 0.75)`.
 * @param {GraphNode} node
 * @returns {string}
 */
export function formatSubtree(node) {
  const under = node.children.length > 0 ? `(${node.children.map(formatSubtree).join(', ')})` : '';
  return `${kindOf(node)} ${formatValue(node.params ?? {})}`.trim() + under;
}

/** The nodes that the user has expanded or collapsed, against their default. @type {WeakSet<GraphNode>} */
const toggled = new WeakSet();

/** @param {GraphNode} node @param {string} statuses @returns {import('../dom.js').VNode} */
function branch(node, statuses) {
  const { name, sign } = statusOf(node, statuses);
  // Subtrees, states and very wide nodes stay collapsed unless they are running, so that a large tree fits.
  const collapsedByDefault =
    name !== 'running' && (node.kind === 'ai.subtree' || node.kind === 'ai.state' || node.children.length > 30);
  const collapsed = node.children.length > 0 && collapsedByDefault !== toggled.has(node);
  const box = h(
    'button.node',
    {
      class: name,
      title: `${node.kind} ${JSON.stringify(node.params ?? {})}: ${name === 'none' ? 'not ticked' : name}`,
      'aria-expanded': node.children.length > 0 ? !collapsed : undefined,
      onclick: () => {
        if (!toggled.delete(node)) toggled.add(node);
        redraw();
      },
    },
    h('span.sign', null, sign),
    node.role && h('i', null, `on ${node.role}`),
    h('b', null, kindOf(node)),
    (node.label || node.id) && h('span.tag', null, node.label || node.id),
    h('span.params', null, formatValue(node.params ?? {})),
    collapsed && h('span.tag', null, '…'),
  );
  return h(
    'li',
    { class: name },
    box,
    !collapsed &&
      node.children.length > 0 &&
      h(
        'ul',
        null,
        node.children.map((child) => branch(child, statuses)),
      ),
  );
}

/** @param {GraphNode} root @param {string} statuses */
export function treeGraph(root, statuses) {
  return h('ul.tree', null, branch(root, statuses));
}
