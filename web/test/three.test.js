import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertLikeNative, background, presetShots, shotOf, size } from "./pictures.js";
import { game, importInGame, openGame, plainPng } from "./support.js";

const motes = await (await importInGame("motes")).createMotes();
const { run, close } = await openGame();
after(close);

const [black, red, green, blue] = [[0, 0, 0], [255, 0, 0], [0, 255, 0], [0, 0, 255]]; // prettier-ignore

function nearColor(actual, expected, tolerance = 2) {
    assert(
        actual.every((part, i) => Math.abs(part - expected[i]) <= tolerance),
        `${actual} is not ${expected}`,
    );
}

function drawShots(shots) {
    return run(
        ({ shots, size, background }) =>
            scenes.inThree(
                async ({ renderer, scene, particles, add, pixels }) => {
                    const { THREE } = scenes;
                    renderer.setClearColor(background);
                    const drawn = [];
                    for (const shot of shots) {
                        const object = add(shot.url ? await particles.load(shot.url) : shot.name);
                        scenes.playFor(shot, particles, (x) => object.position.setX(x));
                        const half = shot.height / 2;
                        const distance = half / Math.tan(THREE.MathUtils.degToRad(35 / 2));
                        const camera = shot.is2d
                            ? new THREE.OrthographicCamera(-half, half, half, -half, -1000, 1000)
                            : new THREE.PerspectiveCamera(35, 1, distance / 100, distance * 1000);
                        if (!shot.is2d)
                            camera.rotation.set(
                                (-14 * Math.PI) / 180,
                                (20 * Math.PI) / 180,
                                0,
                                "YXZ",
                            );
                        camera.position.fromArray(shot.center);
                        renderer.render(scene, camera.translateZ(distance));
                        drawn.push(pixels());
                        object.dispose();
                    }
                    return drawn;
                },
                { size },
            ),
        { shots, size, background },
    );
}

test("each preset looks as it does in `motes render`", async (t) => {
    const shots = presetShots(motes);
    const drawn = await drawShots(shots);
    for (const [i, shot] of shots.entries())
        await t.test(shot.name, (t) => {
            t.diagnostic(assertLikeNative(shot, drawn[i], `three-${shot.name}`).toFixed(3));
        });
});

test("an effect's own image and mesh file look as they do in `motes render`", async () => {
    const corners = "v 0 0 1 1 0 0\nv 1 0 0 0 1 0\nv -1 0 0 0 0 1\nv 0 1 0 1 1 1\n";
    writeFileSync(join(game, "shard.obj"), `${corners}f 1 2 4\nf 3 1 4\nf 2 3 4\n`);
    writeFileSync(join(game, "amber.png"), plainPng(255, 190, 90, 255));
    const emitter = (draw) => ({ emit: { rate: 12 }, start: { spread: 90, speed: 3 }, draw });
    const emitters = [
        emitter({ type: "mesh", mesh: "shard.obj" }),
        emitter({ texture: "amber.png" }),
        emitter({ texture: "samples/images/red.jpg" }),
    ];
    const file = join(game, "shards.json");
    writeFileSync(file, JSON.stringify({ motes: 1, emitters }));
    const shot = {
        ...shotOf(motes, await motes.loadEffect(file), file, false),
        url: "shards.json",
    };
    assertLikeNative(shot, (await drawShots([shot]))[0], "three-files");
});

test("an effect follows its parent's place, turn, scale and mirror", async () => {
    const seen = await run(() =>
        scenes.inThree(({ scene, add, look }) => {
            const parent = new scenes.THREE.Group();
            const start = { life: 100, size: 0.5, color: "#f00", position: [1, 0, 0] };
            scene.add(parent.add(add(scenes.square("#f00", { start }))));
            const seen = [look(1, 0)];
            parent.position.set(-1, 1, 0);
            seen.push(look(0, 1));
            parent.rotation.z = -Math.PI / 2;
            seen.push(look(-1, 0));
            parent.scale.setScalar(2);
            seen.push(look(-1.3, -1.3));
            parent.position.y = -1;
            parent.scale.set(-2, 1, 1);
            seen.push(look(-1, 1), look(1, 0));
            parent.scale.setScalar(0);
            return [...seen, look(-1, 1)];
        }),
    );
    assert.deepEqual(seen, [red, red, red, red, red, black, black]);
});

test("an effect follows visibility, layers, its colour and its opacity", async () => {
    const seen = await run(() =>
        scenes.inThree(({ scene, camera, add, look }) => {
            const [object, parent] = [add(scenes.square("#ff0")), new scenes.THREE.Group()];
            scene.add(parent.add(object));
            const after = (change) => (change(), look());
            return [
                after(() => object.color.set("#0f0")),
                after(() => (parent.visible = false)),
                after(() => ((parent.visible = true), object.layers.set(3))),
                after(() => camera.layers.enable(3)),
                after(() => (object.opacity = 0.2)),
            ];
        }),
    );
    assert.deepEqual(seen, [green, black, black, green, [0, 51, 0]]);
});

