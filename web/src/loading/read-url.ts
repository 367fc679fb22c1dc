import { messageOf, MotesError } from "../error.js";

/** A relative address starts from the page's or the worker's, or in Node from the current folder. */
export function absoluteUrl(address: string | URL): URL {
    if (address instanceof URL) return address;
    if (typeof document !== "undefined") return new URL(address, document.baseURI);
    if (typeof location !== "undefined") return new URL(address, location.href);
    const isUrl = /^[a-z][a-z\d+.-]+:/i.test(address);
    return isUrl ? new URL(address) : process.getBuiltinModule("node:url").pathToFileURL(address);
}

async function fetchBytes(url: URL, signal: AbortSignal | undefined): Promise<Uint8Array> {
    // Node does not fetch files. An import of its module would upset bundlers.
    if (url.protocol === "file:" && typeof process !== "undefined")
        return process.getBuiltinModule("node:fs/promises").readFile(url, { signal });
    const response = await fetch(url, { signal: signal ?? null });
    if (!response.ok) throw new Error(`${response.status} ${response.statusText}`.trim());
    const bytes = new Uint8Array(await response.arrayBuffer());
    // The server of a single-page application answers for a missing file with its page.
    if (/^\s*<(!doctype )?html/i.test(String.fromCharCode(...bytes.subarray(0, 64))))
        throw new Error("the server sent a web page in its place");
    return bytes;
}

export async function readUrl(address: string | URL, signal?: AbortSignal): Promise<Uint8Array> {
    const url = absoluteUrl(address);
    try {
        return await fetchBytes(url, signal);
    } catch (error) {
        signal?.throwIfAborted();
        const name = url.protocol === "data:" ? "a data: URI" : url.href;
        throw new MotesError("bad_file", `cannot read ${name}: ${messageOf(error)}`);
    }
}
