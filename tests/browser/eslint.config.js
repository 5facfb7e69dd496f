import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["static/vendor/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["static/*.js"], languageOptions: { globals: globals.browser } },
  // Tests run in Node, and hand some of their functions to the page.
  { files: ["tests/**", "scripts/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["tests/**"],
    rules: {
      // Playwright reads a fixture's needs from its first parameter, which must be a pattern even when it is empty.
      "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }],
      "no-restricted-properties": ["error", { property: "waitForTimeout", message: "Use player.waitUntilIdle()." }],
    },
  },
];
