import * as THREE from "three";
import type { Camera } from "../camera.js";
import type { SceneLight, TargetSpace } from "../scene.js";
import { at } from "../values.js";
import type { RenderOptions } from "../webgl.js";
import type { Player } from "./player.js";
import type { Stage } from "./stage.js";
import { Output } from "./three-output.js";

/** An effect's object, as the drawer sees it. */
export interface Drawn extends THREE.Mesh {
    readonly player: Player;
    /** The renderer's frame in which an earlier object has drawn this one, or -1. */
    drawnIn: number;
    applyLook(): void;
}

function isEffect(object: THREE.Object3D): object is Drawn {
    return "player" in object;
}

/** What the host says of its scene. */
export interface Surroundings {
    light: Omit<SceneLight, "fog" | "fogDistance">;
    depthTexture: THREE.Texture | null;
}

/** Renders inside a render, as of a mirror, have lists of their own. */
const deepestRender = 2;

const clipPoint = new THREE.Vector4();
const viewPoint = new THREE.Vector3();

/**
 * three.js has linear and squared fog, and the engine's is exponential. This is the engine's
 * distance that hides as much at the object's place. With 0 there is no fog.
 */
function fogDistanceAt(
    object: THREE.Object3D,
    fog: THREE.Scene["fog"],
    camera: THREE.Camera,
): number {
    if (!fog) return 0;
    viewPoint.setFromMatrixPosition(object.matrixWorld).applyMatrix4(camera.matrixWorldInverse);
    const depth = Math.max(-viewPoint.z, 0);
    const thickness =
        fog instanceof THREE.FogExp2
            ? (fog.density * depth) ** 2
            : -Math.log(1 - 0.9999 * THREE.MathUtils.smoothstep(depth, fog.near, fog.far));
    return thickness > 1e-3 ? viewPoint.length() / thickness : 0;
}

/** Draws effects where three.js comes to them in its list of transparent objects. */
export class Drawer {
    readonly #stage: Stage;
    readonly #surroundings: Surroundings;
    readonly #output = new Output();
    readonly #viewport = new THREE.Vector4();
    readonly #camera: Camera = { view: [], projection: [], width: 0, height: 0 };
    readonly #target = { viewport: new Float32Array(4), leastDepth: -1 } satisfies TargetSpace;
    readonly #light: SceneLight & { fog: THREE.RGB } = { fog: { r: 0, g: 0, b: 0 } };
    readonly #options: RenderOptions = { target: this.#target, light: this.#light };
    /** Where in the render list the last run ended. */
    #cursor = 0;

    constructor(stage: Stage, surroundings: Surroundings) {
        this.#stage = stage;
        this.#surroundings = surroundings;
    }

    /** Draws the object, and the effects that three.js would draw straight after it. */
    draw(
        first: Drawn,
        renderer: THREE.WebGLRenderer,
        scene: THREE.Scene,
        camera: THREE.Camera,
    ): void {
        const isDrawn = first.drawnIn === renderer.info.render.frame;
        first.drawnIn = -1;
        if (isDrawn) return;
        this.#stage.startRun();
        this.#add(first);
        const fogDistance = fogDistanceAt(first, scene.fog, camera);
        this.#addFollowers(first, renderer, scene, camera, fogDistance);
        this.#describeView(renderer, camera);
        const list = this.#stage.listOfRun(this.#camera);
        if (list === undefined || list.count === 0) return;

        this.#describeScene(renderer, scene, fogDistance);
        this.#output.update(renderer, camera, first.material as THREE.Material);
        this.#options.linearTarget = this.#output.isLinear;
        this.#options.finish = this.#output.finish;
        const gl = renderer.getContext() as WebGL2RenderingContext;
        renderer.info.render.calls += this.#stage.rendererFor(gl).draw(list, this.#options);
    }

    #add(object: Drawn): void {
        object.applyLook();
        this.#stage.addToRun(object.player);
    }

    #addFollowers(
        first: Drawn,
        renderer: THREE.WebGLRenderer,
        scene: THREE.Scene,
        camera: THREE.Camera,
        fogDistance: number,
    ): void {
        const items = this.#findInRenderList(first, renderer, scene, camera);
        if (items === undefined) return;
        const { groupOrder, renderOrder, geometry, material } = at(items, this.#cursor);
        while (++this.#cursor < items.length) {
            const item = at(items, this.#cursor);
            const { object } = item;
            // Only this stage's effects have its geometry.
            if (item.geometry !== geometry || item.material !== material || !isEffect(object))
                return;
            if (item.groupOrder !== groupOrder || item.renderOrder !== renderOrder) return;
            if (!object.layers.test(camera.layers)) return;
            if (
                Math.abs(fogDistanceAt(object, scene.fog, camera) - fogDistance) >
                0.05 * fogDistance
            )
                return;
            object.drawnIn = renderer.info.render.frame;
            this.#add(object);
        }
    }

    /** The list that is being drawn is the one that has the object at its depth for this camera. */
    #findInRenderList(
        object: Drawn,
        renderer: THREE.WebGLRenderer,
        scene: THREE.Scene,
        camera: THREE.Camera,
    ): readonly THREE.RenderItem[] | undefined {
        clipPoint.setFromMatrixPosition(object.matrixWorld);
        clipPoint.applyMatrix4(camera.matrixWorldInverse).applyMatrix4(camera.projectionMatrix);
        for (let depth = 0; depth <= deepestRender; depth++) {
            const items = renderer.renderLists.get(scene, depth).transparent;
            for (let i = 0; i < items.length; i++) {
                const index = (this.#cursor + i) % items.length;
                const item = at(items, index);
                if (item.object !== object) continue;
                const difference = Math.abs(Math.abs(item.z) - Math.abs(clipPoint.z));
                if (renderer.sortObjects && difference > 1e-9 * (1 + Math.abs(item.z))) break;
                this.#cursor = index;
                return items;
            }
        }
        return undefined;
    }

    #describeView(renderer: THREE.WebGLRenderer, camera: THREE.Camera): void {
        const viewport = renderer.getCurrentViewport(this.#viewport);
        viewport.toArray(this.#target.viewport);
        this.#target.leastDepth = camera.reversedDepth ? 0 : -1;
        this.#camera.view = camera.matrixWorldInverse.elements;
        this.#camera.projection = camera.projectionMatrix.elements;
        this.#camera.width = viewport.z;
        this.#camera.height = viewport.w;
    }

    #describeScene(renderer: THREE.WebGLRenderer, scene: THREE.Scene, fogDistance: number): void {
        const { light, depthTexture } = this.#surroundings;
        this.#light.direction = light.direction;
        this.#light.color = light.color;
        this.#light.ambient = light.ambient;
        this.#light.fogDistance = fogDistance;
        scene.fog?.color.getRGB(this.#light.fog, THREE.SRGBColorSpace);

        // A texture that is being drawn into cannot be read, and a logarithmic depth is not ours.
        const isUsable =
            depthTexture !== null &&
            depthTexture !== renderer.getRenderTarget()?.depthTexture &&
            !renderer.capabilities.logarithmicDepthBuffer;
        const made = isUsable
            ? (renderer.properties.get(depthTexture) as { __webglTexture?: WebGLTexture })
            : undefined;
        this.#options.depthTexture = made?.__webglTexture;
        this.#options.sceneDepth = made?.__webglTexture !== undefined;
    }
}
