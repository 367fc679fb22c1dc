// Small scenes for the tests to change and to look at.
import { createMotes } from "motes";
import { createParticles as createPixiParticles } from "motes/pixi";
import { createParticles } from "motes/three";
import * as PIXI from "pixi.js";
import * as THREE from "three";

export { PIXI, THREE };
export const motes = await createMotes();

/** One still square of a colour, a unit wide, with any other fields for its emitter. */
export function square(color, more = {}) {
    const emit = { bursts: [{ count: 1 }] };
    const draw = { texture: "builtin:square", ...more.draw };
    const emitter = { space: "local", emit, start: { life: 100, size: 1, color }, ...more, draw };
    return motes.readEffect({ motes: 1, emitters: [emitter] });
}

/** With the top row first. */
function pixelsOf(gl, size) {
    const pixels = new Uint8Array(4 * size * size);
    for (let y = 0; y < size; y++)
        gl.readPixels(0, size - 1 - y, size, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels, 4 * size * y);
    return pixels;
}

function colorAt(gl, size, x, y) {
    const pixel = new Uint8Array(4);
    gl.readPixels(x, size - 1 - y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [...pixel.subarray(0, 3)];
}

/** Resolves when the context has been lost, `meanwhile` has run, and the context is back. */
export async function loseContext(gl, meanwhile) {
    const extension = gl.getExtension("WEBGL_lose_context");
    const event = (name) =>
        new Promise((done) => gl.canvas.addEventListener(name, done, { once: true }));
    extension.loseContext();
    await event("webglcontextlost");
    await new Promise((done) => setTimeout(done));
    meanwhile();
    extension.restoreContext();
    await event("webglcontextrestored");
}

/** Gives the body a scene in which x and y run from -2 to 2, over 64 pixels unless told. */
export async function inThree(body, { size = 64, ...options } = {}) {
    const renderer = new THREE.WebGLRenderer(options);
    renderer.setSize(size, size);
    const gl = renderer.getContext();
    const it = {
        renderer,
        gl,
        scene: new THREE.Scene(),
        camera: new THREE.OrthographicCamera(-2, 2, 2, -2, 0.1, 100).translateZ(10),
        particles: await createParticles(),
        add(effect, x = 0, y = 0, z = 0) {
            const object = it.particles.create(effect, { seed: 1 });
            it.scene.add(object.translateX(x).translateY(y).translateZ(z));
            return object;
        },
        plane(material, z = 0, width = 1) {
            const geometry = new THREE.PlaneGeometry(width, width);
            const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(material));
            it.scene.add(mesh.translateZ(z));
            return mesh;
        },
        /** Draws a frame, and gives the colour at a place. */
        look(x = 0, y = 0) {
            it.particles.update(1 / 60);
            renderer.render(it.scene, it.camera);
            return it.colorAt(x, y);
        },
        colorAt: (x, y) => colorAt(gl, size, ((x + 2) * size) / 4, ((2 - y) * size) / 4),
        pixels: () => pixelsOf(gl, size),
    };
    try {
        return await body(it);
    } finally {
        it.particles.dispose();
        renderer.dispose();
        renderer.forceContextLoss();
    }
}

/** Gives the body a stage of 64 pixels unless told, on which a `square` is 16 pixels wide. */
export async function inPixi(body, { size = 64, ...options } = {}) {
    const renderer = new PIXI.WebGLRenderer();
    await renderer.init({ width: size, height: size, ...options });
    const it = {
        renderer,
        gl: renderer.gl,
        stage: new PIXI.Container(),
        particles: await createPixiParticles({ renderer }),
        add(effect, x = 32, y = 32, parent = it.stage, more = {}) {
            const container = it.particles.create(effect, { seed: 1, pixelsPerUnit: 16, ...more });
            container.position.set(x, y);
            return parent.addChild(container);
        },
        box: (color, x, y, width) => new PIXI.Graphics().rect(x, y, width, width).fill(color),
        look(x = 32, y = 32) {
            it.particles.update(1 / 60);
            renderer.render(it.stage);
            return it.colorAt(x, y);
        },
        colorAt: (x, y) => colorAt(renderer.gl, renderer.canvas.height, x, y),
        pixels: () => pixelsOf(renderer.gl, size),
    };
    try {
        return await body(it);
    } finally {
        it.particles.dispose();
        renderer.destroy();
    }
}

/** Plays as `motes render --move` does. */
export function playFor({ frames, velocity }, particles, moveTo) {
    particles.update(0);
    for (let frame = 1; frame <= frames; frame++) {
        moveTo((velocity * frame) / 60);
        particles.update(1 / 60);
    }
}
