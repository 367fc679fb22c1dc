// The engine knows an image by its path. So each server, and each set of files in memory, is
// mounted at a root of its own, and two effects can each have a "particle.png".
import { MotesError, problemOf, type Problem } from "../error.js";
import { bytesOf } from "../module.js";
import { absoluteUrl, readUrl } from "./read-url.js";

export type FileData = string | ArrayBufferView | ArrayBuffer | Blob;

/** Files in memory by their relative paths, or those of a drop or a file input. */
export type Files =
    ReadonlyMap<string, FileData> | Readonly<Record<string, FileData>> | Iterable<File>;

/** Where an effect and the files that it names are. Paths are the engine's. */
export interface Folder {
    /** The path of the effect itself. */
    readonly main: string;
    /** If that is an archive, the rest of the way to the effect, from a slash. */
    readonly inArchive?: string;
    /** The paths of all its files, if those are known. */
    readonly paths: readonly string[];
    /** The path of another file that the user names. */
    pathOf(name: string): string;
    read(path: string): Promise<Uint8Array>;
    /** Puts the user's names in place of the engine's paths. */
    relabel(text: string): string;
}

export interface FolderOptions {
    /** With these, nothing is fetched: the effect and all that it names are among them. */
    files?: Files;
    /** Stands for the content of the effect's own file. */
    text?: string;
    signal?: AbortSignal;
}

/** With no "." or "..", as the engine gives paths to its reader. */
export function normalPath(path: string): string {
    const parts: string[] = [];
    for (const part of path.split(/[/\\]/)) {
        if (part === "..") parts.pop();
        else if (part !== "" && part !== ".") parts.push(part);
    }
    return `/${parts.join("/")}`;
}

export function fileName(path: string): string {
    return path.slice(path.lastIndexOf("/") + 1);
}

let mounts = 0;
const mountsOfServers = new Map<string, string>();
const mountsOfFiles = new WeakMap<object, string>();

function mountOf<Key>(
    known: { get(key: Key): string | undefined; set(key: Key, mount: string): unknown },
    key: Key,
): string {
    const mount = known.get(key) ?? `/@${++mounts}`;
    known.set(key, mount);
    return mount;
}

function entriesOf(files: Files): (readonly [string, FileData])[] {
    if (!(Symbol.iterator in files)) return Object.entries(files);
    return Array.from<File | readonly [string, FileData], readonly [string, FileData]>(
        files,
        (it) => ("name" in it ? [it.webkitRelativePath || it.name, it] : it),
    );
}

async function contentOf(data: FileData): Promise<Uint8Array> {
    if (typeof data === "string") return new TextEncoder().encode(data);
    return bytesOf(data instanceof Blob ? await data.arrayBuffer() : data);
}

/** How many times a name may start with "../". */
const levels = 6;

function folderInMemory(name: string, files: Files): Folder {
    const mount = mountOf<object>(mountsOfFiles, files);
    const pathOf = (it: string): string =>
        normalPath(it.startsWith("/") ? it : `${mount}${"/_".repeat(levels)}/${it}`);
    const byPath = new Map(entriesOf(files).map(([it, data]) => [pathOf(it), data]));
    const root = new RegExp(`${mount}((?:/_){0,${levels}})/`, "g");
    const relabel = (text: string): string =>
        text.replace(root, (_, inner: string) => "../".repeat(levels - inner.length / 2));
    return {
        main: pathOf(name),
        paths: [...byPath.keys()],
        pathOf,
        relabel,
        async read(path) {
            const data = byPath.get(normalPath(path));
            if (data !== undefined) return contentOf(data);
            throw new MotesError("bad_file", `'${relabel(path)}' is not among the files`);
        },
    };
}

function decodedPath(url: URL): string {
    if (!url.pathname.startsWith("/")) return "/effect"; // A data: or a blob: URL.
    try {
        return decodeURIComponent(url.pathname);
    } catch {
        return url.pathname;
    }
}

function folderOnServer(address: string | URL, signal: AbortSignal | undefined): Folder {
    const url = absoluteUrl(address);
    const isFolder = url.pathname.startsWith("/");
    const server = isFolder ? new URL("/", url) : absoluteUrl("/");
    const mount = mountOf(mountsOfServers, server.href);
    const given = new Map<string, URL>();
    const add = (it: URL): string => {
        const isHere = it.href.startsWith(server.href);
        const path = `${mount}${isHere ? "" : `/.${given.size}`}${decodedPath(it)}`;
        given.set(path, it);
        return path;
    };
    return {
        main: add(url),
        paths: [],
        pathOf: (name) => add(absoluteUrl(name)),
        relabel: (text) =>
            text.replaceAll(`${mount}/`, () => (server.protocol === "file:" ? "/" : server.href)),
        read(path) {
            const parts = normalPath(path).replace(`${mount}/`, "/").split("/");
            return readUrl(
                given.get(path) ?? new URL(parts.map(encodeURIComponent).join("/"), server),
                signal,
            );
        },
    };
}

export function openFolder(name: string | URL, { files, text, signal }: FolderOptions): Folder {
    const open = (it: string | URL): Folder =>
        files ? folderInMemory(String(it), files) : folderOnServer(it, signal);
    if (text !== undefined) return withMain(open(name), new TextEncoder().encode(text));
    const [, archive, inArchive] = /^(.*?\.unitypackage)(\/.+)$/i.exec(String(name)) ?? [];
    if (archive === undefined || inArchive === undefined) return open(name);
    return {
        ...open(archive),
        inArchive: name instanceof URL ? decodeURIComponent(inArchive) : inArchive,
    };
}

/** The folder with these bytes for the effect's own file. */
export function withMain(folder: Folder, bytes: Uint8Array): Folder {
    return { ...folder, read: async (path) => (path === folder.main ? bytes : folder.read(path)) };
}

export function relabelled(problem: Problem, folder: Pick<Folder, "relabel">): Problem {
    return problemOf(folder.relabel(problem.message), problem.line, problem.column);
}

/** The same error, with the user's names for files. */
export function relabelledError(error: unknown, folder: Pick<Folder, "relabel">): unknown {
    if (!(error instanceof MotesError)) return error;
    return new MotesError(error.code, folder.relabel(error.message), error.line, error.column);
}
