// `motes/import`: other tools' effects as files of motes' own. To play one, `loadEffect` is enough.
import type { Image } from "./assets.js";
import * as C from "./generated/c.js";
import { openFolder, type Files, type FolderOptions } from "./loading/folder.js";
import { isOwnFormat } from "./loading/format.js";
import { loadImporters, runOnFiles, type Importers } from "./loading/importers-module.js";
import { convert, type ConversionOptions, type Imported } from "./loading/importers.js";

export { decodeImage } from "./loading/importers.js";
export type { Imported };

export interface ImportOptions extends FolderOptions, ConversionOptions {}

/** Converts an effect of any format that motes reads, told by its content, as `motes import` does. */
export async function importEffect(
    file: string | URL,
    options: ImportOptions = {},
): Promise<Imported> {
    return convert(openFolder(file, options), options);
}

function effectsInArchive(module: Importers, path: string): string[] {
    return module.scope(() => {
        const paths = module.buffer();
        module.check(module.c._motes_web_effects_in_archive(module.text(path), paths));
        return new TextDecoder().decode(module.contents(paths)).split("\0").slice(0, -1);
    });
}

/**
 * The names of those files that are effects, motes' own or another tool's, even damaged ones. One
 * in a Unity package has a name such as "pack.unitypackage/Assets/Fire.prefab".
 */
export async function findEffects(files: Files): Promise<string[]> {
    const folder = openFolder("", { files });
    return runOnFiles(folder, folder.paths, (module, _, contents) => {
        const isForeign = (path: string): boolean =>
            module.scope(() => module.c._motes_is_foreign_effect(module.text(path)) !== 0);
        const found = [...contents].flatMap(([path, bytes]) => {
            const inside = effectsInArchive(module, path);
            return inside.length > 0 ? inside : isOwnFormat(bytes) || isForeign(path) ? path : [];
        });
        return found.map((path) => folder.relabel(path));
    });
}

export async function encodePng({ width, height, pixels }: Image): Promise<Uint8Array> {
    const module = await loadImporters();
    return module.scope(() => {
        const bytes = module.buffer();
        module.check(
            pixels.length === 4 * width * height
                ? module.c._motes_encode_png(
                      module.data(pixels),
                      width,
                      height,
                      bytes,
                      module.error,
                  )
                : C.StatusEnum.invalid_argument,
        );
        return module.contents(bytes);
    });
}

/** The JSON Schema of the effect file, which the package also has as "motes/schema.json". */
export async function effectSchema(): Promise<string> {
    const module = await loadImporters();
    return module.scope(() => {
        const text = module.buffer();
        module.check(module.c._motes_web_schema(text));
        return new TextDecoder().decode(module.contents(text));
    });
}
