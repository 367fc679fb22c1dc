/** Whether a file is in motes' own format, even if it is damaged. The importers tell the rest. */
export function isOwnFormat(bytes: Uint8Array): boolean {
    const text = new TextDecoder().decode(bytes.subarray(0, 1 << 20));
    return /^\s*(\/\/|\/\*|\{)/.test(text) && /"(motes|emitters)"\s*:/.test(text);
}
