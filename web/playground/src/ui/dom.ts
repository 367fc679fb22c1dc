/** The page's element of this id. Throws if it is missing or of another type. */
export function byId<T extends Element>(id: string, type: new () => T): T {
    const found = document.getElementById(id);
    if (found instanceof type) return found;
    throw new Error(`The page has no ${type.name} #${id}`);
}

/** Makes an element. A string becomes text: nothing in the playground is parsed as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">>,
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

/** Leaves a text alone that is already there, so that a screen reader does not say it again. */
export function setText(id: string, text: string): void {
    const target = byId(id, HTMLElement);
    if (target.textContent !== text) target.textContent = text;
}

export function onClick(id: string, listener: () => void): void {
    byId(id, HTMLElement).addEventListener("click", listener);
}

export function nextFrame(): Promise<number> {
    return new Promise(requestAnimationFrame);
}
