import { putParameter, type Effect, type ParameterValue } from "../effect.js";
import { core } from "../core.js";
import { MotesError } from "../error.js";
import type { Instance } from "../instance.js";
import type { PlayOptions } from "../options.js";
import type { Color } from "../values.js";
import { Pose } from "./pose.js";
import type { Stage } from "./stage.js";

/** How an object plays its effect. The object itself gives the pose. */
export interface EffectOptions extends Omit<
    PlayOptions,
    | "position"
    | "rotation"
    | "scale"
    | "axisScale"
    | "mirror"
    | "visible"
    | "sortKey"
    | "tint"
    | "opacity"
> {
    /** With false, gravity and other forces keep their strength when the object is scaled. */
    scaleForces?: boolean;
}

/** An object of a host's scene graph, as its player sees it. */
export interface SceneNode {
    /** Whether it is in a scene, and so plays. */
    isOnStage(): boolean;
    /** From its effect's own space to the world's, column by column. */
    poseMatrix(): ArrayLike<number>;
    /** Its instance has ended. */
    onEnded(): void;
}

/** Keeps an instance in step with an object of a scene graph. */
export class Player {
    readonly node: SceneNode;
    readonly #stage: Stage;
    readonly #options: EffectOptions;
    readonly #parameters: Record<string, ParameterValue>;
    readonly #pose = new Pose();
    readonly #tint: Color = { r: 1, g: 1, b: 1, a: 1 };
    #effect: Effect;
    #instance: Instance | undefined;
    #isAway = false;
    #wasPaused = false;
    /** It has been in a scene at an update. Until then, its object may not have been put in place. */
    #isPlaced = false;
    /** A bit for each of the modifiers that the pose has given the instance. */
    #shape = 0;
    #sortKey = 0;

    constructor(stage: Stage, node: SceneNode, effect: Effect, options: EffectOptions) {
        this.node = node;
        this.#stage = stage;
        this.#effect = effect;
        this.#options = options;
        this.#parameters = {};
        for (const [name, value] of Object.entries(options.parameters ?? {})) this.set(name, value);
        stage.players.add(this);
    }

    /** For a copy of the object. */
    get options(): EffectOptions {
        return { ...this.#options, parameters: { ...this.#parameters } };
    }

    get effect(): Effect {
        return this.#effect;
    }

    set effect(effect: Effect) {
        this.#instance?.swapEffect(effect);
        this.#effect = effect;
    }

    /** Starts it if it has not started. */
    get instance(): Instance {
        return this.#instance ?? this.#start();
    }

    /** Undefined if there is nothing to draw. */
    get drawn(): Instance | undefined {
        return this.#pose.isFlat || !this.#stage.players.has(this) ? undefined : this.#instance;
    }

    set(name: string, value: ParameterValue): void {
        putParameter(core.scratch, name, this.#effect.slot(name).parts, value); // For its errors.
        this.#parameters[name] = value;
        this.#instance?.set(name, value);
    }

    /** Has it start again, where the object is at the next update. */
    play(): void {
        this.kill();
        this.#instance = undefined;
        this.#stage.players.add(this);
    }

    /** Ends emission. One that has not started ends now. */
    stop(): void {
        if (this.#instance !== undefined) this.#instance.stop();
        else if (this.#stage.players.delete(this)) this.node.onEnded();
    }

    /** Ends it at once, and tells nobody. */
    kill(): void {
        this.#stage.players.delete(this);
        if (this.#instance === undefined || this.#stage.world.disposed) return;
        this.#stage.playerOf.delete(this.#instance);
        this.#instance.kill();
    }

    /** Gives the instance the object's pose. One that is out of the scene waits. */
    follow(): void {
        const isAway = !this.node.isOnStage();
        const instance = this.#instance;
        if (instance === undefined) {
            if (!isAway) this.#tryToStart();
            return;
        }
        const changes = isAway !== this.#isAway;
        if (changes) {
            if (isAway) this.#wasPaused = instance.info()?.paused ?? false;
            instance.setPaused(isAway || this.#wasPaused);
            this.#isAway = isAway;
        }
        if (isAway) return;
        const pose = this.#pose;
        const isFirst = !this.#isPlaced;
        this.#isPlaced = true;
        if (!pose.take(this.node.poseMatrix()) || pose.isFlat) return;
        if (changes || isFirst) instance.teleport(pose);
        else instance.move(pose);
        this.#reshape(instance);
        if (isFirst && instance.age() === 0) instance.restart(); // For its prewarm.
    }

    /** Moves it to the object's pose without emitting along the way. */
    teleport(): void {
        this.#pose.take(this.node.poseMatrix());
        this.#instance?.teleport(this.#pose);
        if (this.#instance !== undefined) this.#reshape(this.#instance);
    }

    /** The colour is in sRGB. */
    setLook(r: number, g: number, b: number, opacity: number): void {
        const tint = this.#tint;
        if (r === tint.r && g === tint.g && b === tint.b && opacity === tint.a) return;
        tint.r = r;
        tint.g = g;
        tint.b = b;
        tint.a = opacity;
        this.#instance?.setTint([r, g, b]);
        this.#instance?.setOpacity(Math.min(Math.max(opacity, 0), 1));
    }

    setSortKey(key: number): void {
        if (key !== this.#sortKey) this.#instance?.setSortKey(key);
        this.#sortKey = key;
    }

    #tryToStart(): void {
        try {
            this.#start();
            this.#isPlaced = true;
        } catch (error) {
            this.#stage.players.delete(this);
            if (!(error instanceof MotesError && error.code === "over_budget")) throw error;
            this.node.onEnded();
        }
    }

    #start(): Instance {
        const pose = this.#pose;
        pose.take(this.node.poseMatrix());
        const { position, rotation, scale, axisScale, mirror } = pose;
        const declared = this.#effect.parameters.map(({ name }) => name);
        const parameters = Object.entries(this.#parameters).filter(([name]) =>
            declared.includes(name),
        );
        const instance = this.#stage.world.play(this.#effect, {
            ...this.#options,
            ...{ position, rotation, scale, axisScale, mirror, scaleForces: this.#scalesForces() },
            parameters: Object.fromEntries(parameters),
        });
        Object.assign(this.#tint, { r: 1, g: 1, b: 1, a: 1 });
        this.#isAway = this.#isPlaced = false;
        this.#sortKey = 0;
        this.#shape = this.#shapeBits();
        this.#stage.players.add(this);
        this.#stage.playerOf.set(instance, this);
        return (this.#instance = instance);
    }

    #scalesForces(): boolean {
        return this.#options.scaleForces ?? this.#pose.scale !== 1;
    }

    #shapeBits(): number {
        return (
            Number(this.#pose.isStretched) +
            2 * Number(this.#pose.mirror) +
            4 * Number(this.#scalesForces())
        );
    }

    /** An instance pays for a modifier only while it has one. */
    #reshape(instance: Instance): void {
        const { axisScale, mirror, isStretched } = this.#pose;
        const shape = this.#shapeBits();
        if (shape !== this.#shape)
            instance.setModifiers({
                ...instance.modifiers(),
                axisScale,
                mirror,
                scaleForces: this.#scalesForces(),
            });
        else if (isStretched) instance.setAxisScale(axisScale);
        this.#shape = shape;
    }
}
