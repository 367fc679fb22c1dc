import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colors = HighlightStyle.define([
    { tag: tags.string, color: "#a9dd9b" },
    // A key is also a string, and the later rule wins.
    { tag: tags.propertyName, color: "#9cc4ff" },
    { tag: tags.number, color: "#ffb57a" },
    { tag: [tags.atom, tags.bool, tags.keyword], color: "#d7a8ff" },
    { tag: tags.comment, color: "#838ba0" },
]);

const chrome = EditorView.theme(
    {
        "&": { height: "100%", color: "#aab0c0" },
        "&.cm-focused": { outline: "none" },
        ".cm-scroller": {
            fontFamily: "var(--mono)",
            fontVariantLigatures: "none",
            lineHeight: 1.6,
        },
        ".cm-content": { paddingBottom: "40px" },
        ".cm-line": { paddingRight: "12px" },
        ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
        ".cm-gutters": { border: "none", color: "#687086", background: "var(--panel)" },
        ".cm-lineNumbers .cm-gutterElement": { minWidth: "40px", paddingRight: "8px" },
        ".cm-activeLine, .cm-activeLineGutter": { background: "none" },
        "&.cm-focused .cm-activeLine": { background: "#ffffff08" },
        "&.cm-focused .cm-activeLineGutter": { color: "var(--text)" },
        "&.cm-editor .cm-scroller .cm-selectionLayer .cm-selectionBackground": {
            background: "#32405f",
        },
        "&.cm-focused .cm-matchingBracket": { background: "#ffffff22" },
        ".cm-lintRange-error": { backgroundColor: "#ff7b8626" },
        ".cm-panels": { padding: "4px 8px", background: "var(--raised)" },
        ".cm-panels button": { minWidth: "24px", minHeight: "24px" },
        ".cm-panel.cm-search :is(input, button, label)": { fontSize: "12px", borderRadius: "5px" },
        ".cm-textfield": { border: "none", background: "var(--panel)" },
        ".cm-tooltip .cm-diagnostic": { borderLeft: "none" },
        ".cm-button": { border: "none", background: "var(--hover)" },
        ".cm-tooltip": {
            border: "1px solid #3a3f50",
            borderRadius: "8px",
            color: "var(--text)",
            background: "var(--raised)",
            boxShadow: "0 8px 24px #0008",
        },
        ".cm-tooltip.cm-tooltip-autocomplete > ul": { padding: "4px", fontFamily: "var(--mono)" },
        ".cm-tooltip.cm-tooltip-autocomplete > ul > li": {
            padding: "3px 8px",
            borderRadius: "5px",
        },
        ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "#3a4157" },
        ".cm-completionMatchedText": { color: "var(--accent)", textDecoration: "none" },
        ".cm-tooltip.cm-completionInfo, .cm-help, .cm-diagnostic": {
            maxWidth: "min(380px, 90vw)",
            padding: "7px 10px",
            overflowWrap: "anywhere",
        },
    },
    { dark: true },
);

export const theme: Extension = [chrome, syntaxHighlighting(colors)];
