import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/'] },
  js.configs.recommended,
  {
    rules: {
      complexity: ['error', 20],
      eqeqeq: 'error',
      'max-lines-per-function': ['error', 70],
      'no-shadow': 'error',
      'prefer-const': 'error',
      // Names come from users' files, so nothing may turn text into markup.
      'no-restricted-properties': [
        'error',
        { property: 'innerHTML' },
        { property: 'outerHTML' },
        { property: 'insertAdjacentHTML' },
      ],
    },
  },
  {
    files: ['tools/*/page/**', 'bindings/javascript/**', 'examples/**'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['tools/generate/**', 'tools/wasm/**', 'bench/**', 'examples/borderlands/**'],
    languageOptions: { globals: globals.node },
  },
  {
    files: ['tests/**', 'bindings/debugger/**'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
