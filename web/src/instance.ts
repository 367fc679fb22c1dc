import { core } from "./core.js";
import { parameterOf, putParameter } from "./effect.js";
import type { Effect, Parameter, ParameterValue } from "./effect.js";
import { Emitter } from "./emitter.js";
import { MotesError } from "./error.js";
import * as C from "./generated/c.js";
import { colorArgument, transformArgument, vec3Argument } from "./arguments.js";
import { bytesOf } from "./module.js";
import { hashText } from "./values.js";
import type {
    Bounds,
    Color,
    ColorLike,
    Transform,
    TransformLike,
    Vec3,
    Vec3Like,
} from "./values.js";
import type { Counts, SaveOptions, World } from "./world.js";

/** What the host changes in one instance of any effect. */
export interface Modifiers {
    /** Multiplies the colour of all its particles. */
    tint?: ColorLike;
    /** From 1 to 0, where nothing of it shows. */
    opacity?: number;
    /** Stretches it along its own axes. */
    axisScale?: Vec3Like;
    /** Flips it along its own x. */
    mirror?: boolean;
    /** Gravity, and every other length, is scaled with the instance. */
    scaleForces?: boolean;
}

/** What the host has set in an instance, and what has become of it. */
export type InstanceInfo = C.Info;

export function modifiersArgument(modifiers: Modifiers): number {
    const { tint, opacity } = modifiers;
    const flags = { hasTint: tint !== undefined, hasOpacity: opacity !== undefined };
    return core.struct(C.Modifiers, { ...modifiers, ...flags });
}

/**
 * One playing of an effect. Once it has ended, what would change it returns false, and what would
 * read it returns undefined. An argument that is out of range throws.
 */
export class Instance {
    readonly world: World;
    /** The same in any world that has had the same calls, and after a restore. */
    readonly handle: bigint;
    /** What it plays. */
    effect: Effect;

    /** @internal */
    constructor(world: World, handle: bigint, effect: Effect) {
        this.world = world;
        this.handle = handle;
        this.effect = effect;
    }

    /** Ends emission. It ends when its last particle has died. */
    stop(): boolean {
        return core.accepted(core.c._motes_instance_stop(this.world.pointer, this.handle));
    }

    /** Ends it and its particles now. */
    kill(): boolean {
        return core.accepted(core.c._motes_instance_kill(this.world.pointer, this.handle));
    }

    restart(): boolean {
        return core.accepted(core.c._motes_instance_restart(this.world.pointer, this.handle));
    }

    setPaused(paused: boolean): boolean {
        return this.#set(core.c._motes_instance_set_paused, Number(paused));
    }

    setTimeScale(scale: number): boolean {
        return this.#set(core.c._motes_instance_set_time_scale, scale);
    }

    /** From 0 to 1. It thins the births of emitters that have a `min_detail`. */
    setDetail(detail: number): boolean {
        return this.#set(core.c._motes_instance_set_detail, detail);
    }

    /** With false, its rates, bursts and durations stand still. Live particles go on. */
    setEmitting(emitting: boolean): boolean {
        return this.#set(core.c._motes_instance_set_emitting, Number(emitting));
    }

    /** When room is short, births of a higher priority come first. */
    setPriority(priority: number): boolean {
        return this.#set(core.c._motes_instance_set_priority, priority);
    }

    /** Puts it to sleep whatever its budget says, or with false leaves it to the budget again. */
    setAsleep(asleep: boolean): boolean {
        return this.#set(core.c._motes_instance_set_asleep, Number(asleep));
    }

    /** A hidden instance is simulated, and is in no draw list. */
    setVisible(visible: boolean): boolean {
        return this.#set(core.c._motes_instance_set_visible, Number(visible));
    }

    /** Adds this to the `layer` of each of its emitters. */
    setLayer(layer: number): boolean {
        return this.#set(core.c._motes_instance_set_layer, layer);
    }

    /** Within a layer, it is drawn over the instances whose keys are lower. */
    setSortKey(key: number): boolean {
        return this.#set(core.c._motes_instance_set_sort_key, key);
    }

    /** It is in the draw lists whose `cameraMask` shares a bit with this. */
    setCameraMask(mask: number): boolean {
        return this.#set(core.c._motes_instance_set_camera_mask, mask);
    }

    /** Replaces all its modifiers. */
    setModifiers(modifiers: Modifiers = {}): boolean {
        return core.scope(() =>
            this.#set(core.c._motes_instance_set_modifiers, modifiersArgument(modifiers)),
        );
    }

    setTint(tint: ColorLike): boolean {
        return this.#set(core.c._motes_instance_set_tint, colorArgument(tint));
    }

    setOpacity(opacity: number): boolean {
        return this.#set(core.c._motes_instance_set_opacity, opacity);
    }

    setMirror(mirror: boolean): boolean {
        return this.#set(core.c._motes_instance_set_mirror, Number(mirror));
    }

    setAxisScale(scale: Vec3Like): boolean {
        return this.#set(core.c._motes_instance_set_axis_scale, vec3Argument(scale));
    }

