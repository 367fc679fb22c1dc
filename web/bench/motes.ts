import type { World } from "motes";
import { createParticles as createPixiParticles } from "motes/pixi";
import { createParticles } from "motes/three";
import * as PIXI from "pixi.js";
import * as THREE from "three";
import { canvasSize, fountain, placeOf, type Contender, type Setup } from "./fountain.js";

function effectOf({ rate }: Setup): object {
    const { life, spread, speed, gravity, size, color } = fountain;
    const emitter = {
        emit: { rate },
        start: { life, spread, speed, size: size.start },
        update: [{ type: "gravity", acceleration: [0, -gravity, 0] }],
        over_life: {
            size: { curve: [1, size.end / size.start].map((value, time) => [time, value]) },
            color: { curve: [color.start, color.end].map((value, time) => [time, value]) },
        },
        draw: { blend: "add" },
    };
    return { motes: 1, emitters: [emitter] };
}

function heightsIn(world: World, scale: number): number[] {
    return world.instances().flatMap((it) =>
        it
            .emitter(0)
            .particles()
            .map(({ position }) => position.y / scale),
    );
}

export function threeScene(): {
    renderer: THREE.WebGLRenderer;
    scene: THREE.Scene;
    camera: THREE.Camera;
} {
    const renderer = new THREE.WebGLRenderer();
    renderer.setSize(canvasSize, canvasSize);
    return {
        renderer,
        scene: new THREE.Scene(),
        camera: new THREE.PerspectiveCamera().translateZ(40),
    };
}

export async function inThree(setup: Setup): Promise<Contender> {
    const { renderer, scene, camera } = threeScene();
    const particles = await createParticles();
    const effect = particles.motes.readEffect(effectOf(setup));
    for (let i = 0; i < setup.instances; i++)
        scene.add(particles.create(effect).translateX(placeOf(i, setup)));
    return {
        gl: renderer.getContext(),
        frame(seconds) {
            particles.update(seconds);
            renderer.render(scene, camera);
        },
        heights: () => heightsIn(particles.world, 1),
    };
}

export async function inPixi(setup: Setup): Promise<Contender> {
    const renderer = new PIXI.WebGLRenderer();
    await renderer.init({ width: canvasSize, height: canvasSize });
    const particles = await createPixiParticles({ renderer });
    const effect = particles.motes.readEffect(effectOf(setup));
    const stage = new PIXI.Container({ x: canvasSize / 2, y: canvasSize / 2 });
    for (let i = 0; i < setup.instances; i++)
        stage.addChild(particles.create(effect, { pixelsPerUnit: 1 })).x = placeOf(i, setup);
    return {
        gl: renderer.gl,
        frame(seconds) {
            particles.update(seconds);
            renderer.render(stage);
        },
        heights: () => heightsIn(particles.world, -1),
    };
}
