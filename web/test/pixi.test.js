import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertLikeNative, background, presetShots, shotOf, size } from "./pictures.js";
import { importInGame, near, openGame, samples } from "./support.js";

const motes = await (await importInGame("motes")).createMotes();
const { run, close } = await openGame();
after(close);

const [black, red, green, blue] = [[0, 0, 0], [255, 0, 0], [0, 255, 0], [0, 0, 255]]; // prettier-ignore

function drawShots(shots) {
    return run(
        ({ shots, size, background }) =>
            scenes.inPixi(
                async ({ renderer, stage, particles, pixels }) => {
                    const drawn = [];
                    for (const shot of shots) {
                        const effect = shot.url ? await particles.load(shot.url) : shot.name;
                        const container = stage.addChild(particles.create(effect, { seed: 1 }));
                        const unit = container.pixelsPerUnit;
                        scenes.playFor(shot, particles, (x) => (container.x = x * unit));
                        stage.pivot.set(shot.center[0] * unit, -shot.center[1] * unit);
                        stage.scale.set(size / (shot.height * unit));
                        stage.position.set(size / 2);
                        renderer.render(stage);
                        drawn.push(pixels());
                        container.destroy();
                    }
                    return drawn;
                },
                { size, background },
            ),
        { shots, size, background },
    );
}

test("each 2D preset looks as it does in `motes render`", async (t) => {
    const shots = presetShots(motes).filter((shot) => shot.is2d);
    const drawn = await drawShots(shots);
    assert(shots.length >= 4);
    for (const [i, shot] of shots.entries())
        await t.test(shot.name, (t) => {
            t.diagnostic(assertLikeNative(shot, drawn[i], `pixi-${shot.name}`).toFixed(3));
        });
});

test("other tools' files play as they are, in pixels", async () => {
    for (const name of ["pixi_2.json", "pixi_5.json", "cocos.plist"]) {
        const file = `${samples}/foreign/${name}`;
        const shot = {
            ...shotOf(motes, await motes.loadEffect(file), file),
            url: `samples/foreign/${name}`,
        };
        assertLikeNative(shot, (await drawShots([shot]))[0], `pixi-${name}`);
    }
});

test("an effect has y up, and follows its parent's place, turn and mirror", async () => {
    const seen = await run(() =>
        scenes.inPixi(({ stage, add, look }) => {
            const parent = stage.addChild(new scenes.PIXI.Container({ x: 32, y: 32 }));
            const start = { life: 100, size: 0.5, color: "#f00", position: [1, 1, 0] };
            const container = add(scenes.square("#f00", { start }), 0, 0, parent);
            const seen = [look(48, 16)];
            parent.angle = 90;
            seen.push(look(48, 48));
            container.angle = 90;
            seen.push(look(16, 48));
            container.scale.x = -1;
            seen.push(look(48, 48));
            parent.isRenderGroup = true;
            parent.x -= 20;
            seen.push(look(28, 48), look(48, 48));
            container.scale.set(0);
            return [...seen, look(28, 48)];
        }),
    );
    assert.deepEqual(seen, [red, red, red, red, red, black, black]);
});

test("particles stay in the space that is named, and otherwise in the parent", async () => {
    const seen = await run(() =>
        scenes.inPixi(({ stage, add, look, colorAt }) => {
            const ship = stage.addChild(new scenes.PIXI.Container());
            add(scenes.square("#f00", { space: "world" }), 10, 10, ship);
            add(scenes.square("#0f0", { space: "world" }), 10, 50, ship, { space: stage });
            look();
            ship.x = 40;
            return [look(50, 10), colorAt(10, 50), colorAt(50, 50)];
        }),
    );
    assert.deepEqual(seen, [red, green, black]);
});

