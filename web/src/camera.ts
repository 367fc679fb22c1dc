import { core } from "./core.js";
import * as C from "./generated/c.js";
import { writeFloats, type Fields } from "./struct.js";
import { constantOf, type Vec3Like } from "./values.js";

export type Axes = keyof typeof C.AxesEnum;

/** The depths in clip space, after the division, of a camera's near plane and its far one. */
export type DepthRange = keyof typeof C.DepthEnum;

/** Matrices are column by column, as WebGL and three.js store them. */
export interface Camera {
    /** World to view space, with no scale. */
    view: ArrayLike<number>;
    /** View space to clip space. */
    projection: ArrayLike<number>;
    /** Of the picture, in pixels. */
    width: number;
    height: number;
}

interface View {
    /** By default the up of `axes`. */
    up?: Vec3Like;
    /** The world's. */
    axes?: Axes;
    /** By default WebGL's. */
    depthRange?: DepthRange;
}

export interface PerspectiveView extends View {
    eye: Vec3Like;
    target?: Vec3Like;
    /** From the bottom of the picture to its top; by default 45. */
    fovDegrees?: number;
    /** By default 0.1. */
    nearDistance?: number;
    /** By default 1000. */
    farDistance?: number;
}

export interface OrthographicView extends View {
    /** The point in the middle of the picture. */
    center?: Vec3Like;
    /** By default it sees a 2D effect from the front. */
    forward?: Vec3Like;
    /** World units from the bottom of the picture to its top; by default 2. */
    height?: number;
    /** Of what is seen, half of it before `center`; by default 2000. */
    depth?: number;
}

export function viewFields(view: View): Fields<C.PerspectiveView & C.OrthographicView> {
    const axes = constantOf(C.AxesEnum, view.axes);
    return { ...view, axes, depthRange: constantOf(C.DepthEnum, view.depthRange) };
}

/** Writes a `motes_camera`, and returns its address; or null for no camera. */
export function writeCamera(at: number, camera: Camera | undefined): number {
    if (camera === undefined) return 0;
    const { view, projection, width, height } = C.Camera.at;
    writeFloats(core, at + view, camera.view, 16);
    writeFloats(core, at + projection, camera.projection, 16);
    core.setWord(at + width, camera.width);
    core.setWord(at + height, camera.height);
    return at;
}
