import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // web/page/types.d.ts says where the last two come from.
    languageOptions: { globals: { ...globals.browser, PARTS: "readonly", loadPyodide: "readonly" } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