test("effects are sorted among transparent objects, and hidden by solid ones", async () => {
    const seen = await run(() =>
        scenes.inThree(({ add, plane, look }) => {
            const [far, close] = [
                add(scenes.square("#f00"), 0, 0, -1),
                add(scenes.square("#0f0"), 0, 0, 1),
            ];
            const glass = plane({ color: "#00f", transparent: true, depthWrite: false });
            const after = (change) => (change(), look());
            return [
                look(),
                after(() => (close.visible = false)),
                after(() => (far.renderOrder = 1)),
                after(() => ((close.visible = true), (glass.visible = false))),
                after(() => ((close.visible = false), plane({ color: "#00f" }))),
                after(() => ((far.material = far.material.clone()).depthTest = false)),
            ];
        }),
    );
    assert.deepEqual(seen, [green, blue, red, red, blue, red]);
});

test("effects that are drawn in a row share a draw call", async () => {
    const calls = await run(() =>
        scenes.inThree(({ renderer, add, plane, look }) => {
            const effect = scenes.square("#f00");
            for (let i = 0; i < 50; i++) add(effect, 0, 0, i / 10 - 2.45);
            look();
            const alone = renderer.info.render.calls;
            plane({ transparent: true });
            look();
            return [alone, renderer.info.render.calls];
        }),
    );
    assert.deepEqual(calls, [1, 3]);
});

test("a render inside a render draws each effect once, in its own order", async () => {
    const seen = await run(() =>
        scenes.inThree(({ renderer, scene, camera, add, plane, look }) => {
            const { THREE } = scenes;
            add(scenes.square("#ff000080"), 0, 0, 1);
            add(scenes.square("#00ff00"), 0, 0, -1);
            const [mirror, target] = [
                plane({}, -5).translateX(1.5),
                new THREE.WebGLRenderTarget(64, 64),
            ];
            const behind = camera.clone().translateZ(-20).rotateY(Math.PI);
            mirror.onBeforeRender = () => {
                mirror.visible = false;
                renderer.setRenderTarget(target);
                renderer.render(scene, behind);
                renderer.setRenderTarget(null);
                mirror.visible = true;
            };
            look();
            const [front, back] = [look(), new Uint8Array(4)];
            renderer.readRenderTargetPixels(target, 32, 32, 1, 1, back);
            return [front, [...back.subarray(0, 3)]];
        }),
    );
    nearColor(seen[0], [128, 127, 0]);
    assert.deepEqual(seen[1], green);
});

test("a colour comes out as that of three.js's own material, whatever the output", async () => {
    const pairs = await run(() =>
        scenes.inThree(({ renderer, scene, camera, add, plane, look, colorAt }) => {
            const { THREE } = scenes;
            add(scenes.square("#c08040"), -1);
            plane({ color: "#c08040" }).translateX(1);
            const onCanvas = (settings) => (
                Object.assign(renderer, settings),
                [look(-1, 0), colorAt(1, 0)]
            );
            const inTarget = (options) => {
                const target = new THREE.WebGLRenderTarget(64, 64, options);
                renderer.setRenderTarget(target);
                renderer.render(scene, camera);
                renderer.setRenderTarget(null);
                return [16, 48].map((x) => {
                    const pixel = new Uint8Array(4);
                    renderer.readRenderTargetPixels(target, x, 32, 1, 1, pixel);
                    return [...pixel];
                });
            };
            const pairs = [onCanvas({})];
            for (const name of ["ACESFilmic", "AgX", "Reinhard", "Neutral"])
                pairs.push(
                    onCanvas({
                        toneMapping: THREE[`${name}ToneMapping`],
                        toneMappingExposure: 1.7,
                    }),
                );
            pairs.push(inTarget({}), inTarget({ colorSpace: THREE.SRGBColorSpace }));
            pairs.push(onCanvas({ outputColorSpace: THREE.LinearSRGBColorSpace }));
            scene.fog = new THREE.Fog("#2040f0", 5, 16);
            pairs.push(
                onCanvas({
                    outputColorSpace: THREE.SRGBColorSpace,
                    toneMapping: THREE.NoToneMapping,
                }),
            );
            return pairs;
        }),
    );
    assert.deepEqual(pairs[0][0], [0xc0, 0x80, 0x40]);
    for (const [ours, theirs] of pairs) nearColor(ours, theirs);
    assert(new Set(pairs.map(([ours]) => ours.join())).size >= 8);
});

for (const kind of ["logarithmicDepthBuffer", "reversedDepthBuffer"]) {
    test(`the depth test holds with a ${kind}`, async () => {
        const seen = await run(
            (kind) =>
                scenes.inThree(
                    (it) => {
                        it.camera = new scenes.THREE.PerspectiveCamera(20, 1, 0.1, 1000).translateZ(
                            10,
                        );
                        it.plane({ color: "#00f" });
                        const object = it.add(scenes.square("#f00"), 0, 0, 0.1);
                        return [it.look(), (object.position.setZ(-0.1), it.look())];
                    },
                    { [kind]: true },
                ),
            kind,
        );
        assert.deepEqual(seen, [red, blue]);
    });
}

