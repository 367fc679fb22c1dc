// What run.js calls in the page. Each contender has a page of its own.
import { dt, type Contender, type Setup } from "./fountain.js";

const contenders: Record<string, (setup: Setup) => Promise<Contender>> = {
    "motes/three": async (setup) => (await import("./motes.js")).inThree(setup),
    "motes/pixi": async (setup) => (await import("./motes.js")).inPixi(setup),
    "three.quarks": async (setup) => (await import("./quarks.js")).quarks(setup),
    Babylon: async (setup) => (await import("./babylon.js")).babylon(setup),
    "particle-emitter, linked list": async (setup) =>
        (await import("./pixi-emitter.js")).inLinkedList(setup),
    "particle-emitter, ParticleContainer": async (setup) =>
        (await import("./pixi-emitter.js")).inParticleContainer(setup),
};

let drawCalls = 0;

// A frame is timed up to the draw call, with its uploads. Drawing in software would take the cores.
for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const name of [
        "drawArrays",
        "drawElements",
        "drawArraysInstanced",
        "drawElementsInstanced",
    ])
        if (name in prototype) Object.assign(prototype, { [name]: () => drawCalls++ });
}

let playing: Contender | undefined;
let engine: { frame(): void; dispose(): void } | undefined;

Object.assign(globalThis, {
    bench: {
        names: Object.keys(contenders),
        async start(name: string, setup: Setup) {
            playing = await contenders[name]?.(setup);
        },
        async startEngine(work: import("./engine.js").Work) {
            engine?.dispose();
            engine = await (await import("./engine.js")).engine(work);
        },
        run(frames: number, seconds = dt) {
            for (let i = 0; i < frames; i++) {
                drawCalls = 0;
                (playing ?? engine)?.frame(seconds);
                playing?.gl.flush();
            }
        },
        census() {
            const heights = playing?.heights() ?? [];
            return {
                drawCalls,
                live: heights.length,
                height: heights.reduce((a, b) => a + b, 0) / heights.length,
            };
        },
    },
});
