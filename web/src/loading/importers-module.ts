import createImporters from "../generated/importers.js";
import { instantiate, Module, once, type FileSystem, type ImportersExports } from "../module.js";
import { fileName, normalPath, type Folder } from "./folder.js";
import { locations } from "./locations.js";

export type Importers = Module<ImportersExports>;

export const loadImporters = once(async () => {
    const source = locations.importers ?? new URL("../generated/importers.wasm", import.meta.url);
    return new Module(await instantiate(createImporters, source));
});

/** The paths of all the files in a folder of the module's file system, and below it. */
export function filesUnder(fs: FileSystem, folder: string): string[] {
    return entriesIn(fs, folder).flatMap((it) =>
        fs.isDir(fs.stat(it).mode) ? filesUnder(fs, it) : it,
    );
}

function entriesIn(fs: FileSystem, folder: string): string[] {
    const names = fs.readdir(folder).filter((name) => name !== "." && name !== "..");
    return names.map((name) => normalPath(`${folder}/${name}`));
}

function remove(fs: FileSystem, path: string): void {
    if (!fs.isDir(fs.stat(path).mode)) {
        fs.unlink(path);
        return;
    }
    for (const entry of entriesIn(fs, path)) remove(fs, entry);
    fs.rmdir(path);
}

/** Runs the job with these files in the module's file system, which is then as it was. */
export function withFiles<T>(
    fs: FileSystem,
    files: ReadonlyMap<string, Uint8Array>,
    job: () => T,
): T {
    const before = new Set(entriesIn(fs, "/"));
    try {
        for (const [path, bytes] of files) {
            fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
            fs.writeFile(path, bytes);
        }
        return job();
    } finally {
        for (const entry of entriesIn(fs, "/")) if (!before.has(entry)) remove(fs, entry);
    }
}

/** Runs a call, and adds each path that it looks for to a set. */
export type Watch = <T>(call: () => T) => T;

function watching(fs: FileSystem, sought: Set<string>): Watch {
    return (call) => {
        const { lookupPath } = fs;
        fs.lookupPath = (path, options) => {
            sought.add(normalPath(path));
            return lookupPath(path, options);
        };
        try {
            return call();
        } finally {
            fs.lookupPath = lookupPath;
        }
    };
}

/** Adds those that the folder has. Of several places for one name, the first that has it serves. */
async function fetchSome(
    paths: string[],
    folder: Folder,
    files: Map<string, Uint8Array>,
): Promise<void> {
    const fetchFirst = async (name: string): Promise<void> => {
        for (const path of paths.filter((it) => fileName(it) === name)) {
            const bytes = await folder.read(path).catch((error: unknown) => {
                if (error instanceof DOMException) throw error;
            });
            if (bytes === undefined) continue;
            files.set(path, bytes);
            return;
        }
    };
    await Promise.all([...new Set(paths.map(fileName))].map(fetchFirst));
}

/**
 * Runs a job that opens files, starting with those given. The job cannot wait for one, and a server
 * cannot be listed. So it runs again with those that it looked for, until no more are found.
 */
export async function runOnFiles<T>(
    folder: Folder,
    first: readonly string[],
    job: (importers: Importers, watch: Watch, files: ReadonlyMap<string, Uint8Array>) => T,
): Promise<T> {
    const tried = new Set(first.map(normalPath));
    const read = async (path: string): Promise<[string, Uint8Array]> => [
        path,
        await folder.read(path),
    ];
    const [importers, entries] = await Promise.all([
        loadImporters(),
        Promise.all([...tried].map(read)),
    ]);
    const files = new Map(entries);
    const { FS } = importers.c;
    for (;;) {
        const sought = new Set<string>();
        let outcome: () => T;
        try {
            const result = withFiles(FS, files, () => job(importers, watching(FS, sought), files));
            outcome = () => result;
        } catch (error) {
            outcome = () => {
                throw error;
            };
        }
        const isFolder = (path: string): boolean =>
            [...files.keys()].some((it) => it.startsWith(`${path}/`));
        const wanted = [...sought].filter(
            (it) => !tried.has(it) && /[^/]\.\w+$/.test(it) && !isFolder(it),
        );
        for (const path of wanted) tried.add(path);
        const before = files.size;
        await fetchSome(wanted, folder, files);
        if (files.size === before) return outcome();
    }
}
