import type { Problem as Report } from "motes";

import type { Problem } from "./protocol.ts";

/** One that is about another file than `path` keeps that file's name and place in its message. */
export function problemOf(severity: Problem["severity"], report: Report, path?: string): Problem {
    const { message, reason, file, line, column } = report;
    return file === path
        ? { severity, message: reason, line, column }
        : { severity, message, line: 0, column: 0 };
}
