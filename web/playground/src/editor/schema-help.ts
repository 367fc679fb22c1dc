import { snippet } from "@codemirror/autocomplete";
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { EditorState } from "@codemirror/state";
import type { Tooltip } from "@codemirror/view";
import schema from "motes/schema.json?raw";
import { CompletionItemKind, getLanguageService, TextDocument } from "vscode-json-languageservice";
import type { CompletionItem, JSONDocument } from "vscode-json-languageservice";

import { element } from "../ui/dom.ts";

// The service offers nothing from a form that lacks a required field, as one being typed does.
const lenientSchema = JSON.stringify(JSON.parse(schema), (key, value: unknown) =>
    key === "required" && Array.isArray(value) ? undefined : value,
);
// Whatever address a file gives as its "$schema", the answer is ours and nothing is fetched.
const service = getLanguageService({ schemaRequestService: () => Promise.resolve(lenientSchema) });
service.configure({ schemas: [{ uri: "motes://schema", fileMatch: ["*"] }] });

function parse(state: EditorState): { text: TextDocument; tree: JSONDocument } {
    const text = TextDocument.create("motes://effect.json", "jsonc", 0, state.doc.toString());
    return { text, tree: service.parseJSONDocument(text) };
}

/** From the language server protocol's syntax for snippets to CodeMirror's, on one line. */
function toTemplate(snippet: string): string {
    const line = snippet.replace(/,\n\s*/g, ", ").replace(/\n\s*/g, "");
    const template = line.replace(/\$(\d+)/g, "${$1}").replace(/\\([$\\])/g, "$1");
    // Without a field, the cursor would stay before it.
    return template.includes("${") ? template : template + "${}";
}

/** `rest` is how much of the token that it replaces lies after the cursor. */
function toCompletion(item: CompletionItem, rest: number, hasColon: boolean): Completion {
    const { label, filterText, textEdit, documentation, kind } = item;
    const isField = kind === CompletionItemKind.Property;
    const given = textEdit?.newText ?? label;
    const whole = isField && !hasColon ? given.replace(/^("\w+")(,?)$/, "$1: $$1$2") : given;
    return {
        label: filterText ?? label,
        displayLabel: label,
        type: isField ? "property" : "constant",
        info: typeof documentation === "object" ? documentation.value : documentation,
        apply(view, completion, from, to) {
            snippet(toTemplate(whole))(view, completion, from, to + rest);
        },
    };
}

/** The fields or the values that the schema allows at the cursor. */
export async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    const { state, pos } = context;
    const { text, tree } = parse(state);
    const list = await service.doComplete(text, text.positionAt(pos), tree);
    const edit = list?.items[0]?.textEdit;
    if (!list || !edit || !("range" in edit)) return null;
    const [from, to] = [text.offsetAt(edit.range.start), text.offsetAt(edit.range.end)];
    if (!context.explicit && /^".*"$/.test(state.sliceDoc(from, pos))) return null;
    const hasColon = /^\s*:/.test(state.sliceDoc(to, to + 9));
    return { from, options: list.items.map((item) => toCompletion(item, to - pos, hasColon)) };
}

/** What the schema says of the field at an offset. */
export async function describe(state: EditorState, offset: number): Promise<Tooltip | null> {
    const { text, tree } = parse(state);
    const key = tree.getNodeFromOffset(offset);
    if (key?.parent?.type !== "property" || key.parent.keyNode !== key) return null;
    const { valueNode } = key.parent;
    const matches = await service.getMatchingSchemas(text, tree);
    const help = matches.findLast((match) => match.node === valueNode && match.schema.description);
    if (!help) return null;
    const dom = element("div", { className: "cm-help" }, help.schema.description ?? "");
    return { pos: key.offset, end: key.offset + key.length, above: true, create: () => ({ dom }) };
}
