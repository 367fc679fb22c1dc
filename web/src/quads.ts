import { loadersOf } from "./assets.js";
import { core, Resource } from "./core.js";
import type { DrawList } from "./draw-list.js";
import * as C from "./generated/c.js";

/** One batch's triangles, as views that are valid until the next call to motes. */
export interface Triangles {
    /** Those of the whole list, with nine floats each: a position, u, v and a premultiplied colour. */
    vertices: Float32Array;
    indices: Uint32Array;
    /** Three floats for each vertex. */
    normals: Float32Array;
    /** Four bytes for each vertex. A colour that exceeds 1 keeps its hue. */
    colors: Uint8Array;
}

/** A draw list as indexed triangles, for a renderer without instancing. */
export class Quads extends Resource {
    /** @internal */
    constructor() {
        const made = core.create((to) =>
            core.c._motes_quads_create(loadersOf(undefined).pointer, to),
        );
        super(made, core.c._motes_quads_destroy);
    }

    /** Replaces what it holds, for the camera that the list was made for. */
    build(list: DrawList): void {
        loadersOf(list.assets);
        core.check(core.c._motes_quads_build(this.pointer, list.pointer));
    }

    batch(index: number): Triangles {
        const { vertices, vertexCount, indices, indexCount, normals, colors } = core.get(
            C.Triangles,
            (to) => core.c._motes_quads_batch(this.pointer, index, to),
        );
        const { buffer } = core.bytes;
        return {
            vertices: new Float32Array(buffer, vertices, (vertexCount * C.QuadVertex.size) / 4),
            indices: new Uint32Array(buffer, indices, indexCount),
            normals: new Float32Array(buffer, normals, 3 * vertexCount),
            colors: new Uint8Array(buffer, colors, 4 * vertexCount),
        };
    }
}
