import js from "@eslint/js";
import globals from "globals";

// The page's scripts share one scope, and TypeScript checks the names that they take from each other.
export default [
    js.configs.recommended,
    { files: ["src/**"], languageOptions: { sourceType: "script" }, rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] } },
    { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
