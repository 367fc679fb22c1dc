import { writeCamera, type Camera } from "./camera.js";
import { core } from "./core.js";
import * as C from "./generated/c.js";
import { inputOf, shaderAt, shaderOptionsArgument } from "./shader.js";
import type { BlendFactor, Shader, ShaderInput, ShaderOptions } from "./shader.js";
import { constantOf, hashText, nameOf } from "./values.js";

/** One row of the table that describes a batch's data. */
export interface Attribute extends ShaderInput {
    name: string;
    kind: keyof typeof C.AttributeEnum;
}

/** A texture of a batch, and how it is sampled. */
export type BatchTexture = Omit<C.Texture, "id">;

/** Both equations add. No face is culled by state: the shader does that. */
export interface RenderState {
    colorSource: BlendFactor;
    colorDestination: BlendFactor;
    alphaSource: BlendFactor;
    alphaDestination: BlendFactor;
    writesDepth: boolean;
    /** Draw it twice, with shaders for the `cull` "front" and then "back". */
    farSideFirst: boolean;
}

/** What docs/how-to/drawing.md calls a batch's material. `name` is its emitters' name for it. */
export type Material = Pick<
    C.Batch,
    | "sizeInPixels"
    | "disc"
    | "solid"
    | "rounded"
    | "softness"
    | "lighting"
    | "distortion"
    | "erosionEdge"
    | "specular"
    | "shininess"
    | "fog"
> & { name: string; cull: keyof typeof C.CullEnum };

/** @internal Gives the address of a `motes_batch`, or throws if that is gone. */
export type BatchPlace = () => number;

/** A text that is decoded again only when its 64-bit id changes. */
class KeptText {
    readonly #id = new Uint32Array(2);
    #text = "";

    of(text: number, id: number): string {
        if (this.#id[0] !== core.word(id) || this.#id[1] !== core.word(id + 4)) {
            this.#id.set([core.word(id), core.word(id + 4)]);
            this.#text = core.textAt(core.word(text));
        }
        return this.#text;
    }
}

/**
 * Records that one draw call draws. Its properties make no garbage. Its methods do, and serve to
 * set up what a renderer then keeps.
 */
export class Batch {
    readonly #place: BatchPlace;
    readonly #texture = new KeptText();
    readonly #mesh = new KeptText();

    /** @internal */
    constructor(place: BatchPlace) {
        this.#place = place;
    }

    get layout(): keyof typeof C.LayoutEnum {
        return nameOf(C.LayoutEnum, core.word(this.#at + C.Batch.at.layout));
    }

    /** Of its records. */
    get count(): number {
        return core.word(this.#at + C.Batch.at.count);
    }

    /** Where its first record is in the list's `bytes`. */
    get byteOffset(): number {
        return core.word(this.#at + C.Batch.at.data);
    }

    /** Bytes from one record to the next. */
    get stride(): number {
        return core.word(this.#at + C.Batch.at.stride);
    }

    /** Where the list's `bytes` have what each record has beyond its layout. */
    get extrasByteOffset(): number {
        return core.word(this.#at + C.Batch.at.extras);
    }

    /** 0 if it has no extras. */
    get extrasStride(): number {
        return core.word(this.#at + C.Batch.at.extrasStride);
    }

    get layer(): number {
        return core.word(this.#at + C.Batch.at.layer) | 0;
    }

    /** "builtin:NAME", or its key in the list's `assets`. */
    get texture(): string {
        return this.#texture.of(this.#at + C.Batch.at.texture, this.#at + C.Batch.at.textureId);
    }

    /** "builtin:NAME", its key in the list's `assets`, or empty if its layout is not "mesh". */
    get mesh(): string {
        return this.#mesh.of(this.#at + C.Batch.at.mesh, this.#at + C.Batch.at.meshId);
    }

    get sourceFactor(): BlendFactor {
        return nameOf(C.BlendEnum, core.word(this.#at + C.Batch.at.sourceFactor));
    }

    get destinationFactor(): BlendFactor {
        return nameOf(C.BlendEnum, core.word(this.#at + C.Batch.at.destinationFactor));
    }

    /** A new view of just its records, which is valid until the next call to motes. */
    view(): Float32Array {
        const first = this.byteOffset / 4;
        return core.floats.subarray(first, first + (this.count * this.stride) / 4);
    }

    material(): Material {
        const all = core.read(C.Batch, this.#at);
        const { sizeInPixels, disc, solid, rounded, softness, lighting, distortion } = all;
        const { erosionEdge, specular, shininess, fog, hostMaterial: name } = all;
        const cull = nameOf(C.CullEnum, all.cull);
        const looks = { softness, lighting, distortion, erosionEdge, specular, shininess, fog };
        return { name, cull, sizeInPixels, disc, solid, rounded, ...looks };
    }

    /** The members of its record, and then its extras. */
    attributes(): Attribute[] {
        return core
            .list(C.Attribute, (i, to) => core.c._motes_batch_attribute(this.#at, i, to))
            .map((it) => ({
                name: it.name,
                kind: nameOf(C.AttributeEnum, it.kind),
                ...inputOf(it),
            }));
    }

    /** Its own texture, and then those of its material. */
    textures(): BatchTexture[] {
        return core.list(C.Texture, (i, to) => core.c._motes_batch_texture(this.#at, i, to));
    }

    renderState(): RenderState {
        const state = core.get(C.RenderState, (to) =>
            core.c._motes_batch_render_state(this.#at, to),
        );
        return {
            ...state,
            colorSource: nameOf(C.BlendEnum, state.colorSource),
            colorDestination: nameOf(C.BlendEnum, state.colorDestination),
            alphaSource: nameOf(C.BlendEnum, state.alphaSource),
            alphaDestination: nameOf(C.BlendEnum, state.alphaDestination),
        };
    }

    /** Equal for batches and options that have the same shader. */
    shaderKey(options: ShaderOptions = {}): string {
        return core.scope(() =>
            hashText(
                core.c._motes_batch_shader_key(this.#side(options), shaderOptionsArgument(options)),
            ),
        );
    }

    shader(options: ShaderOptions = {}): Shader {
        const made = core.create((to) =>
            core.c._motes_shader_create(this.#side(options), shaderOptionsArgument(options), to),
        );
        const shader = shaderAt(made);
        core.c._motes_shader_destroy(made);
        return shader;
    }

    /**
     * The shaders' `batch_uniforms`. `copy` is, along u and v where the texture is clamped, the copy
     * of it that a mesh's coordinates lie in.
     */
    uniforms(
        camera: Camera,
        use: { mipmapped?: boolean; copy?: ArrayLike<number> } = {},
    ): Float32Array {
        return core.scope(() => {
            const seen = writeCamera(core.temporary(C.Camera), camera);
            const given = core.struct(C.TextureUse, { mipmapped: true, ...use });
            const floats = core.buffer();
            core.check(core.c._motes_batch_uniforms(this.#at, seen, given, floats));
            return new Float32Array(core.contents(floats).buffer);
        });
    }

    get #at(): number {
        return this.#place();
    }

    /** A temporary copy of it, with the cull of the options. */
    #side({ cull }: ShaderOptions): number {
        if (cull === undefined) return this.#at;
        const copy = core.data(core.bytes.slice(this.#at, this.#at + C.Batch.size));
        core.setWord(copy + C.Batch.at.cull, constantOf(C.CullEnum, cull));
        return copy;
    }
}
