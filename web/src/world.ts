import { vec3Argument } from "./arguments.js";
import { Assets } from "./assets.js";
import { Body, geometryArgument, regionArgument } from "./bodies.js";
import type { BodyOptions, Geometry, Ray, RayHit } from "./bodies.js";
import { Callbacks, type Chunk, type Sweeper } from "./callbacks.js";
import { writeCamera, type Camera } from "./camera.js";
import { core, Resource } from "./core.js";
import { DrawList, type DrawOptions } from "./draw-list.js";
import type { Effect } from "./effect.js";
import { MotesError } from "./error.js";
import * as C from "./generated/c.js";
import { Instance } from "./instance.js";
import { bytesOf } from "./module.js";
import { budgetArgument, playArgument, settingsArgument } from "./options.js";
import type { Budget, ForceField, PlayOptions, WorldSettings } from "./options.js";
import type { Struct } from "./struct.js";
import { constantOf, hashText, type Region, type Vec3, type Vec3Like } from "./values.js";

/** `spawned` is `live` + `died`. `dropped` were never born, for want of room. */
export type Counts = C.Counts;

/** What the instances of one effect cost. Times are since the costs were last taken. */
export type EffectCost = C.EffectCost;

export type MemoryStats = C.MemoryStats;

/** A particle's birth, hit or death, in world space. Its `time` is exact, inside its step. */
export type ParticleEvent = Omit<C.ParticleEvent, "instance"> & { instance: Instance };

export interface EndedEvent {
    instance: Instance;
    userData: number;
    killed: boolean;
}

export interface SaveOptions {
    /** With false it is quicker, for bytes that never leave memory, as in a rollback. */
    checksum?: boolean;
}

const none: readonly never[] = Object.freeze([]);

/** Holds and simulates instances. */
export class World extends Resource {
    /** The images and meshes of the effects that have played in it. */
    readonly assets = new Assets();
    /** What the last `advance` skipped, of a frame longer than `maxFrameSeconds`. */
    skippedSeconds = 0;
    readonly #callbacks: Callbacks;
    /** Those that play, and those that the last frame's events may name. */
    readonly #instances = new Map<bigint, Instance>();
    #ended: readonly EndedEvent[] = none;
    #list: DrawList | undefined;

    /** @internal */
    constructor(settings: WorldSettings) {
        const callbacks = new Callbacks();
        const pointer = core.create((made) =>
            core.c._motes_world_create(settingsArgument(settings, callbacks), made, core.error),
        );
        super(pointer, destroyWorld.bind(undefined, callbacks));
        this.#callbacks = callbacks;
    }

