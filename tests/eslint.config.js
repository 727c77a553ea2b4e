// Run from the top of the checkout, to which these paths are relative.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { ignores: ["www/**"], languageOptions: { globals: globals.node } },
];
