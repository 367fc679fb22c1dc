// Most textures are PNG, and should not need the importers' module. A browser's own decoder will not
// do: its canvas multiplies by alpha, and may add noise, where a shape needs the exact pixels.
// scripts/web bundles this file with its library, so that a page needs no bundler.
import { convertIndexedToRgb, decode, hasPngSignature, type DecodedPng } from "fast-png";
import type { Image } from "../assets.js";

/** `limits::image_side`. */
const largestSide = 16384;

/** Whether fast-png reads it rightly, and within the limit. */
function suitsLibrary(file: Uint8Array): boolean {
    if (!hasPngSignature(file) || file.length < 29) return false;
    const header = new DataView(file.buffer, file.byteOffset + 16, 13);
    const [width, height] = [header.getUint32(0), header.getUint32(4)];
    const isPacked = header.getUint8(8) < 8;
    const [hasPalette, isInterlaced] = [header.getUint8(9) === 3, header.getUint8(12) !== 0];
    const fits = Math.min(width, height) > 0 && Math.max(width, height) <= largestSide;
    return fits && (!isPacked || (hasPalette && !isInterlaced));
}

/** Four bytes for each pixel. */
function pixelsOf(png: DecodedPng): Uint8Array {
    const count = png.width * png.height;
    const hasPalette = png.channels === 1 && png.palette !== undefined;
    const samples = hasPalette ? convertIndexedToRgb(png) : png.data;
    const channels = samples.length / count;
    if (channels === 4 && samples instanceof Uint8Array) return samples;
    const scale = png.depth === 16 ? 1 / 257 : 1;
    const clear = hasPalette ? undefined : png.transparency;
    const pixels = new Uint8Array(4 * count);
    for (let i = 0, first = 0; i < count; i++, first += channels) {
        for (let part = 0; part < 3; part++) {
            const sample = samples[first + (channels < 3 ? 0 : part)] ?? 0;
            pixels[4 * i + part] = Math.round(sample * scale);
        }
        const alpha = channels % 2 === 0 ? (samples[first + channels - 1] ?? 0) * scale : 255;
        const isClear = clear?.every((sample, part) => sample === samples[first + part]);
        pixels[4 * i + 3] = isClear ? 0 : Math.round(alpha);
    }
    return pixels;
}

/**
 * Gives the pixels that `motes_decode_image` does. Undefined for another format, and for a PNG that
 * is rare or flawed: that call then reads it, or says what is wrong.
 */
export function decodePng(file: Uint8Array): Image | undefined {
    if (!suitsLibrary(file)) return undefined;
    try {
        const png = decode(file, { checkCrc: true });
        return { width: png.width, height: png.height, pixels: pixelsOf(png) };
    } catch {
        return undefined;
    }
}
