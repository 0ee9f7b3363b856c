import js from "@eslint/js";
import { defineConfig, includeIgnoreFile } from "eslint/config";
import globals from "globals";
import { fileURLToPath } from "node:url";

export default defineConfig(
  includeIgnoreFile(fileURLToPath(new URL(".prettierignore", import.meta.url))),
  includeIgnoreFile(fileURLToPath(new URL(".gitignore", import.meta.url))),
  js.configs.recommended,
  {
    languageOptions: { globals: globals["shared-node-browser"] },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
      // A script is a generator whether or not it waits.
      "require-yield": "off",
    },
  },
  {
    files: [
      "runtime-js/player/**",
      "src/link/**",
      "src/grading/**",
      "studio/**",
      "tests/**",
      "benches/**",
      "examples/**",
    ],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["**/*.mjs", "runtime-js/headless/**", "runtime-js/vite/**", "studio/npm/**"],
    languageOptions: { globals: globals.nodeBuiltin },
  },
);
