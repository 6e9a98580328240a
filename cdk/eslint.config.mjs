// Patterns are relative to the repository's root, from which `npm run lint` runs ESLint.
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['cdk/lib', '**/testdata']),
  js.configs.recommended,
  {
    files: ['cdk/src/**/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }] },
  },
  {
    files: ['cdk/test/**/*.js'],
    languageOptions: { sourceType: 'commonjs', globals: globals.node },
  },
  {
    // The scripts that the Go programs embed: those of pages, and those that run handlers in Node.
    files: ['internal/**/*.{js,cjs,mjs}'],
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
  },
);
