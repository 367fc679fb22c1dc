import { callback, core } from "./core.js";
import * as C from "./generated/c.js";
import { writeStruct } from "./struct.js";
import type { Vec3, Vec3Like } from "./values.js";

type Column = Float32Array;

/** In bytes: more than the queries that a callback may make take at once. */
const roomForQueries = 1 << 18;

/**
 * Some of one emitter's particles, where they are stored, with an array for each number. They are
 * in the emitter's space, and before `over_life`. The arrays are valid during the call.
 */
export interface Chunk {
    /** The `handle` of their instance. */
    readonly instance: bigint;
    readonly emitter: number;
    readonly count: number;
    /** The length of a step. */
    readonly dt: number;
    /** The instance's age as the step begins. */
    readonly time: number;
    readonly position: readonly [Column, Column, Column];
    readonly velocity: readonly [Column, Column, Column];
    readonly color: readonly [Column, Column, Column, Column];
    /** Set it to 0 to end the particle in this step. */
    readonly life: Column;
    readonly size: Column;
    readonly rotation: Column;
    readonly spin: Column;
    readonly age: Column;
    readonly id: BigUint64Array;
    readonly userData: BigUint64Array;
    /** A part of one of the emitter's own attributes. Undefined if there is none such. */
    attribute(name: string, part?: number): Column | undefined;
}

/** Where a path first meets the game's own geometry. */
export interface SweepAnswer {
    /** Of the way, from 0 to 1. */
    fraction: number;
    /** Out of the body. Not zero. */
    normal: Vec3Like;
    /** Of the body's surface there. */
    velocity?: Vec3Like;
    bodyId?: number;
}

/** Answers for the path of one particle, or gives undefined if it hits nothing. */
export type Sweeper = (ray: {
    readonly from: Vec3;
    readonly to: Vec3;
    readonly radius: number;
    readonly ignoredLayers: number;
}) => SweepAnswer | undefined;

/** Is told what a world is doing. Zones nest. Neither function may call the world. */
export interface Profiler {
    /** `zone` is such as "motes::move". `effect` is a name, or "" for many effects. */
    begin(zone: string, effect: string): void;
    end(): void;
}

function chunkAt(at: number): Chunk {
    const places = C.Chunk.at;
    const count = core.word(at + places.count);
    const column = (start: number): Column =>
        core.floats.subarray(start >> 2, (start >> 2) + count);
    const field = (place: number, part = 0): Column => column(core.word(at + place + 4 * part));
    const wide = (place: number): BigUint64Array => {
        const start = core.word(at + place) >> 3;
        return core.c.HEAPU64.subarray(start, start + count);
    };
    const { position, velocity, color } = places;
    return {
        instance: core.big(at + places.instance),
        emitter: core.word(at + places.emitter),
        count,
        dt: core.c.HEAPF64[(at + places.dt) >> 3] ?? 0,
        time: core.c.HEAPF64[(at + places.time) >> 3] ?? 0,
        position: [field(position, 0), field(position, 1), field(position, 2)],
        velocity: [field(velocity, 0), field(velocity, 1), field(velocity, 2)],
        color: [field(color, 0), field(color, 1), field(color, 2), field(color, 3)],
        life: field(places.life),
        size: field(places.size),
        rotation: field(places.rotation),
        spin: field(places.spin),
        age: field(places.age),
        id: wide(places.id),
        userData: wide(places.userData),
        attribute(name, part = 0) {
            const start = core.scope(() =>
                core.c._motes_chunk_attribute(at, core.text(name), part),
            );
            return start === 0 ? undefined : column(start);
        },
    };
}

/** The function pointers of one world, by what each is for. */
export class Callbacks {
    readonly #pointers = new Map<string, number>();
    #running = 0;

    get isRunning(): boolean {
        return this.#running > 0;
    }

    /** Frees the pointer that had this use, once `install` has given the engine the new one. */
    replace(use: string, pointer: number, install: (pointer: number) => number): void {
        const status = install(pointer);
        const unused = status === C.StatusEnum.ok ? this.#pointers.get(use) : pointer;
        if (status === C.StatusEnum.ok) this.#pointers.set(use, pointer);
        if (unused) core.c.removeFunction(unused);
        core.check(status);
    }

    forChunks(call: (chunk: Chunk) => void): number {
        return this.#make("vii", (_: number, chunk: number) => {
            // Memory that grew during the call would leave the arrays empty, so it grows now if it must.
            core.c._free(core.c._malloc(roomForQueries));
            call(chunkAt(chunk));
        });
    }

    forSweeps(sweep: Sweeper): number {
        return this.#make("viiii", (_: number, rays: number, answers: number, count: number) => {
            for (let i = 0; i < count; i++) {
                const answer = sweep(core.read(C.Ray, rays + i * C.Ray.size));
                if (answer === undefined) continue;
                writeStruct(core, C.SweepAnswer, answers + i * C.SweepAnswer.size, {
                    ...answer,
                    hit: true,
                });
            }
        });
    }

    forProfiler(profiler: Profiler): Partial<C.Profiler> {
        const begin = this.#make("viii", (_: number, zone: number, effect: number) => {
            profiler.begin(core.textAt(zone), core.textAt(effect));
        });
        const end = this.#make("vi", () => {
            profiler.end();
        });
        this.#pointers.set("begin", begin).set("end", end);
        return { begin, end };
    }

    free(): void {
        for (const pointer of this.#pointers.values())
            if (pointer !== 0) core.c.removeFunction(pointer);
        this.#pointers.clear();
    }

    #make(signature: string, call: (...values: never[]) => void): number {
        return callback(signature, (...values) => {
            this.#running++;
            try {
                call(...values);
            } finally {
                this.#running--;
            }
        });
    }
}
