import { MotesError } from "./error.js";
import createCore from "./generated/core.js";
import { instantiate, Module, once, type CoreExports } from "./module.js";

/** The engine. All that `createMotes` gives share it, so any effect plays in any world. */
export let core: Module<CoreExports>;

export const loadCore = once(async (wasm) => {
    const source = wasm ?? new URL("./generated/core.wasm", import.meta.url);
    core = new Module(await instantiate(createCore, source));
});

/**
 * A C function pointer, which `core.c.removeFunction` frees. The signature has a letter for the
 * result and for each argument: v for none, i for 32 bits and j for 64. What the function throws is
 * thrown again when the engine has returned.
 */
export function callback(signature: string, call: (...values: never[]) => unknown): number {
    const failure = signature.startsWith("j") ? 0n : 0;
    return core.c.addFunction((...values) => {
        try {
            return call(...values);
        } catch (error) {
            core.keep(error);
            return failure;
        }
    }, signature);
}

const forgotten = new FinalizationRegistry<() => void>((free) => {
    free();
});

/** What owns memory in the engine. */
export abstract class Resource {
    #pointer: number;
    readonly #free: () => void;

    /** `destroy` must not refer to the object, which could then never be collected. */
    protected constructor(pointer: number, destroy: (pointer: number) => void) {
        this.#pointer = pointer;
        this.#free = destroy.bind(undefined, pointer);
        forgotten.register(this, this.#free, this);
    }

    /** @internal */
    get pointer(): number {
        if (this.#pointer !== 0) return this.#pointer;
        throw new MotesError("disposed", `this ${this.constructor.name} has been disposed of`);
    }

    get disposed(): boolean {
        return this.#pointer === 0;
    }

    /** Frees its memory now, and not at some time after it has been collected. */
    dispose(): void {
        if (this.#pointer === 0) return;
        this.#pointer = 0;
        forgotten.unregister(this);
        this.#free();
    }
}

/** A view of floats in the engine, which is made again only when they move. */
export class FloatView {
    #view: Float32Array = new Float32Array(0);

    of(at: number, length: number): Float32Array {
        // A view of memory that has since grown has no length.
        if (this.#view.byteOffset !== at || this.#view.length !== length)
            this.#view = core.floats.subarray(at >> 2, (at >> 2) + length);
        return this.#view;
    }
}