    override dispose(): void {
        if (this.#callbacks.isRunning)
            throw new MotesError("busy", "a world cannot be disposed of by its own callback");
        this.#list?.dispose();
        super.dispose();
    }

    /** Starts an instance. Throws "over_budget" if the effect's budget refuses another. */
    play(effect: Effect, options: PlayOptions = {}): Instance {
        const handle = core.scope(() => {
            const made = core.temporary(8);
            const given = playArgument(effect, options);
            core.check(
                core.c._motes_world_play(this.pointer, effect.pointer, given, made, core.error),
            );
            return core.big(made);
        });
        this.assets.add(effect.assets);
        const instance = new Instance(this, handle, effect);
        this.#instances.set(handle, instance);
        return instance;
    }

    /** Lets `dt` seconds pass, and returns how many whole steps fell due. */
    advance(dt: number): number {
        if (!(dt >= 0))
            throw new MotesError("invalid_argument", `a frame cannot take ${dt} seconds`);
        const advanced = core.scratch + 192; // Past the arguments of what a callback may call.
        core.setWord(advanced, C.Advanced.size);
        const status = core.c._motes_world_advance(this.pointer, dt, advanced);

        this.skippedSeconds = core.c.HEAPF64[(advanced + C.Advanced.at.skippedSeconds) >> 3] ?? 0;
        this.#endFrame(status);
        return core.word(advanced + C.Advanced.at.steps);
    }

    /** Takes exactly one step, for a host with a fixed loop of its own. */
    step(): void {
        this.#endFrame(core.c._motes_world_step(this.pointer));
    }

    /**
     * All that there is to draw, in order. With no camera it looks along -z and sees all. The list is
     * the world's own, which the next call fills again, unless the options name another.
     */
    drawList(camera?: Camera, options?: DrawOptions): DrawList {
        const list = options?.into ?? (this.#list ??= new DrawList());
        list.fill(this, camera, options);
        return list;
    }

    /** Those that are playing, in the order played: of an effect and any equal one, or all. */
    instances(effect?: Effect): Instance[] {
        return this.#handles(effect).flatMap((handle) => this.#instances.get(handle) ?? []);
    }

    /** Those of the last `advance` or `step`, in order of time, from the emitters that report them. */
    events(type: keyof typeof C.EventEnum): readonly ParticleEvent[] {
        const at = core.c._motes_world_events(
            this.pointer,
            constantOf(C.EventEnum, type),
            core.scratch,
        );
        const count = core.word(core.scratch);
        return count === 0 ? none : this.#readEvents(C.ParticleEvent, at, count);
    }

    /** The instances that ended in or before the last `advance` or `step`, each once. */
    ended(): readonly EndedEvent[] {
        return this.#ended;
    }

    /** Multiplies each `dt`, from 0 to 100. */
    setTimeScale(scale: number): void {
        core.check(core.c._motes_world_set_time_scale(this.pointer, scale));
    }

    /** From 0 to 1. It thins the births of emitters that have a `min_detail`. */
    setDetail(detail: number): void {
        core.check(core.c._motes_world_set_detail(this.pointer, detail));
    }

    /** Adds the offset to every position, bodies included. */
    shiftOrigin(offset: Vec3Like): void {
        core.check(core.c._motes_world_shift_origin(this.pointer, vec3Argument(offset)));
    }

    /** The velocity of the air, which carries the particles of emitters that have `external_forces`. */
    setWind(velocity: Vec3Like): void {
        core.check(core.c._motes_world_set_wind(this.pointer, vec3Argument(velocity)));
    }

    wind(): Vec3 {
        return core.get(C.Vec3, (to) => core.c._motes_world_wind(this.pointer, to));
    }

    /** Replaces the force fields: at most 32. */
    setForceFields(fields: readonly ForceField[]): void {
        core.scope(() => {
            const given = core.array(C.ForceField, fields);
            core.check(core.c._motes_world_set_force_fields(this.pointer, given, fields.length));
        });
    }

    /** Gives the instances of an effect, and of any equal one, a budget. */
    setBudget(effect: Effect, budget: Budget = {}): void {
        core.scope(() => {
            core.check(
                core.c._motes_world_set_budget(
                    this.pointer,
                    effect.pointer,
                    budgetArgument(budget),
                ),
            );
        });
    }

    /** The cameras that budgets measure distance and sight from, until the next call: at most 8. */
    setViewers(viewers: readonly Camera[]): void {
        core.scope(() => {
            const given = core.temporary(viewers.length * C.Camera.size);
            viewers.forEach((viewer, i) => writeCamera(given + i * C.Camera.size, viewer));
            core.check(core.c._motes_world_set_viewers(this.pointer, given, viewers.length));
        });
    }

    /** Gives the code for the `callback` modules of this name. It may query the world's bodies. */
    setCallback(name: string, call: ((chunk: Chunk) => void) | null): void {
        const world = this.pointer;
        this.#callbacks.replace(
            `callback ${name}`,
            call ? this.#callbacks.forChunks(call) : 0,
            (code) =>
                core.scope(() => core.c._motes_world_set_callback(world, core.text(name), code, 0)),
        );
    }

    /** Lets the game's own physics answer for particles' paths, beside the bodies. */
    setSweeper(sweep: Sweeper | null): void {
        const world = this.pointer;
        this.#callbacks.replace("sweeper", sweep ? this.#callbacks.forSweeps(sweep) : 0, (code) =>
            core.c._motes_world_set_sweeper(world, code, 0),
        );
    }

