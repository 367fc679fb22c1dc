import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { game, nativeHash, nativeSnapshot, openGame, plainPng, samples } from "./support.js";

const { page, run, close } = await openGame();
after(close);

const fetched = () => run(() => performance.getEntriesByType("resource").map(({ name }) => name));

test("in Chromium, each preset has the native hash", async () => {
    const hashes = await run(() =>
        scenes.motes.presets.map((name) => {
            const world = scenes.motes.createWorld();
            world.play(scenes.motes.loadPreset(name), { seed: 1, keepAlive: true });
            for (let i = 0; i < 60; i++) world.advance(1 / 60);
            return [name, world.hash()];
        }),
    );
    assert(hashes.length >= 40);
    for (const [name, hash] of hashes) assert.equal(hash, nativeHash(name), name);
});

test("in Chromium, a native snapshot restores and goes on as it does there", async () => {
    const { hash } = nativeSnapshot();
    const reached = await run(async () => {
        const { motes } = scenes;
        const world = motes.createWorld();
        const bytes = await (await fetch("native.snapshot")).arrayBuffer();
        world.restore(
            bytes,
            motes.presets.map((name) => motes.loadPreset(name)),
        );
        for (let i = 0; i < 60; i++) world.step();
        return world.hash();
    });
    assert.equal(reached, hash);
});

test("an address loads with its PNG images and inner effects, and without the importers", async () => {
    mkdirSync(join(game, "fx 100%/inner"), { recursive: true });
    const write = (name, ...emitters) =>
        writeFileSync(join(game, name), JSON.stringify({ motes: 1, emitters }));
    writeFileSync(join(game, "fx 100%/é 1.png"), plainPng(1, 2, 3, 4));
    write("fx 100%/outer.json", { effect: "inner/spark.json" });
    write("fx 100%/inner/spark.json", { emit: { rate: 100 }, draw: { texture: "../é 1.png" } });
    const pixel = await run(async () => {
        const world = scenes.motes.createWorld();
        world.play(await scenes.motes.loadEffect("fx%20100%25/outer.json?v=2"));
        world.step();
        const list = world.drawList();
        return [...list.assets.image(list.batch(0).texture).pixels.subarray(0, 4)];
    });
    assert.deepEqual(pixel, [1, 2, 3, 4]);
    assert.deepEqual(
        (await fetched()).filter((name) => /importers/.test(name)),
        [],
    );
});

test("a missing image is an error at its place, also if the server sends a page for it", async () => {
    writeFileSync(
        join(game, "broken.json"),
        '{ "motes": 1, "emitters": [\n{ "draw": { "texture": "lost" } }] }',
    );
    const { file, line, column, reason } = await run(() =>
        scenes.motes.loadEffect("broken.json").catch((error) => ({ ...error })),
    );
    assert.deepEqual([file, line, column], [`${page.url()}broken.json`, 2, 24]);
    assert.match(
        reason,
        /cannot use the texture: cannot read http.*\/lost: the server sent a web page/,
    );
});

test("a PixiJS config loads as an object, with the images that are named for it", async () => {
    const { width, warnings } = await run(async () => {
        const config = await (await fetch("samples/foreign/pixi_2.json")).json();
        const effect = await scenes.motes.loadEffect(config, {
            textures: ["fx%20100%25/%C3%A9%201.png"],
        });
        const world = scenes.motes.createWorld();
        world.play(effect);
        world.advance(0.2);
        return {
            width: world.assets.image(world.drawList().batch(0).texture).width,
            warnings: effect.warnings,
        };
    });
    assert.deepEqual([width, warnings], [4, []]);
    assert((await fetched()).some((name) => name.endsWith("importers.wasm")));
});

test("a worker imports and plays an effect, with the native hash", async () => {
    const hash = await run(
        () =>
            new Promise((resolve, reject) => {
                const worker = new Worker("worker.js", { type: "module" });
                worker.onmessage = ({ data }) => resolve(data);
                worker.onerror = ({ message }) => reject(new Error(message));
            }),
    );
    assert.equal(hash, nativeHash(`${samples}/foreign/cocos.plist`));
});
