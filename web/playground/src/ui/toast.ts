import { X } from "lucide";

import { byId, element } from "./dom.ts";
import { icon } from "./icons.ts";

const toast = byId("toast", HTMLElement);
let timer = 0;

export function dismissToast(): void {
    clearTimeout(timer);
    toast.replaceChildren();
}

function show(className: string, message: string, ...buttons: HTMLElement[]): void {
    dismissToast();
    const close = element("button", { ariaLabel: "Dismiss", onclick: dismissToast }, icon(X));
    toast.className = className;
    toast.append(element("span", {}, message), ...buttons, close);
}

/** Shows a message for a few seconds. */
export function tell(message: string): void {
    show("", message);
    timer = window.setTimeout(dismissToast, 6000);
}

/** Shows a message with a button that undoes what it tells of. */
export function offerUndo(message: string, undo: () => void): void {
    const onclick = (): void => {
        dismissToast();
        undo();
    };
    show("", message, element("button", { className: "action", onclick }, "Undo"));
}

export function messageOf(failure: unknown): string {
    return failure instanceof Error ? failure.message : String(failure);
}

/** Shows a failure until it is dismissed. */
export function complain(failure: unknown): void {
    show("error", messageOf(failure));
}