test("an effect follows visibility, tint, alpha, order and render layers", async () => {
    const seen = await run(() =>
        scenes.inPixi(({ stage, add, box, look }) => {
            const under = add(scenes.square("#f00", { draw: { layer: 1 } }));
            const over = add(scenes.square("#ff0"));
            const layer = new scenes.PIXI.RenderLayer();
            const after = (change) => (change(), look());
            return [
                after(() => (over.tint = "#0f0")),
                after(() => (under.zIndex = 2)),
                after(() => (stage.addChild(box("#00f", 24, 24, 16)).zIndex = 1)),
                after(() => (under.visible = false)),
                after(() => Object.assign(stage.addChild(layer), { zIndex: 3 }).attach(over)),
                after(
                    () => (
                        stage.children.find((it) => it.zIndex === 1).destroy(),
                        (stage.alpha = 0.2)
                    ),
                ),
            ];
        }),
    );
    assert.deepEqual(seen, [green, red, red, blue, green, [0, 51, 0]]);
});

test("masks, filters and render textures take an effect", async () => {
    const seen = await run(() =>
        scenes.inPixi(({ renderer, stage, add, box, look, colorAt }) => {
            const { PIXI } = scenes;
            const container = add(scenes.square("#f00"), 40, 20);
            container.mask = stage.addChild(box("#fff", 0, 0, 40));
            const seen = [look(36, 20), colorAt(44, 20)];
            container.mask.destroy();
            container.mask = null;
            container.filters = [new PIXI.ColorMatrixFilter()];
            container.filters[0].matrix = [
                0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0,
            ];
            seen.push(look(33, 13), colorAt(46, 26), colorAt(40, 30));
            container.filters = null;
            const target = PIXI.RenderTexture.create({ width: 64, height: 64 });
            renderer.render({ container: stage, target });
            renderer.render(new PIXI.Sprite(target));
            return [...seen, colorAt(40, 20), colorAt(40, 44)];
        }),
    );
    assert.deepEqual(seen, [red, black, green, green, black, red, black]);
});

test("a screen of twice the resolution has it in the same place", async () => {
    const seen = await run(() =>
        scenes.inPixi(
            ({ add, look, colorAt }) => (
                add(scenes.square("#f00"), 20, 10),
                [look(54, 34), colorAt(58, 38)]
            ),
            { resolution: 2 },
        ),
    );
    assert.deepEqual(seen, [red, black]);
});

test("PixiJS's own sprites are right after an effect, and effects in a row share a draw call", async () => {
    const { seen, calls } = await run(() =>
        scenes.inPixi(({ gl, stage, add, box, look, colorAt }) => {
            stage.addChild(box("#00f", 0, 0, 8)).blendMode = "add";
            const effect = scenes.square("#f00", { draw: { blend: "add" } });
            for (let i = 0; i < 20; i++) add(effect);
            stage.addChild(box("#0f0", 32, 32, 8));
            let calls = 0;
            const draw = gl.drawArraysInstanced;
            gl.drawArraysInstanced = (...values) => (calls++, draw.apply(gl, values));
            look();
            return { seen: [look(4, 4), colorAt(28, 28), colorAt(36, 36)], calls };
        }),
    );
    assert.deepEqual([seen, calls], [[blue, red, green], 2]);
});

test("the picture is the same after a lost context", async () => {
    const [before, restored] = await run(() =>
        scenes.inPixi(async ({ renderer, gl, stage, particles, add, pixels }) => {
            add("pickup");
            particles.update(0.2);
            const draw = () => renderer.render(stage);
            const before = (draw(), pixels());
            await scenes.loseContext(gl, draw);
            return [before, (draw(), pixels())];
        }),
    );
    assert(before.some((part, i) => i % 4 === 0 && part > 100));
    assert.deepEqual(restored, before);
});

test("an application's ticker plays it, and it tells when it has ended", async () => {
    const { age, live } = await run(async () => {
        const { createParticles } = await import("motes/pixi");
        const app = new scenes.PIXI.Application();
        await app.init({ width: 8, height: 8, autoStart: false });
        const particles = await createParticles(app);
        const container = app.stage.addChild(
            particles.create(scenes.square("#f00", { start: { life: 0.5 } })),
        );
        let [now, age] = [0, 0];
        container.on("ended", () => ((age = now), container.destroy()));
        app.ticker.lastTime = 0;
        while (now < 1000) app.ticker.update((now += 50));
        const live = particles.world.counts().live;
        app.destroy();
        particles.dispose();
        return { age, live };
    });
    near(age, 500, 50);
    assert.equal(live, 0);
});
