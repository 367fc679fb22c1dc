import { byId } from "./dom.ts";

const withControl = new Map([
    ["s", "download"],
    ["o", "open"],
]);
const alone = new Map([
    [" ", "play"],
    ["f", "fit"],
]);

/** Lets keys press buttons. A plain key does so only where it has no other use. */
export function listenForShortcuts(): void {
    addEventListener("keydown", (event) => {
        if (event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
        const isFree = document.activeElement?.matches("body, canvas, a, [type=range]");
        const keys = event.ctrlKey || event.metaKey ? withControl : isFree ? alone : undefined;
        const button = keys?.get(event.key.toLowerCase());
        if (button === undefined) return;
        event.preventDefault();
        byId(button, HTMLElement).click();
    });
}
