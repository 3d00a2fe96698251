import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // They are plain scripts, because a page on file:// may not load modules.
    languageOptions: { sourceType: "script", ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      strict: ["error", "global"],
      "no-undef": "off", // The type check finds these, and knows what the scripts share.
    },
  },
  {
    files: ["**/play/app/*.js", "**/play/fight/*.js"],
    languageOptions: { sourceType: "module" },
  },
];
