import { findNodeAtLocation, getNodeValue, parseTree } from "jsonc-parser";
import type { Node } from "jsonc-parser";

/** A number, the parts of a vector or a colour, or a colour in hexadecimal. */
export type ParameterValue = number | number[] | string;

export interface Parameter {
    name: string;
    value: ParameterValue;
    /** The comment after it. */
    hint: string;
    /** Where its value is in the text. */
    from: number;
    to: number;
}

/** What the page shows of an effect's text, beside the text itself. */
export interface Outline {
    description: string;
    parameters: Parameter[];
    /** It emits by distance, and so shows little while it stands still. */
    needsMotion: boolean;
}

function isParameterValue(value: unknown): value is ParameterValue {
    if (typeof value === "string") return /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(value);
    const parts: unknown[] = Array.isArray(value) ? value : [value];
    return parts.length <= 4 && parts.every(Number.isFinite);
}

function parameterOf(text: string, property: Node): Parameter[] {
    const [key, node] = property.children ?? [];
    if (!key || !node) return [];
    const value: unknown = getNodeValue(node);
    if (!isParameterValue(value)) return [];
    const to = node.offset + node.length;
    const hint = /^[ ,]*\/\/ *(.*)/.exec(text.slice(to, to + 200))?.[1] ?? "";
    return [{ name: String(key.value), value, hint, from: node.offset, to }];
}

/** Reads as much as it can of a text, also of one that has errors. */
export function outlineOf(text: string): Outline {
    try {
        const root = parseTree(text, [], { allowTrailingComma: true });
        const field = (name: string): Node | undefined => root && findNodeAtLocation(root, [name]);
        const description: unknown = field("description")?.value;
        return {
            description: typeof description === "string" ? description : "",
            parameters: field("parameters")?.children?.flatMap((p) => parameterOf(text, p)) ?? [],
            needsMotion: (field("emitters")?.children ?? []).some((emitter) => {
                const rate = findNodeAtLocation(emitter, ["emit", "per_distance"]);
                return rate !== undefined && rate.value !== 0;
            }),
        };
    } catch {
        // Nesting that overflows the parser's stack is an error that the engine reports.
        return { description: "", parameters: [], needsMotion: false };
    }
}

export function formatValue(value: ParameterValue): string {
    return Array.isArray(value) ? `[${value.join(", ")}]` : JSON.stringify(value);
}
