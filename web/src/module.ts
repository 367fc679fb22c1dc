import { MotesError, problemOf, type ErrorCode, type Problem } from "./error.js";
import * as C from "./generated/c.js";
import { readUrl } from "./loading/read-url.js";
import { writeStruct, type Fields, type Layout, type Struct } from "./struct.js";
import { nameOf } from "./values.js";

/** Emscripten replaces these whenever the memory grows, so none is kept across a call. */
interface Views {
    HEAPU8: Uint8Array;
    HEAPU16: Uint16Array;
    HEAPU32: Uint32Array;
    HEAPF32: Float32Array;
    HEAPF64: Float64Array;
    HEAPU64: BigUint64Array;
}

export interface CoreExports extends C.CoreCalls, Views {
    addFunction: (call: (...values: never[]) => unknown, signature: string) => number;
    removeFunction: (pointer: number) => void;
}

/** Emscripten's file system in memory. */
export interface FileSystem {
    lookupPath: (path: string, options?: object) => unknown;
    mkdirTree(path: string): void;
    writeFile(path: string, bytes: Uint8Array): void;
    readFile(path: string): Uint8Array;
    readdir(path: string): string[];
    stat(path: string): { mode: number };
    isDir(mode: number): boolean;
    unlink(path: string): void;
    rmdir(path: string): void;
}

export interface ImportersExports extends C.ImportersCalls, Views {
    FS: FileSystem;
}

type Instantiated = (instance: WebAssembly.Instance, module: WebAssembly.Module) => void;

export type Factory<Exports> = (options: {
    instantiateWasm: (imports: WebAssembly.Imports, done: Instantiated) => void;
}) => Promise<Exports>;

