// The C API's structs, as native/describe_c_api.py takes them from the compiler, and their writing.
import * as C from "./generated/c.js";
import type { Module } from "./module.js";
import { putColor, putQuat, putVec3 } from "./values.js";
import type { ColorLike, QuatLike, Vec3Like } from "./values.js";

/** A "u64" is read as a number and a "big" as a bigint. A pointer is a "u32". */
type Scalar = "u8" | "u16" | "u32" | "i32" | "u64" | "big" | "f32" | "f64" | "bool" | "text";

/** A length of 0 is that of a field that is not an array. */
type Field = readonly [name: string, offset: number, kind: Scalar | Layout, length: number];

export interface Layout {
    readonly size: number;
    /** It starts with its own size. */
    readonly grows: boolean;
    readonly fields: readonly Field[];
}

export interface Struct<T> extends Layout {
    /** The offset of each field. */
    readonly at: Readonly<Record<keyof T, number>>;
    /** Fills in `into`, whose arrays and nested objects are used again. */
    read(module: Module, at: number, into?: T): T;
}

type Input<T> = T extends C.Quat
    ? QuatLike
    : T extends C.Vec3
      ? Vec3Like
      : T extends C.Color
        ? ColorLike
        : T extends number[]
          ? ArrayLike<number>
          : T extends bigint
            ? bigint | number
            : T extends object
              ? Fields<T>
              : T;

/** Values for some of a struct's fields. The rest are 0, which gives their defaults. */
export type Fields<T> = { readonly [Name in keyof T]?: Input<T[Name]> | undefined };

type Values = Record<string, unknown>;

export function writeStruct(module: Module, layout: Layout, at: number, values: object): void {
    module.bytes.fill(0, at, at + layout.size);
    if (layout.grows) module.words[at >> 2] = layout.size;
    for (const [name, offset, kind, length] of layout.fields) {
        const value = (values as Values)[name];
        if (value === undefined) continue;
        if (length === 0) writeField(module, kind, at + offset, value);
        else writeFloats(module, at + offset, value as ArrayLike<number>, length);
    }
}

export function writeFloats(
    module: Module,
    at: number,
    values: ArrayLike<number>,
    length: number,
): void {
    const floats = module.floats;
    for (let i = 0; i < length; i++) floats[(at >> 2) + i] = values[i] ?? NaN;
}

function writeField(module: Module, kind: Scalar | Layout, at: number, value: unknown): void {
    if (kind === C.Vec3) putVec3(module.floats, at >> 2, value as Vec3Like);
    else if (kind === C.Quat) putQuat(module.floats, at >> 2, value as QuatLike);
    else if (kind === C.Color) putColor(module.floats, at >> 2, value as ColorLike);
    else if (typeof kind === "object") writeStruct(module, kind, at, value as object);
    else if (kind === "f32") module.floats[at >> 2] = value as number;
    else if (kind === "f64") module.c.HEAPF64[at >> 3] = value as number;
    else if (kind === "u64" || kind === "big") module.c.HEAPU64[at >> 3] = BigInt(value as number);
    else if (kind === "bool" || kind === "u8") module.bytes[at] = Number(value);
    else if (kind === "u16") module.c.HEAPU16[at >> 1] = value as number;
    else module.setWord(at, kind === "text" ? module.text(value as string) : (value as number));
}
