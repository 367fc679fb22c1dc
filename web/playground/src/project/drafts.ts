import { createStore, del, get, set } from "idb-keyval";
import type { UseStore } from "idb-keyval";

import type { Files, Project } from "./project.ts";

// A draft is an effect that was edited or dropped, kept in this browser. Its text is in
// localStorage, which is written before a reload can come between. Its files are in IndexedDB.

export interface Draft {
    id: string;
    name: string;
    text: string;
    /** In milliseconds since 1970. */
    edited: number;
}

const prefix = "motes.draft.";
const fileStore: UseStore = createStore("motes-playground", "files");

function read(id: string): Draft | undefined {
    try {
        const { name, text, edited } = JSON.parse(localStorage.getItem(prefix + id) ?? "") as Draft;
        return typeof text === "string" && typeof name === "string"
            ? { id, name, text, edited }
            : undefined;
    } catch {
        return undefined;
    }
}

/** The last edited comes first. There are none where the browser denies storage. */
export function listDrafts(): Draft[] {
    try {
        return Object.keys(localStorage)
            .filter((key) => key.startsWith(prefix))
            .flatMap((key) => read(key.slice(prefix.length)) ?? [])
            .sort((a, b) => b.edited - a.edited);
    } catch {
        return [];
    }
}

export function hasDraft(id: string): boolean {
    return read(id) !== undefined;
}

export function newDraftId(): string {
    return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** The name, with a number after it if a draft has it already. */
export function unusedName(name: string): string {
    const used = new Set(listDrafts().map((draft) => draft.name));
    let unused = name;
    for (let number = 2; used.has(unused); number++) unused = `${name}-${number}`;
    return unused;
}

export async function loadDraft(id: string): Promise<Project | undefined> {
    const draft = read(id);
    if (!draft) return undefined;
    const files = (await get<Files>(id, fileStore)) ?? new Map<string, Uint8Array>();
    return { name: draft.name, text: draft.text, files };
}

/** The text is written before this returns. Rejects if the browser has no room, or denies storage. */
export async function saveDraft(id: string, project: Project, withFiles: boolean): Promise<void> {
    const { name, text, files } = project;
    localStorage.setItem(prefix + id, JSON.stringify({ name, text, edited: Date.now() }));
    if (withFiles && files.size > 0) await set(id, files, fileStore);
}

export async function deleteDraft(id: string): Promise<void> {
    localStorage.removeItem(prefix + id);
    await del(id, fileStore);
}

/** Calls back with the id of each draft that another tab changes. */
export function watchDrafts(onChange: (id: string) => void): void {
    addEventListener("storage", ({ key }) => {
        if (key?.startsWith(prefix)) onChange(key.slice(prefix.length));
    });
}
