import type { StatusEnum } from "./generated/c.js";

/** What is wrong with a file, or most likely a mistake in it. */
export interface Problem {
    /** "FILE:LINE:COLUMN: reason", or as much of that as is known. */
    readonly message: string;
    /** The message without the place. */
    readonly reason: string;
    /** Empty if there is none. */
    readonly file: string;
    /** From 1, or 0 if there is none. */
    readonly line: number;
    /** In characters from 1, or 0 if there is none. */
    readonly column: number;
}

export type ErrorCode = Exclude<keyof typeof StatusEnum, "ok"> | "disposed";

export function problemOf(message: string, line = 0, column = 0): Problem {
    const place = column > 0 ? `${line}:${column}: ` : `${line}: `;
    const start = line > 0 ? `:${message}`.indexOf(`:${place}`) : -1;
    if (start < 0) return { message, reason: message, file: "", line, column };
    const file = message.slice(0, Math.max(start - 1, 0));
    return { message, reason: message.slice(start + place.length), file, line, column };
}

/** All that motes throws. */
export class MotesError extends Error implements Problem {
    override readonly name = "MotesError";
    readonly code: ErrorCode;
    readonly reason: string;
    readonly file: string;
    readonly line: number;
    readonly column: number;

    constructor(code: ErrorCode, message: string, line = 0, column = 0) {
        super(message);
        const problem = problemOf(message, line, column);
        this.code = code;
        this.reason = problem.reason;
        this.file = problem.file;
        this.line = line;
        this.column = column;
    }
}

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}
