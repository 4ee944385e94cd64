import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** From the top down. A layer may import from its own row and from those below it. */
const LAYERS = [
  ['ui', 'cli', 'service-worker'],
  ['embed'],
  ['worker', 'node', 'store'],
  ['tagger', 'train', 'extract'],
  ['formats'],
  ['model/networks'],
  ['model/weights'],
  ['text'],
];

const forbidImports = (files, folders) => ({
  files,
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `^\\.\\./(.*/)?(${folders.map((folder) => folder.split('/').at(-1)).join('|')})/`,
            message: 'Imports point down the layers, never up.',
          },
        ],
      },
    ],
  },
});

export default defineConfig(
  { ignores: ['dist', 'test-results', '**/node_modules'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['src/**/*.ts', 'recipe/*.ts'],
    ignores: ['src/model/engines/wasm/kernels/**'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  forbidImports(['src/model/**'], LAYERS.slice(0, 5).flat()),
  LAYERS.slice(1).map((row, i) =>
    forbidImports(
      row.map((folder) => `src/${folder}/**`),
      // The networks stay free of any engine, though they stand above them.
      [
        ...LAYERS.slice(0, i + 1).flat(),
        ...(i >= 4 ? ['engines'] : []),
        ...(row[0] === 'text' ? ['model'] : []),
      ],
    ),
  ),
);
