import type { Camera } from "../camera.js";
import type { DrawList, DrawOptions } from "../draw-list.js";
import type { Effect } from "../effect.js";
import type { Instance } from "../instance.js";
import type { Motes } from "../motes.js";
import { at } from "../values.js";
import { Renderer } from "../webgl.js";
import type { World } from "../world.js";
import type { Player } from "./player.js";

function follow(player: Player): void {
    player.follow();
}

/** What `motes/three` and `motes/pixi` share: a world whose instances follow a scene graph. */
export class Stage {
    readonly motes: Motes;
    readonly world: World;
    /** Those that play, or wait to. */
    readonly players = new Set<Player>();
    readonly playerOf = new Map<Instance, Player>();
    readonly #presets = new Map<string, Effect>();
    readonly #renderers = new Map<WebGL2RenderingContext, Renderer>();
    readonly #run: Instance[] = [];
    readonly #options: DrawOptions & { instanceCount: number };

    constructor(motes: Motes, world: World) {
        this.motes = motes;
        this.world = world;
        this.#options = {
            into: motes.createDrawList(),
            instances: this.#run,
            instanceCount: 0,
            compact: true,
        };
    }

    /** A name is a preset's. */
    effectOf(effect: Effect | string): Effect {
        if (typeof effect !== "string") return effect;
        let preset = this.#presets.get(effect);
        if (!preset || preset.disposed)
            this.#presets.set(effect, (preset = this.motes.loadPreset(effect)));
        return preset;
    }

    advance(dt: number): void {
        this.players.forEach(follow);
        this.world.advance(dt);
        const ended = this.world.ended();
        for (let i = 0; i < ended.length; i++) {
            const player = this.playerOf.get(at(ended, i).instance);
            player?.kill();
            player?.node.onEnded();
        }
    }

    /** Objects that the host draws one after another are a run, and share their draw calls. */
    startRun(): void {
        this.#options.instanceCount = 0;
    }

    /** It is drawn over those before it. */
    addToRun(player: Player): void {
        const instance = player.drawn;
        if (instance === undefined) return;
        player.setSortKey(this.#options.instanceCount);
        this.#run[this.#options.instanceCount++] = instance;
    }

    /** Undefined if it has nothing to draw. */
    listOfRun(camera: Camera): DrawList | undefined {
        return this.#options.instanceCount > 0
            ? this.world.drawList(camera, this.#options)
            : undefined;
    }

    rendererFor(gl: WebGL2RenderingContext): Renderer {
        let renderer = this.#renderers.get(gl);
        if (renderer === undefined) this.#renderers.set(gl, (renderer = new Renderer(gl)));
        return renderer;
    }

    trim(): void {
        this.world.trim();
        this.#options.into?.dispose();
        this.#options.into = this.motes.createDrawList();
        this.#run.length = 0;
        for (const renderer of this.#renderers.values()) renderer.forgetTextures();
    }

    dispose(): void {
        this.players.clear();
        this.playerOf.clear();
        for (const renderer of this.#renderers.values()) renderer.dispose();
        this.#renderers.clear();
        for (const preset of this.#presets.values()) preset.dispose();
        this.#options.into?.dispose();
        this.world.dispose();
    }
}
