import { Assets, loadersOf, type AssetSource, type Image, type Mesh } from "../assets.js";
import { callback, core } from "../core.js";
import { Effect, type Origin } from "../effect.js";
import { messageOf, MotesError } from "../error.js";
import { normalPath, relabelled, relabelledError, type Folder } from "./folder.js";

type Kind = "file" | "image" | "mesh";

async function decode(bytes: Uint8Array): Promise<Image> {
    const { decodePng } = await import("./png.js");
    return decodePng(bytes) ?? (await import("./importers.js")).decodeImage(bytes);
}

function embeddedBytes(uri: string): Uint8Array {
    const comma = uri.indexOf(",");
    if (!uri.slice(0, comma).endsWith(";base64"))
        throw new Error('a data: URI must be base64, as in "data:image/png;base64,iVBOR..."');
    return Uint8Array.from(atob(uri.slice(comma + 1)), (byte) => byte.charCodeAt(0));
}

/** The images that effects still hold, so that an edit neither decodes nor uploads them again. */
const decoded = new Map<string, WeakRef<Image>>();
const bytesOfImages = new WeakMap<Image, Uint8Array>();

function recall(source: string, bytes: Uint8Array): Image | undefined {
    const image = decoded.get(source)?.deref();
    const before = image && bytesOfImages.get(image);
    const isSame = before?.length === bytes.length && before.every((byte, i) => byte === bytes[i]);
    return isSame ? image : undefined;
}

function remember(source: string, bytes: Uint8Array, image: Image): Image {
    for (const [key, held] of decoded) if (held.deref() === undefined) decoded.delete(key);
    decoded.set(source, new WeakRef(image));
    bytesOfImages.set(image, new Uint8Array(bytes));
    return image;
}

let reading: Reading | undefined;
let checkDrawn = 0;

/**
 * The engine asks for files as it reads an effect, and cannot wait for them. So it reads the effect
 * again, with what it asked for, until it asks for nothing new.
 */
class Reading implements AssetSource {
    /** What the last attempt asked for and did not get. */
    readonly wanted = new Map<string, Kind>();
    readonly #assets = new Assets();
    readonly #files = new Map<string, Uint8Array>();
    readonly #failures = new Map<string, string>();
    readonly #used = new Set<string>();
    #cause = "";

    file(path: string): Uint8Array | undefined {
        return this.#ask("file", path, this.#files);
    }

    image(source: string): Image | undefined {
        return this.#ask("image", source, this.#assets.images);
    }

    mesh(source: string): Mesh | undefined {
        return this.#ask("mesh", source, this.#assets.meshes);
    }

    /** Null if it can be drawn or has yet to be fetched, and otherwise the text of the reason. */
    check(source: string, isMesh: boolean): number {
        if (isMesh ? this.mesh(source) : this.image(source)) return 0;
        const failure = this.#failures.get(source);
        return failure ? core.text(`cannot use the ${isMesh ? "mesh" : "texture"}: ${failure}`) : 0;
    }

    /** Undefined if files are `wanted`. */
    attempt(
        text: Uint8Array,
        path: string,
        labels: Pick<Folder, "relabel">,
        origin: Origin,
    ): Effect | undefined {
        this.wanted.clear();
        try {
            const pointer = read(text, path, this);
            if (this.wanted.size === 0) return this.#effectOf(pointer, labels, origin);
            core.c._motes_effect_destroy(pointer);
        } catch (error) {
            if (this.wanted.size > 0) return undefined;
            const explain = (it: string): string =>
                it.replace(
                    /the host cannot (read the file|load the image|load the mesh)/,
                    () => this.#cause,
                );
            throw relabelledError(error, { relabel: (it) => labels.relabel(explain(it)) });
        }
        return undefined;
    }

    async fetchWanted(folder: Folder): Promise<void> {
        const fetchOne = async ([source, kind]: [string, Kind]): Promise<void> => {
            try {
                if (kind === "file") this.#files.set(source, await this.#read(source, folder));
                else if (kind === "image")
                    this.#assets.images.set(source, await this.#fetchImage(source, folder));
                else this.#assets.meshes.set(source, await this.#fetchMesh(source, folder));
            } catch (error) {
                if (error instanceof DOMException && /^(Abort|Timeout)Error$/.test(error.name))
                    throw error;
                this.#failures.set(source, messageOf(error));
            }
        };
        await Promise.all([...this.wanted].map(fetchOne));
    }

    #effectOf(pointer: number, labels: Pick<Folder, "relabel">, origin: Origin): Effect {
        const own = core.warningsOf(pointer).map((it) => relabelled(it, labels));
        const files = [...this.#used].map((it) => labels.relabel(it));
        return new Effect(pointer, { warnings: own, ...origin, assets: this.#assets, files });
    }

    #ask<T>(kind: Kind, source: string, known: Map<string, T>): T | undefined {
        const found = known.get(source);
        if (found !== undefined) return found;
        const failure = this.#failures.get(source);
        if (failure === undefined) this.wanted.set(source, kind);
        else this.#cause = failure;
        return undefined;
    }

    async #read(path: string, folder: Folder): Promise<Uint8Array> {
        const bytes = await folder.read(path);
        this.#used.add(normalPath(path));
        return bytes;
    }

    async #fetchImage(source: string, folder: Folder): Promise<Image> {
        const isEmbedded = source.startsWith("data:");
        const bytes = isEmbedded ? embeddedBytes(source) : await this.#read(source, folder);
        const known = recall(source, bytes);
        if (known !== undefined) return known;
        try {
            return remember(source, bytes, await decode(bytes));
        } catch (error) {
            throw new Error(`${isEmbedded ? "" : `${source}: `}${messageOf(error)}`, {
                cause: error,
            });
        }
    }

    async #fetchMesh(source: string, folder: Folder): Promise<Mesh> {
        const { loadMesh } = await import("./importers.js");
        return loadMesh(source, { ...folder, read: (path) => this.#read(path, folder) });
    }
}

/** Returns a `motes_effect`. */
function read(text: Uint8Array, path: string, by: Reading): number {
    checkDrawn ||= callback("iii", (source: number, isMesh: number) =>
        reading?.check(core.textAt(source), isMesh !== 0),
    );
    reading = by;
    const loaders = loadersOf(by).pointer;
    return core.create((made) =>
        core.c._motes_web_effect_read(
            core.data(text),
            text.length,
            core.text(path),
            loaders,
            checkDrawn,
            made,
            core.error,
        ),
    );
}

/** For an effect that needs no other file. */
export function readAlone(text: string, path: string): Effect {
    const alone = new Reading();
    const effect = alone.attempt(new TextEncoder().encode(text), path, { relabel: (it) => it }, {});
    if (effect !== undefined) return effect;
    const [wanted = ""] = alone.wanted.keys();
    const name = wanted.startsWith("data:") ? "an embedded image" : `'${wanted}'`;
    throw new MotesError("bad_effect", `the effect needs ${name}; load it with loadEffect`);
}

/** Reads the folder's effect, which is in motes' own format, with all that it names. */
export async function readFrom(folder: Folder, origin: Origin = {}): Promise<Effect> {
    const text = await folder.read(folder.main);
    const whole = new Reading();
    for (;;) {
        const effect = whole.attempt(text, folder.main, folder, origin);
        if (effect !== undefined) return effect;
        await whole.fetchWanted(folder);
    }
}
