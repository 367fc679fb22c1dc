import type { Files } from "./project.ts";

/** The path's parts, with `..` only at the start. A root or a drive is left out. */
export function partsOf(path: string): string[] {
    const parts: string[] = [];
    for (const part of path.replace(/^[a-z]+:/i, "").split(/[/\\]/)) {
        if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
        else if (part !== "" && part !== ".") parts.push(part);
    }
    return parts;
}

export function fileName(path: string): string {
    return partsOf(path).at(-1) ?? "";
}

/** The file's name with no extension. */
export function stem(path: string): string {
    return fileName(path).replace(/(?<=.)\.[^.]*$/, "");
}

/** The path that leads to `target` from the folder of the file `origin`. */
export function relativePath(origin: string, target: string): string {
    const from = partsOf(origin).slice(0, -1);
    const to = partsOf(target);
    while (from.length > 0 && to.length > 1 && from[0] === to[0]) {
        from.shift();
        to.shift();
    }
    return [...from.map(() => ".."), ...to].join("/");
}

/** The file at a path, or else one of the same name: chosen files come without their folders. */
export function findFile(files: Files, path: string): Uint8Array | undefined {
    const exact = files.get(partsOf(path).join("/"));
    if (exact) return exact;
    const fold = (name: string): string => fileName(name).normalize().toLowerCase();
    const wanted = fold(path);
    return [...files].findLast(([name]) => fold(name) === wanted)?.[1];
}

/** Puts files also at the paths by which a text names them, and so on for the effects among them. */
export function addNamedFiles(files: Map<string, Uint8Array>, text: string): void {
    const seen = new Set<Uint8Array>();
    const open = [{ folder: "", text }];
    for (const { folder, text } of files.size > 0 ? open : []) {
        for (const [, name = ""] of text.matchAll(/"([^"\n]{1,400}\.[a-z]\w{1,4})"/gi)) {
            const path = name.startsWith("/") ? name : folder + name;
            const bytes = findFile(files, path);
            if (!bytes) continue;
            files.set(path, bytes);
            if (seen.has(bytes) || !/\.json$/i.test(path)) continue;
            seen.add(bytes);
            open.push({
                folder: path.replace(/[^/]*$/, ""),
                text: new TextDecoder().decode(bytes),
            });
        }
    }
}
