// Babylon's CPU particles, instanced, with their capacity set. Colour takes the built-in step toward
// `colorDead`, which is cheaper than a gradient, and the scene has its most aggressive priority.
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import "@babylonjs/core/Particles/particleSystemComponent.js";
import { Scene, ScenePerformancePriority } from "@babylonjs/core/scene.js";
import { canvasSize, dt, fountain, placeOf, type Contender, type Setup } from "./fountain.js";

function systemOf(rate: number, x: number, scene: Scene, texture: RawTexture): ParticleSystem {
    const { life, spread, speed, gravity, size, color } = fountain;
    const system = new ParticleSystem("fountain", Math.ceil(rate * life.max), scene);
    // A square of directions whose mean lean is the cone's.
    const lean = 0.87 * Math.sin((spread * Math.PI) / 180);
    const up = (1 + Math.cos((spread * Math.PI) / 180)) / 2;
    system.createPointEmitter(new Vector3(-lean, up, -lean), new Vector3(lean, up, lean));
    system.particleTexture = texture;
    system.blendMode = ParticleSystem.BLENDMODE_ONEONE;
    system.emitter = new Vector3(x, 0, 0);
    system.updateSpeed = dt;
    system.emitRate = rate;
    system.minLifeTime = life.min;
    system.maxLifeTime = life.max;
    system.minEmitPower = speed.min;
    system.maxEmitPower = speed.max;
    system.gravity = new Vector3(0, -gravity, 0);
    system.color1 = system.color2 = Color4.FromArray(color.start);
    system.colorDead = Color4.FromArray(color.end);
    system.addSizeGradient(0, size.start).addSizeGradient(1, size.end);
    system.start();
    return system;
}

export async function babylon(setup: Setup): Promise<Contender> {
    const canvas = Object.assign(document.createElement("canvas"), {
        width: canvasSize,
        height: canvasSize,
    });
    const scene = new Scene(new Engine(canvas));
    scene.performancePriority = ScenePerformancePriority.Aggressive;
    scene.useConstantAnimationDeltaTime = true;
    let ratio = 1;
    scene.getAnimationRatio = () => ratio;
    scene.activeCamera = new FreeCamera("camera", new Vector3(0, 0, -40), scene);
    const texture = RawTexture.CreateRGBATexture(new Uint8Array(4).fill(255), 1, 1, scene);
    const systems = Array.from({ length: setup.instances }, (_, i) =>
        systemOf(setup.rate, placeOf(i, setup), scene, texture),
    );
    await scene.whenReadyAsync();
    return {
        gl: canvas.getContext("webgl2") as WebGL2RenderingContext,
        frame(seconds) {
            ratio = seconds / dt;
            scene.render();
        },
        heights: () => systems.flatMap((it) => it.particles.map(({ position }) => position.y)),
    };
}
