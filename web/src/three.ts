// `motes/three`: effects as objects of a three.js scene.
import * as THREE from "three";
import type { Effect, ParameterValue } from "./effect.js";
import { Player, type EffectOptions } from "./hosts/player.js";
import { Stage } from "./hosts/stage.js";
import { Drawer, type Surroundings } from "./hosts/three-drawer.js";
import type { Instance } from "./instance.js";
import { createMotes, type LoadOptions, type Motes, type MotesOptions } from "./motes.js";
import type { WorldSettings } from "./options.js";
import type { World } from "./world.js";

export type { EffectOptions };

export interface ParticlesOptions extends MotesOptions, Omit<WorldSettings, "colorSpace"> {}

/** Loads the engine, and makes a world whose effects are objects of three.js. */
export async function createParticles(options: ParticlesOptions = {}): Promise<Particles> {
    const motes = await createMotes(options);
    return new Particles(motes, motes.createWorld(options));
}

/** three.js sets this material's state and draws nothing. The engine's shaders then draw. */
function placeholderMaterial(): THREE.Material {
    return new THREE.ShaderMaterial({
        name: "motes",
        vertexShader: "void main() { gl_Position = vec4(0.0); }",
        fragmentShader: "void main() { gl_FragColor = vec4(0.0); }",
        transparent: true,
        premultipliedAlpha: true,
        depthWrite: false,
        side: THREE.DoubleSide,
        forceSinglePass: true,
    });
}

/** A world of effects. Any number of scenes, cameras and renderers may show them. */
export class Particles implements Surroundings {
    readonly motes: Motes;
    /** For bodies, wind and events. Its space is the scene's. */
    readonly world: World;
    /** What lit particles are shaded by. Colours are sRGB. */
    light: Surroundings["light"] = {};
    /** The scene's depth from an earlier pass, which makes soft particles fade where they meet it. */
    depthTexture: THREE.Texture | null = null;
    /** @internal */
    readonly stage: Stage;
    /** @internal */
    readonly drawer: Drawer;
    /** @internal */
    readonly geometry = new THREE.BufferGeometry();
    /** @internal */
    readonly material = placeholderMaterial();
    #lastUpdate: number | undefined;

    /** @internal */
    constructor(motes: Motes, world: World) {
        this.motes = motes;
        this.world = world;
        this.stage = new Stage(motes, world);
        this.drawer = new Drawer(this.stage, this);
        this.geometry.boundingSphere = new THREE.Sphere();
    }

    /** An object that plays an effect, or the preset of this name, once it is in a scene. */
    create(effect: Effect | string, options: EffectOptions = {}): EffectObject {
        return new EffectObject(this, this.stage.effectOf(effect), options);
    }

    /** As `Motes.loadEffect`. */
    load(source: string | URL | object, options?: LoadOptions): Promise<Effect> {
        return this.motes.loadEffect(source, options);
    }

    /**
     * Gives each effect its object's pose, and lets `dt` seconds pass: by default, those since the
     * last call. Call it once in each frame, after moving things and before rendering.
     */
    update(dt?: number): void {
        if (dt !== undefined) {
            this.#lastUpdate = undefined;
            this.stage.advance(dt);
            return;
        }
        const now = performance.now() / 1000;
        const elapsed = now - (this.#lastUpdate ?? now);
        this.#lastUpdate = now;
        this.stage.advance(elapsed);
    }

    /** Gives back the memory and the textures that are not needed now, as between levels. */
    trim(): void {
        this.stage.trim();
    }

    /** Ends all its effects, and frees what it has in the engine and on the GPU. */
    dispose(): void {
        this.stage.dispose();
        this.geometry.dispose();
        this.material.dispose();
    }
}

export interface EffectObjectEventMap extends THREE.Object3DEventMap {
    /** Nothing is live and nothing more can be born. It then holds nothing in the engine. */
    ended: object;
}

const srgb = { r: 1, g: 1, b: 1 };

/**
 * An effect in a scene. It follows its parent, `visible`, `layers` and `renderOrder`, and waits
 * while it is under no `Scene`. The depth test and the stencil are those of its `material`, which
 * it shares with the other effects until it is given a clone.
 */
export class EffectObject extends THREE.Mesh<
    THREE.BufferGeometry,
    THREE.Material,
    EffectObjectEventMap
> {
    /** Multiplies the colour of all its particles. */
    readonly color = new THREE.Color();
    /** From 1 to 0, where nothing of it shows. */
    opacity = 1;
    /** @internal */
    readonly player: Player;
    /** @internal */
    drawnIn = -1;
    readonly #particles: Particles;

    /** @internal */
    constructor(particles: Particles, effect: Effect, options: EffectOptions) {
        super(particles.geometry, particles.material);
        this.name = effect.name;
        this.frustumCulled = false; // The engine culls it by its particles.
        this.#particles = particles;
        const node = {
            isOnStage: () => isInScene(this),
            poseMatrix: () => {
                this.updateWorldMatrix(true, false);
                return this.matrixWorld.elements;
            },
            onEnded: () => {
                this.dispatchEvent({ type: "ended" });
            },
        };
        this.player = new Player(particles.stage, node, effect, options);
    }

    /** Giving it another, such as an edit of its own, keeps its particles. */
    get effect(): Effect {
        return this.player.effect;
    }

    set effect(effect: Effect) {
        this.player.effect = effect;
    }

    /** For all else that can be set and read. Asking for it starts the effect, if that has not started. */
    get instance(): Instance {
        return this.player.instance;
    }

    /** Sets one of its effect's parameters, for now and for each later `play`. */
    set(name: string, value: ParameterValue): this {
        this.player.set(name, value);
        return this;
    }

    /** Starts it again, with no particles. */
    play(): this {
        this.player.play();
        return this;
    }

    /** Ends emission. It ends when its last particle has died. */
    stop(): this {
        this.player.stop();
        return this;
    }

    /** Has it take the object's new pose without emitting along the way. */
    teleport(): this {
        this.player.teleport();
        return this;
    }

    /** Ends it now, and takes it out of its parent. */
    override dispose(): void {
        this.player.kill();
        this.removeFromParent();
        this.dispatchEvent({ type: "dispose" });
    }

    /** A copy plays the same effect from its start. */
    override clone(recursive?: boolean): this {
        const copy = new EffectObject(this.#particles, this.effect, this.player.options);
        copy.color.copy(this.color);
        copy.opacity = this.opacity;
        return copy.copy(this, recursive) as this;
    }

    override raycast(): void {
        // Rays pass through particles.
    }

    override onAfterRender(
        renderer: THREE.WebGLRenderer,
        scene: THREE.Scene,
        camera: THREE.Camera,
        _geometry: THREE.BufferGeometry,
        material: THREE.Material,
    ): void {
        // A pass that overrides materials, as for depth or normals, has no particles.
        if (material === this.material) this.#particles.drawer.draw(this, renderer, scene, camera);
    }

    /** @internal */
    applyLook(): void {
        const { r, g, b } = this.color;
        if (r === 1 && g === 1 && b === 1) srgb.r = srgb.g = srgb.b = 1;
        else this.color.getRGB(srgb, THREE.SRGBColorSpace);
        this.player.setLook(srgb.r, srgb.g, srgb.b, this.opacity);
    }
}

function isInScene(object: THREE.Object3D): boolean {
    for (let it = object.parent; it !== null; it = it.parent) if ("isScene" in it) return true;
    return false;
}
