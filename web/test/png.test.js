import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { crc32, deflateSync } from "node:zlib";
import { game, importInGame } from "./support.js";

const installed = pathToFileURL(join(game, "node_modules/motes/dist/loading/png.js"));
const { decodePng } = await import(installed);
const { decodeImage: byLibpng } = await importInGame("motes/import");

let state = 1;
const random = (below) => (state = (state * 48271) % 2147483647) % below;
const noise = (length, below = 256) => Buffer.from(Array.from({ length }, () => random(below)));
const word = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse();

function chunk(type, data = Buffer.alloc(0)) {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

/** The Adam7 pass of each pixel of a block. */
const adam7 = ["16462646", "77777777", "56565656", "77777777", "36463646"];
adam7.push(...adam7.slice(1, 4));

/** How many pixels each row of the data has. */
function rowLengths(width, height, isInterlaced) {
    if (!isInterlaced) return Array(height).fill(width);
    const count = (pass, y) =>
        Array.from({ length: width }).filter((_, x) => adam7[y % 8][x % 8] === pass).length;
    return [..."1234567"]
        .flatMap((pass) => Array.from({ length: height }, (_, y) => count(pass, y)))
        .filter((length) => length > 0);
}

/** Any bytes are an image, whatever the filter. Small ones meet the clear colour more often. */
function randomPng({ type, depth, isInterlaced = false, isKeyed = false }) {
    const [width, height] = [1 + random(19), 1 + random(19)];
    const channels = [1, 0, 3, 1, 2, 0, 4][type];
    const rows = rowLengths(width, height, isInterlaced).flatMap((length) => [
        noise(1, 5),
        noise(Math.ceil((length * channels * depth) / 8), random(2) ? 256 : 1),
    ]);
    const data = deflateSync(Buffer.concat(rows));
    const format = Buffer.of(depth, type, 0, 0, Number(isInterlaced));
    const clear = type === 3 ? noise(2 ** (depth - 1)) : Buffer.alloc(2 * channels);
    return Buffer.concat([
        Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
        chunk("IHDR", Buffer.concat([word(width), word(height), format])),
        chunk("gAMA", word(100_000)),
        ...(type === 3 ? [chunk("PLTE", noise(3 * 2 ** depth))] : []),
        ...(isKeyed ? [chunk("tRNS", clear)] : []),
        chunk("IDAT", data.subarray(0, 5)),
        chunk("IDAT", data.subarray(5)),
        chunk("IEND"),
    ]);
}

const depths = { 0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16] };

test("every common kind of PNG has the pixels that libpng gives", async () => {
    for (const type of Object.keys(depths).map(Number)) {
        for (const depth of depths[type]) {
            for (let i = 0; i < 16; i++) {
                const kind = { type, depth, isInterlaced: i % 2 > 0, isKeyed: type < 4 && i > 7 };
                const file = randomPng(kind);
                const isRare = depth < 8 && (type === 0 || kind.isInterlaced);
                const expected = isRare ? undefined : await byLibpng(file);
                assert.deepEqual(decodePng(file), expected, JSON.stringify(kind));
            }
        }
    }
});

test("a PNG that is cut or changed is left to libpng, or read as that reads it", async () => {
    const whole = randomPng({ type: 3, depth: 2, isKeyed: true });
    for (let at = 0; at < whole.length; at++) {
        const changed = Buffer.from(whole);
        changed[at] ^= 1 << random(8);
        for (const file of [whole.subarray(0, at), changed]) {
            const image = decodePng(file);
            if (image !== undefined) assert.deepEqual(image, await byLibpng(whole), `byte ${at}`);
        }
    }
});
