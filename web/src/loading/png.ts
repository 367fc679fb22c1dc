// Most textures are PNG, and should not need the importers' module. A browser's own decoder will not
// do: its canvas multiplies by alpha, and may add noise, where a shape needs the exact pixels.
import type { Image } from "../assets.js";

/** `limits::image_side`. */
const largestSide = 16384;

/** By the colour type: grey, RGB, a palette's index, grey and alpha, and RGBA. */
const formats: Record<number, { channels: number; depths: number[] } | undefined> = {
    0: { channels: 1, depths: [1, 2, 4, 8, 16] },
    2: { channels: 3, depths: [8, 16] },
    3: { channels: 1, depths: [1, 2, 4, 8] },
    4: { channels: 2, depths: [8, 16] },
    6: { channels: 4, depths: [8, 16] },
};

/** The first column and row of each pass, and the steps between them. */
type Grid = readonly [x: number, y: number, across: number, down: number];
const plain: Grid[] = [[0, 0, 1, 1]];
const interlaced: Grid[] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

type Bytes = Uint8Array<ArrayBuffer>;

interface Png {
    width: number;
    height: number;
    depth: number;
    channels: number;
    grids: Grid[];
    palette: Bytes | undefined;
    /** The palette's alphas, or else the one colour that is clear. */
    transparency: Bytes | undefined;
    compressed: Bytes[];
}

class NotPlainPng extends Error {}

function expect(condition: unknown): asserts condition {
    if (!condition) throw new NotPlainPng();
}

function byteAt(bytes: Uint8Array, at: number): number {
    return bytes[at] ?? 0;
}

function wordAt(bytes: Uint8Array, at: number): number {
    return bytes.subarray(at, at + 4).reduce((word, byte) => word * 256 + byte, 0);
}

