// A dialog that asks for one line of text.
import { byId, h, render } from '../dom.js';

/**
 * @param {string} title @param {string} label @param {string} suggestion @param {string} [remark]
 * @returns {Promise<string>} The answer, which is empty if the user cancels.
 */
export function ask(title, label, suggestion, remark) {
  const dialog = /** @type {HTMLDialogElement} */ (byId('ask'));
  const input = () => /** @type {HTMLInputElement} */ (dialog.querySelector('input'));
  const accept = () => dialog.close(input().value.trim());
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    accept();
  };
  render(dialog, [
    h('h2', null, title),
    remark && h('p.note', null, remark),
    h('input', { 'aria-label': label, value: suggestion, onkeydown }),
    h(
      'div.row',
      null,
      h('span.grow'),
      h('button', { onclick: () => dialog.close('') }, 'Cancel'),
      h('button.primary', { onclick: accept }, 'OK'),
    ),
  ]);
  dialog.ariaLabel = title;
  dialog.returnValue = '';
  dialog.showModal();
  input().select();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}
