import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { game, importInGame, nativeHash, plainPng, root, samples } from "./support.js";

const motes = await (await importInGame("motes")).createMotes();
const { decodeImage, encodePng, findEffects, importEffect } = await importInGame("motes/import");

const textOf = (...emitters) => JSON.stringify({ motes: 1, emitters }, null, 1);

function filesIn(folder) {
    return new Map(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
}

function hashOf(effect) {
    const world = motes.createWorld();
    world.play(effect, { seed: 1 });
    for (let i = 0; i < 60; i++) world.advance(1 / 60);
    assert(world.counts().spawned > 0);
    return world.hash();
}

test("an error has the file, the line, the column and the reason", async () => {
    const text = '\uFEFF// é\n{ "motes": 1, "emitters": [\n  { "start": { "sped": 1 } },\n] }';
    const expected = {
        name: "MotesError",
        code: "bad_effect",
        line: 3,
        column: 16,
        reason: /^unknown.*'speed'/,
    };
    assert.throws(() => motes.readEffect(text), { ...expected, file: "", message: /^3:16: / });
    assert.throws(() => motes.readEffect(text, { path: "a.json" }), {
        ...expected,
        file: "a.json",
    });
    const files = { "fx/outer.json": textOf({ effect: "../../a.json" }), "../a.json": text };
    await assert.rejects(motes.loadEffect("../a.json", { files }), {
        ...expected,
        file: "../a.json",
    });
    await assert.rejects(motes.loadEffect("fx/outer.json", { files }), {
        message: /a\.json.*'speed'/,
    });
});

test("a warning has its place", () => {
    const on = [{ event: "death", spawn: "a", count: 2 }];
    const [warning] = motes.readEffect(textOf({ name: "a", emit: { rate: 1 }, on }), {
        path: "a.json",
    }).warnings;
    assert(
        warning.file === "a.json" && warning.line > 1 && warning.message.endsWith(warning.reason),
    );
});

test("a preset's text is that preset", () => {
    assert.equal(hashOf(motes.readEffect(motes.presetText("smoke"))), nativeHash("smoke"));
});

test("a file that is missing or damaged is an error at the place that names it", async () => {
    const files = {
        "bad.png": plainPng(0, 0, 0, 0).subarray(0, 50),
        "bad.obj": "f 1 2 3",
        "bad.jpg": "no",
    };
    for (const [emitter, reason] of [
        [{ draw: { texture: "lost.png" } }, /'lost.png' is not among the files/],
        [{ draw: { texture: "bad.png" } }, /cannot use the texture: bad\.png: /],
        [{ draw: { texture: "bad.jpg" } }, /bad\.jpg: not a PNG/],
        [{ draw: { texture: "data:image/png;base64,!" } }, /cannot use the texture/],
        [{ draw: { type: "mesh", mesh: "bad.obj" } }, /cannot use the mesh: bad\.obj/],
        [{ shape: { type: "image", file: "lost.png" } }, /'lost.png' is not among the files/],
        [{ effect: "lost.json" }, /'lost.json' is not among the files/],
    ]) {
        const error = await motes
            .loadEffect("a.json", { text: textOf(emitter), files })
            .catch((it) => it);
        assert.match(error.reason, reason);
        assert(
            error.file === "a.json" && error.line > 3 && !error.message.includes("@"),
            error.message,
        );
    }
    await assert.rejects(motes.loadEffect(join(game, "lost.json")), {
        code: "bad_file",
        message: /lost\.json/,
    });
    assert.throws(
        () => motes.readEffect(textOf({ draw: { texture: "a.png" } })),
        /'a.png'.*loadEffect/,
    );
});

test("an effect that is nested too deep is refused", () => {
    const deep = (open, close) => `${open.repeat(100_000)}1${close.repeat(100_000)}`;
    assert.throws(() => motes.readEffect(deep("[", "]")), { code: "bad_effect" });
    assert.throws(() => motes.readEffect(textOf({ emit: { rate: deep("(", ")") } })), {
        code: "bad_effect",
    });
});

test("loading can be aborted", async () => {
    const signal = AbortSignal.abort();
    await assert.rejects(motes.loadEffect(`${samples}/snapshots/hail.json`, { signal }), {
        name: "AbortError",
    });
});

test("an embedded PNG keeps its straight alpha", async () => {
    const texture = `data:image/png;base64,${plainPng(200, 100, 50, 1).toString("base64")}`;
    const effect = await motes.loadEffect(JSON.parse(textOf({ draw: { texture } })));
    assert.deepEqual([...effect.assets.image(texture).pixels.subarray(0, 4)], [200, 100, 50, 1]);
});

test("emitting from each kind of mesh and image has the native hash", async () => {
    const shapes = [
        ...["obj", "gltf", "glb", "fbx"].map((it) => ({
            type: "mesh",
            file: `${samples}/meshes/triangle.${it}`,
        })),
        ...["png", "jpg", "tiff"].map((it) => ({
            type: "image",
            file: `${samples}/images/red.${it}`,
        })),
    ];
    const file = join(game, "shapes.json");
    writeFileSync(file, textOf(...shapes.map((shape) => ({ emit: { rate: 20 }, shape }))));
    const effect = await motes.loadEffect(file);
    assert.equal(hashOf(effect), nativeHash(file));
    assert(effect.files.includes(`${samples}/meshes/triangle.bin`));
});

test("each stored effect, ours or another tool's, has the native hash", async () => {
    for (const folder of ["effects", "foreign"].map((it) => join(samples, it))) {
        const files = filesIn(folder);
        const names = await findEffects(files);
        assert.deepEqual(
            names,
            [...files.keys()].filter((it) => !/\.(png|jpg)$/.test(it)),
        );
        for (const name of names) {
            const native = nativeHash(join(folder, name));
            assert.equal(hashOf(await motes.loadEffect(join(folder, name))), native, name);
            if (folder.endsWith("foreign"))
                assert.equal(hashOf(await motes.loadEffect(name, { files })), native, name);
        }
    }
});

test("a conversion gives text and images that load again", async () => {
    const dropped = [...filesIn(`${samples}/foreign`)].map(
        ([name, bytes]) => new File([bytes], name),
    );
    const { path, text, files } = await importEffect("libgdx.p", { files: dropped, scale: 0.01 });
    const effect = await motes.loadEffect(path, { text, files });
    assert.deepEqual(
        [effect.name, effect.dimensions, effect.files],
        ["libgdx", 2, ["imported/red.png"]],
    );
    const damaged = { "a.plist": readFileSync(`${samples}/foreign/cocos.plist`).subarray(0, 400) };
    await assert.rejects(importEffect("a.plist", { files: damaged }), {
        code: "bad_effect",
        file: "a.plist",
    });
});

test("an image that is encoded decodes to the same pixels", async () => {
    const image = motes.generateTexture("builtin:star");
    assert.deepEqual(await decodeImage(await encodePng(image)), image);
});

test("an effect in a Unity package loads by its path there", async () => {
    const [, prefab] = readFileSync(join(root, "fuzz/seeds/unitypackage_plain.txt"), "utf8").split(
        /^===.*\n/m,
    );
    const folder = join(game, "unity", "a".repeat(32));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "asset"), prefab);
    writeFileSync(join(folder, "pathname"), "Assets/Fire.prefab");
    const file = join(game, "pack.unitypackage");
    execFileSync("tar", ["czf", file, "-C", join(folder, ".."), "a".repeat(32)]);
    const files = { "pack.unitypackage": readFileSync(file) };
    const [name] = await findEffects(files);
    const effect = await motes.loadEffect(name, { files });
    assert.deepEqual([name, effect.name], ["pack.unitypackage/Assets/Fire.prefab", "Fire"]);
    assert.equal(hashOf(effect), nativeHash(file));
});
