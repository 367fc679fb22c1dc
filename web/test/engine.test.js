import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { getHeapSpaceStatistics } from "node:v8";
import { importInGame, nativeHash, nativeSnapshot, near, samples } from "./support.js";

const { createMotes, MotesError } = await importInGame("motes");
const motes = await createMotes();

const effectOf = (emitter, more) => motes.readEffect({ motes: 1, ...more, emitters: [emitter] });
const burst = (count) => ({ bursts: [{ count }] });

function playOne(emitter, options, settings) {
    const world = motes.createWorld(settings);
    return { world, instance: world.play(effectOf(emitter), options) };
}

function stepFor(world, steps) {
    for (let i = 0; i < steps; i++) world.step();
}

test("each preset has the native hash, with SIMD", () => {
    assert.deepEqual(motes.simdTargets, ["wasm"]);
    for (const name of motes.presets) {
        const world = motes.createWorld();
        const instance = world.play(motes.loadPreset(name), { seed: 1, keepAlive: true });
        for (let frame = 1; frame <= 60; frame++) {
            instance.moveTo([frame / 60, 0, 0]);
            world.advance(1 / 60);
        }
        assert.equal(world.hash(), nativeHash(name, "--move", "1,0,0"), name);
        world.dispose();
    }
});

test("a number is read as the nearest float, even where the nearest double is halfway", () => {
    const read = (text) =>
        motes.readEffect(`{"motes": 1, "parameters": {"x": ${text}}, "emitters": [{}]}`)
            .parameters[0].value;
    const halfway = "1.000000059604644775390625"; // 1 + 2^-24
    const cases = [
        ["0.1", Math.fround(0.1)],
        ["-25E-2", -0.25],
        [halfway, 1],
        [`${halfway}0000001`, 1 + 2 ** -23],
        ["-1.0000001788139343261718749", -1 - 2 ** -23],
        ["1.000000178813934326171875", 1 + 2 ** -22],
        ["1e-45", 2 ** -149],
        ["340282356779733661637539395458142568447", (2 - 2 ** -23) * 2 ** 127],
    ];
    for (const [text, float] of cases) assert.equal(read(text), float, text);
    for (const text of ["340282356779733661637539395458142568448", "1e39"])
        assert.throws(() => read(text), { code: "bad_effect" }, text);
    assert.throws(() => effectOf({ start: { size: "1.5e + 2" } }), { code: "bad_effect" });
});

test("a native snapshot restores, and goes on as it does there", () => {
    const { bytes, hash } = nativeSnapshot();
    const world = motes.createWorld();
    world.restore(
        bytes,
        motes.presets.map((name) => motes.loadPreset(name)),
    );
    const instances = world.instances();
    assert(
        instances.length > 30 && instances.every((it) => it.effect.name === it.info().effectName),
    );
    stepFor(world, 60);
    assert.equal(world.hash(), hash);
});

test("a snapshot of the first release's presets restores into today's", () => {
    const world = motes.createWorld();
    const presets = motes.presets.map((name) => motes.loadPreset(name));
    world.restore(readFileSync(`${samples}/snapshots/presets_1.bin`), presets);
    const live = world.instances().map((it) => it.counts().live);
    assert.deepEqual([live.length, ...live.slice(0, 4)], [30, 100, 50, 20, 59]);
});

test("the snapshots that releases stored restore, with their bodies", async () => {
    const hail = await motes.loadEffect(`${samples}/snapshots/hail.json`);
    for (const version of [1, 2]) {
        const world = motes.createWorld();
        world.restore(readFileSync(`${samples}/snapshots/world_${version}.bin`), [hail]);
        for (const dt of [0.25, 0.2, 0.1]) world.advance(dt);
        const hits = world.events("hit");
        assert.deepEqual([hits.length, hits[0].bodyId, hits[0].instance.effect], [8, 7, hail]);
    }
});

test("a rollback brings back an instance that has ended, and a damaged snapshot changes nothing", () => {
    const { world, instance } = playOne({ emit: burst(5) });
    world.step();
    const [whole, one, hash] = [world.save({ checksum: false }), instance.save(), world.hash()];
    stepFor(world, 10);
    assert(instance.restore(one));
    near(instance.age(), 1 / 60);
    stepFor(world, 100);
    assert(!instance.isPlaying());
    assert.throws(() => world.restore(whole.subarray(0, 40), [instance.effect]), {
        code: "bad_snapshot",
    });
    world.restore(whole, [instance.effect]);
    assert.deepEqual([world.hash(), instance.counts().live], [hash, 5]);
});

