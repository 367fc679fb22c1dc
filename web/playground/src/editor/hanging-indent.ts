import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin } from "@codemirror/view";
import type { ViewUpdate } from "@codemirror/view";

const deepestIndent = 16;

const indents = new MatchDecorator({
    regexp: /^ +/g,
    decorate(add, from, to) {
        const width = `${Math.min(to - from + 2, deepestIndent)}ch`;
        const style = `margin-left: ${width}; text-indent: -${width}`;
        add(from, from, Decoration.line({ attributes: { style } }));
    },
});

/** Wraps long lines, and indents the rest of each under its start. */
export const hangingIndent: Extension = [
    EditorView.lineWrapping,
    ViewPlugin.define(
        (view) => ({
            decorations: indents.createDeco(view),
            update(update: ViewUpdate) {
                if (update.docChanged || update.viewportChanged) {
                    this.decorations = indents.createDeco(update.view);
                }
            },
        }),
        { decorations: (plugin) => plugin.decorations },
    ),
];
