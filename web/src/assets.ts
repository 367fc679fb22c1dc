import { callback, core } from "./core.js";
import * as C from "./generated/c.js";
import type { Module } from "./module.js";

/** A byte each of red, green, blue and straight alpha, in sRGB, with the top row first. */
export interface Image {
    readonly width: number;
    readonly height: number;
    readonly pixels: Uint8Array;
}

export interface Mesh {
    /** Eight floats for each: a position, a normal, u and v. */
    readonly vertices: Float32Array;
    /** Three for each triangle. */
    readonly indices: Uint32Array;
    /** Empty, or four floats for each vertex. */
    readonly colors: Float32Array;
}

/** The image that a call fills in. */
export function imageFrom(
    module: Module,
    call: (width: number, height: number, pixels: number) => number,
): Image {
    return module.scope(() => {
        const size = module.temporary(8);
        const pixels = module.buffer();
        module.check(call(size, size + 4, pixels));
        return {
            width: module.word(size),
            height: module.word(size + 4),
            pixels: module.contents(pixels),
        };
    });
}

/** The mesh that a call fills in. */
export function meshFrom(
    module: Module,
    call: (vertices: number, indices: number, colors: number) => number,
): Mesh {
    return module.scope(() => {
        const [vertices, indices, colors] = [module.buffer(), module.buffer(), module.buffer()];
        module.check(call(vertices, indices, colors));
        return {
            vertices: new Float32Array(module.contents(vertices).buffer),
            indices: new Uint32Array(module.contents(indices).buffer),
            colors: new Float32Array(module.contents(colors).buffer),
        };
    });
}

/** Answers the engine's requests for files. Each gives undefined for one that it lacks. */
export interface AssetSource {
    image(source: string): Image | undefined;
    mesh(source: string): Mesh | undefined;
    file?(path: string): Uint8Array | undefined;
}

let revisions = 0;

/** The decoded files of some effects, by the `texture` or the `mesh` that their batches name. */
export class Assets implements AssetSource {
    /** @internal */
    readonly images = new Map<string, Image>();
    /** @internal */
    readonly meshes = new Map<string, Mesh>();
    /** @internal Differs between any two that have had different files added. */
    revision = 0;

    /** Undefined for one that is built in: `Motes.generateTexture` makes those. */
    image(source: string): Image | undefined {
        return this.images.get(source);
    }

    /** In the file's own units. Undefined for one that is built in. */
    mesh(source: string): Mesh | undefined {
        return this.meshes.get(source);
    }

    /** @internal */
    add(other: Assets): void {
        const merge = <T>(into: Map<string, T>, from: Map<string, T>): void => {
            for (const [source, asset] of from) {
                if (into.get(source) !== asset) this.revision = ++revisions;
                into.set(source, asset);
            }
        };
        merge(this.images, other.images);
        merge(this.meshes, other.meshes);
    }
}

/** The engine's loaders, which ask the source that is in force during a call. */
class Loaders {
    source: AssetSource | undefined;
    /** A `motes_loaders`. */
    readonly pointer = core.allocate(C.Loaders);
    readonly loadMeshColors = callback("iiii", (_: number, source: number, colors: number) => {
        const mesh = this.source?.mesh(core.textAt(source));
        if (mesh !== undefined) core.fill(colors, mesh.colors);
        return mesh !== undefined;
    });

    constructor() {
        const { readFile, loadImage, loadMesh } = C.Loaders.at;
        core.setWord(this.pointer + readFile, callback("iiii", this.#readFile.bind(this)));
        core.setWord(this.pointer + loadImage, callback("iiiiii", this.#loadImage.bind(this)));
        core.setWord(this.pointer + loadMesh, callback("iiiii", this.#loadMesh.bind(this)));
    }

    #readFile(_: number, path: number, bytes: number): boolean {
        const file = this.source?.file?.(core.textAt(path));
        if (file !== undefined) core.fill(bytes, file);
        return file !== undefined;
    }

    #loadImage(_: number, source: number, width: number, height: number, pixels: number): boolean {
        const image = this.source?.image(core.textAt(source));
        if (image === undefined) return false;
        core.setWord(width, image.width);
        core.setWord(height, image.height);
        core.fill(pixels, image.pixels);
        return true;
    }

    #loadMesh(_: number, source: number, vertices: number, indices: number): boolean {
        const mesh = this.source?.mesh(core.textAt(source));
        if (mesh === undefined) return false;
        core.fill(vertices, mesh.vertices);
        core.fill(indices, mesh.indices);
        return true;
    }
}

let loaders: Loaders | undefined;

/** The loaders, which ask this source until the next call. */
export function loadersOf(source: AssetSource | undefined): Loaders {
    loaders ??= new Loaders();
    loaders.source = source;
    return loaders;
}
