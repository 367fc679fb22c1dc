import { Assets } from "./assets.js";
import { Batch } from "./batch.js";
import { core, Resource } from "./core.js";
import { MotesError, type Problem } from "./error.js";
import * as C from "./generated/c.js";
import { putColor, putVec3 } from "./values.js";
import type { Color, ColorLike, Vec3, Vec3Like } from "./values.js";

/** A parameter that an effect declares, with its default. */
export type Parameter = Readonly<
    | { name: string; kind: "number"; value: number }
    | { name: string; kind: "vector"; value: Vec3 }
    | { name: string; kind: "color"; value: Color }
>;

export type ParameterValue = number | Vec3Like | ColorLike;

/** How the engine knows a parameter. */
export interface ParameterSlot {
    readonly id: bigint;
    /** 1 for a number, 3 for a vector and 4 for a colour. */
    readonly parts: number;
}

export function parameterOf(name: string, parts: number, floats: ArrayLike<number>): Parameter {
    const [x = 0, y = 0, z = 0, w = 0] = Array.from(floats);
    if (parts === 1) return { name, kind: "number", value: x };
    if (parts === 3) return { name, kind: "vector", value: { x, y, z } };
    return { name, kind: "color", value: { r: x, g: y, b: z, a: w } };
}

/** Writes the floats of a parameter that has so many parts. */
export function putParameter(at: number, name: string, parts: number, value: ParameterValue): void {
    if (parts === 1 && typeof value === "number") {
        core.floats[at >> 2] = value;
    } else if (parts === 3 && typeof value === "object" && !("r" in value)) {
        putVec3(core.floats, at >> 2, value);
    } else if (
        parts === 4 &&
        (typeof value === "string" || (typeof value === "object" && !("x" in value)))
    ) {
        putColor(core.floats, at >> 2, value);
    } else {
        const kind = parts === 1 ? "number" : parts === 3 ? "vector" : "colour";
        throw new MotesError("invalid_argument", `the parameter '${name}' must be a ${kind}`);
    }
}

/** What loading knows of an effect. */
export interface Origin {
    assets?: Assets;
    warnings?: Problem[];
    files?: string[];
    imported?: boolean;
}

function destroyEffect(structs: readonly number[], effect: number): void {
    core.c._motes_effect_destroy(effect);
    for (const at of structs) core.c._free(at);
}

/** An effect that is ready to play. It never changes, and may be disposed of while it plays. */
export class Effect extends Resource {
    /** Its preset's name, or its file's with no folder or extension. */
    readonly name: string;
    readonly dimensions: 2 | 3;
    /** Each emitter's name, or its index as text. */
    readonly emitters: readonly string[];
    readonly parameters: readonly Parameter[];
    /** What is valid but most likely a mistake, and what an import could not keep. */
    readonly warnings: readonly Problem[];
    /** The other files that it has read, as addresses or as names among the `files`. */
    readonly files: readonly string[];
    /** It came from another tool's file. If it is 2D, its unit is then the pixel. */
    readonly imported: boolean;
    readonly assets: Assets;
    /** The addresses of its batches, once they have been asked for. */
    readonly #structs: number[];
    readonly #slots = new Map<string, ParameterSlot>();

    /** @internal */
    constructor(pointer: number, origin: Origin = {}) {
        const { c } = core;
        const structs: number[] = [];
        super(pointer, destroyEffect.bind(undefined, structs));
        this.#structs = structs;
        this.name = core.textAt(c._motes_effect_name(pointer));
        this.dimensions = c._motes_effect_dimensions(pointer) === 2 ? 2 : 3;
        this.emitters = Array.from({ length: c._motes_effect_emitter_count(pointer) }, (_, i) =>
            core.textAt(c._motes_effect_emitter_name(pointer, i)),
        );
        const declared = core.list(C.Parameter, (i, to) =>
            c._motes_effect_parameter(pointer, i, to),
        );
        this.parameters = declared.map(({ name, parts, value }) => parameterOf(name, parts, value));
        for (const { name, parts } of declared)
            this.#slots.set(name, {
                id: core.scope(() => c._motes_parameter_id_of(core.text(name))),
                parts,
            });
        this.warnings = origin.warnings ?? core.warningsOf(pointer);
        this.files = origin.files ?? [];
        this.imported = origin.imported ?? false;
        this.assets = origin.assets ?? new Assets();
    }

    /** Those that it can draw, with no records: for making their shaders before it plays. */
    batches(): Batch[] {
        const structs = this.#structs;
        for (;;) {
            const [effect, at] = [this.pointer, core.allocate(C.Batch)];
            if (core.c._motes_effect_batch(effect, structs.length, at) !== C.StatusEnum.ok) {
                core.c._free(at);
                return structs.map((it) => new Batch(() => this.pointer && it));
            }
            structs.push(at);
        }
    }

    /** @internal */
    slot(name: string): ParameterSlot {
        const slot = this.#slots.get(name);
        if (slot !== undefined) return slot;
        const known = [...this.#slots.keys()].join(", ") || "none";
        throw new MotesError("not_found", `the effect has no parameter '${name}'; it has ${known}`);
    }
}