test("options reach the engine, and come back", () => {
    const effect = effectOf(
        { emit: burst(1) },
        { parameters: { heat: 1, wind: [0, 0, 0], tint: "#fff" } },
    );
    const given = {
        userData: 2 ** 40,
        priority: -3,
        layer: 2,
        sortKey: 0.5,
        cameraMask: 6,
        detail: 0.25,
    };
    const instance = motes.createWorld().play(effect, {
        ...given,
        seed: 2n ** 63n + 1n,
        position: { x: 1, y: 2 },
        scale: 2,
        visible: false,
        opacity: 0,
        parameters: { heat: 3, wind: [1, 2, 3], tint: "#f008" },
    });
    const info = instance.info();
    assert.deepEqual(info, {
        ...info,
        ...given,
        seed: 2n ** 63n + 1n,
        visible: false,
        emitting: true,
    });
    assert.deepEqual(instance.transform().position, { x: 1, y: 2, z: 0 });
    assert.deepEqual(
        [instance.get("heat"), instance.get("wind").z, instance.modifiers().opacity],
        [3, 3, 0],
    );
    near(instance.get("tint").a, 0x88 / 255);
    instance.set("tint", [4, 2, 0]);
    assert.deepEqual(instance.get("tint"), { r: 4, g: 2, b: 0, a: 1 });
    assert.deepEqual(
        effect.parameters.map(({ kind }) => kind),
        ["number", "vector", "color"],
    );
});

test("a wrong argument throws, and says why", () => {
    const world = motes.createWorld();
    const fire = motes.loadPreset("fire");
    const instance = world.play(fire);
    assert.throws(() => motes.loadPreset("fier"), /did you mean 'fire'/);
    assert.throws(() => motes.createWorld({ axes: "up" }), /'up' is not one of y_up/);
    assert.throws(() => motes.createWorld({ maxParticles: 0 }), /maxParticles/);
    assert.throws(() => world.play(fire, { position: [NaN, 0, 0] }), MotesError);
    assert.throws(() => world.play("fire"), /not an effect/);
    assert.throws(() => world.advance(), /cannot take undefined seconds/);
    assert.throws(() => instance.set("hat", 1), /no parameter 'hat'/);
    assert.throws(() => instance.set(fire.parameters[0].name, {}), MotesError);
    assert.throws(() => instance.setTint("orange"), /not a colour/);
    assert.throws(() => instance.emitter("none"), /no emitter 'none'/);
    assert.throws(() => instance.moveTo([Infinity, 0]), { code: "invalid_argument" });
});

test("an instance ends once, and is then harmless", () => {
    const { world, instance } = playOne({ emit: burst(1), start: { life: 0.1 } }, { userData: 9 });
    const ended = [];
    for (let i = 0; i < 20; i++) ended.push(...(world.step(), world.ended()));
    assert.deepEqual(ended, [{ instance, userData: 9, killed: false }]);
    assert.deepEqual(
        [instance.stop(), instance.moveTo([0, 0]), instance.age()],
        [false, false, undefined],
    );
    assert.deepEqual([instance.emitter(0).particles(), world.instances()], [[], []]);
});

test("what has been disposed of throws, and an effect plays on without its object", () => {
    const { world, instance } = playOne({ emit: { rate: 60 } });
    instance.effect.dispose();
    stepFor(world, 30);
    assert.equal(world.counts().live, 30);
    assert.throws(() => world.play(instance.effect), { code: "disposed" });
    const batch = world.drawList().batch(0);
    world.dispose();
    world.dispose();
    for (const use of [() => world.step(), () => instance.stop(), () => batch.count])
        assert.throws(use, MotesError);
});

test("a particle falls onto a body as physics says, and the hit is reported", () => {
    const update = [
        { type: "gravity", acceleration: [0, -10, 0] },
        { type: "collide", response: "kill", report: true },
    ];
    const { world, instance } = playOne(
        { emit: burst(1), start: { life: 5 }, update },
        { position: [0, 6, 0] },
    );
    const box = world.addBody({ type: "box", size: [4, 2, 4] }, { id: 12 });
    const hits = [];
    for (let i = 0; i < 90; i++) hits.push(...(world.step(), world.events("hit")));
    assert.deepEqual([hits.length, hits[0].bodyId, hits[0].instance], [1, 12, instance]);
    near(hits[0].time, 1, 1e-3);
    near(world.cast({ from: [0, 5, 0], to: [0, -5, 0] }).fraction, 0.4);
    box.reshape({
        type: "triangles",
        vertices: [-9, 3, -9, 0, 3, 9, 9, 3, -9],
        indices: [0, 1, 2],
    });
    near(world.cast({ from: [0, 5, 0], to: [0, -5, 0] }).point.y, 3, 1e-3);
    box.reshape({ type: "height_field", columns: 2, rows: 2, heights: [2, 2, 2, 2] });
    assert.deepEqual(world.overlaps({ center: [0.2, 2, 0.2], radius: 0.5 }), [
        { body: box, bodyId: 12 },
    ]);
    assert.deepEqual([box.remove(), box.remove(), world.bodyCount()], [true, false, 0]);
});

