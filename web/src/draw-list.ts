import { Assets } from "./assets.js";
import { Batch } from "./batch.js";
import { writeCamera, type Camera } from "./camera.js";
import { core, FloatView, Resource } from "./core.js";
import { MotesError } from "./error.js";
import * as C from "./generated/c.js";
import type { Instance } from "./instance.js";
import { writeLight, writeTarget, type SceneLight, type TargetSpace } from "./scene.js";
import { constantOf } from "./values.js";
import type { World } from "./world.js";

export interface DrawOptions {
    /** A list of the host's, from `Motes.createDrawList`: one for each view. */
    into?: DrawList;
    /** With false it keeps what is out of view, for a list that other cameras draw too. */
    cull?: boolean;
    /** Only these. */
    instances?: readonly Instance[];
    /** Only so many of the `instances`, so that one array serves each frame. */
    instanceCount?: number;
    /** Only these layers, both included. */
    minLayer?: number;
    maxLayer?: number;
    /** Only the instances that share a bit with this. */
    cameraMask?: number;
    /** How the instances of one layer and one sort key follow each other. */
    order?: keyof typeof C.OrderEnum;
    /** Gives each record the extra attribute "previous_position". */
    motionVectors?: boolean;
    /** Allows the layout "ribbon_points", which is smaller and quicker to make. `motes/webgl` draws it. */
    compact?: boolean;
}

/** Memory that only grows. */
class Room {
    pointer = 0;
    #size = 0;

    /** What it held is lost if it grows. */
    for(size: number): number {
        if (size > this.#size) {
            const pointer = core.allocate(2 * size);
            core.c._free(this.pointer);
            this.pointer = pointer;
            this.#size = 2 * size;
        }
        return this.pointer;
    }
}

function destroyList(rooms: readonly Room[], list: number): void {
    core.c._motes_draw_list_destroy(list);
    for (const room of rooms) core.c._free(room.pointer);
}

const noOptions: DrawOptions = {};

/**
 * All that there is to draw, in order. Nothing is copied: `bytes`, `halves` and `floats` are views
 * of the engine's whole memory, in which each batch gives the place of its records. Read them from
 * the list after each call to motes, since they are replaced when that memory grows. A view from
 * before is then empty.
 */
export class DrawList extends Resource {
    /** The images and meshes that its batches name. */
    assets = new Assets();
    #count = 0;
    readonly #batches: Batch[] = [];
    readonly #structs: Room;
    readonly #arguments: Room;
    readonly #lights = new FloatView();

    /** @internal */
    constructor() {
        const rooms = [new Room(), new Room()] as const;
        super(core.create(core.c._motes_draw_list_create), destroyList.bind(undefined, rooms));
        [this.#structs, this.#arguments] = rooms;
    }

    /** Of its batches. */
    get count(): number {
        return this.disposed ? 0 : this.#count;
    }

    get bytes(): Uint8Array {
        return core.bytes;
    }

    /** For colours, which `Motes.unpackHalf` reads. */
    get halves(): Uint16Array {
        return core.c.HEAPU16;
    }

    get floats(): Float32Array {
        return core.floats;
    }

    /** The same object each time, which describes what the list holds now. */
    batch(index: number): Batch {
        while (this.#batches.length < this.#count)
            this.#batches.push(new Batch(this.#structOf.bind(this, this.#batches.length)));
        const batch = this.#batches[index];
        if (batch === undefined || index >= this.#count) throw noSuchBatch(index);
        return batch;
    }

    *[Symbol.iterator](): IterableIterator<Batch> {
        for (let i = 0; i < this.count; i++) yield this.batch(i);
    }

    /** Eight floats for each light, the brightest first: a position, a range and a colour. */
    lights(): Float32Array {
        const at = core.c._motes_draw_list_lights(this.pointer, core.scratch);
        return this.#lights.of(at, (core.word(core.scratch) * C.PointLight.size) / 4);
    }

    /** The shaders' `frame_uniforms`, for the list's own camera unless another is given. */
    uniforms(
        options: { camera?: Camera; light?: SceneLight; target?: TargetSpace } = {},
    ): Float32Array {
        return core.scope(() => {
            const camera = writeCamera(core.temporary(C.Camera), options.camera);
            const light = writeLight(core.temporary(C.SceneLight), options.light);
            const target = writeTarget(core.temporary(C.TargetSpace), options.target);
            const floats = core.buffer();
            core.check(
                core.c._motes_draw_list_uniforms(this.pointer, camera, light, target, floats),
            );
            return new Float32Array(core.contents(floats).buffer);
        });
    }

    #structOf(index: number): number {
        if (index >= this.count) throw noSuchBatch(index);
        return this.#structs.pointer + index * C.Batch.size;
    }

    /** @internal */
    fill(world: World, camera: Camera | undefined, options: DrawOptions = noOptions): void {
        const { c } = core;
        const count = Math.min(options.instanceCount ?? Infinity, options.instances?.length ?? 0);
        const handles = this.#arguments.for(8 * count + C.DrawOptions.size + C.Camera.size);
        const given = handles + 8 * count;
        writeOptions(given, options, handles, count);
        for (let i = 0; i < count; i++) {
            const instance = options.instances?.[i];
            if (instance?.world !== world)
                throw new MotesError("invalid_argument", "an instance is not of this world");
            c.HEAPU64[(handles >> 3) + i] = instance.handle;
        }
        this.#count = 0;
        const seen = writeCamera(given + C.DrawOptions.size, camera);
        const status = c._motes_world_fill_draw_list(world.pointer, seen, given, this.pointer);
        this.assets = world.assets;
        const batches = c._motes_draw_list_count(this.pointer);
        for (let i = 0, at = this.#structs.for(batches * C.Batch.size); i < batches; i++) {
            core.setWord(at + i * C.Batch.size, C.Batch.size);
            c._motes_draw_list_batch(this.pointer, i, at + i * C.Batch.size);
        }
        this.#count = batches;
        core.check(status);
    }
}

function noSuchBatch(index: number): MotesError {
    return new MotesError("not_found", `the draw list has no batch ${index}`);
}

function writeOptions(at: number, options: DrawOptions, handles: number, count: number): void {
    const places = C.DrawOptions.at;
    const { bytes } = core;
    bytes.fill(0, at, at + C.DrawOptions.size);
    core.setWord(at, C.DrawOptions.size);
    bytes[at + places.keepUnseen] = Number(options.cull === false);
    bytes[at + places.motionVectors] = Number(options.motionVectors === true);
    bytes[at + places.compact] = Number(options.compact === true);
    core.setWord(at + places.order, constantOf(C.OrderEnum, options.order));
    core.setWord(at + places.cameraMask, options.cameraMask ?? 0);
    // To C a mask of 0 is all bits, so one that has none is given as no instances.
    const seesNone = options.cameraMask === 0;
    bytes[at + places.hasInstances] = Number(seesNone || options.instances !== undefined);
    core.setWord(at + places.instances, handles);
    core.setWord(at + places.instanceCount, seesNone ? 0 : count);
    if (options.minLayer === undefined && options.maxLayer === undefined) return;
    bytes[at + places.hasLayers] = 1;
    core.setWord(at + places.minLayer, options.minLayer ?? -(2 ** 31));
    core.setWord(at + places.maxLayer, options.maxLayer ?? 2 ** 31 - 1);
}