    addBody(geometry: Geometry, options: BodyOptions = {}): Body {
        return core.scope(() => {
            const [shape, given] = [
                geometryArgument(geometry),
                core.struct(C.BodyOptions, options),
            ];
            const made = core.temporary(8);
            core.check(core.c._motes_world_add_body(this.pointer, shape, given, made, core.error));
            return new Body(this, core.big(made));
        });
    }

    bodyCount(): number {
        return core.c._motes_world_body_count(this.pointer);
    }

    /** The nearest body along the ray. */
    cast(ray: Ray): RayHit | undefined {
        const hit = core.find(C.RayHit, (to) =>
            core.c._motes_world_cast(this.pointer, core.struct(C.Ray, ray), to),
        );
        return hit && { ...hit, body: new Body(this, hit.body) };
    }

    /** The bodies that touch the region. */
    overlaps(region: Region, ignoredLayers = 0): { body: Body; bodyId: number }[] {
        const found = core.query(C.Overlap, (to, capacity, count) =>
            core.c._motes_world_overlaps(
                this.pointer,
                regionArgument(region, ignoredLayers),
                to,
                capacity,
                count,
            ),
        );
        return found.map(({ body, bodyId }) => ({ body: new Body(this, body), bodyId }));
    }

    counts(): Counts {
        return core.get(C.Counts, (to) => core.c._motes_world_counts(this.pointer, to));
    }

    /** Of the simulation's state, as `motes simulate` prints it. It is the same on every processor. */
    hash(): string {
        return hashText(core.c._motes_world_hash(this.pointer));
    }

    stepCount(): number {
        return Number(core.c._motes_world_step_count(this.pointer));
    }

    /** What it has taken of the module's memory, and the part of that which holds particles. */
    memory(): MemoryStats & { particleBytes: number } {
        const stats = core.get(C.MemoryStats, (to) => core.c._motes_world_memory(this.pointer, to));
        return { ...stats, particleBytes: core.c._motes_world_particle_bytes(this.pointer) };
    }

