import { transformArgument, vec3Argument } from "./arguments.js";
import { core } from "./core.js";
import { MotesError } from "./error.js";
import * as C from "./generated/c.js";
import { constantOf } from "./values.js";
import type { QuatLike, Region, Transform, TransformLike, Vec3, Vec3Like } from "./values.js";
import type { World } from "./world.js";

/** In the body's own space. Sizes are full widths. */
export type Geometry =
    | { type: "plane"; center?: Vec3Like; normal: Vec3Like }
    | { type: "sphere"; center?: Vec3Like; radius: number }
    | { type: "capsule"; from: Vec3Like; to: Vec3Like; radius: number }
    | { type: "box" | "walls"; center?: Vec3Like; size: Vec3Like; rotation?: QuatLike }
    | {
          type: "height_field";
          /** Along x. */
          columns: number;
          /** Along z. */
          rows: number;
          /** Row by row. */
          heights: ArrayLike<number>;
          spacingX?: number;
          spacingZ?: number;
      }
    | { type: "triangles"; vertices: ArrayLike<number>; indices: ArrayLike<number> };

export interface BodyOptions extends TransformLike {
    /** It is met by those whose mask shares a bit with this; by default 1. */
    layers?: number;
    /** The host's own whole number for it. Events and queries give it back. */
    id?: number;
}

/** The path of a ball, or of a point. */
export interface Ray {
    from: Vec3Like;
    to: Vec3Like;
    radius?: number;
    ignoredLayers?: number;
}

export interface RayHit {
    body: Body;
    bodyId: number;
    /** Of the way; 0 for a ray that starts inside. */
    fraction: number;
    point: Vec3;
    normal: Vec3;
}

export function regionArgument(region: Region, ignoredLayers = 0): number {
    const { sphere, box } = C.RegionEnum;
    const shape = "radius" in region ? { type: sphere, ...region } : { type: box, box: region };
    return core.struct(C.Region, { ...shape, ignoredLayers });
}

export function geometryArgument(geometry: Geometry): number {
    const type = constantOf(C.GeometryEnum, geometry.type);
    if (geometry.type === "height_field") {
        const { columns, rows, heights } = geometry;
        if (heights.length !== columns * rows)
            throw new MotesError(
                "invalid_argument",
                "a height field must have columns × rows heights",
            );
        return core.struct(C.Geometry, {
            ...geometry,
            type,
            heights: core.data(Float32Array.from(heights)),
        });
    }
    if (geometry.type !== "triangles") return core.struct(C.Geometry, { ...geometry, type });
    return core.struct(C.Geometry, {
        type,
        vertices: core.data(Float32Array.from(geometry.vertices)),
        vertexCount: Math.floor(geometry.vertices.length / 3),
        indices: core.data(Uint32Array.from(geometry.indices)),
        indexCount: geometry.indices.length,
    });
}

/** What particles with a `collide` module hit. Once it is removed, each call returns false. */
export class Body {
    readonly world: World;
    /** The same in any world that has had the same calls, and after a restore. */
    readonly handle: bigint;

    /** @internal */
    constructor(world: World, handle: bigint) {
        this.world = world;
        this.handle = handle;
    }

    remove(): boolean {
        return core.accepted(core.c._motes_body_remove(this.world.pointer, this.handle));
    }

    /** Sets where it is at the end of the next `advance` or `step`. It pushes what is in its way. */
    move(to: TransformLike): boolean {
        return this.#set(core.c._motes_body_move, transformArgument(to));
    }

    /** As `move`, and keeps its rotation and scale. */
    moveTo(position: Vec3Like): boolean {
        return this.#set(core.c._motes_body_move_to, vec3Argument(position));
    }

    /** Moves it without pushing anything. */
    teleport(to: TransformLike): boolean {
        return this.#set(core.c._motes_body_teleport, transformArgument(to));
    }

    /** Gives it another geometry, and keeps all else. */
    reshape(geometry: Geometry): boolean {
        const { c, error } = core;
        return core.scope(() =>
            core.accepted(
                c._motes_body_reshape(
                    this.world.pointer,
                    this.handle,
                    geometryArgument(geometry),
                    error,
                ),
            ),
        );
    }

    setLayers(layers: number): boolean {
        return this.#set(core.c._motes_body_set_layers, layers);
    }

    transform(): Transform | undefined {
        return core.find(C.Transform, (to) =>
            core.c._motes_body_transform(this.world.pointer, this.handle, to),
        );
    }

    #set(call: (world: number, body: bigint, value: number) => number, value: number): boolean {
        return core.accepted(call(this.world.pointer, this.handle, value));
    }
}
