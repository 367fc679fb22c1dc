import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
    { ignores: ["**/dist", "src/generated"] },
    {
        files: ["**/*.ts"],
        extends: [js.configs.recommended, ts.configs.strictTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
        rules: {
            "@typescript-eslint/explicit-function-return-type": [
                "error",
                { allowExpressions: true },
            ],
            "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
        },
    },
    // Tests run partly in Node and partly in a page, and so have the globals of both.
    { files: ["**/*.js"], extends: [js.configs.recommended], rules: { "no-undef": "off" } },
);