test("the host adds, finds, changes and removes particles", () => {
    const { instance } = playOne({ name: "shots", start: { life: 9 } }, { keepAlive: true });
    const shots = instance.emitter("shots");
    assert.equal(
        shots.add([
            { position: [1, 0, 0], userData: 5 },
            { position: [7, 0, 0], color: "#f00" },
        ]),
        2,
    );
    const [far] = shots.particles({ min: [5, -1, -1], max: [9, 1, 1] });
    assert.deepEqual(far.color, { r: 1, g: 0, b: 0, a: 1 });
    assert.equal(shots.change([{ id: far.id, size: 3 }]), 1);
    assert.equal(shots.particles({ center: [7, 0, 0], radius: 1 })[0].size, 3);
    assert.equal(shots.remove([far.id, 99]), 1);
    assert.deepEqual(
        shots.particles().map(({ userData }) => userData),
        [5],
    );
});

test("a callback changes particles in place, and what it throws comes out of the step", () => {
    const { world, instance } = playOne({
        emit: burst(40),
        start: { life: 9 },
        update: [{ type: "callback", name: "lift" }],
    });
    world.setCallback("lift", (chunk) => chunk.position[1].fill(4));
    stepFor(world, 2);
    assert(
        instance
            .emitter(0)
            .particles()
            .every(({ position }) => position.y === 4),
    );
    for (const call of [() => world.step(), () => world.dispose()]) {
        world.setCallback("lift", call);
        assert.throws(() => world.step(), { code: "busy" });
    }
    world.setCallback("lift", null);
    assert.equal(world.advance(0.05), 3);
});

test("a sweeper stops particles, and a profiler's zones nest", () => {
    const zones = [];
    const profiler = { begin: (zone) => zones.push(zone), end: () => zones.push("end") };
    const emitter = {
        emit: burst(1),
        start: { speed: 1, life: 9 },
        update: [{ type: "collide", response: "stick" }],
    };
    const { world, instance } = playOne(emitter, {}, { profiler });
    world.setSweeper(({ from, to }) =>
        to.y > 0.5
            ? { fraction: Math.max((0.5 - from.y) / (to.y - from.y), 0), normal: [0, -1, 0] }
            : undefined,
    );
    stepFor(world, 60);
    near(instance.emitter(0).particles()[0].position.y, 0.5, 0.01);
    assert(
        zones.includes("motes::move") &&
            zones.filter((it) => it === "end").length === zones.length / 2,
    );
});

test("budgets, wind, costs and seeking do what they do natively", () => {
    const world = motes.createWorld();
    const effect = effectOf({ emit: { rate: 10 }, start: { life: 9 } });
    world.setBudget(effect, { maxInstances: 1, atCap: "refuse" });
    const instance = world.play(effect);
    assert.throws(() => world.play(effect), { code: "over_budget" });
    instance.seek(2);
    assert.equal(instance.counts().live, 20);
    world.setWind([1, 2, 3]);
    world.setForceFields([{ radius: 2, attraction: 1 }]);
    world.setViewers([motes.perspectiveCamera({ eye: [0, 0, 5] }, 64, 64)]);
    world.setMeasuring(true);
    world.advance(1);
    assert.deepEqual([world.wind(), world.skippedSeconds], [{ x: 1, y: 2, z: 3 }, 0.75]);
    assert.equal(world.takeCosts()[0].particles, world.counts().live);
    assert.deepEqual(motes.toAxes("z_up", [1, 2, 3]), { x: 1, y: -3, z: 2 });
    near(motes.rotationAbout([0, 0, 1], 90).z, Math.SQRT1_2);
});

