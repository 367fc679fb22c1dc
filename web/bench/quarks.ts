// One BatchedRenderer draws all the systems at once, with plain billboards in world space.
import * as THREE from "three";
import * as Q from "three.quarks";
import { fountain, placeOf, type Contender, type Setup } from "./fountain.js";
import { threeScene } from "./motes.js";

function systemOf(rate: number, material: THREE.Material): Q.ParticleSystem {
    const { life, spread, speed, gravity, size, color } = fountain;
    const growth = size.end / size.start - 1;
    const line = new Q.Bezier(1, 1 + growth / 3, 1 + (2 * growth) / 3, 1 + growth);
    const ends = [color.start, color.end];
    const gradient = new Q.Gradient(
        ends.map(([r, g, b], time) => [new Q.Vector3(r, g, b), time]),
        ends.map((it, time) => [it[3], time]),
    );
    return new Q.ParticleSystem({
        material,
        worldSpace: true,
        shape: new Q.ConeEmitter({ radius: 1e-4, angle: THREE.MathUtils.degToRad(spread) }),
        emissionOverTime: new Q.ConstantValue(rate),
        startLife: new Q.IntervalValue(life.min, life.max),
        startSpeed: new Q.IntervalValue(speed.min, speed.max),
        startSize: new Q.ConstantValue(size.start),
        behaviors: [
            new Q.ApplyForce(new Q.Vector3(0, -1, 0), new Q.ConstantValue(gravity)),
            new Q.SizeOverLife(new Q.PiecewiseBezier([[line, 0]])),
            new Q.ColorOverLife(gradient),
        ],
    });
}

export function quarks(setup: Setup): Contender {
    const { renderer, scene, camera } = threeScene();
    const material = new THREE.MeshBasicMaterial({
        blending: THREE.AdditiveBlending,
        transparent: true,
    });
    const batches = new Q.BatchedRenderer();
    scene.add(batches);
    const systems = Array.from({ length: setup.instances }, (_, i) => {
        const system = systemOf(setup.rate, material);
        scene.add(system.emitter.translateX(placeOf(i, setup)).rotateX(-Math.PI / 2));
        batches.addSystem(system);
        return system;
    });
    return {
        gl: renderer.getContext(),
        frame(seconds) {
            batches.update(seconds);
            renderer.render(scene, camera);
        },
        heights: () =>
            systems.flatMap((it) =>
                it.particles.slice(0, it.particleNum).map(({ position }) => position.y),
            ),
    };
}
