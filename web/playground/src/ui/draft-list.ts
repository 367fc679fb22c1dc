import { Trash2 } from "lucide";

import { listDrafts } from "../project/drafts.ts";
import { byId, element } from "./dom.ts";
import { icon } from "./icons.ts";

export interface DraftActions {
    open(id: string): void;
    remove(id: string): void;
}

/** Lists the effects that are kept in this browser, by name, and marks the one that is open. */
export function showDrafts(current: string | undefined, actions: DraftActions): void {
    const list = byId("drafts", HTMLElement);
    const buttons = (): HTMLElement[] => [...list.querySelectorAll("button")];
    const focused = buttons().findIndex((button) => button === document.activeElement);
    const drafts = listDrafts().sort((a, b) => a.name.localeCompare(b.name));
    const items = drafts.map(({ id, name, edited }) => {
        const title = `Edited ${new Date(edited).toLocaleString()}`;
        const open = element("button", { title, ariaCurrent: String(id === current) }, name);
        const remove = element("button", { ariaLabel: `Delete ${name}` }, icon(Trash2));
        open.onclick = actions.open.bind(actions, id);
        remove.onclick = actions.remove.bind(actions, id);
        return element("li", {}, open, remove);
    });
    list.replaceChildren(...items);
    byId("drafts-section", HTMLElement).hidden = items.length === 0;
    if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus();
}
