// Compares a host's pictures with those of `motes render`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { game, keepPicture, runMotes } from "./support.js";

export const size = 96;
export const background = "#304050";

/** A moment at which the effect shows, and a view that holds most of it. */
export function shotOf(motes, effect, name, moves) {
    const world = motes.createWorld();
    const instance = world.play(effect, { seed: 1 });
    const shot = { name, frames: 0, velocity: moves ? 3 : 0, is2d: effect.dimensions === 2 };
    for (let frame = 1, most = 0; frame <= 45; frame++) {
        instance.moveTo([(shot.velocity * frame) / 60, 0, 0]);
        world.advance(1 / 60);
        // Later is better, while at least half as many are live as ever were.
        most = Math.max(most, world.counts().live);
        const bounds = instance.bounds();
        if (!bounds || 2 * world.counts().live < most) continue;
        const { min, max } = bounds;
        const center = [min.x + max.x, min.y + max.y, min.z + max.z].map((sum) => sum / 2);
        Object.assign(shot, {
            frames: frame,
            center,
            height: 0.8 * Math.max(max.x - min.x, max.y - min.y),
        });
    }
    world.dispose();
    return shot;
}

export function presetShots(motes) {
    return motes.presets.map((name) =>
        shotOf(
            motes,
            motes.loadPreset(name),
            name,
            motes.presetText(name).includes('"per_distance"'),
        ),
    );
}

function nativePixels({ name, frames, velocity, center, height }) {
    const file = join(game, "native.png");
    const view = [`--center=${center}`, "--height", height, "--size", `${size}x${size}`];
    const take = ["--time", frames / 60, "--move", `${velocity},0,0`, "--background", background];
    runMotes("render", name, "-o", file, ...view, ...take);
    return PNG.sync.read(readFileSync(file)).data;
}

function meanDistance(a, b) {
    let sum = 0;
    for (let i = 0; i < a.length; i++) if (i % 4 !== 3) sum += Math.abs(a[i] - b[i]);
    return sum / (0.75 * a.length);
}

/** The pictures may differ by a tenth of what the effect adds to its background. Returns that share. */
export function assertLikeNative(shot, pixels, label) {
    const native = nativePixels(shot);
    const empty = Buffer.alloc(native.length, `${background.slice(1)}ff`, "hex");
    const pair = Buffer.alloc(2 * native.length);
    pair.set(native);
    pair.set(pixels, native.length);
    keepPicture(label, size, 2 * size, pair);
    const [shown, error] = [meanDistance(native, empty), meanDistance(native, pixels)];
    assert(shown > 0.05, `${label} shows nothing`);
    assert(error < 0.1 * shown, `${label} differs by ${error} levels, and shows ${shown}`);
    return error / shown;
}