    /** Gives back the memory that it does not need now. Its own draw list is then disposed of. */
    trim(): void {
        core.check(core.c._motes_world_trim(this.pointer));
        this.#list?.dispose();
        this.#list = undefined;
        this.assets.images.clear();
        this.assets.meshes.clear();
        for (const { effect } of this.#instances.values()) this.assets.add(effect.assets);
    }

    /** Whether to time each effect's steps and drawing, which costs a little. */
    setMeasuring(measures: boolean): void {
        core.check(core.c._motes_world_set_measuring(this.pointer, Number(measures)));
    }

    /** The slowest first. All their times then start again from 0. */
    takeCosts(): EffectCost[] {
        return core.scope(() => {
            // Asking how many there are would take them, and each effect that costs has had an instance.
            const capacity = this.#instances.size + 256;
            const [to, count] = [core.temporary(capacity * C.EffectCost.size), core.temporary(4)];
            core.setWord(to, C.EffectCost.size);
            core.check(core.c._motes_world_take_costs(this.pointer, to, capacity, count));
            return core.readArray(C.EffectCost, to, Math.min(core.word(count), capacity));
        });
    }

    /** A snapshot of the instances, the bodies and the clock. Native motes reads the same bytes. */
    save(options: SaveOptions = {}): Uint8Array {
        return core.scope(() => {
            const given = core.struct(C.SaveOptions, { noChecksum: options.checksum === false });
            const bytes = core.buffer();
            core.check(core.c._motes_world_save(this.pointer, given, bytes, core.error));
            return core.contents(bytes);
        });
    }

    /**
     * Puts the world back, and instances and bodies mean what they meant then. Its effects are found
     * among those given and those that are playing. A snapshot that is refused changes nothing.
     */
    restore(snapshot: ArrayBufferView | ArrayBuffer, effects: readonly Effect[] = []): void {
        const bytes = bytesOf(snapshot);
        const before = new Set([...this.#instances.values()].map(({ effect }) => effect));
        const known = [...new Set([...before, ...effects])].filter((it) => !it.disposed);
        core.scope(() => {
            const given = core.data(Uint32Array.from(effects, (effect) => effect.pointer));
            const { c, error } = core;
            core.check(
                c._motes_world_restore(
                    this.pointer,
                    core.data(bytes),
                    bytes.length,
                    given,
                    effects.length,
                    error,
                ),
            );
        });
        this.#ended = none;
        this.#findInstances(known, [...before]);
    }

    /** Gives all the instances of one effect another, such as an edit of it. Particles live on. */
    swapEffect(old: Effect, effect: Effect): void {
        const instances = this.instances(old);
        core.check(
            core.c._motes_world_swap_effect(this.pointer, old.pointer, effect.pointer, core.error),
        );
        for (const instance of instances) instance.effect = effect;
        this.assets.add(effect.assets);
    }

    #handles(effect?: Effect): bigint[] {
        return core
            .query(handleStruct, (to, capacity, count) =>
                core.c._motes_world_instances(
                    this.pointer,
                    effect?.pointer ?? 0,
                    to,
                    capacity,
                    count,
                ),
            )
            .map(({ handle }) => handle);
    }

    /** After a restore, gives each handle an object, and each object its effect. */
    #findInstances(known: readonly Effect[], played: readonly Effect[]): void {
        const effectOf = new Map<bigint, Effect>();
        for (const effect of known) {
            for (const handle of this.#handles(effect)) effectOf.set(handle, effect);
            this.assets.add(effect.assets);
        }
        const before = new Map(this.#instances);
        this.#instances.clear();
        for (const handle of this.#handles()) {
            // An effect that has been disposed of is known only by its name.
            const info = core.get(C.Info, (to) =>
                core.c._motes_instance_info(this.pointer, handle, to),
            );
            const effect =
                effectOf.get(handle) ?? played.find(({ name }) => name === info.effectName);
            if (effect === undefined) continue;
            const instance = before.get(handle) ?? new Instance(this, handle, effect);
            instance.effect = effect;
            this.#instances.set(handle, instance);
        }
    }

    #endFrame(status: number): void {
        if (status !== C.StatusEnum.busy) {
            if (this.#ended !== none)
                for (const { instance } of this.#ended) this.#instances.delete(instance.handle);
            const at = core.c._motes_world_ended_events(this.pointer, core.scratch);
            const count = core.word(core.scratch);
            this.#ended = count === 0 ? none : this.#readEvents(C.EndedEvent, at, count);
        }
        core.check(status);
    }

    #readEvents<T extends { instance: bigint }>(
        struct: Struct<T>,
        at: number,
        count: number,
    ): (Omit<T, "instance"> & { instance: Instance })[] {
        const events: (Omit<T, "instance"> & { instance: Instance })[] = [];
        for (const event of core.readArray(struct, at, count)) {
            const instance = this.#instances.get(event.instance);
            if (instance === undefined) continue;
            const own = event as unknown as (typeof events)[number];
            own.instance = instance;
            events.push(own);
        }
        return events;
    }
}

const handleStruct: Struct<{ handle: bigint }> = {
    size: 8,
    grows: false,
    at: { handle: 0 },
    fields: [["handle", 0, "big", 0]],
    read: (module, at) => ({ handle: module.big(at) }),
};

function destroyWorld(callbacks: Callbacks, world: number): void {
    core.c._motes_world_destroy(world);
    callbacks.free();
}
