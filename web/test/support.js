// What the tests share. They use the packed file, which scripts/web has installed in $MOTES_GAME.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { PNG } from "pngjs";

assert(process.env.MOTES_GAME, "run the tests with `scripts/web test`");
export const game = process.env.MOTES_GAME;
export const root = fileURLToPath(new URL("../../", import.meta.url));
export const samples = join(root, "tests/compat/samples");
export const pictures = join(root, "build/web/pictures");

/** Imports a module of the package by its name, as the game would. */
export function importInGame(name) {
    const file = join(game, `${name.replace("/", "-")}.js`);
    writeFileSync(file, `export * from "${name}";`);
    return import(pathToFileURL(file));
}

/** Runs the native `motes` program. */
export function runMotes(...args) {
    const program = process.env.MOTES_PROGRAM ?? join(root, "build/release/bin/motes");
    return execFileSync(program, args.map(String), { encoding: "utf8", stdio: "pipe" });
}

/** The hash after a second at 60 frames a second, with the seed 1 and `keepAlive`. */
export function nativeHash(effect, ...flags) {
    return JSON.parse(runMotes("simulate", effect, "--time", 1, ...flags)).hash;
}

/** A snapshot of all the presets, and the hash that the native engine reaches 60 steps later. */
export function nativeSnapshot() {
    const file = join(game, "native.snapshot");
    const hash = execFileSync(join(root, "build/web/native_snapshot"), [file], {
        encoding: "utf8",
    });
    return { bytes: readFileSync(file), hash };
}

export function near(actual, expected, tolerance = 1e-4) {
    assert(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected} ± ${tolerance}`);
}

/** A PNG file of one colour. */
export function plainPng(...rgba) {
    const png = new PNG({ width: 4, height: 4 });
    png.data.fill(Buffer.from(rgba));
    return PNG.sync.write(png);
}

/** Keeps a picture in build/web/pictures, for a person to look at. */
export function keepPicture(name, width, height, pixels) {
    mkdirSync(pictures, { recursive: true });
    const data = Buffer.from(pixels);
    writeFileSync(join(pictures, `${name}.png`), PNG.sync.write({ width, height, data }));
}

/**
 * Serves the game's folder, with no bundler, and opens a page that has test/pages/scenes.js as
 * `scenes`. As for a single-page application, a missing file gets that page.
 */
export async function openGame() {
    const [{ preview }, { launchChromium }] = await Promise.all([
        import("vite"),
        import("./browser.js"),
    ]);
    cpSync(fileURLToPath(new URL("pages", import.meta.url)), game, { recursive: true });
    cpSync(samples, join(game, "samples"), { recursive: true });
    const options = { root: game, configFile: false, logLevel: "silent" };
    const server = await preview({ ...options, build: { outDir: game }, preview: { port: 0 } });
    const browser = await launchChromium();
    const page = await browser.newPage();
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => {
        const isComplaint = ["error", "warning"].includes(message.type());
        if (isComplaint && !/GPU stall|CONTEXT_LOST|status of 404/.test(message.text()))
            complaints.push(message.text());
    });
    await page.goto(server.resolvedUrls.local[0]);
    await page.evaluate(async () => {
        globalThis.scenes = await import("./scenes.js");
    });
    return {
        page,
        /** Runs a function in the page, and fails if that logs an error or a warning, as WebGL's are. */
        async run(inPage, argument) {
            const result = await page.evaluate(inPage, argument);
            assert.deepEqual(complaints.splice(0), []);
            return result;
        },
        close: () => Promise.all([browser.close(), server.close()]),
    };
}