    modifiers(): (Required<Modifiers> & { tint: Color; axisScale: Vec3 }) | undefined {
        const found = core.find(C.Modifiers, this.#reader(core.c._motes_instance_modifiers));
        if (found === undefined) return undefined;
        const { tint, opacity, axisScale, mirror, scaleForces } = found;
        return { tint, opacity, axisScale, mirror, scaleForces };
    }

    /**
     * Makes it emit from triangles in its own space: three numbers for each position, and three
     * indices for each triangle. With none, its emitters have their shapes back.
     */
    setEmissionMesh(positions: ArrayLike<number> = [], indices: ArrayLike<number> = []): boolean {
        return core.scope(() =>
            core.accepted(
                core.c._motes_instance_set_emission_mesh(
                    this.world.pointer,
                    this.handle,
                    core.data(Float32Array.from(positions)),
                    Math.floor(positions.length / 3),
                    core.data(Uint32Array.from(indices)),
                    indices.length,
                ),
            ),
        );
    }

    /** Sets where it is at the end of the next `advance` or `step`. It emits along the way. */
    move(to: TransformLike): boolean {
        return this.#set(core.c._motes_instance_move, transformArgument(to));
    }

    /** As `move`, and keeps its rotation and scale. */
    moveTo(position: Vec3Like): boolean {
        return this.#set(core.c._motes_instance_move_to, vec3Argument(position));
    }

    /** Moves it without emitting along the way. */
    teleport(to: TransformLike): boolean {
        return this.#set(core.c._motes_instance_teleport, transformArgument(to));
    }

    /** As `teleport`, and keeps its rotation and scale. */
    teleportTo(position: Vec3Like): boolean {
        return this.#set(core.c._motes_instance_teleport_to, vec3Argument(position));
    }

    /** The velocity that its particles inherit. With null, that is measured from its moves. */
    setVelocity(velocity: Vec3Like | null): boolean {
        if (velocity !== null)
            return this.#set(core.c._motes_instance_set_velocity, vec3Argument(velocity));
        return core.accepted(
            core.c._motes_instance_clear_velocity(this.world.pointer, this.handle),
        );
    }

    /** Sets a parameter from the next step on. Throws if the effect has none of this name and kind. */
    set(name: string, value: ParameterValue): boolean {
        const { id, parts } = this.effect.slot(name);
        const { c, scratch } = core;
        putParameter(scratch, name, parts, value);
        return core.accepted(
            c._motes_instance_set_parameter(this.world.pointer, this.handle, id, scratch, parts),
        );
    }

    get(name: string): Parameter["value"] | undefined {
        const { id, parts } = this.effect.slot(name);
        const { c, scratch } = core;
        const status = c._motes_instance_parameter(
            this.world.pointer,
            this.handle,
            id,
            scratch,
            parts,
        );
        if (!core.accepted(status)) return undefined;
        return parameterOf(name, parts, core.floats.subarray(scratch >> 2, (scratch >> 2) + 4))
            .value;
    }

    /** True until it ends, also while it is paused or stopped. */
    isPlaying(): boolean {
        return core.c._motes_instance_is_playing(this.world.pointer, this.handle) !== 0;
    }

    info(): InstanceInfo | undefined {
        return core.find(C.Info, this.#reader(core.c._motes_instance_info));
    }

    transform(): Transform | undefined {
        return core.find(C.Transform, this.#reader(core.c._motes_instance_transform));
    }

    /** In seconds. */
    age(): number | undefined {
        const isPlaying = this.#set(core.c._motes_instance_age, core.scratch);
        return isPlaying ? core.c.HEAPF64[core.scratch >> 3] : undefined;
    }

    /** A box round its particles as they are drawn now. Undefined if it has none. */
    bounds(): Bounds | undefined {
        return core.find(C.Bounds, this.#reader(core.c._motes_instance_bounds));
    }

    counts(): Counts | undefined {
        return core.find(C.Counts, this.#reader(core.c._motes_instance_counts));
    }

    /** Of its state, as 16 hexadecimal digits. All 0 if it has ended. */
    hash(): string {
        return hashText(core.c._motes_instance_hash(this.world.pointer, this.handle));
    }

    /** One of its emitters, by name or by index. */
    emitter(which: string | number): Emitter {
        const { emitters } = this.effect;
        const index = typeof which === "number" ? which : emitters.indexOf(which);
        if (index in emitters) return new Emitter(this, index);
        const known = emitters.join(", ");
        throw new MotesError("not_found", `the effect has no emitter '${which}'; it has ${known}`);
    }

    /** Takes it to an age in seconds, by stepping it with its present pose and parameters. */
    seek(seconds: number): boolean {
        const { c, error } = core;
        return core.accepted(
            c._motes_instance_seek(this.world.pointer, this.handle, seconds, error),
        );
    }

    /** Gives it another effect, such as an edit of its own. Its particles live on. */
    swapEffect(effect: Effect): boolean {
        const { c, error } = core;
        const status = c._motes_instance_swap_effect(
            this.world.pointer,
            this.handle,
            effect.pointer,
            error,
        );
        if (!core.accepted(status)) return false;
        this.effect = effect;
        this.world.assets.add(effect.assets);
        return true;
    }

    /** A snapshot of it alone. Throws if it has ended. */
    save(options: SaveOptions = {}): Uint8Array {
        return core.scope(() => {
            const given = core.struct(C.SaveOptions, { noChecksum: options.checksum === false });
            const bytes = core.buffer();
            core.check(
                core.c._motes_instance_save(
                    this.world.pointer,
                    this.handle,
                    given,
                    bytes,
                    core.error,
                ),
            );
            return core.contents(bytes);
        });
    }

    /** Puts it back to a snapshot of any instance of its effect, or of an earlier edit of that. */
    restore(snapshot: ArrayBufferView | ArrayBuffer): boolean {
        const bytes = bytesOf(snapshot);
        const { c, error } = core;
        return core.scope(() =>
            core.accepted(
                c._motes_instance_restore(
                    this.world.pointer,
                    this.handle,
                    core.data(bytes),
                    bytes.length,
                    error,
                ),
            ),
        );
    }

    #set(call: (world: number, instance: bigint, value: number) => number, value: number): boolean {
        return core.accepted(call(this.world.pointer, this.handle, value));
    }

    #reader(call: (world: number, instance: bigint, to: number) => number): (to: number) => number {
        return (to) => call(this.world.pointer, this.handle, to);
    }
}
