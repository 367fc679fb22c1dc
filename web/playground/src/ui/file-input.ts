import { Allowance } from "../project/project.ts";
import type { Files } from "../project/project.ts";
import { byId, onClick } from "./dom.ts";

type Found = [path: string, file: File];

async function* filesUnder(entry: FileSystemEntry): AsyncGenerator<Found> {
    if (entry.isFile) {
        const file = await new Promise<File>((resolve, reject) => {
            (entry as FileSystemFileEntry).file(resolve, reject);
        });
        yield [entry.fullPath.slice(1), file];
        return;
    }
    // A reader gives a folder's entries a hundred at a time.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
        const some = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
        if (some.length === 0) return;
        for (const child of some) if (!child.name.startsWith(".")) yield* filesUnder(child);
    }
}

async function read(sources: (File | FileSystemEntry)[]): Promise<Files> {
    const allowance = new Allowance();
    const files = new Map<string, Uint8Array>();
    for (const source of sources) {
        const found =
            source instanceof File ? [[source.name, source] as Found] : filesUnder(source);
        for await (const [path, file] of found) {
            allowance.take(file.size);
            files.set(path, new Uint8Array(await file.arrayBuffer()));
        }
    }
    return files;
}

function acceptDrops(open: (files: Promise<Files>) => void): void {
    const target = byId("drop-target", HTMLElement);
    let depth = 0;
    // Capturing keeps a dropped file from the editor, which would paste it.
    const on = (
        type: "dragenter" | "dragover" | "dragleave" | "drop",
        after: () => number,
    ): void => {
        const listener = (event: DragEvent): void => {
            if (!event.dataTransfer?.types.includes("Files")) return;
            event.preventDefault();
            event.stopPropagation();
            depth = after();
            target.hidden = depth === 0;
            if (type !== "drop") return;
            const items = [...event.dataTransfer.items];
            open(read(items.flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? [])));
        };
        addEventListener(type, listener, { capture: true });
    };
    on("dragenter", () => depth + 1);
    on("dragover", () => Math.max(depth, 1));
    on("dragleave", () => Math.max(depth - 1, 0));
    on("drop", () => 0);
}

/** Calls back with the files that are dropped on the page, or chosen with the Open button. */
export function acceptFiles(open: (files: Promise<Files>) => void): void {
    acceptDrops(open);
    const input = byId("chosen-files", HTMLInputElement);
    onClick("open", () => {
        input.click();
    });
    input.addEventListener("change", () => {
        open(read([...(input.files ?? [])]));
        input.value = "";
    });
}