function crcOf(bytes: Uint8Array): number {
    let crc = -1;
    for (const byte of bytes) {
        crc ^= byte;
        for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc >>> 0;
}

/** The contents of the chunks that decide the pixels, by type. */
function chunksOf(file: Uint8Array): Record<"IHDR" | "PLTE" | "tRNS" | "IDAT", Bytes[]> {
    const chunks = { IHDR: [], PLTE: [], tRNS: [], IDAT: [] } as ReturnType<typeof chunksOf>;
    expect(wordAt(file, 0) === 0x89504e47 && wordAt(file, 4) === 0x0d0a1a0a);
    for (let at = 8; ;) {
        const end = at + 8 + wordAt(file, at);
        expect(end + 4 <= file.length);
        const type = String.fromCharCode(...file.subarray(at + 4, at + 8));
        if (type !== "IDAT" && chunks.IDAT.length > 0) return chunks;
        // The compressed data have a checksum of their own.
        expect(type === "IDAT" || crcOf(file.subarray(at + 4, end)) === wordAt(file, end));
        if (type in chunks)
            chunks[type as keyof typeof chunks].push(new Uint8Array(file.subarray(at + 8, end)));
        else expect(/^[a-z]/.test(type)); // It is one that a reader may pass over.
        at = end + 4;
    }
}

function parse(file: Uint8Array): Png {
    const { IHDR, PLTE, tRNS, IDAT } = chunksOf(file);
    const [header] = IHDR;
    expect(header?.length === 13 && PLTE.length <= 1 && tRNS.length <= 1);
    const [width, height] = [wordAt(header, 0), wordAt(header, 4)];
    const [depth = 0, type = 0, compression, filtering, interlacing = 0] = header.subarray(8);
    const format = formats[type];
    expect(Math.min(width, height) > 0 && Math.max(width, height) <= largestSide);
    expect(format !== undefined && format.depths.includes(depth));
    expect(!compression && !filtering && interlacing <= 1);
    const { channels } = format;
    const palette = type === 3 ? PLTE[0] : undefined;
    const transparency = channels % 2 === 1 ? tRNS[0] : undefined;
    if (type === 3) expect(palette && 3 * (transparency?.length ?? 0) <= palette.length);
    else expect(transparency === undefined || transparency.length === 2 * channels);
    const grids = interlacing ? interlaced : plain;
    return { width, height, depth, channels, grids, palette, transparency, compressed: IDAT };
}

/** The data must give exactly `size` bytes. */
async function inflate(compressed: Bytes[], size: number): Promise<Bytes> {
    const mostFromAByte = 1032;
    const blob = new Blob(compressed);
    expect(size <= blob.size * mostFromAByte);
    const reader = blob.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    const bytes = new Uint8Array(size);
    for (let at = 0; ;) {
        const { value } = await reader.read().catch(() => Promise.reject(new NotPlainPng()));
        expect(value ? at + value.length <= size : at === size);
        if (value === undefined) return bytes;
        bytes.set(value, at);
        at += value.length;
    }
}

function paeth(left: number, up: number, corner: number): number {
    const fromLeft = Math.abs(up - corner);
    const fromUp = Math.abs(left - corner);
    const fromCorner = Math.abs(left + up - 2 * corner);
    if (fromLeft <= fromUp && fromLeft <= fromCorner) return left;
    return fromUp <= fromCorner ? up : corner;
}

/** Adds what the filter predicts to each byte of a row. `step` is the bytes of a pixel. */
function unfilter(filter: number, row: Bytes, above: Bytes, step: number): void {
    expect(filter <= 4);
    for (let i = 0; filter !== 0 && i < row.length; i++) {
        const left = i < step ? 0 : byteAt(row, i - step);
        const up = byteAt(above, i);
        let predicted = filter === 1 ? left : up;
        if (filter === 3) predicted = (left + up) >> 1;
        if (filter === 4) predicted = paeth(left, up, i < step ? 0 : byteAt(above, i - step));
        row[i] = byteAt(row, i) + predicted;
    }
}

function sampleAt(bytes: Bytes, index: number, depth: number): number {
    if (depth === 16) return (byteAt(bytes, 2 * index) << 8) | byteAt(bytes, 2 * index + 1);
    const bit = index * depth;
    return (byteAt(bytes, bit >> 3) >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
}

/** Writes one pixel of a row as four bytes. */
function expand(png: Png, row: Bytes, column: number, pixels: Bytes, to: number): void {
    const { depth, channels, palette, transparency } = png;
    const first = column * channels;
    if (palette) {
        const index = sampleAt(row, first, depth);
        for (let i = 0; i < 3; i++) pixels[to + i] = byteAt(palette, 3 * index + i);
        pixels[to + 3] = transparency?.[index] ?? 255;
        return;
    }
    const most = (1 << depth) - 1;
    let isClear = transparency !== undefined;
    for (let i = 0; i < 3; i++) {
        const channel = channels < 3 ? 0 : i;
        const sample = sampleAt(row, first + channel, depth);
        pixels[to + i] = Math.round((sample * 255) / most);
        if (transparency && sample !== (sampleAt(transparency, channel, 16) & most))
            isClear = false;
    }
    const alpha = channels % 2 === 0 ? sampleAt(row, first + channels - 1, depth) : most;
    pixels[to + 3] = isClear ? 0 : Math.round((alpha * 255) / most);
}

async function decode(png: Png): Promise<Image> {
    const { width, height } = png;
    const bits = png.depth * png.channels;
    const passes = png.grids.map((grid) => {
        const columns = Math.ceil((width - grid[0]) / grid[2]);
        const rows = columns > 0 ? Math.ceil((height - grid[1]) / grid[3]) : 0;
        return { grid, columns, rows, rowBytes: Math.ceil((columns * bits) / 8) };
    });
    const size = passes.reduce((sum, it) => sum + it.rows * (1 + it.rowBytes), 0);
    const filtered = await inflate(png.compressed, size);
    const pixels = new Uint8Array(4 * width * height);
    let at = 0;
    for (const { grid, columns, rows, rowBytes } of passes) {
        const [x, y, across, down] = grid;
        let above = new Uint8Array(rowBytes);
        for (let i = 0; i < rows; i++, at += 1 + rowBytes) {
            const row = filtered.subarray(at + 1, at + 1 + rowBytes);
            unfilter(byteAt(filtered, at), row, above, Math.ceil(bits / 8));
            const first = 4 * ((y + i * down) * width + x);
            if (png.channels === 4 && png.depth === 8 && across === 1) pixels.set(row, first);
            else
                for (let k = 0; k < columns; k++)
                    expand(png, row, k, pixels, first + 4 * k * across);
            above = row;
        }
    }
    return { width, height, pixels };
}

/**
 * Gives the pixels that `motes_decode_image` does. Undefined for another format, and for a PNG with
 * any flaw: that call then reads it, or says what is wrong.
 */
export async function decodePng(file: Uint8Array): Promise<Image | undefined> {
    try {
        return await decode(parse(file));
    } catch (error) {
        if (error instanceof NotPlainPng) return undefined;
        throw error;
    }
}
