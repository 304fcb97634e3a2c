// The panel of the scene editor: its tools, and the form of the selected node.
import { camera } from '../camera.js';
import { h } from '../dom.js';
import { notify, update } from '../state.js';
import { menu, note } from '../ui/widgets.js';
import { catalogue, editing, schemas } from './documents.js';
import { formRows } from './form.js';
import {
  componentIndex,
  componentsOf,
  hasPlace,
  namerFor,
  placedNodes,
  vectorOf,
  withReferencesRenamed,
  written,
} from './scene_nodes.js';
import {
  changeScene,
  deleteSelection,
  isEditingScene,
  sceneTools,
  selectedNode,
  selectNode,
  tools,
} from './scene_tools.js';
import { resolve, withRequired } from './schema.js';
import { samePath, startsWith, withValue } from './values.js';

/** @import { Doc, Path, Settings } from '../protocol.js' */
/** @import { Placed } from './scene_nodes.js' */

const maxListedNodes = 2000;

/** Selects a node, and brings it into view. @param {Placed | undefined} placed */
function showNode(placed) {
  const [x, , z] = placed?.space.at ?? [];
  const isInView = Math.abs(Number(x) - camera.x) < camera.half[0] && Math.abs(Number(z) - camera.z) < camera.half[2];
  if (placed && hasPlace(placed) && !isInView) Object.assign(camera, { x, z });
  selectNode(placed?.path ?? null);
}

/** @param {Path} path */
export function showSceneProblem(path) {
  showNode(placedNodes(editing.doc?.value ?? {}).findLast((each) => startsWith(path, each.path)));
}

function toolButtons() {
  const set = (/** @type {Partial<typeof sceneTools>} */ changes) => {
    Object.assign(sceneTools, changes);
    update({ follow: null });
  };
  const presets = (catalogue.value?.presets ?? []).map((name) => /** @type {[string, string]} */ ([name, name]));
  return h(
    'div.row.wraps.tools',
    { role: 'toolbar' },
    Object.entries(tools).map(([tool, [text, title]]) =>
      h(
        'button',
        {
          title,
          'aria-pressed': sceneTools.tool === tool,
          onclick: () => set({ tool: /** @type {keyof tools} */ (tool) }),
        },
        text,
      ),
    ),
    sceneTools.tool === 'character' && menu('Preset to place', sceneTools.preset, presets, (preset) => set({ preset })),
  );
}

/** @param {Settings} scene @param {Placed | undefined} selected */
function nodeMenu(scene, selected) {
  const all = placedNodes(scene);
  const listed = [...new Set([...all.slice(0, maxListedNodes), ...(selected ? [selected] : [])])];
  /** @type {[number, string][]} */
  const options = listed.map(({ node, path }, index) => [
    index,
    `${'· '.repeat(path.length / 2 - 1)}${node.name || '(no name)'}`,
  ]);
  const choose = (/** @type {string} */ index) => showNode(listed[Number(index)]);
  return menu('Node', selected ? listed.indexOf(selected) : -1, [[-1, 'Choose a node…'], ...options], choose);
}

/** Returns a copy of a node and its children, with new names. @param {Settings} node @param {(name: string) => string} nameOf @returns {Settings} */
function renamed(node, nameOf) {
  const children = node.children?.map((/** @type {Settings} */ child) => renamed(child, nameOf));
  return { ...node, name: node.name && nameOf(node.name.replace(/ \d+$/, '')), children };
}

/** @param {Settings} scene @param {Placed} placed */
function duplicate(scene, { node, path }) {
  const { position } = node.transform ?? {};
  const beside = written(
    vectorOf(position).map((part, axis) => part + (axis === 1 ? 0 : 1)),
    position,
  );
  const end = path.with(
    -1,
    placedNodes(scene).filter((each) => each.path.length === path.length && startsWith(each.path, path.slice(0, -1)))
      .length,
  );
  editing.selected = end;
  changeScene(end, withValue(renamed(node, namerFor(scene)), ['transform', 'position'], beside));
}

/** @param {Doc} doc @param {Placed} placed */
function nodeForm(doc, { node, path }) {
  const { properties = {}, definitions = {} } = schemas.value?.files.scene ?? {};
  const itemsOf = (/** @type {import('../protocol.js').Schema} */ list) =>
    resolve(list, undefined, definitions).items ?? {};
  const schema = resolve(itemsOf(properties.nodes), node, definitions);
  const componentSchema = itemsOf(schema.properties?.components ?? {});
  const set = (/** @type {Path} */ at, /** @type {any} */ value) => {
    if (!samePath(at, [...path, 'name']) || !node.name || !value) changeScene(at, value);
    else if (placedNodes(doc.value).some((each) => each.node.name === value))
      notify(`there is already a node called "${value}"`);
    else changeScene([], withReferencesRenamed(withValue(doc.value, at, value), node.name, value));
  };
  const form = (/** @type {Path} */ root) => ({ doc, definitions, root, set });
  const components = componentsOf(node).map(({ component }, index) => {
    const at = [...path, 'components', index];
    const remove = { 'aria-label': `Remove ${component}`, onclick: () => changeScene(at, undefined) };
    return h(
      'div.component',
      { role: 'group', 'aria-label': String(component) },
      h('div.row', null, h('h3.grow', null, String(component)), h('button.quiet', remove, '✕')),
      formRows(form(at), at, componentSchema, ['component']),
    );
  });
  const types = resolve(componentSchema, undefined, definitions).properties?.component.enum ?? [];
  const add = (/** @type {string} */ component) =>
    changeScene([...path, 'components', components.length], withRequired({ component }, componentSchema, definitions));
  /** @type {[string, string][]} */
  const options = types.toSorted().map((type) => [type, type]);
  return [
    formRows(form(path), path, schema, ['components', 'children']),
    components,
    menu('Add a component', '', [['', 'Add a component…'], ...options], add),
  ];
}

/** @param {Settings} scene @param {Placed} placed */
function nodeButtons(scene, placed) {
  const brain = componentIndex(placed.node, 'brain');
  const addLeash = () => changeScene([...placed.path, 'components', brain, 'leash'], 8);
  return h(
    'div.row.wraps',
    null,
    h('button', { onclick: () => duplicate(scene, placed) }, 'Duplicate'),
    h('button', { onclick: deleteSelection }, sceneTools.point ? 'Delete point' : 'Delete'),
    brain >= 0 && !componentsOf(placed.node)[brain].leash && h('button', { onclick: addLeash }, 'Add leash'),
    placed.path.length > 2 && h('button', { onclick: () => selectNode(placed.path.slice(0, -2)) }, 'Select parent'),
  );
}

/** @param {Doc} doc */
export function sceneEditor(doc) {
  const selected = selectedNode(doc.value);
  return [
    isEditingScene()
      ? toolButtons()
      : h('section', null, note('This is not the scene that is running, so it has only forms.')),
    h(
      'section.scrolls',
      null,
      nodeMenu(doc.value, selected),
      selected
        ? h('div', { key: selected.path.join() }, nodeButtons(doc.value, selected), nodeForm(doc, selected))
        : note('Click a node in the scene to move or change it, or choose a tool to add one.'),
    ),
  ];
}
