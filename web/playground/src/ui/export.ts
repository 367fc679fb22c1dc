import { archiveLink, longestLink } from "../project/address.ts";
import { pack } from "../project/archive.ts";
import type { Project } from "../project/project.ts";
import { byId, element, setText } from "./dom.ts";

/** Chat and mail programs may cut a longer link short. */
const longestSafeLink = 8000;

/** Downloads the effect's text, or a zip archive if it has files. */
export function download(project: Project): void {
    const alone = project.files.size === 0;
    const type = alone ? "application/json" : "application/zip";
    const href = URL.createObjectURL(new Blob([alone ? project.text : pack(project)], { type }));
    element("a", { href, download: `${project.name}.${alone ? "json" : "zip"}` }).click();
    setTimeout(() => {
        URL.revokeObjectURL(href);
    }, 60_000);
}

/** Throws if the effect is too large for one. */
export function linkTo(project: Project): string {
    const link = archiveLink(pack(project));
    if (link.length <= longestLink) return link;
    throw new Error("This effect and its files are too large for a link. Download it instead.");
}

async function copy(field: HTMLInputElement): Promise<void> {
    try {
        await navigator.clipboard.writeText(field.value);
        setText("share-copy", "Copied");
    } catch {
        // Only a secure page has a clipboard, and the browser may refuse it.
        field.select();
    }
}

/** Shows a link, and copies it. */
export function share(link: string): void {
    const size = `It is ${Math.round(link.length / 1000)} KB long, which some apps cut short.`;
    const note = "The link holds the whole effect, with its images. Nothing is uploaded.";
    setText("share-note", link.length > longestSafeLink ? `${note} ${size}` : note);
    setText("share-copy", "Copy");
    const field = byId("share-link", HTMLInputElement);
    field.value = link;
    field.onfocus = () => {
        field.select();
    };
    byId("share-copy", HTMLElement).onclick = () => copy(field);
    byId("share-dialog", HTMLDialogElement).showModal();
    void copy(field);
}
