import type { Callbacks, Profiler } from "./callbacks.js";
import type { Axes, DepthRange } from "./camera.js";
import { core } from "./core.js";
import { Effect, putParameter, type ParameterValue } from "./effect.js";
import { MotesError } from "./error.js";
import * as C from "./generated/c.js";
import { modifiersArgument, type Modifiers } from "./instance.js";
import { constantOf, type TransformLike, type Vec3Like } from "./values.js";

export type ColorSpace = keyof typeof C.ColorSpaceEnum;

/** What an effect may cost. What is left out has no limit. */
export interface Budget {
    maxInstances?: number;
    /** What happens when it is played with its most instances; by default "replace_oldest". */
    atCap?: keyof typeof C.AtCapEnum;
    /** Beyond this, detail falls with distance. */
    fullDetailDistance?: number;
    /** Beyond this an instance sleeps. */
    sleepDistance?: number;
    /** It sleeps while it is hidden, or out of every viewer's picture. */
    sleepUnseen?: boolean;
}

export interface WorldSettings {
    /** Steps a second; by default 60. */
    stepRate?: number;
    /** `advance` skips what a frame has beyond this; by default 0.25. */
    maxFrameSeconds?: number;
    /** Live at once; by default 16 million. */
    maxParticles?: number;
    /** Gives seeds to instances played without one. */
    seed?: number | bigint;
    /** 100 for centimetres; by default 1. */
    unitsPerMeter?: number;
    /** By default "y_up". */
    axes?: Axes;
    /** Of draw lists; by default "srgb", as all other colours are. */
    colorSpace?: ColorSpace;
    /** Of the host's cameras. By default nothing is too near or too far to draw. */
    depthRange?: DepthRange;
    /** Of each effect that `setBudget` has not named. */
    budget?: Budget;
    profiler?: Profiler;
}

export interface PlayOptions extends TransformLike, Modifiers {
    /** Without one, each instance gets another. */
    seed?: number | bigint;
    /** In force from the start, prewarm included. */
    parameters?: Readonly<Record<string, ParameterValue>>;
    /** From 0 to 1; by default 1. */
    detail?: number;
    /** It stays until it is stopped or killed. */
    keepAlive?: boolean;
    /** A whole number, which comes back when it has ended. */
    userData?: number;
    /** What its particles inherit. Without one, that is measured from its moves. */
    velocity?: Vec3Like;
    priority?: number;
    layer?: number;
    sortKey?: number;
    /** By default all bits. */
    cameraMask?: number;
    visible?: boolean;
    emitting?: boolean;
    /** With false, each emitter starts empty. */
    prewarm?: boolean;
}

/** A ball that pushes the particles of emitters that have `external_forces`, by accelerations. */
export interface ForceField {
    position?: Vec3Like;
    radius: number;
    /** The share of the radius over which it fades, from 0 to 1. */
    falloff?: number;
    /** Toward `position`. A negative one repels. */
    attraction?: number;
    /** Round `axis`, which by default points up. */
    vortex?: number;
    axis?: Vec3Like;
    /** The same all through the ball. */
    acceleration?: Vec3Like;
    drag?: number;
}

/** C takes 0 for the default, which is not what a 0 in JavaScript says. */
export function refuseZero<T extends object>(options: T, ...names: (keyof T & string)[]): void {
    const zero = names.find((name) => options[name] === 0);
    if (zero !== undefined) throw new MotesError("invalid_argument", `${zero} must not be 0`);
}

export function budgetArgument(budget: Budget): number {
    return core.struct(C.Budget, { ...budget, atCap: constantOf(C.AtCapEnum, budget.atCap) });
}

export function settingsArgument(settings: WorldSettings, callbacks: Callbacks): number {
    refuseZero(settings, "stepRate", "maxFrameSeconds", "maxParticles", "unitsPerMeter");
    return core.struct(C.WorldSettings, {
        ...settings,
        axes: constantOf(C.AxesEnum, settings.axes),
        colorSpace: constantOf(C.ColorSpaceEnum, settings.colorSpace),
        depthRange: constantOf(C.DepthEnum, settings.depthRange),
        budget: settings.budget && budgetArgument(settings.budget),
        profiler: settings.profiler && callbacks.forProfiler(settings.profiler),
    });
}

export function playArgument(effect: Effect, options: PlayOptions): number {
    if (!(effect instanceof Effect))
        throw new MotesError(
            "invalid_argument",
            "that is not an effect; loadPreset and loadEffect give one",
        );
    refuseZero(options, "scale", "cameraMask");
    const given = Object.entries(options.parameters ?? {});
    const parameters = core.array(
        C.Parameter,
        given.map(([name]) => ({ name, parts: effect.slot(name).parts })),
    );
    for (const [i, [name, value]] of given.entries()) {
        const at = parameters + i * C.Parameter.size + C.Parameter.at.value;
        putParameter(at, name, effect.slot(name).parts, value);
    }
    return core.struct(C.PlayOptions, {
        ...options,
        hasSeed: options.seed !== undefined,
        hasDetail: options.detail !== undefined,
        hasVelocity: options.velocity !== undefined,
        hidden: options.visible === false,
        notEmitting: options.emitting === false,
        skipPrewarm: options.prewarm === false,
        modifiers: modifiersArgument(options),
        parameters,
        parameterCount: given.length,
    });
}
