// `motes/pixi`: effects as containers of a PixiJS 8 stage.
import * as PIXI from "pixi.js";
import type { Effect, ParameterValue } from "./effect.js";
import { MotesError } from "./error.js";
import { Drawer } from "./hosts/pixi-drawer.js";
import { Player, type EffectOptions } from "./hosts/player.js";
import { Stage } from "./hosts/stage.js";
import type { Instance } from "./instance.js";
import { createMotes, type LoadOptions, type Motes, type MotesOptions } from "./motes.js";
import type { WorldSettings } from "./options.js";
import type { World } from "./world.js";

export interface ParticlesOptions
    extends
        MotesOptions,
        Omit<WorldSettings, "axes" | "colorSpace" | "depthRange" | "unitsPerMeter"> {}

export interface ContainerOptions extends EffectOptions {
    /** Pixels for each of the effect's units: by default 100, or 1 for an imported 2D effect. */
    pixelsPerUnit?: number;
    /**
     * The ancestor in which its particles stay when it moves; by default its parent. For a trail
     * behind a ship that it is a child of, name the container that the ship moves in.
     */
    space?: PIXI.Container;
}

/**
 * Loads the engine, and makes a world whose effects are containers. With a ticker, as an
 * `Application` has, it updates itself before each frame is rendered.
 */
export async function createParticles(
    app: { renderer: PIXI.Renderer; ticker?: PIXI.Ticker },
    options: ParticlesOptions = {},
): Promise<Particles> {
    if (!(app.renderer instanceof PIXI.WebGLRenderer) || app.renderer.context.webGLVersion !== 2)
        throw new MotesError(
            "graphics_error",
            'motes/pixi needs WebGL 2: give PixiJS the preference "webgl"',
        );
    const motes = await createMotes(options);
    return new Particles(motes, motes.createWorld({ ...options, axes: "y_down" }), app.ticker);
}

/** A world of effects. */
export class Particles {
    readonly motes: Motes;
    /** For bodies, wind and events. It is in the pixels of each effect's `space`. */
    readonly world: World;
    /** @internal */
    readonly stage: Stage;
    /** @internal */
    readonly drawer: Drawer;
    readonly #ticker: PIXI.Ticker | undefined;

    /** @internal */
    constructor(motes: Motes, world: World, ticker: PIXI.Ticker | undefined) {
        this.motes = motes;
        this.world = world;
        this.stage = new Stage(motes, world);
        this.drawer = new Drawer(this.stage);
        this.#ticker = ticker;
        // After the game's own listeners have moved things, and before the application renders.
        ticker?.add(this.#tick, undefined, PIXI.UPDATE_PRIORITY.LOW + 1);
    }

    /** A container that plays an effect, or the preset of this name, once it has a parent. */
    create(effect: Effect | string, options: ContainerOptions = {}): EffectContainer {
        return new EffectContainer(this, this.stage.effectOf(effect), options);
    }

    /** As `Motes.loadEffect`. It takes a config of @pixi/particle-emitter as it is. */
    load(source: string | URL | object, options?: LoadOptions): Promise<Effect> {
        return this.motes.loadEffect(source, options);
    }

    /** Gives each effect its container's pose, and lets `dt` seconds pass. A ticker calls this. */
    update(dt: number): void {
        this.stage.advance(dt);
    }

    /** Gives back the memory and the textures that are not needed now, as between levels. */
    trim(): void {
        this.stage.trim();
    }

    /** Ends all its effects, and frees what it has in the engine and on the GPU. */
    dispose(): void {
        // A ticker that has been destroyed has no listeners to search.
        if (this.#ticker?.count) this.#ticker.remove(this.#tick);
        this.stage.dispose();
    }

    readonly #tick = (ticker: PIXI.Ticker): void => {
        this.update(ticker.deltaMS / 1000);
    };
}

/**
 * An effect on a stage. It follows its parent, visibility, `zIndex`, render layer, `alpha`, `tint`,
 * masks and filters, and waits while it has no parent. It emits "ended" when nothing is live and
 * nothing more can be born.
 */
export class EffectContainer extends PIXI.RenderContainer {
    readonly pixelsPerUnit: number;
    /** The ancestor in which its particles stay, if that is not its parent. */
    space: PIXI.Container | undefined;
    /** @internal */
    readonly player: Player;
    /** @internal */
    readonly drawer: Drawer;
    /** @internal Its place among the renderer's instructions. */
    place: { instructions: PIXI.InstructionSet | undefined; index: number } = {
        instructions: undefined,
        index: 0,
    };
    /** @internal An earlier container has drawn this one. */
    isDrawn = false;
    readonly #toSpace = new PIXI.Matrix();
    readonly #pose = new Float64Array(16);

    /** @internal */
    constructor(particles: Particles, effect: Effect, options: ContainerOptions) {
        super({ label: effect.name });
        this.pixelsPerUnit =
            options.pixelsPerUnit ?? (effect.imported && effect.dimensions === 2 ? 1 : 100);
        this.space = options.space;
        this.drawer = particles.drawer;
        this.addBounds = this.#addBounds.bind(this);
        const node = {
            isOnStage: () => this.parent !== null,
            poseMatrix: () => this.#poseMatrix(),
            onEnded: () => this.emit("ended"),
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

    /** Has it take the container's new pose without emitting along the way. */
    teleport(): this {
        this.player.teleport();
        return this;
    }

    override destroy(options?: PIXI.DestroyOptions): void {
        this.player.kill();
        super.destroy(options);
    }

    override render(renderer: PIXI.Renderer): void {
        this.drawer.draw(this, renderer as PIXI.WebGLRenderer);
    }

    /** @internal */
    override collectRenderablesSimple(
        instructions: PIXI.InstructionSet,
        renderer: PIXI.Renderer,
        layer: PIXI.RenderLayer,
    ): void {
        super.collectRenderablesSimple(instructions, renderer, layer);
        this.place.instructions = instructions;
        this.place.index = instructions.instructions.lastIndexOf(
            this,
            instructions.instructionSize - 1,
        );
    }

    /** @internal From its own pixels to those of its space. The next call writes over the matrix. */
    toSpace(): PIXI.Matrix {
        this.updateLocalTransform();
        const matrix = this.#toSpace.copyFrom(this.localTransform);
        if (this.space === undefined) return matrix;
        for (let it = this.parent; it !== null && it !== this.space; it = it.parent) {
            it.updateLocalTransform();
            matrix.prepend(it.localTransform);
        }
        return matrix;
    }

    #poseMatrix(): Float64Array {
        this.onViewUpdate(); // Its bounds change in each frame.
        const { a, b, c, d, tx, ty } = this.toSpace();
        const unit = this.pixelsPerUnit;
        const pose = this.#pose;
        pose[0] = a * unit;
        pose[1] = b * unit;
        pose[4] = c * unit;
        pose[5] = d * unit;
        pose[10] = Math.sqrt(a * a + b * b) * unit;
        pose[12] = tx;
        pose[13] = ty;
        pose[15] = 1;
        return pose;
    }

    #addBounds(bounds: PIXI.BoundsData): void {
        const box = this.player.drawn?.bounds();
        if (box === undefined || !(bounds instanceof PIXI.Bounds)) return;
        const { min, max } = box;
        bounds.addFrame(min.x, min.y, max.x, max.y, this.toSpace().invert());
    }
}
