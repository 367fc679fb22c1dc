// @pixi/particle-emitter, on PixiJS 7, in each of the two containers that its authors recommend.
// All the emitters share one, and each emits once a frame at most.
import { Renderer, Texture } from "@pixi/core";
import type { Container } from "@pixi/display";
import { ParticleContainer } from "@pixi/particle-container";
import {
    Emitter,
    LinkedListContainer,
    type EmitterConfigV3,
    type LinkedListChild,
} from "@pixi/particle-emitter";
import { canvasSize, dt, fountain, placeOf, type Contender, type Setup } from "./fountain.js";

function ramp<T>(start: T, end: T): object {
    return { list: [start, end].map((value, time) => ({ time, value })) };
}

function hex(color: readonly number[]): string {
    return color
        .slice(0, 3)
        .map((it) =>
            Math.round(255 * it)
                .toString(16)
                .padStart(2, "0"),
        )
        .join("");
}

function configOf(rate: number, x: number): EmitterConfigV3 {
    const { life, spread, speed, gravity, size, color } = fountain;
    const particlesPerWave = Math.ceil(rate * dt);
    const motion = {
        accel: { x: 0, y: gravity },
        minStart: speed.min,
        maxStart: speed.max,
        rotate: false,
    };
    return {
        lifetime: life,
        frequency: particlesPerWave / rate,
        particlesPerWave,
        maxParticles: Math.ceil(rate * life.max),
        pos: { x, y: 0 },
        behaviors: [
            { type: "rotationStatic", config: { min: 270 - spread, max: 270 + spread } },
            { type: "moveAcceleration", config: motion },
            { type: "scale", config: { scale: ramp(size.start, size.end), minMult: 1 } },
            { type: "color", config: { color: ramp(hex(color.start), hex(color.end)) } },
            { type: "alpha", config: { alpha: ramp(color.start[3], color.end[3]) } },
            { type: "textureSingle", config: { texture: Texture.WHITE } },
        ],
    };
}

function inContainer(stage: Container, setup: Setup): Contender {
    const renderer = new Renderer({ width: canvasSize, height: canvasSize });
    const emitters = Array.from(
        { length: setup.instances },
        (_, i) => new Emitter(stage, configOf(setup.rate, placeOf(i, setup))),
    );
    return {
        gl: renderer.gl,
        frame(seconds) {
            for (const emitter of emitters) emitter.update(seconds);
            renderer.render(stage);
        },
        heights() {
            if (!(stage instanceof LinkedListContainer)) return stage.children.map(({ y }) => -y);
            const heights = [];
            let it = stage.firstChild as LinkedListChild | null;
            for (; it; it = it.nextChild) heights.push(-it.y);
            return heights;
        },
    };
}

export function inLinkedList(setup: Setup): Contender {
    return inContainer(new LinkedListContainer(), setup);
}

export function inParticleContainer(setup: Setup): Contender {
    const capacity = Math.ceil(setup.instances * setup.rate * fountain.life.max);
    return inContainer(
        new ParticleContainer(capacity, { vertices: true, position: true, tint: true }),
        setup,
    );
}
