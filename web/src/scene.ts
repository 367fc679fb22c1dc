// What a renderer tells of the host's scene and target.
import { core } from "./core.js";
import * as C from "./generated/c.js";
import { writeFloats } from "./struct.js";
import { putColor, putVec3, type ColorLike, type Vec3Like } from "./values.js";

/** The light and the fog of the host's scene. What is left out has a default. */
export interface SceneLight {
    /** The way that it shines. */
    direction?: Vec3Like;
    color?: ColorLike;
    ambient?: ColorLike;
    fog?: ColorLike;
    /** Where particles are 63% gone in the fog. With 0 there is none. */
    fogDistance?: number;
}

/** How the host turns clip space into pixels and depths. What is left out is as in WebGL. */
export interface TargetSpace {
    /** x, y, width and height; by default the camera's whole picture. */
    viewport?: ArrayLike<number>;
    /** -1 if clip space's +y leads to the first row of pixels. */
    ySign?: number;
    /** The z at the start of the depth range: -1 or 0. */
    leastDepth?: number;
    depthRange?: ArrayLike<number>;
}

/** Writes a `motes_scene_light`, and returns its address; or null for no light. */
export function writeLight(at: number, light: SceneLight | undefined): number {
    if (light === undefined) return 0;
    const { floats } = core;
    const places = C.SceneLight.at;
    core.bytes.fill(0, at, at + C.SceneLight.size);
    core.setWord(at, C.SceneLight.size);
    if (light.direction) putVec3(floats, (at + places.direction) >> 2, light.direction);
    if (light.color) putColor(floats, (at + places.color) >> 2, light.color);
    if (light.ambient) putColor(floats, (at + places.ambient) >> 2, light.ambient);
    if (light.fog) putColor(floats, (at + places.fog) >> 2, light.fog);
    floats[(at + places.fogDistance) >> 2] = light.fogDistance ?? 0;
    return at;
}

const wholePicture = [0, 0, 0, 0];
const wholeRange = [0, 1];

/** Writes a `motes_target_space`, and returns its address; or null for no target. */
export function writeTarget(at: number, target: TargetSpace | undefined): number {
    if (target === undefined) return 0;
    const places = C.TargetSpace.at;
    writeFloats(core, at + places.viewport, target.viewport ?? wholePicture, 4);
    writeFloats(core, at + places.depthRange, target.depthRange ?? wholeRange, 2);
    core.floats[(at + places.ySign) >> 2] = target.ySign ?? 1;
    core.floats[(at + places.leastDepth) >> 2] = target.leastDepth ?? -1;
    return at;
}
