import { MotesError } from "./error.js";

export interface Vec3 {
    x: number;
    y: number;
    z: number;
}

export interface Quat extends Vec3 {
    w: number;
}

/** sRGB with straight alpha. A part may exceed 1, for glow. */
export interface Color {
    r: number;
    g: number;
    b: number;
    a: number;
}

export interface Transform {
    position: Vec3;
    rotation: Quat;
    scale: number;
}

export interface Bounds {
    min: Vec3;
    max: Vec3;
}

/** `[x, y, z]` or `{ x, y, z }`, such as a vector of three.js. z is 0 if it is left out. */
export type Vec3Like = Readonly<{ x: number; y: number; z?: number }> | ArrayLike<number>;

/** `[x, y, z, w]` or `{ x, y, z, w }`. It need not be of unit length. */
export type QuatLike = Readonly<Quat> | ArrayLike<number>;

/** In sRGB: "#f80", "#ff880080", `[r, g, b, a]` or `{ r, g, b, a }`. Alpha is 1 if it is left out. */
export type ColorLike =
    string | Readonly<{ r: number; g: number; b: number; a?: number }> | ArrayLike<number>;

/** What is left out is the origin, no rotation, or 1. */
export interface TransformLike {
    position?: Vec3Like;
    rotation?: QuatLike;
    scale?: number;
}

/** A sphere or a box. */
export type Region = { center: Vec3Like; radius: number } | { min: Vec3Like; max: Vec3Like };

// Each of these writes floats from index `at` on.

export function putVec3(to: Float32Array, at: number, value: Vec3Like): void {
    if ("x" in value) {
        to[at] = value.x;
        to[at + 1] = value.y;
        to[at + 2] = value.z ?? 0;
    } else {
        to[at] = value[0] ?? NaN;
        to[at + 1] = value[1] ?? NaN;
        to[at + 2] = value[2] ?? 0;
    }
}

export function putQuat(to: Float32Array, at: number, value: QuatLike): void {
    putVec3(to, at, value);
    to[at + 3] = "w" in value ? value.w : (value[3] ?? NaN);
}

export function putColor(to: Float32Array, at: number, value: ColorLike): void {
    if (typeof value === "string") {
        to.set(parseColor(value), at);
    } else if ("r" in value) {
        to[at] = value.r;
        to[at + 1] = value.g;
        to[at + 2] = value.b;
        to[at + 3] = value.a ?? 1;
    } else {
        for (let i = 0; i < 4; i++) to[at + i] = value[i] ?? (i === 3 ? 1 : NaN);
    }
}

function parseColor(text: string): number[] {
    if (!/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(text))
        throw new MotesError("invalid_argument", `'${text}' is not a colour, such as "#ff8800"`);
    const digits = text.length > 5 ? text.slice(1) : text.slice(1).replace(/./g, "$&$&");
    return [0, 2, 4, 6].map((at) => parseInt(digits.slice(at, at + 2) || "ff", 16) / 255);
}

/** The constant that a name stands for in one of the C API's enums, or 0 for no name. */
export function constantOf<Name extends string>(
    constants: Readonly<Record<Name, number>>,
    name: Name | undefined,
): number {
    if (name === undefined) return 0;
    if (Object.hasOwn(constants, name)) return constants[name];
    const known = Object.keys(constants).join(", ");
    throw new MotesError("invalid_argument", `'${name}' is not one of ${known}`);
}

/** The opposite of `constantOf`. */
export function nameOf<Name extends string>(
    constants: Readonly<Record<Name, number>>,
    constant: number,
): Name {
    for (const name in constants) if (constants[name] === constant) return name;
    throw new MotesError("internal_error", `the constant ${constant} has no name`);
}

/** A hash as `motes simulate` prints it. */
export function hashText(hash: bigint): string {
    return BigInt.asUintN(64, hash).toString(16).padStart(16, "0");
}

/** An item that is known to be there. */
export function at<T>(items: ArrayLike<T>, index: number): T {
    return items[index] as T;
}
