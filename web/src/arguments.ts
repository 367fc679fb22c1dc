// Arguments of the calls that a game makes in each frame. Each is written to the scratch memory,
// makes no garbage, and lasts until the next call.
import { core } from "./core.js";
import * as C from "./generated/c.js";
import { putColor, putQuat, putVec3 } from "./values.js";
import type { ColorLike, TransformLike, Vec3Like } from "./values.js";

const origin = { x: 0, y: 0, z: 0 };
const noRotation = { x: 0, y: 0, z: 0, w: 1 };

export function vec3Argument(value: Vec3Like): number {
    putVec3(core.floats, core.scratch >> 2, value);
    return core.scratch;
}

export function colorArgument(value: ColorLike): number {
    putColor(core.floats, core.scratch >> 2, value);
    return core.scratch;
}

export function transformArgument(value: TransformLike): number {
    const { floats, scratch } = core;
    const { position, rotation, scale } = C.Transform.at;
    putVec3(floats, (scratch + position) >> 2, value.position ?? origin);
    putQuat(floats, (scratch + rotation) >> 2, value.rotation ?? noRotation);
    floats[(scratch + scale) >> 2] = value.scale ?? 1;
    return scratch;
}
