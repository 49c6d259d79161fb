import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "**/.venv/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["crates/**/*.js"], languageOptions: { globals: globals.browser } },
  // Tests run in Node, and hand functions to the page.
  { files: ["*.js", "e2e/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
