import { strToU8, unzipSync, zipSync } from "fflate";

import { partsOf } from "./paths.ts";
import type { Allowance, Files, Project } from "./project.ts";

/** A zip archive that has the effect first, and then its files, each where the effect looks for it. */
export function pack({ name, text, files }: Project): Uint8Array<ArrayBuffer> {
    // The effect lies deep enough that no path leads out of the archive.
    const ups = [...files.keys()].map((path) => partsOf(path).lastIndexOf("..") + 1);
    const folder = "effects/".repeat(Math.max(0, ...ups));
    const entries = new Map<string, Uint8Array>([[`${folder}${name}.json`, strToU8(text)]]);
    for (const [path, bytes] of files) {
        const place = partsOf(folder + partsOf(path).join("/")).join("/");
        if (!entries.has(place)) entries.set(place, bytes);
    }
    return zipSync(Object.fromEntries(entries));
}

export function isArchive(bytes: Uint8Array): boolean {
    return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3 && bytes[3] === 4;
}

/** The files of a zip archive, in its order. Throws if it is damaged or too large. */
export function unpack(bytes: Uint8Array, allowance: Allowance): Files {
    const entries = unzipSync(bytes, {
        filter({ name, size, originalSize }) {
            if (name.endsWith("/") || name.startsWith("__MACOSX/")) return false;
            allowance.take(Math.max(size, originalSize));
            return true;
        },
    });
    return new Map(Object.entries(entries).map(([path, data]) => [partsOf(path).join("/"), data]));
}
