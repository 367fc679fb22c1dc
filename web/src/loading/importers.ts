// What needs the importers' module. Only `motes/import` imports this before it is needed.
import { imageFrom, meshFrom, type Image, type Mesh } from "../assets.js";
import type { Problem } from "../error.js";
import * as C from "../generated/c.js";
import { fileName, normalPath, relabelled, relabelledError, type Folder } from "./folder.js";
import { filesUnder, loadImporters, runOnFiles, type Importers } from "./importers-module.js";

/** How another tool's effect is converted. */
export interface ConversionOptions {
    /** World units for each pixel; by default 1. */
    scale?: number;
    /**
     * Images, or "builtin:NAME", that stand in where an effect has none, as a PixiJS config has not.
     * Each is an address, or a name among the `files`.
     */
    textures?: readonly string[];
    /** Folders among the `files` in which to look first for the effect's images. */
    imageFolders?: readonly string[];
    /** Plays a .pex that has `yCoordFlipped` = 1 with +y up, as its editor does. */
    flipY?: boolean;
}

/** An effect in motes' own format, with the files that it may name. */
export interface Imported {
    path: string;
    text: string;
    files: Map<string, Uint8Array>;
    /** What was changed, or found elsewhere, each with its place in the source. */
    warnings: Problem[];
}

/** Decodes an image file of any format that motes reads, told by its content. */
export async function decodeImage(bytes: Uint8Array): Promise<Image> {
    const module = await loadImporters();
    return imageFrom(module, (width, height, pixels) =>
        module.c._motes_decode_image(
            module.data(bytes),
            bytes.length,
            width,
            height,
            pixels,
            module.error,
        ),
    );
}

export function loadMesh(source: string, folder: Folder): Promise<Mesh> {
    return runOnFiles(folder, [source], (module, watch) =>
        meshFrom(module, (vertices, indices, colors) => {
            const path = module.text(normalPath(source));
            return watch(() =>
                module.c._motes_load_mesh(path, 0, 0, vertices, indices, colors, module.error),
            );
        }),
    );
}

function textsArgument(module: Importers, texts: readonly string[]): number {
    return module.data(Uint32Array.from(texts, (text) => module.text(text)));
}

export async function convert(folder: Folder, options: ConversionOptions): Promise<Imported> {
    const isFile = (source: string): boolean => !/^(builtin|data):/.test(source);
    const textures = (options.textures ?? []).map((it) => (isFile(it) ? folder.pathOf(it) : it));
    const folders = (options.imageFolders ?? []).map((it) => folder.pathOf(it));
    const first = [folder.main, ...folder.paths, ...textures.filter(isFile)];
    const imported = runOnFiles(folder, first, (module, watch, inputs) =>
        module.scope(() => {
            const { c, error } = module;
            const given = module.struct(C.ImportOptions, {
                ...options,
                textures: textsArgument(module, textures),
                textureCount: textures.length,
                imageFolders: textsArgument(module, folders),
                imageFolderCount: folders.length,
            });
            const effect = module.create((made) =>
                watch(() =>
                    c._motes_effect_import(
                        module.text(folder.main + (folder.inArchive ?? "")),
                        given,
                        made,
                        error,
                    ),
                ),
            );
            module.defer(c._motes_effect_destroy.bind(undefined, effect));
            const warnings = module.warningsOf(effect).map((it) => relabelled(it, folder));
            return { ...save(module, effect, folder, inputs), warnings };
        }),
    );
    return imported.catch((error: unknown) => {
        throw relabelledError(error, folder);
    });
}

/** Writes the effect and its textures to a new folder beside its source. */
function save(
    module: Importers,
    effect: number,
    folder: Folder,
    inputs: ReadonlyMap<string, Uint8Array>,
): Omit<Imported, "warnings"> {
    const { FS } = module.c;
    const name = fileName(folder.inArchive ?? folder.main);
    let output = normalPath(`${folder.main}/../imported`);
    while ([...inputs.keys()].some((it) => `${it}/`.startsWith(`${output}/`))) output += "_";
    const path = `${output}/${name.replace(/(?<=.)\.[^.]*$/, "")}.json`;
    FS.mkdirTree(output);
    module.check(
        module.c._motes_effect_save_with_textures(effect, module.text(path), module.error),
    );

    const written = filesUnder(FS, output).map((it) => [it, FS.readFile(it)] as const);
    const others = [...inputs, ...written].filter(([it]) => it !== path && it !== folder.main);
    const nameOf = (it: string): string => folder.relabel(it).replace(/^(\w+:\/\/[^/]*)?\//, "");
    return {
        path: nameOf(path),
        text: new TextDecoder().decode(FS.readFile(path)),
        files: new Map(others.map(([it, bytes]) => [nameOf(it), bytes])),
    };
}
