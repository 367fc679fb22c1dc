import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
    cpSync,
    readdirSync,
    readFileSync,
    symlinkSync,
    mkdirSync,
    rmSync,
    writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import * as vite from "vite";
import { launchChromium } from "./browser.js";
import { game, importInGame, keepPicture, root, runMotes } from "./support.js";

const installed = join(game, "node_modules/motes");
const read = (...path) => readFileSync(join(...path), "utf8");

/** The package's own files that a module imports before it runs, and itself. */
function staticImports(file, found = new Set()) {
    found.add(file);
    for (const [, name] of read(file).matchAll(/^(?:import|export) [^;]* from "(\.[^"]+)";/gm))
        if (!found.has(join(file, "..", name))) staticImports(join(file, "..", name), found);
    return found;
}

const gzipped = (...files) =>
    gzipSync(Buffer.concat(files.map((it) => readFileSync(it))), { level: 9 }).length;

test("the core module is at most 500 KB gzipped, and its scripts 90", (t) => {
    const wasm = gzipped(join(installed, "dist/generated/core.wasm"));
    const scripts = gzipped(...staticImports(join(installed, "dist/index.js")));
    const presets = gzipped(join(installed, "dist/generated/presets.js"));
    t.diagnostic(`${wasm} bytes of WebAssembly, ${scripts} of scripts and ${presets} of presets`);
    assert(wasm <= 500_000, `${wasm} bytes`);
    assert(scripts + presets <= 90_000, `${scripts + presets} bytes`);
});

test("a game that asks for no presets has none, until another part of it asks", () => {
    const program = `
        const { createMotes } = await import("motes");
        const lean = await createMotes({ presets: false });
        lean.createWorld().play(lean.readEffect({ motes: 1, emitters: [{}] }));
        try { lean.loadPreset("fire"); } catch ({ message }) { console.log(lean.presets, message); }
        console.log((await createMotes()).loadPreset("fire").name);`;
    const output = execFileSync("node", ["--input-type=module", "-e", program], { cwd: game });
    assert.match(String(output), /^\[\] .*'presets' is false\nfire\n$/);
});

test("each call that a module exports is used", () => {
    const files = readdirSync(join(installed, "dist"), { recursive: true });
    const scripts = files.filter((it) => it.endsWith(".js") && !it.startsWith("generated"));
    const used = new Set(
        scripts.flatMap((it) => read(installed, "dist", it).match(/_motes_\w+/g) ?? []),
    );
    const exported = read(installed, "dist/generated/c.d.ts").match(/_motes_\w+/g);
    assert.deepEqual(
        exported.filter((name) => !used.has(name)),
        [],
    );
});

test("its version and its schema are the engine's", async () => {
    const motes = await (await importInGame("motes")).createMotes();
    assert.equal(JSON.parse(read(installed, "package.json")).version, motes.version);
    assert.deepEqual(
        JSON.parse(read(installed, "dist/schema.json")),
        JSON.parse(runMotes("schema")),
    );
});

test("no lock file names a host", () => {
    const files = execFileSync("git", ["ls-files", "*package-lock.json"], {
        cwd: root,
        encoding: "utf8",
    });
    for (const file of files.trim().split("\n"))
        assert.doesNotMatch(read(root, file), /"resolved": "\w+:\/\//);
});

test("the five lines of the manual stand in the example", () => {
    const [, lines] = read(root, "docs/how-to/web.md").match(/```js\n([^`]*)```/);
    for (const line of lines.trim().split("\n"))
        assert(read(root, "web/examples/three.ts").includes(line), line);
});

const examples = join(game, "examples");
cpSync(join(root, "web/examples"), examples, { recursive: true });

test("the examples have no type errors, as Node resolves modules", () => {
    const types = join(game, "node_modules/@types");
    mkdirSync(types, { recursive: true });
    rmSync(join(types, "three"), { force: true });
    symlinkSync(join(root, "web/node_modules/@types/three"), join(types, "three"));
    // The declarations of PixiJS do not pass this check themselves, and so are left out of it.
    const program =
        'import { createMotes } from "motes"; import "motes/import"; import "motes/webgl";';
    writeFileSync(
        join(examples, "core.ts"),
        `${program}\n(await createMotes()).createWorld().advance(1);`,
    );
    const flags = [
        "--ignoreConfig",
        "--noEmit",
        "--strict",
        "--module",
        "nodenext",
        "--target",
        "es2022",
    ];
    const check = (...more) =>
        execFileSync(join(root, "web/node_modules/.bin/tsc"), [...flags, ...more], {
            cwd: examples,
            stdio: "inherit",
        });
    check("core.ts");
    check("--skipLibCheck", "three.ts", "pixi.ts");
});

const browser = await launchChromium();
after(() => browser.close());

async function assertShowsFire(server, label) {
    const page = await browser.newPage({ viewport: { width: 240, height: 240 } });
    const isFlame = (data) => data.some((red, i) => i % 4 === 0 && red > 200 && data[i + 2] < 100);
    try {
        for (const name of ["three", "pixi"]) {
            await page.goto(`${server.resolvedUrls.local[0]}${name}.html`);
            let picture;
            for (let tries = 0; tries < 100 && !(picture && isFlame(picture.data)); tries++) {
                await page.waitForTimeout(200);
                picture = PNG.sync.read(await page.screenshot());
            }
            keepPicture(`${label}-${name}`, picture.width, picture.height, picture.data);
            assert(isFlame(picture.data), `${name}.html shows no fire`);
        }
    } finally {
        await page.close();
        await server.close();
    }
}

const config = { root: examples, configFile: false, logLevel: "error" };

test("the examples show a fire from Vite's server", async () => {
    const server = await vite.createServer({
        ...config,
        server: { port: 0, fs: { allow: [game] } },
    });
    await assertShowsFire(await server.listen(), "vite-server");
});

test("the examples show a fire when Vite has built them", async () => {
    const input = ["three.html", "pixi.html"].map((name) => join(examples, name));
    await vite.build({ ...config, build: { rolldownOptions: { input } } });
    await assertShowsFire(await vite.preview({ ...config, preview: { port: 0 } }), "vite-build");
});
