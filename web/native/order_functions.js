// Part of the build: orders the functions of a .wasm file so that it compresses well. Gzip finds
// repeats only in the last 32 KB, so each function is put after those that it is most like.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const phraseBytes = 5;
const windowBytes = 24_000;
const oneByteIndices = 128;

/** The bytes of each function that the module defines. */
function bodiesOf(wasm) {
    const codeSection = 10;
    let at = 8;
    function number() {
        for (let value = 0, shift = 0; ; shift += 7) {
            value |= (wasm[at] & 127) << shift;
            if (wasm[at++] < 128) return value;
        }
    }
    function sized() {
        const size = number();
        return wasm.subarray(at, (at += size));
    }
    while (wasm[at++] !== codeSection) sized();
    number();
    return Array.from({ length: number() }, sized);
}

/** For each body, its different runs of bytes. Each lists the bodies that hold it. */
function phrasesOf(bodies) {
    const known = new Map();
    return bodies.map((body, index) => {
        const own = [];
        for (let at = 0; at + phraseBytes <= body.length; at++) {
            const key = body.readUIntLE(at, phraseBytes);
            if (!known.has(key)) known.set(key, { holders: [], inWindow: 0 });
            const phrase = known.get(key);
            if (phrase.holders.at(-1) === index) continue;
            phrase.holders.push(index);
            own.push(phrase);
        }
        return own;
    });
}

/**
 * The place of each body. The first `kept` stay where they are. Each next one is that with the
 * largest share of its phrases in the window, where a rare phrase counts for more.
 */
function placesOf(bodies, kept) {
    const phrases = phrasesOf(bodies);
    const likeness = new Float64Array(bodies.length);
    const shares = Float64Array.from(phrases, (own) => 1 / (own.length + 4));
    const places = [];
    const window = [];
    let size = 0;
    function count(index, change) {
        size += change * bodies[index].length;
        for (const phrase of phrases[index]) {
            const wasIn = phrase.inWindow > 0;
            phrase.inWindow += change;
            if (wasIn === phrase.inWindow > 0) continue;
            const weight = change / Math.sqrt(phrase.holders.length);
            for (const holder of phrase.holders) likeness[holder] += weight * shares[holder];
        }
    }
    for (let place = 0; place < bodies.length; place++) {
        let next = place;
        for (let i = 0; place >= kept && i < bodies.length; i++)
            if (likeness[i] > likeness[next]) next = i;
        places[next] = place;
        likeness[next] = -Infinity;
        window.push(next);
        count(next, 1);
        while (size > windowBytes) count(window.shift(), -1);
    }
    return places;
}

/** A section that names each function by a number. */
function nameSection(numbers) {
    const leb = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...leb(value >> 7)]);
    const sized = (bytes) => [...leb(bytes.length), ...bytes];
    const text = (it) => sized(Buffer.from(it));
    const names = numbers.flatMap((it, i) => [...leb(i), ...text(String(it).padStart(6, "0"))]);
    return Buffer.from([
        0,
        ...sized([...text("name"), 1, ...sized([...leb(numbers.length), ...names])]),
    ]);
}

function optimize(file, pass) {
    const features = ["simd", "exception-handling", "bulk-memory", "sign-ext", "threads"];
    features.push("nontrapping-float-to-int", "reference-types", "multivalue");
    const flags = [...features.map((it) => `--enable-${it}`), pass];
    flags.push("--optimize-level=2", "--shrink-level=1", "--optimize-stack-ir");
    execFileSync(`${process.env.EM_BINARYEN_ROOT}/bin/wasm-opt`, [file, "-o", file, ...flags]);
    return readFileSync(file);
}

const file = process.argv[2];
// The functions that are called most come first, and keep the indices that take one byte.
const wasm = optimize(file, "--reorder-functions");
const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
const imported = imports.filter(({ kind }) => kind === "function").map((_, i) => i);
const places = placesOf(bodiesOf(wasm), oneByteIndices - imported.length);
const numbers = [...imported, ...places.map((it) => it + imported.length)];
writeFileSync(file, Buffer.concat([wasm, nameSection(numbers)]));
optimize(file, "--reorder-functions-by-name");