test("draw data are views of the engine's memory, and a list is whole after that has grown", () => {
    const { world } = playOne(
        { emit: burst(3), start: { life: 9, size: 2, color: "#f00" } },
        { position: [1, 2, 3] },
    );
    world.step();
    const list = world.drawList();
    const [batch] = list;
    const check = () => {
        const first = batch.byteOffset / 4;
        assert.deepEqual([...list.floats.subarray(first, first + 5)], [1, 2, 3, 2, 2]);
        const { offset } = batch.attributes().find(({ name }) => name === "color");
        assert.equal(motes.unpackHalf(list.halves[(batch.byteOffset + offset) / 2]), 1);
        assert.equal(batch.view().buffer, list.bytes.buffer);
    };
    assert.deepEqual([batch.layout, batch.count, batch.texture], ["billboard", 3, "builtin:soft"]);
    check();
    const [before, stale] = [list.bytes.length, batch.view()];
    const other = playOne({ emit: burst(1_000_000), start: { spread: 180, speed: 1 } }).world;
    while (list.bytes.length === before) other.play(other.instances()[0].effect) && other.step();
    other.dispose();
    assert.equal(stale.length, 0);
    check();
});

test("a host's own renderer gets shaders, state, uniforms, triangles and a plan", () => {
    const world = motes.createWorld();
    world.play(motes.loadPreset("campfire"));
    world.advance(0.2);
    const camera = motes.perspectiveCamera({ eye: [0, 1, 5] }, 64, 64);
    const list = world.drawList(camera, { into: motes.createDrawList() });
    const planner = motes.createRenderPlanner();
    const plan = planner.plan(list);
    const [draw] = plan.draws;
    const batch = list.batch(draw.batch);
    assert.deepEqual(plan.newShaders[0], {
        ...batch.shader({ pointLights: list.lights().length > 0 }),
        slot: 0,
    });
    assert.deepEqual([...plan.frameUniforms], [...list.uniforms()]);
    assert.deepEqual(
        [draw.uniforms, draw.colorDestination],
        [[...batch.uniforms(camera)], batch.renderState().colorDestination],
    );
    const { width } = motes.generateTexture("builtin:glow");
    assert(plan.newTextureLevels.some((it) => it.level === 0 && it.width === width));
    assert.equal(planner.plan(list).newShaders.length, 0);

    const keys = world
        .instances()[0]
        .effect.batches()
        .map((it) => it.shaderKey());
    assert([...list].every((it) => keys.includes(it.shaderKey())));

    const quads = motes.createQuads();
    quads.build(list);
    const billboards = [...list].findIndex(({ layout }) => layout === "billboard");
    assert.equal(quads.batch(billboards).indices.length, 6 * list.batch(billboards).count);
    assert.equal(motes.generateMesh("builtin:cube").indices.length, 36);
    assert.equal(world.drawList(camera, { cameraMask: 0 }).count, 0);
});

test("a steady frame makes no garbage", () => {
    const world = motes.createWorld();
    const effect = effectOf(
        { emit: { rate: "rate" }, start: { life: 0.1 } },
        { parameters: { rate: 60 } },
    );
    const instance = world.play(effect);
    const camera = motes.perspectiveCamera({ eye: [0, 0, 5] }, 64, 64);
    const [planner, position, options] = [
        motes.createRenderPlanner(),
        [0, 0.5, 0],
        { instances: [instance] },
    ];
    let sum = 0;
    const frames = (count) => {
        for (let i = 0; i < count; i++) {
            instance.moveTo(position);
            instance.set("rate", 120);
            world.advance(1 / 60);
            const list = world.drawList(camera, options);
            const batch = list.batch(0);
            sum +=
                batch.count +
                batch.layout.length +
                batch.texture.length +
                list.bytes[batch.byteOffset];
            sum += world.events("hit").length + planner.plan(list).drawCount;
        }
    };
    const young = () =>
        getHeapSpaceStatistics().find((it) => it.space_name === "new_space").space_used_size;
    // The compiler works in the background, and code that it has yet to reach boxes its numbers.
    let least = Infinity;
    for (let round = 0; round < 200 && least >= 4; round++) {
        const before = young();
        frames(2000);
        if (young() >= before) least = Math.min(least, (young() - before) / 2000);
    }
    assert(sum > 0 && least < 8, `${least} bytes a frame`);
});

test("a world that runs out of memory says so, and the engine works on", () => {
    const world = motes.createWorld();
    assert.throws(() => world.restore(new ArrayBuffer(2 ** 31 - 2 ** 20)), {
        code: "out_of_memory",
    });
    world.play(motes.loadPreset("fire"));
    world.step();
    assert(world.counts().live > 0);
});
