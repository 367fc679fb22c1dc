import { byId, element } from "./dom.ts";

/** Asks which of several effects to open. Gives nothing if the dialog is closed. */
export function choose(paths: readonly string[]): Promise<string | undefined> {
    const dialog = byId("chooser", HTMLDialogElement);
    const buttons = paths.map((path) => {
        const onclick = (): void => {
            dialog.close(path);
        };
        return element("button", { onclick }, path);
    });
    byId("choices", HTMLElement).replaceChildren(...buttons);
    dialog.returnValue = "";
    dialog.showModal();
    return new Promise((resolve) => {
        dialog.onclose = () => {
            resolve(dialog.returnValue || undefined);
        };
    });
}
