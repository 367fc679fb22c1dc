import { regionArgument } from "./bodies.js";
import { core } from "./core.js";
import * as C from "./generated/c.js";
import type { Instance } from "./instance.js";
import type { ColorLike, Region, Vec3Like } from "./values.js";
import type { Counts } from "./world.js";

/** A live particle at the last whole step, in world space, with size and colour as drawn. */
export type Particle = C.Particle;

/** Values for a new particle or a live one, in its emitter's space. */
export interface ParticleValues {
    position?: Vec3Like;
    velocity?: Vec3Like;
    size?: number;
    color?: ColorLike;
    life?: number;
    /** A whole number, which comes back in its events. */
    userData?: number;
}

function valuesArgument(items: readonly (ParticleValues & { id?: number })[]): number {
    const bit = (value: unknown, given: number): number => (value === undefined ? 0 : given);
    const { position, velocity, size, color, life, user_data } = C.GivenEnum;
    return core.array(
        C.ParticleValues,
        items.map((it) => ({
            ...it,
            given:
                bit(it.position, position) |
                bit(it.velocity, velocity) |
                bit(it.size, size) |
                bit(it.color, color) |
                bit(it.life, life) |
                bit(it.userData, user_data),
        })),
    );
}

/**
 * The particles of one of an instance's emitters, as of the last whole step. A change returns how
 * many were not left out for want of room, for having died, or for not being finite.
 */
export class Emitter {
    readonly instance: Instance;
    readonly index: number;

    /** @internal */
    constructor(instance: Instance, index: number) {
        this.instance = instance;
        this.index = index;
    }

    /** What is not given comes from the emitter. */
    add(particles: readonly ParticleValues[]): number {
        return core.scope(() =>
            this.#edit(core.c._motes_emitter_add, valuesArgument(particles), particles.length),
        );
    }

    /** What is not given stays as it is. */
    change(changes: readonly (ParticleValues & { id: number })[]): number {
        return core.scope(() =>
            this.#edit(core.c._motes_emitter_change, valuesArgument(changes), changes.length),
        );
    }

    remove(ids: readonly number[]): number {
        const wide = BigUint64Array.from(ids, (id) => BigInt(id));
        return core.scope(() =>
            this.#edit(core.c._motes_emitter_remove, core.data(wide), ids.length),
        );
    }

    /** Copies of those whose centres are in the region, or of all. */
    particles(region?: Region): Particle[] {
        const { world, handle } = this.instance;
        return core.scope(() => {
            const within = region === undefined ? 0 : regionArgument(region);
            return core.query(C.Particle, (to, capacity, count) =>
                core.c._motes_emitter_particles(
                    world.pointer,
                    handle,
                    this.index,
                    within,
                    to,
                    capacity,
                    count,
                ),
            );
        });
    }

    counts(): Counts | undefined {
        const { world, handle } = this.instance;
        return core.find(C.Counts, (to) =>
            core.c._motes_emitter_counts(world.pointer, handle, this.index, to),
        );
    }

    #edit(call: C.CoreCalls["_motes_emitter_add"], items: number, count: number): number {
        const { world, handle } = this.instance;
        const done = core.temporary(4);
        return core.accepted(call(world.pointer, handle, this.index, items, count, done))
            ? core.word(done)
            : 0;
    }
}
