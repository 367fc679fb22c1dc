import { strFromU8, strToU8 } from "fflate";

/** What the page shows. A browser sends no server the part of an address that says so. */
export type Address =
    | { kind: "preset"; name: string }
    | { kind: "shared"; code: string }
    | { kind: "draft"; id: string };

/** Browsers refuse an address of more than 2 MiB. */
export const longestLink = 2_000_000;

function page(): string {
    return location.href.replace(/#.*/, "");
}

export function currentAddress(): Address | undefined {
    const fields = new URLSearchParams(location.hash.slice(1));
    const name = fields.get("preset");
    const code = fields.get("effect");
    const id: unknown = history.state;
    if (name !== null) return { kind: "preset", name };
    if (code !== null) return { kind: "shared", code };
    return typeof id === "string" ? { kind: "draft", id } : undefined;
}

/** A draft is of no use in another browser, so it is named in the history and not in the address. */
export function rememberDraft(id: string, how: "pushState" | "replaceState"): void {
    history[how](id, "", page());
}

export function presetLink(name: string): string {
    return `${page()}#preset=${encodeURIComponent(name)}`;
}

/** A link that holds an archive, in base64url. */
export function archiveLink(archive: Uint8Array): string {
    const base64 = btoa(strFromU8(archive, true));
    const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    return `${page()}#effect=${code}`;
}

/** The archive in a link's code. Throws if that is not base64url. */
export function archiveOf(code: string): Uint8Array {
    return strToU8(atob(code.replaceAll("-", "+").replaceAll("_", "/")), true);
}