/** A .wasm file's address, its bytes, or its compiled form. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

export async function instantiate<Exports>(
    create: Factory<Exports>,
    source: WasmSource,
): Promise<Exports> {
    const given =
        typeof source === "string" || source instanceof URL ? await readUrl(source) : source;
    const isBytes = ArrayBuffer.isView(given) || given instanceof ArrayBuffer;
    const compiled = isBytes ? await WebAssembly.compile(given as BufferSource) : given;
    return new Promise((resolve, reject) => {
        create({
            instantiateWasm(imports, done) {
                WebAssembly.instantiate(compiled, imports).then((instance) => {
                    done(instance, compiled);
                }, reject);
            },
        }).then(resolve, reject);
    });
}

/** Loads once, or again after a failure. */
export function once<T>(
    load: (source?: WasmSource) => Promise<T>,
): (source?: WasmSource) => Promise<T> {
    let loading: Promise<T> | undefined;
    return (source) =>
        (loading ??= load(source).catch((error: unknown) => {
            loading = undefined;
            throw error;
        }));
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A WebAssembly module's memory, and the ways in which values pass through it. */
export class Module<Exports extends C.SharedCalls & Views = C.SharedCalls & Views> {
    readonly c: Exports;
    /** A `motes_error` for any call. */
    readonly error: number;
    /** 256 bytes for a call's arguments or results, which the next call may write over. */
    readonly scratch: number;
    readonly #temporaries: (() => void)[] = [];
    #thrown: { error: unknown } | undefined;

    constructor(exports: Exports) {
        this.c = exports;
        this.error = this.allocate(C.Error.size);
        this.scratch = this.allocate(256);
    }

    get bytes(): Uint8Array {
        return this.c.HEAPU8;
    }

    get words(): Uint32Array {
        return this.c.HEAPU32;
    }

    get floats(): Float32Array {
        return this.c.HEAPF32;
    }

    word(at: number): number {
        return this.c.HEAPU32[at >> 2] ?? 0;
    }

    setWord(at: number, value: number): void {
        this.c.HEAPU32[at >> 2] = value;
    }

    big(at: number): bigint {
        return this.c.HEAPU64[at >> 3] ?? 0n;
    }

    /** A `uint64_t` as a number, which makes no garbage while it is small. */
    count(at: number): number {
        return this.word(at + 4) === 0 ? this.word(at) : Number(this.big(at));
    }

    /** Empty for a null pointer. */
    textAt(at: number): string {
        return at === 0 ? "" : decoder.decode(this.bytes.subarray(at, this.bytes.indexOf(0, at)));
    }

    /** The texts that a call gives for 0, 1, 2 and so on, until it gives null. */
    texts(call: (index: number) => number): string[] {
        const found: string[] = [];
        for (let at = call(0); at !== 0; at = call(found.length)) found.push(this.textAt(at));
        return found;
    }

    read<T>(struct: Struct<T>, at: number, into?: T): T {
        return struct.read(this, at, into);
    }

    readArray<T>(struct: Struct<T>, at: number, count: number): T[] {
        const items: T[] = [];
        for (let i = 0; i < count; i++) items.push(struct.read(this, at + i * struct.size));
        return items;
    }

    /** Zeroed memory, which the caller frees. With a struct that grows, it holds that one's size. */
    allocate(size: number | Layout): number {
        const bytes = typeof size === "number" ? size : size.size;
        const at = bytes < 2 ** 31 ? this.c._malloc(Math.max(bytes, 1)) : 0;
        if (at === 0) throw new MotesError("out_of_memory", `there is no room for ${bytes} bytes`);
        this.bytes.fill(0, at, at + bytes);
        if (typeof size !== "number" && size.grows) this.setWord(at, bytes);
        return at;
    }

    /** Runs the body, and then frees the temporaries that the methods below have made in it. */
    scope<T>(body: () => T): T {
        const before = this.#temporaries.length;
        try {
            return body();
        } finally {
            while (this.#temporaries.length > before) this.#temporaries.pop()?.();
        }
    }

    /** Has the present scope do this at its end. */
    defer(cleanUp: () => void): void {
        this.#temporaries.push(cleanUp);
    }

    temporary(size: number | Layout): number {
        const at = this.allocate(size);
        this.defer(() => {
            this.c._free(at);
        });
        return at;
    }

    /** A copy of the bytes, followed by a null. */
    data(view: ArrayBufferView): number {
        const at = this.temporary(view.byteLength + 1);
        this.bytes.set(bytesOf(view), at);
        return at;
    }

    text(value: string): number {
        return this.data(encoder.encode(value));
    }

    /** Null for no values. */
    struct<T>(struct: Struct<T>, values: NoInfer<Fields<T>> | undefined): number {
        return values === undefined ? 0 : this.array(struct, [values]);
    }

    array<T>(struct: Struct<T>, items: readonly NoInfer<Fields<T>>[]): number {
        const at = this.temporary(struct.size * items.length);
        for (const [i, item] of items.entries())
            writeStruct(this, struct, at + i * struct.size, item);
        return at;
    }

    /** An empty `motes_buffer`. */
    buffer(): number {
        const buffer = this.create((made) => this.c._motes_buffer_create(made));
        this.defer(() => {
            this.c._motes_buffer_destroy(buffer);
        });
        return buffer;
    }

    /** A copy of what a `motes_buffer` holds. */
    contents(buffer: number): Uint8Array<ArrayBuffer> {
        const at = this.c._motes_buffer_data(buffer);
        return this.bytes.slice(at, at + this.c._motes_buffer_size(buffer));
    }

    fill(buffer: number, view: ArrayBufferView): void {
        this.check(this.c._motes_buffer_resize(buffer, view.byteLength));
        const at = this.c._motes_buffer_data(buffer);
        this.bytes.set(bytesOf(view), at);
    }

    /** Throws unless the status is good, and also throws what a callback threw during the call. */
    check(status: number): void {
        const thrown = this.#thrown;
        this.#thrown = undefined;
        if (thrown !== undefined) throw thrown.error;
        if (status === C.StatusEnum.ok) return;
        const code = nameOf(C.StatusEnum, status) as ErrorCode;
        const { message, line, column } = this.takeProblem();
        throw new MotesError(
            code,
            message || this.textAt(this.c._motes_status_text(status)),
            line,
            column,
        );
    }

    /** As `check`, but false for a stale handle, or for the other status that is given. */
    accepted(status: number, refusal: number = C.StatusEnum.stale_handle): boolean {
        const isRefused = status === refusal || status === C.StatusEnum.stale_handle;
        if (isRefused) this.bytes[this.error + C.Error.at.text] = 0;
        this.check(isRefused ? C.StatusEnum.ok : status);
        return !isRefused;
    }

    /** What `error` holds. It is then empty. */
    takeProblem(): Problem {
        const { text, line, column } = C.Error.at;
        const message = this.textAt(this.error + text);
        this.bytes[this.error + text] = 0;
        if (message === "") return problemOf("");
        return problemOf(message, this.word(this.error + line), this.word(this.error + column));
    }

    /** Keeps what a callback threw for the next `check`, since it may not unwind the engine. */
    keep(error: unknown): void {
        this.#thrown ??= { error };
    }

    /** The handle that a call makes. */
    create(call: (made: number) => number): number {
        return this.scope(() => {
            const made = this.temporary(4);
            this.check(call(made));
            return this.word(made);
        });
    }

    /** The struct that a call fills in. Undefined if the handle is stale, or nothing is found. */
    find<T>(struct: Struct<T>, call: (result: number) => number): T | undefined {
        return this.scope(() => {
            const result = this.temporary(struct);
            const isFound = this.accepted(call(result), C.StatusEnum.not_found);
            return isFound ? this.read(struct, result) : undefined;
        });
    }

    /** The struct that a call fills in or returns. */
    get<T>(struct: Struct<T>, call: (result: number) => unknown): T {
        return this.scope(() => {
            const result = this.temporary(struct);
            this.check(Number(call(result) ?? C.StatusEnum.ok));
            return this.read(struct, result);
        });
    }

    /** The structs that a call fills in for 0, 1, 2 and so on, until it finds none. */
    list<T>(struct: Struct<T>, call: (index: number, result: number) => number): T[] {
        const found: T[] = [];
        for (;;) {
            const next = this.find(struct, (result) => call(found.length, result));
            if (next === undefined) return found;
            found.push(next);
        }
    }

    /** The structs that a call copies, when it has first been asked how many there are. */
    query<T>(
        struct: Struct<T>,
        call: (to: number, capacity: number, count: number) => number,
    ): T[] {
        return this.scope(() => {
            const count = this.temporary(4);
            if (!this.accepted(call(0, 0, count))) return [];
            const capacity = this.word(count);
            const to = this.temporary((capacity + 1) * struct.size);
            if (struct.grows) this.setWord(to, struct.size);
            this.check(call(to, capacity, count));
            return this.readArray(struct, to, capacity);
        });
    }

    /** What an effect of this module warns of. */
    warningsOf(effect: number): Problem[] {
        const found: Problem[] = [];
        while (this.c._motes_effect_warning(effect, found.length, this.error) === C.StatusEnum.ok)
            found.push(this.takeProblem());
        this.takeProblem();
        return found;
    }
}

export function bytesOf(data: ArrayBufferView | ArrayBuffer): Uint8Array {
    if (!ArrayBuffer.isView(data)) return new Uint8Array(data);
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}
