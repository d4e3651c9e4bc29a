// `npm run lint` runs this from the repository's root, so that it reaches the tests too.
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["**/dist/"] },
  js.configs.recommended,
  { files: ["**/*.mjs"], ignores: ["**/page.mjs"], languageOptions: { globals: globals.node } },
  { files: ["**/page.mjs"], languageOptions: { globals: globals.browser } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
);
