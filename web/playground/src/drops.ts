import { withEngine } from "./engine.ts";
import type { Engine } from "./engine.ts";
import type { Files, Project } from "./project/project.ts";
import type { Session } from "./session.ts";
import { choose } from "./ui/chooser.ts";
import { complain, dismissToast, tell } from "./ui/toast.ts";
import type { Drop } from "./worker/protocol.ts";
import type { Workspace } from "./workspace.ts";

const usable = /\.(png|jpe?g|webp|tga|bmp|tiff?|psd|obj|mtl|gltf|glb|bin|fbx|fga)$/i;

function listOf(files: Files): string {
    const names = [...files.keys()].map((path) => `"${path}"`);
    return names.length > 3 ? `these ${names.length} files` : names.join(", ");
}

/** Acts on the files that the user drops or chooses. */
export class Drops {
    readonly #workspace: Workspace;
    readonly #session: Session;
    /** Until what it gave is edited, more files have it imported again. */
    #lastImport: { drop: Drop; path: string; gave: Project } | undefined;

    constructor(workspace: Workspace, session: Session) {
        this.#workspace = workspace;
        this.#session = session;
    }

    /** Opens the effect among some files. If there is none, they are for the one that is open. */
    async take(given: Promise<Files>): Promise<void> {
        const isWanted = this.#session.request();
        tell("Opening…");
        await withEngine(async (engine) => {
            const files = await given;
            const drop = await engine.run((api) => api.examine(files));
            dismissToast();
            if (drop.effects.length === 0 && isWanted()) await this.#add(drop, engine);
            const path = drop.effects.length > 1 ? await choose(drop.effects) : drop.effects[0];
            if (path === undefined) return;
            const opened = await engine.run((api) => api.open(drop, path));
            if (!isWanted()) return;
            this.#session.create(opened);
            this.#lastImport = opened.importWarnings && {
                drop,
                path,
                gave: this.#workspace.project,
            };
        }).catch(complain);
    }

    async #add(more: Drop, engine: Engine): Promise<void> {
        const last = this.#lastImport;
        if (last?.gave === this.#workspace.project) {
            const drop = { ...more, files: new Map([...last.drop.files, ...more.files]) };
            const opened = await engine.run((api) => api.open(drop, last.path));
            if (last.gave !== this.#workspace.project) return;
            this.#session.replace(opened);
            this.#lastImport = { ...last, drop, gave: this.#workspace.project };
        } else if ([...more.files.keys()].some((path) => usable.test(path))) {
            this.#workspace.addFiles(more.files);
            tell(`The effect's text can now name ${listOf(more.files)}.`);
        } else {
            throw new Error("Found no effect, image or mesh that motes reads in those files.");
        }
    }
}
