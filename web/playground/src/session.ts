import { withEngine } from "./engine.ts";
import type { Gallery } from "./gallery.ts";
import { archiveOf, currentAddress, presetLink, rememberDraft } from "./project/address.ts";
import type { Address } from "./project/address.ts";
import * as drafts from "./project/drafts.ts";
import { setText } from "./ui/dom.ts";
import { showDrafts } from "./ui/draft-list.ts";
import { complain, offerUndo } from "./ui/toast.ts";
import type { Opened } from "./worker/protocol.ts";
import type { Workspace } from "./workspace.ts";

const firstPreset = { kind: "preset", name: "campfire" } as const;

async function openLink(code: string): Promise<Opened> {
    try {
        const archive = archiveOf(code);
        return await withEngine((engine) => engine.run((api) => api.openArchive(archive)));
    } catch (failure) {
        if (failure instanceof Error && failure.name === "RangeError") throw failure;
        throw new Error("This link is cut short or damaged. Ask for the whole of it again.", {
            cause: failure,
        });
    }
}

/** Decides which effect is open, and keeps each edit as a draft, so that opening loses nothing. */
export class Session {
    readonly #workspace: Workspace;
    readonly #gallery: Gallery;
    readonly #presets: ReadonlyMap<string, string>;
    #address: Address | undefined;
    #requests = 0;
    #isKept = true;

    constructor(workspace: Workspace, gallery: Gallery, presets: ReadonlyMap<string, string>) {
        this.#workspace = workspace;
        this.#gallery = gallery;
        this.#presets = presets;
        workspace.onEdit = (filesChanged) => {
            if (this.#address?.kind === "draft") this.#save(this.#address.id, filesChanged);
            else this.#keep("replaceState");
        };
        drafts.watchDrafts((id) => {
            const isOpen = this.#address?.kind === "draft" && this.#address.id === id;
            if (isOpen && drafts.hasDraft(id)) void this.#go({ kind: "draft", id });
            else this.#mark();
        });
        addEventListener("popstate", () => void this.follow());
        addEventListener("beforeunload", (event) => {
            if (!this.#isKept) event.preventDefault();
        });
    }

    /** The name of the preset that is open, if it has not been edited. */
    get preset(): string | undefined {
        return this.#address?.kind === "preset" ? this.#address.name : undefined;
    }

    /** Opens what the address names, or else the last draft, or else a preset. */
    async follow(): Promise<void> {
        const named = currentAddress();
        const last = this.#address ? undefined : drafts.listDrafts()[0];
        if (!named && last) rememberDraft(last.id, "replaceState");
        await this.#go(currentAddress() ?? firstPreset);
    }

    /** Opens an effect as a new draft. */
    create(opened: Opened): void {
        this.request();
        this.#show(opened, undefined);
        this.#keep("pushState");
    }

    /** Puts another version in place of the open effect, which keeps its name. */
    replace(opened: Opened): void {
        const { name } = this.#workspace.project;
        this.#show({ ...opened, project: { ...opened.project, name } }, this.#address);
        this.#workspace.onEdit(true);
    }

    /** Begins to open something. The result tells whether nothing else has been asked for since. */
    request(): () => boolean {
        const request = ++this.#requests;
        return () => request === this.#requests;
    }

    async #go(address: Address): Promise<void> {
        const isWanted = this.request();
        try {
            const opened = await this.#read(address);
            if (isWanted()) this.#show(opened, address);
        } catch (failure) {
            if (!this.#address) await this.#go(firstPreset);
            else if (this.#address.kind === "draft")
                rememberDraft(this.#address.id, "replaceState");
            complain(failure);
        }
    }

    async #read(address: Address): Promise<Opened> {
        if (address.kind === "shared") return openLink(address.code);
        if (address.kind === "draft") {
            const project = await drafts.loadDraft(address.id);
            if (project) return { project };
            throw new Error("That effect is no longer kept in this browser.");
        }
        const text = this.#presets.get(address.name);
        if (text !== undefined) return { project: { name: address.name, text, files: new Map() } };
        throw new Error(`There is no preset named "${address.name.slice(0, 60)}".`);
    }

    #show(opened: Opened, address: Address | undefined): void {
        this.#address = address;
        this.#isKept = true;
        this.#workspace.open(opened);
        this.#mark();
    }

    #keep(how: "pushState" | "replaceState"): void {
        const id = drafts.newDraftId();
        this.#address = { kind: "draft", id };
        this.#workspace.rename(drafts.unusedName(this.#workspace.project.name));
        rememberDraft(id, how);
        this.#save(id, true);
    }

    #save(id: string, withFiles: boolean): void {
        const { project } = this.#workspace;
        const isNew = !drafts.hasDraft(id);
        const wasKept = this.#isKept;
        this.#isKept = true;
        drafts.saveDraft(id, project, withFiles || isNew || !wasKept).then(
            () => {
                if (isNew || !wasKept) this.#mark();
            },
            () => {
                this.#isKept = false;
                this.#mark();
                if (wasKept)
                    complain("This browser cannot keep the effect. Download it before you leave.");
            },
        );
    }

    async #remove(id: string): Promise<void> {
        const project = await drafts.loadDraft(id);
        await drafts.deleteDraft(id);
        if (this.#address?.kind === "draft" && this.#address.id === id) {
            history.replaceState(null, "", presetLink(firstPreset.name));
            await this.follow();
        }
        this.#mark();
        if (project) offerUndo(`Deleted ${project.name}.`, this.create.bind(this, { project }));
    }

    #mark(): void {
        const draft = this.#address?.kind === "draft" ? this.#address.id : undefined;
        const kept = this.#isKept ? "Saved in this browser" : "Not saved";
        setText("kept", draft === undefined ? "Edit it, and the preview follows" : kept);
        this.#gallery.mark(this.preset);
        showDrafts(draft, {
            open: (id) => {
                if (id === draft) return;
                rememberDraft(id, "pushState");
                void this.follow();
            },
            remove: (id) => void this.#remove(id).catch(complain),
        });
    }
}
