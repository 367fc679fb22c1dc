import { strFromU8 } from "fflate";

import { isArchive, unpack } from "../project/archive.ts";
import { fileName, relativePath, stem } from "../project/paths.ts";
import { Allowance, checkLength } from "../project/project.ts";
import type { Files } from "../project/project.ts";
import { problemOf } from "./problems.ts";
import type { Drop, Opened } from "./protocol.ts";

/** A name that is safe in a path, and short enough to show. */
function nameOf(path: string): string {
    return (
        stem(path)
            .replace(/[\p{C}:*?"<>|]/gu, "_")
            .slice(0, 60) || "effect"
    );
}

function textOf(files: Files, path: string): string {
    return strFromU8(files.get(path) ?? new Uint8Array());
}

/** One of our own opens as it is, even with errors, so that it can be mended. */
function isOurs(files: Files, path: string): boolean {
    const text = textOf(files, path);
    return /^\s*[{/]/.test(text) && /"(motes|emitters)"\s*:/.test(text);
}

function openOurs(files: Files, path: string): Opened {
    const others = [...files].filter(([other]) => other !== path);
    const beside = new Map(others.map(([other, bytes]) => [relativePath(path, other), bytes]));
    return {
        project: { name: nameOf(path), text: checkLength(textOf(files, path)), files: beside },
    };
}

function unpackAll(given: Files): Files {
    const allowance = new Allowance();
    const unpacked = [...given].flatMap(([path, bytes]) => {
        try {
            return isArchive(bytes) ? [...unpack(bytes, allowance)] : [[path, bytes] as const];
        } catch (cause) {
            throw new Error(`${path} cannot be unpacked. ${String(cause)}`, { cause });
        }
    });
    return new Map(unpacked);
}

export async function examine(given: Files): Promise<Drop> {
    const files = unpackAll(given);
    const { findEffects } = await import("motes/import");
    const all = (await findEffects(files)).sort();
    // A lone JSON file is meant as an effect, and the engine says what is wrong with it.
    const [only = ""] = files.keys();
    if (files.size === 1 && all.length === 0 && /\.json$/i.test(only)) all.push(only);
    const named = all.flatMap((path) => [
        ...textOf(files, path).matchAll(/"effect"\s*:\s*"([^"]*)"/g),
    ]);
    const parts = new Set(named.map((match) => fileName(match[1] ?? "")));
    const whole = all.filter((path) => !parts.has(fileName(path)));
    const images = [...files.keys()].filter((path) =>
        /\.(png|jpe?g|webp|tga|bmp|tiff?)$/i.test(path),
    );
    // Among several effects, nothing says whose an image is.
    return {
        files,
        effects: whole.length > 0 ? whole : all,
        images: all.length > 1 ? [] : images,
    };
}

/** Opens an effect of any format as one of our own. */
export async function open({ files, images }: Drop, path: string): Promise<Opened> {
    if (isOurs(files, path)) return openOurs(files, path);
    const { importEffect } = await import("motes/import");
    // A PixiJS config that names no image takes them all. Elsewhere one stands in only if it is alone.
    const textures = images.length === 1 || /\.json$/i.test(path) ? images : [];
    const { text, warnings, ...made } = await importEffect(path, { files, textures });
    const beside = [...made.files]
        .map(([file, bytes]) => [relativePath(made.path, file), bytes] as const)
        .filter(([file]) => !file.startsWith("../") || text.includes(file));
    return {
        project: { name: nameOf(path), text, files: new Map(beside) },
        importWarnings: warnings.map((warning) => problemOf("warning", warning)),
    };
}

/** Opens what `pack` has made. */
export function openArchive(archive: Uint8Array): Opened {
    const files = unpack(archive, new Allowance());
    const [path] = files.keys();
    if (path === undefined) throw new Error("The archive is empty.");
    return openOurs(files, path);
}
