import {
    acceptCompletion,
    autocompletion,
    closeBrackets,
    closeBracketsKeymap,
} from "@codemirror/autocomplete";
import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, StreamLanguage } from "@codemirror/language";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import type { Extension, Text } from "@codemirror/state";
import {
    drawSelection,
    EditorView,
    highlightActiveLine,
    highlightActiveLineGutter,
    hoverTooltip,
    keymap,
    lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

import type { Problem } from "../worker/protocol.ts";
import { hangingIndent } from "./hanging-indent.ts";
import { theme } from "./theme.ts";

/** Help parses the whole text on the page's thread, so a longer text gets none. */
const longestHelpedText = 500_000;

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    if (context.state.doc.length > longestHelpedText) return null;
    if (!context.explicit && !context.matchBefore(/"\w*|\b[a-z][\w:]*/)) return null;
    return (await import("./schema-help.ts")).complete(context);
}

// Tab is bound only to take a completion, so that the keyboard can always leave the editor.
const features: Extension = [
    StreamLanguage.define({ ...json, tokenTable: { property: tags.propertyName } }),
    lineNumbers(),
    history(),
    drawSelection(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    autocompletion({ override: [complete], icons: false }),
    hoverTooltip(async ({ state }, offset) => {
        if (state.doc.length > longestHelpedText) return null;
        return (await import("./schema-help.ts")).describe(state, offset);
    }),
    keymap.of([{ key: "Tab", run: acceptCompletion }, ...closeBracketsKeymap, ...defaultKeymap]),
    keymap.of([...historyKeymap, ...searchKeymap, ...lintKeymap]),
    EditorView.contentAttributes.of({ "aria-label": "The effect's text" }),
    hangingIndent,
    theme,
];

/** The token at a problem's place. The engine counts columns in code points. */
function rangeOf(doc: Text, { line, column }: Problem): { from: number; to: number } {
    const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    let start = 0;
    for (let at = 1; at < column && start < text.length; at++) {
        start += (text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1;
    }
    const token = /^(?:"[^"]*"?|[\w.+-]+|.)/u.exec(text.slice(start))?.[0] ?? "";
    return { from: from + start, to: from + start + token.length };
}

/** The code editor, which holds the effect's text. */
export class Editor {
    readonly #view: EditorView;
    readonly #extensions: Extension;

    constructor(parent: HTMLElement, onEdit: (text: string) => void) {
        const listener = EditorView.updateListener.of(({ docChanged }) => {
            if (docChanged) onEdit(this.text);
        });
        this.#extensions = [features, listener];
        this.#view = new EditorView({
            parent,
            extensions: [features, EditorView.editable.of(false)],
        });
    }

    get text(): string {
        return this.#view.state.doc.toString();
    }

    /** Shows another text, with nothing to undo. That is no edit. */
    open(text: string): void {
        this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
        this.#view.scrollDOM.scrollTop = 0;
    }

    /** Edits as typing would, so that a drag of a slider is undone in one step. */
    replace(from: number, to: number, insert: string): void {
        this.#view.dispatch({ changes: { from, to, insert }, userEvent: "input.type" });
    }

    /** Underlines those that have a place in the text. */
    mark(problems: readonly Problem[]): void {
        const { state } = this.#view;
        const diagnostics = problems
            .filter(({ line }) => line > 0)
            .map((problem) => ({ ...problem, ...rangeOf(state.doc, problem) }));
        this.#view.dispatch(setDiagnostics(state, diagnostics));
    }

    reveal(problem: Problem): void {
        const anchor = rangeOf(this.#view.state.doc, problem).from;
        const effects = EditorView.scrollIntoView(anchor, { y: "center" });
        this.#view.dispatch({ selection: { anchor }, effects });
        this.#view.focus();
    }
}