test("soft particles fade toward the scene's depth", async () => {
    const seen = await run(() =>
        scenes.inThree(({ renderer, scene, camera, particles, add, plane, look }) => {
            const { THREE } = scenes;
            plane({ color: "#000" }, 0, 4);
            add(scenes.square("#f00", { draw: { softness: 1 } }), 0, 0, 0.4);
            const hard = look();
            const target = new THREE.WebGLRenderTarget(64, 64, {
                depthTexture: new THREE.DepthTexture(64, 64),
            });
            particles.depthTexture = target.depthTexture;
            renderer.setRenderTarget(target);
            renderer.render(scene, camera);
            renderer.setRenderTarget(null);
            return [hard, look()];
        }),
    );
    assert.deepEqual(seen[0], red);
    nearColor(seen[1], [102, 0, 0]);
});

test("distortion moves the picture, also with many samples and half floats", async () => {
    for (const options of [{}, { antialias: true }, { antialias: true, outputBufferType: 1016 }]) {
        const seen = await run(
            (options) =>
                scenes.inThree(({ add, plane, look }) => {
                    plane({ color: "#f00" }, -1, 2).translateX(-1);
                    plane({ color: "#0f0" }, -1, 2).translateX(1);
                    const before = look(0.2, 0);
                    add(scenes.square("#fff", { draw: { distortion: 0.5 } }));
                    return [before, look(0.2, 0)];
                }, options),
            options,
        );
        assert.deepEqual(seen, [green, red]);
    }
});

test("three.js's own textures and geometry are right after an effect", async () => {
    const seen = await run(() =>
        scenes.inThree(({ add, plane, look, colorAt }) => {
            const { THREE } = scenes;
            const map = new THREE.DataTexture(Uint8Array.of(0, 255, 0, 255), 1, 1);
            Object.assign(map, { needsUpdate: true, flipY: true, premultiplyAlpha: true });
            const first = plane({ map, transparent: true }, -1).translateX(-1.5);
            add("shock_wave").scale.setScalar(0.05);
            add("fire").scale.setScalar(0.05);
            first.parent.add(first.clone().translateX(3).translateZ(2));
            look();
            return [look(-1.5, 0), colorAt(1.5, 0)];
        }),
    );
    assert.deepEqual(seen, [green, green]);
});

test("the picture is the same after a lost context", async () => {
    const [before, restored] = await run(() =>
        scenes.inThree(async ({ renderer, gl, scene, camera, particles, add, pixels }) => {
            for (const name of ["campfire", "shield", "shock_wave"]) add(name, 0, -1);
            particles.update(0.2);
            const draw = () => renderer.render(scene, camera);
            const before = (draw(), pixels());
            await scenes.loseContext(gl, draw);
            return [before, (draw(), pixels())];
        }),
    );
    assert(before.some((part, i) => i % 4 === 0 && part > 100));
    assert.deepEqual(restored, before);
});

test("an effect waits outside a scene, ends once, and plays again", async () => {
    const log = await run(() =>
        scenes.inThree(({ scene, particles, add, look }) => {
            const object = add(scenes.square("#f00", { start: { life: 0.3, color: "#f00" } }));
            const log = [];
            object.addEventListener("ended", () => log.push("ended"));
            log.push(look());
            object.removeFromParent();
            for (let i = 0; i < 4; i++) particles.update(0.2);
            scene.add(object);
            log.push(look());
            for (let i = 0; i < 4; i++) particles.update(0.2);
            log.push(look(), particles.world.instances().length);
            scene.add(object.play().clone().translateX(1.2));
            log.push(look(), look(1.2, 0));
            object.dispose();
            return [...log, look()];
        }),
    );
    assert.deepEqual(log, [red, red, "ended", black, 0, red, red, black]);
});

test("an effect whose instance is asked for early still starts where it is put", async () => {
    const { min, max } = await run(() =>
        scenes.inThree(({ scene, particles }) => {
            const fire = particles.create("fire");
            fire.instance.setTimeScale(2);
            scene.add(fire.translateX(50));
            particles.update(1 / 60);
            return fire.instance.bounds();
        }),
    );
    assert(min.x > 48 && max.x < 52);
});

test("an edit, or another image of the same name, shows at once", async () => {
    const seen = await run(
        (images) =>
            scenes.inThree(async ({ particles, add, look, colorAt }) => {
                const emitter = {
                    emit: { bursts: [{ count: 1 }] },
                    start: { life: 9 },
                    draw: { texture: "a.png" },
                };
                const load = (files) =>
                    particles.load({ motes: 1, emitters: [emitter] }, { files });
                const [one, other] = images.map((image) => new Map([["a.png", image]]));
                const object = add(await load(one), -1);
                add(await load(other), 1);
                const seen = [look(-1, 0), colorAt(1, 0)];
                object.effect = await load(one.set("a.png", images[2]));
                return [...seen, look(-1, 0), colorAt(1, 0)];
            }),
        [red, green, blue].map((color) => new Uint8Array(plainPng(...color, 255))),
    );
    assert.deepEqual(seen, [red, green, blue, green]);
});
